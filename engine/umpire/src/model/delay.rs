//! How long a seat has held its game up without the others' consent, and when they can claim it.
//!
//! Delay is measured by its effect and not by its cause, so away dates, quiet hours, a slower pace
//! and whatever else stretches a clock all come from the one allowance.

use sandtable_core::{Seat, Seats};
use serde::{Deserialize, Serialize};

use super::{
    clock::{DAY, Moment},
    game::Game,
    record::{Member, Pause},
};
use crate::Pace;

/// The allowance is this many moves' time, up to the limit.
const MOVES: i64 = 10;
const LIMIT: i64 = 30 * DAY;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Delay {
    /// In seconds.
    pub spent: i64,
    /// The game is paused for this seat, and the others have not agreed.
    pub pausing: bool,
    /// The pace that the others agreed to, if this seat has slowed it.
    pub bound_to: Option<Pace>,
    /// The others have been told that the allowance is spent.
    pub claimable: bool,
}

impl Delay {
    pub fn is_none(&self) -> bool {
        *self == Delay::default()
    }
}

/// The seconds that a decision may take at a pace, with its grace.
fn time_for(pace: Pace) -> i64 {
    pace.seconds() + pace.grace()
}

impl Game {
    /// The other sides' players or, in a co-operative game, the other players.
    pub fn kept_waiting_by(&self, seat: Seat) -> impl Iterator<Item = &Member> {
        let own = match self.sides().count() {
            1 => seat.into(),
            _ => self.lineup().seats_of(self.lineup().side_of(seat)),
        };
        let members = self.record.members.iter();
        members.filter(move |member| !member.seats.meets(own))
    }

    fn delay(&self, seat: Seat) -> &Delay {
        &self.record.seats[seat.index()].delay
    }

    fn agreed_pace(&self, seat: Seat) -> Pace {
        self.delay(seat).bound_to.unwrap_or(self.record.pace)
    }

    /// The seconds of delay that a seat has left, if there is anyone for it to keep waiting.
    pub fn delay_left(&self, seat: Seat) -> Option<i64> {
        let allowance = LIMIT.min(MOVES * self.agreed_pace(seat).seconds());
        self.kept_waiting_by(seat).next()?;
        Some((allowance - self.delay(seat).spent).max(0))
    }

    /// Whether the game is waiting for a seat's players, and not for a ping to reach them.
    fn waits_for(&self, seat: Seat) -> bool {
        let record = &self.record;
        let decision = record.seats[seat.index()].decision.as_ref();
        let is_being_called = |member: &Member| member.call.is_some_and(|call| call.posted);
        record.is_moving()
            && decision.is_some_and(|decision| {
                decision.deadline.is_some() || !record.holders(seat).any(is_being_called)
            })
    }

    /// The seconds until a seat begins to spend its allowance, if nothing changes.
    pub fn until_delaying(&self, seat: Seat) -> Option<i64> {
        let record = &self.record;
        if self.delay(seat).pausing && matches!(record.pause, Some(Pause::By(_))) {
            return Some(0);
        }
        let decision = record.seats[seat.index()].decision.as_ref();
        let waited = decision.filter(|_| self.waits_for(seat))?.waited;
        let until = time_for(self.agreed_pace(seat)) - waited;

        // A secret decision is not counted, unless the others can tell whose it must be.
        let is_evident = || {
            self.publicly_waiting().contains(seat)
                || self.sides().count() == 2
                    && !(self.kept_waiting_by(seat)).any(|it| it.seats.meets(record.deciding()))
        };
        (until > 0 || is_evident()).then_some(until.max(0))
    }

    /// The seconds until the others can claim the game from a seat, if nothing changes.
    pub fn until_claimable(&self, seat: Seat) -> Option<i64> {
        Some(self.until_delaying(seat)? + self.delay_left(seat)?)
    }

    /// The seats that people hold and that no claim is open against.
    pub fn unclaimed(&self) -> impl Iterator<Item = Seat> {
        let seats = self.record.human_seats().iter();
        seats.filter(|&seat| !self.delay(seat).claimable)
    }

    pub fn next_claim(&self, now: Moment) -> Option<Moment> {
        let waits = self.unclaimed().filter_map(|it| self.until_claimable(it));
        waits.min().map(|seconds| now.plus(seconds))
    }

    /// Whether there is anything for the others to agree to.
    pub fn is_delayed_by(&self, public: Seat) -> bool {
        let seats = self.seats_behind(public).iter();
        let mut states = seats.filter_map(|seat| self.record.seats.get(seat.index()));
        states.any(|it| it.delay.pausing || it.delay.bound_to.is_some() || it.delay.claimable)
    }

    /// The seats that a member could claim the game from.
    pub fn claimable_by(&self, member: &Member) -> Seats {
        let is_waiting = |seat| {
            let mut waiting = self.kept_waiting_by(seat);
            waiting.any(|other| other.person.id == member.person.id)
        };
        let seats = self.record.human_seats().iter();
        (seats.filter(|&seat| self.delay(seat).claimable && is_waiting(seat))).collect()
    }

    /// Counts the time since the last change, through all of which the game stood as it does now.
    pub fn count_time(&mut self, now: Moment) {
        let since = self.record.counted.replace(now).unwrap_or(now);
        let passed = (now.0 - since.0).max(0);

        for seat in self.record.human_seats().iter() {
            let (waits, is_held) = (self.waits_for(seat), self.record.is_held());
            let in_time = self.until_delaying(seat).unwrap_or(passed).min(passed);
            let state = &mut self.record.seats[seat.index()];
            if let Some(decision) = &mut state.decision {
                decision.waited += if waits { passed } else { 0 };
                if is_held {
                    decision.deadline = decision.deadline.map(|at| at.plus(passed));
                }
            }
            if self.until_delaying(seat).is_some() && self.delay_left(seat).is_some() {
                self.record.seats[seat.index()].delay.spent += passed - in_time;
            }
        }
        self.note_tacit_consent();
    }

    /// Whoever makes use of a slower pace has agreed to it, as far as the usual pace by post.
    fn note_tacit_consent(&mut self) {
        let tacit = [self.record.pace, Pace::POST].into_iter();
        let tacit = tacit.min_by_key(|pace| pace.seconds());
        for seat in self.record.human_seats().iter() {
            let Some(bound) = self.delay(seat).bound_to else {
                continue;
            };
            let others = self.kept_waiting_by(seat).flat_map(|it| it.seats.iter());
            let has_used_it = others
                .filter_map(|other| self.record.seats[other.index()].decision.as_ref())
                .any(|decision| decision.waited > time_for(bound));
            if has_used_it && bound.is_live() {
                let delay = &mut self.record.seats[seat.index()].delay;
                (delay.bound_to, delay.claimable) = (tacit, false);
            }
        }
    }
}
