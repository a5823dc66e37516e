//! All that the umpire stores about a game besides its position: who sits where, and whose clock runs.

use std::collections::{BTreeMap, VecDeque};

use sandtable_core::{
    Options, Outcome, Seat, Seats, Side,
    luck::{Positions, Seed},
};
use sandtable_games::{Estimate, Level};
use sandtable_plans::{Alarms, Plan, Watch};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    battles::{BattleOf, Hosted},
    clock::{DAY, Moment},
    consent::Proposal,
    delay::Delay,
    desk::DeskState,
    lessons::Lesson,
    team::{Command, Sharing, TeamMessage},
};
use crate::{ChannelId, GameId, Motion, Pace, Person, ServerId, UserId};

/// How long a lobby that never became a game is kept after anyone last touched it.
const CLOSED_DAYS: i64 = 30;
/// The most characters of a player's private notes.
pub(crate) const NOTES_LIMIT: usize = 400;
/// How many interactions a game remembers, to know one that comes twice.
pub(crate) const REMEMBERED: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The number of the format in which the ruleset stored its states.
    pub format: u16,
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// False if the channel is itself a thread, and so can have none.
    pub threaded: bool,
    pub opener: Person,
    /// The interaction that opened the lobby.
    pub opening: u64,
    pub options: Options,
    #[serde(default)]
    pub level: Level,
    /// How many can play, and for how long. It is `None` until that has been worked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    pub stage: Stage,
    pub pace: Pace,
    pub pause: Option<Pause>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<Proposal>,
    /// Format 1's one proposal: a quicker pace, and who has agreed to it.
    #[serde(default, rename = "proposal", skip_serializing_if = "Option::is_none")]
    pub old_proposal: Option<(Pace, Vec<UserId>)>,
    /// The places that have been refused to those who asked, or taken from them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub barred: Vec<Motion>,
    /// Its scenario was its opener's own, and not shared.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unshared: bool,

    /// In joining order.
    pub members: Vec<Member>,
    /// Places kept for those who have not joined yet.
    pub invited: Vec<(Person, Side)>,
    /// The sides of a lobby that a guest has taken, and that others must ask to join.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Side>,
    /// Who chose each side's warband, in a lobby.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fielded_by: BTreeMap<Side, UserId>,
    /// Everyone who has seen a side's secrets or, with `None`, everything.
    pub witnesses: Vec<(UserId, Option<Side>)>,
    /// The witnesses who have been forgotten, by [`Record::fingerprint`], until the game ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forgotten: Vec<(u64, Option<Side>)>,
    /// Those whose names are in the stored words of this game, as they were called then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cited: Vec<Person>,
    pub seats: Vec<SeatState>,
    /// Sides that have given up, in a game with more than two.
    pub conceded: Vec<Side>,
    pub desk: DeskState,

    /// The last is in use. A rewind adds one.
    pub seeds: Vec<Seed>,
    pub salt: Vec<u64>,
    pub positions: Positions,

    /// The number of the latest step. The start is step 0.
    pub step: u32,
    /// The latest step that players may know of. It lags only while reports are held.
    pub published: u32,
    /// The step and line at which the next recap begins.
    pub chapter: (u32, usize),
    /// The steps that can still be taken back, oldest first.
    pub undo: Vec<(Seat, u32)>,

    /// The latest interactions that changed the game.
    pub interactions: VecDeque<u64>,
    /// When a person last did something.
    pub touched: Moment,
    /// When the thread was last given a new table.
    #[serde(default)]
    pub phase_began: Moment,
    /// Up to when its waits and delays have been counted.
    #[serde(default)]
    pub counted: Option<Moment>,
    /// The seats that have missed a deadline since a person last gave an order.
    pub unattended: Seats,
    /// How often in a row an automatic order has faulted, and when to try again.
    pub faults: Option<(u8, Moment)>,
    /// It was ended after a restore, and its draw counts for nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub void: bool,
    pub rematch: Option<GameId>,
    /// The campaign whose battle this is.
    pub campaign: Option<GameId>,
    /// The map campaign whose battle this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle_of: Option<BattleOf>,
    /// The battles that this map campaign has opened, and is waiting for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub battles: Vec<Hosted>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Lobby,
    /// A lobby that never became a game, and why.
    Closed(String),
    Running,
    Over(Outcome),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pause {
    By(Person),
    /// A full round went by with no order from a person.
    Unattended,
    /// Every player has left.
    Deserted,
    Faulty,
    /// The bot has been removed from the server. Any other pause waits inside for its return. It is
    /// the only one that a lobby can have.
    Removed(Option<Box<Pause>>),
}

/// A user who plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub person: Person,
    pub side: Side,
    /// Empty in a lobby, and never afterwards.
    pub seats: Seats,
    /// The first step of the news on their panel.
    pub news: u32,
    /// The first step that no panel of theirs has shown.
    pub unseen: u32,
    /// The step at which their latest decision began.
    pub called: u32,
    pub call: Option<Call>,
    /// Their DMs refused us.
    pub dms_closed: bool,
    /// What their plans wake them for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alarms: Option<Alarms>,
    /// The seats at which they have left a plan on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watches: Vec<(Seat, Watch)>,
    /// Each that they have been shown, with their [progress](super::game::Game::progress) then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lessons: Vec<(Lesson, u32)>,
    /// For their eyes only.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// When they are back, in Unix seconds, if they are away from a game by post.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub away_until: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nudged: Option<Moment>,
    /// Their part in each seat that they share.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub commands: BTreeMap<Seat, Command>,
    /// What their team-mates have said since they last gave an order, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<TeamMessage>,
}

impl Member {
    pub fn new(person: Person, side: Side) -> Member {
        Member {
            person,
            side,
            seats: Seats::NONE,
            news: 0,
            unseen: 0,
            called: 0,
            call: None,
            dms_closed: false,
            alarms: None,
            watches: Vec::new(),
            lessons: Vec::new(),
            notes: String::new(),
            away_until: None,
            nudged: None,
            commands: BTreeMap::new(),
            messages: Vec::new(),
        }
    }
}

/// A ping that a member is owed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub reminder: bool,
    /// Another player asked for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub nudge: bool,
    /// Every player was given it as a turn opened, so it says nothing of whose seats are due.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_common: bool,
    /// It has gone to the outbox.
    pub posted: bool,
}

impl Call {
    /// That it is their move.
    pub const MOVE: Call = Call {
        reminder: false,
        nudge: false,
        is_common: false,
        posted: false,
    };
    pub const REMINDER: Call = Call {
        reminder: true,
        ..Call::MOVE
    };
    pub const COMMON: Call = Call {
        is_common: true,
        ..Call::MOVE
    };
    pub const NUDGE: Call = Call {
        nudge: true,
        ..Call::MOVE
    };
}

/// The umpire's notes on one seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SeatState {
    /// Raised by the seat's own orders, and when its buttons must die. It never goes back.
    pub revision: u32,
    pub decision: Option<Decision>,
    /// Its last order was tapped and was not one that finishes, so any turn since then has begun
    /// under its player's thumb.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ran_on: bool,
    /// Deadlines missed in a row.
    pub misses: u8,
    /// Anyone who has seen no other side's secrets may ask for it.
    pub offered: bool,
    /// Its revision just after the game was last restored from a copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restored: Option<u32>,
    #[serde(default, skip_serializing_if = "Delay::is_none")]
    pub delay: Delay,
    #[serde(default, skip_serializing_if = "Plan::is_blank")]
    pub plan: Plan,
    #[serde(default, skip_serializing_if = "Sharing::is_none")]
    pub sharing: Sharing,
    /// The latest turn in which it sent couriers, and how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub couriers: Option<(u16, u8)>,
}

/// A decision that a seat has to make.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Decision {
    /// `None` until its player has been told.
    pub deadline: Option<Moment>,
    /// Seconds that the umpire added before the clock started.
    pub extra: i64,
    pub reminded: bool,
    /// Its player has given at least one order, and so is not absent.
    pub begun: bool,
    /// The seconds that a live game allows, if it is only an answer in the middle of a turn.
    pub moment: Option<u16>,
    /// The seconds that its clock had left when a player paused the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<i64>,
    /// The seconds for which the game has waited for it, less any that the umpire has given.
    #[serde(default)]
    pub waited: i64,
}

impl Decision {
    pub fn is_hurried(&self, pace: Pace) -> bool {
        self.moment.is_some() && pace.is_live()
    }

    /// The deadline, if its clock were to start now.
    pub fn deadline_from(&self, now: Moment, pace: Pace) -> Moment {
        let hurried = self.moment.filter(|_| pace.is_live());
        let whole = hurried.map_or(pace.seconds(), i64::from);
        now.plus(self.left.unwrap_or(whole) + self.extra)
    }

    /// Seconds from the reminder to the deadline, and again from the deadline to the default order.
    pub fn margin(&self, pace: Pace) -> i64 {
        if self.is_hurried(pace) {
            0
        } else {
            pace.grace()
        }
    }

    /// Stops the clock, to start afresh once its player has been told again.
    pub fn stop_clock(&mut self) {
        (self.deadline, self.left, self.reminded, self.waited) = (None, None, false, 0);
    }

    /// Stops the clock, to go on from where it stands once its player has been told again.
    pub fn suspend_clock(&mut self, now: Moment) {
        if let Some(deadline) = self.deadline.take() {
            (self.left, self.extra) = (Some(deadline.0 - now.0), 0);
        }
    }
}

impl Record {
    pub fn member(&self, user: UserId) -> Option<&Member> {
        self.members.iter().find(|member| member.person.id == user)
    }

    pub fn member_mut(&mut self, user: UserId) -> Option<&mut Member> {
        self.members
            .iter_mut()
            .find(|member| member.person.id == user)
    }

    pub fn team(&self, side: Side) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(move |member| member.side == side)
    }

    pub fn kept_for(&self, side: Side) -> impl Iterator<Item = &Person> {
        let invited = self.invited.iter().filter(move |(_, kept)| *kept == side);
        invited.map(|(guest, _)| guest)
    }

    pub fn is_invited(&self, user: UserId, side: Side) -> bool {
        self.kept_for(side).any(|guest| guest.id == user)
    }

    /// Those who have been offered a place, or have asked for one.
    pub fn guests(&self) -> impl Iterator<Item = &Person> {
        let nominees = self.proposals.iter().flat_map(|open| &open.nominee);
        self.invited.iter().map(|(guest, _)| guest).chain(nominees)
    }

    /// Knows a user again in this game alone. Its salt is the seed, which is secret until the end.
    pub fn fingerprint(&self, user: UserId) -> u64 {
        let hash = Sha256::new()
            .chain_update("witness")
            .chain_update(self.seeds[0].0);
        let hash = hash.chain_update(user.0.to_be_bytes()).finalize();
        u64::from_be_bytes(hash[..8].try_into().expect("a hash is longer"))
    }

    /// Drops the proposals that have lapsed, and takes in format 1's.
    pub fn tidy_proposals(&mut self, now: Moment) {
        self.proposals.retain(|open| open.lapses > now);
        let old = self.old_proposal.take().map(|(pace, agreed)| Proposal {
            motion: Motion::Pace(pace),
            nominee: None,
            agreed,
            lapses: now.plus(3 * DAY),
        });
        self.proposals.extend(old);
    }

    pub fn decisions_mut(&mut self) -> impl Iterator<Item = &mut Decision> {
        self.seats.iter_mut().flat_map(|state| &mut state.decision)
    }

    pub fn holders(&self, seat: Seat) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(move |member| member.seats.contains(seat))
    }

    /// The seats that people hold. The computer has the rest.
    pub fn human_seats(&self) -> Seats {
        self.members
            .iter()
            .fold(Seats::NONE, |seats, member| seats.union(member.seats))
    }

    /// The seats that have a decision to make.
    pub fn deciding(&self) -> Seats {
        (0..)
            .map(Seat)
            .zip(&self.seats)
            .filter(|(_, state)| state.decision.is_some())
            .map(|(seat, _)| seat)
            .collect()
    }

    pub fn is_held(&self) -> bool {
        self.published < self.step
    }

    /// Whether a phase has ended and is held. A ruling that is held by itself shows to nobody but
    /// a player who comes to give an order.
    pub fn is_openly_held(&self) -> bool {
        self.is_held() && self.deciding().is_empty()
    }

    /// Whether the thread shows it as waiting for orders.
    pub fn seems_moving(&self) -> bool {
        self.stage == Stage::Running && self.pause.is_none() && !self.is_openly_held()
    }

    /// Whether it is waiting for the bot to be added back to its server.
    pub fn is_stranded(&self) -> bool {
        matches!(self.pause, Some(Pause::Removed(_)))
    }

    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Lobby | Stage::Running)
    }

    /// When it is to be deleted, if it never became a game and no campaign refers to it.
    pub fn expiry(&self) -> Option<Moment> {
        (matches!(self.stage, Stage::Closed(_)) && self.campaign.is_none())
            .then(|| self.touched.plus(CLOSED_DAYS * DAY))
    }

    /// Whether orders can be given and clocks run.
    pub fn is_moving(&self) -> bool {
        self.stage == Stage::Running && self.pause.is_none() && !self.is_held()
    }

    /// Those whose list of games this one is on.
    pub fn parties(&self) -> Vec<UserId> {
        let opener = (self.stage == Stage::Lobby).then_some(&self.opener);
        let people = self
            .members
            .iter()
            .map(|member| &member.person)
            .chain(self.desk.umpires())
            .chain(opener);
        let mut users: Vec<UserId> = people
            .filter(|_| self.is_open())
            .map(|person| person.id)
            .collect();
        users.sort();
        users.dedup();
        users
    }

    pub fn seed(&self) -> &Seed {
        self.seeds.last().expect("a game is opened with a seed")
    }
}

/// How long a server's games and files outlast the bot's removal. Downtime does not count.
pub(crate) const KEPT_DAYS: i64 = 30;
