//! The host's settings, from the environment, and the log.

use std::{env, io::IsTerminal};

use anyhow::{Context, ensure};
use reqwest::Url;
use sandtable_core::prose;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

pub const TOKEN_CURE: &str = "Open https://discord.com/developers/applications, choose your \
    application, press Reset Token on its Bot page, and put DISCORD_TOKEN=<the token> in .env or \
    the environment.";

const BACKUP_DAYS: u16 = 7;
const CONTACT_LIMIT: usize = 200;

/// It has no `Debug`, so that the token cannot be logged by accident.
pub struct Settings {
    pub token: String,
    /// A proxy or stand-in, with no slash at its end.
    pub api_url: Option<String>,
    /// How many days the daily copies are kept for. With 0, none are made.
    pub backup_days: u16,
    /// How users can reach the host.
    pub contact: Option<String>,
}

impl Settings {
    pub fn from_environment() -> anyhow::Result<Settings> {
        let token = setting("DISCORD_TOKEN").with_context(|| {
            format!("DISCORD_TOKEN is not set. {TOKEN_CURE} To play with no token, run `sandtable play`.")
        })?;
        let token = token.trim_start_matches("Bot ").to_owned();
        ensure!(
            token.bytes().all(|byte| byte.is_ascii_graphic()),
            "DISCORD_TOKEN holds a space or another character that no token has. {TOKEN_CURE}"
        );

        let api_url = setting("DISCORD_API_URL").map(|url| url.trim_end_matches('/').to_owned());
        let is_web =
            |url: &str| Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        ensure!(
            api_url.as_deref().is_none_or(is_web),
            "DISCORD_API_URL is not a web address. Give one like http://127.0.0.1:8080, without \
             /api/v10, or remove it to use Discord itself."
        );

        let backup_days = setting("BACKUP_DAYS").map_or(Ok(BACKUP_DAYS), |days| days.parse());
        let backup_days = backup_days.ok().context(
            "BACKUP_DAYS is not a number of days. Give one like 7, or 0 for no daily copies.",
        )?;
        let contact = setting("HOST_CONTACT");
        ensure!(
            contact.as_deref().map_or(0, prose::width) <= CONTACT_LIMIT,
            "HOST_CONTACT has more than {CONTACT_LIMIT} characters. Give just an address or a username."
        );
        Ok(Settings {
            token,
            api_url,
            backup_days,
            contact,
        })
    }
}

/// A variable's value, unless it is blank.
fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// Logs to standard error at the level of `RUST_LOG`. Libraries are silent at every level, because
/// they log whole requests and events, which hold tokens and players' secrets.
pub fn start_log() {
    let level = EnvFilter::new(setting("RUST_LOG").as_deref().unwrap_or("info"));
    let ours = filter_fn(|event| event.target().starts_with("sandtable"));
    let lines = fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false);
    tracing_subscriber::registry()
        .with(level)
        .with(ours)
        .with(lines)
        .init();

    // A panic's message can quote an order or a position, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| match panic.location() {
        Some(place) => tracing::error!("A task panicked at {place}."),
        None => tracing::error!("A task panicked."),
    }));
}
