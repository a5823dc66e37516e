//! The Breaking of the Fellowship: a co-operative search of a wood whose true map only the umpire
//! has. Its rules are in `docs/rules/forest.md`.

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

pub use rules::Forest;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Status, Step, Viewer, file::Problems, forms::Form, odds::Odds, ruleset::Muster, ruling,
    scenario::Switch,
};

use crate::rules::{
    PLAYERS,
    check::Plan,
    event::Event,
    order::Order,
    play::Play,
    state::{Stage, Standing, State},
    view::View,
};

impl Ruleset for Forest {
    const ABOUT: About = About {
        id: "forest",
        title: "The Breaking of the Fellowship",
        format: 1,
    };
    const FORMS: &[Form<Forest>] = orders::FORMS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = Plan;
    type Event = Event;

    fn load(file: file::File, options: &Options, problems: &mut Problems) -> Option<Forest> {
        file::load::load(&file, options, problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup {
            sides: vec![self.side.clone()],
            seats: self
                .seats()
                .map(|seat| (self.party_name(seat), PLAYERS))
                .collect(),
            has_private_seats: false,
            players: file::load::PLAYERS,
            switches: vec![
                Switch {
                    id: "dark",
                    about: "Harder: each player sees only the tiles where their own parties are.",
                    on: self.dark,
                },
                Switch {
                    id: "notes",
                    about: "The umpire keeps a map for each player of the edges that they have tried.",
                    on: self.notes,
                },
                Switch {
                    id: "toll",
                    about: "Leaving a spot with enemies on it costs a black card for each of them.",
                    on: self.has_toll,
                },
            ],
        }
    }

    fn cover(&self) -> Option<Scene> {
        Some(self.bare_table())
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        self.set_up(step)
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
        ruling::in_play(self, state)?;
        Play {
            rules: self,
            state,
            step,
        }
        .overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        state.due()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.result(state)
    }

    fn muster(&self, state: &State) -> Vec<Muster> {
        let is_lost = |who| {
            matches!(
                state.layout[who].standing,
                Standing::Fallen(_) | Standing::Captive | Standing::Lost
            )
        };
        let piece = |who| Muster {
            side: PLAYERS,
            name: self.name(who).to_owned(),
            kind: self.name(who).to_owned(),
            lost: is_lost(who),
            strength: u8::from(!is_lost(who)),
        };
        self.everyone().map(piece).collect()
    }

    fn reveal(&self, state: &State) -> Reveal {
        self.disclose(state)
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        self.look(state, viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view),
            waiting: view.waiting,
        }
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn check(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        self.plan(view, *order)
    }

    fn undoable(&self, view: &View, plan: &Plan) -> bool {
        self.is_undoable(view, plan)
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    fn default_order(&self, view: &View) -> Order {
        self.unattended(view)
    }

    /// FO-53: a player who asked to choose defence cards has 30 seconds for each.
    fn moment(&self, view: &View) -> Option<u16> {
        (view.stage == Stage::Assault).then_some(30)
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        self.chances(view, *order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.bare_odds(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        self.suppose(view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.random_order(view, rng)
    }
}
