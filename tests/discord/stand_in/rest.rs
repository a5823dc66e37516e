//! The stand-in's HTTP API: the routes that the bot uses, answered as Discord documents them.

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequest, Multipart, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    Kind, Message, Shared, TOKEN, Trouble, World,
    limits::{self, demand},
    message::{Files, items, text},
    world::{CREATE_PUBLIC_THREADS, SEND_MESSAGES, SEND_MESSAGES_IN_THREADS, VIEW_CHANNEL},
};

enum Rejection {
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

type Reply = Result<Value, Rejection>;

pub async fn serve(State(shared): State<Shared>, request: Request) -> Response {
    let method = request.method().to_string();
    let path = request
        .uri()
        .path()
        .trim_start_matches("/api/v10")
        .to_owned();
    let authorised = request
        .headers()
        .get("authorization")
        .is_some_and(|header| *header == format!("Bot {TOKEN}"));
    // A bot that is killed leaves half a request.
    let Some((body, files)) = read(request).await else {
        return error(400, 50109);
    };

    let trouble = shared.lock().receive(&method, &path);
    match trouble {
        _ if !authorised => return error(401, 0),
        Some(Trouble::ServerError) => return error(500, 0),
        Some(Trouble::Intercepted) => return "<h1>Sign in to this network</h1>".into_response(),
        Some(Trouble::Refused(code)) => return error(403, code),
        Some(Trouble::Limited(wait)) => {
            let header = [("retry-after", wait.as_secs_f64().ceil().to_string())];
            let body = json!({ "message": "Rate limited", "retry_after": wait.as_secs_f64(), "global": false });
            return (StatusCode::TOO_MANY_REQUESTS, header, Json(body)).into_response();
        }
        Some(Trouble::LostReply | Trouble::Slow(_)) | None => {}
    }

    let reply = shared.lock().route(&method, &path, body, files);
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
        Ok(body) => Json(body).into_response(),
    }
}

fn error(status: u16, code: u64) -> Response {
    (
        StatusCode::from_u16(status).unwrap(),
        Json(json!({ "code": code, "message": "Refused" })),
    )
        .into_response()
}

async fn read(request: Request) -> Option<(Value, Files)> {
    let (mut json, mut files) = (Bytes::new(), Files::new());
    if request
        .headers()
        .get("content-type")
        .is_some_and(|kind| kind.as_bytes().starts_with(b"multipart"))
    {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            match (
                field.file_name().map(str::to_owned),
                field.bytes().await.ok()?,
            ) {
                (Some(name), bytes) => files.extend([(name, bytes.to_vec())]),
                (None, bytes) => json = bytes,
            }
        }
    } else {
        json = Bytes::from_request(request, &()).await.ok()?;
    }
    Some((serde_json::from_slice(&json).unwrap_or_default(), files))
}

/// The users whom a message notifies. Discord would notify anyone that it names, if not told otherwise.
fn pinged(body: &Value) -> Result<Vec<u64>, String> {
    demand(
        body["allowed_mentions"]["parse"] == json!([]),
        "mentions are off",
    )?;
    let allowed = items(&body["allowed_mentions"]["users"]).iter().map(text);
    Ok(allowed
        .filter(|id| text(&body["content"]).contains(&format!("<@{id}>")))
        .filter_map(|id| id.parse().ok())
        .collect())
}

impl World {
    fn route(&mut self, method: &str, path: &str, body: Value, files: Files) -> Reply {
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        let id = |part: &str| {
            part.trim_start_matches("secret-")
                .parse::<u64>()
                .map_err(|_| format!("{part} is an id"))
        };
        match (method, &parts[..]) {
            ("GET", ["gateway"] | ["gateway", "bot"]) => Ok(
                json!({ "url": format!("ws://{}/ws", self.address), "shards": self.shards,
                    "session_start_limit": { "remaining": self.sessions_left, "reset_after": 3_600_000 } }),
            ),
            ("PUT", ["applications", _, "commands"]) => {
                limits::commands(items(&body))?;
                self.commands = items(&body).to_vec();
                Ok(body)
            }
            ("POST", ["interactions", _, token, "callback"]) => {
                self.respond(id(token)?, &body, files)
            }
            ("POST", ["webhooks", _, token]) => self.answer(id(token)?, None, &body, files),
            ("PATCH", ["webhooks", _, token, "messages", "@original"]) => {
                let original = self.interactions[&id(token)?]
                    .original
                    .ok_or(Rejection::Error(404, 10015))?;
                self.answer(id(token)?, Some(original), &body, files)
            }
            ("POST", ["users", "@me", "channels"]) => {
                let kind = Kind::Dm {
                    user: id(text(&body["recipient_id"]))?,
                };
                let known = self
                    .channels
                    .iter()
                    .find(|(_, known)| **known == kind)
                    .map(|(&id, _)| id);
                let channel = known.unwrap_or_else(|| self.add_channel(kind));
                Ok(self.channel_json(channel))
            }
            (_, ["channels", channel, rest @ ..]) => {
                let channel = id(channel)?;
                let kind = *self
                    .channels
                    .get(&channel)
                    .ok_or(Rejection::Error(404, 10003))?;
                let lacks = |permission| self.permissions & permission == 0;
                let is_locked = self.locked_threads.contains(&channel);
                match (method, rest, kind) {
                    (_, _, Kind::Text | Kind::Thread { .. }) if lacks(VIEW_CHANNEL) => {
                        Err(Rejection::Error(403, 50001))
                    }
                    ("POST", ["messages"], Kind::Text) if lacks(SEND_MESSAGES) => {
                        Err(Rejection::Error(403, 50013))
                    }
                    ("POST", ["messages"], Kind::Thread { .. })
                        if lacks(SEND_MESSAGES_IN_THREADS) =>
                    {
                        Err(Rejection::Error(403, 50013))
                    }
                    ("PATCH", ["messages", _], Kind::Thread { archived: true, .. }) => {
                        Err(Rejection::Error(400, 50083))
                    }
                    _ if is_locked => Err(Rejection::Error(403, 160005)),
                    ("POST", ["messages"], _) => self.post(channel, body, files),
                    ("PATCH", ["messages", message], _) => {
                        let old = self
                            .message(id(message)?)
                            .filter(|old| old.channel == channel);
                        let old = old.ok_or(Rejection::Error(404, 10008))?.id;
                        self.edit(old, &body, files)
                            .map(|edited| self.message_json(&edited))
                    }
                    ("POST", ["messages", message, "threads"], _) => {
                        self.open_thread(channel, id(message)?, &body)
                    }
                    ("PATCH", [], Kind::Thread { parent, .. }) => {
                        self.channels.insert(
                            channel,
                            Kind::Thread {
                                parent,
                                archived: body["archived"] != false,
                            },
                        );
                        Ok(self.channel_json(channel))
                    }
                    _ => Err(Rejection::Violation("the stand-in has this route".into())),
                }
            }
            _ => Err(Rejection::Violation("the stand-in has this route".into())),
        }
    }

    fn add(&mut self, message: Message) -> Result<Message, Rejection> {
        limits::message(&message)?;
        let message = Message {
            id: self.new_id(),
            pinged: pinged(&message.body)?,
            ..message
        };
        self.messages.push(message.clone());
        Ok(message)
    }

    fn edit(&mut self, id: u64, body: &Value, files: Files) -> Result<Message, Rejection> {
        pinged(body)?;
        let message = self
            .messages
            .iter_mut()
            .find(|message| message.id == id)
            .ok_or(Rejection::Error(404, 10008))?;
        message.edit(body, files);
        limits::message(message)?;
        Ok(message.clone())
    }

    fn post(&mut self, channel: u64, body: Value, files: Files) -> Reply {
        let nonce = text(&body["nonce"]).to_owned();
        demand(
            (1..=25).contains(&nonce.len()) && body["enforce_nonce"] == true,
            "a post has an enforced nonce",
        )?;
        if let Some(&earlier) = self.nonces.get(&nonce) {
            self.repeats += 1;
            return self
                .message(earlier)
                .map(|message| self.message_json(message))
                .ok_or(Rejection::Error(404, 10008));
        }

        let mut only_for = None;
        match self.channels.get_mut(&channel) {
            Some(Kind::Dm { user }) if self.closed_dms.contains(user) => {
                return Err(Rejection::Error(403, 50007));
            }
            Some(Kind::Dm { user }) if self.departed.contains(user) => {
                return Err(Rejection::Error(403, 50278));
            }
            Some(Kind::Dm { user }) => only_for = Some(*user),
            Some(Kind::Thread { archived, .. }) => *archived = false,
            _ => {}
        }
        let message = self.add(Message {
            channel,
            only_for,
            body,
            files,
            ..Message::default()
        })?;
        self.nonces.insert(nonce, message.id);
        Ok(self.message_json(&message))
    }

    fn open_thread(&mut self, parent: u64, message: u64, body: &Value) -> Reply {
        demand(
            (1..=100).contains(&text(&body["name"]).chars().count()),
            "a thread's name has 1 to 100 characters",
        )?;
        self.message(message).ok_or(Rejection::Error(404, 10008))?;
        match self.channels[&parent] {
            _ if self.permissions & CREATE_PUBLIC_THREADS == 0 => Err(Rejection::Error(403, 50013)),
            _ if self.channels.contains_key(&message) => Err(Rejection::Error(400, 160004)),
            Kind::Thread { .. } | Kind::Dm { .. } => Err(Rejection::Error(400, 50024)),
            Kind::Text => {
                self.channels.insert(
                    message,
                    Kind::Thread {
                        parent,
                        archived: false,
                    },
                );
                Ok(self.channel_json(message))
            }
        }
    }

    /// Takes an interaction's one first response.
    fn respond(&mut self, id: u64, body: &Value, files: Files) -> Reply {
        let (kind, data) = (body["type"].as_u64(), &body["data"]);
        let interaction = self
            .interactions
            .get_mut(&id)
            .ok_or(Rejection::Error(404, 10062))?;
        if interaction.response.is_some() {
            return Err(Rejection::Error(400, 40060));
        }
        interaction.response = kind;

        match (kind, interaction.tapped) {
            (Some(4), _) => self.answer(id, None, data, files).map(drop)?,
            (Some(5), _) => {
                let thinking = json!({ "content": "Thinking…", "flags": data["flags"], "allowed_mentions": { "parse": [] } });
                let placeholder = self.reply(id, thinking, files)?;
                self.interactions.get_mut(&id).unwrap().original = Some(placeholder.id);
            }
            (Some(6), Some(tapped)) => interaction.original = Some(tapped),
            (Some(7), Some(tapped)) => self.answer(id, Some(tapped), data, files).map(drop)?,
            (Some(8), None) => {
                limits::choices(items(&data["choices"]))?;
                interaction.suggestions = Some(items(&data["choices"]).to_vec());
            }
            _ => demand(false, "a response suits its interaction")?,
        }
        Ok(Value::Null)
    }

    /// Shows an interaction's answer, in a new message or in place of an old one.
    fn answer(&mut self, id: u64, old: Option<u64>, body: &Value, files: Files) -> Reply {
        let message = match old {
            Some(old) => self.edit(old, body, files)?,
            None => self.reply(id, body.clone(), files)?,
        };
        let json = self.message_json(&message);
        self.interactions.get_mut(&id).unwrap().answer = Some(message);
        Ok(json)
    }

    fn reply(&mut self, id: u64, body: Value, files: Files) -> Result<Message, Rejection> {
        let (user, channel) = (self.interactions[&id].user, self.interactions[&id].channel);
        let ephemeral = body["flags"].as_u64().is_some_and(|flags| flags & 64 != 0);
        let is_private = ephemeral || self.channels.get(&channel) == Some(&Kind::Dm { user });
        self.add(Message {
            channel,
            only_for: is_private.then_some(user),
            ephemeral,
            body,
            files,
            ..Message::default()
        })
    }
}
