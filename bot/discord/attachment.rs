//! Downloads a file that a user attached to a command.

use reqwest::Url;
use sandtable_core::{Refusal, reader};
use sandtable_umpire::File;
use serenity::all::Attachment;

use super::api::Api;

/// Where Discord keeps attachments.
const HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

/// The request carries no token, follows no redirect, and stops at the limit for a file whatever
/// size was claimed.
pub async fn download(api: &Api, attachment: &Attachment) -> Result<File, Refusal> {
    let failed = || Refusal::new("I could not fetch that file from Discord. Attach it again.");
    reader::check_size(attachment.size as usize)?;
    let url = address(&attachment.url, api.proxy.as_deref()).ok_or_else(failed)?;

    let response = api.client.get(url).send().await.ok();
    let mut response = response
        .filter(|response| response.status().is_success())
        .ok_or_else(failed)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|_| failed())? {
        reader::check_size(bytes.len() + chunk.len())?;
        bytes.extend(chunk);
    }
    Ok(File {
        name: attachment.filename.clone(),
        bytes,
    })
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
