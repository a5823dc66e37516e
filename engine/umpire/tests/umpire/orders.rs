//! Giving orders, and taking them back.

use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_umpire::{Act, Caller, Request, Route, Typing, UserId};

use crate::club::*;

#[tokio::test]
async fn a_refused_order_changes_nothing() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let (panel, posts) = (club.must(BOB, game, Act::Play).await, club.sent.len());

    for (user, order, reason) in [
        (BOB, "dance", "\"dance\" is not"),
        (BOB, "move thrall 1 to Z99", "off the board"),
        (BOB, " ; ", "Type an order"),
        (BOB, &"pass;".repeat(300), "more than 1000 characters"),
        (BOB, "saxons: pass", "not yours"),
        (ANN, "pass", "SK-"),
        (CAT, "pass", "no seat"),
    ] {
        refuses(
            &club.act(user, game, Act::Orders(order.to_owned())).await,
            reason,
        );
    }
    assert_eq!(club.must(BOB, game, Act::Play).await, panel);
    assert_eq!(club.sent.len(), posts);
}

#[tokio::test]
async fn a_double_tap_a_repeat_and_a_stranger_do_no_harm() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let panel = club.must(BOB, game, Act::Play).await;
    refuses(&club.tap(CAT, &panel, "End").await, "no seat");
    let theirs = club.tap(ANN, &panel, "End").await;
    assert!(
        theirs.title.starts_with("Saxons"),
        "another player gets their own panel"
    );
    assert_eq!(club.due(game).await, [BOB]);

    club.tap(BOB, &panel, "End").await;
    club.order(ANN, game, "pass").await;
    says(&club.tap(BOB, &panel, "End").await, "out of date");
    assert_eq!(club.due(game).await, [BOB]);

    let (caller, pass) = (
        club.caller(BOB),
        Request::Game {
            code: None,
            act: Act::Orders("pass".into()),
        },
    );
    club.umpire.handle(&caller, pass.clone()).await;
    club.order(ANN, game, "pass").await;
    club.umpire.handle(&caller, pass).await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_button_works_after_a_month_and_a_restart() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let panel = club.must(BOB, game, Act::Play).await;
    club.order(ANN, game, "stand all").await;
    club.restart(30 * DAY).await;
    club.wait(0).await;
    club.tap(BOB, &panel, "End").await;
    assert_eq!(club.due(game).await, [ANN]);
}

#[tokio::test]
async fn a_chain_stops_at_a_refusal_or_a_new_phase() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
    says(
        &club
            .order(ANN, game, "listed; place huscarl at X1; ready")
            .await,
        "Stopped at \"place huscarl at X1\"",
    );
    assert_eq!(club.due(game).await, [ANN, BOB]);
    club.order(ANN, game, "ready").await;
    says(
        &club.order(BOB, game, "ready; pass").await,
        "\"pass\" and any orders after it were not given",
    );
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn undo_keeps_the_other_seats_later_secret_order() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
    let listed = club.order(ANN, game, "listed").await;
    let placed = club.order(ANN, game, "place huscarl at K9").await;
    assert_ne!(placed.picture, listed.picture);
    let shuffled = club.order(BOB, game, "shuffle").await;
    assert!(!labels(&shuffled).contains(&"Undo"), "a shuffle draws luck");

    let posts = club.sent.len();
    assert_eq!(club.tap(ANN, &placed, "Undo").await.picture, listed.picture);
    club.restart(0).await;
    assert_eq!(
        club.must(ANN, game, Act::Play).await.picture,
        listed.picture
    );
    assert_eq!(club.must(BOB, game, Act::Play).await, shuffled);
    assert_eq!(club.sent.len(), posts);
}

#[tokio::test]
async fn undo_closes_once_a_secret_was_tested_or_something_was_seen() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.order(ANN, game, "stand all").await;
    club.order(BOB, game, "move thrall 1 to V12").await;
    for user in [ANN, BOB] {
        refuses(
            &club.act(user, game, Act::Orders("undo".into())).await,
            "nothing to take back",
        );
    }
}

#[tokio::test]
async fn an_undone_public_move_leaves_the_table() {
    let mut club = Club::new().await;
    let game = club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
    let (mover, table) = (club.due(game).await[0], club.latest("Play"));
    club.order(
        mover,
        game,
        if mover == ANN {
            "move lad to H3"
        } else {
            "move thug to E10"
        },
    )
    .await;
    assert_ne!(club.latest("Play"), table);
    club.order(mover, game, "undo").await;
    assert_eq!(club.latest("Play"), table);
}

#[tokio::test]
async fn a_whole_phase_makes_one_new_post() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let before = club.sent.len();
    club.order(BOB, game, "move thrall 1 to V12").await;
    club.order(BOB, game, "pass").await;

    let public: Vec<&Sent> = club.sent[before..]
        .iter()
        .filter(|sent| sent.reaches(CAT))
        .collect();
    let [moved, recap, table] = public.as_slice() else {
        panic!("{public:?}")
    };
    assert!(matches!(moved.route, Route::Edit { routine: true, .. }));
    assert!(
        matches!(recap.route, Route::Edit { routine: false, .. })
            && labels(&recap.screen) == ["Full ledger"]
    );
    says(&recap.screen, "V12");
    assert!(matches!(table.route, Route::Send { .. }));
    says(&table.screen, "Waiting for Saxons (Ann)");
}

#[tokio::test]
async fn a_user_with_two_games_is_asked_which_except_in_a_thread() {
    let mut club = Club::new().await;
    let games = [club.ford(&[]).await, club.ford(&[]).await];
    // So long an order cannot travel in a button's id.
    let long = Request::Game {
        code: None,
        act: Act::Orders(format!("pass{}", " ".repeat(200))),
    };
    let which = club.ask(BOB, long.clone()).await;
    says(&which, "Which");
    assert!(which.buttons().all(|button| button.id.len() <= 100));
    club.restart(0).await;
    club.tap(BOB, &which, &games[1].to_string()).await;
    assert_eq!(
        [club.due(games[0]).await, club.due(games[1]).await],
        [[BOB], [ANN]]
    );

    let thread = club.sent.iter().find_map(|sent| match sent.route {
        Route::Send { channel, .. } if channel != CHANNEL => Some(channel),
        _ => None,
    });
    club.umpire
        .handle(
            &Caller {
                channel: thread.unwrap(),
                parent: Some(CHANNEL),
                ..club.caller(BOB)
            },
            long,
        )
        .await;
    assert_eq!(club.due(games[0]).await, [ANN]);
}

#[tokio::test]
async fn suggested_orders_are_accepted_and_are_only_for_players() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let typing = Typing::Order {
        code: Some(game.to_string()),
        seat: Some("Vikings".into()),
    };
    assert_eq!(
        club.umpire
            .suggest(&club.caller(CAT), typing.clone(), "")
            .await,
        []
    );
    assert_eq!(
        club.umpire
            .suggest(&club.caller(ANN), typing.clone(), "mo thr")
            .await,
        []
    );
    assert_eq!(
        club.umpire
            .suggest(&club.caller(ANN), Typing::Piece { code: None }, "")
            .await,
        []
    );

    let suggested = club
        .umpire
        .suggest(&club.caller(BOB), typing, "mo thr")
        .await;
    assert!(
        suggested
            .iter()
            .all(|order| order.value.starts_with("move Thrall 1")),
        "{suggested:?}"
    );
    club.order(BOB, game, &suggested[0].value).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn six_seats_that_order_in_the_same_instant_all_count() {
    let mut club = Club::new().await;
    let users: Vec<UserId> = (0..6).map(UserId).collect();
    let game = club
        .start(
            "fellowship",
            &users.iter().map(|&user| (user, 0)).collect::<Vec<_>>(),
        )
        .await;
    assert_eq!(club.due(game).await, users);

    let mut taps = tokio::task::JoinSet::new();
    let gate = std::sync::Arc::new(tokio::sync::Barrier::new(users.len()));
    for &user in &users {
        let panel = club.must(user, game, Act::Play).await;
        let id = panel
            .buttons()
            .find(|button| button.style == sandtable_umpire::Style::Go)
            .unwrap()
            .id
            .clone();
        let (umpire, caller, gate) = (club.umpire.clone(), club.caller(user), gate.clone());
        taps.spawn(async move {
            gate.wait().await;
            umpire
                .handle(
                    &caller,
                    Request::Control {
                        id,
                        picked: Vec::new(),
                    },
                )
                .await
        });
    }
    for answer in taps.join_all().await {
        assert!(
            !answer.refused && !words(&answer).contains("out of date"),
            "{}",
            answer.text
        );
    }
    club.restart(0).await;
    says(&club.must(CAT, game, Act::Board).await, "Turn 2");
}

#[tokio::test]
async fn a_game_restarted_at_every_order_is_the_same_game() {
    let mut stories = Vec::new();
    for restarts in [false, true] {
        let (mut club, mut rng) = (Club::new().await, Rng::new(1));
        let game = club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
        for _ in 0..25 {
            let Some(&user) = club.due(game).await.first() else {
                break;
            };
            let order = club
                .advice(user, game, Player::Greedy, &mut rng)
                .await
                .unwrap();
            club.order(user, game, &order).await;
            if restarts {
                club.restart(0).await;
            }
        }
        stories.push(club.read_by(CAT, 0).replace(&game.to_string(), ""));
    }
    assert!(stories[0].len() > 2000);
    assert_eq!(stories[0], stories[1]);
}

#[tokio::test]
async fn a_waiting_seat_can_ask_questions_and_change_standing_orders() {
    let mut club = Club::new().await;
    let game = club.start("pump", &[(ANN, 0), (BOB, 1)]).await;
    club.order(ANN, game, "ready").await;
    club.order(BOB, game, "ready").await;
    club.order(ANN, game, "hold 1").await;

    let posts = club.sent.len();
    says(&club.order(BOB, game, "measure A1 to E1").await, "is 3.00");
    says(
        &club.order(BOB, game, "duel Raider charging Militia").await,
        "Accelerated",
    );
    assert_eq!(club.read_by(ANN, posts), "");
    says(&club.order(ANN, game, "undo").await, "taken back");

    says(
        &club.order(BOB, game, "shift off").await,
        "will not be shifted",
    );
    assert_eq!(club.due(game).await, [ANN]);
}
