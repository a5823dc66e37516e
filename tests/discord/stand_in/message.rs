//! A message as a user sees it.

use std::{collections::BTreeMap, fmt};

use serde_json::Value;

/// Uploads by their file names.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// The one reader of a DM or an ephemeral message.
    pub only_for: Option<u64>,
    pub ephemeral: bool,
    /// The users whom it notified when it was posted.
    pub pinged: Vec<u64>,
    /// As the bot sent it, with any edits.
    pub body: Value,
    pub files: Files,
    /// How many edits have uploaded files.
    pub uploads: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub id: String,
    /// 1 is blue, 2 grey, 3 green and 4 red.
    pub style: u64,
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Message {
    /// All its words, as markdown, with each clickable command as it reads.
    pub fn text(&self) -> String {
        let mut text = self.markup();
        for (name, id) in self.links() {
            text = text.replace(&format!("<{name}:{id}>"), &name);
        }
        text
    }

    /// The name and id of each clickable command.
    pub fn links(&self) -> Vec<(String, String)> {
        let markup = self.markup().replace(r"\<", "");
        let link = |rest: &str| {
            let (name, id) = rest.split_once('>')?.0.split_once(':')?;
            Some((format!("/{name}"), id.to_owned()))
        };
        markup.split("</").skip(1).filter_map(link).collect()
    }

    fn markup(&self) -> String {
        let embeds = items(&self.body["embeds"]).iter();
        let parts = embeds.flat_map(|embed| {
            [
                &embed["title"],
                &embed["description"],
                &embed["footer"]["text"],
            ]
        });
        let parts = [&self.body["content"]].into_iter().chain(parts).map(text);
        parts
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn says(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    /// Its buttons and lists.
    pub fn controls(&self) -> impl Iterator<Item = &Value> {
        items(&self.body["components"])
            .iter()
            .flat_map(|row| items(&row["components"]))
    }

    pub fn buttons(&self) -> Vec<Button> {
        let button = |control: &Value| {
            let (label, id) = (
                text(&control["label"]).into(),
                text(&control["custom_id"]).into(),
            );
            Some(Button {
                label,
                id,
                style: control["style"].as_u64()?,
            })
        };
        self.controls().filter_map(button).collect()
    }

    /// The first button whose label starts with this.
    pub fn button(&self, label: &str) -> Option<Button> {
        self.buttons()
            .into_iter()
            .find(|button| button.label.starts_with(label))
    }

    /// The bytes of the picture that it shows.
    pub fn picture(&self) -> Option<&[u8]> {
        let url = items(&self.body["embeds"])
            .iter()
            .find_map(|embed| embed["image"]["url"].as_str())?;
        self.files
            .get(url.strip_prefix("attachment://")?)
            .map(Vec::as_slice)
    }

    /// The id of its first file's attachment.
    pub(super) fn attachment(&self) -> String {
        (self.id % (1 << 40) * 100_000 + self.uploads).to_string()
    }

    /// Applies an edit. Old files stay unless it lists the attachments without their id. It is
    /// `false`, and does nothing, if it lists one that the message does not have.
    #[must_use]
    pub(super) fn edit(&mut self, body: &Value, files: Files) -> bool {
        let listed = items(&body["attachments"]);
        let keeps = !self.files.is_empty() && listed.iter().any(|it| it["id"] == self.attachment());
        if listed.len() > files.len() + usize::from(keeps) {
            return false;
        }
        if body.get("attachments").is_some() && !keeps {
            self.files.clear();
        }
        self.uploads += u64::from(!files.is_empty());
        self.files.extend(files);
        for (key, value) in body.as_object().into_iter().flatten() {
            self.body[key] = value.clone();
        }
        true
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<String> = self
            .buttons()
            .into_iter()
            .map(|button| button.label)
            .collect();
        writeln!(
            f,
            "=== {} in {}, only for {:?}, with {:?}",
            self.id,
            self.channel,
            self.only_for,
            self.files.keys()
        )?;
        write!(f, "{}\n{labels:?}", self.text())
    }
}
