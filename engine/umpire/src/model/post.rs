//! What the outbox hands to a courier, and what the courier reports back.

use crate::{ChannelId, GameId, MessageId, Screen, UserId};

/// Posts that go out in order. Queues are independent of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Queue {
    /// A game's channel and thread.
    Game(GameId),
    /// A user's DMs.
    User(UserId),
    /// What is posted in a channel for no game.
    Channel(ChannelId),
}

/// The first post of a queue. It stays first until it is settled.
#[derive(Clone, Debug)]
pub struct Post {
    pub route: Route,
    pub screen: Screen,
    /// At most 25 characters, the same on every attempt and after a restart, and unlike any other.
    pub nonce: String,
    pub(crate) ticket: crate::model::outbox::Ticket,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// A new message, which notifies these users and nobody else.
    Send {
        channel: ChannelId,
        ping: Vec<UserId>,
    },
    /// Replaces all of a message. A `routine` edit only keeps a live message up to date: a courier
    /// that has just made one should wait a moment and ask again, since they collapse.
    Edit {
        channel: ChannelId,
        message: MessageId,
        routine: bool,
    },
    /// Opens a public thread from a message. The screen is empty.
    Thread {
        channel: ChannelId,
        message: MessageId,
        name: String,
    },
    /// Makes a user a member of a thread, so that it is marked unread for them. The screen is empty.
    Enrol { thread: ChannelId, user: UserId },
    /// A DM, in the channel of the last one if there was one. A `silent` one makes no sound.
    Dm {
        user: UserId,
        channel: Option<ChannelId>,
        silent: bool,
    },
}

/// How a post ended. A failure that may pass is not an ending: the courier tries again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// For a thread, `channel` is the thread.
    Done {
        channel: ChannelId,
        message: MessageId,
    },
    /// The message to edit has been deleted.
    MessageGone,
    /// The channel or thread has been deleted, locked or hidden from the bot.
    ChannelGone,
    /// The user takes no DMs from the bot.
    DmsClosed,
    /// Refused for good. The sentence names the cause and the cure.
    Refused(String),
}

/// The caller's private answer, and what others are sent.
pub(crate) struct Done {
    pub answer: Screen,
    pub posts: Vec<(Queue, Screen)>,
}
