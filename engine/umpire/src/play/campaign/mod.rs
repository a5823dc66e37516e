//! One change to one campaign: a working copy, its news, and what it asks of the battle in hand.

mod offers;
mod players;
mod results;

use sandtable_core::{Refusal, Side};

use crate::{
    Person, Screen, UserId,
    campaign::Campaign,
    model::{fault::refuse, record::Stage},
};

pub(crate) struct CampaignChange {
    pub campaign: Campaign,
    /// The stage of its battle's game, if one is open.
    pub battle: Option<Stage>,
    pub bulletins: Vec<Bulletin>,
    pub effects: Vec<CampaignEffect>,
}

/// A post for the campaign's channel. It pings those of `users` whom `by` has not pinged too often.
pub(crate) struct Bulletin {
    pub screen: Screen,
    pub by: UserId,
    pub users: Vec<UserId>,
}

/// They are carried out in order, and one that is refused undoes the whole change. Those for a
/// battle do nothing if none is open.
pub(crate) enum CampaignEffect {
    /// The caller must have room for another game.
    RequireRoom,
    /// This user must have room to run another campaign.
    RequireRoomToKeep(UserId),
    /// Moves someone to a side of the battle's lobby, or out of it.
    Move(Person, Option<Side>),
    /// Gives a leaver's place in the battle to a successor, or else to their team or the computer.
    Substitute {
        by: Person,
        leaver: Person,
        successor: Option<Person>,
        side: Option<Side>,
    },
    CloseLobby,
    /// The battle becomes a game like any other.
    LetGo,
}

impl CampaignChange {
    pub fn new(campaign: Campaign) -> CampaignChange {
        CampaignChange {
            campaign,
            battle: None,
            bulletins: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// Tells the campaign's channel.
    pub fn announce(&mut self, screen: Screen) {
        self.summon(self.campaign.ledger.keeper.id, screen, Vec::new());
    }

    fn summon(&mut self, by: UserId, screen: Screen, users: Vec<UserId>) {
        self.bulletins.push(Bulletin { screen, by, users });
    }

    pub fn require_unfinished(&self) -> Result<(), Refusal> {
        if self.campaign.progress().next.is_none() {
            refuse!(
                "{} is over. /campaign new starts another.",
                self.campaign.ledger.title
            );
        }
        Ok(())
    }
}
