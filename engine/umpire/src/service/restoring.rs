//! Gives fresh luck to every game of a database that has been put back from a copy.

use tokio::task::JoinSet;

use super::umpire::entropy;
use crate::{Fault, GameId, Problem, Umpire, model::record::Stage, play::change::Change};

/// How many games share a commit.
const AT_ONCE: usize = 64;

impl Umpire {
    /// Deals with every restored game. One that is damaged stays marked, and holds up no other.
    pub(crate) async fn reseed_restored(&self) -> Result<(), Fault> {
        let games = self.store().restored_games().await?;
        if !games.is_empty() {
            tracing::warn!(
                "The database is a restored copy. Its open games get fresh luck, and their players are told."
            );
        }
        for some in games.chunks(AT_ONCE) {
            let tasks = some.iter().map(|&id| self.clone().reseed(id));
            let mut tasks = JoinSet::from_iter(tasks);
            while let Some(ended) = tasks.join_next().await {
                match ended.unwrap_or_else(|panic| Err(Fault::from(panic).into())) {
                    Ok(()) => {}
                    Err(Problem::Fault(fault)) if fault.may_pass() => return Err(fault),
                    Err(problem) => tracing::error!(%problem, "a restored game cannot be read"),
                }
            }
        }
        Ok(())
    }

    async fn reseed(self, id: GameId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        change.batch().settle_restored(id);
        match change.game.record.stage {
            Stage::Lobby => change.run(Change::reseal_lobby).await?,
            Stage::Running => {
                let random = u16::from_le_bytes(entropy()?);
                change.run(|it| it.announce_restore(random)).await?;
            }
            Stage::Closed(_) | Stage::Over(_) => {}
        }
        Ok(self.commit(change).await?)
    }
}
