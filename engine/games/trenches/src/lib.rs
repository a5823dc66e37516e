//! Trenches: a card game of the Western Front, after A.H. Lloyd's *Hymn of Hate*.
//!
//! The clauses cited here are in docs/rules/trenches.md. A player's questions are answered by a
//! `Command`, which holds only that player's view. Changes are made by a `Play`, which holds the
//! truth.

mod account;
mod assault;
mod cards;
mod event;
mod file;
mod front;
mod grammar;
mod judgement;
mod menu;
mod narration;
mod odds;
mod offers;
mod order;
mod player;
mod ruling;
mod scene;
mod setup;
mod shell;
#[cfg(test)]
mod tests;
mod turn;

use sandtable_core::{
    About, Lineup, Menu, Options, Outcome, Refusal, Report, Reveal, Rng, Ruleset, Ruling, Scene,
    Seats, Side, Status, Step, Viewer, file::Problems, odds::Odds, ruleset::Muster,
    weights::Weights,
};

use crate::{
    cards::{Kind, Pile},
    event::Event,
    front::{SECTORS, Stage, State, View},
    judgement::{Staff, Taste},
    order::{Command, Order},
    turn::Play,
};

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Trenches {
    days: u8,
    par: i16,
    kinds: Vec<Kind>,
    sectors: [Ground; SECTORS],
    armies: [Army; 2],
}

/// A sector as the scenario gives it.
#[derive(Debug)]
struct Ground {
    name: String,
    value: u8,
}

/// A side as the scenario gives it.
#[derive(Debug)]
struct Army {
    name: String,
    deck: Pile,
    muster: u8,
    set_up_limit: u8,
    hand: u8,
    first_day_orders: u8,
    orders: u8,
    /// Advanced, at 0, back one and back two.
    wire: [u8; 4],
}

impl Trenches {
    fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    fn name(&self, side: Side) -> &str {
        &self.army(side).name
    }

    fn play<'a, 'luck>(
        &'a self,
        state: &'a mut State,
        step: &'a mut Step<'luck, Event>,
    ) -> Play<'a, 'luck> {
        Play {
            rules: self,
            state,
            step,
        }
    }

    fn due_seat<'a>(&'a self, view: &'a View) -> Command<'a> {
        Command::new(self, view).expect("only a due seat is asked to choose")
    }
}

impl Ruleset for Trenches {
    const ABOUT: About = About {
        id: "trenches",
        title: "Trenches",
        format: 1,
        grammar: grammar::EXAMPLES,
    };

    type File = file::File;
    type State = State;
    type View = View;
    type Order = Order;
    type Plan = (Side, Order);
    type Event = Event;
    type Weights = Taste;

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
            let (own, corps) = (
                &state.secrets[side.index()],
                &state.front.corps[side.index()],
            );
            let piece = |name: &str, card, lost| Muster {
                side,
                name: format!("{} {name}", self.name(side)),
                kind: self.title(card),
                lost,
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

    fn parse(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        Command::new(self, view)?.read(text)
    }

    fn print_quoted(&self, _: &View, order: &Order) -> String {
        self.write(*order)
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
        Command::new(self, view).ok()?.menu(draft)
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

    fn judge(&self, view: &View, taste: &Taste, rng: &mut Rng) -> Order {
        Staff::new(self.due_seat(view), taste).best_order(rng)
    }

    fn candidates(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        Staff::new(self.due_seat(view), &Taste::TUNED).rivals(rng)
    }

    fn random(&self, view: &View, rng: &mut Rng) -> Order {
        self.due_seat(view).random(rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.due_seat(view).greedy(rng)
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        self.prospects(state, side)
    }
}
