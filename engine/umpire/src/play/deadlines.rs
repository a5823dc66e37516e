//! Clocks and pings: who is told when, and what happens when time runs out.

use std::{collections::HashMap, sync::Arc};

use sandtable_core::{Audience, Report, Seat};

use super::change::Change;
use crate::{
    Act, Fault, Queue, Realm, Style, Text, UserId,
    model::{
        clock::{DAY, Moment},
        outbox::OutboxRow,
        profile::Profile,
        record::{Call, Member, Pause, Stage},
        screen::text,
        story::Hand,
    },
    screens,
};

/// How long a lobby may stand idle.
pub(crate) const LOBBY_DAYS: i64 = 3;
/// The deadlines missed in a row after which a seat is offered to others.
const MISSES: u8 = 2;
/// More default orders than any decision needs.
const DEFAULT_ORDERS: usize = 500;

/// The settings of a game's members.
pub(crate) type Profiles = HashMap<UserId, Arc<Profile>>;

impl Change {
    /// A member has been told of their decisions, so their clocks start.
    pub fn tell(&mut self, user: UserId) {
        let (record, now) = (&self.game.record, self.now.moment);
        let Some(member) = record.member(user).filter(|_| record.is_moving()) else {
            return;
        };
        let is_untold = |seat: &Seat| {
            record.seats[seat.index()]
                .decision
                .as_ref()
                .is_some_and(|decision| decision.deadline.is_none())
        };
        let untold: Vec<Seat> = member.seats.iter().filter(is_untold).collect();
        if untold.is_empty() && member.call.is_none() {
            return;
        }

        let record = self.record();
        record
            .member_mut(user)
            .into_iter()
            .for_each(|member| member.call = None);
        for seat in untold {
            if let Some(decision) = &mut record.seats[seat.index()].decision {
                decision.deadline = Some(decision.deadline_from(now, record.pace));
                decision.left = None;
            }
        }
    }

    /// A member is shown their panel. How far they have read is worth no write of its own.
    pub fn look(&mut self, user: UserId) {
        self.tell(user);
        if self.game.record.is_held() && !self.game.record.is_openly_held() {
            // They came to play and cannot, so they are called when they can.
            let member = self.record().member_mut(user).into_iter();
            member.for_each(|member| member.call = Some(Call::MOVE));
        }
        let unseen = self.game.record.published + 1;
        self.game
            .record
            .member_mut(user)
            .into_iter()
            .for_each(|member| {
                member.unseen = unseen;
                (member.messages.iter_mut()).for_each(|message| message.is_shown = true);
            });
    }

    /// Sends again the pings that have gone to the outbox and started no clock.
    pub fn call_again(&mut self) {
        let members = self.record().members.iter_mut();
        (members.flat_map(|member| &mut member.call)).for_each(|call| call.posted = false);
    }

    /// When a member may next be pinged. A live game does not wait, and pings without a sound.
    fn free_at(&self, member: &Member, profiles: &Profiles) -> Moment {
        let profile = profiles
            .get(&member.person.id)
            .filter(|_| !self.game.record.pace.is_live());
        self.now
            .moment_of(profile.map_or(self.now.unix, |profile| profile.next_free(self.now.unix)))
    }

    /// Notes who is away, for the others to see while the game waits for them.
    pub fn note_absences(&mut self, profiles: &Profiles) {
        for index in 0..self.game.record.members.len() {
            let (record, member) = (&self.game.record, &self.game.record.members[index]);
            let profile = profiles.get(&member.person.id);
            let by_post = profile.filter(|_| record.is_open() && !record.pace.is_live());
            let until = by_post.and_then(|profile| profile.away_until(self.now.unix));
            if until != member.away_until {
                self.table_stale |= member.seats.meets(self.game.publicly_waiting());
                self.record().members[index].away_until = until;
            }
        }
    }

    /// Puts in the outbox the pings that are owed and may be sent now.
    pub fn send_calls(&mut self, profiles: &Profiles) {
        for index in 0..self.game.record.members.len() {
            let (record, member) = (&self.game.record, &self.game.record.members[index]);
            let (Some(call), user) = (member.call, member.person.id) else {
                continue;
            };
            let by_dm =
                !member.dms_closed && !profiles.get(&user).is_some_and(|profile| profile.no_dms);
            let is_due = |seat| record.deciding().contains(seat) && !member.is_ready(seat);
            // A commander's player is pinged for as long as anyone could think that they are due.
            let seems_due = || {
                self.game.has_commanders()
                    && (call.is_common && member.watches.is_empty() || call.nudge && !by_dm)
                    && member.seats.meets(self.game.publicly_waiting())
            };
            if !record.seems_moving() || !(member.seats.iter().any(is_due) || seems_due()) {
                self.record().members[index].call = None;
                continue;
            }
            if call.posted || record.is_held() || self.free_at(member, profiles) > self.now.moment {
                continue;
            }

            self.record().members[index].call = Some(Call {
                posted: true,
                ..call
            });
            match by_dm {
                true => self.enqueue(Queue::User(user), OutboxRow::Call(user)),
                false => self.call_in_thread(user),
            }
        }
    }

    /// Pings a member whom a DM cannot reach.
    pub fn call_in_thread(&mut self, user: UserId) {
        let member = self.game.record.member(user);
        let is_public = |member: &Member| {
            let is_common = member.call.is_some_and(|call| call.is_common || call.nudge);
            member.seats.meets(self.game.publicly_waiting())
                && (is_common || !self.game.has_commanders())
        };
        match member.is_some_and(is_public) {
            true => self.post(OutboxRow::Call(user)),
            // A ping in the thread would give away a secret decision, and the game must not stall.
            false => self.tell(user),
        }
    }

    /// When the game next needs attention.
    pub fn wake(&self, profiles: &Profiles) -> Option<Moment> {
        let record = &self.game.record;
        let earliest = if self.game.computer_due().is_some() || record.owes_report().is_some() {
            Some(self.now.moment)
        } else if self.inputs.realm == Realm::Terminal || record.is_stranded() {
            None
        } else if record.stage == Stage::Lobby {
            Some(record.touched.plus(LOBBY_DAYS * DAY))
        } else if record.is_moving() {
            let decisions = record
                .seats
                .iter()
                .filter_map(|state| state.decision.as_ref());
            let clocks = decisions.filter_map(|decision| {
                let margin = decision.margin(record.pace);
                Some(
                    decision
                        .deadline?
                        .plus(if decision.reminded { margin } else { -margin }),
                )
            });
            let owed = record
                .members
                .iter()
                .filter(|member| member.call.is_some_and(|call| !call.posted));
            let letters = record
                .desk
                .letters
                .iter()
                .filter_map(|letter| letter.arrives);
            clocks
                .chain(owed.map(|member| self.free_at(member, profiles)))
                .chain(letters)
                .chain(self.game.battles_due().into_iter().map(|(_, due)| due))
                .chain(self.game.next_release(self.now.moment))
                .chain(self.game.next_claim(self.now.moment))
                .min()
        } else if record.stage == Stage::Running {
            self.game.next_claim(self.now.moment)
        } else {
            record.expiry()
        };
        earliest.map(|moment| record.faults.map_or(moment, |(_, retry)| retry.max(moment)))
    }

    /// Does whatever the passing of time calls for.
    pub fn run_clocks(&mut self, profiles: &Profiles) -> Result<(), Fault> {
        let now = self.now.moment;
        if self.inputs.realm == Realm::Terminal || self.game.record.is_stranded() {
            return Ok(());
        }
        if self.game.record.stage == Stage::Lobby
            && now >= self.game.record.touched.plus(LOBBY_DAYS * DAY)
        {
            self.close_lobby(format!("Nobody started it for {LOBBY_DAYS} days."));
        }
        if self.game.record.is_moving() {
            self.deliver_dispatches();
            self.release_all();
        }

        for seat in self.game.record.deciding().iter() {
            let record = &self.game.record;
            let Some(decision) = record.seats[seat.index()]
                .decision
                .clone()
                .filter(|_| record.is_moving())
            else {
                continue;
            };
            let margin = decision.margin(record.pace);
            let Some(deadline) = decision
                .deadline
                .filter(|deadline| now >= deadline.plus(-margin))
            else {
                continue;
            };
            let Some(free) = record
                .holders(seat)
                .map(|member| self.free_at(member, profiles))
                .min()
            else {
                continue;
            };
            let is_away = |member: &Member| {
                profiles
                    .get(&member.person.id)
                    .is_some_and(|profile| profile.is_away(self.now.unix))
            };

            if free > now && (!decision.reminded || record.holders(seat).all(is_away)) {
                // Nobody is timed out without a reminder that they were there to get.
                self.set_deadline(seat, free.plus(margin), decision.reminded);
            } else if now >= deadline.plus(margin) {
                self.expire(seat, !decision.begun && !decision.is_hurried(record.pace))?;
            } else if !decision.reminded {
                self.set_deadline(seat, deadline, true);
                let holders = self
                    .record()
                    .members
                    .iter_mut()
                    .filter(|member| member.seats.contains(seat));
                holders.for_each(|member| member.call = member.call.or(Some(Call::REMINDER)));
            }
        }
        self.pause_if_unattended();
        self.offer_claims();
        Ok(())
    }

    fn set_deadline(&mut self, seat: Seat, deadline: Moment, reminded: bool) {
        if let Some(decision) = &mut self.record().seats[seat.index()].decision {
            (decision.deadline, decision.reminded) = (Some(deadline), reminded);
        }
    }

    /// Gives a seat's default orders until its decision is over.
    fn expire(&mut self, seat: Seat, is_absent: bool) -> Result<(), Fault> {
        // The next decision, if it is also this seat's, has no deadline yet.
        let is_late = |change: &Change| {
            change.game.record.seats[seat.index()]
                .decision
                .as_ref()
                .is_some_and(|decision| decision.deadline.is_some())
        };
        self.stop_waiting(seat);
        if !is_late(self) {
            return Ok(());
        }

        let (viewer, held) = (self.game.viewer_at(seat), self.game.held_with(seat));
        let is_public = self.game.publicly_waiting().contains(seat);
        let audience = if is_public && !self.game.has_commanders() {
            Audience::Everyone
        } else {
            Audience::only(seat)
        };
        self.note(
            audience,
            Report::new(format!("Time ran out for {}.", self.game.seat_name(seat))),
        );

        let words = format!(
            "Your time as {} ran out, so I gave the default orders for you.",
            self.game.seat_name(seat)
        );
        let play = self.game.id.button("Play", Style::Main, Act::Play);
        let letter = screens::about(&self.game, words).with([play]);
        let late: Vec<UserId> = self
            .game
            .record
            .holders(seat)
            .map(|it| it.person.id)
            .collect();
        late.into_iter()
            .for_each(|user| self.dm(user, letter.clone()));

        for _ in 0..DEFAULT_ORDERS {
            if is_late(self) {
                let order = self.game.seen_by(viewer).default_order();
                let taken = self.take_order(seat, held, Hand::Default, &order);
                self.advance(taken.map_err(|_| Fault::OwnOrder)?);
            }
        }
        if is_late(self) {
            return Err(Fault::OwnOrder);
        }

        let record = self.record();
        record.undo.retain(|&(other, _)| other != seat);
        if is_absent && is_public {
            record.unattended = record.unattended.with(seat);
            let state = &mut record.seats[seat.index()];
            state.misses = state.misses.saturating_add(1);
            if record.stage == Stage::Running && record.battle_of.is_some() {
                self.replace_absent(seat.into());
            } else if state.misses >= MISSES && !state.offered && record.stage == Stage::Running {
                self.offer(seat);
            }
        }
        Ok(())
    }

    fn offer(&mut self, seat: Seat) {
        for seat in self.game.offered_with(seat).iter() {
            self.record().seats[seat.index()].offered = true;
        }
        self.table_stale = true;
        let game = &self.game;
        let mut words = text![format!("{MISSES} deadlines in a row have passed for ")];
        words.push(match game.has_commanders() {
            true => Text::joined(game.record.holders(seat).map(|it| &it.person), " and "),
            false => game.seat_name(seat).into(),
        });
        words.push(". A substitute may ask for the seat, or the other players may give it to the computer. One order from its player keeps it.");
        let side = game.lineup().side_of(seat);
        let buttons = [
            game.id.button(
                format!("Join {}", game.side_name(side)),
                Style::Main,
                Act::Join(side),
            ),
            game.id.button(
                "Give it to the computer",
                Style::Plain,
                Act::Automate(game.public_seat(seat)),
            ),
        ];
        self.post(OutboxRow::Notice {
            screen: screens::about(game, words).with(buttons),
            ping: Vec::new(),
        });
    }

    fn pause_if_unattended(&mut self) {
        let record = &self.game.record;
        let mut human = record.human_seats();
        if self.game.has_commanders() {
            // One who has not arrived misses no deadline.
            human = human.minus(human.minus(self.game.truth.due()));
        }
        if record.stage == Stage::Running
            && record.pause.is_none()
            && !human.is_empty()
            && record.unattended.union(human) == record.unattended
        {
            self.pause(Pause::Unattended);
        }
    }
}
