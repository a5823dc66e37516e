//! The rows of the outbox, and what is noted of one while it is being posted.

use serde::{Deserialize, Serialize};

use crate::{ChannelId, GameId, Queue, Screen, UserId};

/// A row of the outbox. Live messages and pings are worded when they go out, so they are never
/// out of date.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum OutboxRow {
    Lobby,
    Thread,
    /// Adds a player or the umpire to the thread.
    Enrol(UserId),
    Table,
    /// Takes the table's place. The next table is a new message, so it is always at the foot.
    Recap(Screen),
    /// An empty place for the replay, above the last message. It takes over the table's id.
    #[serde(rename = "Screening")]
    ReplayPlaceholder,
    /// Puts the replay in its place. It is last in its queue, so nothing waits while it is drawn.
    Replay,
    Notice {
        screen: Screen,
        ping: Vec<UserId>,
    },
    /// A member's panel by DM or, in a game's queue, a ping in the thread.
    Call(UserId),
    Letter(Screen),
    /// The vote with this id, in its channel's queue.
    Vote(u64),
    /// Dice, cards or a campaign's news, in a row that has no game.
    Aside {
        screen: Screen,
        author: UserId,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        ping: Vec<UserId>,
    },
}

impl OutboxRow {
    pub fn aside(screen: Screen, author: UserId) -> OutboxRow {
        let ping = Vec::new();
        OutboxRow::Aside {
            screen,
            author,
            ping,
        }
    }
}

/// What the umpire needs to know of a post when it is settled.
#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub queue: Queue,
    pub row: i64,
    pub subject: Subject,
    pub purpose: Purpose,
}

/// A post's game or, if it has none, its vote or the user who caused it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Game(GameId),
    Vote(ChannelId, u64),
    Author(UserId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Lobby,
    Thread,
    Table,
    Recap,
    Replay,
    Call(Ping),
    Other,
}

/// A ping, and how the game stood when it was worded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ping {
    pub user: UserId,
    /// The first step that its panel does not show.
    pub unseen: u32,
    /// How many seeds the game had, which is one more after each rewind.
    pub seeds: usize,
}
