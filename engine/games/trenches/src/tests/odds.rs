//! Odds, against known fractions and against attacks that are really made.

use sandtable_core::{
    Rng, Step,
    odds::{Odds, decimal},
};

use super::*;

fn odds(game: &Game, order: &str) -> Odds {
    let view = game.view_of(BRITISH);
    SALIENT
        .odds(&view, &SALIENT.parse(&view, order).unwrap())
        .unwrap()
}

#[test]
fn known_cards_give_known_fractions() {
    let mut game = position("Q | 9 || K J", "5^ 5^ | 4^ || A");
    for (order, chance) in [
        ("hate A1", "35/216"),
        ("mortar A1", "7/12"),
        ("barrage A", "119/144"),
        ("assault B", "17/19"),
    ] {
        // The assault fails if the one card in the hand is among the 6 Aces of the 57 unseen.
        assert_eq!(odds(&game, order).success.to_string(), chance, "{order}");
    }
    game.order(BRITISH, "flight", "");
    assert_eq!(odds(&game, "assault B").brief(), "0% to win");
}

#[test]
fn odds_match_attacks_on_imagined_trenches() {
    let mut game = position("10 9 6 Q ||| K A", "2 3 4 ||| 5 6 7 8");
    game.order(BRITISH, "hate A1", "2 2 3");
    let (view, mut rng) = (game.view_of(BRITISH), Rng::new(1));
    for order in [
        "assault A",
        "assault A1 A2 gas",
        "barrage A",
        "mortar A1",
        "mortar A2",
    ] {
        let (odds, plan) = (odds(&game, order), game.plan(BRITISH, order).unwrap());
        let succeeds = |_: &u32| {
            let mut state = SALIENT.imagine(&view, &mut rng);
            SALIENT.apply(&mut state, plan, &mut Step::silent(&mut rng));
            if order.starts_with("assault") {
                state.front.lines[0] == 1
            } else {
                !state.front.corps[Side(1)].destroyed.is_empty()
            }
        };
        let share = (0..8000).filter(succeeds).count() as f64 / 8000.0;
        assert!(
            odds.exact && (share - decimal(&odds.success)).abs() < 0.02,
            "{order}: {share}, {}",
            odds.brief()
        );
    }
}

#[test]
fn matchups_name_cards_loosely() {
    for (attacker, target, ranged, chance) in [
        ("hate", "German 10", true, "1/2"),
        ("British mortar", "machine guns", true, "1/12"),
        ("ace", "7", true, "7/12"),
        ("British 9", "German 6", false, "1"),
        ("8", "6", false, "0"),
        ("5", "queen", false, "5/12"),
    ] {
        assert_eq!(
            SALIENT
                .matchup(attacker, target, ranged)
                .unwrap()
                .success
                .to_string(),
            chance,
            "{attacker}"
        );
    }
    for (attacker, target) in [("X", "5"), ("5", "K"), ("tank", "5")] {
        assert!(SALIENT.matchup(attacker, target, false).is_err());
    }
}
