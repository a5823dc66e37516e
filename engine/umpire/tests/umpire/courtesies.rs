//! Draws, absences, nudges and notes.

use sandtable_umpire::{Act, Motion, Preferences, Request};

use crate::club::*;

#[tokio::test]
async fn a_draw_needs_most_of_each_side_and_nobody_else() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 0), (UMA, 0)]).await;
    says(&club.must(BOB, game, Act::Draw).await, "offered a draw");
    for outsider in [DAN, UMA] {
        assert!(club.press(outsider, "Agree to a draw").await.refused);
    }
    club.press(ANN, "Agree to a draw").await;
    assert!(!club.is_over(game).await);
    let more = club.must(CAT, game, Act::More).await;
    club.tap(CAT, &more, "Agree to a draw").await;
    says(&club.must(BOB, game, Act::Play).await, "agreed to a draw");
}

#[tokio::test]
async fn a_public_order_declines_a_draw_and_a_secret_one_does_not() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.must(BOB, game, Act::Draw).await;
    club.order(BOB, game, "pass").await;
    club.order(ANN, game, "stand all").await;
    says(&club.must(BOB, game, Act::Play).await, "A draw is on offer");
    club.order(ANN, game, "pass").await;
    refuses(
        &club.act(ANN, game, Act::Agree(Motion::Draw)).await,
        "lapsed",
    );

    let alone = club.start("sheepfold", &[(ANN, 0)]).await;
    refuses(&club.act(ANN, alone, Act::Draw).await, "computer plays on");
}

#[tokio::test]
async fn a_nudge_waits_its_time_and_comes_once() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    refuses(&club.act(ANN, game, Act::Nudge).await, "a little longer");
    refuses(&club.act(BOB, game, Act::Nudge).await, "not waiting");

    club.wait(7 * HOUR).await;
    let from = club.sent.len();
    club.must(ANN, game, Act::Nudge).await;
    refuses(&club.act(ANN, game, Act::Nudge).await, "nudged already");
    assert_eq!(club.calls_to(BOB, from), 1);
    assert!(club.read_by(BOB, from).contains("A friendly nudge"));
    assert!(club.read_by(ANN, from).is_empty());
}

#[tokio::test]
async fn the_others_see_until_when_a_player_is_away() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let away = |dates: &str| {
        Request::Me(Preferences {
            away: Some(dates.to_owned()),
            ..Preferences::default()
        })
    };
    club.ask(BOB, away("until 2027-03-03")).await;
    let absence = "Bob, away and back 2027-03-04T00:00";
    says(&club.latest("Play"), absence);
    says(&club.must(ANN, game, Act::Play).await, absence);
    club.wait(7 * HOUR).await;
    refuses(&club.act(ANN, game, Act::Nudge).await, "They are away");

    club.ask(BOB, away("off")).await;
    assert!(!words(&club.latest("Play")).contains("away"));
}

#[tokio::test]
async fn notes_are_on_their_writers_panel_alone() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 0), (UMA, 0)]).await;
    let (from, notes) = (club.sent.len(), "Hold the bridge\nthen the woods");
    club.must(ANN, game, Act::Notes(notes.to_owned())).await;
    refuses(
        &club.act(ANN, game, Act::Notes("x".repeat(401))).await,
        "400",
    );
    assert_eq!(club.sent.len(), from);

    club.restart(0).await;
    says(&club.must(ANN, game, Act::Play).await, notes);
    let form = club.must(ANN, game, Act::Notes(String::new())).await.form;
    assert_eq!(form.unwrap().fields[0].text, notes);
    for other in [BOB, CAT, UMA] {
        assert!(!words(&club.must(other, game, Act::Play).await).contains("Hold the"));
    }
    assert!(!words(&club.must(ANN, game, Act::ClearNotes).await).contains("Hold the"));
}
