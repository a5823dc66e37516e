//! Asks Discord whether the bot is set up as it must be. It opens no session on the gateway, so it
//! is safe beside a running bot.

mod trial;

use std::{collections::HashSet, time::Duration};

use anyhow::{Context, Result, anyhow};
use reqwest::{StatusCode, Url};
use sandtable_core::prose;
use sandtable_umpire::Finding;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use serenity::{
    all::{ApplicationId, GuildId, Permissions},
    constants::GATEWAY_VERSION,
    futures::StreamExt,
};
use tokio::time::{Instant, sleep, timeout};

pub use self::trial::Trial;
use super::{
    api::{Api, Call},
    commands::registration,
    failure::{Failure, Outage},
    gateway, links, permissions,
    settings::Settings,
};

/// The most servers that Discord lists at once.
const PAGE: usize = 200;
const PATIENCE: Duration = Duration::from_secs(30);
const HELLO_WAIT: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    name: String,
    interactions_endpoint_url: Option<String>,
    privacy_policy_url: Option<String>,
    #[serde(default)]
    bot_require_code_grant: bool,
}

#[derive(Deserialize)]
struct Server {
    id: GuildId,
    name: String,
    /// From the bot's roles, before any channel's own settings.
    permissions: Permissions,
}

/// It stops at a flaw that leaves nothing more to ask. `has_run` is whether the bot has ever been
/// started. A trial takes the place of the roll of servers, so that its report names none.
pub async fn examine(has_run: bool, trial: Option<Trial>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Err(flaw) = examine_into(&mut findings, has_run, trial).await {
        findings.push(Finding::Flaw(flaw.to_string()));
    }
    findings
}

async fn examine_into(
    findings: &mut Vec<Finding>,
    has_run: bool,
    trial: Option<Trial>,
) -> Result<()> {
    let settings = Settings::from_environment()?;
    let api = Api::new(&settings)?;
    let application: Application = get(&api, "/applications/@me").await?;
    findings.extend(application.findings());
    if settings.contact.is_none() {
        findings.push(Finding::Note(
            "HOST_CONTACT is not set, so /privacy cannot tell users how to reach you.".into(),
        ));
    }
    let directions = get(&api, "/gateway/bot").await?;
    if let Err(flaw) = gateway::require_sessions(&directions) {
        findings.push(Finding::Flaw(flaw.to_string()));
    }
    findings.push(examine_gateway(gateway::url(&directions)?).await);
    let registered: Vec<Value> = get(&api, &registration::path(application.id)).await?;
    findings.push(examine_commands(&registered, has_run));

    if let Some(trial) = trial {
        findings.extend(trial.run(&api).await?);
        return Ok(());
    }

    let (servers, invite) = (
        servers(&api).await?,
        permissions::invite_link(application.id),
    );
    let flaws: Vec<Finding> = servers.iter().filter_map(Server::flaw).collect();
    findings.push(match servers.len() {
        0 => Finding::Flaw(format!("The bot is in no server. Add it with {invite}")),
        all => Finding::Sound(format!(
            "The bot is in {}, and its roles have every permission that it needs in {}.",
            prose::count(all, "server", "servers"),
            all - flaws.len()
        )),
    });
    findings.extend(flaws);
    Ok(())
}

async fn examine_gateway(url: &str) -> Finding {
    match timeout(HELLO_WAIT, hello(url))
        .await
        .unwrap_or(Err(Outage::Timeout))
    {
        Ok(()) => Finding::Sound("The gateway says Hello.".into()),
        Err(outage) => Finding::Flaw(format!(
            "Cannot reach Discord's gateway ({outage}), so the bot would hear no command or tap. {}",
            gateway::SOCKET_CURE
        )),
    }
}

async fn hello(url: &str) -> Result<(), Outage> {
    const HELLO: u8 = 10;
    // Discord's address has no path, and parsing gives it one.
    let url = Url::parse(&format!("{url}?v={GATEWAY_VERSION}")).map_err(|_| Outage::Intercepted)?;
    let connecting = tokio_tungstenite::connect_async(url.as_str());
    let (mut socket, _) = connecting.await.map_err(|error| Outage::of(&error))?;
    let first = socket.next().await.ok_or(Outage::Broken)?;
    let first = first.map_err(|error| Outage::of(&error))?;
    let _ = socket.close(None).await;
    match serde_json::from_slice::<Value>(&first.into_data()) {
        Ok(frame) if frame["op"] == HELLO => Ok(()),
        _ => Err(Outage::Intercepted),
    }
}

fn examine_commands(registered: &[Value], has_run: bool) -> Finding {
    let registered: HashSet<String> = registered.iter().flat_map(links::names).collect();
    let ours = Vec::from_iter(registration::definitions().iter().flat_map(links::names));
    let missing = Vec::from_iter(ours.iter().filter(|name| !registered.contains(*name)));
    match missing.first() {
        None => Finding::Sound(format!("All {} commands are registered.", ours.len())),
        Some(_) if !has_run => {
            Finding::Note("The commands will be registered when the bot first starts.".into())
        }
        Some(first) => Finding::Flaw(format!(
            "Discord lacks {} of the {} commands, such as {first}. Start the bot again: it registers them, or its log says why it cannot.",
            missing.len(),
            ours.len()
        )),
    }
}

impl Application {
    fn findings(&self) -> Vec<Finding> {
        let is_set = |url: &Option<String>| url.as_ref().is_some_and(|url| !url.is_empty());
        let page = format!("https://discord.com/developers/applications/{}", self.id);
        let token = format!("Discord accepts the token, which is {:?}'s.", self.name);
        let mut findings = vec![Finding::Sound(token)];

        findings.push(match is_set(&self.interactions_endpoint_url) {
            true => Finding::Flaw(format!(
                "An Interactions Endpoint URL is set, so the bot hears no commands. Clear it under General Information at {page}"
            )),
            false => Finding::Sound("No Interactions Endpoint URL is set.".into()),
        });
        if self.bot_require_code_grant {
            findings.push(Finding::Flaw(format!(
                "The invite link cannot work. Turn off Requires OAuth2 Code Grant on the Bot page at {page}"
            )));
        }
        if !is_set(&self.privacy_policy_url) {
            findings.push(Finding::Note(format!(
                "Discord asks for a Privacy Policy URL. Publish docs/privacy.md, and link it under General Information at {page}"
            )));
        }
        findings
    }
}

impl Server {
    fn flaw(&self) -> Option<Finding> {
        let missing = permissions::used() - self.permissions;
        (!missing.is_empty() && !self.permissions.administrator()).then(|| {
            Finding::Flaw(format!(
                "In {:?} ({}), the bot lacks {}. Allow that for its role under Server Settings, Roles, or else in each channel for games.",
                self.name,
                self.id,
                permissions::names(missing)
            ))
        })
    }
}

async fn servers(api: &Api) -> Result<Vec<Server>> {
    let mut servers: Vec<Server> = Vec::new();
    loop {
        let after = servers.last().map_or(0, |server| server.id.get());
        let path = format!("/users/@me/guilds?limit={PAGE}&after={after}");
        let mut page: Vec<Server> = get(api, &path).await?;
        page.retain(|server| server.id.get() > after);
        page.sort_by_key(|server| server.id);

        let is_last = page.len() < PAGE;
        servers.extend(page);
        if is_last {
            return Ok(servers);
        }
    }
}

async fn get<T: DeserializeOwned>(api: &Api, path: &str) -> Result<T> {
    match once(api, &Call::get(path)).await {
        Ok(body) => serde_json::from_value(body).context(not_discord("nonsense")),
        Err(Failure::Status {
            status: StatusCode::UNAUTHORIZED,
            ..
        }) => Err(gateway::wrong_token()),
        Err(failure) => Err(anyhow!(not_discord(failure))),
    }
}

/// It waits out a rate limit, but reports any other failure at once.
async fn once(api: &Api, call: &Call<'_>) -> Result<Value, Failure> {
    let until = Instant::now() + PATIENCE;
    loop {
        match api.attempt(call).await {
            Err(Failure::Limited(wait)) if Instant::now() + wait < until => sleep(wait).await,
            outcome => return outcome,
        }
    }
}

fn not_discord(answer: impl std::fmt::Display) -> String {
    format!(
        "Cannot reach Discord ({answer}). Check the network, and DISCORD_API_URL if it is set: it must not end in /api/v10."
    )
}
