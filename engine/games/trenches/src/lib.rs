//! Trenches: a card game of the Western Front, after A.H. Lloyd's *Hymn of Hate*.
//!
//! The clauses cited here are in docs/rules/trenches.md. A player's questions are answered by a
//! `Command`, which holds only that player's view. Changes are made by a `Play`, which holds the
//! truth.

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

pub use rules::Trenches;
use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer, file::Problems, forms::Form, odds::Odds, ruleset::Muster,
    ruling,
};

use crate::rules::{
    check::Command,
    event::Event,
    front::{Stage, State},
    order::Order,
    view::View,
};

impl Ruleset for Trenches {
    const ABOUT: About = About {
        id: "trenches",
        title: "Trenches",
        format: 1,
    };
    const FORMS: &[Form<Trenches>] = orders::FORMS;

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = (Side, Order);
    type Event = Event;

    fn load(file: file::File, _: &Options, problems: &mut Problems) -> Option<Trenches> {
        file.load(problems)
    }

    fn lineup(&self) -> Lineup {
        Lineup::versus(Side::BOTH.map(|side| self.name(side)))
    }

    fn start(&self, step: &mut Step<Event>) -> State {
        let mut state = self.blank();
        self.play(&mut state, step).open();
        state
    }

    fn apply(&self, state: &mut State, (side, order): (Side, Order), step: &mut Step<Event>) {
        self.play(state, step).carry_out(side, order);
    }

    fn rule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        ruling::in_play(self, state)?;
        self.play(state, step).overrule(ruling)
    }

    fn due(&self, state: &State) -> Seats {
        state.front.due()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.front.stage {
            Stage::Over(ending) => Some(self.verdict(ending)),
            _ => None,
        }
    }

    /// Every trench card. One in a trench goes by its slot, and any other by its rank.
    fn muster(&self, state: &State) -> Vec<Muster> {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let (own, corps) = (&state.secrets[side], &state.front.corps[side]);
            let piece = |name: &str, card, lost: bool| Muster {
                side,
                name: format!("{} {name}", self.name(side)),
                kind: self.title(card),
                lost,
                strength: u8::from(!lost),
            };
            pieces.extend(
                own.cards
                    .filled()
                    .map(|(spot, card)| piece(&spot.to_string(), card, false)),
            );

            let spare = own
                .deck
                .plus(own.hand)
                .plus(corps.played)
                .only(|card| self.role(card).digs_in());
            for (pile, lost) in [(spare, false), (corps.destroyed, true)] {
                pieces.extend(
                    pile.cards()
                        .map(|card| piece(&self.kind(card).rank, card, lost)),
                );
            }
        }
        pieces
    }

    fn reveal(&self, state: &State) -> Reveal {
        let view = state.view(Viewer::Umpire);
        Reveal {
            scene: self.picture(&view),
            secrets: self.disclosures(&view),
        }
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn status(&self, view: &View) -> Status {
        Status {
            caption: self.caption(view),
            waiting: view.front.due(),
        }
    }

    fn scene(&self, view: &View) -> Scene {
        self.picture(view)
    }

    fn narrate(&self, event: &Event) -> Report {
        self.report(event)
    }

    fn check(&self, view: &View, order: &Order) -> Result<(Side, Order), Refusal> {
        let command = Command::new(self, view)?;
        command.check(*order)?;
        Ok((command.side, *order))
    }

    fn undoable(&self, _: &View, (_, order): &(Side, Order)) -> bool {
        order.is_undoable()
    }

    fn menu(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        menu::open(self, view, draft)
    }

    fn default_order(&self, view: &View) -> Order {
        view.finishing_order()
    }

    fn odds(&self, view: &View, order: &Order) -> Option<Odds> {
        Command::new(self, view).ok()?.odds(*order)
    }

    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        self.duel(attacker, target, ranged)
    }

    fn imagine(&self, view: &View, rng: &mut Rng) -> State {
        self.imagined(view, rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.due_seat(view).random(rng)
    }
}
