//! Seats changing hands in the middle of a game.

use sandtable_core::{Refusal, Seat, Seats, Side};

use crate::{
    Motion, Person, Screen, Text, UserId,
    model::{
        fault::refuse,
        record::{Call, Decision, Member, Pause, Stage},
        screen::{bold, text},
    },
    play::change::Change,
    screens,
};

impl Change {
    /// A guest is seated at once, and anyone else asks.
    pub(super) fn join_game(&mut self, person: &Person, side: Side) -> Result<Screen, Refusal> {
        let (record, user) = (&self.game.record, person.id);
        if record
            .member(user)
            .is_some_and(|member| member.side == side)
        {
            return Ok(self.home(user));
        }
        self.game.require_seat_for(person, side)?;

        if record.is_invited(user, side) {
            self.seat_newcomer(person, side)?;
        } else if !self.support(
            person,
            self.proposal(Motion::Join(user, side), Some(person)),
        )? {
            return Ok(Screen::saying(
                "Those in the game have been asked. You will be told once they let you in.",
            ));
        }
        Ok(self.panel(user, |panel| panel.briefing()))
    }

    /// Seats someone in a running game, with whatever consent that needs already given.
    pub(super) fn seat_newcomer(&mut self, person: &Person, side: Side) -> Result<(), Refusal> {
        let (game, user) = (&self.game, person.id);
        game.require_seat_for(person, side)?;
        let (free, all) = (game.free_seats(side), game.lineup().seats_of(side));
        let seats = if free.is_empty() {
            all.iter()
                .min_by_key(|&seat| game.record.holders(seat).count())
                .into_iter()
                .collect()
        } else {
            free
        };
        self.vacate(free);

        let record = self.record();
        let since = record.chapter.0;
        record.members.push(Member {
            seats,
            news: since,
            unseen: since,
            called: since,
            call: Some(Call::MOVE),
            ..Member::new(person.clone(), side)
        });
        record.invited.retain(|(guest, _)| guest.id != user);
        record
            .proposals
            .retain(|open| open.motion.user() != Some(user));
        record.witnesses.push((user, Some(side)));
        seats.iter().for_each(|seat| self.deal_pieces(seat));
        self.table_stale = true;
        self.notice(text![
            person,
            " now plays ",
            bold(screens::public_names(&self.game, seats)),
            "."
        ]);
        if self.game.record.pause == Some(Pause::Deserted) {
            self.unpause();
        }
        self.dm(user, screens::welcome(&self.game));
        Ok(())
    }

    /// Gives a player's seats to an heir or, with none, to their team or the computer.
    pub(super) fn replace_player(
        &mut self,
        leaver: UserId,
        heir: Option<&Person>,
    ) -> Result<(), Refusal> {
        let Some(member) = self.game.record.member(leaver).cloned() else {
            refuse!("They have already left this battle.");
        };
        let Some(heir) = heir.filter(|heir| self.game.record.member(heir.id).is_none()) else {
            self.leave(&member.person, true);
            return Ok(());
        };
        self.game.require_unspoiled(heir, member.side)?;

        self.reset_seats(member.seats);
        let record = self.record();
        record.witnesses.push((heir.id, Some(member.side)));
        if let Some(place) = record.member_mut(leaver) {
            (place.person, place.dms_closed, place.call) = (heir.clone(), false, Some(Call::MOVE));
        }
        self.notice(text![heir, " takes over from ", &member.person, "."]);
        Ok(())
    }

    /// Takes seats from their holders, whose buttons die. A member left with none is out of the game.
    pub fn vacate(&mut self, seats: Seats) {
        self.reset_seats(seats);
        let members = &mut self.record().members;
        for member in members.iter_mut() {
            member.seats = seats.iter().fold(member.seats, Seats::without);
        }
        members.retain(|member| !member.seats.is_empty());
    }

    /// Whoever has these seats next starts with a clean slate and a full clock. The delay that a
    /// seat has spent stays with it, or a side could renew its allowance by changing players.
    fn reset_seats(&mut self, seats: Seats) {
        let record = self.record();
        for seat in seats.iter() {
            record.undo.retain(|&(open, _)| open != seat);
            record.unattended = record.unattended.without(seat);
            let state = &mut record.seats[seat.index()];
            (state.revision, state.misses, state.offered) = (state.revision + 1, 0, false);
            state.decision.iter_mut().for_each(Decision::stop_clock);
        }
        self.table_stale = true;
    }

    /// A user leaves. Seats that nobody else shares go to team-mates, or else to the computer.
    pub fn leave(&mut self, person: &Person, to_team: bool) -> Screen {
        let Some(leaver) = self
            .game
            .record
            .member(person.id)
            .filter(|_| self.game.record.stage == Stage::Running)
            .cloned()
        else {
            self.unseat(person.id);
            return Screen::saying("You have left the lobby.");
        };
        self.record()
            .members
            .retain(|member| member.person.id != person.id);
        let left: Seats = leaver
            .seats
            .iter()
            .filter(|&seat| self.game.record.holders(seat).next().is_none())
            .collect();
        self.vacate(left);

        let mut news = text![person, " has left the game."];
        let has_commanders = self.game.has_commanders();
        let mut handovers = Text::default();
        for seat in left.iter() {
            let name = bold(self.game.seat_name(seat));
            let record = self.record();
            let is_due = record.deciding().contains(seat);
            let team = record
                .members
                .iter_mut()
                .filter(|member| to_team && member.side == leaver.side);
            if let Some(heir) = team.min_by_key(|member| member.seats.len()) {
                heir.seats = heir.seats.with(seat);
                heir.call = is_due.then_some(Call::MOVE).or(heir.call);
                handovers.push(text![" ", &heir.person, " takes over ", name, "."]);
            } else {
                record.seats[seat.index()].offered = true;
                handovers.push(text![" The computer plays ", name, " until someone joins."]);
            }
        }
        news.push(match self.game.record.team(leaver.side).next() {
            _ if !has_commanders => handovers,
            Some(_) if to_team => " Their team takes over.".into(),
            _ => " The computer plays for them until someone joins.".into(),
        });
        self.notice(news);
        self.release_all();
        self.pause_if_deserted();
        Screen::saying("You have left the game. Thank you for playing.")
    }

    pub(super) fn pause_if_deserted(&mut self) {
        // A campaign waits for its battle, so the computer plays that out.
        if self.game.record.members.is_empty() && self.game.record.battle_of.is_none() {
            self.pause(Pause::Deserted);
        }
    }

    pub(super) fn automate(&mut self, person: &Person, public: Seat) -> Result<Screen, Refusal> {
        let record = &self.game.record;
        let is_on_offer = |&seat: &Seat| {
            record.seats[seat.index()].offered && record.holders(seat).next().is_some()
        };
        let seats: Seats = (self.game.seats_behind(public).iter().filter(is_on_offer)).collect();
        if seats.is_empty() {
            refuse!("That seat is no longer on offer.");
        }
        self.give_to_computer(seats);
        let whose = if self.game.has_commanders() {
            "a place with "
        } else {
            ""
        };
        self.notice(text![
            person,
            format!(" has given {whose}"),
            bold(screens::public_names(&self.game, seats)),
            " to the computer, until someone joins."
        ]);
        self.pause_if_deserted();
        Ok(Screen::saying("The computer has the seat."))
    }

    pub fn give_to_computer(&mut self, seats: Seats) {
        self.vacate(seats);
        for seat in seats.iter() {
            self.record().seats[seat.index()].offered = true;
        }
    }
}
