//! One-hour fantasy battles: units on an open table with facings, after Neil Thomas's *One-Hour
//! Wargames* and John Y's fantasy modifications. The clauses cited here are in docs/rules/battle.md.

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

pub use rules::Battle;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer,
    casting::Role,
    chance::Script,
    file::Problems,
    forms::{self, Form},
    odds::Odds,
    roster::Entry,
    ruleset::Muster,
};

use crate::{
    computer::random,
    rules::{
        army::Profile,
        board::{Place, Stage},
        check::Plan,
        event::Event,
        order::{Action, Deploy, Order},
        play::Play,
        victory::Condition,
        view::{State, View, awaited},
    },
};

impl Ruleset for Battle {
    const ABOUT: About = About {
        id: "battle",
        title: "One-Hour Fantasy Battles",
        format: 1,
    };
    const FORMS: &[Form<Battle>] = orders::FORMS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Battle> {
        file::load::load(file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup {
            switches: self.on.list(),
            ..self.roster.lineup()
        }
    }

    /// Nobody knows which units a random army will have, so it has none to give out.
    fn roles(&self, side: Side) -> Vec<Role> {
        let condition = self.objective.as_ref().map(|it| it.condition);
        let role = |(place, entry): (u8, &Entry<Profile>)| Role {
            name: entry.listed_as.clone(),
            count: if entry.is_random { 0 } else { entry.count },
            is_decisive: matches!(condition, Some(Condition::Escape { runner }) if runner.entry == place),
        };
        self.roster.entries_of(side).map(role).collect()
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&Profile) -> bool| self.roster.entries().iter().any(|it| test(it));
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
        let ruling = ruling.resolve(self, state, (forms::Place, orders::FACING))?;
        let (rules, board) = (self, &mut state.board);
        Play { rules, board, step }.overrule(ruling, &mut state.layouts)
    }

    fn due(&self, state: &State) -> Seats {
        awaited(&state.board, &state.layouts)
    }

    /// BA-26. Resigning is the umpire's business.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.result(&state.board)
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let units = state.board.units.iter();
        self.roster.muster_by_strength(units.map(|it| {
            let full = self.roster.entry(it.label).troop.strength;
            let left = full.saturating_sub(it.damage).max(1);
            (it.label, if it.place == Place::Lost { 0 } else { left })
        }))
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
                        self.roster.title(state.board[id].label),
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
        menu::open(self, view, draft)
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

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        match view.board.stage {
            Stage::Deployment => Order::Deploy(random::any_deployment(self, view, rng)),
            _ => Order::Act(self.read(&view.board).any_action(rng)),
        }
    }
}
