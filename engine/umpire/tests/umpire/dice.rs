//! `/roll`: who sees a roll. The notation is tested beside its reader.

use sandtable_umpire::{Act, Delivery, Desk, Request, Roll, Route};

use crate::club::*;

fn roll(dice: &str, secret: bool) -> Request {
    Request::Roll(Roll {
        dice: dice.to_owned(),
        secret,
        ..Roll::default()
    })
}

#[tokio::test]
async fn a_roll_is_posted_once_even_after_a_restart() {
    let mut club = Club::new().await;
    let caller = club.caller(ANN);
    let answer = club.umpire.handle(&caller, roll("3d6+2", false)).await;
    says(&answer, "Ann rolls 3d6+2\nTotal ");

    club.restart(MINUTE).await;
    refuses(
        &club.umpire.handle(&caller, roll("3d6+2", false)).await,
        "already",
    );
    club.deliver().await;
    let route = Route::Send {
        channel: CHANNEL,
        ping: Vec::new(),
    };
    let sent: Vec<_> = club
        .sent
        .iter()
        .map(|sent| (&sent.route, &sent.screen))
        .collect();
    assert_eq!(sent, [(&route, &answer)]);

    let again = [
        club.ask(ANN, roll("20d100", false)).await,
        club.ask(ANN, roll("20d100", false)).await,
    ];
    assert_ne!(again[0], again[1]);
}

#[tokio::test]
async fn a_refused_roll_posts_nothing() {
    let mut club = Club::new().await;
    refuses(&club.ask(ANN, roll("1000000d6", false)).await, "500 dice");
    let wordy = Roll {
        dice: "d6".to_owned(),
        reason: Some("x".repeat(4000)),
        ..Roll::default()
    };
    refuses(&club.ask(ANN, Request::Roll(wordy)).await, "200 characters");
    assert_eq!(club.sent, []);
}

#[tokio::test]
async fn a_secret_roll_reaches_the_umpire_alone() {
    let mut club = Club::new().await;
    let game = club
        .start("lindenau", &[(ANN, 0), (BOB, 1), (UMA, 0)])
        .await;
    let before = club.sent.len();
    let stranger = Roll {
        dice: "d20".to_owned(),
        secret: true,
        game: Some(game.to_string()),
        ..Roll::default()
    };
    refuses(&club.ask(DAN, Request::Roll(stranger)).await, "no seat");
    let answer = club.ask(ANN, roll("d20", true)).await;
    assert!(matches!(
        &club.sent[before..],
        [Sent {
            route: Route::Dm { user: UMA, .. },
            ..
        }]
    ));
    says(&club.sent[before].screen, &answer.text.to_string());
    says(
        &club.desk(game, Desk::Log(0)).await,
        "In secret, Ann rolls d20",
    );
    assert!(!words(&club.must(BOB, game, Act::History(0)).await).contains("d20"));
}

#[tokio::test]
async fn a_roll_that_cannot_be_posted_is_explained_by_dm() {
    let mut club = Club::new().await;
    club.obstacle = Box::new(|route| {
        matches!(route, Route::Send { .. }).then(|| Delivery::Refused("Let me speak.".to_owned()))
    });
    club.ask(ANN, roll("d6", false)).await;
    assert!(club.read_by(ANN, 0).contains("Let me speak."));
    assert_eq!(club.read_by(BOB, 0), "");
}

#[tokio::test]
async fn a_private_roll_works_anywhere_and_reaches_nobody_else() {
    let mut club = Club::new().await;
    says(&club.ask(ANN, roll("d20", true)).await, "no umpire to tell");
    assert_eq!(club.sent, []);

    club.start("lindenau", &[(CAT, 0)]).await;
    let game = club.start("lindenau", &[(ANN, 0), (UMA, 0)]).await;
    let before = club.sent.len();
    says(&club.ask(CAT, roll("d20", true)).await, "no umpire to tell");
    let private = Roll {
        dice: "d20".to_owned(),
        private: true,
        ..Roll::default()
    };
    says(&club.ask(ANN, Request::Roll(private)).await, "Total ");
    assert_eq!(club.sent.len(), before);
    assert!(!words(&club.desk(game, Desk::Log(0)).await).contains("d20"));
}
