//! The games' time passes only while people can play, whatever the system's clock says.

use sandtable_umpire::{Act, Request, Span};
use sqlx::{Connection, SqliteConnection};

use crate::club::*;

impl Club {
    /// A game in which Bob's clock is running.
    async fn with_deadline() -> (Club, sandtable_umpire::GameId) {
        let mut club = Club::new().await;
        let game = club.ford(&[]).await;
        club.wait(HOUR).await;
        assert_eq!(club.time_left().await, 23 * HOUR);
        (club, game)
    }

    /// The seconds to Bob's deadline, as he is shown it.
    async fn time_left(&mut self) -> i64 {
        self.wait(0).await;
        let list = self.ask(BOB, Request::List).await;
        let deadline = list.text.0.iter().find_map(|span| match span {
            Span::Time(unix) => Some(unix),
            _ => None,
        });
        deadline.expect("his time has run out") - self.clock.unix_seconds()
    }
}

#[tokio::test]
async fn setting_the_system_clock_moves_no_deadline() {
    for error in [2 * DAY, -2 * DAY] {
        for is_running in [true, false] {
            let (mut club, _) = Club::with_deadline().await;
            for (step, hours_left) in [(error, 23), (-error, 22)] {
                if !is_running {
                    club.umpire.close().await;
                }
                club.clock.misset(step);
                if !is_running {
                    club.restart(MINUTE).await;
                }
                assert_eq!(club.time_left().await, hours_left * HOUR);
                club.wait(HOUR).await;
            }
        }
    }
}

#[tokio::test]
async fn a_bot_that_was_frozen_does_not_count_the_time() {
    let (mut club, _) = Club::with_deadline().await;
    let umpire = club.umpire.clone();
    let clocks = tokio::spawn(async move { umpire.run().await });
    tokio::task::yield_now().await;
    for frozen in [MINUTE, 2 * DAY] {
        club.clock.advance(frozen);
        assert_eq!(club.time_left().await, 23 * HOUR);
    }
    clocks.abort();
}

#[tokio::test]
async fn no_clock_runs_while_another_program_holds_the_write_lock() {
    let (mut club, game) = Club::with_deadline().await;
    let other = SqliteConnection::connect(&url(club.folder.path())).await;
    let mut other = other.unwrap();
    let lock = sqlx::query("BEGIN IMMEDIATE");
    lock.execute(&mut other).await.unwrap();

    club.clock.advance(20);
    let refusal = club.act(BOB, game, Act::Orders("pass".into())).await;
    club.clock.advance(2 * DAY);
    other.close().await.unwrap();
    assert_eq!(club.time_left().await, 23 * HOUR);
    refuses(&refusal, "no clock is running");

    club.wait(HOUR).await;
    assert_eq!(club.time_left().await, 22 * HOUR);
}

#[tokio::test]
async fn no_clock_runs_while_a_table_that_orders_need_is_failing_though_nobody_has_tried() {
    for fail in [
        "CREATE TRIGGER broken BEFORE INSERT ON history BEGIN SELECT RAISE(ABORT, 'no'); END",
        "CREATE TRIGGER broken BEFORE INSERT ON outbox BEGIN SELECT RAISE(ABORT, 'no'); END",
    ] {
        let (mut club, _) = Club::with_deadline().await;
        club.sql(fail).await;
        for _ in 0..2 {
            club.clock.advance(DAY);
            let _ = club.umpire.tick().await;
        }
        club.sql("DROP TRIGGER broken").await;
        assert_eq!(club.time_left().await, 23 * HOUR);
    }
}
