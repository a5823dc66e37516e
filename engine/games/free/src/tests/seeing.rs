//! Sight, markers and secrets.

use std::collections::BTreeSet;

use sandtable_core::{Ruleset, report::Weight};
use sandtable_suite::{Twins, scenario};

use super::*;
use crate::rules::event::Event;

#[test]
fn range_and_terrain_limit_sight() {
    for (row, horse, sight, seen) in [
        (".....", "E1", 4, true),
        (".....", "E1", 3, false),
        ("..h..", "E1", 4, false),
        ("h...h", "E1", 4, true),
        ("..b..", "E1", 4, true),
        ("..b..", "C1", 4, false),
        (".b...", "B1", 0, true),
    ] {
        let (foot, horse) = (format!("Foot A1 1 {sight}"), format!("Horse {horse} 1 0"));
        let rules = table(
            &format!("{row}\n....."),
            &[("Blue", &[&foot]), ("Red", &[&horse])],
        );
        let game = Table::seeded(&rules, 0);
        assert_eq!(
            words(&game, Viewer::at(BLUE)).contains("Horse"),
            seen,
            "{row} {horse}"
        );
        assert!(!words(&game, Viewer::Spectator).contains("Horse"));
    }
}

#[test]
fn a_glimpse_leaves_a_dated_marker_that_stays_behind() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot E1 1 2"]), ("Red", &["Horse A3 8 0"])],
    );
    let mut game = Table::seeded(&rules, 0);
    turn(&mut game, &["", "move Horse I3"]);
    assert!(
        game.told(Viewer::at(BLUE))
            .contains("Blue lost sight of Red Horse at E3.")
    );
    assert!(!game.told(Viewer::at(RED)).contains("Foot"));

    turn(&mut game, &["", "move Horse I1"]);
    assert!(!game.told(Viewer::at(BLUE)).contains("Horse"));
    assert!(words(&game, Viewer::at(BLUE)).contains("Last seen in turn 1: Red Horse at E3."));
}

#[test]
fn only_the_umpire_reads_both_sides_of_a_contact() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot A2 3 1"]), ("Red", &["Horse D2 1 1"])],
    );
    let mut game = Table::seeded(&rules, 0);
    turn(&mut game, &["move Foot D2;note Fix bayonets", ""]);
    game.expect("Blue wrote: “Fix bayonets”").expect(
        "Red Horse at D2 in Open (strength 4 of 4; move 1; sight 1; pluck 7) against Blue Foot",
    );
    assert!(words(&game, Viewer::Umpire).contains("Contact: Blue Foot with Red Horse."));

    let red = game.told(Viewer::at(RED));
    assert!(red.contains("Contact: Red Horse at D2 with Blue Foot at C2."));
    assert!(!red.contains("bayonets") && !red.contains("pluck") && !red.contains("A2"));
    let public = game.reports(Viewer::Spectator);
    let weights: Vec<Weight> = public.iter().map(|report| report.weight).collect();
    assert_eq!(weights, [Weight::Minor, Weight::Normal, Weight::Heading]);
}

type Secret<'a> = &'a dyn Fn(&mut Table<Free>);

#[test]
fn twins_keep_each_secret() {
    let rules: Free = load(&scenario("lindenau"), &Options::default());
    let secrets: [Secret; 4] = [
        &|game| game.attempt(RED, "note Make for the ford").unwrap(),
        &|game| {
            let foot = game.view_of(RED).pieces.remove(0);
            let to = rules.reach_of(rules.country.unaltered(), &foot).points()[1];
            game.attempt(RED, &format!("move {} to {to}", rules.name(&foot)))
                .unwrap();
        },
        &|game| game.state.pieces.last_mut().unwrap().strength -= 1,
        &|game| game.state.pieces.last_mut().unwrap().at = "O1".parse().unwrap(),
    ];
    for (index, secret) in secrets.iter().enumerate() {
        let mut orders = 0;
        for seed in 0..4 {
            let mut games = [Table::seeded(&rules, seed), Table::seeded(&rules, seed)];
            secret(&mut games[1]);
            games[0]
                .events
                .retain(|(audience, _)| *audience == sandtable_core::Audience::UMPIRE);
            games[1]
                .events
                .retain(|(_, event)| matches!(event, Event::Lodged(..)));
            let blind = vec![Viewer::at(BLUE), Viewer::Spectator];
            let is_place = index % 2 == 1;
            orders += Twins { games, blind }.play(seed, |event| {
                is_place && matches!(event, Event::Sighted(..) | Event::Played(12))
            });
        }
        assert!(orders > 20, "secret {index} lasted {orders} orders");
    }
}

#[test]
fn pieces_start_in_secret_within_their_areas() {
    let rules: Free = load(&scenario("lindenau"), &Options::default());
    let games = [0, 1].map(|seed| Table::seeded(&rules, seed));
    assert_ne!(games[0].state.pieces, games[1].state.pieces);
    assert_eq!(
        games[0].view(Viewer::Spectator),
        games[1].view(Viewer::Spectator)
    );
    for piece in &games[0].state.pieces {
        assert!(rules.entry(piece.id).starts.contains(&piece.at));
    }
    assert!(!games[0].told(Viewer::at(BLUE)).contains("Red"));
    assert_eq!(rules.due(&games[0].state).len(), 2);
}

#[test]
fn friends_start_apart_if_there_is_room_and_at_random_if_not() {
    let rules = table(
        FIELD,
        &[
            ("Blue", &["Foot A1-B1 1 0", "Guns A1 1 0"]),
            ("Red", &["Ant H3 1 0", "Bee I3 1 0", "Cat H3-I3 1 0"]),
        ],
    );
    let mut cats = BTreeSet::new();
    for seed in 0..12 {
        let game = Table::seeded(&rules, seed);
        assert_eq!(cell(&game, "Foot"), "B1");
        cats.insert(cell(&game, "Cat"));
    }
    assert_eq!(Vec::from_iter(cats), ["H3", "I3"]);
}

#[test]
fn a_passing_piece_glimpses_one_that_stands_still() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot E1 1 0"]), ("Red", &["Horse A3 8 2"])],
    );
    let mut game = Table::seeded(&rules, 0);
    turn(&mut game, &["", "move Horse I3"]);
    assert!(words(&game, Viewer::at(RED)).contains("Last seen in turn 1: Blue Foot at E1."));
}
