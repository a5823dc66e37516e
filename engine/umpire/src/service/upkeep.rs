//! The chores that belong to no game, which are looked into at each pulse.

use std::sync::atomic::Ordering;

use tokio::task::JoinHandle;

use crate::{Fault, Realm, Umpire};

impl Umpire {
    /// Starts whatever is due, if anything is.
    pub(crate) async fn keep_up(&self) -> Result<Option<JoinHandle<()>>, Fault> {
        for pool in [&self.0.examiners, &self.0.erasers] {
            pool.tidy();
        }
        self.0.limiter.tidy(self.now().moment);
        let is_due = self.0.realm == Realm::Chat
            && (self.0.unswept.load(Ordering::SeqCst)
                || !self.long_gone().await?.is_empty()
                || !self.store().spare_images(self.now().unix).await?.is_empty());

        let umpire = self.clone();
        let chores = async move {
            if let Err(fault) = umpire.delete_long_gone().await {
                tracing::error!(%fault, "a former server's games cannot be deleted");
            }
            let turn = umpire.0.saving_files.lock().await;
            if let Err(fault) = umpire.delete_spare_images().await {
                tracing::error!(%fault, "the images that nothing needs cannot be deleted");
            }
            drop(turn);
            umpire.sweep().await;
        };
        Ok(is_due.then(|| tokio::spawn(chores)))
    }

    /// Gets what has been deleted out of the database's files: now, or else at a later pulse.
    pub(crate) async fn sweep(&self) {
        self.0.unswept.store(false, Ordering::SeqCst);
        let swept = self.store().sweep().await;
        if let Err(fault) = &swept {
            tracing::warn!(%fault, "the WAL cannot be emptied");
        }
        if !matches!(swept, Ok(true)) {
            self.0.unswept.store(true, Ordering::SeqCst);
        }
    }
}
