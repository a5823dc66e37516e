//! Runs the checks on an upload where neither a panic nor an endless loop can harm the bot.

use std::{sync::Arc, thread, time::Duration};

use sandtable_core::{Refusal, file::Problems};
use tokio::{
    sync::{Semaphore, oneshot},
    time::timeout,
};

use super::{Genre, genre::Vetted};
use crate::{Umpire, fault::refuse};

/// How long an upload waits for its turn, and then for its checks.
const PATIENCE: Duration = Duration::from_secs(25);

impl Umpire {
    pub(super) async fn vet(
        &self,
        genre: Genre,
        text: String,
        scenarios: Vec<Result<String, Refusal>>,
    ) -> Result<Result<Vetted, Problems>, Refusal> {
        contain(self.0.examiners.clone(), PATIENCE, move || {
            genre.examine(&text, scenarios)
        })
        .await
    }
}

/// The work has a thread of its own, since the runtime would wait for one of its pool's before it
/// stopped. It keeps its permit until it really ends, which bounds the threads that can be lost.
async fn contain<T: Send + 'static>(
    permits: Arc<Semaphore>,
    patience: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let Ok(Ok(permit)) = timeout(patience, permits.acquire_owned()).await else {
        refuse!("I am busy checking other files. Try again in a minute.");
    };
    let (answer, answered) = oneshot::channel();
    thread::spawn(move || {
        let _permit = permit;
        // Nobody may be waiting any longer.
        let _ = answer.send(work());
    });
    match timeout(patience, answered).await {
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

    #[tokio::test]
    async fn a_panic_or_a_hang_is_a_refusal() {
        let permits = Arc::new(Semaphore::new(1));
        let (long, short) = (Duration::from_secs(60), Duration::from_millis(20));
        let panicked = contain::<()>(permits.clone(), long, || panic!("on purpose")).await;
        assert!(panicked.unwrap_err().reason.contains("broke down"));
        assert_eq!(contain(permits.clone(), long, || 7).await, Ok(7));

        let permits = Arc::new(Semaphore::new(1));
        let (release, held) = std::sync::mpsc::channel::<()>();
        let hung = contain(permits.clone(), short, move || held.recv()).await;
        assert!(hung.unwrap_err().reason.contains("too slow"));
        let queued = contain(permits.clone(), short, || 7).await;
        assert!(queued.unwrap_err().reason.contains("busy"));
        drop(release);
        assert_eq!(contain(permits, long, || 7).await, Ok(7));
    }
}
