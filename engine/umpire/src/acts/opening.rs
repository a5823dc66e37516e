//! Opens a lobby, for a new game or for a rematch.

use std::sync::Arc;

use sandtable_core::{Options, Seats, Side, luck::Positions};
use sandtable_games::Level;

use crate::{
    Caller, GameId, Genre, NewGame, Pace, Problem, Realm, Screen, ServerId, Span, Umpire, UserId,
    change::Change,
    fault::refuse,
    game::{Game, Source},
    outbox::Errand,
    record::{Bureau, Record, Stage},
    screen::{bold, text},
    umpire::{entropy, specimen},
};

/// The most open games for one user, which is as many as their list has buttons.
const USER_GAMES: usize = 25;
const SERVER_GAMES: usize = 500;

impl Umpire {
    pub(crate) async fn open_lobby(
        &self,
        caller: &Caller,
        new: NewGame,
    ) -> Result<Screen, Problem> {
        let Some(server) = caller.server else {
            refuse!(
                "Open a game in a server's channel, where others can join and watch. Its panels then come here."
            );
        };
        let settings = self.store().settings(server).await?;
        if !settings.allows(caller) {
            return Ok(settings.elsewhere());
        }
        let opened = |game: &Game| {
            Screen::saying(text![
                "The lobby for ",
                bold(game.title()),
                " is open in this channel. Join a side there, and press Start when everyone is in."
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

        let scenario = self.shelved(caller.server, Genre::Scenario, &new.scenario);
        let source = Source::new(scenario.await?.text);
        let mut change = self
            .found(
                caller,
                source,
                Options::default(),
                new.pace.unwrap_or(settings.pace),
            )
            .await?;
        if let Some(guest) = new.against {
            if guest.id == caller.person.id {
                refuse!(
                    "You cannot play against yourself. Leave that out, and the computer takes any empty seat."
                );
            }
            change.join_lobby(caller, Side(0)).await?;
            let side = change.game.sides().nth(1).unwrap_or(Side(0));
            change.keep_place(&caller.person, guest, side);
        }
        let screen = opened(&change.game);
        self.commit(change).await?;
        Ok(screen)
    }

    /// Refuses a user who has as many open games as anyone may.
    pub(crate) async fn require_room(&self, caller: &Caller) -> Result<(), Problem> {
        if self.0.realm == Realm::Chat
            && self.store().games_of(caller.person.id).await?.len() >= USER_GAMES
        {
            refuse!(
                "You are in {USER_GAMES} open games, which is the most. Finish, leave or cancel one first; /game list shows them."
            );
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
    ) -> Result<Change, Problem> {
        self.require_room(caller).await?;
        if let Some(server) = caller.server {
            self.require_room_in(server).await?;
        }
        let (source, rules) = self.rules(source, &options).await?;
        let id = self.fresh_code().await?;

        let record = Record {
            format: rules.about().format,
            server: caller.server,
            channel: caller.channel,
            threaded: caller.parent.is_none(),
            opener: caller.person.clone(),
            opening: caller.interaction,
            options,
            level: Level::default(),
            stage: Stage::Lobby,
            pace: pace.checked()?,
            proposal: None,
            pause: None,
            members: Vec::new(),
            invited: Vec::new(),
            witnesses: Vec::new(),
            cited: Vec::new(),
            seats: Vec::new(),
            conceded: Vec::new(),
            desk: Bureau::default(),
            seeds: vec![self.seed(0)?],
            salt: Vec::new(),
            positions: Positions::new(),
            step: 0,
            published: 0,
            chapter: (0, 0),
            undo: Vec::new(),
            interactions: Default::default(),
            touched: self.now().moment,
            unattended: Seats::NONE,
            faults: None,
            rematch: None,
            campaign: None,
        };
        let position = specimen(&*rules);
        let game = Game {
            id,
            version: 0,
            record,
            source,
            rules,
            truth: position.clone(),
            shown: position,
            recent: Vec::new(),
            table_waits: Arc::default(),
        };
        let mut change = Change::new(self.clone(), game, self.turn(id).await);
        change.post(Errand::Lobby);
        Ok(change)
    }

    /// Opens the same scenario again, with each player's place kept on the next side round.
    pub(crate) async fn rematch(&self, caller: &Caller, id: GameId) -> Result<Screen, Problem> {
        let mut old = self.begin(id).await?;
        let (game, user) = (old.game.clone(), caller.person.id);
        let record = &game.record;
        if !matches!(record.stage, Stage::Over(_))
            || record.member(user).is_none() && !record.is_umpire(user)
        {
            refuse!(
                "Only those who played a finished game can call for its rematch. /game new opens a game of your own."
            );
        }

        // The old game is stored first, so a crash leaves it naming a lobby that does not exist.
        let earlier = match record.rematch {
            Some(id) => match self.game(id).await {
                Ok(game) => Some(game),
                Err(Problem::Refused(_)) => None,
                Err(fault) => return Err(fault),
            },
            None => None,
        };
        if earlier.is_none_or(|it| matches!(it.record.stage, Stage::Closed(_))) {
            let there = Caller {
                server: record.server,
                channel: record.channel,
                parent: (!record.threaded).then_some(record.channel),
                ..caller.clone()
            };
            let options = Options {
                players: 0,
                ..record.options.clone()
            };
            let mut change = self
                .found(&there, game.source.clone(), options, record.pace)
                .await?;
            change.record().level = record.level;
            for member in &record.members {
                let side = Side((member.side.0 + 1) % game.sides().count() as u8);
                if member.person.id == user {
                    change.join_lobby(caller, side).await?;
                } else if member.person.id != UserId::ANONYMOUS {
                    change.keep_place(&caller.person, member.person.clone(), side);
                }
            }
            if record.is_umpire(user) {
                change.preside(&caller.person)?;
            }
            old.record().rematch = Some(change.game.id);
            // Until the lobby is stored, another press waits for its turn.
            self.commit(old).await?;
            self.commit(change).await?;
        }
        Ok(Screen::saying(text![
            "The lobby for the rematch is in ",
            Span::Channel(record.channel),
            "."
        ]))
    }
}
