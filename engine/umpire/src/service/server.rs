//! A server's settings, and what those who manage it may do to its games.

use crate::{
    Act, Caller, GameId, Problem, Screen, ServerAct, Umpire, model::fault::refuse, screens,
};

const CHANNEL_LIMIT: usize = 25;
const PAGE: u32 = 15;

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
                    return Ok(screens::before_discarding(id));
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
