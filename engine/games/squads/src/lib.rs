//! Science-fiction squads, after A.H. Lloyd's house rules and accelerated close combat. One order
//! moves or fires a whole unit. The clauses cited here are those of `docs/rules/squads.md`.

mod area;
mod armoury;
mod attacks;
mod battle;
mod duel;
mod event;
mod file;
mod grammar;
mod intents;
mod judgement;
mod legality;
mod load;
mod melee;
mod menus;
mod morale;
mod movement;
mod narration;
mod odds;
mod order;
mod placement;
mod roster;
mod rulings;
mod scene;
mod shooting;
mod tactics;
mod targeting;
#[cfg(test)]
mod tests;
mod turn;
mod vehicles;
mod victory;
mod wounds;

pub use roster::Squads;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer, file::Problems, odds::Odds, ruleset::Muster,
    scenario::Switch, weights::Weights,
};
use sandtable_opponent::instinct::Schooled;

use crate::{
    battle::{Battle, Phase, State, View, Watch},
    event::Event,
    judgement::Doctrine,
    order::{Order, Plan},
    roster::Method,
    turn::Play,
};

/// SQ-76: only the active player is ever asked anything.
fn waiting(battle: &Battle) -> Seats {
    match battle.phase {
        Phase::Over => Seats::NONE,
        _ => battle.active.seat().into(),
    }
}

impl Ruleset for Squads {
    const ABOUT: About = About {
        id: "squads",
        title: "Squads",
        format: 1,
        grammar: grammar::FORMS,
    };

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;
    type Weights = Doctrine;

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
            ..Lineup::versus(self.forces.iter().map(|force| &force.name))
        }
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&roster::Unit) -> bool| self.units.iter().any(test);
        vec![
            ("usual_scoring", self.scoring == file::Scoring::default()),
            ("accelerated", self.method == Method::Accelerated),
            ("packs", any(|unit| unit.packs.is_some())),
            ("vehicles", any(|unit| unit.is_vehicle())),
            (
                "passengers",
                any(|unit| matches!(unit.start, roster::Start::Aboard(_))),
            ),
        ]
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut battle = self.fresh_battle();
        Side::BOTH
            .into_iter()
            .for_each(|side| self.deploy(&mut battle, side));
        step.announce(Event::Deploying(battle.active));
        State {
            battle,
            watches: Vec::new(),
        }
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        Play {
            rules: self,
            state,
            step,
        }
        .carry_out(plan);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        Play {
            rules: self,
            state,
            step,
        }
        .overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        waiting(&state.battle)
    }

    /// SQ-80.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.battle.phase == Phase::Over).then(|| self.result(&state.battle))
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let muster = |figure| Muster {
            side: self.unit_of(figure).side,
            name: self.figure_name(figure),
            kind: self.profile(figure).name.clone(),
            lost: state.battle[figure].wounds == 0,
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
            battle: state.battle.clone(),
            watches: known.filter_map(|unit| state.watch(unit)).collect(),
        }
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(&view.battle),
            waiting: waiting(&view.battle),
        }
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn parse(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        self.read_order(view, text)
    }

    fn print_quoted(&self, _: &View, order: &Order) -> String {
        self.write_order(*order)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.accept(view, *order)
    }

    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        self.can_take_back(view, *plan)
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menus::Panel::of(self, view)?.menu(draft)
    }

    fn default_order(&self, view: &View) -> Order {
        match view.battle.phase {
            Phase::Deployment => Order::Ready,
            _ => Order::End,
        }
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.accept(view, *order).ok()?;
        self.order_odds(&view.battle, *order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.odds_in_the_open(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        let watch = |unit| {
            let known = view.watches.iter().find(|watch| watch.unit == unit);
            known.copied().unwrap_or_else(|| Watch {
                unit,
                round: view.battle.round,
                trigger: tactics::any_trigger(rng),
            })
        };
        let watchers = self.all_units().filter(|&unit| view.battle[unit].watching);
        State {
            battle: view.battle.clone(),
            watches: watchers.map(watch).collect(),
        }
    }

    fn judge(&self, view: &View, doctrine: &Doctrine, rng: &mut Rng) -> Order {
        Self::instinct().best(self.slate(view, doctrine, rng))
    }

    fn candidates(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        Self::instinct().shortlist(self.slate(view, &Doctrine::TUNED, rng))
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.any_order(&view.battle, rng)
            .unwrap_or(self.default_order(view))
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.greedy_order(&view.battle, rng)
            .unwrap_or(self.default_order(view))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        Self::instinct().prospects(self, state, side)
    }
}
