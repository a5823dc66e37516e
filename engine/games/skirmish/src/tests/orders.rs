//! Typed orders, buttons and undo.

use sandtable_core::{Action, Rng, Ruleset};

use super::*;

#[test]
fn typing_is_forgiving() {
    let table = arrange(&FORD, VIKINGS, 5, "");
    let view = table.view_of(VIKINGS);
    for (typed, meant) in [
        ("mo h2 k12", "move Hearthguard 2 to K12"),
        ("MOVE the viking warlord to k 12.", "move Warlord to K12"),
        ("move thrall1 X12 W12", "move Thrall 1 via X12 W12"),
        ("attack t2 husc", "shoot Thrall 2 at Huscarl"),
        ("charge b1 saxon warlord", "strike Bondi 1 at Warlord"),
        (
            "group thralls and bondi 2 at archer 1",
            "group Thrall, Bondi 2 at Archer 1",
        ),
        (
            "march thrall 1, bondi 1, warlord",
            "march Thrall, Bondi, Warlord",
        ),
        ("end phase", "pass"),
    ] {
        assert_eq!(
            FORD.parse(&view, typed)
                .map(|order| FORD.print(&view, &order))
                .as_deref(),
            Ok(meant)
        );
    }
}

#[test]
fn every_example_of_the_grammar_can_be_read() {
    for (example, _) in sandtable_core::forms::help::<Skirmish>() {
        let reads = |rules: &Skirmish, seat| {
            rules
                .parse(&Table::seeded(rules, 0).view_of(seat), example)
                .is_ok()
        };
        assert!(
            reads(&FORD, SAXONS) || reads(&FORD, VIKINGS) || reads(&FOLD, HERDERS),
            "{example}"
        );
    }
}

#[test]
fn bad_orders_say_what_to_try() {
    let table = arrange(
        &FORD,
        VIKINGS,
        1,
        "Bondi 1: T12, Fyrd 1: O12, Thrall 1: lost, Thrall 2: down T4",
    );
    for (seat, order, advice) in [
        (VIKINGS, "", "Name an order"),
        (VIKINGS, "mvoe bondi 1 k12", "Did you mean move?"),
        (
            VIKINGS,
            "move bondi k12",
            "could be Bondi 1, Bondi 2 or Bondi 3",
        ),
        (VIKINGS, "move huscarl k12", "not one of your figures"),
        (VIKINGS, "move bondi 1 z99", "off the board"),
        (VIKINGS, "move bondi 1 t12", "there already"),
        (VIKINGS, "move thrall 1 t11", "is a casualty"),
        (VIKINGS, "move thrall 2 t11", "is Downed"),
        (VIKINGS, "stand thrall 1", "Name a living figure"),
        (VIKINGS, "strike bondi 1 fyrd 1", "too few AP for both"),
        (VIKINGS, "group bondi", "goes on with \"at\""),
        (VIKINGS, "group thralls at fyrd 1", "None of those figures"),
        (VIKINGS, "pass now", "Leave that out"),
        (VIKINGS, "shuffle", "set-up is fixed"),
        (SAXONS, "pass", "enemy's phase"),
    ] {
        let refusal = table.refusal(seat, order);
        assert!(refusal.reason.contains(advice), "{order}: {refusal}");
    }
}

#[test]
fn a_set_up_is_adjusted_figure_by_figure() {
    let mut table = Table::seeded(&FORD, 0);
    table
        .order(SAXONS, "listed", "")
        .order(SAXONS, "place Huscarl at J10", "")
        .has("Huscarl", "hidden J10");
    for (seat, order, clause) in [
        (SAXONS, "place Huscarl at C12", "SK-87"),
        (SAXONS, "place Huscarl at Q8", "SK-87"),
        (SAXONS, "place Huscarl at J9", "SK-87"),
        (SAXONS, "march Huscarl", "SK-87"),
        (SAXONS, "pass", "SK-84"),
        (VIKINGS, "place Warlord at Q8", "SK-88"),
        (VIKINGS, "march Warlord, Warlord", "SK-88"),
        (VIKINGS, "march Warlord at 10", "SK-88"),
    ] {
        table.bars(seat, order, clause);
    }
    table
        .order(VIKINGS, "listed", "")
        .order(VIKINGS, "march Bondi 3 at 1", "");
    table.expect("march: Bondi 1, Thrall 1, Bondi 2, Bondi 3, Hearthguard 1, Hearthguard 2, Warlord, Hearthguard 3, Thrall 2.");
    table
        .order(SAXONS, "ready", "")
        .bars(SAXONS, "shuffle", "SK-84");
}

#[test]
fn jumbled_words_never_panic() {
    let words: Vec<&str> = "move strike group march place stand via at to with all next Bondi 1 2 0 300 Warlord X12 A1 rock é , ."
        .split(' ')
        .collect();
    let (tables, mut rng) = (
        [
            Table::seeded(&FORD, 0),
            arrange(&FORD, VIKINGS, 9, "Bondi 1: waiting"),
        ],
        Rng::new(0),
    );
    let mut accepted = 0;
    for round in 0..3000 {
        let verb = rng.pick(&words[..6]).copied();
        let text: Vec<&str> = verb
            .into_iter()
            .chain((0..1 + round % 5).filter_map(|_| rng.pick(&words).copied()))
            .collect();
        accepted += usize::from(
            tables[round % 2]
                .clone()
                .attempt(VIKINGS, &text.join(" "))
                .is_ok(),
        );
    }
    assert!((10..1000).contains(&accepted), "{accepted}");
}

#[test]
fn a_move_and_an_attack_each_take_two_taps() {
    let table = arrange(&FORD, SAXONS, 5, "Huscarl: K11, Thrall 1: O12");
    let view = table.view_of(SAXONS);
    let tap = |draft: &str, label: &str| {
        let choices = FORD.menu(&view, draft).unwrap().choices;
        let labels: Vec<_> = choices.iter().map(|choice| choice.label.clone()).collect();
        choices
            .into_iter()
            .find(|choice| choice.label == label)
            .unwrap_or_else(|| panic!("{labels:?}"))
            .action
    };
    let Action::Draft(draft) = tap("", "Huscarl") else {
        panic!("a figure opens a menu");
    };
    for (label, order) in [
        ("Charge Thrall 1 [1Th] (2 AP)", "strike Huscarl at Thrall 1"),
        ("Into the brush, K14", "move Huscarl to K14"),
    ] {
        assert_eq!(
            tap(&draft, label),
            Action::Order(FORD.parse(&view, order).unwrap())
        );
    }
}

#[test]
fn only_what_turns_no_card_and_shows_nobody_can_be_undone() {
    for (seat, ap, places, order, undoable) in [
        (VIKINGS, 5, "Thrall 1: P3", "move Thrall 1 to Q3", true),
        (VIKINGS, 1, "Thrall 1: P3", "move Thrall 1 to Q3", false),
        (VIKINGS, 5, "Thrall 1: P3", "move Thrall 1 to O3", false),
        (
            VIKINGS,
            5,
            "Thrall 1: P3, Fyrd 1: hidden A8",
            "move Thrall 1 to Q3",
            false,
        ),
        (
            SAXONS,
            5,
            "Thrall 1: X12, Fyrd 1: hidden K11",
            "move Fyrd 1 to K10",
            true,
        ),
        (
            SAXONS,
            5,
            "Thrall 1: X12, Fyrd 1: hidden K11",
            "move Fyrd 1 to K12",
            false,
        ),
        (SAXONS, 5, "", "stand all", true),
        (SAXONS, 5, "", "pass", false),
    ] {
        let table = arrange(&FORD, seat, ap, places);
        assert_eq!(
            FORD.undoable(&table.view_of(seat), &table.plan(seat, order).unwrap()),
            undoable,
            "{places}: {order}"
        );
    }
}

#[test]
fn a_figure_that_sits_out_a_group_order_is_explained_to_its_side() {
    let mut game = arrange(
        &FOLD,
        HERDERS,
        5,
        "Headman: F4, Lad: down A3, Thug: down F5",
    );
    game.order(HERDERS, "group Lad, Headman at Thug", "");
    let told = game.told(Viewer::at(HERDERS));
    assert!(told.contains("Lad is Downed"), "{told}");
    assert!(!game.told(Viewer::at(RUSTLERS)).contains("Lad"));

    let mut game = arrange(&FOLD, HERDERS, 1, "Headman: F4, Thug: down F5");
    game.attempt(HERDERS, "group Headman, Lad at Thug").unwrap();
    game.expect("The rest of the group's order lapses: no AP are left.");
}

#[test]
fn a_name_is_given_no_article_that_it_cannot_take() {
    let text = suite::scenario("mule")
        .replace("\"Muleteer\"", "\"Eadric\"")
        .replace("\"Hillmen\"", "\"Wulf's Men\"");
    let rules = load(&text);
    let mut game = Table::seeded(&rules, 0);
    game.attempt(HILLMEN, "ready").unwrap();
    let mut said = vec![game.told(Viewer::Umpire)];
    said.extend([ESCORT, HILLMEN].map(|seat| rules.war_aims(seat.side())));
    said.extend(sandtable_core::Ruleset::scene(&rules, &game.view_of(ESCORT)).words);
    let piece = "Eadric".to_owned();
    game.rule(&sandtable_core::Ruling::Remove { piece })
        .unwrap();
    said.push(
        sandtable_core::Ruleset::outcome(&rules, &game.state)
            .unwrap()
            .reason,
    );

    let said = said.join("\n");
    for words in [
        "killing Eadric",
        "getting Eadric",
        "\nEadric must reach",
        "\nEadric has fallen",
    ] {
        assert!(said.contains(words), "{said}");
    }
    assert!(said.starts_with("Wulf's Men are ready."), "{said}");
}
