//! The odds, against arithmetic and against sampled attacks.

use sandtable_core::{Rng, Viewer, odds};

use super::*;
use crate::rules::{Method, duel::Fighter};

fn fractions(odds: &odds::Odds) -> Vec<String> {
    odds.outcomes
        .iter()
        .map(|(_, chance)| chance.to_string())
        .collect()
}

/// Asserts that a count is within four standard deviations of a chance.
#[track_caller]
fn assert_near(count: usize, trials: usize, chance: &odds::Fraction) {
    let (chance, trials) = (odds::decimal(chance), trials as f64);
    let slack = 4.0 * (trials * chance * (1.0 - chance)).sqrt() + 1.0;
    assert!(
        (count as f64 - trials * chance).abs() < slack,
        "{count} of {trials} against {chance}"
    );
}

/// At +9 against +5, the Lancer's die must be 4 higher to tie (1-5 and 2-6) and 5 higher to win.
#[test]
fn the_articles_duel_has_its_odds_by_every_route() {
    let odds = shipped("relay")
        .matchup("Stalker", "Lancer", false)
        .unwrap();
    assert_eq!(fractions(&odds), ["11/12", "1/18", "1/36"]);

    let mut game = open(&["Stalker C8"], &["Lancer H8"]);
    // The Stalker's Reflex wins it the ties, and the Lancer's wins it none.
    assert_eq!(game.chance("charge 1 11"), "35/36");
    assert_eq!(game.chance("duel Lancer charged by Stalker"), "1/36");
    let before = game.state.clone();
    game.order(EAST, "duel Stalker charging Lancer", "").expect(
        "Accelerated: higher 92% (11/12), equal 6% (1/18), lower 3% (1/36). Classic: higher",
    );
    assert_eq!(game.state, before);
    assert_eq!(game.told(Viewer::at(WEST)), "");
}

#[test]
fn classic_odds_equal_those_of_every_roll_of_a_small_duel() {
    let game = open(&["Militia C8"], &["Lancer H8"]);
    let fighters = ["1", "11"].map(|unit| Fighter::plain(game.rules[game.unit(unit)].first()));
    let whole = odds::enumerate(|dice| {
        let [own, other] = game.rules.duel(Method::Classic, fighters, dice).scores;
        other.cmp(&own)
    });
    assert!(whole.exact);
    let chances: Vec<_> = whole
        .results
        .into_iter()
        .map(|(_, chance)| chance)
        .collect();
    assert_eq!(chances, game.rules.duel_chances(Method::Classic, fighters));
}

#[test]
fn the_articles_classic_duel_agrees_with_sampled_ones() {
    let rules: Squads = suite::load(&suite::scenario("relay"), &switched(true));
    let odds = rules.matchup("East Stalker", "Lancers", false).unwrap();
    let [stalker, lancer] =
        ["12", "6"].map(|unit| Fighter::plain(rules[Table::start(&rules, "").unit(unit)].first()));
    let (fighters, mut rng) = (
        [
            Fighter {
                charged: true,
                ..stalker
            },
            lancer,
        ],
        Rng::new(3),
    );
    let duels = (0..20_000).map(|_| rules.duel(Method::Classic, fighters, &mut rng).blow);
    assert!(odds.exact);
    assert_near(
        duels.filter(|blow| matches!(blow, Some((0, _)))).count(),
        20_000,
        &odds.success,
    );
}

#[test]
fn a_whole_units_shooting_has_exact_odds_that_agree_with_play() {
    const TRIALS: usize = 2000;
    let squad = "Trooper G8 F7 H7 F9 H9; weapon='Rifle'";
    let mob = "Militia M8 L7 N7 L9 N9";
    for (specialist, order) in [
        ("Machine gun", "fire 1"),
        ("Flamer", "fire 1"),
        ("Plasma gun", "fire 1"),
        ("Mortar", "lob 1 M8"),
    ] {
        let game = open(
            &[
                &format!("{squad}; specialist='{specialist}'; smoke=true"),
                "Trooper A1; smoke=true",
            ],
            &[mob],
        );
        let (rules, view) = (game.rules, game.view_of(WEST));
        let plan = game.plan(WEST, order).unwrap();
        let odds = rules.odds(&view, &plan.order).unwrap();
        assert!(odds.exact, "{specialist}");

        let (mut rng, mut counts, target) = (Rng::new(5), [0; 6], game.unit("11"));
        for _ in 0..TRIALS {
            let mut state = game.state.clone();
            rules.apply(
                &mut state,
                plan,
                &mut sandtable_core::Step::silent(&mut rng),
            );
            counts[5 - rules.living(&state.board, target).count()] += 1;
        }
        for (lost, count) in counts.into_iter().enumerate() {
            let alike = odds
                .outcomes
                .iter()
                .filter(|(label, _)| label.starts_with(&lost.to_string()));
            assert_near(count, TRIALS, &alike.map(|(_, chance)| chance).sum());
        }
    }
}

#[test]
fn shooting_with_too_many_results_is_sampled() {
    let game = open(
        &["Trooper C8 C6 C4; weapon='Plasma gun'"],
        &["Lancer M8 M7 M9 N7 N8 N9 O7 O8 O9 P8"],
    );
    let odds = game.rules.odds(
        &game.view_of(WEST),
        &game.plan(WEST, "fire 1").unwrap().order,
    );
    assert!(odds.unwrap().brief().starts_with("about"));
}

#[test]
fn pieces_can_be_compared_in_the_open() {
    let rules = shipped("pump");
    // 1/2 to hit, 1/2 on the hull, 1/2 to penetrate and 1/2 to wreck.
    let odds = rules.matchup("Raiders 16", "Tank", true).unwrap();
    assert_eq!(
        odds.outcomes
            .last()
            .map(|(label, chance)| format!("{label} {chance}"))
            .unwrap(),
        "Wrecked 1/16"
    );
    assert!(rules.matchup("West Officer", "East Officer", true).is_ok());
    assert!(rules.matchup("Officer 12", "Militia", true).is_ok());

    for (attacker, target, ranged, why) in [
        ("Champion", "Tank", true, "No weapon"),
        ("Champion", "Tank", false, "never fights"),
        ("Champion", "Raider", true, "one side"),
        ("Dragon", "Tank", true, "is not a piece"),
    ] {
        let reason = rules.matchup(attacker, target, ranged).unwrap_err().reason;
        assert!(reason.contains(why), "{reason}");
    }
}
