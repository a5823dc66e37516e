//! Science-fiction squads, after A.H. Lloyd's house rules and accelerated close combat. One order
//! moves or fires a whole unit. The clauses cited here are those of `docs/rules/squads.md`.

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

pub use rules::Squads;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer, casting::Role, file::Problems, forms::Form, odds::Odds,
    ruleset::Muster, scenario::Switch,
};

use crate::{
    computer::random::any_trigger,
    file::load,
    rules::{
        Method,
        board::Phase,
        event::Event,
        order::{Order, Plan},
        play::Play,
        troops::{Start, Unit},
        view::{State, View, Watch},
    },
};

impl Ruleset for Squads {
    const ABOUT: About = About {
        id: "squads",
        title: "Squads",
        format: 1,
    };
    const FORMS: &[Form<Squads>] = orders::FORMS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Squads> {
        load::load(&file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup {
            switches: vec![Switch {
                id: load::CLASSIC,
                about: "Classic close combat: a die per Attack, with fumbles and re-rolled parries",
                on: self.method == Method::Classic,
            }],
            ..self.roster.lineup()
        }
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&Unit) -> bool| self.all_units().any(|unit| test(&self[unit]));
        vec![
            ("usual_scoring", self.scoring == file::Scoring::default()),
            ("accelerated", self.method == Method::Accelerated),
            ("packs", any(|unit| unit.packs.is_some())),
            ("vehicles", any(|unit| unit.is_vehicle())),
            (
                "passengers",
                any(|unit| matches!(unit.start, Start::Aboard(_))),
            ),
        ]
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.roster.roles(side, |entry| entry.is_decisive)
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut board = self.fresh_board();
        Side::BOTH
            .into_iter()
            .for_each(|side| self.deploy(&mut board, side));
        step.announce(Event::Deploying(board.active));
        State {
            board,
            watches: Vec::new(),
        }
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

    /// SQ-80.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.board.phase == Phase::Over).then(|| self.result(&state.board))
    }

    /// Each figure, with its unit's name, less the number, as its kind.
    fn muster(&self, state: &State) -> Vec<Muster> {
        let muster = |figure| Muster {
            side: self.unit_of(figure).side,
            name: self.figure_name(figure),
            kind: self.roster.entry(self.unit_of(figure).label).name.clone(),
            lost: state.board[figure].wounds == 0,
            strength: state.board[figure].wounds,
        };
        self.all_figures().map(muster).collect()
    }

    /// SQ-78: the standing orders of watchers that never fired are secret until the game ends.
    fn reveal(&self, state: &State) -> Reveal {
        let secret = |watch: &Watch| {
            let (name, trigger) = (&self[watch.unit].name, watch.trigger.describe());
            format!("In round {}, {name} watched for {trigger}.", watch.round)
        };
        Reveal {
            scene: self.scene(&self.view(state, Viewer::Umpire)),
            secrets: state.watches.iter().map(secret).collect(),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        let known = self
            .all_units()
            .filter(|&unit| viewer.knows(self[unit].side.seat()));
        View {
            viewer,
            board: state.board.clone(),
            watches: known.filter_map(|unit| state.watch(unit)).collect(),
        }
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
        self.accept(view, *order)
    }

    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        self.can_take_back(view, *plan)
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    fn default_order(&self, view: &View) -> Order {
        match view.board.phase {
            Phase::Deployment => Order::Ready,
            _ => Order::End,
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.accept(view, *order).ok()?;
        self.order_odds(&view.board, *order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.odds_in_the_open(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        let watch = |unit| {
            let known = view.watches.iter().find(|watch| watch.unit == unit);
            known.copied().unwrap_or_else(|| Watch {
                unit,
                round: view.board.round,
                trigger: any_trigger(rng),
            })
        };
        let watchers = self.all_units().filter(|&unit| view.board[unit].watching);
        State {
            board: view.board.clone(),
            watches: watchers.map(watch).collect(),
        }
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.any_order(&view.board, rng)
            .unwrap_or(self.default_order(view))
    }
}
