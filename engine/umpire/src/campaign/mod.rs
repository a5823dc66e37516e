//! Campaigns: battles of any rulesets, linked by their results.
//!
//! What is stored is a campaign's own copy of its files, who plays, and the result of each battle.
//! Rosters, points and the chronicle are worked out from those, so correcting a result corrects all
//! that followed from it.

mod cast;
mod check;
mod council;
mod file;
mod offers;
mod picture;
mod plan;
mod players;
mod progress;
mod results;
mod suggest;

pub(crate) use cast::OrderOfBattle;
pub(crate) use offers::{Offer, Place};
pub use plan::CampaignPlan;
pub(crate) use progress::{Chapter, Fought, Health, Progress};
use sandtable_core::Side;
use serde::{Deserialize, Serialize};
pub use suggest::CampaignTyping;

use crate::{ChannelId, GameId, Pace, Person, ServerId, UserId};

#[derive(Clone, Debug, Default)]
pub struct NewCampaign {
    /// A campaign's id or title.
    pub campaign: String,
    pub pace: Option<Pace>,
    /// The caller will umpire every battle, and play in none.
    pub umpire: bool,
}

/// Something done in one campaign. Names are as typed, and lists of them are separated by commas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CampaignAct {
    Status,
    /// A page of the rosters, 0 being the first.
    Roster(u16),
    /// A page of the chronicle, 0 being the first.
    Chronicle(u16),
    Join(String),
    Leave,
    /// Opens the lobby of the next battle.
    Next,
    /// Answers the offer or request that would bring this user in.
    Accept(UserId),
    Decline(UserId),

    // For the campaign's keeper.
    /// The result of the next battle, fought elsewhere.
    Record {
        winner: String,
        lost: Option<String>,
        story: Option<String>,
    },
    /// Changes what is given of a result: by default the latest. Battles count from 1.
    Correct {
        battle: Option<u16>,
        winner: Option<String>,
        lost: Option<String>,
    },
    /// Asks whether to strike out the latest result, so that the battle is fought again.
    Refight,
    /// Strikes out this battle, if it is still the latest.
    StrikeOut(u16),
    /// Takes someone out, or offers their place to a successor.
    Replace {
        leaver: Person,
        successor: Option<Person>,
    },
    End {
        sure: bool,
    },
}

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

/// A campaign in memory.
pub(crate) struct Campaign {
    pub ledger: Ledger,
    pub papers: Papers,
    pub plan: CampaignPlan,
}

impl Campaign {
    pub fn progress(&self) -> Progress<'_> {
        let mut progress = Progress::after(&self.plan, &self.ledger.results);
        if self.ledger.ended_by.is_some() {
            progress.next = None;
        }
        progress
    }
}
