//! What must be done outside a game to make a change to it true.

use std::sync::Arc;

use sandtable_core::chance::Script;
use sandtable_games::Position;

use crate::{
    Queue, Screen, UserId,
    model::{clock::Moment, outbox::OutboxRow, story::Story},
};

/// They are carried out in order.
#[derive(Clone)]
pub(crate) enum Effect {
    /// Stores the game for the first time.
    Create,
    AddStep(u32, Arc<dyn Position>, Arc<Story>),
    RewordStep(u32, Arc<Story>),
    DropStepsAfter(u32),
    Post(Queue, OutboxRow),
    /// Posts in the game's thread, and pings those of these users whom `by` has not pinged too often.
    Summon {
        by: UserId,
        screen: Screen,
        users: Vec<UserId>,
    },
    /// These users have agreed to play together, so their pings were welcome.
    Welcome(Vec<UserId>),
    /// Has the game's courier try again.
    Retry,
    /// This is what is left of the luck that was given.
    LuckLeft(Script),
    /// Stores the record, and when the game next needs attention.
    Save(Option<Moment>),
    /// The game is now on these users' lists, and nobody else's.
    SetParties(Vec<UserId>),
    /// The game is no longer open.
    End,
}
