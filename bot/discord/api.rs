//! Calls to Discord's HTTP API, with deadlines, rate limits and retries.
//!
//! Serenity's own client retries a 429 without bound, never retries a 5xx, keeps a bucket for every
//! interaction for ever, and behind a proxy drops `Retry-After`. This one acts alike everywhere.

use std::{fmt, time::Duration};

use reqwest::{
    Client, Method, StatusCode,
    header::{AUTHORIZATION, HeaderValue},
    multipart::{Form, Part},
    redirect::Policy,
};
use sandtable_umpire::File;
use serde_json::Value;
use tokio::time::{Instant, sleep};
use tracing::warn;

use super::{
    limits::{self, Limits},
    settings::Settings,
};

const DEADLINE: Duration = Duration::from_secs(20);
const USER_AGENT: &str = concat!("DiscordBot (sandtable, ", env!("CARGO_PKG_VERSION"), ")");

/// The codes of Discord's errors that we act on.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_SERVER: u64 = 10004;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const UNKNOWN_WEBHOOK: u64 = 10015;
    pub const UNKNOWN_INTERACTION: u64 = 10062;
    pub const TOO_MANY_OLD_EDITS: u64 = 30046;
    pub const OPENING_DMS_TOO_FAST: u64 = 40003;
    pub const ALREADY_ANSWERED: u64 = 40060;
    pub const NO_ACCESS: u64 = 50001;
    pub const DMS_CLOSED: u64 = 50007;
    pub const NO_PERMISSION: u64 = 50013;
    pub const TOKEN_EXPIRED: u64 = 50027;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const NO_SHARED_SERVER: u64 = 50278;
    pub const THREAD_EXISTS: u64 = 160004;
    pub const THREAD_LOCKED: u64 = 160005;
    pub const TOO_MANY_THREADS: u64 = 160006;
    pub const AUTOMOD_MESSAGE: u64 = 200000;
    pub const AUTOMOD_TITLE: u64 = 200001;
    pub const HARMFUL_LINK: u64 = 240000;
}

pub struct Api {
    pub client: Client,
    /// The one host to contact, if it is not Discord itself.
    pub proxy: Option<String>,
    base: String,
    authorization: HeaderValue,
    limits: Limits,
}

/// One request. Its path may hold an interaction's token or tell who is sent a DM, so it is never
/// logged.
pub struct Call<'a> {
    pub method: Method,
    pub path: String,
    /// Null for no body.
    pub body: Value,
    pub files: &'a [File],
}

impl Call<'_> {
    pub fn new(method: Method, path: impl Into<String>, body: Value) -> Call<'static> {
        Call {
            method,
            path: path.into(),
            body,
            files: &[],
        }
    }

    /// What its rate limit is kept under. Answers to interactions are outside the bot's limits.
    fn route(&self) -> Option<String> {
        let parts: Vec<&str> = self.path.split('/').skip(1).take(3).collect();
        let is_answer = matches!(parts.first(), Some(&("interactions" | "webhooks")));
        (!is_answer).then(|| format!("{} {}", self.method, parts.join("/")))
    }
}

/// Why a call failed, with nothing secret in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No whole answer came, so the call may or may not have been carried out.
    Unreachable,
    Limited(Duration),
    /// `code` is missing if the answer did not come from Discord's API itself.
    Status {
        status: StatusCode,
        code: Option<u64>,
    },
}

impl Failure {
    pub fn code(self) -> Option<u64> {
        match self {
            Failure::Status { code, .. } => code,
            Failure::Unreachable | Failure::Limited(_) => None,
        }
    }

    /// How long to wait before trying again: as Discord says, or else the next of our own waits.
    pub fn wait(self, waits: &mut impl Iterator<Item = Duration>) -> Duration {
        match self {
            Failure::Limited(wait) => wait,
            _ => waits.next().unwrap_or_default(),
        }
    }

    /// Whether the same call could succeed later. A revoked token or a block at Discord's edge is
    /// no fault of a post, which must wait for it to be put right.
    pub fn may_pass(self) -> bool {
        match self {
            Failure::Unreachable | Failure::Limited(_) => true,
            Failure::Status { status, code } => match (status, code) {
                (_, Some(code::TOKEN_EXPIRED)) => false,
                (_, Some(code::OPENING_DMS_TOO_FAST | code::TOO_MANY_OLD_EDITS))
                | (StatusCode::UNAUTHORIZED | StatusCode::REQUEST_TIMEOUT, _)
                | (StatusCode::FORBIDDEN, None) => true,
                _ => status.is_server_error(),
            },
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Unreachable => write!(f, "no answer"),
            Failure::Limited(wait) => write!(f, "rate limited for {wait:.1?}"),
            Failure::Status { status, code: None } => write!(f, "{status}"),
            Failure::Status {
                status,
                code: Some(code),
            } => write!(f, "{status}, code {code}"),
        }
    }
}

impl Api {
    pub fn new(settings: &Settings) -> anyhow::Result<Api> {
        let mut client = Client::builder()
            .user_agent(USER_AGENT)
            .timeout(DEADLINE)
            .redirect(Policy::none());
        if settings.api_url.is_some() {
            client = client.no_proxy();
        }
        let mut authorization = HeaderValue::try_from(format!("Bot {}", settings.token))?;
        authorization.set_sensitive(true);

        let host = settings.api_url.as_deref().unwrap_or("https://discord.com");
        Ok(Api {
            client: client.build()?,
            proxy: settings.api_url.clone(),
            base: format!("{host}/api/v10"),
            authorization,
            limits: Limits::default(),
        })
    }

    /// Makes a call until it succeeds, is refused for good, or would have to start after `until`.
    pub async fn insist(&self, call: &Call<'_>, until: Option<Instant>) -> Result<Value, Failure> {
        let mut waits = limits::back_off();
        loop {
            let failure = match self.attempt(call).await {
                Err(failure) if failure.may_pass() => failure,
                outcome => return outcome,
            };
            let wait = failure.wait(&mut waits);
            if until.is_some_and(|until| Instant::now() + wait >= until) {
                return Err(failure);
            }
            warn!("A call to Discord failed ({failure}). Trying again in {wait:.1?}.");
            sleep(wait).await;
        }
    }

    pub async fn attempt(&self, call: &Call<'_>) -> Result<Value, Failure> {
        let route = call.route();
        if let Some(route) = &route {
            self.limits.turn(route).await;
        }

        let request = self
            .client
            .request(call.method.clone(), format!("{}{}", self.base, call.path));
        let request = request.header(AUTHORIZATION, self.authorization.clone());
        let request = match (&call.body, call.files) {
            (Value::Null, _) => request,
            (body, []) => request.json(body),
            (body, files) => request.multipart(form(body, files)),
        };
        let response = request.send().await.map_err(|_| Failure::Unreachable)?;
        if let Some(route) = &route {
            self.limits
                .learn(route, response.status(), response.headers());
        }

        let (status, header_wait) = (
            response.status(),
            limits::header_wait(response.headers(), "retry-after"),
        );
        let bytes = response.bytes().await.map_err(|_| Failure::Unreachable)?;
        let body: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        match status {
            _ if status.is_success() && (bytes.is_empty() || !body.is_null()) => Ok(body),
            // Something on the way has put a page of its own in place of Discord's answer.
            _ if status.is_success() => Err(Failure::Unreachable),
            StatusCode::TOO_MANY_REQUESTS => {
                // The header is rounded up to whole seconds, and the body is exact.
                let wait = body["retry_after"]
                    .as_f64()
                    .and_then(limits::wait_of)
                    .or(header_wait);
                Err(Failure::Limited(
                    wait.unwrap_or(Duration::from_secs(5))
                        .max(Duration::from_millis(50)),
                ))
            }
            _ => Err(Failure::Status {
                status,
                code: body["code"].as_u64(),
            }),
        }
    }
}

fn form(body: &Value, files: &[File]) -> Form {
    let form = Form::new().text("payload_json", body.to_string());
    files.iter().enumerate().fold(form, |form, (index, file)| {
        form.part(
            format!("files[{index}]"),
            Part::bytes(file.bytes.clone()).file_name(file.name.clone()),
        )
    })
}
