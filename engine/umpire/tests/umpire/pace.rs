//! Clocks, pings and pauses.

use sandtable_umpire::{
    Act, Confirmation, Delivery, Desk, GameId, Pace, Preferences, Request, Route, UserId,
};

use crate::club::*;

fn calls(club: &Club, user: UserId, from: usize) -> Vec<i64> {
    club.sent[from..]
        .iter()
        .filter(|sent| sent.calls() == Some(user))
        .map(|sent| (sent.at - START) / HOUR)
        .collect()
}

async fn timeouts(club: &mut Club, game: GameId) -> usize {
    words(&club.must(CAT, game, Act::History(0)).await)
        .matches("Time ran out")
        .count()
}

/// Defend the Ford, with Ann just called for her first phase. Returns the posts before that call.
async fn anns_move(club: &mut Club, others: &[(UserId, u8)]) -> (GameId, usize) {
    let game = club.ford(others).await;
    let before = club.sent.len();
    club.order(BOB, game, "pass").await;
    (game, before)
}

#[tokio::test]
async fn one_ping_one_reminder_a_grace_period_and_then_the_default() {
    let mut club = Club::new().await;
    let (game, from) = anns_move(&mut club, &[]).await;
    club.wait(29 * HOUR).await;
    assert_eq!(
        (calls(&club, ANN, from), club.due(game).await),
        (vec![0, 18], vec![ANN])
    );
    club.wait(HOUR).await;
    assert_eq!(
        (calls(&club, ANN, from), calls(&club, BOB, from)),
        (vec![0, 18], vec![30])
    );
    assert_eq!(timeouts(&mut club, game).await, 1);
}

#[tokio::test]
async fn a_clock_starts_when_its_player_is_told_and_not_in_quiet_hours_or_while_away() {
    // It is noon in London and 21:00 in Tokyo.
    for (preferences, expected) in [
        (
            Preferences {
                quiet_hours: Some("8pm-7am".into()),
                time_zone: Some("tokyo".into()),
                ..Preferences::default()
            },
            [10, 34],
        ),
        (
            Preferences {
                quiet_hours: Some("01:00 to 09:00".into()),
                ..Preferences::default()
            },
            [0, 21],
        ),
        (
            Preferences {
                away: Some("2027-03-01 to 2027-03-03".into()),
                ..Preferences::default()
            },
            [60, 78],
        ),
    ] {
        let mut club = Club::new().await;
        assert!(!club.ask(ANN, Request::Me(preferences)).await.refused);
        let (game, from) = anns_move(&mut club, &[]).await;
        club.wait((expected[1] + 11) * HOUR).await;
        assert_eq!(
            (calls(&club, ANN, from), club.due(game).await),
            (expected.to_vec(), vec![ANN])
        );
        club.wait(HOUR).await;
        assert_eq!(club.due(game).await, [BOB]);
    }
}

#[tokio::test]
async fn downtime_counts_against_nobody() {
    let mut club = Club::new().await;
    let (game, _) = anns_move(&mut club, &[]).await;
    club.wait(10 * HOUR).await;
    club.restart(5 * DAY).await;
    club.wait(10 * HOUR).await;
    club.umpire.set_online(false);
    club.wait(2 * DAY).await;
    club.umpire.set_online(true);
    club.wait(9 * HOUR).await;
    assert_eq!(club.due(game).await, [ANN]);
    club.wait(HOUR).await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_round_with_no_orders_pauses_the_game() {
    let mut club = Club::new().await;
    let (game, _) = anns_move(&mut club, &[]).await;
    club.wait(10 * DAY).await;
    assert_eq!(timeouts(&mut club, game).await, 2);
    says(&club.latest("Resume"), "paused itself");
    refuses(
        &club.act(ANN, game, Act::Orders("pass".into())).await,
        "paused",
    );
    refuses(&club.act(CAT, game, Act::Resume).await, "no seat");

    let from = club.sent.len();
    club.must(BOB, game, Act::Resume).await;
    assert_eq!(
        (calls(&club, ANN, from).len(), club.due(game).await),
        (1, vec![ANN])
    );
}

#[tokio::test]
async fn a_pause_stops_the_clock() {
    let mut club = Club::new().await;
    let (game, _) = anns_move(&mut club, &[]).await;
    club.must(BOB, game, Act::Sure(Confirmation::Pause)).await;
    club.wait(4 * DAY).await;
    club.must(ANN, game, Act::Resume).await;
    club.wait(29 * HOUR).await;
    assert_eq!(timeouts(&mut club, game).await, 0);
}

#[tokio::test]
async fn a_quicker_pace_needs_everyone_and_a_slower_one_anyone() {
    let mut club = Club::new().await;
    let (game, _) = anns_move(&mut club, &[]).await;
    refuses(
        &club
            .act(BOB, game, Act::Pace(Pace::Live { minutes: 0 }))
            .await,
        "1 to 120 minutes",
    );
    club.must(BOB, game, Act::Pace(Pace::LIVE)).await;
    club.wait(HOUR).await;
    assert_eq!(club.due(game).await, [ANN]);

    let proposal = club.latest("Agree");
    club.tap(ANN, &proposal, "Agree").await;
    club.wait(6 * MINUTE).await;
    assert_eq!(club.due(game).await, [ANN]);
    club.wait(15).await;
    assert_eq!(club.due(game).await, [BOB]);

    club.must(ANN, game, Act::Pace(Pace::POST)).await;
    club.wait(DAY).await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_player_without_dms_is_pinged_in_the_thread() {
    for closed in [false, true] {
        let mut club = Club::new().await;
        if closed {
            club.obstacle = Box::new(|route| {
                matches!(route, Route::Dm { user: ANN, .. }).then_some(Delivery::DmsClosed)
            });
        } else {
            club.ask(
                ANN,
                Request::Me(Preferences {
                    dms: Some(false),
                    ..Preferences::default()
                }),
            )
            .await;
        }
        let (game, from) = anns_move(&mut club, &[]).await;
        club.wait(30 * HOUR).await;
        assert_eq!(
            (calls(&club, ANN, from), club.due(game).await),
            (vec![0, 18], vec![BOB])
        );
        assert!(
            club.sent
                .iter()
                .all(|sent| !matches!(sent.route, Route::Dm { user: ANN, .. }))
        );
    }
}

#[tokio::test]
async fn an_order_an_extension_and_an_expiry_in_any_sequence_end_a_decision_once() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Event {
        Order,
        Extend,
        Expire,
    }
    use Event::*;

    for (sequence, timed_out) in [
        ([Order, Extend, Expire], 0),
        ([Order, Expire, Extend], 0),
        ([Extend, Order, Expire], 0),
        ([Extend, Expire, Order], 0),
        ([Expire, Order, Extend], 1),
        ([Expire, Extend, Order], 1),
    ] {
        let mut club = Club::new().await;
        let (game, _) = anns_move(&mut club, &[(UMA, 0)]).await;
        let panel = club.must(ANN, game, Act::Play).await;
        club.wait(29 * HOUR).await;
        club.clock.advance(HOUR);
        for event in sequence {
            match event {
                Order => drop(club.tap(ANN, &panel, "End").await),
                Extend => drop(
                    club.act(
                        UMA,
                        game,
                        Act::Desk(Desk::Extend {
                            seat: Some("Saxons".into()),
                            minutes: 60,
                        }),
                    )
                    .await,
                ),
                Expire => club.wait(0).await,
            }
        }
        assert_eq!(
            (club.due(game).await, timeouts(&mut club, game).await),
            (vec![BOB], timed_out),
            "{sequence:?}"
        );
        let log = words(&club.desk(game, Desk::Log(0)).await);
        assert_eq!(
            log.matches(": pass").count(),
            2,
            "one pass for each side, after {sequence:?}:\n{log}"
        );
    }
}

/// Five games of Defend the Ford run for thirty days. Each player passes so many hours after they
/// are first pinged, which is before the reminder for some and after it for others.
#[tokio::test]
async fn a_month_of_five_games_pings_once_a_decision_and_once_more_if_it_is_late() {
    let delays = [2, 20, 9, 26, 5, 13];
    let is_quiet = |user: UserId, at: i64| user == CAT && !(8..22).contains(&(at / HOUR % 24));
    let mut club = Club::new().await;
    club.ask(
        CAT,
        Request::Me(Preferences {
            quiet_hours: Some("22-8".into()),
            ..Preferences::default()
        }),
    )
    .await;
    let mut games = Vec::new();
    for pair in 0..5 {
        games.push(
            club.start("ford", &[(UserId(pair), 0), (UserId(pair + 1), 1)])
                .await,
        );
    }

    // For each game and user: the hours of the pings for the decision in hand.
    let mut open = std::collections::BTreeMap::<(GameId, UserId), Vec<i64>>::new();
    let (mut read, mut decisions, mut reminders) = (0, 0, 0);
    for hour in 0..30 * 24 {
        for sent in &club.sent[read..] {
            let Some(user) = sent.calls() else { continue };
            let game = *games
                .iter()
                .find(|game| sent.screen.footer.ends_with(&game.to_string()))
                .unwrap();
            assert!(!is_quiet(user, sent.at), "a ping in quiet hours");
            assert!(club.due(game).await.contains(&user), "a ping after acting");
            open.entry((game, user))
                .or_default()
                .push((sent.at - START) / HOUR);
        }
        read = club.sent.len();

        let ripe: Vec<_> = open
            .extract_if(.., |(_, user), pings| {
                hour >= pings[0] + delays[user.0 as usize]
            })
            .collect();
        for ((game, user), pings) in ripe {
            assert_eq!(
                pings.len(),
                if hour - pings[0] >= 18 { 2 } else { 1 },
                "{user:?} at hour {hour}: {pings:?}"
            );
            (decisions, reminders) = (decisions + 1, reminders + pings.len() - 1);
            // A joker can hand the move straight back, which the answer shows without a ping.
            while let sandtable_umpire::Waiting::Players(due) =
                club.umpire.waiting(game).await.unwrap()
                && let Some((_, view)) = due.iter().find(|(person, _)| person.id == user)
            {
                club.order(user, game, &view.default_order()).await;
            }
        }
        club.wait(HOUR).await;
        if hour % 100 == 99 {
            club.restart(0).await;
        }
    }

    println!("{decisions} decisions, {reminders} reminders");
    assert!(
        decisions > 200 && reminders > 50,
        "{decisions} decisions, {reminders} reminders"
    );
    assert!(!club.read_by(MOD, 0).contains("Time ran out"));
}

#[tokio::test]
async fn a_question_in_the_middle_of_a_live_turn_allows_thirty_seconds() {
    let mut club = Club::new().await;
    let game = club
        .start("fellowship", &[(ANN, 0), (BOB, 0), (CAT, 0)])
        .await;
    for user in [ANN, BOB, CAT] {
        club.must(user, game, Act::Pace(Pace::LIVE)).await;
        club.order(user, game, "defence ask").await;
    }

    // The parties stand still until an enemy finds one of them.
    let asked = loop {
        let user = club.due(game).await[0];
        let panel = club.must(user, game, Act::Play).await;
        if !labels(&panel).contains(&"Done") {
            break user;
        }
        club.tap(user, &panel, "Done").await;
    };
    let from = club.sent.len();
    club.wait(29).await;
    assert_eq!(
        (timeouts(&mut club, game).await, calls(&club, asked, from)),
        (0, vec![])
    );
    club.wait(1).await;
    assert_eq!(timeouts(&mut club, game).await, 1);
}
