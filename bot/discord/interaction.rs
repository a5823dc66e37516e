//! Reads who sent a command or a tap, from where, and how to answer it.

use sandtable_umpire::{Caller, ChannelId, Person, Request, RoleId, ServerId, UserId};
use serenity::all::{
    self as discord, ChannelType, CommandInteraction, ComponentInteraction,
    ComponentInteractionDataKind, MessageFlags,
};

use super::{Bot, answer::Answer};

/// The [`Caller`] of either kind of interaction, which serenity keeps in two unrelated types.
macro_rules! caller {
    ($interaction:expr) => {{
        let member: Option<&discord::Member> = $interaction
            .member
            .as_ref()
            .map(std::borrow::Borrow::borrow);
        let permissions = member
            .and_then(|member| member.permissions)
            .unwrap_or_default();
        let roles = member.iter().flat_map(|member| &member.roles);
        Caller {
            person: person(
                &$interaction.user,
                member.and_then(|member| member.nick.as_deref()),
            ),
            interaction: $interaction.id.get(),
            server: $interaction.guild_id.map(|server| ServerId(server.get())),
            channel: ChannelId($interaction.channel_id.get()),
            parent: $interaction.channel.as_ref().and_then(parent),
            moderator: permissions.manage_guild() || permissions.administrator(),
            roles: roles.map(|role| RoleId(role.get())).collect(),
        }
    }};
}

pub fn caller(command: &CommandInteraction) -> Caller {
    caller!(command)
}

pub fn person(user: &discord::User, nickname: Option<&str>) -> Person {
    Person {
        id: UserId(user.id.get()),
        name: nickname.unwrap_or(user.display_name()).to_owned(),
    }
}

/// The channel that holds a thread. The parent of any other channel is only its category.
fn parent(channel: &discord::PartialChannel) -> Option<ChannelId> {
    let is_thread = matches!(
        channel.kind,
        ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread
    );
    channel
        .parent_id
        .filter(|_| is_thread)
        .map(|parent| ChannelId(parent.get()))
}

/// Passes a tap to the umpire. Its id says all that is needed, so it works after any restart.
pub async fn tap(bot: &Bot, tap: &ComponentInteraction) {
    let picked = match &tap.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.clone(),
        _ => Vec::new(),
    };
    let request = Request::Control {
        id: tap.data.custom_id.clone(),
        picked,
    };

    let is_ephemeral = tap
        .message
        .flags
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let answer = Answer {
        application: tap.application_id,
        interaction: tap.id,
        token: &tap.token,
        in_place: is_ephemeral || tap.guild_id.is_none(),
    };
    answer
        .give(bot, bot.umpire.handle(&caller!(tap), request))
        .await;
}
