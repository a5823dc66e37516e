//! A server's settings, and what those who manage it may do to its games.

use serde::{Deserialize, Serialize};

use crate::{
    Act, Caller, ChannelId, GameId, Pace, Problem, Screen, ServerAct, Span, Text, Umpire,
    Uploaders,
    fault::refuse,
    screen::{bold, text},
    screens,
};

const CHANNEL_LIMIT: usize = 25;
const PAGE: u32 = 15;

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

    fn screen(&self) -> Screen {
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

impl Umpire {
    pub(crate) async fn manage(&self, caller: &Caller, act: ServerAct) -> Result<Screen, Problem> {
        let Some(server) = caller.server.filter(|_| caller.moderator) else {
            refuse!("That is for those with the Manage Server permission, in their own server.");
        };
        let mut settings = self.store().settings(server).await?;
        match act {
            ServerAct::Show => return Ok(settings.screen()),
            ServerAct::Games(page) => {
                let ids = self.store().games_in(server, u32::from(page) * PAGE, PAGE);
                let ids = ids.await?;
                let damage = self.damage_report(server, &ids).await?;
                let games = self.games(ids).await;
                return Ok(screens::server_games(&games, damage, page));
            }
            ServerAct::End { code } => {
                let id = GameId::named(&code)?;
                if self.store().damaged(server, id).await?.is_some() {
                    return Ok(Screen::before_discarding(id));
                }
                return self.step_in(caller, &code, Act::Abandon).await;
            }
            ServerAct::Umpire { code, successor } => {
                return self.step_in(caller, &code, Act::Appoint(successor)).await;
            }
            ServerAct::Channel { channel, allowed } => {
                settings.channels.retain(|&other| other != channel);
                settings.channels.extend(allowed.then_some(channel));
                if settings.channels.len() > CHANNEL_LIMIT {
                    refuse!(
                        "Up to {CHANNEL_LIMIT} channels can be listed. With none listed, any channel will do."
                    );
                }
            }
            ServerAct::Pace(pace) => settings.pace = pace.checked()?,
            ServerAct::Uploads(uploaders) => settings.uploaders = uploaders,
        }
        settings.damaged = false;
        self.store().save_settings(server, &settings).await?;
        Ok(settings.screen())
    }

    async fn step_in(&self, caller: &Caller, code: &str, act: Act) -> Result<Screen, Problem> {
        self.act(caller, self.game_coded(caller, code).await?, act)
            .await
    }
}
