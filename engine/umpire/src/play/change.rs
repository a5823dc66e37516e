//! One change to one game: a working copy, and the effects that will make it true.

use std::sync::Arc;

use sandtable_core::{
    Audience, Luck, Refusal, Report, Seat, Seats, Viewer,
    luck::{Committed, Drawn},
    report::Airing,
};
use sandtable_games::{Moved, Position};

use super::{
    deadlines::Profiles,
    effect::Effect,
    inputs::{Inputs, Need, Stop},
    plans::Planning,
};
use crate::{
    Caller, Queue, Realm, Screen, Text, UserId,
    model::{
        clock::{Moment, Now},
        game::Game,
        outbox::OutboxRow,
        record::{REMEMBERED, Record, Stage},
        story::{Cause, Hand, Story},
    },
    screens,
};

#[derive(Clone)]
pub(crate) struct Change {
    pub game: Game,
    pub now: Now,
    pub inputs: Inputs,
    /// The user who will see the answer to this change.
    pub present: Option<UserId>,
    /// The live table no longer shows the game as it is.
    pub table_stale: bool,
    /// A recap, or the start, has left the thread without a table.
    pub table_gone: bool,
    /// What it has made do without, and is better run again with.
    pub wish: Option<Need>,
    pub planning: Planning,
    dirty: bool,
    was_open: bool,
    was_running: bool,
    parties: Vec<UserId>,
    effects: Vec<Effect>,
}

/// A step that has been worked out and not yet recorded.
pub(crate) struct Taken {
    pub position: Arc<dyn Position>,
    pub story: Story,
    pub undoable: bool,
    pub surprise: bool,
}

impl Taken {
    /// Whether a seat's next order, which was chosen before this step, should be thought over again.
    pub fn changes_things_for(&self, seat: Seat) -> bool {
        self.surprise || self.story.opens_phase_for(Viewer::at(seat))
    }
}

impl Change {
    pub fn new(mut game: Game, inputs: Inputs) -> Change {
        let now = inputs.now;
        game.count_time(now.moment);
        game.record.tidy_proposals(now.moment);
        let is_new = game.version == 0;

        Change {
            was_open: game.record.is_open(),
            was_running: game.record.stage == Stage::Running,
            parties: if is_new {
                Vec::new()
            } else {
                game.record.parties()
            },
            game,
            now,
            inputs,
            present: None,
            table_stale: false,
            table_gone: false,
            wish: None,
            planning: Planning::default(),
            dirty: is_new,
            effects: Vec::from_iter(is_new.then_some(Effect::Create)),
        }
    }

    /// The record, for a change that must be stored.
    pub fn record(&mut self) -> &mut Record {
        self.dirty = true;
        &mut self.game.record
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// An input that only makes a screen better, so that a damaged history stops no game.
    pub fn wish<T>(&mut self, input: Result<T, Stop>) -> Option<T> {
        if let Err(Stop::Needs(need)) = &input {
            self.wish = Some(need.clone());
        }
        input.ok()
    }

    /// The position after a step, if it is at hand.
    pub fn position_after(&mut self, step: u32) -> Option<Arc<dyn Position>> {
        let added = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::AddStep(number, position, _) if *number == step => Some(position.clone()),
            _ => None,
        });
        added.or_else(|| self.wish(self.inputs.position(step)))
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// The effects since they were last taken.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn enqueue(&mut self, queue: Queue, row: OutboxRow) {
        if self.inputs.realm == Realm::Chat {
            self.game.table_waits &= queue != Queue::Game(self.game.id);
            self.emit(Effect::Post(queue, row));
        }
    }

    pub fn post(&mut self, row: OutboxRow) {
        self.enqueue(Queue::Game(self.game.id), row);
    }

    /// Tells the thread something that is not part of the game's story.
    pub fn notice(&mut self, text: impl Into<Text>) {
        self.post(OutboxRow::Notice {
            screen: screens::about(&self.game, text),
            ping: Vec::new(),
        });
    }

    /// Posts something for which one user wants others' attention, and pings those whom they have
    /// not pinged too often.
    pub fn summon(&mut self, by: UserId, screen: Screen, users: Vec<UserId>) {
        if self.inputs.realm == Realm::Chat {
            self.game.table_waits = false;
            self.emit(Effect::Summon { by, screen, users });
        }
    }

    /// Sends a DM, unless the user is here to see the answer, has never asked for any, or has
    /// refused one in this game. The result is always tried, since no panel would follow.
    pub fn dm(&mut self, user: UserId, screen: Screen) {
        let record = &self.game.record;
        let is_closed = record.is_open() && record.member(user).is_some_and(|it| it.dms_closed);
        let is_unasked = record.desk.drafted && record.is_umpire(user);
        if self.present != Some(user) && !is_closed && !is_unasked {
            self.enqueue(Queue::User(user), OutboxRow::Letter(screen));
        }
    }

    /// Works out a step with the game's luck. `cause` is given the order's standard form.
    pub fn take(
        &mut self,
        step: impl FnOnce(&Game, &mut dyn Luck) -> Result<Moved, Refusal>,
        cause: impl FnOnce(String) -> Cause,
    ) -> Result<Taken, Refusal> {
        let record = &self.game.record;
        let mut luck = Committed::new(record.seed(), &record.salt, record.positions.clone());
        let given = self
            .inputs
            .luck
            .clone()
            .filter(|script| script.remaining() > 0);
        let is_given = given.is_some();
        let (moved, scripted) = match given {
            None => (step(&self.game, &mut luck)?, false),
            Some(mut script) => {
                let before = (script.remaining(), script.misses().len());
                let moved = step(&self.game, &mut script)?;
                let drew = before != (script.remaining(), script.misses().len());
                self.inputs.luck = Some(script.clone());
                self.effects.push(Effect::LuckLeft(script));
                (moved, drew)
            }
        };

        let (positions, drawn): (_, Vec<(u16, Drawn)>) = luck.finish();
        Ok(Taken {
            position: moved.position.into(),
            undoable: moved.undoable && drawn.is_empty() && !scripted,
            surprise: moved.surprise,
            story: Story {
                drawn,
                given: is_given,
                counted: Some(moved.counted),
                ..Story::new(
                    cause(moved.order),
                    moved.reports,
                    record.seeds.len() - 1,
                    positions,
                )
            },
        })
    }

    pub fn take_order(
        &mut self,
        seat: Seat,
        held: Seats,
        by: Hand,
        text: &str,
    ) -> Result<Taken, Refusal> {
        self.take(
            |game, luck| game.in_hand().order(seat, held, text, luck),
            |text| Cause::Order {
                seat,
                held,
                by,
                text,
            },
        )
    }

    /// A step of words alone.
    pub fn take_note(&self, cause: Cause, audience: Audience, report: Report) -> Taken {
        let record = &self.game.record;
        let (seed, positions) = (record.seeds.len() - 1, record.positions.clone());
        let reports = vec![(audience, report.aired(Airing::Always))];
        let story = Story::new(cause, reports, seed, positions);
        Taken {
            position: self.game.truth.clone(),
            story,
            undoable: false,
            surprise: false,
        }
    }

    /// Adds a step to the history, and tells nobody.
    pub fn append(&mut self, step: u32, position: Arc<dyn Position>, story: Story) {
        let story = Arc::new(story);
        self.emit(Effect::AddStep(step, position.clone(), story.clone()));
        let record = self.record();
        record.step = step;
        record.positions.clone_from(&story.positions);
        self.game.truth = position;
        self.game.recent.push((step, story));
    }

    /// Records a step, and publishes it unless the umpire holds it.
    pub fn advance(&mut self, taken: Taken) {
        let Taken {
            position,
            mut story,
            undoable,
            ..
        } = taken;
        let (step, was_held) = (self.game.record.step + 1, self.game.record.is_held());
        let closes_phase = story.opens_phase_for(Viewer::Spectator) || position.outcome().is_some();
        let (is_ruling, holds) = (
            matches!(story.cause, Cause::Ruling(_)),
            self.game.record.desk.holds_reports,
        );
        story.follows_held = was_held;
        self.note_for_plan(&story);
        self.lapse_draw(&story);

        // A seat can take its orders back until it sees anything else happen.
        let (game, actor) = (
            &self.game,
            if let Cause::Order { seat, .. } = story.cause {
                Some(seat)
            } else {
                None
            },
        );
        let keeps = |seat: Seat| {
            let viewer = game.viewer_at(seat);
            match actor {
                _ if is_ruling => holds,
                _ if closes_phase => false,
                Some(actor) if actor == seat => undoable && !story.opens_phase_for(viewer),
                _ => {
                    story.heard_by(viewer).next().is_none()
                        && !position.differs_for(&*game.truth, viewer)
                }
            }
        };
        let open: Seats = game
            .record
            .undo
            .iter()
            .map(|&(seat, _)| seat)
            .chain(actor)
            .collect();
        let open: Seats = open.iter().filter(|&seat| keeps(seat)).collect();
        let record = self.record();
        record.undo.extend(actor.map(|seat| (seat, step)));
        record.undo.retain(|&(seat, _)| open.contains(seat));
        if let Some(seat) = actor {
            record.seats[seat.index()].revision += 1;
        }

        self.append(step, position, story);
        if was_held || holds && is_ruling {
            return;
        }
        if holds && closes_phase {
            self.hold();
        } else {
            self.publish();
        }
    }

    pub fn note(&mut self, audience: Audience, report: Report) {
        self.advance(self.take_note(Cause::Note, audience, report));
    }

    /// Draws from a new seed from now on, and gives its commitment.
    pub fn take_fresh_seed(&mut self) -> Result<String, Stop> {
        let seed = self.inputs.seed(self.game.record.seeds.len())?;
        let record = self.record();
        record.seeds.push(seed);
        record.positions.clear();
        record.undo.clear();
        Ok(seed.commitment())
    }

    /// Goes back to an earlier step, forgetting the later ones.
    pub fn go_back(&mut self, step: u32, position: Arc<dyn Position>, story: &Story) {
        self.emit(Effect::DropStepsAfter(step));
        let record = self.record();
        record.step = step;
        record.positions.clone_from(&story.positions);
        if story.seed + 1 < record.seeds.len() {
            // Nothing that is kept has drawn from the seed in use.
            record.positions.clear();
        }
        self.unread_after(step);
        self.game.recent.retain(|(number, _)| *number <= step);
        self.game.truth = position;
    }

    /// Whatever comes after this step is still to be told.
    pub fn unread_after(&mut self, step: u32) {
        let record = self.record();
        record.chapter = record.chapter.min((step + 1, 0));
        for member in &mut record.members {
            for mark in [&mut member.news, &mut member.unseen, &mut member.called] {
                *mark = (*mark).min(step + 1);
            }
        }
    }

    /// Adds the table, the pings that are due and the record to the effects. Returns when the game
    /// next needs attention.
    pub fn finish(&mut self, profiles: &Profiles) -> Option<Moment> {
        self.note_absences(profiles);
        self.forget_closed_battles();
        if self.table_gone {
            self.game.record.phase_began = self.now.moment;
        }
        if self.game.record.stage == Stage::Running && (self.table_stale || self.table_gone) {
            if self.game.table_waits {
                // A courier that is waiting for a permission tries again at each change.
                self.emit(Effect::Retry);
            } else {
                self.post(OutboxRow::Table);
                self.game.table_waits = true;
            }
        }
        self.enrol_newcomers();
        self.send_calls(profiles);

        let oldest = self.game.record.oldest_news();
        self.game.recent.retain(|(step, _)| *step >= oldest);
        self.game.version += 1;
        let (wake, parties) = (self.wake(profiles), self.game.record.parties());
        self.emit(Effect::Save(wake));
        if self.parties != parties {
            self.emit(Effect::SetParties(parties));
        }
        if self.was_open && !self.game.record.is_open() {
            self.emit(Effect::End);
        }
        wake
    }

    /// Each is added to the thread once, and so stays out if they leave it.
    fn enrol_newcomers(&mut self) {
        if self.game.record.stage == Stage::Running && self.game.record.threaded {
            for user in self.game.record.parties() {
                if !(self.was_running && self.parties.contains(&user)) {
                    self.post(OutboxRow::Enrol(user));
                }
            }
        }
    }

    /// Notes who made a change, if there was one.
    pub fn sign(&mut self, caller: &Caller) {
        if !self.is_dirty() {
            return;
        }
        let now = self.now.moment;
        let record = self.record();
        if record.stage == Stage::Lobby || record.parties().contains(&caller.person.id) {
            record.touched = now;
        }
        if record.interactions.len() == REMEMBERED {
            record.interactions.pop_front();
        }
        record.interactions.push_back(caller.interaction);
    }
}
