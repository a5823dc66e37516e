//! A poor loser cannot hold a game up for ever.

use sandtable_core::Side;
use sandtable_umpire::{Act, Confirmation, GameId, Pace, Preferences, Request, UserId};

use crate::club::*;

const QUICK: Pace = Pace::Live { minutes: 1 };

/// The Ford on a one-minute clock, with Bob to move.
async fn live(club: &mut Club) -> GameId {
    let game = club.ford(&[]).await;
    for user in [ANN, BOB] {
        club.must(user, game, Act::Pace(QUICK)).await;
    }
    game
}

fn can_claim(club: &Club) -> bool {
    (club.sent.iter()).any(|sent| labels(&sent.screen).contains(&"Claim the game"))
}

async fn claim(club: &mut Club, user: UserId, game: GameId) {
    let question = club.press(user, "Claim the game").await;
    assert!(!club.is_over(game).await);
    says(
        &club.tap(user, &question, "Claim").await,
        "Victory for Saxons",
    );
}

async fn go_away(club: &mut Club, user: UserId, until: &str) {
    let away = Preferences {
        away: Some(format!("until {until}")),
        ..Preferences::default()
    };
    assert!(!club.ask(user, Request::Me(away)).await.refused);
}

#[tokio::test]
async fn a_pause_keeps_the_time_that_was_left() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    club.wait(50).await;
    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    club.wait(5 * MINUTE).await;
    club.must(BOB, game, Act::Resume).await;
    club.wait(24).await;
    assert_eq!(club.due(game).await, [BOB]);
    club.wait(1).await;
    assert_eq!(club.due(game).await, [ANN]);
}

#[tokio::test]
async fn pauses_come_from_an_allowance() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    says(&club.must(BOB, game, Act::Pause).await, "10 minutes");
    for _ in 0..2 {
        assert!(!can_claim(&club));
        club.must(ANN, game, Act::Resume).await;
        club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
        club.wait(5 * MINUTE).await;
    }
    assert!(club.press(BOB, "Claim the game").await.refused);
    assert!(club.press(CAT, "Claim the game").await.refused);
    club.restart(0).await;
    claim(&mut club, ANN, game).await;
}

#[tokio::test]
async fn an_agreed_pause_costs_nothing() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    assert!(club.press(BOB, "Agree").await.refused);
    club.press(ANN, "Agree").await;
    club.wait(DAY).await;
    assert!(!can_claim(&club));
}

#[tokio::test]
async fn a_slower_pace_costs_only_whoever_set_it() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    club.must(BOB, game, Act::Pace(Pace::Post { days: 14 }))
        .await;
    club.wait(11 * MINUTE).await;
    assert!(!can_claim(&club));
    club.wait(MINUTE).await;
    claim(&mut club, ANN, game).await;
}

#[tokio::test]
async fn whoever_uses_the_slower_pace_has_agreed_to_play_by_post() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    club.order(BOB, game, "pass").await;
    club.must(BOB, game, Act::Pace(Pace::POST)).await;
    for user in [ANN, BOB] {
        club.wait(12 * HOUR).await;
        club.order(user, game, "pass").await;
    }
    assert!(!can_claim(&club));
}

#[tokio::test]
async fn being_away_comes_from_the_allowance_and_the_others_may_wait() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    go_away(&mut club, BOB, "2027-03-09").await;
    club.wait(8 * DAY).await;
    go_away(&mut club, BOB, "2027-04-30").await;
    club.wait(3 * DAY).await;
    assert!(!can_claim(&club));

    let from = club.sent.len();
    club.wait(3 * DAY).await;
    assert_eq!(club.calls_to(ANN, from), 1);
    club.press(ANN, "Wait").await;
    assert!(club.press(ANN, "Claim the game").await.refused);
    club.wait(10 * DAY).await;
    claim(&mut club, ANN, game).await;
}

#[tokio::test]
async fn in_a_co_operative_game_the_others_take_the_seat_instead() {
    let mut club = Club::new().await;
    let game = club.start("fellowship", &[(ANN, 0), (BOB, 0)]).await;
    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    club.wait(10 * DAY).await;
    let question = club.press(ANN, "Go on without").await;
    club.tap(ANN, &question, "Go on without").await;
    assert_eq!(club.due(game).await, [ANN]);
}

#[tokio::test]
async fn nobody_is_kept_waiting_in_a_game_against_the_computer() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0)]).await;
    club.must(ANN, game, Act::Sure(Confirmation::Pause)).await;
    let from = club.sent.len();
    club.wait(11 * DAY).await;
    assert_eq!(club.sent.len(), from);
}

#[tokio::test]
async fn leaving_and_coming_back_neither_escapes_a_claim_nor_pings_again() {
    let mut club = Club::new().await;
    let game = live(&mut club).await;
    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    club.wait(10 * MINUTE).await;
    let from = club.sent.len();
    club.must(BOB, game, Act::Sure(Confirmation::Leave)).await;
    club.must(BOB, game, Act::Join(Side(1))).await;
    club.wait(MINUTE).await;
    assert_eq!(club.calls_to(ANN, from), 0);
    claim(&mut club, ANN, game).await;
}
