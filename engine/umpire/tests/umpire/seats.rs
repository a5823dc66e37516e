//! Seats changing hands, and teams.

use sandtable_core::{Seat, Side};
use sandtable_umpire::{Act, Confirmation, Request, Screen};

use crate::club::*;

/// Bob passes whenever it is his move, while Ann lets so many deadlines go by.
async fn ann_misses(club: &mut Club, game: sandtable_umpire::GameId, deadlines: usize) {
    for _ in 0..deadlines {
        while club.due(game).await == [BOB] {
            club.order(BOB, game, "pass").await;
        }
        club.wait(30 * HOUR).await;
    }
}

#[tokio::test]
async fn a_substitute_takes_a_seat_after_repeated_misses() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let old_panel = club.must(ANN, game, Act::Play).await;
    ann_misses(&mut club, game, 1).await;
    refuses(
        &club.act(CAT, game, Act::Join(Side(0))).await,
        "no free seat",
    );
    ann_misses(&mut club, game, 1).await;

    let offer = club.latest("Give it to the computer");
    refuses(
        &club.tap(BOB, &offer, "Join Saxons").await,
        "has seen secrets",
    );
    club.tap(CAT, &offer, "Join Saxons").await;
    club.press(BOB, "Let Cat").await;
    assert!(club.read_by(CAT, 0).contains("are how to play"));
    let briefing = club.must(CAT, game, Act::Play).await;
    assert_eq!(
        briefing.picture.unwrap().boards[0]
            .counters
            .iter()
            .filter(|counter| counter.name == "Huscarl")
            .count(),
        1
    );

    refuses(&club.tap(ANN, &old_panel, "More").await, "no seat");
    refuses(
        &club.act(ANN, game, Act::Join(Side(1))).await,
        "has seen secrets",
    );
    refuses(&club.tap(DAN, &offer, "Join Saxons").await, "no free seat");
    says(&club.ask(ANN, Request::List).await, "no game");
}

#[tokio::test]
async fn passing_on_purpose_is_not_absence() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    ann_misses(&mut club, game, 2).await;
    club.order(BOB, game, "pass").await;
    club.order(ANN, game, "pass").await;
    ann_misses(&mut club, game, 1).await;
    assert_eq!(labels(&club.latest("Play")), ["Play"]);
    refuses(
        &club.act(BOB, game, Act::Automate(Seat(0))).await,
        "no longer on offer",
    );
}

#[tokio::test]
async fn the_other_players_can_give_an_offered_seat_to_the_computer() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    ann_misses(&mut club, game, 2).await;
    let offer = club.latest("Give it to the computer");
    refuses(&club.tap(CAT, &offer, "Give it").await, "no seat");
    club.tap(BOB, &offer, "Give it").await;
    club.order(BOB, game, "pass").await;
    club.wait(0).await;
    assert_eq!(club.due(game).await, [BOB]);

    club.must(ANN, game, Act::Join(Side(0))).await;
    says(&club.latest("Play"), "Saxons (Ann)");
}

#[tokio::test]
async fn a_team_shares_a_seat_and_its_secrets() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 1)]).await;
    assert_eq!(club.due(game).await, [BOB, CAT]);
    refuses(
        &club
            .act(
                BOB,
                game,
                Act::Invite {
                    guest: person(DAN),
                    side: Some("Saxons".into()),
                },
            )
            .await,
        "own side",
    );
    club.must(
        ANN,
        game,
        Act::Invite {
            guest: person(DAN),
            side: None,
        },
    )
    .await;
    let joined = club.must(DAN, game, Act::Join(Side(0))).await;
    let words = |panel: Screen| panel.picture.unwrap().words;
    assert_eq!(words(joined), words(club.must(ANN, game, Act::Play).await));

    let from = club.sent.len();
    for user in [CAT, BOB] {
        club.order(user, game, "pass").await;
    }
    assert_eq!(
        club.sent[from..]
            .iter()
            .filter_map(Sent::calls)
            .collect::<Vec<_>>(),
        [ANN, DAN]
    );
    club.must(CAT, game, Act::Sure(Confirmation::Leave)).await;
    refuses(
        &club
            .act(
                ANN,
                game,
                Act::Invite {
                    guest: person(CAT),
                    side: None,
                },
            )
            .await,
        "has seen secrets",
    );
}

#[tokio::test]
async fn parties_are_dealt_round_and_pass_to_latecomers_team_mates_and_the_computer() {
    let mut club = Club::new().await;
    let game = club.start("fellowship", &[(ANN, 0)]).await;
    let alone = club.must(ANN, game, Act::Play).await;
    assert_eq!(
        labels(&alone)
            .iter()
            .filter(|label| label.starts_with("Switch to"))
            .count(),
        2
    );

    for latecomer in [BOB, CAT] {
        club.press(latecomer, "Join").await;
        club.press(ANN, "Let ").await;
    }
    assert_eq!(club.due(game).await, [ANN, BOB, CAT]);
    assert_eq!(labels(&club.latest("Play")), ["Play"]);

    club.must(BOB, game, Act::Sure(Confirmation::Leave)).await;
    assert!(
        club.read_by(DAN, 0)
            .contains("Bob has left the game. Ann takes over Boromir.")
    );
    club.must(CAT, game, Act::Sure(Confirmation::LeaveToComputer))
        .await;
    club.wait(0).await;
    says(
        &club.latest("Play"),
        "Ready: Legolas and Gimli (the computer)",
    );
}

#[tokio::test]
async fn a_game_that_everyone_leaves_waits_for_someone_to_join() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0)]).await;
    club.must(ANN, game, Act::Sure(Confirmation::Leave)).await;
    club.wait(DAY).await;
    says(&club.latest("Play"), "Every player has left");
    assert!(
        club.must(CAT, game, Act::Join(Side(0)))
            .await
            .title
            .ends_with("your move")
    );
}
