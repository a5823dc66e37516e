//! Users' and servers' settings.

use sandtable_umpire::{Act, ChannelId, NewGame, Pace, Preferences, Request, ServerAct};

use crate::club::*;

#[tokio::test]
async fn a_users_settings_are_read_loosely_and_kept() {
    let mut club = Club::new().await;
    let wanted = Preferences {
        time_zone: Some(" new york".into()),
        quiet_hours: Some("10.30 PM – 7am".into()),
        away: Some("until 2027-03-04".into()),
        dms: None,
        text_only: Some(true),
    };
    club.ask(ANN, Request::Me(wanted)).await;
    club.restart(0).await;
    let shown = club.ask(ANN, Request::Me(Preferences::default())).await;
    for phrase in [
        "America/New_York, where it is 07:00",
        "22:30 to 07:00",
        "2027-03-01 to 2027-03-04",
        "text only",
    ] {
        says(&shown, phrase);
    }
    let game = club.ford(&[]).await;
    assert!(club.must(ANN, game, Act::Play).await.text_only);
    assert!(!club.must(BOB, game, Act::Play).await.text_only);
}

#[tokio::test]
async fn a_setting_that_cannot_be_read_is_refused_with_an_example() {
    let mut club = Club::new().await;
    let some = |text: &str| Some(text.to_owned());
    for (wanted, reason) in [
        (
            Preferences {
                time_zone: some("Mordor"),
                ..Preferences::default()
            },
            "like Europe/London",
        ),
        (
            Preferences {
                quiet_hours: some("nights"),
                ..Preferences::default()
            },
            "like 22:00-08:00",
        ),
        (
            Preferences {
                quiet_hours: some("10-8"),
                ..Preferences::default()
            },
            "24-hour clock",
        ),
        (
            Preferences {
                away: some("03/04/2027"),
                ..Preferences::default()
            },
            "year-month-day",
        ),
        (
            Preferences {
                away: some("2026-01-01"),
                ..Preferences::default()
            },
            "has passed",
        ),
        (
            Preferences {
                away: some("2027-03-01 to 9999-12-31"),
                ..Preferences::default()
            },
            "60 days",
        ),
    ] {
        refuses(&club.ask(ANN, Request::Me(wanted)).await, reason);
    }
}

#[tokio::test]
async fn coming_back_early_brings_the_ping_that_was_waiting() {
    let mut club = Club::new().await;
    let away = |dates: &str| {
        Request::Me(Preferences {
            away: Some(dates.into()),
            ..Preferences::default()
        })
    };
    club.ask(BOB, away("until 2027-03-20")).await;
    club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
    assert!(club.sent.iter().all(|sent| sent.calls() != Some(BOB)));
    club.ask(BOB, away("off")).await;
    assert_eq!(club.sent.last().unwrap().calls(), Some(BOB));
}

#[tokio::test]
async fn those_who_manage_a_server_set_its_channels_and_pace() {
    let mut club = Club::new().await;
    let channel = |channel, allowed| Request::Server(ServerAct::Channel { channel, allowed });
    let new = || {
        Request::New(NewGame {
            scenario: "ford".into(),
            ..NewGame::default()
        })
    };
    refuses(
        &club.ask(ANN, channel(CHANNEL, true)).await,
        "Manage Server",
    );

    club.ask(MOD, channel(ChannelId(77), true)).await;
    refuses(&club.ask(ANN, new()).await, "games are played in #77");
    club.ask(MOD, channel(CHANNEL, true)).await;
    club.ask(MOD, Request::Server(ServerAct::Pace(Pace::LIVE)))
        .await;
    club.ask(ANN, new()).await;
    says(&club.latest("Start"), "live, 5 minutes a move");
}

#[tokio::test]
async fn the_list_puts_first_the_games_that_wait_for_me() {
    let mut club = Club::new().await;
    let games = [club.ford(&[]).await, club.ford(&[]).await];
    for waiting in games {
        club.order(BOB, waiting, "pass").await;
        let list = club.ask(ANN, Request::List).await;
        assert!(labels(&list)[0].ends_with(&waiting.to_string()));
        assert_eq!(words(&list).matches("your move").count(), 1);
        club.order(ANN, waiting, "pass").await;
    }
}
