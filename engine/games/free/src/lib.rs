//! The free table: a double-blind map for rules that a human umpire keeps.
//!
//! Commanders lodge sealed orders. The table moves their pieces together, stops them on contact and
//! works out who sees what. The clauses cited here are in docs/rules/free.md.

mod computer;
pub mod file;
mod menu;
mod missions;
mod narration;
mod orders;
mod questions;
pub mod rules;
mod rulings;
mod scene;
#[cfg(test)]
mod tests;
pub mod theatre;

pub use rules::Free;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seat, Seats, Side, Status, Step, Viewer, casting::Role, fight::Fight, file::Problems,
    forms::Form, odds::Odds, ruleset::Muster, scenario::Switch,
};

use crate::rules::{
    check::{Change, Plan},
    event::Event,
    order::Order,
    state::{Piece, State},
    view::View,
};

impl Ruleset for Free {
    const ABOUT: About = About {
        id: "free",
        title: "Free Table",
        format: 1,
    };
    const FORMS: &[Form<Free>] = orders::FORMS;
    const RULINGS: &[(&str, &str)] = rulings::RULINGS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Free> {
        file::load::load(&file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        let march = Switch {
            id: "march",
            about: "The computer marches on the scored places, and does not just hold still",
            on: self.computer_marches,
        };
        let is_scored = self.country.places.iter().any(|place| place.points > 0);
        Lineup {
            switches: Vec::from_iter(is_scored.then_some(march)),
            ..self.seating()
        }
    }

    fn roles(&self, side: Side) -> Vec<Role> {
        self.roster.roles(side, |_| false)
    }

    fn features(&self) -> Vec<(&'static str, bool)> {
        let mut places = self.country.places.iter();
        vec![
            ("points", places.any(|place| place.points > 0)),
            ("commanders", self.has_commanders),
            ("couriers", self.courier.is_some()),
            ("vague", self.exact_within.is_some()),
            ("combat", self.combat.is_some()),
        ]
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        self.set_up(step)
    }

    fn apply(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        self.lodge(state, plan, step);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        self.overrule(state, ruling, step)
    }

    fn overlook(
        &self,
        state: &mut State,
        earlier: &State,
        seat: Seat,
        piece: &str,
    ) -> Result<(), Refusal> {
        self.strike_sighting(state, earlier, seat, piece)
    }

    fn fights(&self, state: &State) -> Vec<Fight> {
        self.open_fights(state)
    }

    fn knowledge_rulings(&self, state: &State, seat: Seat) -> Vec<(String, Ruling)> {
        self.sighting_rulings(state, seat)
    }

    fn courier_turn(&self, state: &State) -> Option<u16> {
        self.courier.map(|_| state.turn)
    }

    fn ride(&self, state: &State, from: Seat, to: Seat) -> u16 {
        self.courier_turns(state, from, to)
    }

    fn due(&self, state: &State) -> Seats {
        self.unready(state.turn, state.ready.union(state.excused))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.is_over(state.turn).then(|| self.verdict(state))
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let muster = |piece: Piece| Muster {
            side: self.side_of(&piece),
            name: self.name(&piece),
            kind: match piece.id.has_entry() {
                true => self.entry(piece.id).name.clone(),
                false => self.name(&piece),
            },
            lost: piece.lost,
            strength: match piece.lost {
                true => 0,
                false => piece.strength.try_into().unwrap_or(u8::MAX),
            },
        };
        let pieces = (self.roster.sides()).flat_map(|side| self.all_of(state, side));
        pieces.map(muster).collect()
    }

    fn reveal(&self, state: &State) -> Reveal {
        Reveal {
            scene: self.picture(&self.known_to(state, Viewer::Umpire)),
            secrets: self.secrets(state),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        self.known_to(state, viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view.turn),
            waiting: self.waiting(view),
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
        plan.change != Change::Ready
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    /// FR-8: what has been lodged stands, and the other pieces hold.
    fn default_order(&self, _: &View) -> Order {
        Order::Ready
    }

    fn odds(&self, _: &View, _: &Order) -> Option<Odds> {
        None
    }

    fn matchup(&self, _: &str, _: &str, _: bool) -> Result<Odds, Refusal> {
        Err(Refusal::under(
            "FR-17",
            "The free table has no odds, since a fight depends on what neither side knows of the other.",
        ))
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        computer::imagine(self, view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        computer::random(self, view, rng)
    }
}
