//! A human umpire's rulings.

use sandtable_core::{Ruleset, Ruling};

use super::*;

/// A ruling written as "move|Huscarl|K12".
fn ruling(text: &str) -> Ruling {
    let mut parts = text.split('|').map(str::to_owned);
    let [verb, piece, value] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    match verb.as_str() {
        "move" => Ruling::Move { piece, to: value },
        "add" => Ruling::Add { piece, at: value },
        "remove" => Ruling::Remove { piece },
        "wound" => Ruling::Wound {
            piece,
            amount: value.parse().unwrap(),
        },
        "hide" => Ruling::Hide { piece },
        "reveal" => Ruling::Reveal { piece },
        "give" => Ruling::Give {
            seat: piece,
            card: value,
        },
        _ => Ruling::Take {
            seat: piece,
            card: value,
        },
    }
}

fn position() -> Table<'static> {
    arrange(
        &FORD,
        VIKINGS,
        5,
        "Huscarl: hidden K11, Fyrd 1: down C12, Fyrd 2: lost, Bondi 1: T12, Blacksmith: S12",
    )
}

#[test]
fn rulings_change_figures() {
    for (text, name, place) in [
        ("move|Bondi 1|P12", "Bondi 1", "P12"),
        ("move|Bondi 1|L12", "Huscarl", "K11"),
        ("add|Fyrd 2|D12", "Fyrd 2", "D12"),
        ("add|Bondi 1|P12", "Bondi 4", "P12"),
        ("remove|Bondi 1", "Bondi 1", "lost"),
        ("wound|Bondi 1|1", "Bondi 1", "down T12"),
        ("wound|Fyrd 1|1", "Fyrd 1", "lost"),
        ("wound|Fyrd 1|-1", "Fyrd 1", "C12"),
        ("hide|Saxon Warlord", "Saxon Warlord", "hidden A1"),
        ("reveal|Huscarl", "Huscarl", "K11"),
    ] {
        let mut table = position();
        table.rule(&ruling(text)).unwrap();
        assert!(
            !table.has(name, place).told(Viewer::Spectator).is_empty(),
            "{text}"
        );
    }
}

#[test]
fn moving_a_hidden_figure_tells_only_its_side() {
    let mut table = position();
    table.rule(&ruling("move|Huscarl|J9")).unwrap();
    assert!(
        table
            .has("Huscarl", "hidden J9")
            .told(Viewer::at(SAXONS))
            .contains("J9")
    );
    assert_eq!(table.told(Viewer::at(VIKINGS)), "");
    assert_eq!(table.view_of(VIKINGS), position().view_of(VIKINGS));
}

#[test]
fn rulings_move_cards_and_can_end_a_game() {
    let mut table = position();
    table.rule(&ruling("take|vikings|KS")).unwrap();
    assert_eq!(table.state.board.decks.0[1].len(), 53);
    table.rule(&ruling("give|vikings|KS")).unwrap();
    assert_eq!(table.state.board.decks.0[1].len(), 54);

    table.rule(&ruling("remove|Viking Warlord")).unwrap();
    assert_eq!(
        FORD.outcome(&table.state).unwrap().reason,
        "Viking Warlord has fallen."
    );
    assert!(table.rule(&ruling("remove|Bondi 1")).is_err());
}

#[test]
fn rulings_that_would_break_the_game_are_refused() {
    for (text, reason) in [
        ("move|Bondi 1|K11", "Huscarl is on K11"),
        ("move|Fyrd 2|D12", "is out of the game"),
        ("remove|Warlord", "Say which"),
        ("hide|Bondi 2", "only one side hides"),
        ("hide|Blacksmith", "beside an enemy"),
        ("reveal|Bondi 1", "not hidden"),
        ("wound|Bondi 1|-1", "would not change"),
        ("give|Saxons|KS", "not in the discards"),
    ] {
        let refusal = position().rule(&ruling(text)).unwrap_err();
        assert!(refusal.reason.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn a_ruling_in_set_up_outlasts_a_new_set_up_and_stays_secret() {
    let mut table = Table::seeded(&FORD, 0);
    let refusal = table.rule(&ruling("move|Huscarl|P12")).unwrap_err();
    assert!(refusal.reason.contains("keeps to its cover"), "{refusal}");

    table.attempt(SAXONS, "listed").unwrap();
    table.rule(&ruling("remove|Huscarl")).unwrap();
    table.rule(&ruling("add|Archer|K11")).unwrap();
    assert!(!table.told(Viewer::at(VIKINGS)).contains("K11"));
    for order in ["shuffle", "listed"] {
        table.attempt(SAXONS, order).unwrap();
        table.has("Huscarl", "lost");
        super::contract::invariant(&FORD, &table.state);
    }
}
