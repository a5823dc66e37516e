//! Exact odds, against sums done by hand and against sampled attacks.

use sandtable_core::{
    Deck, Rng, Ruleset, Step,
    odds::{Odds, decimal},
};

use super::*;

fn odds(table: &Table, seat: Seat, text: &str) -> Odds {
    let view = table.view_of(seat);
    table
        .rules
        .odds(&view, &table.rules.parse(&view, text).unwrap())
        .expect("it is an attack")
}

#[test]
fn a_bow_against_a_bondi() {
    // Of 13 × 13 pairs of values, 36 have the shooter ahead by 5 or more. Each is 4 × 4 of 54 × 54.
    let odds = FORD.matchup("archer", "Viking Bondi", true).unwrap();
    assert_eq!(
        (odds.success.to_string().as_str(), odds.exact),
        ("16/81", true)
    );
    assert_eq!(odds.outcomes.last().unwrap().1.to_string(), "53/729");
}

#[test]
fn matchups_read_loose_names() {
    let named = FORD
        .matchup("Saxon Huscarl", "Viking Warlord", false)
        .unwrap();
    assert_eq!(FORD.matchup("husc", "warlord", false), Ok(named));
    assert!(FORD.matchup("Bondi 2", "archers", false).is_ok());
    assert!(FORD.matchup("warlord", "warlord", false).is_err());
    assert!(
        FORD.matchup("Huscarl", "Bondi", true)
            .unwrap_err()
            .reason
            .contains("no missile")
    );
}

#[test]
fn odds_count_the_cards_already_seen() {
    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        "Archer 1: X12, Bondi 1: T12, Bondi 2: down X11",
    );
    let deck = |cards: &str| {
        cards
            .split(' ')
            .map(|card| card.parse().unwrap())
            .collect::<Deck>()
    };
    table.state.board.decks.0 = [deck("KS 2S"), deck("AH joker")];
    assert_eq!(
        odds(&table, SAXONS, "shoot Archer 1 at Bondi 1").brief(),
        "25% to down"
    );
    assert_eq!(
        odds(&table, SAXONS, "strike Archer 1 at Bondi 2").brief(),
        "100% to kill"
    );
}

#[test]
fn odds_agree_with_sampled_attacks() {
    const TRIALS: usize = 6000;
    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        "Huscarl: R12, Fyrd 1: T13, Bondi 1: S15, Bondi 2: T11, Archer 1: X15",
    );
    // The Saxons must reshuffle in the middle of a strike.
    table.state.board.decks.0[0] = Deck::WITH_JOKERS.iter().step_by(20).collect();

    for (text, target, label, fate) in [
        (
            "strike Huscarl at Bondi 2",
            "Bondi 2",
            "Defender is a casualty",
            Figure::is_casualty as fn(&Figure) -> bool,
        ),
        (
            "strike Huscarl at Bondi 2",
            "Bondi 2",
            "Defender retreats and is Downed",
            Figure::is_downed,
        ),
        (
            "shoot Archer 1 at Bondi 1",
            "Bondi 1",
            "Target is Downed",
            Figure::is_downed,
        ),
    ] {
        let (plan, target, mut luck) = (
            table.plan(SAXONS, text).unwrap(),
            table.id(target),
            Rng::new(7),
        );
        let hits = (0..TRIALS).filter(|_| {
            let mut state = table.state.clone();
            FORD.apply(&mut state, plan.clone(), &mut Step::silent(&mut luck));
            fate(&state.board[target])
        });
        let sampled = hits.count() as f64 / TRIALS as f64;

        let odds = odds(&table, SAXONS, text);
        let exact = decimal(
            &odds
                .outcomes
                .iter()
                .find(|outcome| outcome.0 == label)
                .unwrap()
                .1,
        );
        assert!(
            odds.exact && exact > 0.02 && (sampled - exact).abs() < 0.02,
            "{label}: {exact} and {sampled}"
        );
    }
}

#[test]
fn a_group_is_given_the_odds_of_its_first_attack() {
    let places = "Archer 1: down J16, Archer 2: J17, Archer 3: J18, Archer 4: J19, Bondi 1: N17";
    let table = arrange(&FORD, SAXONS, 2, places);
    let group = odds(&table, SAXONS, "group Archers at Bondi 1");
    let alone = odds(&table, SAXONS, "shoot Archer 2 at Bondi 1");
    assert_eq!(group.success, alone.success);
    assert_eq!(group.brief(), "20% 1st downs");
    assert_eq!(group.outcomes[0].0, "First attack: Target is Downed");

    let view = table.view_of(SAXONS);
    let march = FORD.parse(&view, "group Archers to M12").unwrap();
    assert_eq!(FORD.odds(&view, &march), None);

    // Three Archers have a shot, and there are AP for two.
    let menu = FORD.menu(&view, "/{'Group':{'Kind':4}}").unwrap();
    let mut labels = menu.choices.iter().map(|choice| &choice.label);
    assert!(labels.any(|label| label == "Attack Bondi 1 [1Bo] with 2"));
}

#[test]
fn an_attack_has_no_odds_in_the_enemys_phase() {
    let table = arrange(&FORD, VIKINGS, 5, "Archer 1: J17, Bondi 1: N17");
    let view = table.view_of(SAXONS);
    let shot = FORD.parse(&view, "shoot Archer 1 at Bondi 1").unwrap();
    assert_eq!(FORD.odds(&view, &shot), None);
}
