//! Fog of war, and twin games for each secret.

use sandtable_core::Ruleset;
use sandtable_suite::Twins;

use super::*;
use crate::rules::event::{Event, Fight};

const BLUE_EYES: [Viewer; 2] = [
    Viewer::Player {
        seat: BLUE,
        held: sandtable_core::Seats::NONE.with(BLUE),
    },
    Viewer::Spectator,
];

fn twins(game: &Game, differ: impl FnOnce(&mut Game)) -> Twins<'static, Hammer> {
    let mut games = [game.clone(), game.clone()];
    games.iter_mut().for_each(|game| game.forget_step());
    differ(&mut games[1]);
    Twins {
        games,
        blind: BLUE_EYES.into(),
    }
}

/// A shipped scenario as its first step begins.
fn begun(rules: &'static Hammer, seed: u64) -> Game {
    let mut game = Table::seeded(rules, seed);
    [BLUE, RED]
        .into_iter()
        .for_each(|seat| game.attempt(seat, "ready").unwrap());
    game
}

#[test]
fn deployment_is_secret_until_both_are_ready() {
    let rules = shipped("harrowmere");
    let play = |seed| {
        twins(&Table::seeded(rules, seed), |game| {
            game.attempt(RED, "deploy random").unwrap()
        })
        .play(seed, |event| *event == Event::Turn(1))
    };
    assert!((0..12).map(play).sum::<usize>() > 30);
}

#[test]
fn barrage_orders_are_secret_until_carried_out() {
    let rules = shipped("harrowmere");
    let mut orders = 0;
    for seed in 0..10 {
        let mut game = begun(rules, seed);
        if game.state.sequence.first == Side(0) {
            continue;
        }
        game.attempt(RED, "aim machine hold").unwrap();
        let mut twins = twins(&game, |game| {
            game.attempt(RED, "cast mage fireball at monster").unwrap()
        });
        orders += twins.play(seed, |event| {
            matches!(event, Event::Fight(Fight::Effort { .. }))
        });
    }
    assert!(orders > 30, "{orders}");
}

#[test]
fn standing_orders_show_only_in_their_results() {
    let rules = shipped("fords");
    let play = |seed| {
        twins(&begun(rules, seed), |game| {
            game.attempt(RED, "standing all never retreat").unwrap()
        })
        .play(seed, |event| {
            matches!(event, Event::Fight(Fight::Cornered(_)))
        })
    };
    assert!((0..4).map(play).sum::<usize>() > 80);
}

#[test]
fn fog_hides_a_unit_until_it_is_seen() {
    let rules = shipped("greymoor");
    let mut orders = 0;
    for seed in 0..8 {
        let game = begun(rules, seed);
        let hidden = game.id("Rabble");
        let mut twins = twins(&game, |game| {
            let board = game.rules.on(&game.state.field);
            let empty = ["L1", "L8", "L2"]
                .map(area)
                .into_iter()
                .find(|&at| board.occupant(at).is_none());
            game.unit("Rabble").place = Place::At(empty.unwrap());
            game.look();
        });
        // Red's own orders are left out once they differ, so only sight may end the likeness.
        let mut rng = sandtable_core::Rng::new(seed);
        while let Some(seat) = twins.games[0].any_due(&mut rng) {
            let view = twins.games[0].view_of(seat);
            let text = rules.print(&view, &rules.random(&view, &mut rng));
            let plans = twins
                .games
                .each_ref()
                .map(|game| format!("{:?}", game.plan(seat, &text)));
            if plans[0] != plans[1] {
                assert_eq!(seat, RED, "a leak in the plan of \"{text}\"");
                continue;
            }
            twins
                .games
                .iter_mut()
                .for_each(|game| game.attempt(seat, &text).unwrap());
            let is_out = |game: &Game| {
                game.state.field.turn > 3
                    || game.rules.seen(&game.state, 0).has(hidden)
                    || game.state.field[hidden].is_gone()
            };
            if twins.games.iter().any(is_out) || twins.games[0].state == twins.games[1].state {
                break;
            }
            twins.assert_alike();
            orders += 1;
        }
    }
    assert!(orders > 200, "{orders}");
}

#[test]
fn a_hidden_watcher_is_not_given_away_by_the_channel() {
    let game = arrange(FOG, "C3w H3w", &["heavy_infantry C7 N"], &["rabble C3 S"]);
    let mut twins = twins(&game, |game| {
        game.unit("Red Rabble").place = Place::At(area("H3"));
        game.look();
    });
    twins
        .games
        .iter_mut()
        .for_each(|game| _ = game.blue("move heavy C5", ""));
    twins.assert_alike();
    assert_eq!(
        twins
            .games
            .each_ref()
            .map(|game| game.told(Viewer::at(RED))),
        ["Heavy Infantry moved to C5.", ""]
    );
}

#[test]
fn an_undelivered_record_is_hidden_from_both_sides() {
    let game = arrange(
        FOG,
        "",
        &["spies C6 N", "commander C9 N"],
        &["heavy_infantry C2 S"],
    );
    let mut twins = twins(&game, |game| game.unit("Heavy").sp = 3);
    twins
        .games
        .iter_mut()
        .for_each(|game| _ = game.blue("search spies C2", ""));
    twins.assert_alike();
    twins
        .games
        .iter_mut()
        .for_each(|game| _ = game.bars("search spies C3", "HA-120").next_turn("", ""));
    twins.assert_alike();

    let [one, two] = &mut twins.games;
    one.blue("report spies", "")
        .expect("In turn 1, Spies found Heavy Infantry at C2 with 4 SP");
    two.blue("report spies", "").expect("with 3 SP");
    assert_eq!(one.view_of(BLUE).markers.len(), 1);
    assert!(!one.sees(BLUE_EYES[0], "Heavy") && !one.told(Viewer::at(RED)).contains("record"));

    // Nor does the enemy learn where they looked.
    let mut games = [game.clone(), game];
    games[0]
        .blue("circle spies", "")
        .blue("search spies C4", "");
    games[1]
        .blue("circle spies", "")
        .blue("search spies D7", "");
    games[1].state.records[0].turn = 0;
    Twins {
        games,
        blind: vec![Viewer::at(RED), Viewer::Spectator],
    }
    .assert_alike();
}

#[test]
fn a_rider_reports_to_any_ground_unit() {
    let mut game = arrange(
        "fog = true\nwide_search = true",
        "",
        &["dragon C4 N", "hero, rides = 'Dragon'", "rabble C8 N"],
        &["hero D3 S", "mage B1 S"],
    );
    game.blue("search dragon C4", "")
        .blue("report dragon", "")
        .expect("found Hero at D3 with 6 SP.");
}

#[test]
fn sight_in_fog_has_its_ranges() {
    for (terrain, at, seen) in [
        ("", "C3", true),
        ("", "C2", false),
        ("C5w", "C5", false),
        ("C6b", "C6", true),
        ("C5h", "C4", false),
    ] {
        let game = arrange(FOG, terrain, &["rabble C7 N"], &[&format!("hero {at} S")]);
        assert_eq!(game.sees(BLUE_EYES[0], "Hero"), seen, "{at} over {terrain}");
    }
}

#[test]
fn a_shooter_is_seen_through_the_next_turn_and_then_leaves_a_marker() {
    let mut game = arrange(
        FOG,
        "C4w",
        &["heavy_infantry C7 N"],
        &["light_infantry C4 S"],
    );
    game.bars("attack heavy light", "HA-118")
        .blue("end", "6")
        .order(RED, "shoot light heavy", "1")
        .order(RED, "end", "6 1 6");
    assert!(game.sees(BLUE_EYES[0], "Light") && game.sees(Viewer::Spectator, "Light"));
    game.next_turn("", "");
    assert!(!game.sees(BLUE_EYES[0], "Light"));
    assert!(game.rules.scene(&game.view_of(BLUE)).words[1].contains("last seen at C4 in turn 2"));
}

#[test]
fn orders_that_run_into_the_unseen_play_out() {
    arrange(FOG, "D5w", &["light_cavalry C7 N"], &["rabble D5 S"])
        .blue("move light C3", "")
        .is("Light", "C5 E 2")
        .expect("You sighted");
    arrange(
        FOG,
        "D4w",
        &["light_cavalry C7 N", "hero J1 N", "rabble C5 N"],
        &["rabble D4 S"],
    )
    .blue("move light C3", "")
    .is("Light", "C4 E 2");

    let mut game = arrange(FOG, "", &["dragon C6 N"], &["rabble C3 S"]);
    game.blue("land dragon C3", "")
        .is("Dragon", "C3 N 4 airborne")
        .expect("stopped short");
    assert!(game.sees(BLUE_EYES[0], "Red Rabble"));
    assert!(!game.next_turn("", "").sees(BLUE_EYES[0], "Red Rabble"));
}

#[test]
fn a_shot_into_the_unseen_shows_only_its_roll() {
    let game = arrange(FOG, "C2#", &["bombard C7 N"], &["heavy_infantry C2 S"]);
    let mut twins = twins(&game, |game| {
        game.unit("Heavy").place = Place::At(area("H1"))
    });
    for (game, luck) in twins.games.iter_mut().zip(["6 1", "6"]) {
        game.blue("aim bombard C2", "").next_turn(luck, "");
        assert!(
            game.view_of(BLUE).field.damage.is_empty()
                && game.told(Viewer::at(RED)).contains("cracked")
        );
    }
    twins.assert_alike();
}

#[test]
fn an_unseen_commander_is_not_given_away_by_his_support() {
    let red = ["heavy_infantry C5 S", "commander C4 S"];
    let game = arrange(FOG, "C4w H3w", &["rabble C6 N"], &red);
    // Whether his support decides the roll or not, a hit looks like any other.
    for dice in [["1 1", "1 1"], ["1 3 1", "1 4 1"]] {
        let mut twins = twins(&game, |game| {
            game.unit("Commander").place = Place::At(area("H3"));
            game.look();
        });
        for (game, dice) in twins.games.iter_mut().zip(dice) {
            game.blue("attack rabble heavy", dice);
        }
        twins.assert_alike();
        assert!(twins.games[0].told(Viewer::at(RED)).contains("+ 1 support"));
    }

    let mut seen = arrange(FOG, "", &["rabble C6 N"], &red);
    seen.blue("attack rabble heavy", "1 1");
    assert!(seen.told(Viewer::Spectator).contains("+ 1 support"));
}
