//! A game in memory, played by typed orders with given luck.

use sandtable_core::{
    Audience, Luck, Refusal, Report, Rng, Ruleset, Ruling, Seat, Step, Viewer,
    chance::Script,
    favour::Counted,
    luck::{Committed, Drawn},
    prose,
};

use crate::favours;

/// A game whose state a test may read and arrange freely.
pub struct Table<'r, R: Ruleset> {
    pub rules: &'r R,
    pub state: R::State,
    /// The events of the latest step.
    pub events: Vec<(Audience, R::Event)>,
    /// The dice and cards of the latest step.
    counted: Vec<Counted>,
    /// Whether the latest step drew any luck that was not given.
    pub drew: bool,
    /// Whether an umpire holds its reports.
    pub is_held: bool,
    luck: Seeded,
}

/// Luck in separate streams, as in a real game.
#[derive(Clone)]
struct Seeded {
    seed: sandtable_core::luck::Seed,
    positions: sandtable_core::luck::Positions,
    /// What the latest step drew, and from which stream.
    drawn: Vec<(u16, Drawn)>,
}

impl Seeded {
    /// Runs `work` on these streams, and says whether it drew.
    fn lend<T>(&mut self, work: impl FnOnce(&mut dyn Luck) -> T) -> (T, bool) {
        let mut luck = Committed::new(&self.seed, &[], std::mem::take(&mut self.positions));
        let value = work(&mut luck);
        (self.positions, self.drawn) = luck.finish();
        (value, !self.drawn.is_empty())
    }
}

impl<R: Ruleset> Clone for Table<'_, R> {
    fn clone(&self) -> Self {
        Table {
            state: self.state.clone(),
            events: self.events.clone(),
            counted: self.counted.clone(),
            luck: self.luck.clone(),
            ..*self
        }
    }
}

impl<'r, R: Ruleset> Table<'r, R> {
    /// Starts a game whose luck comes from a seed.
    pub fn seeded(rules: &'r R, seed: u64) -> Table<'r, R> {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        let mut luck = Seeded {
            seed: sandtable_core::luck::Seed(bytes),
            positions: Default::default(),
            drawn: Vec::new(),
        };
        let ((state, events, counted), drew) =
            luck.lend(|luck| run(luck, false, |step| rules.start(step)));
        Table {
            rules,
            state,
            events,
            counted,
            drew,
            is_held: false,
            luck,
        }
    }

    /// Starts a game with exactly this luck.
    #[track_caller]
    pub fn start(rules: &'r R, luck: &str) -> Table<'r, R> {
        let (state, events, counted) =
            exactly(luck, |luck| run(luck, false, |step| rules.start(step)));
        Table {
            state,
            events,
            counted,
            ..Table::seeded(rules, 0)
        }
    }

    /// Forgets what the latest step told and drew, before the state is arranged.
    pub fn forget_step(&mut self) {
        self.events.clear();
        self.counted.clear();
    }

    pub fn view(&self, viewer: Viewer) -> R::View {
        self.rules.view(&self.state, viewer)
    }

    pub fn view_of(&self, seat: Seat) -> R::View {
        self.view(Viewer::at(seat))
    }

    /// The seeded luck of the latest step, with the stream of each draw.
    pub(crate) fn drawn(&self) -> &[(u16, Drawn)] {
        &self.luck.drawn
    }

    /// One of the due seats, or `None` when the game is over.
    pub fn any_due(&self, rng: &mut Rng) -> Option<Seat> {
        rng.pick(&self.rules.due(&self.state).iter().collect::<Vec<_>>())
            .copied()
    }

    /// Gives an order with seeded luck.
    pub fn give(&mut self, seat: Seat, order: &R::Order) -> Result<(), Refusal> {
        let plan = self.rules.check(&self.view_of(seat), order)?;
        self.carry_out(plan);
        Ok(())
    }

    pub(crate) fn carry_out(&mut self, plan: R::Plan) {
        (((), self.events, self.counted), self.drew) = self.luck.lend(|luck| {
            run(luck, self.is_held, |step| {
                self.rules.apply(&mut self.state, plan, step)
            })
        });
    }

    /// Gives a typed order with seeded luck.
    pub fn attempt(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        self.give(seat, &self.rules.parse(&self.view_of(seat), text)?)
    }

    /// Gives a typed order, which must be accepted and must draw exactly this luck.
    #[track_caller]
    pub fn order(&mut self, seat: Seat, text: &str, luck: &str) -> &mut Self {
        let plan = match self.plan(seat, text) {
            Ok(plan) => plan,
            Err(refusal) => panic!("\"{text}\" was refused: {refusal}"),
        };
        ((), self.events, self.counted) = exactly(luck, |luck| {
            run(luck, self.is_held, |step| {
                self.rules.apply(&mut self.state, plan, step)
            })
        });
        self
    }

    /// Why a typed order, which must be refused, is refused.
    #[track_caller]
    pub fn refusal(&self, seat: Seat, text: &str) -> Refusal {
        match self.plan(seat, text) {
            Ok(_) => panic!("\"{text}\" was accepted"),
            Err(refusal) => refusal,
        }
    }

    pub fn plan(&self, seat: Seat, text: &str) -> Result<R::Plan, Refusal> {
        let view = self.view_of(seat);
        self.rules.check(&view, &self.rules.parse(&view, text)?)
    }

    /// Makes an umpire's ruling, with seeded luck. A refused one changes nothing.
    pub fn rule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let mut after = self.clone();
        let ((result, events, counted), drew) = after.luck.lend(|luck| {
            run(luck, self.is_held, |step| {
                self.rules.rule(&mut after.state, ruling, step)
            })
        });
        result?;
        *self = Table {
            events,
            counted,
            drew,
            ..after
        };
        Ok(())
    }

    /// What a viewer is told of the latest step.
    pub fn reports(&self, viewer: Viewer) -> Vec<Report> {
        let heard = self
            .events
            .iter()
            .filter(|(audience, _)| viewer.hears(*audience));
        heard.map(|(_, event)| self.rules.narrate(event)).collect()
    }

    /// The dice and cards of the latest step that a viewer may know of, and whom they favoured:
    /// "4 high for side 0, 2 for nobody".
    pub fn favours(&self, viewer: Viewer) -> String {
        let known = (self.counted.iter()).filter(|draw| viewer.hears(draw.audience));
        prose::join(known.map(favours::describe), ", ")
    }

    /// Asserts that the latest step's [`Table::favours`] are these.
    #[track_caller]
    pub fn favoured(&mut self, words: &str) -> &mut Self {
        assert_eq!(self.favours(Viewer::Umpire), words);
        self
    }

    /// The words of [`Table::reports`], a line each.
    pub fn told(&self, viewer: Viewer) -> String {
        prose::join(self.reports(viewer).iter().map(|report| &report.text), "\n")
    }

    /// Asserts that the umpire's account of the latest step has these words in it.
    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        let told = self.told(Viewer::Umpire);
        assert!(told.contains(words), "expected \"{words}\" in:\n{told}");
        self
    }
}

fn run<T, E>(
    luck: &mut dyn Luck,
    is_held: bool,
    work: impl FnOnce(&mut Step<E>) -> T,
) -> (T, Vec<(Audience, E)>, Vec<Counted>) {
    let mut step = Step::new(luck).held(is_held);
    let value = work(&mut step);
    let (counted, events) = (step.counted().to_vec(), step.into_events());
    favours::assert_accounted_for(&counted, &events);
    (value, events, counted)
}

#[track_caller]
fn exactly<T>(luck: &str, work: impl FnOnce(&mut dyn Luck) -> T) -> T {
    let mut script: Script = luck.parse().expect("the luck is readable");
    let value = work(&mut script);
    assert!(
        script.misses().is_empty(),
        "luck \"{luck}\": {}",
        script.misses().join("; ")
    );
    assert_eq!(script.remaining(), 0, "luck \"{luck}\" was not all drawn");
    value
}
