//! A failing database, a damaged game and a chat that refuses posts.

use sandtable_umpire::{Act, Clock, Delivery, Fault, Realm, Request, Route, Umpire};

use crate::club::*;

const BREAK: &str =
    "CREATE TRIGGER broken BEFORE INSERT ON history BEGIN SELECT RAISE(ABORT, 'disk trouble'); END";
const MEND: &str = "DROP TRIGGER broken";

#[tokio::test]
async fn an_order_that_cannot_be_stored_is_answered_politely_and_changes_nothing() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let (panel, posts) = (club.must(BOB, game, Act::Play).await, club.sent.len());
    club.sql(BREAK).await;
    refuses(
        &club.tap(BOB, &panel, "End").await,
        "Your game is as it was",
    );
    assert_eq!(club.sent.len(), posts);

    club.sql(MEND).await;
    club.tap(BOB, &panel, "End").await;
    assert_eq!(club.due(game).await, [ANN]);
}

#[tokio::test]
async fn an_automatic_order_that_faults_three_times_pauses_its_game() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(BOB, 1)]).await;
    club.order(BOB, game, "ready").await;
    club.sql(BREAK).await;
    club.wait(2).await;
    assert!(!club.read_by(CAT, 0).contains("three times"));
    club.wait(2).await;
    let notice = club.latest("Resume");
    says(&notice, "went wrong three times");

    club.sql(MEND).await;
    club.tap(BOB, &notice, "Resume").await;
    club.wait(0).await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_damaged_game_leaves_the_others_running() {
    let mut club = Club::new().await;
    let damaged = club.ford(&[]).await;
    club.sql("UPDATE history SET state = x'0100000000'").await;
    let sound = club.ford(&[]).await;
    club.restart(0).await;

    refuses(&club.act(BOB, damaged, Act::Play).await, "on my side");
    club.wait(30 * HOUR).await;
    assert_eq!(club.due(sound).await, [ANN]);
    assert_eq!(labels(&club.ask(ANN, Request::List).await).len(), 1);
}

#[tokio::test]
async fn posts_wait_on_disk_and_keep_their_nonces() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.umpire
        .order(&club.caller(BOB), game, "pass")
        .await
        .unwrap();
    let lane = sandtable_umpire::Lane::User(ANN);
    let nonce = club.umpire.next_post(lane).await.unwrap().unwrap().nonce;

    club.restart(HOUR).await;
    assert_eq!(
        club.umpire.next_post(lane).await.unwrap().unwrap().nonce,
        nonce
    );
    let from = club.sent.len();
    club.deliver().await;
    assert_eq!(club.sent.len() - from, 3, "a recap, a table and a DM");
}

#[tokio::test]
async fn edits_of_the_table_collapse() {
    let mut club = Club::new().await;
    let game = club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
    let (mover, from) = (club.due(game).await[0], club.sent.len());
    for _ in 0..20 {
        for order in [
            if mover == ANN {
                "move lad to H3"
            } else {
                "move thug to E10"
            },
            "undo",
        ] {
            club.umpire
                .order(&club.caller(mover), game, order)
                .await
                .unwrap();
        }
    }
    club.deliver().await;
    assert_eq!(club.sent.len() - from, 1);
}

#[tokio::test]
async fn a_refused_post_blocks_no_other_and_the_opener_is_told_once() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.obstacle = Box::new(|route| {
        (!matches!(route, Route::Dm { .. }))
            .then(|| Delivery::Refused("Give me Embed Links.".into()))
    });
    let from = club.sent.len();
    club.order(BOB, game, "pass").await;
    club.order(ANN, game, "pass").await;
    assert_eq!(
        club.read_by(ANN, from)
            .matches("Give me Embed Links.")
            .count(),
        1
    );

    club.obstacle = Box::new(|_| None);
    club.order(BOB, game, "pass").await;
    assert!(club.read_by(CAT, from).contains("Waiting for Saxons"));
}

#[tokio::test]
async fn a_deleted_table_is_posted_again_and_a_deleted_thread_gives_way_to_the_channel() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.obstacle =
        Box::new(|route| matches!(route, Route::Edit { .. }).then_some(Delivery::MessageGone));
    club.order(BOB, game, "move thrall 1 to V12").await;
    assert!(
        matches!(club.sent.last().unwrap().route, Route::Send { channel, .. } if channel != CHANNEL)
    );

    club.obstacle = Box::new(|route| match route {
        Route::Edit { channel, .. } | Route::Send { channel, .. } if *channel != CHANNEL => {
            Some(Delivery::ChannelGone)
        }
        _ => None,
    });
    let from = club.sent.len();
    club.order(BOB, game, "pass").await;
    assert_eq!(
        club.sent[from..]
            .iter()
            .filter(|sent| matches!(
                sent.route,
                Route::Send {
                    channel: CHANNEL,
                    ..
                }
            ))
            .count(),
        2
    );
}

#[tokio::test]
async fn a_database_that_cannot_be_used_is_named_with_the_cure() {
    let club = Club::new().await;
    let open = async |folder: &std::path::Path| {
        Umpire::open(config(folder, Realm::Chat, &Clock::default()).await)
            .await
            .err()
            .unwrap()
    };
    assert!(
        open(&club.folder.path().join("missing"))
            .await
            .to_string()
            .contains("Set DATABASE_URL")
    );
    assert!(matches!(open(club.folder.path()).await, Fault::InUse(_)));

    club.umpire.close().await;
    club.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'from the future', 0, 1, x'', 0)")
        .await;
    let before = std::fs::read(club.folder.path().join("games.db")).unwrap();
    assert!(matches!(open(club.folder.path()).await, Fault::Newer(_)));
    assert!(std::fs::read(club.folder.path().join("games.db")).unwrap() == before);
}
