//! The stand-in's HTTP API: how a call arrives, what trouble it meets, and how it is answered.

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequest, Multipart, Request, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{Shared, TOKEN, Trouble, World, message::Files, uplink};

pub enum Rejection {
    /// Something that a correct bot can meet: a status and Discord's code.
    Error(u16, u64),
    /// The bot's own mistake, which fails the test.
    Violation(String),
}

impl From<String> for Rejection {
    fn from(rule: String) -> Rejection {
        Rejection::Violation(rule)
    }
}

pub type Reply = Result<Value, Rejection>;

/// About the size of a request's first line and headers.
const HEAD_BYTES: usize = 400;

#[derive(Default)]
struct Content {
    body: Value,
    files: Files,
    /// Each file's, in order.
    media_types: Vec<String>,
    bytes: usize,
}

pub async fn serve(State(shared): State<Shared>, request: Request) -> Response {
    let method = request.method().to_string();
    let path = request
        .uri()
        .path()
        .trim_start_matches("/api/v10")
        .to_owned();
    let [authorisation, agent] = ["authorization", "user-agent"].map(|name| {
        let value = request.headers().get(name).map(|value| value.to_str());
        value.and_then(Result::ok).unwrap_or_default().to_owned()
    });
    let authorised = authorisation == format!("Bot {TOKEN}");
    // A bot that is killed leaves half a request.
    let Some(content) = read(request).await else {
        return error(400, 50109);
    };

    uplink::carry(&shared, HEAD_BYTES + content.bytes).await;
    let trouble = {
        let mut world = shared.lock();
        world.agents.insert(agent);
        world.media_types.extend(content.media_types);
        world.receive(&method, &path)
    };
    match trouble {
        _ if !authorised => return error(401, 0),
        Some(Trouble::ServerError) => return error(500, 0),
        Some(Trouble::Intercepted) => return "<h1>Sign in to this network</h1>".into_response(),
        Some(Trouble::Refused(code)) => return error(403, code),
        Some(Trouble::Invalid) => {
            let fault = json!({ "code": "BASE_TYPE_BAD_LENGTH", "message": format!("Not {}", content.body) });
            let errors = json!({ "0": { "options": { "2": { "name": { "_errors": [fault] } } } } });
            let body = json!({ "code": 50035, "message": "Invalid Form Body", "errors": errors });
            return (StatusCode::BAD_REQUEST, Json(body)).into_response();
        }
        Some(Trouble::Limited(wait)) => {
            let header = [("retry-after", wait.as_secs_f64().ceil().to_string())];
            let body = json!({ "message": "Rate limited", "retry_after": wait.as_secs_f64(), "global": false });
            return (StatusCode::TOO_MANY_REQUESTS, header, Json(body)).into_response();
        }
        Some(Trouble::LostReply | Trouble::Slow(_)) | None => {}
    }

    let reply = shared
        .lock()
        .route(&method, &path, content.body, content.files);
    if let Some(Trouble::Slow(delay)) = trouble {
        tokio::time::sleep(delay).await;
    }
    match reply {
        Err(Rejection::Violation(rule)) => {
            shared
                .lock()
                .violations
                .push(format!("{method} {path}: {rule}"));
            error(400, 50035)
        }
        _ if trouble == Some(Trouble::LostReply) => StatusCode::BAD_GATEWAY.into_response(),
        Err(Rejection::Error(status, code)) => error(status, code),
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => (shared.lock().limit_headers(&path), Json(body)).into_response(),
    }
}

fn error(status: u16, code: u64) -> Response {
    (
        StatusCode::from_u16(status).unwrap(),
        Json(json!({ "code": code, "message": "Refused" })),
    )
        .into_response()
}

async fn read(request: Request) -> Option<Content> {
    let (mut json, mut content) = (Bytes::new(), Content::default());
    if request
        .headers()
        .get("content-type")
        .is_some_and(|kind| kind.as_bytes().starts_with(b"multipart"))
    {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            let media_type = field.content_type().unwrap_or_default().to_owned();
            match (
                field.file_name().map(str::to_owned),
                field.bytes().await.ok()?,
            ) {
                (Some(name), bytes) => {
                    content.bytes += bytes.len();
                    content.files.insert(name, bytes.to_vec());
                    content.media_types.push(media_type);
                }
                (None, bytes) => json = bytes,
            }
        }
    } else {
        json = Bytes::from_request(request, &()).await.ok()?;
    }
    content.bytes += json.len();
    content.body = serde_json::from_slice(&json).unwrap_or_default();
    Some(content)
}

impl World {
    fn limit_headers(&self, path: &str) -> HeaderMap {
        let wait = self.message_bucket.filter(|_| path.contains("/messages"));
        let headers = wait.into_iter().flat_map(|wait| {
            [
                ("x-ratelimit-bucket", "messages".to_owned()),
                ("x-ratelimit-remaining", "0".to_owned()),
                ("x-ratelimit-reset-after", wait.as_secs_f64().to_string()),
            ]
        });
        let parsed = headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        parsed.collect()
    }
}
