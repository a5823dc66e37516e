//! What is kept for a channel apart from its games, and the one way to change it.

use std::collections::VecDeque;

use sandtable_core::{
    luck::{Committed, Positions, Seed},
    prose,
};
use serde::{Deserialize, Serialize};

use crate::{
    Caller, ChannelId, Fault, Lane, Problem, Screen, Umpire,
    deck::{Deck, FirstDeck},
    fault::refuse,
    forgetting::Eraser,
    outbox::Errand,
    record::REMEMBERED,
    store::Batch,
    umpire::entropy,
};

pub(crate) const REPEATED: &str = "That has already been done.";

/// What is stored for a channel, in the column of this name.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Kit {
    /// The latest interactions that were acted on.
    interactions: VecDeque<u64>,
    #[serde(default)]
    pub deck: Option<Deck>,
    /// A deck in format 1, which becomes `deck` when it is next used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pack: Option<FirstDeck>,
}

/// The caller's private answer, and what others are sent.
pub(crate) struct Done {
    pub answer: Screen,
    pub posts: Vec<(Lane, Screen)>,
}

/// Luck straight from the system, which has nothing to do with any game's.
pub(crate) fn fresh_luck() -> Result<Committed, Fault> {
    Ok(Committed::new(&Seed(entropy()?), &[], Positions::new()))
}

/// A user's words with single spaces, and nothing that would turn the text after them around.
pub(crate) fn one_line(typed: &str) -> String {
    let is_unseen =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    prose::join(typed.replace(is_unseen, " ").split_whitespace(), " ")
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
