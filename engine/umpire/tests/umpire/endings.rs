//! Each player is told who won and how, and when their own time ran out.

use sandtable_umpire::{Act, Confirmation, Exhibit, Preferences, Request, Route, Screen, UserId};

use crate::{
    club::*,
    recaps::{ambush, play},
};

fn dms(club: &Club, to: UserId) -> impl Iterator<Item = &Screen> {
    let sent = club.sent.iter();
    let own = sent.filter(move |sent| matches!(sent.route, Route::Dm { user, .. } if user == to));
    own.map(|sent| &sent.screen)
}

#[tokio::test]
async fn the_loser_the_winner_and_the_thread_are_each_told_in_their_own_terms() {
    let (mut club, game) = ambush([&[], &[]]).await;
    // The blow is by now in the history alone.
    club.order(BOB, game, "pass").await;
    club.restart(0).await;
    let loser = club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let winner = dms(&club, ANN).last().unwrap().clone();
    let thread = club.latest("Rematch");

    says(&loser, "You have lost. Victory for Saxons");
    says(&loser, "Losses: yours 1 of 9, Saxons 0 of 9.");
    says(&winner, "You have won. Victory for Saxons");
    says(&winner, "Losses: yours 0 of 9, Vikings 1 of 9.");
    assert!(!words(&thread).contains("You have"));
    for screen in [&loser, &winner, &thread] {
        says(screen, "Bob conceded for Vikings.");
        says(
            screen,
            "The turning point: Blacksmith cuts down Thrall 1 (Turn 1 · Saxons' phase).",
        );
        says(screen, "Deadliest for Saxons: Blacksmith, with 1 felled.");
    }
    assert_eq!(club.must(BOB, game, Act::Play).await.text, loser.text);
}

#[tokio::test]
async fn a_game_that_the_rules_end_has_its_last_blow_and_names_its_winner_in_the_report() {
    let mut club = Club::new().await;
    let game = club.start("barrow", &[(ANN, 0), (BOB, 1)]).await;
    let last = play(&mut club, game, 500).await.pop().unwrap();
    says(&last, "At the last: ");

    let Some(Exhibit::Report(chronicle)) = club.must(ANN, game, Act::Report).await.exhibit else {
        panic!("there is no report");
    };
    let epilogue = chronicle.epilogue.as_ref().unwrap();
    says(&last, &epilogue.verdict);
    says(
        &last,
        &epilogue.laurels.turning_point.as_ref().unwrap().words,
    );
    for account in &chronicle.accounts {
        assert_eq!(
            account.frames.last().unwrap().scene.subtitle,
            epilogue.verdict
        );
    }
}

#[tokio::test]
async fn a_damaged_history_does_not_stop_a_game_from_ending() {
    let (mut club, game) = ambush([&[], &[]]).await;
    club.sql("UPDATE history SET story = x'00' WHERE id = (SELECT min(id) FROM history)")
        .await;
    club.restart(0).await;
    let result = club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    says(&result, "Victory for Saxons");
}

#[tokio::test]
async fn whoever_runs_out_of_time_is_told_by_dm_unless_they_take_none() {
    for takes_dms in [true, false] {
        let mut club = Club::new().await;
        let dms_on = Preferences {
            dms: Some(takes_dms),
            ..Preferences::default()
        };
        club.ask(BOB, Request::Me(dms_on)).await;
        club.ford(&[]).await;
        club.wait(31 * HOUR).await;

        let is_told = |user| dms(&club, user).any(|it| words(it).contains("Your time as"));
        assert_eq!([is_told(BOB), is_told(ANN)], [takes_dms, false]);
        assert!(club.read_by(CAT, 0).contains("Time ran out for Vikings"));
    }
}
