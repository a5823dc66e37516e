//! The suite that every ruleset passes, and scenario files good and bad.

use sandtable_core::{Ruleset, Side, Verdict};
use sandtable_suite::{
    Contract, Player, clauses, contract, event_kinds, play_out, problems, project_file, scenario,
    variant,
};

use super::*;
use crate::rules::{event::Event, state::State};

/// No piece vanishes, and every piece and route is where it can be.
fn invariant(rules: &Free, state: &State) {
    assert!(state.pieces.is_sorted_by(|a, b| a.id < b.id));
    for piece in state.standing() {
        assert!(rules.land(state).is_passable(piece.at));
        assert!((1..=rules.profile(piece).strength).contains(&piece.strength));
    }
    if !rules.has_commanders {
        assert_eq!(rules.awaited(state).count(), 0);
    }
    for staff in &state.staffs {
        assert!(staff.goals.keys().all(|id| staff.routes.contains_key(id)));
    }
    for (id, route) in state.staffs.iter().flat_map(|staff| &staff.routes) {
        let piece = state.standing().find(|piece| piece.id == *id).unwrap();
        assert_eq!(rules.country.grid().distance(piece.at, route[0]), 1);
    }
}

fn plays(text: &str, seeds: std::ops::Range<u64>) {
    let rules = &load::<Free>(text, &Options::default());
    Contract {
        id: "edited",
        rules,
        invariant: &invariant,
    }
    .run(seeds);
}

#[test]
fn lindenau() {
    contract("lindenau", &Options::default(), invariant);
}

#[test]
fn gettysburg() {
    contract("gettysburg", &Options::default(), invariant);
}

#[test]
fn rulings_work_in_set_up() {
    sandtable_suite::set_up_rulings("lindenau", &Options::default(), invariant);
}

#[test]
fn the_documented_examples_play() {
    let page = project_file("docs/scenarios/free.md");
    let blocks = page
        .split("```")
        .filter_map(|it| it.strip_prefix("toml\nruleset"));
    let examples: Vec<String> = blocks.map(|it| format!("ruleset{it}")).collect();
    assert_eq!(examples.len(), 2);
    examples.iter().for_each(|example| plays(example, 0..5));
}

#[test]
fn eight_crowded_sides_with_awkward_names_play_on_every_grid() {
    let pieces: &[&str] = &[
        "Guard A1-I3 4 2",
        "Guard_Tower A1-I3 0 9",
        "Go_to_A1 A1-I3 24 0",
        "Gu A1 1 1",
    ];
    let names = [
        "Ash", "Beech", "Cedar", "Deal", "Elm", "Fir", "Gum", "Holly",
    ];
    for grid in ["squares", "hexes", "offset_squares"] {
        let map = "..m.#..h.\n.b..#....\n......#..";
        plays(&text(grid, map, &names.map(|name| (name, pieces))), 2..4);
    }
}

#[test]
fn every_clause_is_cited() {
    clauses::<Free>("FR");
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let rules: Free = load(&scenario("gettysburg"), &Options::default());
    let kinds = event_kinds(&rules, 4, |event| match event {
        Event::Lodged(_, change) => variant(change),
        Event::Marched { halted: true, .. } => "Halted".to_owned(),
        other => variant(other),
    });
    // Only an umpire causes the others.
    assert_eq!(
        Vec::from_iter(kinds).join(" "),
        "Began Briefed BrokeOff Contact Engaged Erase Fought Halted Hold March Marched Note Played Ready \
         Rolled Route Ruled Sealed Sighted Transfer Wrote"
    );
}

#[test]
fn the_computer_holds_still() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot B1 3 3"]), ("Red", &["Horse I1 3 3"])],
    );
    let played = play_out(&rules, &[Player::Greedy; 2], 1);
    assert_eq!(played.state.pieces, Table::seeded(&rules, 0).state.pieces);
    assert_eq!(played.outcome.verdict, Verdict::Won(Side(0)));
    assert!(played.outcome.reason.ends_with("Blue 2, Red 0."));
}

#[test]
fn a_shared_place_scores_for_nobody() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot B1 3 3"]), ("Red", &["Horse B1 3 3"])],
    );
    let mut game = Table::seeded(&rules, 0);
    for _ in 0..3 {
        assert_eq!(rules.outcome(&game.state), None);
        turn(&mut game, &["", ""]);
    }
    assert_eq!(rules.outcome(&game.state).unwrap().verdict, Verdict::Drawn);
    assert_eq!(game.refusal(BLUE, "ready").clause, Some("FR-20"));
}

#[test]
fn each_fault_of_a_file_is_explained() {
    let good = text(
        "hexes",
        "..#\n...",
        &[
            ("Blue", &["Foot A1 3 2", "Guns A2 1 1"]),
            ("Red", &["Horse C2 5 4"]),
        ],
    );
    let crowd = (0..5)
        .map(|n| format!("{{ name = \"M{n}x\", at = \"A1\", move = 1, sight = 1, count = 20 }}"));
    let crowd = format!(
        "[[sides]]\nname = \"Mob\"\npieces = [{}]\n[[sides]]\nname = \"Red\"",
        Vec::from_iter(crowd).join(",")
    );
    for (old, new, message) in [
        ("turns = 3", "turns = 0", "from 1 to 200"),
        ("turns = 3", "turns = 3\nrain = true", "is not a key"),
        ("sign = \"m\"", "sign = \".\"", "a sign of its own"),
        ("sign = \"m\"", "sign = \"7\"", "not a digit"),
        (
            "look = \"marsh\"",
            "look = \"marsch\"",
            "Did you mean \"marsh\"",
        ),
        ("cost = 3", "cost = 0", "from 1 to 24"),
        ("..#\n", "..?\n", "not a map sign"),
        ("at = \"B1\"", "at = \"C1\"", "nobody could score it"),
        ("at = \"A1\"", "at = \"C1\"", "impassable"),
        ("at = \"A1\"", "at = \"Z9\"", "off the map"),
        ("move = 5", "move = 25", "from 0 to 24"),
        ("sight = 4", "sight = 31", "from 0 to 30"),
        ("\"Guns\"", "\"foot\"", "has foot already"),
        ("\"Red\"", "\"Blue\"", "different names"),
        ("[[sides]]\nname = \"Red\"", "", "must list from 2 to 8"),
        ("[[sides]]\nname = \"Red\"", &crowd, "at most 80 pieces"),
    ] {
        let told = problems::<Free>(&good.replacen(old, new, 1));
        assert!(told.contains(message), "{new}: {told}");
    }
}

#[test]
fn more_pieces_than_can_be_numbered_are_refused() {
    let pieces: &[&str] = &["Ant A1 1 1", "Bee A1 1 1", "Cat A1 1 1", "Dog A1 1 1"];
    let sides = ["Ash", "Beech", "Cedar", "Deal"].map(|name| (name, pieces));
    let crowd = text("squares", FIELD, &sides).replace("strength", "count = 20\nstrength");
    assert!(problems::<Free>(&crowd).contains("at most 80 pieces"));
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Free>();
}
