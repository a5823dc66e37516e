//! What happens without being asked: clocks run, and the computer gives its orders.

use std::time::Duration;

use tokio::task::JoinHandle;

use super::umpire::lock;
use crate::{
    Fault, GameId, Problem, Umpire,
    model::{
        clock::MINUTE,
        record::{Pause, Stage},
        story::Hand,
    },
    play::change::{Change, Taken},
};

/// The faults in a row after which a game is paused, and the seconds between tries.
const FAULTS: u8 = 3;
const RETRY: i64 = 2;

impl Umpire {
    /// Runs clocks and computer seats for ever.
    pub async fn run(&self) {
        self.watch_time();
        loop {
            if let Err(fault) = self.wake_games().await {
                tracing::error!(%fault, "games that need attention cannot be listed");
            }
            let _ = tokio::time::timeout(Duration::from_secs(1), self.0.bell.notified()).await;
        }
    }

    /// Does all that is due now, and says whether there was anything. A front end without [`Umpire::run`]
    /// calls this instead.
    pub async fn tick(&self) -> Result<bool, Fault> {
        let tasks = self.wake_games().await?;
        let any = !tasks.is_empty();
        for task in tasks {
            task.await?;
        }
        Ok(any)
    }

    async fn wake_games(&self) -> Result<Vec<JoinHandle<()>>, Fault> {
        // The computer would think, and the log grow, for nothing.
        if self.is_stalled() && self.pulse().await.is_err() {
            return Ok(Vec::new());
        }

        let mut chores = None;
        if self.is_pulse_due() {
            self.pulse().await?;
            chores = self.keep_up().await?;
        }
        let campaigns = self.wake_campaigns().await?;
        let woken = self.store().woken(self.now().moment).await?;
        let idle = woken
            .into_iter()
            .filter(|&game| lock(&self.0.attending).insert(game));
        Ok(idle
            .map(|game| tokio::spawn(self.clone().attend(game)))
            .chain(campaigns)
            .chain(chores)
            .collect())
    }

    async fn attend(self, id: GameId) {
        // The work is a task of its own, so that a panic in the rules ends only that task.
        let result = tokio::spawn(self.clone().catch_up(id))
            .await
            .unwrap_or_else(|panic| Err(Fault::from(panic).into()));
        if let Err(problem) = &result {
            tracing::error!(game = %id, %problem, "an automatic step faulted");
        }
        // A full disk or a locked database is no reason to pause the game.
        let is_stalled = matches!(&result, Err(Problem::Fault(fault)) if fault.stops_every_write());
        if result.is_err() && !is_stalled {
            let counted = tokio::spawn(self.clone().count_fault(id)).await;
            if !matches!(counted, Ok(Ok(()))) {
                // The game cannot even be paused. It is left as it is, and tried again later.
                let _ = self
                    .store()
                    .let_sleep(id, self.now().moment.plus(10 * MINUTE))
                    .await;
            }
        }
        lock(&self.0.attending).remove(&id);
        // An order may have come after the last look and found this game still being attended to.
        if result.is_ok() {
            self.0.bell.notify_one();
        }
    }

    async fn catch_up(self, id: GameId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        if (change.game.record.expiry()).is_some_and(|expiry| expiry <= change.now.moment) {
            self.store().delete_game(id).await?;
            self.evict(id);
            return Ok(());
        }
        let profiles = self.profiles(&change.game).await?;
        change.run(|it| Ok(it.run_clocks(&profiles)?)).await?;
        let mut battles = change.game.battles_due().into_iter();
        if change.game.computer_due().is_none() && battles.all(|(_, due)| due > change.now.moment) {
            change.record().faults = None;
        }
        self.commit(change).await?;

        loop {
            let game = self.game(id).await?;
            let Some(seat) = game.computer_due() else {
                if let Some(campaign) = game.record.owes_report() {
                    self.report_battle(id, campaign).await?;
                } else if self.attend_battles(&game).await? {
                    continue;
                }
                return Ok(());
            };

            let viewer = game.viewer_at(seat);
            let order = self.computer_order(&game, seat).await?;

            let mut change = self.begin(id).await?;
            let unchanged = change.game.viewer_at(seat) == viewer
                && !change.game.shown.differs_for(&*game.shown, viewer);
            if unchanged && change.game.computer_due() == Some(seat) {
                let order = |change: &mut Change| {
                    let held = change.game.held_with(seat);
                    let taken = change
                        .take_order(seat, held, Hand::Computer, &order)
                        .map_err(|_| Fault::OwnOrder)?;
                    change.advance(Taken {
                        undoable: false,
                        ..taken
                    });
                    Ok(())
                };
                change.run(order).await?;
                change.record().faults = None;
                self.commit(change).await?;
            }
        }
    }

    async fn count_fault(self, id: GameId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        let count = change
            .game
            .record
            .faults
            .map_or(0, |(count, _)| count)
            .saturating_add(1);
        let retry = change.now.moment.plus(RETRY);
        change.record().faults = Some((count, retry));
        if count >= FAULTS && change.game.record.stage == Stage::Running {
            change.pause(Pause::Faulty);
        }
        Ok(self.commit(change).await?)
    }
}
