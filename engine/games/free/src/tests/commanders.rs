//! Commanders: what each knows, who is waited for, arrivals, transfers and couriers.

use sandtable_core::{Ruleset, Seats, Side, Verdict};
use sandtable_suite::{Twins, problems};

use super::*;
use crate::rules::event::Event;

const APART: [&[&str]; 3] = [&["Foot A1 4 1"], &["Horse A5 4 4"], &["Guns L5 8 1"]];

#[test]
fn friends_pass_through_each_other_and_win_together() {
    let rules = command("", [&["Foot A1 4 1"], &["Horse D1 4 1"], &["Guns L5 1 1"]]);
    let mut game = Table::seeded(&rules, 0);
    assert_eq!(game.told(Viewer::at(BEECH)).matches("Hold on").count(), 0);
    has(&game.told(Viewer::at(ASH)), "For Ash alone: Hold on.");
    assert!(game.plan(ASH, "move Horse to B1").is_err());

    turn(&mut game, &["move Foot E1", "move Horse B1", ""]);
    assert_eq!([cell(&game, "Foot"), cell(&game, "Horse")], ["E1", "B1"]);
    assert!(!game.told(Viewer::Umpire).contains("Contact"));
    (1..6).for_each(|_| turn(&mut game, &["", "", ""]));
    let outcome = rules.outcome(&game.state).unwrap();
    assert_eq!(outcome.verdict, Verdict::Won(Side(0)));
}

#[test]
fn a_commander_learns_nothing_of_what_only_an_ally_saw() {
    let rules = command("", APART);
    let mut games = [Table::seeded(&rules, 0), Table::seeded(&rules, 0)];
    turn(&mut games[0], &["", "", ""]);
    turn(&mut games[1], &["", "", "move Guns E5"]);
    has(&games[1].told(Viewer::at(BEECH)), "Beech sighted Red Guns");

    let blind = vec![Viewer::at(ASH), Viewer::Spectator];
    let is_seen = |event: &Event| matches!(event, Event::Sighted(ASH, ..) | Event::Played(6));
    assert!(Twins { games, blind }.play(1, is_seen) > 5);
}

#[test]
fn a_side_can_pool_what_it_sees_but_not_its_orders() {
    let text = command_text("", APART).replace("'Blue'", "'Blue'\nshares_sight = true");
    let rules: Free = load(&text, &Options::default());
    let mut game = Table::seeded(&rules, 0);
    turn(&mut game, &["", "", "move Guns E5"]);
    has(&game.told(Viewer::at(ASH)), "Blue sighted Red Guns at E5");
    assert_eq!(game.refusal(ASH, "hold Horse").clause, Some("FR-26"));

    let before = game.view_of(ASH);
    game.order(BEECH, "move Horse A3", "");
    assert_eq!(game.view_of(ASH), before);
}

#[test]
fn only_a_sides_ready_is_public() {
    let rules = command("", APART);
    let mut game = Table::seeded(&rules, 0);
    let others = [Viewer::at(BEECH), Viewer::at(CEDAR), Viewer::Spectator];
    let before = others.map(|viewer| game.view(viewer));
    game.order(ASH, "ready", "");
    assert_eq!(others.map(|viewer| game.view(viewer)), before);
    assert_eq!(others.map(|viewer| game.told(viewer)), ["", "", ""]);

    game.order(BEECH, "ready", "");
    assert_eq!(game.told(Viewer::Spectator), "Blue's orders are sealed.");
}

#[test]
fn a_commander_arrives_unknown_to_the_enemy() {
    let text = command_text("", APART);
    let late = text.replace("'Beech'", "'Beech'\narrives = 3");
    let rules = [text, late].map(|text| load::<Free>(&text, &Options::default()));
    let mut games = rules.each_ref().map(|rules| Table::seeded(rules, 0));
    has(
        &words(&games[1], Viewer::at(BEECH)),
        "Due in turn 3: Horse.",
    );
    assert_eq!(rules[1].due(&games[1].state), Seats::from(ASH).with(CEDAR));

    for _ in 0..2 {
        games[0].order(BEECH, "ready", "");
        for seat in [ASH, CEDAR] {
            games
                .iter_mut()
                .for_each(|game| _ = game.order(seat, "ready", ""));
        }
        for viewer in [Viewer::at(CEDAR), Viewer::Spectator] {
            assert_eq!(games[0].view(viewer), games[1].view(viewer));
            assert_eq!(games[0].reports(viewer), games[1].reports(viewer));
        }
    }
    has(
        &games[1].told(Viewer::at(BEECH)),
        "Blue Horse arrived at A5.",
    );
    assert_eq!(rules[1].due(&games[1].state).len(), 3);
}

#[test]
fn a_piece_passes_to_another_commander_as_the_turn_ends() {
    let rules = command("", APART);
    let mut game = Table::seeded(&rules, 0);
    assert!(game.plan(ASH, "transfer Foot to Cedar").is_err());
    turn(
        &mut game,
        &["march Foot to L1;transfer Foot to Beech", "", ""],
    );
    has(
        &game.told(Viewer::at(BEECH)),
        "Blue Foot passed from Ash's command to Beech's, at E1.",
    );
    assert!(game.plan(ASH, "hold Foot").is_err());
    game.order(BEECH, "move Foot E2", "");
    assert_eq!(rules.due(&game.state), Seats::from(BEECH).with(CEDAR));

    rule(&mut game, "transfer Foot to Ash");
    assert!(game.rule(&Ruling::read("transfer Foot to Cedar")).is_err());
    assert_eq!(rules.due(&game.state).len(), 3);
}

#[test]
fn a_courier_takes_the_cheapest_way() {
    let pieces: [&[&str]; 3] = [&["Foot A1 4 1"], &["Horse L1 4 1"], &["Guns L5 1 1"]];
    let marsh = |keys: &str| {
        let text = command_text(keys, pieces).replace("............", ".mmmmmmmmmm.");
        load::<Free>(&text, &Options::default())
    };
    let ride = |rules: Free| rules.ride(&Table::seeded(&rules, 0).state, ASH, BEECH);
    assert_eq!(ride(command("courier = 6", pieces)), 2);
    assert_eq!(ride(marsh("courier = 6")), 6);
    let pike = "courier = 11\nroads = [{ name = 'Pike', through = 'A1 L1' }]";
    assert_eq!(ride(marsh(pike)), 1);
    assert_eq!(ride(marsh("courier = 2")), 11);
}

#[test]
fn turns_show_the_clock() {
    let caption = |minutes: u32, turn| {
        let keys = format!("clock = {{ start = '1863-07-01 07:30', minutes = {minutes} }}");
        command(&keys, APART).caption(turn)
    };
    assert_eq!(caption(30, 5), "Turn 5 of 6 · 1 July, 9.30 am");
    assert_eq!(caption(510, 3), "Turn 3 of 6 · 2 July, 12.30 am");
    assert_eq!(caption(1440, 2), "Turn 2 of 6 · 2 July 1863");
}

#[test]
fn each_fault_in_the_new_keys_is_explained() {
    let results = "results = [{ margin = 0, name = 'A' }]";
    let combat = |keys: &str| format!("turns = 6\ncombat = {{ {keys} }}");
    let modifier = |it: &str| combat(&format!("dice = 'd6', {results}, modifiers = [{{ {it} }}]"));
    let crowd = (0..14).map(|n| format!("[[sides.commanders]]\nname = 'C{n}x'\n"));
    let crowd = format!("'Red'\n{}", String::from_iter(crowd));
    for (old, new, message) in [
        ("'Beech'", "'Ash'", "no other commander or side"),
        ("'Beech'", "'Red'", "no other commander or side"),
        ("'Beech'", "'Beech'\narrives = 7", "from 1 to 6"),
        ("'Red'", &crowd, "at most 16 commanders"),
        ("strength = 1000", "strength = 1000000", "999"),
        ("strength = 1000", "kind = 'foot'", "kinds"),
        (
            "turns = 6",
            "turns = 6\nclock = { start = 'dawn', minutes = 5 }",
            "year, month and day",
        ),
        (
            "turns = 6",
            "turns = 6\nroads = [{ name = 'Pike', through = 'A1' }]",
            "from 2 to 80 cells",
        ),
        (
            "turns = 6",
            "turns = 6\nrivers = [{ name = 'Run', through = 'A1 Z9' }]",
            "off the map",
        ),
        (
            "turns = 6",
            &combat(&format!("dice = '0d6', {results}")),
            "from 1 to 10 dice",
        ),
        (
            "turns = 6",
            &combat("dice = 'd6', results = [{ margin = 1, name = 'A' }]"),
            "margin of 0",
        ),
        (
            "turns = 6",
            &modifier("uphill = true"),
            "what this modifier is worth",
        ),
        ("turns = 6", &modifier("add = 1"), "just one of"),
        ("turns = 6", &modifier("terrain = 'Hil', add = 1"), "Hill"),
    ] {
        has(
            &problems::<Free>(&command_text("", APART).replacen(old, new, 1)),
            message,
        );
    }
}
