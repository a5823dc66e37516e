//! Finds a scenario's estimate, or has it worked out where no tap waits for it.

use std::{sync::Arc, time::Duration};

use sandtable_core::file::Problems;
use sandtable_games::{Estimate, Forces, Rules};

use super::{umpire::lock, uploads::id_for};
use crate::{
    Caller, Fault, Problem, ServerId, Summary, Umpire,
    model::{game::Game, outbox::OutboxRow, record::Stage},
};

/// How long a file is played for, to see how long people would take.
const BUDGET: Duration = Duration::from_secs(2);

/// It takes seconds, and may panic.
pub(crate) fn summarise(
    rules: &dyn Rules,
    text: &str,
    is_shared: bool,
) -> Result<Summary, Problems> {
    let forces = if is_shared {
        Forces::Open
    } else {
        Forces::Secret
    };
    let estimate = Estimate::of(text, forces, Some(BUDGET))?;
    Ok(Summary::of(rules.heading(), Some(estimate)))
}

impl Umpire {
    /// The estimate of the built-in scenario or upload that has this text, if there is one.
    pub(crate) async fn known_estimate(
        &self,
        server: Option<ServerId>,
        title: &str,
        text: &str,
    ) -> Result<Option<Estimate>, Fault> {
        let built_in = self.library().scenarios().iter().find(|it| it.text == text);
        Ok(match (built_in, server) {
            (Some(listed), _) => listed.summary.estimate,
            (None, Some(server)) => (self.store().summary(server, &id_for(title), text).await?)
                .and_then(|it| it.estimate),
            (None, None) => None,
        })
    }

    /// Starts on the estimate of a lobby that has none, since its file is older than estimates or
    /// has been replaced. If that fails, it is tried again when the lobby next changes.
    pub(crate) fn estimate_later(&self, game: &Arc<Game>) {
        let lacks_one = game.record.stage == Stage::Lobby && game.record.estimate.is_none();
        if !lacks_one || game.record.is_map() || !lock(&self.0.estimating).insert(game.id) {
            return;
        }
        let (umpire, game) = (self.clone(), game.clone());
        tokio::spawn(async move {
            if let Err(problem) = umpire.estimate(&game).await {
                tracing::warn!(game = %game.id, %problem, "a lobby goes without its estimate");
            }
            lock(&umpire.0.estimating).remove(&game.id);
        });
    }

    async fn estimate(&self, game: &Game) -> Result<(), Problem> {
        let (record, text) = (&game.record, &game.source.text);
        let opener = Caller {
            server: record.server,
            ..Caller::local(record.opener.clone(), record.opening)
        };
        let upload = self
            .upload_behind(record.server, game.title(), text)
            .await?;
        let is_shared = !record.unshared && upload.is_some_and(|it| it.shared);
        let (rules, source) = (game.rules.clone(), game.source.clone());
        let summary = self.vet(&opener, move || summarise(&*rules, &source.text, is_shared));
        let summary = (summary.await?).map_err(|_| Fault::Unreadable("scenario"))?;
        if let Some(server) = record.server {
            let id = id_for(game.title());
            self.store()
                .save_summary(server, &id, text, &summary)
                .await?;
        }

        let mut change = self.begin(game.id).await?;
        if change.game.record.stage == Stage::Lobby {
            change.record().estimate = summary.estimate;
            change.post(OutboxRow::Lobby);
        }
        Ok(self.commit(change).await?)
    }
}
