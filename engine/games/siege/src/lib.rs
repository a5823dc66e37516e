//! Siege: the final assault on a fortress, after A.H. Lloyd's *Conqueror: Siege Assault*.
//!
//! The clauses cited here are in docs/rules/siege.md. Questions about a position are answered by a
//! `Survey`, which holds only what is public. Changes are made by a `Play`, which holds the truth.

mod board;
mod combat;
mod command;
mod deployment;
mod dice;
mod event;
mod file;
mod forecast;
mod fortress;
mod grammar;
mod judgement;
mod load;
mod melee;
mod menu;
mod missiles;
mod morale;
mod movement;
mod narration;
mod odds;
mod order;
mod planning;
mod player;
mod posts;
mod preparation;
mod ruling;
mod scene;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;
mod turn;
mod unit;
mod weights;

use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Point, Refusal, Report, Reveal, Rng, Ruleset, Ruling,
    Scene, Seats, Side, Status, Step, Viewer, file::Problems, odds::Odds, ruleset::Muster,
    weights::Weights,
};

use crate::{
    board::{Board, Play, Stage, State, Survey, View},
    deployment::Zones,
    event::Event,
    fortress::Fortress,
    order::{Order, Plan},
    planning::PickGrid,
    unit::{Troop, Unit},
    weights::Judgement,
};

const ATTACKER: Side = Side(0);
const DEFENDER: Side = Side(1);
/// The most orders that a search is given.
const CANDIDATES: usize = 5;

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Siege {
    sides: [String; 2],
    fortress: Fortress,
    troops: Vec<Troop>,
    /// The units as the scenario lists them, in number order.
    roster: Vec<Unit>,
    objectives: Vec<Point>,
    rounds: u8,
    listed_rally: Point,
    /// `None` if the cells are fixed.
    zones: Option<Zones>,
    /// `None` if the gear is fixed.
    picks: Option<PickGrid>,
}

impl Siege {
    fn survey<'a>(&'a self, board: &'a Board) -> Survey<'a> {
        Survey { siege: self, board }
    }

    fn side_name(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }
}

impl Ruleset for Siege {
    const ABOUT: About = About {
        id: "siege",
        title: "Siege",
        format: 1,
        grammar: grammar::EXAMPLES,
    };

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;
    type Weights = Judgement;

    fn load(file: file::File, _: &Options, problems: &mut Problems) -> Option<Siege> {
        load::siege(&file, problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup::versus(&self.sides)
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        vec![("plans", self.picks.is_some())]
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut state = State::new(self.roster.clone());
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
        let muster = |unit: &Unit| Muster {
            side: unit.side,
            name: self.name(unit),
            kind: self.troop(unit).name.clone(),
            lost: !unit.is_alive(),
        };
        state.board.units.iter().map(muster).collect()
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

    fn parse(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        self.survey(&view.board).read(view.side()?, text)
    }

    fn print_quoted(&self, view: &View, order: &Order) -> String {
        self.survey(&view.board).write(view.side().ok(), order)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.survey(&view.board).check(view.side()?, order)
    }

    fn undoable(&self, _: &View, plan: &Plan) -> bool {
        plan.is_undoable()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    fn default_order(&self, view: &View) -> Order {
        match view.board.stage {
            Stage::Turn(_) => Order::End,
            _ => Order::Ready,
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.check(view, order).ok()?;
        self.survey(&view.board).odds(order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.odds_in_the_open(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        player::imagine(self, view, rng)
    }

    fn judge(&self, view: &View, weights: &Judgement, rng: &mut Rng) -> Order {
        player::shortlist(self, view, weights, rng).swap_remove(0)
    }

    fn candidates(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        let mut orders = player::shortlist(self, view, &Judgement::TUNED, rng);
        orders.truncate(CANDIDATES);
        orders
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        player::random(self, view, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        player::greedy(self, view, rng)
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let attack = self.survey(&state.board).prospects();
        if side == ATTACKER {
            attack
        } else {
            1.0 - attack
        }
    }
}
