//! Odds, against figures worked by hand and against attacks that are really played.

use sandtable_core::{
    Rng, Step,
    odds::{Odds, decimal},
};

use super::*;

fn odds(game: &Game, order: &str) -> Option<Odds> {
    let view = game.view_of(ATT);
    game.rules
        .odds(&view, &game.rules.parse(&view, order).unwrap())
}

#[test]
fn odds_worked_by_hand() {
    let game =
        attacking("1 Mob D6 1, 2 Mob F4 ram, 3 Mob H4 ladder, 4 Mob C5, 21 Mob D7 1, 22 Guards C6");
    // Two or more of four dice at 5+.
    assert_eq!(
        odds(&game, "batter 2 F5").unwrap().success.to_string(),
        "11/27"
    );
    // Each lone model kills with 1/3 × 5/6, and the assaulter must also survive.
    assert_eq!(
        odds(&game, "assault 1 D7").unwrap().success.to_string(),
        "65/324"
    );
    // Each of five dice kills with 1/6 × 5/6.
    let bombardment = odds(&game, "target 4 at 22").unwrap();
    assert_eq!(bombardment.outcomes[0].1.to_string(), "28629151/60466176");
    assert_eq!(odds(&game, "assault 3 H5"), None);
}

#[test]
fn a_routed_unit_is_sure_to_be_cut_down() {
    let game = attacking("1 Mob D6, 21 Mob D7 routed, 22 Guards C6");
    assert_eq!(odds(&game, "assault 1 D7").unwrap().brief(), "100% to kill");
}

#[test]
fn odds_match_played_attacks() {
    const TRIES: u32 = 4000;
    let routs: fn(Unit) -> bool = |unit| !unit.is_steady();
    let bleeds: fn(Unit) -> bool = |unit| unit.models < 12;
    for (units, asked, given, succeeds) in [
        (
            "1 Raiders H4 ladder, 21 Archers H5 cover",
            "assault 1 H5",
            "assault 1 H5",
            routs,
        ),
        (
            "1 Mob C6, 21 Guards D6 6",
            "assault 1 D6",
            "assault 1 D6",
            routs,
        ),
        (
            "1 Archers H2, 21 Guards H5 12",
            "target 1 at 21",
            "hold 1",
            bleeds,
        ),
    ] {
        let game = attacking(&format!("{units}, 22 Guards J8"));
        let (odds, mut rng) = (odds(&game, asked).unwrap(), Rng::new(7));
        let plan = game.plan(ATT, given).unwrap();
        let mut hits = 0;
        for _ in 0..TRIES {
            let (mut state, mut step) = (game.state.clone(), Step::silent(&mut rng));
            // The refuge is far enough that nobody rallies before the result is read.
            state.secrets[DEFENDER].rally =
                Some(cell(if units.contains("H5") { "B8" } else { "J5" }));
            game.rules.apply(&mut state, plan.clone(), &mut step);
            hits += u32::from(succeeds(state.board[UnitId(21)]));
        }
        let seen = f64::from(hits) / f64::from(TRIES);
        assert!(
            odds.exact && (seen - decimal(&odds.success)).abs() < 0.025,
            "{units}: {seen}"
        );
    }
}

#[test]
fn matchups_take_loose_names() {
    let odds = CASTLE.matchup("raiders", "guards", false).unwrap();
    assert_eq!(odds.outcomes[0].0, "Guards 21 rout");
    let odds = CASTLE.matchup("spearmen", "archers", false).unwrap();
    assert_eq!(odds.outcomes[0].0, "Archers 24 rout");
    let odds = CASTLE.matchup("Defenders Archers", "mob 6", true).unwrap();
    assert_eq!((odds.outcomes.len(), odds.exact), (7, true));
    assert_eq!(
        CASTLE.matchup("Mob", "Guards", true).unwrap_err().clause,
        Some("SI-28")
    );
    assert!(CASTLE.matchup("Dragon", "Guards", false).is_err());
}
