//! Hidden figures, and twin games that differ in one secret (SK-76, SK-79, SK-83).

use sandtable_core::{Audience, Ruleset};
use sandtable_suite::Twins;

use super::*;
use crate::{
    Event,
    rules::{
        event::{Discovery, Gait},
        shooting::Shot,
    },
};

/// Two copies of a game, in which a seat has given different orders.
fn twins<'r>(table: &Table<'r>, seat: Seat, orders: [&[&str]; 2]) -> Twins<'r, Skirmish> {
    let games = orders.map(|orders| {
        let mut game = table.clone();
        game.forget_step();
        for order in orders {
            game.attempt(seat, order)
                .unwrap_or_else(|refusal| panic!("{order}: {refusal}"));
        }
        game
    });
    Twins {
        games,
        blind: vec![Viewer::Spectator, Viewer::at(seat.side().enemy().seat())],
    }
}

fn both(twins: &mut Twins<Skirmish>, seat: Seat, order: &str) {
    for game in &mut twins.games {
        game.attempt(seat, order)
            .unwrap_or_else(|refusal| panic!("{order}: {refusal}"));
    }
    twins.assert_alike();
}

fn is_discovery(event: &Event) -> bool {
    matches!(event, Event::Revealed { .. })
}

/// Twins in which the Saxons are ready, with one Archer far back in one of two places.
fn deployed_apart(seed: u64) -> Twins<'static, Skirmish> {
    let orders = [
        &["listed", "place Archer 4 at A8"][..],
        &["listed", "place Archer 4 at D4"],
    ];
    let mut twins = twins(&Table::seeded(&FORD, seed), SAXONS, orders);
    both(&mut twins, SAXONS, "ready");
    twins
}

#[test]
fn a_deployment_is_secret_until_a_figure_is_revealed() {
    let orders: usize = (0..12)
        .map(|seed| deployed_apart(seed).play(seed, is_discovery))
        .sum();
    assert!(orders > 150, "only {orders} orders were compared");
}

#[test]
fn taking_the_random_set_up_is_secret_and_shifts_no_public_card() {
    for (rules, seat) in [(&*FORD, SAXONS), (&*FORD, VIKINGS), (&*MULE, HILLMEN)] {
        let mut twins = twins(
            &Table::seeded(rules, 1),
            seat,
            [&["shuffle", "shuffle"], &["listed"]],
        );
        for seat in rules.due(&twins.games[0].state).iter() {
            both(&mut twins, seat, "ready");
        }
        assert_eq!(twins.games[0].state.board.turn, 1);
    }
}

#[test]
fn random_set_ups_vary() {
    let warlords = (0..20).map(|seed| Table::seeded(&FORD, seed).figure("Saxon Warlord").at());
    assert!(warlords.collect::<std::collections::BTreeSet<_>>().len() >= 8);
}

#[test]
fn a_march_is_secret_until_its_figures_enter() {
    let mut orders = 0;
    for seed in 0..8 {
        let marches = [&["listed"][..], &["listed", "march Thrall 2 at 8"]];
        let mut twins = twins(&Table::seeded(&FORD, seed), VIKINGS, marches);
        both(&mut twins, VIKINGS, "ready");
        orders += twins.play(seed, |event| {
            matches!(event, Event::Moved { from: None, .. })
        });
    }
    assert!(orders > 100, "only {orders} orders were compared");
}

#[test]
fn a_standing_order_is_secret_until_a_near_miss() {
    let is_near_miss = |event: &Event| matches!(event, Event::Shot(_, shot) if shot.margin().map(Shot::of) == Some(Shot::Flinches));
    let play = |seed| {
        twins(&Table::seeded(&FOLD, seed), RUSTLERS, [&["stand all"], &[]]).play(seed, is_near_miss)
    };
    let orders: usize = (0..8).map(play).sum();
    assert!(orders > 100, "only {orders} orders were compared");
}

fn ambush() -> Table<'static> {
    arrange(
        &FORD,
        SAXONS,
        4,
        "Archer 1: hidden G4, Archer 2: hidden J10, Fyrd 1: C12, Thrall 1: X12",
    )
}

#[test]
fn a_hidden_move_is_not_told_and_neither_are_the_ap_it_spends() {
    let mut orders = 0;
    for seed in 0..8 {
        let mut twins = twins(
            &ambush(),
            SAXONS,
            [&["move Archer 1 to F3", "move Archer 1 to E3"], &[]],
        );
        twins.assert_alike();
        both(&mut twins, SAXONS, "pass");
        orders += twins.play(seed, is_discovery);
    }
    assert!(orders > 40, "only {orders} orders were compared");
}

#[test]
fn a_hidden_move_does_not_show_that_a_visible_activation_has_ended() {
    let mut table = ambush();
    table.order(SAXONS, "move Fyrd 1 to D12", "");
    twins(&table, SAXONS, [&["move Archer 1 to F3"], &[]]).assert_alike();
}

#[test]
fn the_path_of_a_visible_move_is_not_told_while_friends_hide() {
    let paths = [
        &["stand Fyrd 2", "move Fyrd 1 via D11 E12"][..],
        &["move Fyrd 1 via D13 E12"],
    ];
    let twins = twins(&ambush(), SAXONS, paths);
    twins.assert_alike();
    assert_eq!(
        twins.games[0].told(Viewer::Spectator),
        "Fyrd 1 moves from C12 to E12."
    );
}

#[test]
fn a_figure_is_seen_only_from_where_it_is_revealed() {
    let mut table = ambush();
    table.order(SAXONS, "move Archer 2 via K10 L10 L11", "");
    assert_eq!(
        table.told(Viewer::at(VIKINGS)),
        "Archer 2 comes into view at L10.\nArcher 2 moves from L10 to L11."
    );
}

#[test]
fn what_gives_a_hidden_figure_away() {
    for (places, order, luck, place) in [
        ("Thrall 1: X12", "move Archer 1 to J10", "", "hidden J10"),
        ("Thrall 1: X12", "move Archer 1 to K12", "", "K12"),
        ("Bondi 1: J7", "move Archer 1 via K10 J10", "", "J10"),
        ("Bondi 1: down I9", "move Archer 1 via K10 J10", "", "J10"),
        (
            "Thrall 1: X12",
            "shoot Archer 1 at Thrall 1",
            "joker 9S 8S 7S",
            "K11",
        ),
    ] {
        let mut table = arrange(&FORD, SAXONS, 5, &format!("Archer 1: hidden K11, {places}"));
        table.order(SAXONS, order, luck).has("Archer 1", place);
    }
    let mut table = arrange(&FORD, SAXONS, 5, "Archer 1: hidden M3");
    table
        .order(SAXONS, "move Archer 1 via N3", "joker 9S 8S 7S")
        .has("Archer 1", "M3");
}

#[test]
fn spotting_needs_sight_and_a_joker_reveals_nobody() {
    let start = arrange(
        &FORD,
        VIKINGS,
        5,
        "Thrall 1: L17, Archer 1: hidden G18, Archer 2: hidden F18",
    );
    let order = "move Thrall 1 to L18";
    start
        .clone()
        .order(VIKINGS, order, "KS")
        .has("Archer 1", "G18")
        .has("Archer 2", "hidden F18");
    start
        .clone()
        .order(VIKINGS, order, "4S")
        .has("Archer 1", "G18");
    start
        .clone()
        .order(VIKINGS, order, "3S")
        .has("Archer 1", "hidden G18");
    start
        .clone()
        .order(VIKINGS, order, "joker 9S 8S 7S")
        .has("Archer 1", "hidden G18")
        .has("Thrall 1", "L18");
    start
        .clone()
        .bars(VIKINGS, "shoot Thrall 1 at Archer 1", "SK-79");
}

#[test]
#[should_panic(expected = "a leak in what Spectator is told")]
fn the_twins_catch_a_hidden_move_that_is_announced() {
    let mut twins = twins(
        &ambush(),
        SAXONS,
        [&["move Archer 1 to F3"], &["move Archer 1 to E3"]],
    );
    for (audience, event) in twins.games.iter_mut().flat_map(|game| &mut game.events) {
        if matches!(
            event,
            Event::Moved {
                gait: Gait::Move,
                unseen: true,
                ..
            }
        ) {
            *audience = Audience::Everyone;
        }
    }
    twins.assert_alike();
}

#[test]
#[should_panic(expected = "a leak in the view of Spectator")]
fn the_twins_catch_a_figure_that_shows_without_being_revealed() {
    let mut twins = deployed_apart(0);
    for game in &mut twins.games {
        let archer = game.figure("Archer 4");
        archer.place = Place::Standing(archer.at().unwrap());
    }
    twins.play(0, |event| {
        matches!(
            event,
            Event::Revealed {
                how: Discovery::Spotted,
                ..
            }
        )
    });
}

#[test]
fn everything_is_disclosed_at_the_end() {
    let mut table = Table::seeded(&FORD, 0);
    table
        .order(SAXONS, "listed", "")
        .order(VIKINGS, "march Warlord", "")
        .order(VIKINGS, "stand Thrall 1", "");
    let secrets = FORD.reveal(&table.state).secrets.join("\n");
    for words in [
        "The Saxons took the listed set-up. In hiding: Warlord at G18, Huscarl at K11",
        "The Vikings chose their own set-up. Order of march: Warlord,",
        "Never found: Saxon Warlord at G18",
        "when shot at: Thrall 1.",
    ] {
        assert!(secrets.contains(words), "{secrets}");
    }
}
