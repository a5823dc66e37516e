//! The routes that the bot uses, answered as Discord documents them.

use serde_json::{Value, json};

use super::{
    Kind, Message, World,
    limits::{self, demand},
    message::{Files, items, text},
    rest::{Rejection, Reply},
    world::{
        APPLICATION, CREATE_PUBLIC_THREADS, MANAGE_THREADS, SEND_MESSAGES,
        SEND_MESSAGES_IN_THREADS, VIEW_CHANNEL,
    },
};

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
    fn registered(&self) -> Value {
        let all = self.commands.iter().chain(&self.application.entry_point);
        all.cloned().collect()
    }

    fn register(&mut self, commands: &[Value]) -> Reply {
        limits::commands(commands)?;
        let (entry_points, commands): (Vec<&Value>, _) =
            commands.iter().partition(|command| command["type"] == 4);
        if entry_points != Vec::from_iter(&self.application.entry_point) {
            return Err(Rejection::Error(400, 50240));
        }
        self.commands = commands.into_iter().cloned().collect();
        for (command, id) in self.commands.iter_mut().zip(1_u64 << 59..) {
            command["id"] = json!(id.to_string());
        }
        Ok(self.registered())
    }

    pub(super) fn route(&mut self, method: &str, path: &str, body: Value, files: Files) -> Reply {
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        let id = |part: &str| {
            part.trim_start_matches("secret-")
                .parse::<u64>()
                .map_err(|_| format!("{part} is an id"))
        };
        match (method, &parts[..]) {
            ("GET", ["gateway"] | ["gateway", "bot"]) => {
                Ok(json!({ "url": self.gateway_url, "shards": self.shards,
                    "session_start_limit": { "remaining": self.sessions_left, "reset_after": 3_600_000 } }))
            }
            ("GET", ["applications", _, "commands"]) => Ok(self.registered()),
            ("PUT", ["applications", _, "commands"]) => self.register(items(&body)),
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
                let is_outside = self.private_threads.contains(&channel)
                    && !self.thread_members.contains(&(channel, APPLICATION));
                match (method, rest, kind) {
                    _ if is_outside => Err(Rejection::Error(403, 50001)),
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
                    ("PATCH" | "PUT", [_, _], Kind::Thread { archived: true, .. }) => {
                        Err(Rejection::Error(400, 50083))
                    }
                    _ if is_locked => Err(Rejection::Error(403, 160005)),
                    ("GET", [], _) => Ok(self.channel_json(channel)),
                    ("DELETE", [], _) if lacks(MANAGE_THREADS) => Err(Rejection::Error(403, 50013)),
                    ("DELETE", [], Kind::Thread { .. }) => {
                        self.delete_channel(channel);
                        Ok(json!({ "id": channel.to_string() }))
                    }
                    ("DELETE", ["messages", message], _) => {
                        let message = id(message)?;
                        self.messages.retain(|kept| kept.id != message);
                        Ok(Value::Null)
                    }
                    ("PUT", ["thread-members", user], Kind::Thread { .. }) => {
                        self.thread_members.insert((channel, id(user)?));
                        Ok(Value::Null)
                    }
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

    pub(super) fn add(&mut self, message: Message) -> Result<Message, Rejection> {
        limits::message(&message)?;
        let message = Message {
            id: self.new_id(),
            pinged: pinged(&message.body)?,
            ..message
        };
        self.messages.push(message.clone());
        Ok(message)
    }

    pub(super) fn edit(
        &mut self,
        id: u64,
        body: &Value,
        files: Files,
    ) -> Result<Message, Rejection> {
        pinged(body)?;
        let message = self
            .messages
            .iter_mut()
            .find(|message| message.id == id)
            .ok_or(Rejection::Error(404, 10008))?;
        if !message.edit(body, files) {
            return Err(Rejection::Error(400, 50035));
        }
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
}
