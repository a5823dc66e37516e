//! An umpire's changes to what has happened: rulings, taking them back, and rewinds.

use std::sync::Arc;

use sandtable_core::{Audience, Refusal, Report, Rng, Ruling, Viewer, prose, scene::Counter};
use sandtable_games::Position;

use crate::{
    Desk, Fault, Screen,
    model::{
        desk::Letter,
        fault::refuse,
        screen::{code, text},
        story::{Cause, Story},
    },
    play::{
        change::{Change, Taken},
        inputs::Stop,
    },
    screens,
};

/// Where every piece truly stands.
fn counters(position: &dyn Position) -> Vec<Counter> {
    let boards = position.seen_by(Viewer::Umpire).scene().boards.into_iter();
    boards.flat_map(|board| board.counters).collect()
}

pub(super) fn worded(ruling: &Ruling) -> String {
    prose::clip(&ruling.to_string(), 200)
}

impl Change {
    pub(super) fn log_ruling(&mut self, words: String) {
        let when = self.game.seen_by(Viewer::Umpire).status().caption;
        self.record().desk.rulings.push(format!("{when}: {words}"));
    }

    pub(super) fn overrule(&mut self, ruling: Ruling, is_sure: bool) -> Result<Screen, Stop> {
        let mut taken = self.take_ruling(&ruling)?;
        let is_final = taken.position.outcome().is_some() && self.game.truth.outcome().is_none();
        if is_final && !is_sure {
            return Ok(screens::sure_of_ruling(&self.game, Desk::Rule(ruling)));
        }
        self.log_ruling(worded(&ruling));

        // Moving a piece again while its last move is held corrects that move, so that nobody
        // learns what was seen from the wrong place.
        let after = counters(&*taken.position);
        if let Some(step) = self.move_corrected_by(&ruling, &after)? {
            self.drop_held_ruling(step)?;
            if counters(&*self.game.truth) == after {
                let done = "The piece is back where it was, and nobody is told.";
                return Ok(screens::inbox(&self.game, done, 0, self.now));
            }
            taken = self.take_ruling(&ruling)?;
        }
        let step = self.game.record.step + 1;
        self.advance(taken);
        Ok(screens::ruling(&self.game, step))
    }

    pub(super) fn take_ruling(&mut self, ruling: &Ruling) -> Result<Taken, Refusal> {
        let words = worded(ruling);
        let own = (Audience::UMPIRE, Report::new(format!("Ruling: {words}.")));
        let mut taken = self.take(
            |game, luck| game.in_hand().rule(ruling, luck),
            |_| Cause::Ruling(words),
        )?;
        taken.story.reports.insert(0, own);
        taken.story.ruling = Some(ruling.clone());
        Ok(taken)
    }

    /// The step of a held move without which this ruling would leave the same counters.
    fn move_corrected_by(&self, ruling: &Ruling, after: &[Counter]) -> Result<Option<u32>, Stop> {
        let is_move = |ruling: &Ruling| matches!(ruling, Ruling::Move { .. });
        let again = |position: Arc<dyn Position>, ruling: &Ruling| {
            let moved = position.rule(ruling, &mut Rng::new(0)).ok()?;
            Some(Arc::from(moved.position))
        };
        let steps = self.game.recent.iter();
        let held: Vec<(u32, &Ruling)> = steps
            .filter_map(|(step, story)| Some((*step, story.ruling.as_ref()?)))
            .filter(|&(step, _)| is_move(ruling) && self.game.can_go_back_unseen(step - 1))
            .collect();

        for (index, &(step, _)) in held
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, it)| is_move(it.1))
        {
            let mut later = held[index + 1..].iter().map(|&(_, ruling)| ruling);
            let without = later.try_fold(self.inputs.position(step - 1)?, again);
            let instead = without.clone().and_then(|position| again(position, ruling));
            if (without.iter().chain(&instead)).any(|position| counters(&**position) == after) {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Takes one held ruling out, and takes the steps after it again.
    fn drop_held_ruling(&mut self, step: u32) -> Result<(), Stop> {
        let stories = self.inputs.stories(step - 1..=self.game.record.step)?;
        let [(_, before), _, later @ ..] = &*stories else {
            return Err(Fault::Unreadable("history").into());
        };
        self.go_back(step - 1, self.inputs.position(step - 1)?, before);
        for (_, story) in later {
            let mut taken = match &story.ruling {
                Some(ruling) => self.take_ruling(ruling)?,
                None => Taken {
                    position: self.game.truth.clone(),
                    story: story.clone(),
                    undoable: false,
                    surprise: false,
                },
            };
            taken.story.struck.clone_from(&story.struck);
            taken.story.is_sequel = story.is_sequel;
            self.advance(taken);
        }
        self.call_again();
        Ok(())
    }

    pub(super) fn require_past(&self, step: u32) -> Result<(), Stop> {
        let latest = self.game.record.step;
        if step >= latest {
            refuse!("The game is at step {latest}. Name an earlier one; /umpire log numbers them.");
        }
        Ok(())
    }

    /// Goes back to just after a step. Letters that were dealt with since are on the desk again.
    pub(super) fn rewind(&mut self, step: u32) -> Result<String, Stop> {
        let latest = self.game.record.step;
        let mut stories = self.inputs.stories(0..=latest)?.to_vec();
        if stories.len() != latest as usize + 1 {
            return Err(Fault::Unreadable("history").into());
        }
        let is_unseen = self.game.can_go_back_unseen(step);
        // A step that was published only together with later ones is held again.
        let seen = (0..=step.min(self.game.record.published))
            .rfind(|&seen| !stories[seen as usize + 1].1.follows_held)
            .unwrap_or(0);

        let dropped = stories.split_off(step as usize + 1);
        let position = self.inputs.position(step)?;
        self.go_back(step, position, &stories[step as usize].1);
        self.restore_letters(dropped.into_iter().map(|(_, story)| story));
        if is_unseen {
            self.log_ruling(format!("took back all since step {step}, unseen"));
            self.call_again();
            return Ok(format!(
                "The game is back at step {step}, and nobody is told."
            ));
        }

        self.game.shown = self.inputs.position(seen)?;
        self.game.recent = (stories.into_iter())
            .map(|(step, story)| (step, Arc::new(story)))
            .collect();
        self.record().published = seen;
        self.unread_after(seen);
        self.log_ruling(format!("rewound from step {latest} to step {step}"));
        self.announce_rewind()?;
        Ok(format!("The game is back at step {step}."))
    }

    fn restore_letters(&mut self, stories: impl Iterator<Item = Story>) {
        let letters = &mut self.record().desk.letters;
        letters.extend(
            stories
                .filter_map(|story| story.letter)
                .map(|letter| Letter {
                    arrives: None,
                    ..letter
                }),
        );
        letters.sort_by_key(|letter| letter.number);
    }

    /// Kills every button and takes fresh luck, since what was to come has been seen.
    fn announce_rewind(&mut self) -> Result<(), Stop> {
        let commitment = self.take_fresh_seed()?;
        self.stop_plans();
        for state in &mut self.record().seats {
            (state.revision, state.decision) = (state.revision + 1, None);
        }
        self.table_stale = true;

        let caption = self.game.seen_by(Viewer::Spectator).status().caption;
        let news = format!(
            "The umpire has rewound the game to {caption}. Luck now comes from a fresh seed, whose SHA-256 is "
        );
        self.notice(text![news, code(commitment), "."]);
        self.note(
            Audience::Everyone,
            Report::major("The umpire rewound the game to this point."),
        );
        Ok(())
    }
}
