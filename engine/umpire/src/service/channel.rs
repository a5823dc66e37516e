//! What is kept for a channel apart from its games, and the one way to change it.

use sandtable_core::luck::{Committed, Positions, Seed};

use super::umpire::entropy;
use crate::{
    Caller, ChannelId, Fault, Lane, Problem, Screen, Umpire,
    deck::channel::Kit,
    model::{eraser::Eraser, fault::refuse, outbox::Errand, post::Done, record::REMEMBERED},
    store::Batch,
};

pub(crate) const REPEATED: &str = "That has already been done.";

/// Luck straight from the system, which has nothing to do with any game's.
pub(crate) fn fresh_luck() -> Result<Committed, Fault> {
    Ok(Committed::new(&Seed(entropy()?), &[], Positions::new()))
}

impl Umpire {
    async fn upgraded_kit(&self, channel: ChannelId) -> Result<Kit, Fault> {
        let mut kit = self.store().kit(channel).await?;
        if let Some(pack) = kit.pack.take() {
            kit.deck = Some(pack.upgraded(&mut fresh_luck()?));
        }
        Ok(kit)
    }

    pub(crate) async fn erase_from_kit(
        &self,
        channel: ChannelId,
        eraser: &mut Eraser,
    ) -> Result<(), Fault> {
        let _turn = self.turn_in(Lane::Channel(channel)).await;
        let (mut kit, mut batch) = (self.upgraded_kit(channel).await?, Batch::default());
        kit.deck = kit.deck.and_then(|deck| deck.erased(eraser));
        batch.rewrite_kit(channel, &kit);
        self.store().write(batch).await
    }

    /// Changes a channel's kit and queues its posts in one transaction, and only then answers.
    pub(crate) async fn use_kit(
        &self,
        caller: &Caller,
        work: impl FnOnce(&mut Kit) -> Result<Done, Problem>,
    ) -> Result<Screen, Problem> {
        let _turn = self.turn_in(Lane::Channel(caller.channel)).await;
        let mut kit = self.upgraded_kit(caller.channel).await?;
        if kit.interactions.contains(&caller.interaction) {
            refuse!("{REPEATED}");
        }
        let Done { answer, posts } = work(&mut kit)?;

        if !posts.is_empty() {
            kit.interactions.push_front(caller.interaction);
            kit.interactions.truncate(REMEMBERED);
        }
        let (mut batch, mut lanes) = (Batch::default(), Vec::new());
        batch.save_kit(caller, &kit);
        for (lane, screen) in posts {
            let author = caller.person.id;
            batch.queue(lane, None, &Errand::aside(screen, author));
            lanes.push(lane);
        }
        self.write(batch, lanes).await?;
        Ok(answer)
    }
}
