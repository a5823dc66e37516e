//! What the stand-in does with the answers to commands, taps and forms.

use serde_json::{Value, json};

use super::{
    Kind, Message, World,
    limits::{self, demand},
    message::{Files, items},
    rest::{Rejection, Reply},
};

impl World {
    /// Takes an interaction's one first response.
    pub(super) fn respond(&mut self, id: u64, body: &Value, files: Files) -> Reply {
        let (kind, data) = (body["type"].as_u64(), &body["data"]);
        let interaction = self
            .interactions
            .get_mut(&id)
            .ok_or(Rejection::Error(404, 10062))?;
        if interaction.response.is_some() {
            return Err(Rejection::Error(400, 40060));
        }
        interaction.response = kind;
        interaction.waited = interaction.sent.map(|sent| sent.elapsed());

        match (kind, interaction.tapped) {
            (Some(4), _) => self.answer(id, None, data, files).map(drop)?,
            (Some(5), _) => {
                let thinking = json!({ "content": "Thinking…", "flags": data["flags"], "allowed_mentions": { "parse": [] } });
                let placeholder = self.reply(id, thinking, files)?;
                self.interactions.get_mut(&id).unwrap().original = Some(placeholder.id);
            }
            (Some(6), Some(tapped)) => interaction.original = Some(tapped),
            (Some(7), Some(tapped)) => {
                if let Err(rejection) = self.answer(id, Some(tapped), data, files) {
                    // A response that is refused leaves the interaction open.
                    self.interactions.get_mut(&id).unwrap().response = None;
                    return Err(rejection);
                }
            }
            (Some(8), None) => {
                limits::choices(items(&data["choices"]))?;
                interaction.suggestions = Some(items(&data["choices"]).to_vec());
            }
            (Some(9), _) if !interaction.is_form => {
                limits::modal(data)?;
                interaction.modal = Some(data.clone());
            }
            _ => demand(false, "a response suits its interaction")?,
        }
        Ok(Value::Null)
    }

    /// Shows an interaction's answer, in a new message or in place of an old one.
    pub(super) fn answer(
        &mut self,
        id: u64,
        old: Option<u64>,
        body: &Value,
        files: Files,
    ) -> Reply {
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
