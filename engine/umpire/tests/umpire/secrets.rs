//! Twin games that differ in a secret send everyone else the very same traffic.

use sandtable_umpire::{Act, Desk, Realm, Request, Typing, Umpire, UserId};

use crate::club::*;

/// All that a user is sent and answered in a game of Defend the Ford in which the Saxons give these
/// secret orders, while deploying and then in their first phase.
async fn traffic(reader: UserId, deploying: &[&str], hiding: &[&str]) -> Vec<String> {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
    let mut answers = Vec::new();
    let rounds = [
        (deploying, "ready", "listed; ready; move thrall 1 to V12"),
        (&["stand all"], "cover all", "pass"),
        (hiding, "pass", "pass"),
    ];

    for (secrets, saxons, vikings) in rounds {
        // Each secret order takes a tap, whose id must not shift anyone's luck.
        for order in secrets {
            club.order(ANN, game, order).await;
        }
        club.order(ANN, game, saxons).await;
        club.order(BOB, game, vikings).await;
        for act in [
            Act::Play,
            Act::Board,
            Act::History(0),
            Act::Orders("move thrall 1 to K11".repeat(2)),
            Act::Desk(Desk::See(None)),
        ] {
            answers.push(format!("{:?}", club.act(reader, game, act).await));
        }
        answers.push(format!("{:?}", club.ask(reader, Request::List).await));
        let typing = Typing::Order {
            code: Some(game.to_string()),
            seat: None,
        };
        answers.push(format!(
            "{:?}",
            club.umpire.suggest(&club.caller(reader), typing, "").await
        ));
    }

    // The stand-in numbers messages in sequence, which a real chat does not.
    let posts = club.sent.iter().filter(|sent| sent.reaches(reader));
    let posts = posts.map(|sent| {
        format!(
            "{:?} {:?}",
            std::mem::discriminant(&sent.route),
            sent.screen
        )
    });
    posts
        .chain(answers)
        .map(|text| text.replace(&game.to_string(), ""))
        .collect()
}

const PLAIN: [&[&str]; 2] = [&["listed"], &[]];
const BUSY: [&[&str]; 2] = [
    &[
        "shuffle",
        "listed",
        "place huscarl at K9",
        "place fyrd 1 at A9",
        "undo",
    ],
    &["move warlord to G19"],
];

#[tokio::test]
async fn the_enemy_and_the_channel_cannot_tell_twins_apart() {
    for reader in [BOB, CAT] {
        let (plain, busy) = (
            traffic(reader, PLAIN[0], PLAIN[1]).await,
            traffic(reader, BUSY[0], BUSY[1]).await,
        );
        assert!(plain.len() > 25);
        assert_eq!(plain.len(), busy.len());
        plain
            .iter()
            .zip(&busy)
            .for_each(|(plain, busy)| assert_eq!(plain, busy));
    }
}

#[tokio::test]
async fn the_owner_can() {
    assert_ne!(
        traffic(ANN, PLAIN[0], PLAIN[1]).await,
        traffic(ANN, BUSY[0], BUSY[1]).await
    );
}

#[tokio::test]
async fn a_terminal_beside_the_bot_cannot_open_its_games() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let terminal = Umpire::open(config(club.folder.path(), Realm::Terminal, &club.clock).await)
        .await
        .unwrap();
    let play = Request::Game {
        code: Some(game.to_string()),
        act: Act::Play,
    };
    refuses(
        &terminal.handle(&club.caller(ANN), play).await,
        "There is no game",
    );
    assert!(terminal.unfinished(ANN).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_game_is_not_shown_in_another_server() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let board = Request::Game {
        code: Some(game.to_string()),
        act: Act::Board,
    };
    for (user, refused) in [(CAT, true), (ANN, false)] {
        let elsewhere = sandtable_umpire::Caller {
            server: None,
            ..club.caller(user)
        };
        assert_eq!(
            club.umpire.handle(&elsewhere, board.clone()).await.refused,
            refused
        );
    }
}
