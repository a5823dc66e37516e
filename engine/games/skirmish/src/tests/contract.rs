//! The suite that every ruleset passes.

use sandtable_core::{Deck, Options, Side};
use sandtable_suite as suite;

use crate::{Skirmish, State, board::Place};

/// Every figure is accounted for and has a point of its own, and nothing is spent twice.
pub fn invariant(rules: &Skirmish, State { board, .. }: &State) {
    for (kind, entry) in (0..).zip(&rules.kinds) {
        let numbers = board
            .figures
            .iter()
            .filter(|figure| figure.who.kind == kind)
            .map(|figure| figure.who.number);
        assert!(numbers.clone().count() >= entry.count.into());
        assert!(
            numbers
                .zip(1..)
                .all(|(number, expected)| number == expected)
        );
    }
    for (id, figure) in board.all() {
        let kind = rules.kind(figure.who);
        assert_ne!(figure.place, Place::Unseen);
        assert!(
            figure.thrown
                <= kind
                    .missile
                    .as_ref()
                    .and_then(|(_, missile)| missile.shots)
                    .unwrap_or(0)
        );
        if let Some(at) = figure.at() {
            assert_eq!(board.holder(at), Some(id), "two figures hold {at}");
            assert!(rules.field.terrain[at].admits(kind.armour.cavalry));
            assert!(!figure.is_hidden() || !rules.is_underfoot(board, figure.who.side, at));
        }
    }
    assert!(Side::BOTH.iter().any(|&side| !board.has_hidden(side)));
    assert!(
        board
            .decks
            .iter()
            .all(|deck| deck.minus(Deck::WITH_JOKERS).is_empty())
    );
    assert!(board.purse.ap <= 13 && board.turn <= rules.turns);
}

#[test]
fn ford_keeps_the_contract() {
    suite::contract("ford", &Options::default(), invariant);
}

#[test]
fn sheepfold_keeps_the_contract() {
    suite::contract("sheepfold", &Options::default(), invariant);
}

#[test]
fn mule_keeps_the_contract() {
    suite::contract("mule", &Options::default(), invariant);
}

#[test]
fn every_clause_is_cited() {
    suite::clauses::<Skirmish>("SK");
}
