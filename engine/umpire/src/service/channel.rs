//! What is kept for a channel apart from its games, and the one way to change it.

use sandtable_core::luck::{Committed, Positions, Seed};

use super::umpire::entropy;
use crate::{
    Caller, ChannelId, Fault, Problem, Queue, Screen, Umpire,
    deck::channel::ChannelState,
    model::{eraser::Eraser, fault::refuse, outbox::OutboxRow, post::Done, record::REMEMBERED},
    store::Batch,
};

pub(crate) const REPEATED: &str = "That has already been done.";

/// Luck straight from the system, which has nothing to do with any game's.
pub(crate) fn fresh_luck() -> Result<Committed, Fault> {
    Ok(Committed::new(&Seed(entropy()?), &[], Positions::new()))
}

impl Umpire {
    async fn upgraded_channel(&self, channel: ChannelId) -> Result<ChannelState, Fault> {
        let mut state = self.store().channel_state(channel).await?;
        if let Some(pack) = state.pack.take() {
            state.deck = Some(pack.upgraded(&mut fresh_luck()?));
        }
        Ok(state)
    }

    pub(crate) async fn erase_from_channel(
        &self,
        channel: ChannelId,
        eraser: &mut Eraser,
    ) -> Result<(), Fault> {
        let _turn = self.turn_in(Queue::Channel(channel)).await;
        let (mut state, mut batch) = (self.upgraded_channel(channel).await?, Batch::default());
        state.deck = state.deck.and_then(|deck| deck.erased(eraser));
        state.votes.retain_mut(|vote| vote.erase(eraser));
        batch.rewrite_channel(channel, &state);
        self.store().write(batch).await
    }

    /// Changes a channel's state and queues its posts in one transaction, and only then answers.
    pub(crate) async fn change_channel(
        &self,
        caller: &Caller,
        work: impl FnOnce(&mut ChannelState) -> Result<Done, Problem>,
    ) -> Result<Screen, Problem> {
        let _turn = self.turn_in(Queue::Channel(caller.channel)).await;
        let mut state = self.upgraded_channel(caller.channel).await?;
        if state.interactions.contains(&caller.interaction) {
            refuse!("{REPEATED}");
        }
        let Done { answer, posts } = work(&mut state)?;

        if !posts.is_empty() {
            state.interactions.push_front(caller.interaction);
            state.interactions.truncate(REMEMBERED);
        }
        let (mut batch, mut queues) = (Batch::default(), Vec::new());
        batch.save_channel(caller, &state);
        for (queue, screen) in posts {
            let author = caller.person.id;
            batch.enqueue(queue, None, &OutboxRow::aside(screen, author));
            queues.push(queue);
        }
        self.write(batch, queues).await?;
        Ok(answer)
    }
}
