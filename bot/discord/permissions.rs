//! What the bot must be allowed to do in a channel, and the link that asks for it.

use sandtable_core::{Refusal, prose};
use serenity::all::{ApplicationId, Permissions};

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

/// Refuses a place where a game could not be shown. Where the bot may not open threads, a game is
/// played in the channel itself.
pub fn check(granted: Permissions, in_thread: bool) -> Result<(), Refusal> {
    let mut needed =
        Permissions::VIEW_CHANNEL | Permissions::EMBED_LINKS | Permissions::ATTACH_FILES;
    needed.set(Permissions::SEND_MESSAGES, !in_thread);
    needed.set(
        Permissions::SEND_MESSAGES_IN_THREADS,
        in_thread || granted.create_public_threads(),
    );

    if granted.administrator() || granted.contains(needed) {
        return Ok(());
    }
    Err(Refusal::new(format!(
        "I lack a permission that a game needs here. {}",
        cure(needed - granted)
    )))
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
