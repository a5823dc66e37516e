//! Portable Hammer, by Arthur Harman after Bob Cordery: fantasy battles on squares or hexes, with
//! spells, fliers and sieges. The clauses cited here are in `docs/rules/hammer.md`.
//!
//! `Board` answers questions about a position, whether true or as one viewer knows it, and turns
//! orders into plans. `Play` carries plans out on the truth.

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

pub use rules::Hammer;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer,
    casting::Role,
    file::Problems,
    forms::{self, Form},
    odds::Odds,
    ruleset::Muster,
    scenario::Switch,
};

use crate::{
    file::{File, Method},
    rules::{
        event::Event,
        order::{Order, Plan},
        play::Play,
        state::{Place, Stage, State},
        troops::{Kind, Profile, Spell},
        view::View,
    },
};

impl Ruleset for Hammer {
    const ABOUT: About = About {
        id: "hammer",
        title: "Portable Hammer",
        format: 1,
    };
    const FORMS: &[Form<Hammer>] = orders::FORMS;

    type File = File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: File, options: &Options, problems: &mut Problems) -> Option<Hammer> {
        file::load::load(file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        let switches = [
            (
                "fog",
                "Each side sees only the enemies near its own units",
                self.fog,
            ),
            (
                "cards",
                "Initiative and activations come from cards instead of dice",
                self.method == Method::Cards,
            ),
            (
                "wide_search",
                "A flier's search covers every area within 2",
                self.wide_search,
            ),
        ];
        Lineup {
            switches: switches
                .map(|(id, about, on)| Switch { id, about, on })
                .into(),
            ..self.roster.lineup()
        }
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let any = |test: fn(&Profile) -> bool| self.starters().iter().any(|id| test(&self[id]));
        vec![
            (
                "objectives",
                self.attacker.is_none() && !self.objectives.is_empty(),
            ),
            ("siege", self.attacker.is_some()),
            ("open_battle", self.attacker.is_none()),
            ("creatures", any(|unit| unit.kind.is_creature())),
            ("characters", any(|unit| unit.kind.is_character())),
            ("guns", any(|unit| unit.kind.is_artillery())),
            ("spells", any(|unit| !unit.spells.is_empty())),
            (
                "fireballs",
                any(|unit| unit.spells.contains(&Spell::Fireball)),
            ),
            ("fliers", any(|unit| unit.kind.is_flier())),
            ("spies", any(|unit| unit.kind == Kind::Spies)),
        ]
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.roster.roles(side, |_| false)
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut state = self.blank_state();
        step.announce(Event::Deployment);
        let mut battle = Play::new(self, &mut state, step);
        Side::BOTH
            .into_iter()
            .for_each(|side| battle.deploy(side, false));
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
        let ruling = ruling.resolve(self, state, (forms::Place, orders::FACING))?;
        Play::new(self, state, step).overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        state.sequence.waiting()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        match &state.sequence.stage {
            Stage::Over(outcome) => Some(outcome.clone()),
            _ => None,
        }
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let units = self.on(&state.field).ids();
        let left = |id| match state.field[id].place {
            Place::Lost => 0,
            _ => state.field[id].sp.max(1),
        };
        (self.roster).muster_by_strength(units.map(|id| (self[id].label, left(id))))
    }

    fn reveal(&self, state: &State) -> Reveal {
        Reveal {
            scene: self.picture(&self.view_for(state, Viewer::Umpire)),
            secrets: self.secrets(state),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        self.view_for(state, viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view),
            waiting: view.sequence.waiting(),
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
            .map_err(|bar| self.refusal(order, bar))
    }

    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        self.is_harmless(view, plan)
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        let staff = self.advise(view)?;
        sandtable_core::menu::open(draft, |page| staff.page(page))
    }

    /// HA-130: ending the step holds airborne fliers in place, and nothing else acts.
    fn default_order(&self, _: &View) -> Order {
        Order::End
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.odds_of(view, order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.duel(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        self.guess(view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.advise(view)
            .map_or(Order::End, |staff| staff.random(rng))
    }
}
