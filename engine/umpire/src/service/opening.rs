//! Opens a lobby, for a new game.

use std::sync::Arc;

use sandtable_core::{Options, Side};

use super::{transaction::Transaction, umpire::entropy};
use crate::{
    Caller, GameId, NewGame, Pace, Problem, Realm, Screen, ServerId, Umpire, UploadKind,
    model::{
        fault::refuse,
        game::{Game, Source},
        screen::{bold, text},
        settings::Settings,
    },
    play::opening::{NewLobby, require_room},
};

const SERVER_GAMES: usize = 500;

impl Umpire {
    /// The settings of the server in which the caller would open a game.
    pub(super) async fn settings_for(&self, caller: &Caller) -> Result<Settings, Problem> {
        let Some(server) = caller.server else {
            refuse!(
                "Open a game in a server's channel, where others can join and watch. Its panels then come here."
            );
        };
        Ok(self.store().settings(server).await?)
    }

    /// `is_playing` seats the caller on the first side.
    pub(crate) async fn open_lobby(
        &self,
        caller: &Caller,
        new: NewGame,
        is_playing: bool,
    ) -> Result<Screen, Problem> {
        let settings = self.settings_for(caller).await?;
        if !settings.allows(caller) {
            return Ok(settings.elsewhere());
        }
        let opened = |game: &Game| {
            let next = match game.record.member(caller.person.id) {
                Some(member) => format!(
                    "You are in it, for {}. Press Start there",
                    game.side_name(member.side)
                ),
                None => "Join a side there, and press Start".to_owned(),
            };
            Screen::saying(text![
                "The lobby for ",
                bold(game.title()),
                format!(" is open in this channel. {next} when everyone is in.")
            ])
        };
        let own = self
            .games(self.store().games_of(caller.person.id).await?)
            .await;
        if let Some(game) = own
            .iter()
            .find(|game| game.record.opening == caller.interaction)
        {
            return Ok(opened(game));
        }

        let scenario = self.find_file(caller.server, UploadKind::Scenario, &new.scenario);
        let scenario = scenario.await?;
        scenario.require_open_to(caller, UploadKind::Scenario)?;
        let unshared = scenario.upload.is_some_and(|upload| !upload.shared);
        let source = Source::new(scenario.text);
        let mut change = self
            .found(
                caller,
                source,
                Options::default(),
                new.pace.unwrap_or(settings.pace),
            )
            .await?;
        change.record().unshared = unshared;
        if is_playing || new.against.is_some() {
            change.run(|it| it.join_lobby(caller, Side(0))).await?;
        }
        if let Some(guest) = new.against {
            if guest.id == caller.person.id {
                refuse!(
                    "You cannot play against yourself. Leave that out, and the computer takes any empty seat."
                );
            }
            let side = change.game.sides().nth(1).unwrap_or(Side(0));
            change.keep_place(&caller.person, guest, side);
        }
        let screen = opened(&change.game);
        self.commit(change).await?;
        Ok(screen)
    }

    /// Refuses a user who has as many open games as anyone may.
    pub(crate) async fn require_room(&self, caller: &Caller) -> Result<(), Problem> {
        if self.0.realm == Realm::Chat {
            require_room(self.store().games_of(caller.person.id).await?.len())?;
        }
        Ok(())
    }

    async fn require_room_in(&self, server: ServerId) -> Result<(), Problem> {
        if self.store().has_left(server).await? {
            refuse!(
                "I am not a member of that server. Someone who manages it can add me with my invite link."
            );
        }
        if self.store().attended_games_in(server).await? >= SERVER_GAMES {
            refuse!(
                "This server has {SERVER_GAMES} open games, which is the most. A moderator can end abandoned ones with /server end."
            );
        }
        Ok(())
    }

    /// A code that no game or campaign has.
    pub(crate) async fn fresh_code(&self) -> Result<GameId, Problem> {
        loop {
            let id = GameId::from_bits(u32::from_le_bytes(entropy()?));
            if !self.store().is_taken(id).await? {
                return Ok(id);
            }
        }
    }

    /// A new lobby, not yet stored.
    pub(crate) async fn found(
        &self,
        caller: &Caller,
        source: Arc<Source>,
        options: Options,
        pace: Pace,
    ) -> Result<Transaction, Problem> {
        self.require_room(caller).await?;
        if let Some(server) = caller.server {
            self.require_room_in(server).await?;
        }
        let (source, rules) = self.rules(source, &options).await?;
        let estimate = self.known_estimate(caller.server, &rules.heading().title, &source.text);
        let estimate = estimate.await?;
        let (id, seed) = (self.fresh_code().await?, self.seed(0)?);
        let lobby = NewLobby {
            id,
            source,
            rules,
            options,
            pace,
            seed,
        };
        let turn = self.turn(id).await;
        let mut change = lobby.open(caller, self.inputs())?;
        change.record().estimate = estimate;
        Ok(Transaction::new(self, change, turn))
    }
}
