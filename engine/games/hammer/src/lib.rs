//! Portable Hammer, by Arthur Harman after Bob Cordery: fantasy battles on squares or hexes, with
//! spells, fliers and sieges. The clauses cited here are in `docs/rules/hammer.md`.
//!
//! `Board` answers questions about a position, whether true or as one viewer knows it, and turns
//! orders into plans. `Battle` carries plans out on the truth.

mod action;
mod activation;
mod artillery;
mod barrage;
mod battle;
mod board;
mod combat;
mod computer;
mod creatures;
mod deployment;
mod dice;
mod event;
mod file;
mod fliers;
mod flight;
mod fog;
mod hits;
mod legality;
mod load;
mod magic;
mod march;
mod menus;
mod mist;
mod narration;
mod odds;
mod options;
mod order;
mod orders;
mod picture;
mod rulings;
mod set;
mod sortie;
mod spares;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod troops;
mod turn;
mod view;

use std::ops::Index;

use sandtable_core::{
    About, BySide, Cells, Dir, Grid, Lineup, Menu, Options, Outcome, Point, Refusal, Report,
    Reveal, Rng, Roster, Ruleset, Ruling, Scene, Seats, Side, Status, Step, Viewer,
    casting::Role,
    file::Problems,
    forms::{self, Form},
    odds::Odds,
    roster::{Known, Piece, Pieces},
    ruleset::Muster,
    scenario::Switch,
    scene::Theme,
    weights::Weights,
};
use sandtable_opponent::instinct::Schooled;

use crate::{
    battle::Battle,
    computer::Taste,
    event::Event,
    file::{File, Method},
    order::{Order, Orders, Plan},
    state::{FULL_DECK, Place, Sequence, Stage, State},
    terrain::Terrain,
    troops::{Id, Kind, Profile, Spell, Units},
    view::View,
};

/// The rules, set up for one scenario.
#[derive(Clone, Debug)]
pub struct Hammer {
    grid: Grid,
    /// As the battle begins.
    terrain: Cells<Terrain>,
    theme: Theme,
    /// Between every two areas.
    distances: Vec<u8>,
    turns: u8,
    method: Method,
    fog: bool,
    wide_search: bool,
    skirmish_scale: bool,
    objectives: Vec<Point>,
    /// For each objective, how far every area is from it on foot.
    approaches: Vec<Cells<u8>>,
    /// The same, counting the move that is lost in terrain that stops a unit.
    treks: Vec<Cells<u8>>,
    /// The side that must take every objective, if one must.
    attacker: Option<Side>,
    /// The owner of the fortifications.
    walls: Option<Side>,
    armies: BySide<Army>,
    /// The units of the scenario, and then the spares that an umpire may add.
    roster: Roster<Profile>,
}

#[derive(Clone, Debug)]
struct Army {
    name: String,
    home: Dir,
    zone: Vec<Point>,
    /// As the battle begins.
    units: Units,
    spares: Units,
    median: u8,
    exhausted_at: u16,
}

impl Index<Id> for Hammer {
    type Output = Piece<Profile>;

    fn index(&self, id: Id) -> &Piece<Profile> {
        &self.roster[id]
    }
}

impl Hammer {
    fn starters(&self) -> Units {
        self.armies[Side(0)].units.or(self.armies[Side(1)].units)
    }

    fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }

    /// The name of a unit's entry, which has no number.
    fn entry_name(&self, id: Id) -> &str {
        &self.roster.entry(self[id].label).name
    }

    /// The state before anyone is on the board.
    fn blank_state(&self) -> State {
        State {
            field: self.empty_field(),
            sequence: Sequence {
                stage: Stage::Deploying {
                    ready: BySide::default(),
                },
                first: Side(0),
                allowance: BySide::default(),
                used: 0,
                activation: None,
                deck: FULL_DECK,
            },
            orders: self
                .starters()
                .iter()
                .map(|id| Orders::usual(self[id].kind))
                .collect(),
            memories: self.blank_memories(self.starters().iter().count()),
            records: Vec::new(),
        }
    }
}

impl Sequence {
    fn waiting(&self) -> Seats {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.is_due(side))
            .map(Side::seat)
            .collect()
    }
}

impl Pieces for Hammer {
    const NOUN: &str = "unit";
    type Profile = Profile;
    type Id = Id;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.side()
    }

    fn known(&self, view: &View) -> Vec<Known> {
        let known = self.on(&view.field).ids().map(|id| Known {
            id,
            label: self[id].label,
            lost: view.field[id].is_gone(),
        });
        known.collect()
    }
}

impl Ruleset for Hammer {
    const ABOUT: About = About {
        id: "hammer",
        title: "Portable Hammer",
        format: 1,
        grammar: &[],
    };
    const FORMS: &[Form<Hammer>] = orders::FORMS;

    type File = File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;
    type Weights = Taste;

    fn load(file: File, options: &Options, problems: &mut Problems) -> Option<Hammer> {
        load::load(file, options, problems)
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
        let mut battle = Battle::new(self, &mut state, step);
        Side::BOTH
            .into_iter()
            .for_each(|side| battle.deploy(side, false));
        state
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        Battle::new(self, state, step).carry_out(plan);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let ruling = ruling.resolve(self, state, (forms::Place, orders::FACING))?;
        Battle::new(self, state, step).overrule(ruling)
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
        self.roster
            .muster(units.map(|id| (self[id].label, state.field[id].place == Place::Lost)))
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

    fn judge(&self, view: &View, taste: &Taste, rng: &mut Rng) -> Order {
        Self::instinct().best(self.slate(view, taste, rng))
    }

    fn candidates(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        Self::instinct().shortlist(self.slate(view, &Taste::TUNED, rng))
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.advise(view)
            .map_or(Order::End, |staff| staff.random(rng))
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.advise(view)
            .map_or(Order::End, |staff| staff.greedy(rng))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        Self::instinct().prospects(self, state, side)
    }
}
