//! What the bot must be allowed to do in a channel, and the link that asks for it.

use sandtable_core::{Refusal, prose};
use sandtable_umpire::{DeckAct, Request};
use serenity::all::{ApplicationId, Permissions};

use super::{
    api::{Api, Call},
    failure::code,
    interaction::Interaction,
};

/// Each permission that the bot uses, under the name that Discord's settings give it.
const USED: [(Permissions, &str); 7] = [
    (Permissions::VIEW_CHANNEL, "View Channel"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::ATTACH_FILES, "Attach Files"),
    (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (
        Permissions::SEND_MESSAGES_IN_THREADS,
        "Send Messages in Threads",
    ),
];

pub fn used() -> Permissions {
    USED.iter().map(|&(permission, _)| permission).collect()
}

pub fn invite_link(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
        used().bits()
    )
}

/// Refuses a place where the bot could not make the posts that a request leads to.
pub async fn check(api: &Api, asked: &Interaction, request: &Request) -> Result<(), Refusal> {
    let opens_thread = match request {
        Request::New(_) | Request::NewCampaign(_) => true,
        Request::Roll(roll) if !(roll.secret || roll.private) => false,
        Request::Deck(act) if !matches!(act, DeckAct::Hand | DeckAct::Discards) => false,
        _ => return Ok(()),
    };
    if let (Some(_), Some(granted)) = (asked.guild_id, asked.app_permissions) {
        let mut missing = missing(granted.into(), asked.parent().is_some(), opens_thread);
        if let Request::Roll(_) = request {
            missing -= Permissions::ATTACH_FILES;
        }
        if !missing.is_empty() {
            let cure = cure(missing);
            return Err(Refusal::new(format!(
                "I lack a permission that I need here. {cure}"
            )));
        }
    }

    // The permissions are those of the thread's channel, whether or not the bot is in the thread.
    if asked.is_in_private_thread() {
        let look = Call::get(format!("/channels/{}", asked.channel_id));
        if (api.attempt(&look).await).is_err_and(|it| it.code() == Some(code::NO_ACCESS)) {
            return Err(Refusal::new(
                "This thread is private, and I am not in it. Mention me here first, and then ask again.",
            ));
        }
    }
    Ok(())
}

/// Where the bot may not open threads, a game is played in the channel itself.
fn missing(granted: Permissions, in_thread: bool, opens_thread: bool) -> Permissions {
    let mut needed =
        Permissions::VIEW_CHANNEL | Permissions::EMBED_LINKS | Permissions::ATTACH_FILES;
    needed.set(Permissions::SEND_MESSAGES, !in_thread);
    needed.set(
        Permissions::SEND_MESSAGES_IN_THREADS,
        in_thread || opens_thread && granted.create_public_threads(),
    );
    match granted.administrator() {
        true => Permissions::empty(),
        false => needed - granted,
    }
}

pub fn names(some: Permissions) -> String {
    let names = USED
        .iter()
        .filter(|(permission, _)| some.contains(*permission))
        .map(|(_, name)| name);
    prose::list(names, "and")
}

pub fn cure(missing: Permissions) -> String {
    format!(
        "Ask someone who manages the server to allow me {} under Edit Channel, Permissions, or use another channel.",
        names(missing)
    )
}
