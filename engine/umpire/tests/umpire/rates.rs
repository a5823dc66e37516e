//! Limits on how often one user can ping, post or have something drawn at length.

use sandtable_umpire::{Act, Confirmation, Request};

use crate::club::*;

/// How many of forty such requests by Ann are carried out.
async fn carried_out(club: &mut Club, request: impl Fn() -> Request) -> usize {
    let mut count = 0;
    for _ in 0..40 {
        count += usize::from(!club.ask(ANN, request()).await.refused);
    }
    count
}

#[tokio::test]
async fn the_same_invitation_pings_once() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    let invite = || Act::Invite {
        guest: person(CAT),
        side: Some("Vikings".to_owned()),
    };
    carried_out(&mut club, || in_game(game, invite())).await;
    assert_eq!(club.calls_to(CAT, 0), 1);
}

#[tokio::test]
async fn one_user_pings_another_three_times_unless_they_play_together() {
    let mut club = Club::new().await;
    for _ in 0..10 {
        club.ask(ANN, new_game("ford", Some(CAT))).await;
        club.wait(20 * MINUTE).await;
    }
    assert_eq!(club.calls_to(CAT, 0), 3);

    club.press(CAT, "Join Vikings").await;
    club.press(ANN, "Start").await;
    let from = club.sent.len();
    club.ask(ANN, new_game("ford", Some(CAT))).await;
    assert_eq!(club.calls_to(CAT, from), 1);
}

#[tokio::test]
async fn reports_come_a_few_at_a_time_and_hold_up_nobody_else() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let report = || in_game(game, Act::Report);
    assert_eq!(carried_out(&mut club, report).await, 4);
    refuses(&club.ask(ANN, report()).await, "again in 30 seconds");
    club.must(BOB, game, Act::Report).await;
    club.wait(30).await;
    assert_eq!(carried_out(&mut club, report).await, 1);
}

#[tokio::test]
async fn dispatches_and_pauses_are_limited_but_never_orders_or_resuming() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let dispatch = |to: &str| Act::Dispatch {
        to: to.to_owned(),
        text: "Yield".to_owned(),
    };
    // A slip costs nothing.
    assert_eq!(
        carried_out(&mut club, || in_game(game, dispatch("Gauls"))).await,
        0
    );
    assert_eq!(
        carried_out(&mut club, || in_game(game, dispatch("Vikings"))).await,
        15
    );
    refuses(
        &club.act(ANN, game, Act::Sure(Confirmation::Pause)).await,
        "again in",
    );

    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    club.must(ANN, game, Act::Resume).await;
    club.order(BOB, game, "pass").await;
    club.order(ANN, game, "pass").await;
}

#[tokio::test]
async fn a_channel_is_not_flooded_with_lobbies() {
    let mut club = Club::new().await;
    let mut opened = 0;
    while opened < 40 && !club.ask(ANN, new_game("sheepfold", None)).await.refused {
        club.act(ANN, club.newest_game(), Act::Sure(Confirmation::Cancel))
            .await;
        opened += 1;
    }
    assert_eq!(opened, 30);
}
