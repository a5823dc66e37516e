//! What a user can ask of a campaign.

use serde::{Deserialize, Serialize};

use crate::{Pace, Person, UserId};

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
    /// Asks again once the campaign has begun, since there may be no way back.
    Leave,
    LeaveForGood,
    /// Opens the lobby of the next battle.
    Next,
    /// Answers the offer or request that would bring this user in.
    Accept(UserId),
    Decline(UserId),

    // For the campaign's keeper.
    /// The result of the next battle, fought elsewhere.
    Record {
        /// Which of a map campaign's open battles it is.
        #[serde(default)]
        battle: Option<u16>,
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

/// What is being typed. Those with a field have the command's campaign option, if it is filled in.
#[derive(Clone, Debug)]
pub enum CampaignTyping {
    /// A campaign to start.
    File,
    /// One of the server's campaigns.
    Campaign,
    Side(Option<String>),
    Winner(Option<String>),
    /// Names from the rosters, separated by commas.
    Fallen(Option<String>),
}
