//! All that is stored of a campaign.

use sandtable_core::{Side, Verdict};
use serde::{Deserialize, Serialize};

use crate::{ChannelId, GameId, Pace, Person, ServerId, UserId};

/// A campaign's own copy of its file, and of each battle's scenario.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Papers {
    pub text: String,
    pub scenarios: Vec<String>,
}

/// All that is stored of a campaign besides its papers.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Campaigns and games draw their codes from one stock, so a code is enough for a lock or a
    /// button.
    pub id: GameId,
    pub title: String,
    pub server: ServerId,
    pub channel: ChannelId,
    /// False if the channel is itself a thread.
    pub threaded: bool,
    pub pace: Pace,
    /// Who may record and correct results, besides those who manage the server.
    pub keeper: Person,
    /// The keeper is also the umpire of every battle.
    pub umpired: bool,
    pub players: Vec<(Person, Side)>,
    /// The newest first.
    #[serde(default)]
    pub offers: Vec<Offer>,
    /// Those who have been taken out, and must ask to come back.
    #[serde(default)]
    pub removed: Vec<UserId>,
    /// Those who have been refused a side since the last result, and cannot ask again before the next.
    #[serde(default)]
    pub turned_away: Vec<UserId>,
    pub results: Vec<Fought>,
    /// Those whose names may be in the reasons of its results.
    pub cited: Vec<Person>,
    /// The game of the next battle, once it has been opened, and who was sent to fight it.
    pub battle: Option<(GameId, Vec<String>)>,
    /// Who ended it before its last battle.
    pub ended_by: Option<Person>,
    pub over: bool,
    /// The latest interactions that changed it.
    pub interactions: Vec<u64>,
}

impl Ledger {
    /// "The Raid on Wexcombe · K7Q2MX".
    pub fn name(&self) -> String {
        format!("{} · {}", self.title, self.id)
    }

    pub fn side_of(&self, user: UserId) -> Option<Side> {
        let player = self.players.iter().find(|(person, _)| person.id == user);
        player.map(|&(_, side)| side)
    }

    pub fn team(&self, side: Side) -> impl Iterator<Item = &Person> {
        let team = self.players.iter().filter(move |(_, own)| *own == side);
        team.map(|(person, _)| person)
    }

    pub fn has_part(&self, user: UserId) -> bool {
        self.keeper.id == user || self.side_of(user).is_some()
    }

    pub fn is_umpire(&self, user: UserId) -> bool {
        self.umpired && self.keeper.id == user
    }
}

/// The result of one battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fought {
    /// By the campaign's sides.
    pub verdict: Verdict,
    pub reason: String,
    /// Who took part, and which of them fell.
    pub fielded: Vec<String>,
    pub lost: Vec<String>,
    /// `None` for a battle that was fought elsewhere.
    pub game: Option<GameId>,
    pub corrected: bool,
}

impl Fought {
    pub fn winner(&self) -> Option<Side> {
        match self.verdict {
            Verdict::Won(side) => Some(side),
            Verdict::Drawn | Verdict::Lost => None,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub newcomer: Person,
    pub place: Place,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Place {
    /// The newcomer has asked for it, and those already there answer.
    On(Side),
    /// It has been offered to the newcomer, who answers.
    Of { leaver: Person, by: Person },
}

impl Ledger {
    pub fn offer_to(&self, user: UserId) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.newcomer.id == user)
    }

    /// Those of whom any one can accept an offer.
    pub fn deciders(&self, offer: &Offer) -> Vec<UserId> {
        let Place::On(side) = offer.place else {
            return vec![offer.newcomer.id];
        };
        let mut deciders: Vec<UserId> = self.team(side).map(|person| person.id).collect();
        if deciders.is_empty() {
            let players = self.players.iter().map(|(person, _)| person.id);
            deciders.extend(players.filter(|&user| user != self.keeper.id));
            deciders.push(self.keeper.id);
        }
        deciders
    }
}
