//! A server's settings.

use serde::{Deserialize, Serialize};

use super::screen::{bold, text};
use crate::{Caller, ChannelId, Pace, Screen, Span, Text, Uploaders};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// With none, games may be opened anywhere.
    pub channels: Vec<ChannelId>,
    pub pace: Pace,
    pub uploaders: Uploaders,
    /// The stored ones cannot be read, and these stand in for them.
    #[serde(skip)]
    pub damaged: bool,
}

impl Settings {
    pub fn allows(&self, caller: &Caller) -> bool {
        self.channels.is_empty()
            || self
                .channels
                .iter()
                .any(|&channel| channel == caller.channel || Some(channel) == caller.parent)
    }

    pub fn takes_uploads_from(&self, caller: &Caller) -> bool {
        match self.uploaders {
            Uploaders::Everyone => true,
            Uploaders::Role(role) => caller.moderator || caller.roles.contains(&role),
            Uploaders::Nobody => caller.moderator,
        }
    }

    /// The refusal for a channel that games are not allowed in.
    pub fn elsewhere(&self) -> Screen {
        let mut text = text!["On this server, games are played in "];
        text.push(Text::joined(
            self.channels.iter().copied().map(Span::Channel),
            ", ",
        ));
        text.push(". Open yours there.");
        Screen::refusing(text)
    }

    pub fn screen(&self) -> Screen {
        let mut text = text![bold("Channels for games"), ": "];
        let channels = Text::joined(self.channels.iter().copied().map(Span::Channel), ", ");
        text.push(if channels.is_empty() {
            "any".into()
        } else {
            channels
        });
        text.line(text![bold("Default pace"), format!(": {}", self.pace)]);
        text.line(text![bold("Who may upload scenarios"), ": "]);
        text.push(match self.uploaders {
            Uploaders::Everyone => text!["everyone"],
            Uploaders::Role(role) => text![Span::Role(role), " and those who manage the server"],
            Uploaders::Nobody => text!["only those who manage the server"],
        });
        if self.damaged {
            text.paragraph("This server's own settings were damaged, so these are the usual ones. Set them again.");
        }
        Screen {
            title: "This server's settings".to_owned(),
            ..Screen::saying(text)
        }
    }
}
