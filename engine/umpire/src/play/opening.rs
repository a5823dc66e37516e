//! Makes a new game, as an empty lobby.

use std::sync::Arc;

use sandtable_core::{
    Options, Refusal, Seats,
    luck::{Positions, Seed},
};
use sandtable_games::{Level, Rules};

use super::{change::Change, inputs::Inputs};
use crate::{
    Caller, GameId, Pace,
    model::{
        desk::DeskState,
        fault::refuse,
        game::{Game, Source, specimen},
        outbox::OutboxRow,
        record::{Record, Stage},
    },
};

/// The most open games for one user, which is as many as their list has buttons.
const USER_GAMES: usize = 25;

/// What a new game is made from.
pub(crate) struct NewLobby {
    pub id: GameId,
    pub source: Arc<Source>,
    /// The scenario, loaded under the options.
    pub rules: Arc<dyn Rules>,
    pub options: Options,
    pub pace: Pace,
    pub seed: Seed,
}

impl NewLobby {
    /// Opens it in the caller's channel.
    pub fn open(self, caller: &Caller, inputs: Inputs) -> Result<Change, Refusal> {
        let NewLobby {
            id,
            source,
            rules,
            options,
            pace,
            seed,
        } = self;
        let record = Record {
            format: rules.about().format,
            server: caller.server,
            channel: caller.channel,
            threaded: caller.parent.is_none(),
            opener: caller.person.clone(),
            opening: caller.interaction,
            options,
            level: Level::default(),
            estimate: None,
            stage: Stage::Lobby,
            pace: pace.checked()?,
            pause: None,
            proposals: Vec::new(),
            old_proposal: None,
            barred: Vec::new(),
            unshared: false,
            members: Vec::new(),
            invited: Vec::new(),
            kept: Vec::new(),
            fielded_by: Default::default(),
            witnesses: Vec::new(),
            forgotten: Vec::new(),
            cited: Vec::new(),
            seats: Vec::new(),
            conceded: Vec::new(),
            desk: DeskState::default(),
            seeds: vec![seed],
            salt: Vec::new(),
            positions: Positions::new(),
            step: 0,
            published: 0,
            chapter: (0, 0),
            undo: Vec::new(),
            interactions: Default::default(),
            touched: inputs.now.moment,
            phase_began: inputs.now.moment,
            counted: None,
            unattended: Seats::NONE,
            faults: None,
            void: false,
            rematch: None,
            campaign: None,
            battle_of: None,
            battles: Vec::new(),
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
            table_waits: false,
        };
        let mut change = Change::new(game, inputs);
        change.post(OutboxRow::Lobby);
        Ok(change)
    }
}

/// Refuses a user who has as many open games as anyone may.
pub(crate) fn require_room(open_games: usize) -> Result<(), Refusal> {
    if open_games >= USER_GAMES {
        refuse!(
            "You are in {USER_GAMES} open games, which is the most. Finish, leave or cancel one first; /game list shows them."
        );
    }
    Ok(())
}
