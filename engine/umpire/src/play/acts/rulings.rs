//! An umpire's changes to what has happened: rulings, taking them back, and rewinds.

use std::sync::Arc;

use sandtable_core::{Audience, Report, Ruling, Viewer, prose, scene::Counter};
use sandtable_games::Position;

use crate::{
    Desk, Fault, Screen,
    model::{
        fault::refuse,
        record::Letter,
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

impl Change {
    pub(super) fn log_ruling(&mut self, words: String) {
        let when = self.game.seen_by(Viewer::Umpire).status().caption;
        self.record().desk.rulings.push(format!("{when}: {words}"));
    }

    pub(super) fn overrule(&mut self, ruling: Ruling, is_sure: bool) -> Result<Screen, Stop> {
        let words = prose::clip(&ruling.to_string(), 200);
        let mut taken = self.take_ruling(&ruling, &words)?;
        let is_final = taken.position.outcome().is_some() && !self.game.record.desk.holds_reports;
        if is_final && !is_sure {
            let question =
                "That ruling ends the game, which shows every secret and cannot be undone.";
            let act = Desk::Rule(ruling);
            return Ok(screens::sure_at_desk(
                &self.game,
                question,
                "Make the ruling",
                act,
            ));
        }
        self.log_ruling(words.clone());

        // Moving a piece again while its last move is held corrects that move, so that nobody
        // learns what was seen from the wrong place.
        if let Ruling::Move { .. } = ruling
            && let Some(earlier) = self.before_held_move()?
        {
            let (after, step) = (counters(&*taken.position), self.game.record.step - 1);
            if counters(&*earlier) == after {
                let done = self.rewind(step)?;
                return Ok(screens::inbox(&self.game, &done, self.now));
            }
            let instead = earlier.rule(&ruling, &mut sandtable_core::Rng::new(0));
            if instead.is_ok_and(|moved| counters(&*moved.position) == after) {
                self.rewind(step)?;
                taken = self.take_ruling(&ruling, &words)?;
            }
        }
        self.advance(taken);
        Ok(screens::ruling(&self.game))
    }

    fn take_ruling(&mut self, ruling: &Ruling, words: &str) -> Result<Taken, Stop> {
        let mut taken = self.take(
            |game, luck| game.truth.rule(ruling, luck),
            |_| Cause::Ruling(words.to_owned()),
        )?;
        let own = (Audience::UMPIRE, Report::new(format!("Ruling: {words}.")));
        taken.story.reports.insert(0, own);
        Ok(taken)
    }

    /// The position before the latest step, if that is a held ruling that shifted a piece.
    fn before_held_move(&self) -> Result<Option<Arc<dyn Position>>, Stop> {
        let game = &self.game;
        let Some(step) = game.step_before_held_ruling() else {
            return Ok(None);
        };
        let earlier = self.inputs.position(step)?;
        let places = |position| {
            let counters = counters(position).into_iter();
            counters.map(|it| (it.name, it.at)).collect::<Vec<_>>()
        };
        Ok((places(&*earlier) != places(&*game.truth)).then_some(earlier))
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
