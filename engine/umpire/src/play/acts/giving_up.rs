//! Ending a game before its time: by conceding, by a claim against delay, or as abandoned.

use sandtable_core::{Audience, Outcome, Refusal, Report, Seats, Side, Verdict, prose};

use crate::{
    Motion, Person, Screen, UserId,
    model::{
        clock::DAY,
        fault::refuse,
        record::{Pause, Stage},
        screen::text,
    },
    play::change::Change,
    screens,
};

/// The days without a sign of life after which a moderator may step in.
pub(super) const ABSENT_DAYS: i64 = 3;

impl Change {
    pub(super) fn concede(&mut self, person: &Person) -> Result<Screen, Refusal> {
        let side = self.game.player(person.id)?.side;
        self.support(person, self.proposal(Motion::Concede(side), None))?;
        Ok(self.home(person.id))
    }

    /// More than half of a side has agreed to give up.
    pub(super) fn concede_for(&mut self, side: Side, agreed: &[UserId]) {
        let team = self.game.record.team(side).map(|it| it.person.clone());
        let voters: Vec<Person> = team.filter(|it| agreed.contains(&it.id)).collect();
        let names = prose::list(voters.iter().map(|voter| self.cite(voter)), "and");
        let reason = format!("{names} conceded for {}.", self.game.side_name(side));
        self.forfeit(side, reason);
    }

    fn forfeit(&mut self, side: Side, reason: String) {
        self.note(Audience::Everyone, Report::major(&reason));
        self.record().conceded.push(side);

        let conceded = &self.game.record.conceded;
        let standing: Vec<Side> = (self.game.sides())
            .filter(|side| !conceded.contains(side))
            .collect();
        let verdict = match *standing.as_slice() {
            [] => Verdict::Lost,
            [winner] => Verdict::Won(winner),
            _ => {
                self.vacate(self.game.lineup().seats_of(side));
                return self.pause_if_deserted();
            }
        };
        self.end(Outcome { verdict, reason });
    }

    /// The seats that a user can claim the game from.
    pub(super) fn claims(&self, user: UserId) -> Result<Seats, Refusal> {
        let seats = self.game.claimable_by(self.game.player(user)?);
        if seats.is_empty() {
            refuse!("You have no claim: nobody is keeping you waiting past their allowance.");
        }
        Ok(seats)
    }

    /// A side that has spent its allowance of delay loses. In a co-operative game, its seats go.
    pub(super) fn claim(&mut self, person: &Person) -> Result<Screen, Refusal> {
        let seats = self.claims(person.id)?;
        let seat = seats.first().expect("there is a claim");
        let was_pausing = self.game.record.seats[seat.index()].delay.pausing;

        if self.game.sides().count() > 1 {
            let (name, side) = (self.cite(person), self.game.lineup().side_of(seat));
            let reason = format!(
                "{name} claimed the game from {}, who had held it up for too long.",
                self.game.side_name(side)
            );
            self.forfeit(side, reason);
        } else {
            self.give_to_computer(seats);
            self.change_delay(seats, |delay| *delay = Default::default());
            let names = screens::seat_names(&self.game, seats);
            self.notice(text![
                person,
                format!(" is going on without the player of {names}. The computer plays until someone joins.")
            ]);
        }
        if was_pausing && matches!(self.game.record.pause, Some(Pause::By(_))) {
            self.unpause();
        }
        Ok(self.home(person.id))
    }

    pub(super) fn require_abandoned(&self) -> Result<(), Refusal> {
        let record = &self.game.record;
        let is_live = self.now.moment < record.touched.plus(ABSENT_DAYS * DAY);
        if record.stage == Stage::Running && is_live && !record.parties().is_empty() {
            refuse!(
                "That game has been played in the last {ABSENT_DAYS} days, so it is not abandoned. Its players can concede."
            );
        }
        Ok(())
    }

    pub(super) fn end_abandoned(&mut self, moderator: &Person) -> Screen {
        let name = self.cite(moderator);
        if self.game.record.stage == Stage::Lobby {
            self.close_lobby(format!("{name}, a moderator, closed it."));
        } else {
            let reason = format!("{name}, a moderator, ended the game as abandoned.");
            self.note(Audience::Everyone, Report::major(&reason));
            self.end(Outcome {
                verdict: Verdict::Drawn,
                reason,
            });
        }
        Screen::saying("Done. The game's channel has been told.")
    }
}
