//! The ties between a map campaign's game and the games of its battles.

use sandtable_core::{
    casting::Cast,
    fixture::{Fixture, Venue},
    snapshot,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{clock::Moment, game::Game, record::Record};
use crate::{GameId, UserId};

/// A battle is given the time of so many moves, and is then left to the computer.
pub(crate) const BATTLE_MOVES: i64 = 24;

/// A battle that a campaign is waiting for, at a table or in a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hosted {
    /// Its fixture's [`fingerprint`].
    pub fixture: u64,
    pub game: Option<GameId>,
    /// When it is next looked at: when its time runs out, or at once if its game has ended.
    pub due: Moment,
    /// Its time has run out once, and the computer has been given its game's seats.
    pub is_overdue: bool,
}

/// What a battle's game knows of its campaign.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BattleOf {
    pub campaign: GameId,
    /// The campaign has been told that it is over.
    pub is_reported: bool,
}

/// Tells a fixture from any other, even one that has its number after a rewind.
pub(crate) fn fingerprint(it: &Fixture) -> u64 {
    let whole = snapshot::write(&(it.number, &it.scenario, &it.casting, it.venue));
    let hash = Sha256::digest(whole);
    u64::from_be_bytes(hash[..8].try_into().expect("a hash is longer"))
}

impl Record {
    /// Whether it is the game of a map campaign.
    pub fn is_map(&self) -> bool {
        self.options.hosted
    }

    /// The campaign that has yet to be told that this battle is over.
    pub fn owes_report(&self) -> Option<GameId> {
        let tie = self
            .battle_of
            .filter(|it| !it.is_reported && !self.is_open());
        tie.map(|it| it.campaign)
    }

    pub fn hosted(&self, fixture: &Fixture) -> Option<&Hosted> {
        let print = fingerprint(fixture);
        self.battles.iter().find(|it| it.fixture == print)
    }
}

impl Game {
    /// The battles that can be seen to, each with when it needs to be. A new one needs it at once.
    pub fn battles_due(&self) -> Vec<(Fixture, Moment)> {
        if !self.record.is_map() || !self.record.is_moving() {
            return Vec::new();
        }
        let due = |fixture: Fixture| {
            let due = self.record.hosted(&fixture).map(|it| it.due);
            (fixture, due.unwrap_or_default())
        };
        self.shown.fixtures().into_iter().map(due).collect()
    }

    /// The pieces in a user's battles, once both sides have chosen how to fight.
    pub fn pieces_in_battle(&self, user: UserId) -> Vec<String> {
        let (viewer, mut names) = (self.viewer_for(user), Vec::new());
        let is_there = |it: &Fixture| it.sides.iter().any(|side| viewer.knows(side.seat()));
        let fixtures = self.shown.fixtures().into_iter().filter(is_there);
        for cast in fixtures.flat_map(|it| it.casting.into_values()) {
            if let Cast::Force(force) = cast {
                names.extend(force.recruits.into_iter().filter_map(|it| it.name));
            }
        }
        names
    }

    /// Where a battle can be fought, now that some who chose to play it may have left.
    pub fn venue_of(&self, fixture: &Fixture) -> Venue {
        let Venue::Game(played) = fixture.venue else {
            return fixture.venue;
        };
        let mut sides = played.iter().zip(fixture.sides.iter());
        match sides.any(|(&plays, &side)| plays && self.record.team(side).next().is_some()) {
            true => fixture.venue,
            false => Venue::Computer,
        }
    }
}
