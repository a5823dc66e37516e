//! Twin games for each secret: set-ups, face-down cards, hands, standing orders and flights.

use sandtable_suite::Twins;

use super::*;
use crate::rules::event::Event;

/// Two games whose German secrets differ.
fn twins(games: [Game; 2]) -> Twins<'static, Trenches> {
    Twins {
        games,
        blind: vec![Viewer::Spectator, Viewer::at(BRITISH)],
    }
}

/// Asserts that random games stay alike until the rules show a difference, and that this takes a while.
fn assert_kept(games: [Game; 2], reveals: impl Fn(&Event) -> bool) {
    let orders: usize = (0..40)
        .map(|seed| twins(games.clone()).play(seed, &reveals))
        .sum();
    assert!(orders > 300, "only {orders} orders were compared");
}

/// Whether an event shows a German card that was face down or in the hand.
fn shows_a_card(event: &Event) -> bool {
    match event {
        Event::Shelled { side, shots, .. } => {
            *side == Side(0) && shots.iter().flatten().any(|shot| shot.destroyed)
        }
        Event::Flew { side, .. } | Event::Patrolled { side, .. } => *side == Side(0),
        Event::Charged { .. } => true,
        _ => false,
    }
}

#[test]
fn a_set_up_in_the_making_shows_nothing() {
    let mut game = Table::seeded(&*SALIENT, 1);
    let before = game.view_of(BRITISH);
    for order in ["listed", "lift A1", "save B"] {
        game.order(GERMAN, order, "");
        assert_eq!(
            (game.view_of(BRITISH), game.told(Viewer::at(BRITISH))),
            (before.clone(), String::new())
        );
    }

    let mut games = [game, Table::seeded(&*SALIENT, 1)];
    games
        .iter_mut()
        .for_each(|game| game.attempt(GERMAN, "ready").unwrap());
    twins(games).assert_alike();
}

#[test]
fn face_down_cards_are_secret() {
    let games = ["2 | 7 5 | 3 | 4 8 9", "3 | 7 5 | 2 | 4 8 9"]
        .map(|german| position("5 | 6 | Q | K K 7", german));
    assert_kept(games, shows_a_card);
}

#[test]
fn a_miss_or_a_relief_does_not_name_a_face_down_card() {
    let mut twins = twins(["2 ||| 9", "X ||| 8"].map(|german| position("", german)));
    for game in &mut twins.games {
        game.order(BRITISH, "hate A1", "1 1 2");
    }
    twins.assert_alike();

    for (game, order) in twins.games.iter_mut().zip(["deploy 9 A1", "deploy 8 A1"]) {
        game.state.front.stage = Stage::Turn(Side(1));
        game.order(GERMAN, order, "");
    }
    twins.assert_alike();
}

#[test]
fn hands_and_draws_are_secret() {
    let games = ["4 | 5 | 6 | 2 2 2 7 K", "4 | 5 | 6 | X X X 7 K"]
        .map(|german| position("5 | 6 | 7 | K 8", german));
    assert_kept(games, shows_a_card);
}

#[test]
fn standing_orders_are_secret_until_a_counter_attack() {
    let games = ["save all", "counter all"].map(|order| {
        position("9 | 8 | 7", "4 | 5 | 6 | A A")
            .order(GERMAN, order, "")
            .clone()
    });
    assert_kept(games, |event| matches!(event, Event::CounterAttacked(..)));
}

#[test]
fn nobody_learns_why_there_was_no_counter_attack() {
    let games = [("4 ||| A", "save A"), ("4 ||| 2", "counter A")].map(|(german, order)| {
        position("9", german)
            .order(GERMAN, order, "")
            .order(BRITISH, "assault A", "")
            .clone()
    });
    twins(games).assert_alike();
}

#[test]
fn a_flight_shows_the_hand_to_the_flyer_alone() {
    let games = ["||| 2 K", "||| 9 A"].map(|german| {
        position("||| J", german)
            .order(BRITISH, "flight", "")
            .clone()
    });
    assert_eq!(
        games[1].told(Viewer::at(BRITISH)),
        "British flight (J) sees the German hand: 9, A."
    );
    assert_eq!(
        games[1].told(Viewer::at(GERMAN)),
        "British flight (J) sees the German hand."
    );
    Twins {
        games,
        blind: vec![Viewer::Spectator],
    }
    .assert_alike();
}

#[test]
fn the_end_shows_everything() {
    let mut game = position("", "4 5^ ||| A K");
    game.order(GERMAN, "save B", "");
    assert_eq!(
        SALIENT.reveal(&game.state).secrets[1..],
        [
            "German cards face down: 4 in A1.",
            "German hand: K, A. Standing orders: counter-attack in A and C; save Aces in B."
        ]
    );
}
