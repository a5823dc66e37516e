//! Pausing, resuming and changing pace.

use sandtable_core::{Refusal, Seats};

use crate::{
    Act, Button, Motion, Pace, Person, Screen, Style, Text,
    model::{
        fault::refuse,
        outbox::OutboxRow,
        record::{Call, Decision, Pause, Stage},
        screen::{bold, text},
    },
    play::change::Change,
    screens,
};

impl Change {
    pub(super) fn require_unpaused(&self) -> Result<(), Refusal> {
        if self.game.record.pause.is_some() {
            refuse!("This game is already paused. /game resume goes on with it.");
        }
        Ok(())
    }

    /// Refuses to set a game going while the bot is out of its server.
    pub(super) fn require_unstranded(&self) -> Result<(), Refusal> {
        if let Some(why @ Pause::Removed(_)) = &self.game.record.pause {
            refuse!("{}", screens::paused(why));
        }
        Ok(())
    }

    pub fn pause(&mut self, why: Pause) {
        self.pause_with(why, Default::default());
    }

    fn pause_with(&mut self, why: Pause, (more, agree): (Text, Option<Button>)) {
        if let Some(Pause::Removed(afterwards)) = &mut self.record().pause {
            *afterwards = Some(Box::new(why));
            return;
        }
        let mut text = screens::paused(&why);
        text.paragraph(more);
        let resume = self.game.id.button("Resume", Style::Main, Act::Resume);
        let resume = (why != Pause::Deserted).then_some(resume);
        let screen = screens::about(&self.game, text).with(resume.into_iter().chain(agree));
        self.record().pause = Some(why);
        self.table_stale = true;
        self.post(OutboxRow::Notice {
            screen,
            ping: Vec::new(),
        });
    }

    /// The seats that pay for someone's delay. An umpire has none, and nor does a lone player.
    fn answerable(&self, person: &Person) -> Seats {
        let member = self.game.record.member(person.id).into_iter();
        let seats = member.flat_map(|member| member.seats.iter());
        seats
            .filter(|&seat| self.game.delay_left(seat).is_some())
            .collect()
    }

    /// What someone's delay costs them, and the button by which the others make it free.
    fn cost_of_delay(&self, person: &Person) -> (Text, Option<Button>) {
        let member = self.game.record.member(person.id);
        let Some((member, seat)) = member.zip(self.answerable(person).first()) else {
            return Default::default();
        };
        let agree = Act::Agree(Motion::Delay(self.game.public_seat(seat)));
        (
            screens::delay_left(&self.game, member),
            Some(self.game.id.button("Agree", Style::Plain, agree)),
        )
    }

    pub(super) fn pause_for(&mut self, person: &Person) -> Screen {
        let (now, own) = (self.now.moment, self.answerable(person));
        for seat in self.game.record.deciding().iter() {
            if let Some(decision) = &mut self.record().seats[seat.index()].decision {
                // Nobody else comes back from a pause with less than their whole grace.
                let least = if own.contains(seat) { None } else { Some(now) };
                decision.deadline = decision
                    .deadline
                    .map(|at| least.map_or(at, |it| at.max(it)));
                decision.suspend_clock(now);
            }
        }
        self.change_delay(own, |delay| delay.pausing = true);
        self.pause_with(Pause::By(person.clone()), self.cost_of_delay(person));
        self.home(person.id)
    }

    pub(super) fn resume(&mut self, person: &Person) -> Result<Screen, Refusal> {
        self.require_unstranded()?;
        if self.game.record.members.is_empty() {
            refuse!("The game has no players. It goes on when someone joins.");
        }
        if self.game.record.pause.is_some() {
            self.unpause();
            self.notice(text![person, " has resumed the game."]);
        }
        Ok(self.home(person.id))
    }

    /// Each clock goes on once its player has been told again. Any that the pause did not suspend
    /// starts afresh.
    pub fn unpause(&mut self) {
        self.change_delay(self.game.lineup().all_seats(), |delay| {
            delay.pausing = false
        });
        let record = self.record();
        (record.pause, record.faults, record.unattended) = (None, None, Seats::NONE);
        let running = record.decisions_mut().filter(|it| it.deadline.is_some());
        running.for_each(Decision::stop_clock);
        (record.members.iter_mut()).for_each(|member| member.call = Some(Call::MOVE));
        self.table_stale = true;
    }

    /// Any player may slow a game down, out of their allowance of delay. A quicker pace could time
    /// out someone who is away from their phone, so it needs the umpire or every player.
    pub(super) fn propose_pace(&mut self, person: &Person, pace: Pace) -> Result<Screen, Refusal> {
        let (pace, old) = (pace.checked()?, self.game.record.pace);
        if self.game.record.stage == Stage::Lobby {
            self.record().pace = pace;
            self.post(OutboxRow::Lobby);
            let joined = self.game.record.members.iter().map(|it| it.person.id);
            let others: Vec<_> = joined.filter(|&user| user != person.id).collect();
            if pace.seconds() < old.seconds() && !others.is_empty() {
                let news = text![
                    person,
                    " has made this game ",
                    bold(pace.to_string()),
                    ". Press Leave in the lobby if that is too quick."
                ];
                self.summon(person.id, screens::about(&self.game, news), others);
            }
            return Ok(screens::lobby_controls(&self.game));
        }
        if pace == old {
            return Ok(Screen::saying(format!("The game is played {pace}.")));
        }

        let own = self.answerable(person);
        if pace.seconds() > old.seconds() && !self.game.record.is_umpire(person.id) {
            self.change_delay(own, |delay| _ = delay.bound_to.get_or_insert(old));
            self.set_pace(pace, self.cost_of_delay(person));
        } else if !self.support(person, self.proposal(Motion::Pace(pace), None))? {
            return Ok(Screen::saying(
                "The pace changes once every player has agreed.",
            ));
        }
        Ok(Screen::saying(format!("The game is now played {pace}.")))
    }

    pub(super) fn set_agreed_pace(&mut self, pace: Pace) {
        // Time spent against the old pace's allowance would swamp a quicker one's.
        self.change_delay(self.game.lineup().all_seats(), |delay| {
            (delay.spent, delay.bound_to, delay.claimable) = (0, None, false);
        });
        self.record().decisions_mut().for_each(|it| it.waited = 0);
        self.set_pace(pace, Default::default());
    }

    /// Gives every running clock a whole move of the new pace.
    fn set_pace(&mut self, pace: Pace, (more, agree): (Text, Option<Button>)) {
        let now = self.now.moment;
        let record = self.record();
        record.pace = pace;
        record
            .proposals
            .retain(|open| !matches!(open.motion, Motion::Pace(_)));
        for decision in record.decisions_mut() {
            (decision.left, decision.reminded) = (None, false);
            decision.deadline = decision.deadline.map(|_| decision.deadline_from(now, pace));
        }

        self.table_stale = true;
        let mut text = text!["The game is now played ", bold(pace.to_string()), "."];
        text.paragraph(more);
        self.post(OutboxRow::Notice {
            screen: screens::about(&self.game, text).with(agree),
            ping: Vec::new(),
        });
    }
}
