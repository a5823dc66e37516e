//! The bot's removal from a server. Its games stand still, and are deleted unless the bot is added
//! back in time.

use tracing::{error, info, warn};

use crate::{
    Fault, Problem, ServerId, Umpire,
    model::{clock::DAY, record::KEPT_DAYS},
    play::change::Change,
};

impl Umpire {
    /// Catches up with what happened while nobody was listening. `is_in` says whether the bot is in
    /// a server, or `None` if it cannot tell.
    pub async fn call_roll(&self, is_in: impl Fn(ServerId) -> Option<bool>) -> Result<(), Fault> {
        // Later news waits until the roll is done, and so has the last word.
        let _turn = self.0.moving.lock().await;
        for server in self.store().servers().await? {
            match is_in(server) {
                Some(true) => self.come_back(server).await?,
                Some(false) => self.depart(server).await?,
                None => {}
            }
        }
        Ok(())
    }

    /// It may be told twice, which also mends a removal that was cut short.
    pub async fn removed_from(&self, server: ServerId) -> Result<(), Fault> {
        let _turn = self.0.moving.lock().await;
        self.depart(server).await
    }

    /// It does nothing unless the bot had been removed.
    pub async fn added_to(&self, server: ServerId) -> Result<(), Fault> {
        let _turn = self.0.moving.lock().await;
        self.come_back(server).await
    }

    async fn depart(&self, server: ServerId) -> Result<(), Fault> {
        if !self.store().has_left(server).await? {
            warn!(
                "The bot is no longer in server {}. Its games stand still, and are deleted in {KEPT_DAYS} days unless the bot is added back.",
                server.0
            );
            let now = self.now().moment;
            self.store().note_departure(server, now).await?;
        }
        self.change_games_in(server, Change::strand).await
    }

    async fn come_back(&self, server: ServerId) -> Result<(), Fault> {
        if self.store().has_left(server).await? {
            self.change_games_in(server, Change::rescue).await?;
            self.store().cancel_departure(server).await?;
            info!("The bot is back in server {}, whose games go on.", server.0);
        }
        Ok(())
    }

    async fn change_games_in(&self, server: ServerId, act: fn(&mut Change)) -> Result<(), Fault> {
        for id in self.store().open_games_in(server).await? {
            match self.begin(id).await {
                Ok(mut change) if change.game.record.is_open() => {
                    act(&mut change);
                    self.commit(change).await?;
                }
                Ok(_) => {}
                Err(problem @ (Problem::Refused(_) | Problem::Fault(Fault::Unreadable(_)))) => {
                    error!(game = %id, %problem, "a game cannot be stopped or started");
                }
                Err(Problem::Fault(fault)) => return Err(fault),
            }
        }
        Ok(())
    }

    /// The servers whose time is up.
    pub(crate) async fn long_gone(&self) -> Result<Vec<ServerId>, Fault> {
        let latest = self.now().moment.plus(-KEPT_DAYS * DAY);
        self.store().left_by(latest).await
    }

    /// Deletes all that was theirs, a game at a time so that other servers' orders hardly wait.
    pub(crate) async fn delete_long_gone(&self) -> Result<(), Fault> {
        let _turn = self.0.moving.lock().await;
        for server in self.long_gone().await? {
            self.store().delete_belongings(server).await?;
            for id in self.store().games_in(server, 0, u32::MAX).await? {
                let _turn = self.turn(id).await;
                self.store().delete_game(id).await?;
                self.evict(id);
            }
            self.store().cancel_departure(server).await?;
            self.sweep().await;
            info!("All that was kept for server {} is deleted.", server.0);
        }
        Ok(())
    }
}
