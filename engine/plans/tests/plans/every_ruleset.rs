use sandtable_core::{
    Seats,
    missions::{Errand, Verb},
};
use sandtable_games::Player;
use sandtable_plans::{Alarms, play_out};

use crate::table::{Table, rules};

#[test]
fn games_of_plans_end_and_need_fewer_visits() {
    let scenarios = [
        "mule",
        "millbridge",
        "stockade",
        "pump",
        "troll",
        "geese",
        "lindenau",
    ];
    for scenario in scenarios {
        let rules = rules(scenario);
        let players = vec![Player::Greedy; rules.lineup().seats.len()];
        let mut alarms = Alarms::default();
        for choice in ["seen off", "lost off", "melee off", "done off", "after 3"] {
            alarms.choose(choice).unwrap();
        }
        let visits = |planners| -> u32 {
            let games =
                (0..2).map(|seed| play_out(&*rules, &players, planners, alarms, seed, None));
            games.flat_map(|game| game.visits).sum()
        };
        let (by_hand, planned) = (visits(Seats::NONE), visits(rules.lineup().all_seats()));
        assert!(planned < by_hand, "{scenario}: {planned} of {by_hand}");
    }
}

#[test]
fn with_no_plans_a_game_is_the_one_that_is_simulated() {
    let (rules, players) = (rules("sheepfold"), [Player::Regular; 2]);
    let plain = rules.simulate(&players, 5);
    let here = play_out(&*rules, &players, Seats::NONE, Alarms::default(), 5, None);
    assert_eq!(
        (here.outcome, here.orders, here.visits),
        (plain.outcome, plain.orders, plain.visits)
    );
}

#[test]
fn trenches_has_only_the_queue() {
    let mut table = Table::new("push", 0, &[]);
    assert_eq!(table.view().drill().verbs, [] as [Verb; 0]);
    table.edit("queue end").unwrap();
    assert_eq!(table.phase().unwrap(), ["end"]);
    assert_eq!(table.until_woken(), "Your queued orders have been given.");
}

#[test]
fn carry_on_does_not_march_a_piece_whose_move_was_taken_back() {
    let mut table = Table::new("lindenau", 0, &[]);
    let step = |table: &Table, name| {
        let tag = table.piece(name).tag;
        let order = table
            .view()
            .errand(&tag, Errand::Step("H7".parse().unwrap()));
        order.unwrap()
    };
    for name in ["Hussars", "Battery"] {
        table.by_hand(&step(&table, name));
    }
    table.by_hand("hold Battery");
    table.edit("carry on").unwrap();
    let sentences = table.sentences();
    assert!(
        matches!(&sentences[..], [only] if only.starts_with("Hussars goes to")),
        "{sentences:?}"
    );
}
