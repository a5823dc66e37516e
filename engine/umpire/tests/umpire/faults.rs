//! A failing database, a damaged game and a chat that refuses posts.

use std::{future::poll_fn, pin::pin, task::Poll, time::Duration};

use sandtable_core::{Rng, Side};
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Clock, Confirmation, Delivery, Fault, Preferences, Queue, Realm, Request, Route, Umpire,
    UserId,
};
use tokio::time::{sleep, timeout};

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
async fn no_clock_runs_and_no_game_is_attended_to_while_the_disk_is_full() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let solo = club.start("ford", &[(BOB, 1)]).await;
    club.order(BOB, solo, "ready").await;
    // SQLite gives the error of a full disk for a table that has run out of ids.
    club.sql(
        "CREATE TABLE spent (id INTEGER PRIMARY KEY AUTOINCREMENT);
        INSERT INTO spent VALUES (9223372036854775807);
        CREATE TRIGGER broken BEFORE INSERT ON history BEGIN INSERT INTO spent VALUES (NULL); END;
        CREATE TRIGGER frozen BEFORE INSERT ON uptime BEGIN INSERT INTO spent VALUES (NULL); END",
    )
    .await;
    let refusal = club.act(BOB, game, Act::Orders("pass".into())).await;
    refuses(&refusal, "my disk is full");
    club.clock.advance(3 * DAY);
    assert!(!club.umpire.tick().await.unwrap());

    club.sql("DROP TRIGGER broken; DROP TRIGGER frozen").await;
    club.wait(0).await;
    assert_eq!([club.due(game).await, club.due(solo).await], [[BOB], [BOB]]);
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
    let queue = Queue::User(ANN);
    let nonce = club.umpire.next_post(queue).await.unwrap().unwrap().nonce;

    club.restart(HOUR).await;
    assert_eq!(
        club.umpire.next_post(queue).await.unwrap().unwrap().nonce,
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
async fn a_ping_is_not_worded_from_the_game_as_it_was_before_its_order() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let (bob, queue) = (club.caller(BOB), Queue::User(ANN));
    let database = sqlx::SqlitePool::connect(&url(club.folder.path()))
        .await
        .unwrap();
    let queued = async || {
        sqlx::query("SELECT 1 FROM outbox")
            .fetch_optional(&database)
            .await
            .unwrap()
            .is_some()
    };

    // The order is left standing as soon as it is on disk, as a busy machine might leave it.
    let mut order = pin!(club.umpire.order(&bob, game, "pass"));
    let mut is_done = false;
    while !queued().await {
        let step = poll_fn(|context| Poll::Ready(order.as_mut().poll(context)));
        is_done = step.await.is_ready();
        sleep(Duration::from_millis(50)).await;
    }
    let mut post = pin!(club.umpire.next_post(queue));
    let early = timeout(Duration::from_millis(100), &mut post).await;
    if !is_done {
        order.await.unwrap();
    }
    let post = match early {
        Ok(post) => post,
        Err(_) => post.await,
    };
    says(
        &post.unwrap().expect("the ping was dropped").screen,
        "your move",
    );
}

#[tokio::test]
async fn a_table_that_goes_out_after_the_end_offers_no_play() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let from = club.sent.len();
    club.umpire
        .order(&club.caller(BOB), game, "pass")
        .await
        .unwrap();
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;

    let posts: Vec<_> = club.sent[from..]
        .iter()
        .filter(|sent| sent.reaches(CAT))
        .collect();
    assert!(
        posts
            .iter()
            .all(|post| !labels(&post.screen).contains(&"Play"))
    );
    // It is still posted, since it might have been before a crash, and the last recap replaces it.
    assert!(matches!(
        (&posts[1].route, &posts[2].route),
        (Route::Send { .. }, Route::Edit { .. })
    ));
}

async fn set_dms(club: &Club, user: UserId, on: bool) {
    let preferences = Preferences {
        dms: Some(on),
        ..Preferences::default()
    };
    club.umpire
        .handle(&club.caller(user), Request::Me(preferences))
        .await;
}

#[tokio::test]
async fn posts_wait_a_month_for_a_permission_and_stop_no_clock() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    set_dms(&club, ANN, false).await;
    club.umpire
        .order(&club.caller(BOB), game, "pass")
        .await
        .unwrap();
    let postponed = async || {
        let post = club
            .umpire
            .next_post(Queue::Game(game))
            .await
            .unwrap()
            .unwrap();
        club.umpire.postpone(&post, "Let me in.").await.unwrap()
    };

    assert!(postponed().await);
    club.clock.advance(29 * DAY);
    club.umpire.tick().await.unwrap();
    assert_eq!(club.due(game).await, [BOB]);
    assert!(postponed().await);
    club.clock.advance(2 * DAY);
    assert!(!postponed().await);
}

#[tokio::test]
async fn a_ping_that_has_waited_does_not_tell_of_a_secret_decision() {
    let mut club = Club::new().await;
    let game = club.open("fellowship").await;
    club.must(ANN, game, Act::Switches(vec!["dark".into()]))
        .await;
    for (user, act) in [
        (ANN, Act::Join(Side(0))),
        (BOB, Act::Join(Side(0))),
        (ANN, Act::Start),
    ] {
        club.must(user, game, act).await;
    }
    // In the dark, nobody else knows who is being asked for a defence card.
    club.order(ANN, game, "defence ask").await;
    let rng = &mut Rng::new(1);
    let board = Request::Game {
        code: Some(game.to_string()),
        act: Act::Board,
    };

    // Nothing is delivered. Ann's first ping waits for the thread, and her later ones are DMs.
    set_dms(&club, ANN, false).await;
    let mut has_dms = false;
    loop {
        let mover = club.due(game).await[0];
        let order = club.advice(mover, game, Player::Greedy, rng).await.unwrap();
        club.umpire
            .order(&club.caller(mover), game, &order)
            .await
            .unwrap();
        if mover == ANN || !club.due(game).await.contains(&ANN) {
            continue;
        }
        let public = club.umpire.handle(&club.caller(CAT), board.clone()).await;
        if !words(&public).contains("Waiting for the other players") {
            set_dms(&club, ANN, true).await;
            has_dms = true;
        } else if has_dms {
            break;
        }
    }
    let queue = Queue::Game(game);
    while let Some(post) = club.umpire.next_post(queue).await.unwrap() {
        assert!(!words(&post.screen).contains("it is your move"));
        club.umpire
            .settle(post, Delivery::Refused(String::new()))
            .await
            .unwrap();
    }
}

#[tokio::test]
async fn long_buttons_are_kept_until_their_game_ends_and_cannot_fail_an_answer() {
    let mut club = Club::new().await;
    let games = [club.ford(&[]).await, club.ford(&[]).await];
    let dispatch = Request::Game {
        code: None,
        act: Act::Dispatch {
            to: "Saxons".into(),
            text: "Yield. ".repeat(20),
        },
    };
    club.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON controls BEGIN SELECT RAISE(ABORT, 'no'); END",
    )
    .await;
    let bare = club.ask(BOB, dispatch.clone()).await;
    assert!(!bare.refused && labels(&bare).is_empty());
    says(&bare, "could not make this message's buttons");

    club.sql(MEND).await;
    let which = club.ask(BOB, dispatch).await;
    club.must(BOB, games[0], Act::Sure(Confirmation::Concede))
        .await;
    let [ended, running] = games.map(|game| game.to_string());
    refuses(&club.tap(BOB, &which, &ended).await, "no longer works");
    says(&club.tap(BOB, &which, &running).await, "delivered");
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
