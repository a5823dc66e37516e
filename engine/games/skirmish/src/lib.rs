//! A skirmish of a few figures a side, driven by two decks of playing cards.
//!
//! It is an unofficial version of John Lambshead's *One-Hour Skirmish Wargames*, in Dale Hurtt's
//! Dark Age variant. The clauses that the code cites are in docs/rules/skirmish.md.

mod computer;
mod file;
mod menu;
mod missions;
mod narration;
mod orders;
mod questions;
mod rules;
mod rulings;
mod scene;
#[cfg(test)]
mod tests;

pub use rules::{
    Skirmish,
    view::{State, View},
};
use sandtable_core::{
    About, Audience, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling,
    Scene, Seats, Side, Status, Step, Viewer,
    casting::Role,
    chance::Script,
    file::Problems,
    forms::{self, Form},
    odds::Odds,
    ruleset::Muster,
    warband::Recruiting,
};

use crate::rules::{
    army::Arrival,
    board::Stage,
    check::{Intent, Plan},
    event::Event,
    order::{Order, Setup, Task},
    play::Play,
    terrain::Terrain,
};

impl Ruleset for Skirmish {
    const ABOUT: About = About {
        id: "skirmish",
        title: "Skirmish",
        format: 1,
    };
    const FORMS: &[Form<Skirmish>] = orders::FORMS;
    const RECRUITING: Option<Recruiting> = Some(file::warband::RECRUITING);

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Skirmish> {
        file::load::load(file, options, problems)
    }

    fn warband_points(&self, side: Side) -> Option<u16> {
        self.army(side).warband_points
    }

    fn lineup(&self) -> Lineup {
        self.roster.lineup()
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.roster
            .roles(side, |kind| kind.vital || !kind.goal.is_empty())
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&Arrival) -> bool| self.armies.iter().any(|army| test(&army.arrival));
        vec![
            ("set_up", any(|arrival| !matches!(arrival, Arrival::Placed))),
            (
                "hiding",
                any(|arrival| matches!(arrival, Arrival::Hidden { .. })),
            ),
            (
                "creek",
                self.field
                    .grid()
                    .points()
                    .any(|at| self.field.terrain[at] == Terrain::Creek),
            ),
        ]
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        self.open(step)
    }

    fn apply(&self, state: &mut State, Plan { side, intent }: Plan, step: &mut Step<Event>) {
        let mut play = Play::new(self, &mut state.board, step);
        match intent {
            Intent::Act(deed) => play.act(deed),
            Intent::PickUpRock(id) => play.pick_up_rock(id),
            Intent::Group(ids, task) => play.act_together(side, &ids, task),
            Intent::Pass => return play.pass(side),
            Intent::Ready => return play.ready(side),
            Intent::Setup(setup) => return state.sources[side] = play.set_up(side, &setup),
            Intent::Stand(pick, stands) => return play.set_standing_order(side, pick, stands),
        }
        play.carry_on();
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let ruling = ruling.resolve(self, state, forms::Place)?;
        Play::new(self, &mut state.board, step).overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        state.board.due()
    }

    /// A side that resigns also loses (SK-74), which is the umpire's business.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.board.stage {
            Stage::Over(ending) => Some(self.announce_ending(ending)),
            _ => None,
        }
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let figures = state.board.figures.iter();
        self.roster
            .muster(figures.map(|it| (it.who.label(), it.is_casualty())))
    }

    fn reveal(&self, state: &State) -> Reveal {
        self.disclose(state)
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(&state.board, viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(&view.board),
            waiting: view.board.due(),
        }
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.plan(view, order)
    }

    /// A rehearsal shows whether a plan would turn a card or give a figure away. While any enemy
    /// is hidden every move turns one, so no guess about them can change the answer.
    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        if matches!(plan.intent, Intent::Setup(Setup::Shuffle) | Intent::Ready) {
            return false;
        }
        let mut state = self.guess(view, &mut Rng::new(0));
        let mut luck: Script = "".parse().expect("an empty script is readable");
        let mut step = Step::new(&mut luck);
        self.apply(&mut state, plan.clone(), &mut step);

        let is_final = |(_, event): &(Audience, Event)| {
            matches!(event, Event::Revealed { .. } | Event::Ended(_))
        };
        !step.into_events().iter().any(is_final) && luck.misses().is_empty()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    /// SK-84: the random set-up stands, and a phase is passed.
    fn default_order(&self, view: &View) -> Order {
        match view.board.stage {
            Stage::Deploying(_) => Order::Ready,
            _ => Order::Pass,
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        // Planning a move is dear, and a menu may hold a whole column of them.
        if !matches!(order, Order::Attack(..) | Order::Group(_, Task::Attack(_))) {
            return None;
        }
        let board = &view.board;
        match self.plan(view, order).ok()?.intent {
            Intent::Act(deed) => self.odds_of(board, &deed),
            Intent::Group(ids, task) => self.opening_odds(board, &ids, task),
            _ => None,
        }
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.odds_between(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        self.guess(view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.random_order(view, rng)
    }
}
