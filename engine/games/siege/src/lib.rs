//! Siege: the final assault on a fortress, after A.H. Lloyd's *Conqueror: Siege Assault*.
//!
//! The clauses cited here are in docs/rules/siege.md. Questions about a position are answered by a
//! `Position`, which holds only what is public. Changes are made by a `Play`, which holds the truth.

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

pub use rules::Siege;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer,
    casting::Role,
    file::Problems,
    forms::{self, Form},
    odds::Odds,
    ruleset::Muster,
};

use crate::{
    computer::{imagine::imagine, random::random},
    menu::Panel,
    rules::{
        board::Stage,
        event::Event,
        order::{Order, Plan},
        play::Play,
        view::{State, View},
    },
};

impl Ruleset for Siege {
    const ABOUT: About = About {
        id: "siege",
        title: "Siege",
        format: 1,
    };
    const FORMS: &[Form<Siege>] = orders::FORMS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Siege> {
        file::load::load(&file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        self.roster.lineup()
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        vec![("plans", self.picks.is_some())]
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.roster.roles(side, |entry| entry.gear.is_some())
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut state = State::new(self.starters.clone());
        Play::new(self, &mut state, step).open();
        state
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        Play::new(self, state, step).carry_out(plan);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let ruling = ruling.resolve(self, state, forms::Place)?;
        Play::new(self, state, step).overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        state.board.due()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.board.stage {
            Stage::Over(ending) => Some(self.verdict(ending)),
            _ => None,
        }
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let units = state.board.units.iter();
        (self.roster).muster_by_strength(units.map(|unit| (self.label(unit), unit.models)))
    }

    fn reveal(&self, state: &State) -> Reveal {
        let view = state.view(Viewer::Umpire);
        Reveal {
            scene: scene::draw(self, &view),
            secrets: scene::secrets(self, &view),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view.board.stage, view.board.round),
            waiting: view.board.due(),
        }
    }

    fn scene(&self, view: &View) -> Scene {
        scene::draw(self, view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.position(&view.board).check(view.side()?, order)
    }

    fn undoable(&self, _: &View, plan: &Plan) -> bool {
        plan.is_undoable()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        let panel = Panel::new(self, view)?;
        sandtable_core::menu::open(draft, |page| panel.page(page))
    }

    fn default_order(&self, view: &View) -> Order {
        match view.board.stage {
            Stage::Turn(_) => Order::End,
            _ => Order::Ready,
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.check(view, order).ok()?;
        self.position(&view.board).odds(order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.odds_in_the_open(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        imagine(self, view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        random(self, view, rng)
    }
}
