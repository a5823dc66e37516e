//! One-hour fantasy battles: units on an open table with facings, after Neil Thomas's *One-Hour
//! Wargames* and John Y's fantasy modifications. The clauses cited here are in docs/rules/battle.md.

mod appraisal;
mod board;
mod combat;
mod command;
mod deployment;
mod event;
mod fighter;
mod file;
mod geometry;
mod grammar;
mod hitch;
mod judgement;
mod manoeuvres;
mod march;
mod menu;
mod mission;
mod morale;
mod movement;
mod narration;
mod odds;
mod order;
mod position;
mod prospects;
mod roster;
mod routes;
mod rulings;
mod scene;
mod setup;
mod switches;
mod tactics;
mod terrain;
#[cfg(test)]
mod tests;
mod threats;
mod troops;
mod turn;
mod victory;
mod weights;

use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer,
    chance::Script,
    file::Problems,
    odds::Odds,
    ruleset::{Horizon, Muster},
    weights::Weights,
};

use crate::{
    board::{Place, Stage, State, Unit, View, awaited},
    event::Event,
    order::{Action, Deploy, Order, Plan},
    roster::Entry,
    setup::Army,
    switches::Switches,
    terrain::Battlefield,
    turn::Play,
    victory::Objective,
    weights::Judgement,
};

/// The most orders that a search is given.
const CANDIDATES: usize = 4;

/// The rules of a battle, set up for one scenario.
#[derive(Debug)]
pub struct Battle {
    on: Switches,
    turns: u8,
    /// The side that goes first in every turn.
    first: Side,
    /// The side that wins if the objective leaves the game undecided.
    undecided: Option<Side>,
    objective: Option<Objective>,
    field: Battlefield,
    /// The terrain in words.
    legend: String,
    armies: [Army; 2],
    /// The lines of both rosters.
    entries: Vec<Entry>,
}

impl Battle {
    fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }
}

impl Ruleset for Battle {
    const ABOUT: About = About {
        id: "battle",
        title: "One-Hour Fantasy Battles",
        format: 1,
        grammar: grammar::GRAMMAR,
    };

    const HORIZON: Option<Horizon> = Some(Horizon {
        turns: 2,
        orders: 24,
    });

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;
    type Weights = Judgement;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Battle> {
        setup::load(file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup {
            switches: self.on.list(),
            ..Lineup::versus(self.armies.iter().map(|army| &army.name))
        }
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&Entry) -> bool| self.entries.iter().any(test);
        vec![
            ("has_caster", any(|entry| entry.troop.is_caster())),
            ("has_hero", any(|entry| entry.hero)),
            ("has_general", any(|entry| entry.general)),
            ("odd_strength", any(|entry| entry.troop.strength != 15)),
        ]
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        self.muster_armies(step)
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        match plan.order {
            Order::Deploy(deploy) => self.deploy(state, plan.side, deploy, step),
            Order::Act(action) => {
                let (rules, board) = (self, &mut state.board);
                Play { rules, board, step }.act(action);
            }
        }
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let (rules, board) = (self, &mut state.board);
        Play { rules, board, step }.overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        awaited(&state.board, &state.layouts)
    }

    /// BA-26. Resigning is the umpire's business.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.result(&state.board)
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let muster = |unit: &Unit| Muster {
            side: unit.side,
            name: self.name(unit.label),
            kind: self.entry(unit.label).name.clone(),
            lost: unit.place == Place::Lost,
        };
        state.board.units.iter().map(muster).collect()
    }

    fn reveal(&self, state: &State) -> Reveal {
        let secrets =
            state
                .layouts
                .iter()
                .flat_map(|layout| &layout.placed)
                .map(|&(id, stance)| {
                    format!(
                        "{} was to start at {}.",
                        self.title(state.board[id].label),
                        stance.at
                    )
                });
        Reveal {
            scene: self.picture(&state.view(Viewer::Umpire)),
            secrets: secrets.collect(),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.subtitle(view),
            waiting: awaited(&view.board, &view.layouts),
        }
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn parse(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        self.read(&view.board).parse(view.side(), text)
    }

    fn print_quoted(&self, view: &View, order: &Order) -> String {
        self.read(&view.board).print(order)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.accept(view, order)
    }

    /// Nothing is secret after deployment, so a rehearsal shows whether an order would roll a die
    /// or hand over the turn.
    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        let Order::Act(action) = &plan.order else {
            return matches!(
                plan.order,
                Order::Deploy(Deploy::Place { .. } | Deploy::Line)
            );
        };
        let mut no_luck: Script = "".parse().expect("an empty script is valid");
        let (rules, board) = (self, &mut view.board.clone());
        let step = &mut Step::silent(&mut no_luck);
        Play { rules, board, step }.act(action.clone());

        let is_same_turn = (board.turn, board.active) == (view.board.turn, view.board.active);
        no_luck.misses().is_empty() && is_same_turn && board.ending.is_none()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::menu(self, view, draft)
    }

    /// BA-101.
    fn default_order(&self, view: &View) -> Order {
        match view.board.stage {
            Stage::Deployment => Order::Deploy(Deploy::Ready),
            _ => Order::Act(Action::End),
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        match self.accept(view, order).ok()?.order {
            Order::Act(action) => self.read(&view.board).odds(&action),
            Order::Deploy(_) => None,
        }
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.fresh_odds(attacker, target, ranged)
    }

    /// An enemy who has placed nothing yet is one of the truths behind every deployment view.
    fn imagine(&self, view: &View, _: &mut Rng) -> State {
        State {
            board: view.board.clone(),
            layouts: view.layouts.clone(),
        }
    }

    fn judge(&self, view: &View, weights: &Judgement, rng: &mut Rng) -> Order {
        self.shortlist(view, weights, 1, rng).remove(0)
    }

    fn candidates(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        self.shortlist(view, &Judgement::TUNED, CANDIDATES, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        match view.board.stage {
            Stage::Deployment => Order::Deploy(tactics::any_deployment(self, view, rng)),
            _ => Order::Act(self.read(&view.board).any_action(rng)),
        }
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        match view.board.stage {
            Stage::Deployment => self.default_order(view),
            _ => Order::Act(self.read(&view.board).best_action(rng)),
        }
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.read(&state.board).prospects(side)
    }
}
