//! Calls to Discord's HTTP API, with deadlines, rate limits and retries.
//!
//! Serenity's own client retries a 429 without bound, never retries a 5xx, keeps a bucket for every
//! interaction for ever, and behind a proxy drops `Retry-After`. This one acts alike everywhere.

use std::time::Duration;

use reqwest::{
    Client, Method, Response, StatusCode,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue},
    multipart::{Form, Part},
    redirect::Policy,
};
use sandtable_umpire::File;
use serde_json::Value;
use tokio::time::{Instant, sleep};
use tracing::warn;

use super::{
    failure::{Failure, Outage},
    limits::{self, Limits, Route},
    settings::Settings,
    uplink::Uplink,
};

/// How long a call may take, besides the time that its upload is allowed.
const DEADLINE: Duration = Duration::from_secs(20);

pub struct Api {
    pub client: Client,
    /// The one host to contact, if it is not Discord itself.
    pub proxy: Option<String>,
    pub uplink: Uplink,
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

    pub fn get(path: impl Into<String>) -> Call<'static> {
        Call::new(Method::GET, path, Value::Null)
    }

    pub fn file_bytes(&self) -> usize {
        self.files.iter().map(|file| file.bytes.len()).sum()
    }

    fn is_first_response(&self) -> bool {
        self.path.starts_with("/interactions/")
    }

    /// Answers to interactions are outside the bot's rate limits.
    fn is_answer(&self) -> bool {
        self.is_first_response() || self.path.starts_with("/webhooks/")
    }
}

impl Api {
    pub fn new(settings: &Settings) -> anyhow::Result<Api> {
        // Discord wants a library's address and version first.
        let (library, version) = (serenity::constants::USER_AGENT, env!("CARGO_PKG_VERSION"));
        let mut client = Client::builder()
            .user_agent(format!("{library} sandtable/{version}"))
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
            uplink: Uplink::default(),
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
        let route = (!call.is_answer()).then(|| Route::of(&call.method, &call.path));
        if let Some(route) = &route {
            self.limits.turn(route).await;
        }
        if !call.files.is_empty() && !call.is_first_response() {
            self.uplink.after_first_responses().await;
            if !call.is_answer() {
                self.uplink.room_for_post().await;
            }
        }

        let request = self
            .client
            .request(call.method.clone(), format!("{}{}", self.base, call.path));
        let request = request.header(AUTHORIZATION, self.authorization.clone());
        let json = call.body.to_string();
        let upload = self.uplink.begin(json.len() + call.file_bytes());
        let request = match (&call.body, call.files) {
            // Discord's edge wants a length even for no body.
            (Value::Null, _) if call.method == Method::PUT => request.header("content-length", 0),
            (Value::Null, _) => request,
            (_, []) => request.header(CONTENT_TYPE, "application/json").body(json),
            (_, files) => request.multipart(form(json, files)?),
        };
        let response = request.timeout(DEADLINE + upload.extra_time).send().await?;
        if response.status().is_success() {
            upload.arrived();
        }
        if let Some(route) = &route {
            self.limits
                .learn(route, response.status(), response.headers());
        }
        read(response).await
    }
}

fn form(json: String, files: &[File]) -> reqwest::Result<Form> {
    let mut form = Form::new().part(
        "payload_json",
        Part::text(json).mime_str("application/json")?,
    );
    for (index, file) in files.iter().enumerate() {
        let kind = mime_guess::from_path(&file.name).first_or_octet_stream();
        let part = Part::bytes(file.bytes.clone()).file_name(file.name.clone());
        form = form.part(format!("files[{index}]"), part.mime_str(kind.as_ref())?);
    }
    Ok(form)
}

async fn read(response: Response) -> Result<Value, Failure> {
    let status = response.status();
    let header_wait = limits::header_wait(response.headers(), "retry-after");
    let bytes = response.bytes().await?;
    let body: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    match status {
        _ if status.is_success() && (bytes.is_empty() || !body.is_null()) => Ok(body),
        _ if status.is_success() => Err(Failure::Unreachable(Outage::Intercepted)),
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
        _ => Err(Failure::rejection(status, &body)),
    }
}

/// The id of what Discord has made.
pub fn id_of(made: &Value) -> Result<u64, Failure> {
    let id = made["id"].as_str().and_then(|id| id.parse().ok());
    id.ok_or(Failure::Unreachable(Outage::Intercepted))
}
