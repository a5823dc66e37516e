//! All that the umpire stores about a game besides its position: who sits where, and whose clock runs.

use std::collections::VecDeque;

use sandtable_core::{
    Options, Outcome, Seat, Seats, Side,
    luck::{Positions, Seed},
};
use sandtable_games::Level;
use serde::{Deserialize, Serialize};

use crate::{
    ChannelId, GameId, Pace, Person, ServerId, UserId,
    clock::{DAY, Moment},
};

/// How long a lobby that never became a game is kept after anyone last touched it.
const CLOSED_DAYS: i64 = 30;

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
    pub stage: Stage,
    pub pace: Pace,
    /// A quicker pace, and who has agreed to it.
    pub proposal: Option<(Pace, Vec<UserId>)>,
    pub pause: Option<Pause>,

    /// In joining order.
    pub members: Vec<Member>,
    /// Places kept for those who have not joined yet.
    pub invited: Vec<(Person, Side)>,
    /// Everyone who has seen a side's secrets or, with `None`, everything.
    pub witnesses: Vec<(UserId, Option<Side>)>,
    /// Those whose names are in the stored words of this game, as they were called then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cited: Vec<Person>,
    pub seats: Vec<Chair>,
    /// Sides that have given up, in a game with more than two.
    pub conceded: Vec<Side>,
    pub desk: Bureau,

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
    /// The seats that have missed a deadline since a person last gave an order.
    pub unattended: Seats,
    /// How often in a row an automatic order has faulted, and when to try again.
    pub faults: Option<(u8, Moment)>,
    pub rematch: Option<GameId>,
    /// The campaign whose battle this is.
    pub campaign: Option<GameId>,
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
        }
    }
}

/// A ping that a member is owed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub reminder: bool,
    /// It has gone to the outbox.
    pub posted: bool,
}

/// The umpire's notes on one seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chair {
    /// Raised by the seat's own orders, and when its buttons must die. It never goes back.
    pub revision: u32,
    pub decision: Option<Decision>,
    /// Deadlines missed in a row.
    pub misses: u8,
    /// Anyone who has seen no other side's secrets may take it.
    pub offered: bool,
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
}

impl Decision {
    pub fn is_hurried(&self, pace: Pace) -> bool {
        self.moment.is_some() && pace.is_live()
    }

    /// The deadline, if its clock were to start now.
    pub fn deadline_from(&self, now: Moment, pace: Pace) -> Moment {
        let hurried = self.moment.filter(|_| pace.is_live());
        now.plus(hurried.map_or(pace.allowance(), i64::from) + self.extra)
    }

    /// Seconds from the reminder to the deadline, and again from the deadline to the default order.
    pub fn margin(&self, pace: Pace) -> i64 {
        if self.is_hurried(pace) {
            0
        } else {
            pace.allowance() / 4
        }
    }

    /// Stops the clock, to start afresh once its player has been told again.
    pub fn stop_clock(&mut self) {
        (self.deadline, self.reminded) = (None, false);
    }
}

/// A human umpire's desk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bureau {
    pub umpire: Option<Person>,
    /// When the umpire last did something.
    pub attended: Moment,
    /// Its umpire left with no successor, so a moderator may appoint one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vacated: bool,
    /// Its umpire was put here by someone else and has yet to use it, and so is sent no DMs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drafted: bool,
    pub holds_reports: bool,
    /// Every ruling in words, for the end of the game.
    pub rulings: Vec<String>,
    pub letters: Vec<Letter>,
    /// How many letters there have ever been.
    pub letter_count: u32,
}

/// A question or dispatch on the umpire's desk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub number: u32,
    pub author: Person,
    pub from: Side,
    /// `None` for a question.
    pub to: Option<Side>,
    pub text: String,
    /// When a dispatch that the umpire has let through arrives.
    pub arrives: Option<Moment>,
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
            .filter(|(_, chair)| chair.decision.is_some())
            .map(|(seat, _)| seat)
            .collect()
    }

    pub fn is_umpire(&self, user: UserId) -> bool {
        self.desk
            .umpire
            .as_ref()
            .is_some_and(|umpire| umpire.id == user)
    }

    pub fn is_held(&self) -> bool {
        self.published < self.step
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
            .chain(&self.desk.umpire)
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
