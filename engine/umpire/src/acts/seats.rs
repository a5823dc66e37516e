//! Seats changing hands in the middle of a game, and giving up.

use sandtable_core::{Audience, Outcome, Refusal, Report, Seat, Seats, Side, Verdict};

use crate::{
    Act, Person, Screen, Style, UserId,
    change::Change,
    fault::refuse,
    game::Game,
    outbox::Errand,
    record::{Call, Decision, Member, Pause, Stage},
    screen::{bold, text},
    screens,
};

impl Game {
    /// The seats that a newcomer to a side could take without an invitation: those on offer, or in
    /// a co-operative game one from the computer or from a player who has several.
    pub fn free_seats(&self, side: Side) -> Seats {
        let (record, seats) = (&self.record, self.lineup().seats_of(side));
        let offered: Seats = seats
            .iter()
            .filter(|seat| record.seats[seat.index()].offered)
            .collect();
        if !offered.is_empty() || self.sides().count() > 1 {
            return offered;
        }
        let busiest = record
            .members
            .iter()
            .map(|member| member.seats)
            .filter(|seats| seats.len() > 1)
            .max_by_key(|seats| seats.len());
        let spare = seats
            .iter()
            .find(|&seat| !record.human_seats().contains(seat));
        spare
            .or(busiest.and_then(|seats| seats.iter().last()))
            .into_iter()
            .collect()
    }

    /// Refuses someone who knows more than this side does.
    pub(super) fn require_unspoiled(&self, person: &Person, side: Side) -> Result<(), Refusal> {
        if self
            .record
            .witnesses
            .iter()
            .any(|&(user, seen)| user == person.id && seen != Some(side))
        {
            refuse!(
                "{} has seen secrets that {} must not know, and so cannot play for them.",
                person.name,
                self.side_name(side)
            );
        }
        Ok(())
    }
}

impl Change {
    pub(super) fn join_game(&mut self, person: &Person, side: Side) -> Result<Screen, Refusal> {
        let (game, user) = (&self.game, person.id);
        game.require_running()?;
        if !game.sides().any(|known| known == side) || game.record.conceded.contains(&side) {
            refuse!("That side is not in play.");
        }
        game.require_unspoiled(person, side)?;
        if game.record.member(user).is_some() {
            return Ok(self.home(user));
        }

        let (free, all) = (game.free_seats(side), game.lineup().seats_of(side));
        let is_invited = game
            .record
            .invited
            .iter()
            .any(|(guest, kept)| guest.id == user && *kept == side);
        if free.is_empty() && !is_invited {
            refuse!(
                "That side has no free seat. One of its players can make room for you with /game invite."
            );
        }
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
            ..Member::new(person.clone(), side)
        });
        record.invited.retain(|(guest, _)| guest.id != user);
        record.witnesses.push((user, Some(side)));
        self.table_stale = true;
        self.notice(text![
            person,
            " now plays ",
            bold(screens::seat_names(&self.game, seats)),
            "."
        ]);
        if self.game.record.pause == Some(Pause::Deserted) {
            self.unpause();
        }
        Ok(self.panel(user, |panel| panel.briefing()))
    }

    /// Takes seats from their holders, whose buttons die. A member left with none is out of the game.
    fn vacate(&mut self, seats: Seats) {
        let record = self.record();
        for seat in seats.iter() {
            record
                .members
                .iter_mut()
                .for_each(|member| member.seats = member.seats.without(seat));
            record.undo.retain(|&(open, _)| open != seat);
            record.unattended = record.unattended.without(seat);
            let chair = &mut record.seats[seat.index()];
            (chair.revision, chair.misses, chair.offered) = (chair.revision + 1, 0, false);
            chair.decision.iter_mut().for_each(Decision::stop_clock);
        }
        record.members.retain(|member| !member.seats.is_empty());
        self.table_stale = true;
    }

    pub(super) fn invite(
        &mut self,
        host: &Person,
        guest: Person,
        side: Option<&str>,
    ) -> Result<Screen, Refusal> {
        let (game, record) = (&self.game, &self.game.record);
        let own = record.member(host.id).map(|member| member.side);
        let named = side.map(|name| game.side_named(name)).transpose()?;
        let Some(side) = named
            .or(own)
            .or((game.sides().count() == 1).then_some(Side(0)))
        else {
            refuse!("Say which side the place is on.");
        };
        if record.stage == Stage::Lobby {
            if own != Some(side) {
                self.require_opener(host.id)?;
            }
        } else {
            game.require_party(host.id)?;
            if own.is_some_and(|own| own != side) {
                refuse!("You can invite a team-mate to your own side only.");
            }
            game.require_unspoiled(&guest, side)?;
        }
        if record.member(guest.id).is_some() || record.is_umpire(guest.id) {
            refuse!("{} is already in this game.", guest.name);
        }
        let team = record.members.iter().map(|member| member.side).chain(
            record
                .invited
                .iter()
                .filter(|(other, _)| other.id != guest.id)
                .map(|&(_, side)| side),
        );
        if team.filter(|&other| other == side).count() >= usize::from(*game.lineup().players.end())
        {
            refuse!(
                "{} has as many players and invitations as it can take.",
                game.side_name(side)
            );
        }

        let answer = text!["A place is kept for ", &guest, "."];
        self.keep_place(host, guest, side);
        Ok(Screen::saying(answer))
    }

    /// Keeps a place for a guest, and pings them with a button to take it.
    pub(super) fn keep_place(&mut self, host: &Person, guest: Person, side: Side) {
        let record = self.record();
        record.invited.retain(|(other, _)| other.id != guest.id);
        record.invited.push((guest.clone(), side));
        if record.stage == Stage::Lobby {
            self.post(Errand::Lobby);
        }
        let (game, name) = (&self.game, self.game.side_name(side));
        let screen = screens::about(
            game,
            text![host, " invites ", &guest, " to play for ", bold(name), "."],
        );
        let join = game
            .id
            .button(format!("Join {name}"), Style::Main, Act::Join(side));
        self.post(Errand::Notice {
            screen: screen.with([join]),
            ping: vec![guest.id],
        });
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
                heir.call = if is_due {
                    Some(Call {
                        reminder: false,
                        posted: false,
                    })
                } else {
                    heir.call
                };
                news.push(text![" ", &heir.person, " takes over ", name, "."]);
            } else {
                record.seats[seat.index()].offered = true;
                news.push(text![" The computer plays ", name, " until someone joins."]);
            }
        }
        self.notice(news);
        self.pause_if_deserted();
        Screen::saying("You have left the game. Thank you for playing.")
    }

    fn pause_if_deserted(&mut self) {
        if self.game.record.members.is_empty() {
            self.pause(Pause::Deserted);
        }
    }

    pub(super) fn automate(&mut self, person: &Person, seat: Seat) -> Result<Screen, Refusal> {
        self.game.require_party(person.id)?;
        let record = &self.game.record;
        if !record
            .seats
            .get(seat.index())
            .is_some_and(|chair| chair.offered)
            || record.holders(seat).next().is_none()
        {
            refuse!("That seat is no longer on offer.");
        }
        self.vacate(seat.into());
        self.record().seats[seat.index()].offered = true;
        self.notice(text![
            person,
            " has given ",
            bold(self.game.seat_name(seat)),
            " to the computer, until someone joins."
        ]);
        self.pause_if_deserted();
        Ok(Screen::saying("The computer has the seat."))
    }

    pub(super) fn concede(&mut self, user: UserId) -> Result<Screen, Refusal> {
        let member = self.game.player(user)?.clone();
        let reason = format!(
            "{} conceded for {}.",
            self.cite(&member.person),
            self.game.side_name(member.side)
        );
        self.note(Audience::Everyone, Report::major(&reason));
        self.record().conceded.push(member.side);

        let standing: Vec<Side> = self
            .game
            .sides()
            .filter(|side| !self.game.record.conceded.contains(side))
            .collect();
        match *standing.as_slice() {
            [] => self.end(Outcome {
                verdict: Verdict::Lost,
                reason,
            }),
            [winner] => self.end(Outcome {
                verdict: Verdict::Won(winner),
                reason,
            }),
            _ => {
                self.vacate(self.game.lineup().seats_of(member.side));
                self.pause_if_deserted();
            }
        }
        Ok(self.home(user))
    }
}
