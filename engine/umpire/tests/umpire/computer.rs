//! The computer as an opponent: its levels, its hints, and what goes on while it thinks.

use std::{sync::mpsc, time::Duration};

use sandtable_core::{Rng, Seat, Side};
use sandtable_games::{Level, Player};
use sandtable_umpire::{Act, Confirmation, GameId, Screen};
use tokio::time::timeout;

use crate::club::*;

/// What Ann is told of the computer's first phase at a level.
async fn first_phase(level: &str) -> Screen {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    let lobby = club.latest("Start");
    refuses(
        &club.tap(BOB, &lobby, "Computer: normal").await,
        "who opened this lobby",
    );
    let levels = club.tap(ANN, &lobby, "Computer: normal").await;
    club.tap(ANN, &levels, level).await;
    let shown = format!("Computer: {}", level.to_lowercase());
    assert!(labels(&club.latest("Start")).contains(&shown.as_str()));

    club.must(ANN, game, Act::Join(Side(0))).await;
    club.must(ANN, game, Act::Start).await;
    refuses(
        &club.act(ANN, game, Act::Level(Some(Level::Easy))).await,
        "already started",
    );
    club.restart(0).await;
    club.order(ANN, game, "listed; ready").await;
    for _ in 0..2 {
        club.wait(0).await;
        club.order(ANN, game, "pass").await;
    }
    club.must(ANN, game, Act::History(0)).await
}

#[tokio::test]
async fn the_level_chosen_in_the_lobby_plays_the_game() {
    let hard = first_phase("Hard").await.text;
    assert_eq!(first_phase("Hard").await.text, hard);
    for level in ["Easy", "Normal"] {
        assert_ne!(first_phase(level).await.text, hard);
    }
}

#[tokio::test]
async fn a_rematch_keeps_the_level() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    for act in [
        Act::Level(Some(Level::Easy)),
        Act::Join(Side(0)),
        Act::Start,
        Act::Sure(Confirmation::Concede),
        Act::Rematch,
    ] {
        club.must(ANN, game, act).await;
    }
    assert_ne!(club.newest_game(), game);
    assert!(labels(&club.latest("Start")).contains(&"Computer: easy"));
}

#[tokio::test]
async fn a_hint_changes_nothing_until_it_is_given() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0)]).await;
    let panel = club.must(ANN, game, Act::Play).await;
    let posts = club.sent.len();
    let mut hint = club.tap(ANN, &panel, "Hint").await;
    says(&hint, "the computer would give");
    says(&hint, ", because it hides ");
    assert_eq!((club.sent.len(), club.due(game).await), (posts, vec![ANN]));

    // It places some of the figures before it is ready.
    let mut waiting = club.tap(ANN, &hint, "Give this order").await;
    for _ in 0..40 {
        if !club.due(game).await.is_empty() {
            hint = club.tap(ANN, &waiting, "Hint").await;
            waiting = club.tap(ANN, &hint, "Give this order").await;
        }
    }
    says(
        &hint,
        "the computer would give ready, because the set-up is good enough.",
    );
    assert_eq!(club.due(game).await, []);
    assert!(!labels(&waiting).contains(&"Hint"));
    says(&club.tap(ANN, &panel, "Hint").await, "Saxons: waiting");
    says(
        &club.tap(ANN, &hint, "Give this order").await,
        "out of date",
    );
}

#[tokio::test]
async fn hints_are_not_given_against_a_person_or_for_another_seat() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let panel = club.must(BOB, game, Act::Play).await;
    assert!(!labels(&panel).contains(&"Hint"));
    refuses(
        &club.act(BOB, game, Act::Hint(Seat(1))).await,
        "against the computer",
    );

    let alone = club.start("ford", &[(ANN, 0)]).await;
    for (user, seat) in [(ANN, 1), (ANN, 200), (CAT, 0)] {
        let answer = club.act(user, alone, Act::Hint(Seat(seat))).await;
        assert!(!labels(&answer).contains(&"Give this order"));
    }
}

/// Runs a test with one thread for thinking, so that [`mid_thought`] can hold it up.
fn with_one_thinker(test: impl Future<Output = ()>) {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().max_blocking_threads(1).build();
    runtime.unwrap().block_on(test);
}

async fn computer_to_move() -> (Club, GameId) {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    for act in [
        Act::Level(Some(Level::Easy)),
        Act::Join(Side(0)),
        Act::Start,
    ] {
        club.must(ANN, game, act).await;
    }
    club.order(ANN, game, "listed; ready").await;
    (club, game)
}

/// Starts a thought that lasts until the result is dropped.
async fn mid_thought(club: &Club) -> mpsc::Sender<()> {
    let (hold, held) = mpsc::channel();
    tokio::task::spawn_blocking(move || held.recv());
    let thought = timeout(Duration::from_millis(300), club.umpire.tick()).await;
    assert!(thought.is_err(), "the computer is not thinking");
    hold
}

#[test]
fn a_tap_is_answered_while_the_computer_thinks() {
    with_one_thinker(async {
        let (mut club, game) = computer_to_move().await;
        let _thought = mid_thought(&club).await;
        for act in [Act::Play, Act::Sure(Confirmation::Pause)] {
            let answer = timeout(Duration::from_secs(20), club.must(ANN, game, act)).await;
            says(&answer.expect("the tap waited"), "Saxons: waiting");
        }
    });
}

#[test]
fn a_restart_in_mid_thought_loses_nothing() {
    with_one_thinker(async {
        let mut histories = Vec::new();
        for restarts in [false, true] {
            let (mut club, game) = computer_to_move().await;
            if restarts {
                let thought = mid_thought(&club).await;
                club.umpire.close().await;
                drop(thought);
                club.restart(0).await;
            }
            club.wait(0).await;
            assert_eq!(club.due(game).await, [ANN]);
            histories.push(club.must(ANN, game, Act::History(0)).await.text);
        }
        assert_eq!(histories[0], histories[1]);
    });
}

#[tokio::test]
async fn a_leavers_party_is_played_on_to_the_end() {
    let mut club = Club::new().await;
    let game = club.start("geese", &[(ANN, 0), (BOB, 0)]).await;
    club.must(BOB, game, Act::Sure(Confirmation::LeaveToComputer))
        .await;

    let rng = &mut Rng::new(1);
    for _ in 0..2000 {
        club.wait(0).await;
        match club.advice(ANN, game, Player::Greedy, rng).await {
            Some(order) => club.order(ANN, game, &order).await,
            None => break,
        };
    }
    says(&club.must(ANN, game, Act::Play).await, "Game over");
    let by_computer = club.columns_holding(&[b"\xa2by\xa8Computer".into()]).await;
    assert!(by_computer.contains("history.story"));
}
