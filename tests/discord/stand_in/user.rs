//! A member of the server, who runs commands, taps buttons and reads.

use std::time::Instant;

use serde_json::{Value, json};

use super::{
    Button, Discord, Kind, Message, World,
    message::{items, text},
    world::{APPLICATION, Interaction, SERVER},
};

#[derive(Clone, Copy)]
pub struct User<'a> {
    pub discord: &'a Discord,
    pub id: u64,
    /// Where they type their commands.
    pub channel: u64,
}

impl User<'_> {
    /// The same user, typing in another channel.
    pub fn at(self, channel: u64) -> Self {
        User { channel, ..self }
    }

    /// Runs a command as it is typed, such as "/game new scenario:ford against:bob", and gives its answer.
    pub fn run(&self, line: &str) -> Message {
        self.answer(self.send_command(line))
    }

    /// Runs a command without waiting, and gives the interaction's id.
    pub fn send_command(&self, line: &str) -> u64 {
        let data = command(&mut self.discord.world(), line, false);
        self.send(2, data, None)
    }

    /// The values suggested for the last option of a half-typed command.
    pub fn suggestions(&self, line: &str) -> Vec<String> {
        let choices = self.choices(line).into_iter();
        choices.map(|[_, value]| value).collect()
    }

    /// The same, each as its label and its value.
    pub fn choices(&self, line: &str) -> Vec<[String; 2]> {
        let data = command(&mut self.discord.world(), line, true);
        let id = self.send(4, data, None);
        let choices = self.discord.wait_for("suggestions", |world| {
            world.interactions[&id].suggestions.clone()
        });
        choices
            .iter()
            .map(|choice| ["name", "value"].map(|part| text(&choice[part]).to_owned()))
            .collect()
    }

    /// Taps the first button whose label starts with this, and gives the answer. The message may be
    /// an old copy, as on a phone that has not caught up.
    pub fn tap(&self, message: &Message, label: &str) -> Message {
        let button = message
            .button(label)
            .unwrap_or_else(|| panic!("no button {label:?} on {message}"));
        self.press(message, &button)
    }

    pub fn press(&self, message: &Message, button: &Button) -> Message {
        self.answer(self.send_tap(message, button))
    }

    /// Taps without waiting, and gives the interaction's id.
    pub fn send_tap(&self, message: &Message, button: &Button) -> u64 {
        self.send(
            3,
            json!({ "component_type": 2, "custom_id": button.id }),
            Some(message),
        )
    }

    /// Picks these values from a message's list.
    pub fn pick(&self, message: &Message, values: &[String]) -> Message {
        let list = message
            .controls()
            .find(|control| control["type"] == 3)
            .expect("the message has a list");
        let data = json!({ "component_type": 3, "custom_id": list["custom_id"], "values": values });
        self.answer(self.send(3, data, Some(message)))
    }

    /// Waits for the form that an interaction opens.
    pub fn form(&self, interaction: u64) -> Value {
        let opened = |world: &World| world.interactions[&interaction].modal.clone();
        self.discord.wait_for("a form", opened)
    }

    /// Sends a form back with these words in its one box.
    pub fn submit(&self, form: &Value, words: &str) -> Message {
        let id = &form["components"][0]["components"][0]["custom_id"];
        let input = json!({ "type": 4, "id": 2, "custom_id": id, "value": words });
        let rows = json!([{ "type": 1, "id": 1, "components": [input] }]);
        let data = json!({ "custom_id": form["custom_id"], "components": rows });
        self.answer(self.send(5, data, None))
    }

    /// Waits for an interaction's answer, which must be for this user's eyes only.
    pub fn answer(&self, interaction: u64) -> Message {
        let answer = self.discord.wait_for("an answer", |world| {
            world.interactions[&interaction].answer.clone()
        });
        assert_eq!(
            answer.only_for,
            Some(self.id),
            "this answer is not private: {answer}"
        );
        answer
    }

    /// All that they can see now, oldest first.
    pub fn sees(&self) -> Vec<Message> {
        self.discord.world().seen_by(self.id).cloned().collect()
    }

    /// Waits until they can see such a message, and gives the newest.
    pub fn wait_for(&self, what: &str, fits: impl Fn(&Message) -> bool) -> Message {
        self.discord.wait_for(what, |world| {
            world
                .seen_by(self.id)
                .rfind(|message| fits(message))
                .cloned()
        })
    }

    /// Runs a command that asks again, and says yes.
    pub fn confirm(&self, line: &str) -> Message {
        let question = self.run(line);
        assert!(question.says("Are you sure?"), "{question}");
        self.press(&question, &question.buttons()[0])
    }

    /// Waits for a message with this button, and taps it.
    pub fn wait_and_tap(&self, label: &str) -> Message {
        let message = self.wait_for(label, |message| message.button(label).is_some());
        self.tap(&message, label)
    }

    /// Asks for a lobby's desk, which its opener gives.
    pub fn take_desk(&self, lobby: &Message, opener: User) {
        self.tap(lobby, "Umpire");
        let request = opener.wait_for("the request", |message| {
            message.id > lobby.id && message.says("asks to be the umpire")
        });
        opener.tap(&request, "Let");
    }

    pub fn wait_for_words(&self, words: &str) -> Message {
        self.wait_for(words, |message| message.says(words))
    }

    pub fn wait_for_dm(&self) -> Message {
        self.wait_for("a DM", |message| {
            message.only_for.is_some() && !message.ephemeral
        })
    }

    /// Sends an interaction of this type, and gives its id.
    pub fn send(&self, kind: u8, data: Value, tapped: Option<&Message>) -> u64 {
        let gateway = self
            .discord
            .wait_for("the bot to connect", |world| world.gateway.clone());
        let mut world = self.discord.world();
        let (id, channel) = (
            world.new_id(),
            tapped.map_or(self.channel, |message| message.channel),
        );
        let mut event = json!({
            "id": id.to_string(), "token": format!("secret-{id}"), "type": kind, "data": data,
            "application_id": APPLICATION.to_string(), "app_permissions": world.permissions.to_string(),
            "channel_id": channel.to_string(), "channel": world.channel_json(channel),
            "version": 1, "locale": "en-GB", "entitlements": [], "attachment_size_limit": 10 << 20,
        });
        if let Some(message) = tapped {
            event["message"] = world.message_json(message);
        }
        if let Kind::Dm { .. } = world.channels[&channel] {
            event["user"] = world.user_json(self.id);
        } else {
            event["guild_id"] = json!(SERVER.to_string());
            event["member"] = world.member_json(self.id);
        }

        let tapped = tapped.map(|message| message.id);
        world.interactions.insert(
            id,
            Interaction {
                user: self.id,
                channel,
                tapped,
                is_form: kind == 5,
                sent: Some(Instant::now()),
                ..Interaction::default()
            },
        );
        gateway
            .send(("INTERACTION_CREATE", event))
            .expect("the bot is connected");
        id
    }
}

/// Reads a typed command by the definitions that the bot registered, as Discord's client does.
fn command(world: &mut World, line: &str, unfinished: bool) -> Value {
    let named = |list: &[Value], name: &str| list.iter().find(|part| part["name"] == name).cloned();
    let mut words = line.trim_start_matches('/').split(' ');
    let top = named(&world.commands, words.next().unwrap())
        .unwrap_or_else(|| panic!("no command for {line}"));
    let sub = (top["options"][0]["type"] == 1).then(|| {
        named(items(&top["options"]), words.next().unwrap())
            .unwrap_or_else(|| panic!("no subcommand for {line}"))
    });
    let known = items(&sub.as_ref().unwrap_or(&top)["options"]);

    let mut typed: Vec<(Value, String)> = Vec::new();
    for word in words {
        match word
            .split_once(':')
            .and_then(|(name, value)| Some((named(known, name)?, value.to_owned())))
        {
            Some(option) => typed.push(option),
            None => typed
                .last_mut()
                .unwrap_or_else(|| panic!("no option for {word}"))
                .1
                .extend([" ", word]),
        }
    }
    let is_given = |option: &Value| {
        option["required"] != true || typed.iter().any(|(given, _)| given == option)
    };
    assert!(
        unfinished || known.iter().all(is_given),
        "{line} lacks a required option"
    );

    let mut resolved = json!({});
    let option = |(option, typed): &(Value, String)| {
        let value = match option["type"].as_u64() {
            _ if !items(&option["choices"]).is_empty() => {
                named(items(&option["choices"]), typed).expect("a choice")["value"].clone()
            }
            Some(4 | 5) => typed.parse().expect("a number, true or false"),
            Some(6) => {
                let user = world.user(typed);
                resolved["users"][user.to_string()] = world.user_json(user);
                resolved["members"][user.to_string()] = world.member_json(user);
                json!(user.to_string())
            }
            Some(7) => {
                resolved["channels"][typed] =
                    world.channel_json(typed.parse().expect("a channel's id"));
                json!(typed)
            }
            Some(8) => {
                resolved["roles"][typed] =
                    json!({ "id": typed, "name": "Veterans", "colors": null });
                json!(typed)
            }
            Some(11) => {
                let id = world.new_id();
                resolved["attachments"][id.to_string()] = world.attachment_json(id, typed);
                json!(id.to_string())
            }
            _ => json!(typed),
        };
        json!({ "name": option["name"], "type": option["type"], "value": value })
    };
    let mut options: Vec<Value> = typed.iter().map(option).collect();
    if unfinished {
        options.last_mut().expect("an option is being typed")["focused"] = json!(true);
    }
    if let Some(sub) = &sub {
        options = vec![json!({ "name": sub["name"], "type": 1, "options": options })];
    }
    json!({ "id": "5", "type": 1, "name": top["name"], "options": options, "resolved": resolved })
}
