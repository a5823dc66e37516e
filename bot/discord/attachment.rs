//! Downloads a file that a user attached to a command.

use reqwest::Url;
use sandtable_core::Refusal;
use sandtable_umpire::File;
use serenity::all::Attachment;
use tracing::warn;

use super::{api::Api, failure::Failure};

/// Where Discord keeps attachments.
const HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

/// The request carries no token, follows no redirect, and stops at the limit whatever size was
/// claimed.
pub async fn download(
    api: &Api,
    attachment: &Attachment,
    check_size: fn(usize) -> Result<(), Refusal>,
) -> Result<File, Refusal> {
    check_size(attachment.size as usize)?;
    let url = address(&attachment.url, api.proxy.as_deref());
    let url = url.ok_or_else(|| failed("it is not on Discord's CDN"))?;

    let lost = |error| failed(Failure::from(error));
    let mut response = api.client.get(url).send().await.map_err(lost)?;
    if !response.status().is_success() {
        return Err(failed(response.status()));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(lost)? {
        check_size(bytes.len() + chunk.len())?;
        bytes.extend(chunk);
    }
    Ok(File {
        name: attachment.filename.clone(),
        bytes,
    })
}

fn failed(cause: impl std::fmt::Display) -> Refusal {
    warn!("An attached file could not be fetched ({cause}).");
    Refusal::new("I could not fetch that file from Discord. Attach it again.")
}

/// Where to ask for a file. A proxy is asked for its path, since no other host may be contacted.
fn address(given: &str, proxy: Option<&str>) -> Option<Url> {
    let given = Url::parse(given).ok()?;
    let Some(proxy) = proxy else {
        let is_discord = given.scheme() == "https" && HOSTS.contains(&given.host_str()?);
        return is_discord.then_some(given);
    };
    let mut url = Url::parse(proxy).ok()?;
    if url.origin() == given.origin() {
        return Some(given);
    }
    url.set_path(&[url.path().trim_end_matches('/'), given.path()].concat());
    url.set_query(given.query());
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::address;

    #[test]
    fn only_discord_or_the_proxy_is_ever_named() {
        let named = |given, proxy| address(given, proxy).map(String::from);
        let file = "https://cdn.discordapp.com/attachments/1/a.toml?ex=2";
        assert_eq!(named(file, None).as_deref(), Some(file));
        assert_eq!(named("https://files.example/a.toml", None), None);
        assert_eq!(named("http://cdn.discordapp.com/a.toml", None), None);
        assert_eq!(
            named(file, Some("http://proxy.example/discord")).as_deref(),
            Some("http://proxy.example/discord/attachments/1/a.toml?ex=2")
        );
    }
}
