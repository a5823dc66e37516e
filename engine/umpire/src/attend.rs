//! What happens without being asked: clocks run, and the computer gives its orders.

use std::time::Duration;

use tokio::task::JoinHandle;

use crate::{
    Fault, GameId, Problem, Realm, Umpire,
    clock::MINUTE,
    record::{Pause, Stage},
    story::Hand,
    umpire::lock,
};

/// How often the time is written down, which bounds the downtime that a crash can overstate.
const PULSE: i64 = 30;
/// A longer silence than this from a running bot means that its machine was asleep.
const LAPSE: i64 = 2 * MINUTE;
/// The faults in a row after which a game is paused, and the seconds between tries.
const FAULTS: u8 = 3;
const RETRY: i64 = 2;

/// How long the bot has been down in all.
pub(crate) struct Uptime {
    down: i64,
    /// Since when nobody has been able to play, for either reason.
    offline_since: Option<i64>,
    is_disconnected: bool,
    is_disk_full: bool,
    pulse: i64,
}

impl Uptime {
    /// Counts the time since the stored pulse as downtime.
    pub fn after(stored: Option<(i64, i64)>, now: i64) -> Uptime {
        let down = stored.map_or(0, |(pulse, down)| down + (now - pulse).max(0));
        Uptime {
            down,
            offline_since: None,
            is_disconnected: false,
            is_disk_full: false,
            pulse: now,
        }
    }

    pub fn down(&self, now: i64) -> i64 {
        self.down + self.offline_since.map_or(0, |since| (now - since).max(0))
    }
}

impl Umpire {
    /// While the bot is offline nobody can play, so no clock runs.
    pub fn set_online(&self, online: bool) {
        self.change_uptime(|uptime| uptime.is_disconnected = !online);
    }

    /// Nor can anyone play while nothing can be written. The next pulse that can be ends that.
    pub(crate) fn heed(&self, fault: &Fault) {
        if let Fault::Disk(_) = fault {
            self.change_uptime(|uptime| uptime.is_disk_full = true);
        }
    }

    fn change_uptime(&self, change: impl FnOnce(&mut Uptime)) {
        let (now, mut uptime) = (self.0.clock.unix_seconds(), lock(&self.0.uptime));
        uptime.down = uptime.down(now);
        change(&mut uptime);
        uptime.offline_since = (uptime.is_disconnected || uptime.is_disk_full).then_some(now);
    }

    pub(crate) async fn pulse(&self) -> Result<(), Fault> {
        let now = self.now();
        lock(&self.0.uptime).pulse = now.unix;
        if self.0.realm == Realm::Chat {
            let saved = self.store().save_uptime(now.unix, now.unix - now.moment.0);
            saved.await.inspect_err(|fault| self.heed(fault))?;
        }
        self.change_uptime(|uptime| uptime.is_disk_full = false);
        Ok(())
    }

    /// Runs clocks and computer seats for ever.
    pub async fn run(&self) {
        let mut last = self.0.clock.unix_seconds();
        loop {
            let now = self.0.clock.unix_seconds();
            if now - last > LAPSE {
                let mut uptime = lock(&self.0.uptime);
                uptime.down += if uptime.offline_since.is_none() {
                    now - last
                } else {
                    0
                };
            }
            last = now;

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
        let is_disk_full = lock(&self.0.uptime).is_disk_full;
        if is_disk_full && self.pulse().await.is_err() {
            return Ok(Vec::new());
        }

        let now = self.now();
        let mut chores = None;
        if now.unix - lock(&self.0.uptime).pulse >= PULSE {
            self.pulse().await?;
            chores = self.keep_up().await?;
        }
        let campaigns = self.wake_campaigns().await?;
        let woken = self.store().woken(now.moment).await?;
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
        // A full disk is no reason to pause the game.
        if !matches!(result, Ok(()) | Err(Problem::Fault(Fault::Disk(_)))) {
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
        change.run_clocks(&profiles)?;
        if change.game.computer_due().is_none() {
            change.record().faults = None;
        }
        self.commit(change).await?;

        loop {
            let game = self.game(id).await?;
            let Some(seat) = game.computer_due() else {
                return Ok(());
            };

            let viewer = game.viewer_at(seat);
            let order = self.computer_order(&game, seat).await?;

            let mut change = self.begin(id).await?;
            let unchanged = change.game.viewer_at(seat) == viewer
                && !change.game.shown.differs_for(&*game.shown, viewer);
            if unchanged && change.game.computer_due() == Some(seat) {
                let taken = change
                    .take_order(seat, change.game.held_with(seat), Hand::Computer, &order)
                    .map_err(|_| Fault::OwnOrder)?;
                change.advance(crate::change::Taken {
                    undoable: false,
                    ..taken
                });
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
        change.record().faults = Some((count, change.now.moment.plus(RETRY)));
        if count >= FAULTS && change.game.record.stage == Stage::Running {
            change.pause(Pause::Faulty);
        }
        Ok(self.commit(change).await?)
    }
}
