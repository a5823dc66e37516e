//! Runs the checks on an upload where neither a panic nor an endless loop can harm the bot.

use std::time::Duration;

use sandtable_core::Refusal;
use tokio::time::timeout;

use crate::{
    Caller, Umpire, in_background,
    model::fault::refuse,
    service::quota::{Client, Denied, Pool},
};

/// How long an upload waits for its turn, and then for its checks.
const PATIENCE: Duration = Duration::from_secs(25);

impl Umpire {
    /// Checks an untrusted file, at the cost of the caller's and their server's quotas.
    pub(crate) async fn vet<T: Send + 'static>(
        &self,
        caller: &Caller,
        check: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let client = Client {
            user: Some(caller.person.id),
            server: caller.server,
        };
        contain(&self.0.examiners, client, PATIENCE, check).await
    }
}

/// The work has a thread of its own, since the runtime would wait for one of its pool's before it
/// stopped. It keeps its shift until it really ends, which bounds the threads that can be lost.
async fn contain<T: Send + 'static>(
    pool: &Pool,
    client: Client,
    patience: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let shift = match pool.shift(client, patience).await {
        Ok(shift) => shift,
        Err(Denied::Busy) => refuse!("I am busy checking other files. Try again in a minute."),
        Err(Denied::Spent) => refuse!(
            "Checking files has taken all the time that you, or this server, may have for now. Try again in ten minutes."
        ),
    };
    let work = in_background(move || {
        let _shift = shift;
        work()
    });
    match timeout(patience, work).await {
        Ok(Ok(result)) => Ok(result),
        Ok(Err(_)) => {
            tracing::error!("the rules panicked in the trial of an upload");
            refuse!(
                "The rules broke down in a trial game, so the file was not saved. That is a fault of mine: please send the file to whoever runs this bot."
            )
        }
        Err(_) => refuse!(
            "A trial game was too slow, so the file was not saved. Try a smaller map or fewer pieces."
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clock, Quota, UserId};

    #[tokio::test]
    async fn a_panic_or_a_hang_is_a_refusal_and_holds_up_only_its_author() {
        let pool = &Pool::new(&Clock::default(), Quota::minutes(9, 9), 2, 1);
        let [ann, bob] = [1, 2].map(|user| Client {
            user: Some(UserId(user)),
            server: None,
        });
        let (long, short) = (Duration::from_secs(60), Duration::from_millis(20));
        let panicked = contain::<()>(pool, ann, long, || panic!("on purpose")).await;
        assert!(panicked.unwrap_err().reason.contains("broke down"));
        assert_eq!(contain(pool, ann, long, || 7).await, Ok(7));

        let (release, held) = std::sync::mpsc::channel::<()>();
        let hung = contain(pool, ann, short, move || held.recv()).await;
        assert!(hung.unwrap_err().reason.contains("too slow"));
        let queued = contain(pool, ann, short, || 7).await;
        assert!(queued.unwrap_err().reason.contains("busy"));
        assert_eq!(contain(pool, bob, long, || 7).await, Ok(7));
        drop(release);
        assert_eq!(contain(pool, ann, long, || 7).await, Ok(7));
    }
}
