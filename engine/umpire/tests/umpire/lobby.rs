//! Opening, joining and starting.

use sandtable_core::{Side, luck::Seed};
use sandtable_umpire::{Act, Confirmation, NewGame, Request, Route};

use crate::club::*;

#[tokio::test]
async fn a_lobby_becomes_a_thread_a_table_and_a_dm_each() {
    let mut club = Club::new().await;
    let game = club.open("Defend the ford").await;
    let lobby = club.latest("Start");
    assert_eq!(
        labels(&lobby)[..3],
        ["Join Saxons", "Join Vikings", "Start"]
    );
    says(&lobby, "Joining turns on DMs");

    refuses(&club.tap(ANN, &lobby, "Start").await, "Nobody has joined");
    club.tap(ANN, &lobby, "Join Saxons").await;
    club.tap(BOB, &lobby, "Join Vikings").await;
    refuses(&club.tap(BOB, &lobby, "Start").await, "Only Ann");
    let before = club.sent.len();
    club.tap(ANN, &lobby, "Start").await;

    let sent = &club.sent[before..];
    assert!(matches!(sent[0].route, Route::Thread { .. }));
    assert!(matches!(sent[1].route, Route::Edit { .. }) && sent[1].screen.rows.is_empty());
    assert!(matches!(sent[2].route, Route::Send { channel, .. } if channel != CHANNEL));
    assert_eq!(labels(&sent[2].screen), ["Play"]);
    assert_eq!(
        sent.iter().filter_map(Sent::calls).collect::<Vec<_>>(),
        [ANN, BOB]
    );
    assert!(
        sent[3..]
            .iter()
            .all(|dm| words(&dm.screen).contains(&game.to_string())),
        "every DM names its game"
    );
    refuses(&club.tap(ANN, &lobby, "Start").await, "already started");
}

#[tokio::test]
async fn the_seed_published_at_the_end_is_the_one_that_the_lobby_sealed() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let lobby = words(&club.latest("Start"));
    says(&club.must(BOB, game, Act::Concede).await, "Are you sure?");
    assert_eq!(club.due(game).await, [BOB]);
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;

    let end = words(&club.latest("Rematch"));
    assert!(
        end.starts_with("Game over") && end.contains("Victory for Saxons") && end.contains("G18"),
        "{end}"
    );
    let published = &end.split("Seed ").nth(1).unwrap()[..64];
    let seed = Seed(hex::decode(published).unwrap().try_into().unwrap());
    assert!(lobby.contains(&seed.commitment()));
    assert_eq!(
        club.read_by(ANN, 0).matches(published).count(),
        1,
        "the seed is shown only at the end"
    );
}

#[tokio::test]
async fn the_computer_takes_an_empty_side() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0)]).await;
    club.order(ANN, game, "ready").await;
    assert_eq!(club.due(game).await, []);
    club.wait(0).await;
    assert_eq!(club.due(game).await, [ANN]);
    assert!(club.read_by(ANN, 0).contains("Vikings (the computer)"));
}

#[tokio::test]
async fn a_kept_side_waits_for_its_guest() {
    let mut club = Club::new().await;
    club.ask(
        ANN,
        Request::New(NewGame {
            scenario: "ford".into(),
            pace: None,
            against: Some(person(BOB)),
        }),
    )
    .await;
    let game = club.newest_game();
    assert!(
        club.sent
            .iter()
            .any(|sent| matches!(&sent.route, Route::Send { ping, .. } if *ping == [BOB]))
    );

    says(
        &club.act(CAT, game, Act::Join(Side(1))).await,
        "is kept for others",
    );
    refuses(&club.act(ANN, game, Act::Start).await, "kept for Bob");
    club.must(BOB, game, Act::Join(Side(1))).await;
    club.must(ANN, game, Act::Start).await;
    assert_eq!(club.due(game).await, [ANN, BOB]);
}

#[tokio::test]
async fn only_the_opener_removes_and_cancels_and_anyone_leaves() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    for user in [BOB, CAT] {
        club.must(user, game, Act::Join(Side(1))).await;
    }
    for act in [
        Act::Manage,
        Act::Remove(CAT),
        Act::Sure(Confirmation::Cancel),
        Act::Switches(Vec::new()),
    ] {
        refuses(&club.act(BOB, game, act).await, "Only Ann");
    }
    let controls = club.must(ANN, game, Act::Manage).await;
    club.tap(ANN, &controls, "Remove Cat").await;
    says(&club.latest("Start"), "Vikings: Bob\n");
    club.must(BOB, game, Act::Sure(Confirmation::Leave)).await;
    says(&club.latest("Start"), "Vikings: open");

    club.must(ANN, game, Act::Sure(Confirmation::Cancel)).await;
    says(&club.sent.last().unwrap().screen, "This lobby is closed");
    refuses(&club.act(BOB, game, Act::Join(Side(0))).await, "closed");
}

#[tokio::test]
async fn an_idle_lobby_expires() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.wait(2 * DAY).await;
    club.must(BOB, game, Act::Join(Side(0))).await;
    club.wait(3 * DAY - HOUR).await;
    says(&club.ask(ANN, Request::List).await, "in the lobby");
    club.wait(HOUR).await;
    says(
        &club.sent.last().unwrap().screen,
        "Nobody started it for 3 days",
    );
    says(&club.ask(ANN, Request::List).await, "no game");
}

#[tokio::test]
async fn a_rematch_swaps_sides_and_opens_once() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    refuses(&club.act(ANN, game, Act::Rematch).await, "finished game");
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let end = club.latest("Rematch");
    refuses(
        &club.tap(CAT, &end, "Rematch").await,
        "Only those who played",
    );

    club.tap(BOB, &end, "Rematch").await;
    says(&club.latest("Start"), "Saxons: Bob\nVikings: kept for Ann");
    let posts = club.sent.len();
    club.tap(ANN, &end, "Rematch").await;
    assert_eq!(club.sent.len(), posts);

    // Once that lobby is closed, another can be called for.
    let closed = club.newest_game();
    club.must(BOB, closed, Act::Sure(Confirmation::Cancel))
        .await;
    club.tap(ANN, &end, "Rematch").await;
    assert_ne!(club.newest_game(), closed);
}

#[tokio::test]
async fn a_lobby_that_never_became_a_game_is_deleted_after_a_month() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.must(ANN, game, Act::Sure(Confirmation::Cancel)).await;
    for (days, words) in [(29, "lobby is closed"), (1, "There is no game")] {
        club.clock.advance(days * DAY);
        club.wait(0).await;
        refuses(&club.act(ANN, game, Act::Start).await, words);
    }
}

#[tokio::test]
async fn a_command_that_comes_twice_opens_one_lobby() {
    let mut club = Club::new().await;
    let (caller, new) = (
        club.caller(ANN),
        Request::New(NewGame {
            scenario: "ford".into(),
            ..NewGame::default()
        }),
    );
    assert_eq!(
        club.umpire.handle(&caller, new.clone()).await,
        club.umpire.handle(&caller, new).await
    );
    club.deliver().await;
    assert_eq!(club.sent.len(), 1);

    let typo = Request::New(NewGame {
        scenario: "sheepfolt".into(),
        ..NewGame::default()
    });
    refuses(&club.ask(ANN, typo).await, "Did you mean sheepfold?");
}

#[tokio::test]
async fn the_lobby_sets_a_scenarios_options() {
    let mut club = Club::new().await;
    club.open("geese").await;
    let lobby = club.latest("Start");
    assert_eq!(
        labels(&lobby)
            .iter()
            .filter(|label| label.starts_with("Join"))
            .count(),
        1
    );
    says(&lobby, "Options: notes");
    club.ask(
        ANN,
        Request::Control {
            id: lobby.list.unwrap().id,
            picked: vec!["dark".into()],
        },
    )
    .await;
    says(&club.latest("Start"), "Options: dark\n");
}
