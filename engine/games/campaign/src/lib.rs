//! A campaign on a map: factions hold places, march hidden armies, and fight where they meet.
//!
//! Marching and sight are the Free Table's. Each battle is a scenario of another ruleset, cast with
//! the armies that are there. The clauses cited here are in docs/rules/campaign.md.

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

pub use rules::Campaign;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer,
    file::Problems,
    fixture::{Aftermath, Fixture},
    forms::Form,
    odds::Odds,
    ruleset::Muster,
    scenario::Switch,
};

use crate::rules::{
    check::Plan,
    event::Event,
    order::Order,
    state::{Phase, Piece, State},
    view::View,
};

impl Ruleset for Campaign {
    const ABOUT: About = About {
        id: "campaign",
        title: "Map Campaign",
        format: 1,
    };
    const FORMS: &[Form<Campaign>] = orders::FORMS;
    const RULINGS: &[(&str, &str)] = &[(
        "result 3 Kerrs lost Red Cloaks, Hobblers 2",
        "decides an open battle, with who fell and who lost how much strength",
    )];

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Campaign> {
        file::load::load(file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        let own_results = Switch {
            id: "own_results",
            about: "A battle against the computer can be fought on a real table, and typed in",
            on: self.trusts_results,
        };
        Lineup {
            switches: Vec::from_iter(self.is_hosted.then_some(own_results)),
            ..Lineup::versus(self.houses.iter().map(|house| &house.name))
        }
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        self.set_up(step)
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        self.carry_out(state, plan, step);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        self.overrule(state, ruling, step)
    }

    fn due(&self, state: &State) -> Seats {
        self.awaited(&state.common, &state.battles)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.common.phase == Phase::Over).then(|| self.verdict(state))
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let muster = |side: Side, piece: &Piece, lost| Muster {
            side,
            name: piece.name.clone(),
            kind: self.troop(piece).name.clone(),
            lost,
            strength: piece.strength,
        };
        let mut all = Vec::new();
        for side in self.sides() {
            all.extend(state[side].pieces().map(|it| muster(side, it, false)));
            all.extend(state[side].fallen.iter().map(|it| muster(side, it, true)));
        }
        all
    }

    fn fixtures(&self, state: &State) -> Vec<Fixture> {
        let battles = state.battles.iter();
        (battles.filter_map(|battle| Some(self.fixture(battle, battle.venue?)))).collect()
    }

    fn battles(&self, state: &State) -> Option<u16> {
        Some(state.common.battlefields.len() as u16)
    }

    fn settle(&self, state: &mut State, number: u16, result: &Aftermath, step: &mut Step<Event>) {
        self.take_in(state, number, result, step);
        self.run_on(state, step);
    }

    fn reveal(&self, state: &State) -> Reveal {
        self.disclose(state)
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(state, viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view.common.round, view.common.phase),
            waiting: self.awaited(&view.common, &view.battles),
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

    fn undoable(&self, _: &View, plan: &Plan) -> bool {
        plan.order.is_sealed()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    fn default_order(&self, view: &View) -> Order {
        view.default_order()
    }

    fn odds(&self, _: &View, _: &Order) -> Option<Odds> {
        None
    }

    fn matchup(&self, _: &str, _: &str, _: bool) -> Result<Odds, Refusal> {
        Err(Refusal::new(
            "A campaign has no odds of its own. Each of its battles has those of its rules.",
        ))
    }

    fn imagine(&self, view: &View, _: &mut Rng) -> State {
        computer::imagine(self, view)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        computer::random(self, view, rng)
    }
}
