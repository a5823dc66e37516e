//! Twin games for each secret: the picks, the breach list, the rally point and preferred targets.

use sandtable_core::Viewer;
use sandtable_suite::Twins;

use super::*;
use crate::rules::event::Event;

/// Two games in which a seat has given one or the other order.
fn twins(game: &Game, seat: Seat, orders: [&str; 2]) -> Twins<'static, Siege> {
    let games = orders.map(|order| {
        let mut game = game.clone();
        game.attempt(seat, order).unwrap();
        game
    });
    Twins {
        games,
        blind: vec![Viewer::Spectator, Viewer::at(seat.side().enemy().seat())],
    }
}

#[test]
fn a_pick_is_secret_until_both_are_in() {
    let game = Table::seeded(&*CASTLE, 0);
    for (seat, orders) in [
        (ATT, ["pick Escalade", "pick Battery F6 H6"]),
        (ATT, ["pick Engines", "pick Battery"]),
        (DEF, ["pick Watch", "pick Sally"]),
    ] {
        let mut twins = twins(&game, seat, orders);
        twins.assert_alike();
        for game in &mut twins.games {
            game.attempt(seat.side().enemy().seat(), "ready").unwrap();
        }
        let [one, two] = twins.games.map(|game| game.told(Viewer::Spectator));
        assert_ne!(one, two);
    }
}

#[test]
fn a_breach_that_is_not_granted_is_secret_to_the_end() {
    for seed in 0..2 {
        let mut game = Table::seeded(&*CASTLE, seed);
        game.attempt(DEF, "pick Sally").unwrap();
        let mut twins = twins(&game, ATT, ["pick Battery F6 H6", "pick Battery F6 C6"]);
        assert!(twins.play(seed, |_| false) > 50);

        let game = &twins.games[1];
        assert!(game.verdict().is_some());
        let secrets = game.rules.reveal(&game.state).secrets;
        assert_eq!(secrets[0], "Attackers' pick: Battery, aimed at F6 and C6.");
    }
}

#[test]
fn the_rally_point_is_secret_until_a_defender_flees_or_tests() {
    let reveals = |event: &Event| match event {
        Event::Fled { unit, .. } | Event::Removed { unit, .. } => {
            unit.side == DEFENDER && unit.routed
        }
        Event::RallyShown(_) => true,
        _ => false,
    };
    for rules in [&*STOCKADE, &*CASTLE] {
        let play = |seed| {
            twins(&Table::seeded(rules, seed), DEF, ["rally C7", "rally I7"]).play(seed, reveals)
        };
        assert!((0..3).map(play).sum::<usize>() > 60);
    }
}

#[test]
fn preferred_targets_are_secret_until_a_volley_shows_them() {
    let mut orders = 0;
    for seed in 0..4 {
        let game = Table::seeded(&*CASTLE, seed);
        for (seat, aims) in [
            (ATT, ["target 8 at 21", "target 8 at 24"]),
            (DEF, ["target 22 at 1", "target 22 none"]),
        ] {
            orders +=
                twins(&game, seat, aims).play(seed, |event| matches!(event, Event::Volley { .. }));
        }
    }
    assert!(orders > 200, "{orders}");
}

#[test]
fn a_secret_order_shows_others_nothing_at_all() {
    let mut game = Table::seeded(&*CASTLE, 0);
    let before = game.view_of(ATT);
    for order in ["rally B10", "target 24 at 8"] {
        game.order(DEF, order, "");
        assert_eq!(
            (game.view_of(ATT), game.told(Viewer::at(ATT))),
            (before.clone(), String::new())
        );
    }
}
