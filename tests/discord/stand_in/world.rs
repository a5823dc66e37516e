//! Everything that the stand-in holds: people, channels, messages and interactions.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::SocketAddr,
    time::{Duration, Instant},
};

use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

use super::{Calls, Message, Trouble, attachment::Attachment, gateway::Hang, uplink::Uplink};

pub const TOKEN: &str = "stand-in.bot.token";
pub const APPLICATION: u64 = 1;
pub const SERVER: u64 = 2;
pub const CATEGORY: u64 = 3;
pub const GENERAL: u64 = 4;

pub const VIEW_CHANNEL: u64 = 1 << 10;
pub const SEND_MESSAGES: u64 = 1 << 11;
pub const MANAGE_THREADS: u64 = 1 << 34;
pub const CREATE_PUBLIC_THREADS: u64 = 1 << 35;
pub const SEND_MESSAGES_IN_THREADS: u64 = 1 << 38;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Text,
    Thread { parent: u64, archived: bool },
    Dm { user: u64 },
}

/// A command or tap, and how far it has been answered.
#[derive(Default)]
pub struct Interaction {
    pub user: u64,
    pub channel: u64,
    pub tapped: Option<u64>,
    pub is_form: bool,
    pub sent: Option<Instant>,
    /// How long its first response took to arrive.
    pub waited: Option<Duration>,
    /// The type of its first response.
    pub response: Option<u64>,
    /// The message that its token's "@original" means.
    pub original: Option<u64>,
    pub answer: Option<Message>,
    pub suggestions: Option<Vec<Value>>,
    pub modal: Option<Value>,
}

/// A request that the bot made, and any trouble that it met.
#[derive(Clone, Debug)]
pub struct Call {
    pub method: String,
    pub path: String,
    pub at: Instant,
    pub trouble: Option<Trouble>,
}

type Troubles = Box<dyn Iterator<Item = Option<Trouble>> + Send>;

pub struct World {
    pub address: SocketAddr,
    pub users: BTreeMap<u64, String>,
    /// Remove one to delete it.
    pub channels: BTreeMap<u64, Kind>,
    /// Oldest first. Remove one to delete it.
    pub messages: Vec<Message>,
    pub interactions: BTreeMap<u64, Interaction>,
    /// The files that commands can attach, by name.
    pub attachments: BTreeMap<String, Attachment>,
    pub commands: Vec<Value>,
    pub application: super::application::Application,
    /// The users who take no DMs.
    pub closed_dms: Vec<u64>,
    /// The users who have left the server.
    pub departed: Vec<u64>,
    /// The users whose profiles have nulls that serenity cannot read.
    pub decorated: Vec<u64>,
    pub locked_threads: Vec<u64>,
    pub private_threads: Vec<u64>,
    /// Threads and their members.
    pub thread_members: BTreeSet<(u64, u64)>,
    pub uplink: Uplink,
    /// Posts and edits in a channel share a bucket, which each spends for this long.
    pub message_bucket: Option<Duration>,
    /// Every User-Agent that has been sent, and the media type of every file.
    pub agents: BTreeSet<String>,
    pub media_types: BTreeSet<String>,
    /// What the bot is told when it asks for the gateway.
    pub gateway_url: String,
    /// What becomes of the next connections to the gateway, the last first.
    pub hangs: Vec<Hang>,
    /// The path of each connection that was greeted, and whether it resumed a session.
    pub connections: Vec<(String, bool)>,
    /// The number of the session's latest event.
    pub(super) sequence: u64,
    /// The bot's, in every channel.
    pub permissions: u64,
    /// How many more times the bot may connect today.
    pub sessions_left: u64,
    /// How many shards it must have.
    pub shards: u64,
    pub calls: Vec<Call>,
    /// How many posts were known by their nonces to have been made already.
    pub repeats: usize,
    pub violations: Vec<String>,
    /// Takes events to the bot. Drop it to cut the connection.
    pub gateway: Option<UnboundedSender<(&'static str, Value)>>,
    pub(super) troubles: Vec<(Calls, Troubles)>,
    pub(super) nonces: BTreeMap<String, u64>,
    last_id: u64,
}

impl World {
    pub(super) fn new(address: SocketAddr) -> World {
        World {
            address,
            users: BTreeMap::from([(APPLICATION, "robot".into())]),
            channels: BTreeMap::from([(GENERAL, Kind::Text)]),
            messages: Vec::new(),
            interactions: BTreeMap::new(),
            attachments: BTreeMap::new(),
            commands: Vec::new(),
            application: Default::default(),
            closed_dms: Vec::new(),
            departed: Vec::new(),
            decorated: Vec::new(),
            locked_threads: Vec::new(),
            private_threads: Vec::new(),
            thread_members: BTreeSet::new(),
            uplink: Uplink::default(),
            message_bucket: None,
            agents: BTreeSet::new(),
            media_types: BTreeSet::new(),
            gateway_url: format!("ws://{address}"),
            hangs: Vec::new(),
            connections: Vec::new(),
            sequence: 0,
            permissions: 309_237_763_072,
            sessions_left: 1000,
            shards: 1,
            calls: Vec::new(),
            repeats: 0,
            violations: Vec::new(),
            gateway: None,
            troubles: Vec::new(),
            nonces: BTreeMap::new(),
            last_id: 1 << 60,
        }
    }

    pub(super) fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// The id of the user with this name, who joins the server if need be.
    pub fn user(&mut self, name: &str) -> u64 {
        let known = self
            .users
            .iter()
            .find(|(_, known)| *known == name)
            .map(|(&id, _)| id);
        let id = known.unwrap_or_else(|| self.new_id());
        self.users.insert(id, name.into());
        id
    }

    pub fn add_channel(&mut self, kind: Kind) -> u64 {
        let id = self.new_id();
        self.channels.insert(id, kind);
        id
    }

    pub fn message(&self, id: u64) -> Option<&Message> {
        self.messages.iter().find(|message| message.id == id)
    }

    /// The messages that everyone can see, oldest first.
    pub fn public(&self) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages
            .iter()
            .filter(|message| message.only_for.is_none())
    }

    /// The messages that this user can see, oldest first.
    pub fn seen_by(&self, user: u64) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages
            .iter()
            .filter(move |message| message.only_for.is_none_or(|reader| reader == user))
    }

    pub fn delete_channel(&mut self, channel: u64) {
        self.channels.remove(&channel);
        self.messages.retain(|message| message.channel != channel);
    }

    pub fn archive(&mut self, thread: u64) {
        if let Some(Kind::Thread { archived, .. }) = self.channels.get_mut(&thread) {
            *archived = true;
        }
    }
}
