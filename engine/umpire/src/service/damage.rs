//! Gets rid of what is stored but cannot be read, so that it holds nobody up.

use crate::{
    Caller, ChannelId, Fault, GameId, Problem, Queue, Screen, ServerId, Text, Umpire,
    model::{fault::refuse, outbox::OutboxRow, record::Stage, screen::text},
    own,
    store::{Batch, Damaged},
};

impl Umpire {
    /// Deletes a damaged game or campaign of the server that the caller manages.
    pub(crate) async fn discard_damaged(
        &self,
        moderator: &Caller,
        id: GameId,
    ) -> Result<Screen, Problem> {
        let Some(server) = moderator.server.filter(|_| moderator.moderator) else {
            refuse!("That is for those with the Manage Server permission, in their own server.");
        };
        let (kind, channel) = match self.store().damaged(server, id).await? {
            Some(Damaged::Game) => ("Game", self.discard_game(id).await?),
            Some(Damaged::Campaign) => ("Campaign", self.discard_campaign(id).await?),
            None => refuse!("Nothing here with the code {id} is damaged."),
        };
        let news = format!("{kind} {id} was damaged, and a moderator has deleted it. I am sorry.");
        let (screen, author) = (Screen::saying(news), moderator.person.id);
        let queue = Queue::Channel(channel.unwrap_or(moderator.channel));
        let mut batch = Batch::default();
        batch.enqueue(queue, None, &OutboxRow::aside(screen, author));
        self.write(batch, vec![queue]).await?;
        Ok(Screen::saying(
            "It is deleted, and its channel has been told.",
        ))
    }

    /// Its campaign can fight the battle again. Gives its thread or channel, if that is known.
    async fn discard_game(&self, id: GameId) -> Result<Option<ChannelId>, Fault> {
        if let Some(campaign) = self.store().campaign_awaiting(id).await? {
            let _turn = self.turn(campaign).await;
            if let Ok(Some(mut ledger)) = self.store().ledger(campaign).await {
                ledger.battle.take_if(|(game, _)| *game == id);
                let mut batch = Batch::default();
                batch.save_campaign(&ledger);
                self.store().write(batch).await?;
            }
        }

        let _turn = self.turn(id).await;
        let stored = self.store().record(id).await.unwrap_or_default();
        let thread = self.store().place(id).await?.thread;
        self.store().delete_game(id).await?;
        self.evict(id);
        Ok(thread.or(stored.map(|(_, record)| record.channel)))
    }

    /// Its battle goes on as a game like any other. Gives its channel, if that is known.
    async fn discard_campaign(&self, id: GameId) -> Result<Option<ChannelId>, Fault> {
        let _turn = self.turn(id).await;
        if let Some(battle) = self.store().battle_of(id).await?
            && let Ok(mut change) = self.begin(battle).await
        {
            change.record().campaign = None;
            self.commit(change).await?;
        }
        let ledger = self.store().ledger(id).await.unwrap_or_default();
        self.store().delete_campaign(id).await?;
        Ok(ledger.map(|ledger| ledger.channel))
    }

    /// A line for each of these games, and of the server's unfinished campaigns, that will not open.
    pub(crate) async fn damage_report(
        &self,
        server: ServerId,
        games: &[GameId],
    ) -> Result<Text, Fault> {
        let is_damaged = |problem| matches!(problem, Problem::Fault(Fault::Unreadable(_)));
        let mut names = Vec::new();
        for &id in games {
            if self.game(id).await.is_err_and(is_damaged) {
                names.push(format!("Game {id}"));
            }
        }
        for id in self.store().unfinished_campaigns_in(server).await? {
            if self.campaign(id).await.is_err_and(is_damaged) {
                names.push(format!("Campaign {id}"));
            }
        }
        let line = |name| text![name, " is damaged. ", own("/server end"), " deletes it."];
        Ok(Text::joined(names.into_iter().map(line), "\n"))
    }

    /// Queues again whatever a game may be waiting on, since one of its posts cannot be read.
    pub(crate) async fn repost(self, id: GameId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        if change.game.record.stage == Stage::Lobby {
            change.post(OutboxRow::Lobby);
        }
        change.table_stale = true;
        change.call_again();
        Ok(self.commit(change).await?)
    }
}
