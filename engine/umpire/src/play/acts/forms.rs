//! What the umpire writes in the desk's forms, and the fights that need none.

use sandtable_core::{Audience, Refusal, Report, Ruling, prose};

use super::rulings::worded;
use crate::{
    Desk, DeskForm, Screen,
    model::{desk::REASON_LIMIT, fault::refuse, screen::one_line},
    play::change::Change,
    screens,
};

/// The most rulings that are made at once.
const RULINGS: usize = 20;

impl Change {
    /// Does all that a form says or, if any of it is refused, none. The refusal keeps the words.
    pub(super) fn submit_form(
        &mut self,
        form: DeskForm,
        entries: Vec<String>,
        is_sure: bool,
    ) -> Result<Screen, Refusal> {
        if entries.is_empty() {
            return screens::desk_form(&self.game, form, &[]);
        }
        let mut trial = self.clone();
        let screen = match trial.carry_out(form, &entries) {
            Ok(screen) => screen,
            Err(refusal) => return Ok(screens::mend(&self.game, refusal, form, entries)),
        };
        if trial.game.truth.outcome().is_some() && self.game.truth.outcome().is_none() && !is_sure {
            return Ok(screens::sure_of_ruling(
                &self.game,
                Desk::Form(form, entries),
            ));
        }
        *self = trial;
        Ok(screen)
    }

    fn carry_out(&mut self, form: DeskForm, entries: &[String]) -> Result<Screen, Refusal> {
        let written = [0, 1, 2].map(|place| entries.get(place).map_or("", |it| it.trim()));
        let done = match form {
            DeskForm::Rulings => return self.make_rulings(written),
            DeskForm::Whisper => self.whisper(written[0], written[1])?,
            DeskForm::Letter(number) if self.game.letter(number)?.to.is_none() => {
                self.answer(number, written[0])?
            }
            DeskForm::Letter(number) => self.redirect(number, written)?,
            DeskForm::Fight(number) => {
                let title = self.game.fight(number)?.title;
                let taken = self.take_ruling(&Ruling::Settle(number, entries.to_vec()))?;
                self.log_ruling(format!("settled fight {number} by hand. {title}"));
                self.advance(taken);
                format!("Fight {number} is settled.")
            }
        };
        Ok(screens::inbox(&self.game, &done, 0, self.now))
    }

    fn make_rulings(&mut self, [text, reason, told]: [&str; 3]) -> Result<Screen, Refusal> {
        let lines = text
            .split([';', '\n'])
            .map(one_line)
            .filter(|it| !it.is_empty());
        let rulings: Vec<Ruling> = lines.map(|line| Ruling::read(&line)).collect();
        let reason = one_line(reason);
        if !(1..=RULINGS).contains(&rulings.len()) {
            refuse!(
                "Write from 1 to {RULINGS} rulings, each on its own line or after a semicolon."
            );
        }
        if prose::width(&reason) > REASON_LIMIT {
            refuse!("A reason has at most {REASON_LIMIT} characters.");
        }
        if reason.is_empty() && !told.is_empty() {
            refuse!("Give a reason, or name nobody to tell it to.");
        }

        let first = self.game.record.step + 1;
        for (index, ruling) in rulings.iter().enumerate() {
            let taken = self
                .game
                .require_running()
                .and_then(|()| self.take_ruling(ruling));
            let mut taken = taken.map_err(|refusal| {
                let words = prose::clip(&ruling.to_string(), 60);
                Refusal::new(format!(
                    "Nothing was done, because of \"{words}\": {refusal}"
                ))
            })?;
            let is_last = index + 1 == rulings.len();
            let why = (is_last && !reason.is_empty()).then(|| format!("The reason: {reason}"));
            self.log_ruling(prose::join([worded(ruling)].iter().chain(&why), ". "));
            (taken.story.reports).extend(why.map(|why| (Audience::UMPIRE, Report::new(why))));
            taken.story.is_sequel = index > 0;
            self.advance(taken);
        }
        if !told.is_empty() && self.game.record.is_open() {
            let (mut taken, _) = self.take_whisper(told, &reason)?;
            taken.story.is_sequel = true;
            self.advance(taken);
        }
        Ok(screens::ruling(&self.game, first))
    }

    pub(super) fn accept(&mut self, fight: Option<u32>) -> Result<String, Refusal> {
        let Some(number) = fight else {
            return match self.accept_proposals() {
                0 => refuse!(
                    "No fight has a result to accept. /umpire inbox lists any that are left."
                ),
                count => Ok(format!(
                    "You accepted {}.",
                    prose::count(count, "result", "results")
                )),
            };
        };
        self.game.fight(number)?;
        let taken = self.take_ruling(&Ruling::Settle(number, Vec::new()))?;
        self.advance(taken);
        Ok(format!("Fight {number} is settled as proposed."))
    }

    /// Settles each fight for which the rules have a result, and counts them.
    pub(super) fn accept_proposals(&mut self) -> usize {
        let mut accepted = 0;
        for fight in self
            .game
            .truth
            .fights()
            .iter()
            .filter(|it| it.proposal.is_some())
        {
            // An earlier one may have left nobody in it.
            if let Ok(mut taken) = self.take_ruling(&Ruling::Settle(fight.number, Vec::new())) {
                taken.story.is_sequel = accepted > 0;
                self.advance(taken);
                accepted += 1;
            }
        }
        accepted
    }
}
