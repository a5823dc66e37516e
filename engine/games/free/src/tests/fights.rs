//! Fights, their forms and the combat table.

use sandtable_core::Ruleset;

use super::*;

const TABLE: &str = "heights = [{ at = 'E1', level = 1 }]
    [combat]
    dice = '2d6'
    modifiers = [{ stat = 'fire' }, { uphill = true, add = 1 }, { odds = 200, add = 2 }, { state = 'shaken', add = -2 }]
    results = [
        { margin = 0, name = 'A firefight', winner = { percent = 5 }, loser = { percent = 5 } },
        { margin = 3, name = 'Driven back', winner = { loss = 10 }, loser = { percent = 10, retreat = 2, state = 'shaken' } },
    ]";

/// Foot and Horse are next to Archer, and Guns is next to nobody.
fn field(table: &str) -> Free {
    let commands: [&[&str]; 3] = [
        &["Foot D1 3 1 strength = 2000, stats = 'veteran, fire 2'"],
        &["Horse E2 3 1 strength = 500"],
        &["Archer E1 3 1", "Guns L5 3 1"],
    ];
    let text = command_text("", commands).replacen("[[sides]]", &format!("{table}\n[[sides]]"), 1);
    load(&text, &Options::default())
}

fn fight<'r>(rules: &'r Free, is_held: bool, dice: &str) -> Table<'r, Free> {
    let mut game = Table::seeded(rules, 0);
    game.is_held = is_held;
    turn(&mut game, &["note Charge", ""]);
    game.order(CEDAR, "ready", dice);
    game
}

fn form(entries: [&str; 4]) -> Ruling {
    Ruling::Settle(1, entries.map(str::to_owned).to_vec())
}

#[test]
fn with_no_umpire_the_table_is_applied() {
    let rules = field(TABLE);
    let mut game = fight(&rules, false, "3 3 3 3");
    game.expect("Blue 3 + 3 + 2 (fire) + 2 (2 to 1) = 10 against Red 3 + 3 + 1 (uphill) = 7.");
    let strengths = ["Foot", "Horse", "Archer"].map(|name| piece(&game, name).strength);
    assert_eq!(
        (strengths, cell(&game, "Archer")),
        ([1990, 490, 900], "G1".into())
    );
    assert!(rules.fights(&game.state).is_empty());

    has(
        &game.told(Viewer::at(CEDAR)),
        "Red Archer lost 100 (900 left), is shaken and fell back from E1 to G1.",
    );
    let ash = game.told(Viewer::at(ASH));
    has(&ash, "The fight at D1: Driven back. Advantage: Blue.");
    assert!(
        !["900", "490", "shaken", "uphill"]
            .iter()
            .any(|it| ash.contains(it)),
        "{ash}"
    );

    turn(&mut game, &["", "", ""]);
    assert_eq!(piece(&game, "Archer").condition, None);
}

#[test]
fn with_an_umpire_it_is_proposed_and_its_form_says_the_same() {
    let rules = field(TABLE);
    let game = fight(&rules, true, "3 3 3 3");
    let [listed] = &rules.fights(&game.state)[..] else {
        panic!("a chain of contacts is one fight");
    };
    let lines = listed.lines.join("\n");
    has(
        &lines,
        "Red Archer, under Cedar, at E1 in Open, height 1 (strength 1000",
    );
    has(&lines, "Ash wrote: “Charge”");
    has(
        listed.proposal.as_ref().unwrap(),
        "Archer loses 100, is shaken and falls back to G1.",
    );
    assert_eq!(piece(&game, "Archer").strength, 1000);

    let entries = listed.form.iter().map(|entry| entry.text.clone());
    let rulings = [
        Ruling::read("settle 1"),
        Ruling::read("settle all"),
        Ruling::Settle(1, entries.collect()),
    ];
    let [one, all, written] = rulings.map(|ruling| {
        let mut game = game.clone();
        game.rule(&ruling).unwrap();
        assert!(game.rule(&ruling).is_err());
        game.state
    });
    assert_eq!((&one, &one), (&all, &written));
    assert_eq!(one.pieces, fight(&rules, false, "3 3 3 3").state.pieces);
}

#[test]
fn a_tie_costs_both_sides_what_a_winner_pays() {
    let rules = field(TABLE);
    let game = fight(&rules, false, "1 2 3 3");
    assert_eq!(
        ["Foot", "Archer"].map(|name| piece(&game, name).strength),
        [1900, 950]
    );
    assert!(!game.told(Viewer::Umpire).contains("Advantage"));
}

#[test]
fn one_form_settles_a_fight_that_has_no_table() {
    let rules = field("");
    let mut game = fight(&rules, true, "");
    let mut split = game.clone();
    rule(&mut split, "split Foot into Pickets");
    has(&rules.fights(&split.state)[0].form[0].text, "Pickets:");
    for (ruling, reason) in [
        (Ruling::read("settle 1"), "no combat table"),
        (form(["Foot: lots", "", "", ""]), "is not a loss"),
        (form(["Dragon: 1", "", "", ""]), "Dragon"),
        (form(["", "", "Foot: Z9", ""]), "off the board"),
        (form(["", "", "", &"x".repeat(401)]), "at most 400"),
    ] {
        has(&game.rule(&ruling).unwrap_err().reason, reason);
    }
    let entries = [
        "Foot: 1,200\nHorse: 500\nArcher:",
        "Foot: routed",
        "Foot: 3\nArcher: F1",
        "Canister.",
    ];
    game.rule(&form(entries)).unwrap();
    let foot = piece(&game, "Foot");
    assert_eq!(
        (foot.strength, foot.condition.as_deref()),
        (800, Some("routed"))
    );
    assert_eq!([cell(&game, "Foot"), cell(&game, "Archer")], ["A1", "F1"]);
    assert!(piece(&game, "Horse").lost);
    for seat in [ASH, BEECH, CEDAR] {
        has(&game.told(Viewer::at(seat)), "Canister.");
    }
    assert_eq!(game.told(Viewer::Spectator), "");
}
