//! Pausing, resuming and changing pace.

use sandtable_core::{Refusal, Seats};

use crate::{
    Act, Pace, Person, Screen, Style, UserId,
    change::Change,
    fault::refuse,
    outbox::Errand,
    record::{Pause, Stage},
    screen::{bold, text},
    screens,
};

impl Change {
    pub(super) fn require_unpaused(&self, user: UserId) -> Result<(), Refusal> {
        self.game.require_party(user)?;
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
        if let Some(Pause::Removed(afterwards)) = &mut self.record().pause {
            *afterwards = Some(Box::new(why));
            return;
        }
        let resume = self.game.id.button("Resume", Style::Main, Act::Resume);
        let screen = screens::about(&self.game, screens::paused(&why))
            .with((why != Pause::Deserted).then_some(resume));
        self.record().pause = Some(why);
        self.table_stale = true;
        self.post(Errand::Notice {
            screen,
            ping: Vec::new(),
        });
    }

    pub(super) fn resume(&mut self, person: &Person) -> Result<Screen, Refusal> {
        self.game.require_party(person.id)?;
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

    pub fn unpause(&mut self) {
        let record = self.record();
        (record.pause, record.faults, record.unattended) = (None, None, Seats::NONE);
        self.table_stale = true;
        self.restart_clocks();
    }

    /// Anyone in the game may slow it down. A quicker pace could time out someone who is away from
    /// their phone, so it needs the umpire or every player.
    pub(super) fn propose_pace(&mut self, person: &Person, pace: Pace) -> Result<Screen, Refusal> {
        let (pace, user) = (pace.checked()?, person.id);
        if self.game.record.stage == Stage::Lobby {
            self.require_opener(user)?;
            self.record().pace = pace;
            self.post(Errand::Lobby);
            return self.lobby_controls(user);
        }
        self.game.require_party(user)?;
        if pace == self.game.record.pace {
            return Ok(Screen::saying(format!("The game is played {pace}.")));
        }

        let record = self.record();
        let mut agreed = record
            .proposal
            .take()
            .filter(|(proposed, _)| *proposed == pace)
            .map_or(Vec::new(), |(_, agreed)| agreed);
        let is_new = agreed.is_empty();
        agreed.retain(|&other| other != user);
        agreed.push(user);
        let unanimous = record
            .members
            .iter()
            .all(|member| agreed.contains(&member.person.id));
        if unanimous || record.is_umpire(user) || pace.allowance() >= record.pace.allowance() {
            record.pace = pace;
            self.retime();
            self.table_stale = true;
            self.notice(text![
                "The game is now played ",
                bold(pace.to_string()),
                "."
            ]);
            return Ok(Screen::saying(format!("The game is now played {pace}.")));
        }

        record.proposal = Some((pace, agreed));
        if is_new {
            let words = text![
                person,
                " would like to play ",
                bold(pace.to_string()),
                ". It happens once every player agrees."
            ];
            let agree = self.game.id.button("Agree", Style::Main, Act::Pace(pace));
            self.post(Errand::Notice {
                screen: screens::about(&self.game, words).with([agree]),
                ping: Vec::new(),
            });
        }
        Ok(Screen::saying(
            "The pace changes once every player has agreed.",
        ))
    }

    /// Gives every running clock a whole allowance of the new pace.
    fn retime(&mut self) {
        let (now, pace) = (self.now.moment, self.game.record.pace);
        for decision in self
            .record()
            .seats
            .iter_mut()
            .filter_map(|chair| chair.decision.as_mut())
        {
            let deadline = decision.deadline.map(|_| decision.deadline_from(now, pace));
            (decision.deadline, decision.reminded) = (deadline, false);
        }
    }
}
