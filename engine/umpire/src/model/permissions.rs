//! Who may do what, by role. A button or command can come from anyone, so every act is checked here
//! first.
//!
//! The rule behind the tables: nobody gains a secret, a seat beside someone or power over a game
//! without the consent of those it affects, and nobody is enrolled without their own. An act that
//! needs such consent only proposes, and [`crate::model::consent`] says who must agree.

use self::Role::{Bystander, Invited, Moderator, Opener, Player, Umpire};
use sandtable_core::Refusal;

use super::{
    fault::refuse,
    game::Game,
    ledger::Ledger,
    record::{Record, Stage},
};
use crate::{Act, Caller, CampaignAct, ChannelId, Confirmation};

/// A user can have several.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Everyone who can see the channel.
    Bystander,
    /// Has been offered a place, or has asked for one.
    Invited,
    Player,
    /// Opened the lobby, or runs the campaign.
    Opener,
    Umpire,
    /// Manages the server.
    Moderator,
}

/// Acts on a game that are open to the same roles.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Watch,
    Join,
    Preside,
    Vote,
    SetUp,
    Cancel,
    Field,
    Invite,
    Leave,
    Play,
    Pace,
    Clock,
    Desk,
    Rematch,
    Abandon,
    Appoint,
}

impl Action {
    /// Who may do it in a lobby, in a running game and once the game is over.
    #[rustfmt::skip]
    fn roles(self) -> [&'static [Role]; 3] {
        match self {
            Action::Watch   => [&[Bystander],                       &[Bystander],               &[Bystander]],
            Action::Join    => [&[Bystander],                       &[Bystander],               &[]],
            Action::Preside => [&[Bystander],                       &[],                        &[]],
            Action::Vote    => [&[Invited, Player, Opener, Umpire], &[Invited, Player, Umpire], &[]],
            Action::SetUp   => [&[Opener, Umpire],                  &[],                        &[]],
            Action::Cancel  => [&[Opener],                          &[],                        &[]],
            Action::Field   => [&[Player],                          &[],                        &[]],
            Action::Invite  => [&[Player, Opener, Umpire],          &[Player, Umpire],          &[]],
            Action::Leave   => [&[Invited, Player, Umpire],         &[Player],                  &[]],
            Action::Play    => [&[],                                &[Player],                  &[]],
            Action::Pace    => [&[Opener, Umpire],                  &[Player, Umpire],          &[]],
            Action::Clock   => [&[],                                &[Player, Umpire],          &[]],
            Action::Desk    => [&[],                                &[Umpire],                  &[]],
            Action::Rematch => [&[],                                &[],                        &[Player, Umpire]],
            Action::Abandon => [&[Moderator],                       &[Moderator],               &[]],
            Action::Appoint => [&[],                                &[Moderator],               &[]],
        }
    }

    fn of(act: &Act, record: &Record) -> Action {
        match act {
            // A tap that comes after the end is shown the result.
            Act::Do(..) | Act::Give(..) if !record.is_open() => Action::Watch,
            Act::Play | Act::Board | Act::History(_) | Act::Report | Act::HowToPlay => {
                Action::Watch
            }
            Act::Near(_) | Act::Inspect(..) | Act::Pieces(..) | Act::Ledger(..) => Action::Watch,
            Act::Join(_) => Action::Join,
            Act::Preside => Action::Preside,
            Act::Agree(_) | Act::Decline(_) => Action::Vote,
            Act::Start | Act::Manage | Act::Remove(_) | Act::Switches(_) | Act::Level(_) => {
                Action::SetUp
            }
            Act::Cancel | Act::Sure(Confirmation::Cancel) => Action::Cancel,
            Act::Warbands | Act::Field(_) => Action::Field,
            Act::Invite { .. } => Action::Invite,
            Act::Leave | Act::Sure(Confirmation::Leave | Confirmation::LeaveToComputer) => {
                Action::Leave
            }
            Act::Orders(_)
            | Act::Do(..)
            | Act::Give(..)
            | Act::Look(..)
            | Act::Undo(..)
            | Act::Menu(..)
            | Act::Plan(_)
            | Act::Team(_)
            | Act::Odds(_)
            | Act::Hint(_)
            | Act::More
            | Act::Dms(_)
            | Act::Ask(_)
            | Act::Dispatch { .. }
            | Act::Send(..)
            | Act::Draw
            | Act::Nudge
            | Act::Notes(_)
            | Act::ClearNotes
            | Act::Concede
            | Act::Claim
            | Act::Void
            | Act::Sure(Confirmation::Concede | Confirmation::Claim | Confirmation::Void) => {
                Action::Play
            }
            Act::Pace(_) => Action::Pace,
            Act::Pause | Act::Sure(Confirmation::Pause) | Act::Resume | Act::Automate(_) => {
                Action::Clock
            }
            Act::Desk(_) => Action::Desk,
            Act::Rematch => Action::Rematch,
            Act::Abandon | Act::Sure(Confirmation::Abandon) => Action::Abandon,
            Act::Appoint(_) => Action::Appoint,
            // What cannot be read gives no roles, so it is checked where it is done.
            Act::Discard => Action::Abandon,
            // Its code is a campaign's, which has a table of its own.
            Act::Campaign(_) => Action::Watch,
        }
    }
}

/// Who may do something in a campaign.
fn campaign_roles(act: &CampaignAct) -> &'static [Role] {
    match act {
        CampaignAct::Status
        | CampaignAct::Roster(_)
        | CampaignAct::Chronicle(_)
        | CampaignAct::Join(_) => &[Bystander],
        CampaignAct::Accept(_) | CampaignAct::Decline(_) => &[Invited, Player, Opener, Moderator],
        CampaignAct::Leave | CampaignAct::LeaveForGood | CampaignAct::Next => &[Player, Opener],
        CampaignAct::Record { .. }
        | CampaignAct::Correct { .. }
        | CampaignAct::Refight
        | CampaignAct::StrikeOut(_)
        | CampaignAct::Replace { .. }
        | CampaignAct::End { .. } => &[Opener, Moderator],
    }
}

impl Caller {
    /// Whether they are in this channel or one of its threads, and so can read it.
    pub(crate) fn is_in(&self, channel: ChannelId) -> bool {
        self.channel == channel || self.parent == Some(channel)
    }
}

impl Record {
    fn gives(&self, role: Role, caller: &Caller) -> bool {
        let user = caller.person.id;
        match role {
            Bystander => true,
            Invited => self.guests().any(|guest| guest.id == user),
            Player => self.member(user).is_some(),
            Opener => self.opener.id == user,
            Umpire => self.is_umpire(user),
            Moderator => caller.moderator && caller.server == self.server,
        }
    }

    /// A game is as private as its channel, but those who have had a part reach it from anywhere.
    pub fn is_visible_to(&self, caller: &Caller) -> bool {
        let roles = [Invited, Player, Opener, Umpire, Moderator];
        caller.is_in(self.channel) && caller.server == self.server
            || roles.iter().any(|&role| self.gives(role, caller))
            || (self.witnesses.iter()).any(|&(witness, _)| witness == caller.person.id)
    }
}

impl Game {
    pub fn permit(&self, caller: &Caller, act: &Act) -> Result<(), Refusal> {
        let (record, action) = (&self.record, Action::of(act, &self.record));
        let [lobby, running, over] = action.roles();
        let roles = match record.stage {
            Stage::Lobby => lobby,
            Stage::Running => running,
            Stage::Closed(_) if action == Action::Rematch => &[],
            Stage::Closed(_) | Stage::Over(_) => over,
        };
        if roles.iter().any(|&role| record.gives(role, caller)) {
            return Ok(());
        }

        let (opener, in_lobby) = (&record.opener.name, record.stage == Stage::Lobby);
        match action {
            Action::Rematch => refuse!(
                "Only those who played a finished game can call for its rematch. /game new opens a game of your own."
            ),
            Action::Desk if !record.is_umpire(caller.person.id) => refuse!(
                "Only this game's umpire can do that. A game has one if its opener accepted one in the lobby."
            ),
            _ if roles.is_empty() => {
                self.require_running()?;
                refuse!("This game has already started. Press Play on its table.")
            }
            Action::Abandon | Action::Appoint => refuse!(
                "That is for those with the Manage Server permission, in the game's own server."
            ),
            Action::Vote => refuse!("That is not for you to answer."),
            Action::Cancel => refuse!("Only {opener}, who opened this lobby, can cancel it."),
            Action::Field => refuse!("Join a side first, and then press Warband."),
            Action::Leave if in_lobby => {
                refuse!("You have not joined this lobby, so there is nothing to leave.")
            }
            _ if in_lobby => {
                refuse!("Only {opener}, who opened this lobby, or its umpire can do that.")
            }
            _ => Err(self.no_seat(caller.person.id)),
        }
    }
}

impl Ledger {
    fn gives(&self, role: Role, caller: &Caller) -> bool {
        let user = caller.person.id;
        match role {
            Bystander => true,
            Invited => self.offer_to(user).is_some(),
            Player => self.side_of(user).is_some(),
            Opener => self.keeper.id == user,
            Umpire => self.is_umpire(user),
            Moderator => caller.moderator,
        }
    }

    /// A campaign of the caller's server is as private as its channel, as a game is.
    pub fn is_visible_to(&self, caller: &Caller) -> bool {
        let roles = [Player, Opener, Moderator];
        caller.is_in(self.channel) || roles.iter().any(|&role| self.gives(role, caller))
    }

    pub fn permit(&self, caller: &Caller, act: &CampaignAct) -> Result<(), Refusal> {
        if caller.server != Some(self.server) {
            refuse!("There is no campaign {} here.", self.id);
        }
        let mut roles = campaign_roles(act).iter();
        if roles.any(|&role| self.gives(role, caller)) {
            return Ok(());
        }

        let keeper = &self.keeper.name;
        match act {
            CampaignAct::Accept(_) | CampaignAct::Decline(_) => {
                refuse!("That is not for you to answer.")
            }
            CampaignAct::Leave | CampaignAct::LeaveForGood => {
                refuse!("You have no part in this campaign.")
            }
            CampaignAct::Next => refuse!(
                "Only this campaign's players and {keeper}, who runs it, can open its battles."
            ),
            _ => refuse!(
                "Only {keeper}, who runs this campaign, or someone who manages the server can do that."
            ),
        }
    }
}
