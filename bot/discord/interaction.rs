//! A command, a tap or a filled-in form, as far as we use it.
//!
//! Serenity drops an interaction if any of its hundreds of fields is not as it expects. This type
//! has only those that we need, and takes a null for a field that is left out.

use std::collections::HashMap;

use sandtable_umpire::{Caller, ChannelId, Person, RoleId, ServerId, UserId};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;
use serenity::all::{self as discord, MessageFlags, Permissions};
use tokio::time::Instant;

use super::shown::Shown;

const THREADS: [u64; 3] = [10, 11, PRIVATE_THREAD];
const PRIVATE_THREAD: u64 = 12;

#[derive(Deserialize)]
pub struct Interaction {
    pub id: discord::InteractionId,
    pub application_id: discord::ApplicationId,
    pub token: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub data: Data,
    pub guild_id: Option<discord::GuildId>,
    pub channel_id: discord::ChannelId,
    pub app_permissions: Option<Bits>,
    user: User,
    #[serde(default)]
    member: Member,
    #[serde(default)]
    channel: Channel,
    message: Option<Message>,
    /// Discord's three seconds began a little before this.
    #[serde(skip, default = "Instant::now")]
    pub arrived: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u64")]
pub enum Kind {
    Command,
    Tap,
    /// An option is being typed, and suggestions are wanted.
    Typing,
    Form,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Data {
    pub name: String,
    pub options: Vec<Argument>,
    pub resolved: Resolved,
    pub custom_id: String,
    values: Vec<String>,
    components: Vec<Component>,
}

/// An option as it was filled in, or a subcommand with its own.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Argument {
    pub name: String,
    #[serde(rename = "type")]
    kind: u8,
    pub value: Value,
    options: Vec<Argument>,
    #[serde(skip_serializing)]
    pub focused: bool,
    /// Its value came as a suggestion's label, and has been put right.
    #[serde(skip)]
    pub is_read: bool,
}

/// What a command's options name, by id.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Resolved {
    pub users: HashMap<String, User>,
    pub members: HashMap<String, Member>,
    pub channels: HashMap<String, IgnoredAny>,
    pub roles: HashMap<String, IgnoredAny>,
    pub attachments: HashMap<String, Attachment>,
}

#[derive(Deserialize, Serialize)]
pub struct User {
    id: discord::UserId,
    #[serde(default)]
    username: String,
    global_name: Option<String>,
    #[serde(default)]
    bot: bool,
    #[serde(default)]
    system: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Member {
    pub nick: Option<String>,
    roles: Vec<discord::RoleId>,
    permissions: Bits,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Channel {
    #[serde(rename = "type")]
    kind: u64,
    parent_id: Option<discord::ChannelId>,
}

#[derive(Deserialize)]
pub struct Attachment {
    pub filename: String,
    pub size: u32,
    pub url: String,
}

#[derive(Deserialize)]
struct Message {
    #[serde(default)]
    flags: u64,
    #[serde(default)]
    embeds: Value,
}

/// A form's text box, or the label or row that holds it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Component {
    value: Option<String>,
    component: Option<Box<Component>>,
    components: Vec<Component>,
}

/// Permissions, which Discord writes in decimal so that they can outgrow 64 bits.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Bits(u128);

impl Interaction {
    /// The error names the field that could not be read, and none of its contents.
    pub fn read(mut raw: Value) -> Result<Interaction, String> {
        drop_nulls(&mut raw);
        // In a server the user is inside the member, and `channel_id` is on its way out.
        for (field, stand_in) in [("user", "/member/user"), ("channel_id", "/channel/id")] {
            if let Some(value) = raw.pointer(stand_in).cloned() {
                raw[field] = value;
            }
        }
        serde_path_to_error::deserialize(raw).map_err(|error| {
            let words = error.inner().to_string();
            match words.starts_with("missing field") {
                true => words,
                false => format!("unexpected value at {}", error.path()),
            }
        })
    }

    pub fn person(&self) -> Person {
        let name = self.member.nick.as_ref().or(self.user.global_name.as_ref());
        Person {
            id: UserId(self.user.id.get()),
            name: name.unwrap_or(&self.user.username).clone(),
        }
    }

    pub fn caller(&self) -> Caller {
        let permissions = Permissions::from(self.member.permissions);
        let roles = self.member.roles.iter();
        Caller {
            person: self.person(),
            interaction: self.id.get(),
            server: self.guild_id.map(|server| ServerId(server.get())),
            channel: ChannelId(self.channel_id.get()),
            parent: self.parent(),
            moderator: permissions.manage_guild() || permissions.administrator(),
            roles: roles.map(|role| RoleId(role.get())).collect(),
        }
    }

    /// The channel that holds a thread. The parent of any other channel is only its category.
    pub fn parent(&self) -> Option<ChannelId> {
        let parent = self.channel.parent_id?;
        THREADS
            .contains(&self.channel.kind)
            .then(|| ChannelId(parent.get()))
    }

    pub fn is_in_private_thread(&self) -> bool {
        self.channel.kind == PRIVATE_THREAD
    }

    /// The picture on the message that it came from.
    pub fn shown(&self) -> Option<Shown> {
        Shown::in_embeds(&self.message.as_ref()?.embeds)
    }

    /// Whether it came from a message that only its user can see.
    pub fn is_on_private_message(&self) -> bool {
        self.message.as_ref().is_some_and(|message| {
            message.flags & MessageFlags::EPHEMERAL.bits() != 0 || self.guild_id.is_none()
        })
    }
}

impl Data {
    pub fn subcommand(&self) -> Option<&Argument> {
        self.options.first().filter(|first| first.kind == 1)
    }

    /// The options of the command or its subcommand.
    pub fn arguments(&self) -> &[Argument] {
        self.subcommand().map_or(&self.options, |sub| &sub.options)
    }

    pub fn arguments_mut(&mut self) -> &mut [Argument] {
        match self.subcommand() {
            Some(_) => &mut self.options[0].options,
            None => &mut self.options,
        }
    }

    pub fn text_of(&self, name: &str) -> Option<&str> {
        let argument = self.arguments().iter().find(|it| it.name == name)?;
        argument.value.as_str()
    }

    /// What was picked from a list, or written in each box of a form.
    pub fn entries(&self) -> Vec<String> {
        let written = self.components.iter().flat_map(Component::texts);
        self.values.iter().cloned().chain(written).collect()
    }
}

impl Component {
    fn texts(&self) -> Vec<String> {
        let inner = self
            .component
            .as_deref()
            .into_iter()
            .chain(&self.components);
        let own = self.value.iter().cloned();
        own.chain(inner.flat_map(Component::texts)).collect()
    }
}

impl TryFrom<u64> for Kind {
    type Error = &'static str;

    fn try_from(number: u64) -> Result<Kind, Self::Error> {
        match number {
            2 => Ok(Kind::Command),
            3 => Ok(Kind::Tap),
            4 => Ok(Kind::Typing),
            5 => Ok(Kind::Form),
            _ => Err("an unknown kind of interaction"),
        }
    }
}

impl TryFrom<String> for Bits {
    type Error = std::num::ParseIntError;

    fn try_from(decimal: String) -> Result<Bits, Self::Error> {
        decimal.parse().map(Bits)
    }
}

impl From<Bits> for Permissions {
    fn from(bits: Bits) -> Permissions {
        Permissions::from_bits_truncate(bits.0 as u64)
    }
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
