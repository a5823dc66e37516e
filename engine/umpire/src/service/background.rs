//! Long work, which gives way to taps.

use thread_priority::ThreadPriority;

use crate::Fault;

/// Out of 99. On Linux it is a fortieth or so of a usual thread's share.
const PRIORITY: u8 = 7;

/// Gives this thread a low priority, for good.
pub fn give_way() {
    // Where the system refuses, the work merely competes with taps.
    let _ = PRIORITY
        .try_into()
        .map(|low| ThreadPriority::Crossplatform(low).set_for_current());
}

/// Does work on a thread of low priority. The caller bounds how many there are at once.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Fault> {
    // The runtime's own threads will not do, since only a privileged user could raise them again.
    let (done, result) = tokio::sync::oneshot::channel();
    let started = std::thread::Builder::new().spawn(move || {
        give_way();
        let _ = done.send(work());
    });
    started.map_err(|_| Fault::Panic)?;
    result.await.map_err(|_| Fault::Panic)
}

impl From<tokio::task::JoinError> for Fault {
    fn from(_: tokio::task::JoinError) -> Fault {
        Fault::Panic
    }
}
