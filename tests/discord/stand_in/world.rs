//! Everything that the stand-in holds: people, channels, messages and interactions.

use std::{collections::BTreeMap, net::SocketAddr, time::Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use super::{Calls, Message, Trouble, attachment::Attachment};

pub const TOKEN: &str = "stand-in.bot.token";
pub const APPLICATION: u64 = 1;
pub const SERVER: u64 = 2;
pub const CATEGORY: u64 = 3;
pub const GENERAL: u64 = 4;

pub const VIEW_CHANNEL: u64 = 1 << 10;
pub const SEND_MESSAGES: u64 = 1 << 11;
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
    /// The type of its first response.
    pub response: Option<u64>,
    /// The message that its token's "@original" means.
    pub original: Option<u64>,
    pub answer: Option<Message>,
    pub suggestions: Option<Vec<Value>>,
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
    pub locked_threads: Vec<u64>,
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
            locked_threads: Vec::new(),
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

    pub(super) fn user_json(&self, id: u64) -> Value {
        json!({ "id": id.to_string(), "username": format!("user{id}"), "global_name": self.users[&id], "bot": id == APPLICATION })
    }

    pub(super) fn channel_json(&self, id: u64) -> Value {
        let (kind, parent) = match self.channels[&id] {
            Kind::Text => (0, Some(CATEGORY)),
            Kind::Thread { parent, .. } => (11, Some(parent)),
            Kind::Dm { .. } => (1, None),
        };
        json!({ "id": id.to_string(), "type": kind, "parent_id": parent.map(|parent| parent.to_string()) })
    }

    pub(super) fn message_json(&self, message: &Message) -> Value {
        json!({
            "id": message.id.to_string(),
            "channel_id": message.channel.to_string(),
            "author": self.user_json(APPLICATION),
            "flags": if message.ephemeral { 64 } else { 0 },
            "type": 0, "content": "", "timestamp": "2026-01-01T00:00:00Z",
            "tts": false, "pinned": false, "mention_everyone": false,
            "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
        })
    }
}
