//! Carries out a plan on the true board.

use sandtable_core::{Audience, Card, Chance, Deck, PieceId, Side, Step, Viewer, favour::Want};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Place, Stage},
        check::Deed,
        event::Event,
        order::{Attack, Pick, Task},
    },
};

const REVEALED: &str = "an enemy was revealed";

/// One step of a game in the making.
pub struct Play<'a, 'l> {
    pub rules: &'a Skirmish,
    pub board: &'a mut Board,
    pub step: &'a mut Step<'l, Event>,
    /// SK-14: a joker has been drawn, so the turn's phases are over.
    pub joker: bool,
    /// The enemies of the phasing side that have been revealed.
    pub discoveries: u8,
}

impl<'a, 'l> Play<'a, 'l> {
    pub fn new(rules: &'a Skirmish, board: &'a mut Board, step: &'a mut Step<'l, Event>) -> Self {
        Play {
            rules,
            board,
            step,
            joker: false,
            discoveries: 0,
        }
    }

    /// SK-13: one card, face up. A deck is reshuffled only when a card is needed and it has none
    /// (SK-12).
    fn turn_card(&mut self, side: Side, want: Want) -> Card {
        let deck = &mut self.board.decks[side];
        if deck.is_empty() {
            *deck = Deck::WITH_JOKERS;
        }
        self.step.public().wanting(side, want).card(deck)
    }

    /// SK-14: a card drawn during a phase, where a joker ends the turn's phases.
    pub fn draw(&mut self, side: Side, want: Want) -> Card {
        let card = self.turn_card(side, want);
        self.joker |= card.is_joker();
        card
    }

    /// SK-16: a card for initiative, morale or recovery, where a joker is replaced.
    pub fn draw_plain(&mut self, side: Side, want: Want) -> Card {
        loop {
            let card = self.turn_card(side, want);
            if !card.is_joker() {
                return card;
            }
            self.step.announce(Event::JokerReplaced(side));
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.board.stage, Stage::Over(_))
    }

    /// Who may know what a figure does.
    pub fn witnesses(&self, id: PieceId) -> Audience {
        let figure = &self.board[id];
        if figure.is_hidden() {
            Audience::only(figure.who.side.seat())
        } else {
            Audience::Everyone
        }
    }

    /// Downs a figure where it stands, which ends its activation (SK-33).
    pub fn down(&mut self, id: PieceId) {
        if let Some(at) = self.board[id].at() {
            self.board[id].place = Place::Downed(at);
        }
        self.board
            .purse
            .active
            .take_if(|active| active.figure == id);
    }

    pub fn act(&mut self, deed: Deed) {
        let id = deed.figure;
        if let Some(movement) = deed.movement {
            let known = self.discoveries;
            self.make_move(id, movement);
            self.check_victory();
            if self.joker || self.is_over() {
                return;
            }

            // SK-100: the attack is dropped, unpaid.
            let arrived =
                self.board[id].is_fit() && self.board[id].at() == Some(movement.route.end);
            if deed.attack.is_some() && (!arrived || self.discoveries > known) {
                let who = self.board[id].who;
                let why = if self.discoveries > known {
                    REVEALED
                } else {
                    "the move was cut short"
                };
                let dropped = Event::AttackDropped(who, why);
                return self.step.tell(Audience::only(who.side.seat()), dropped);
            }
        }

        if let Some((attack, target)) = deed.attack {
            // SK-36: an attack costs 1 AP, and ends the activation.
            self.board.purse.spend(id, 1);
            self.board.purse.active = None;
            self.break_cover(id);
            match attack {
                Attack::Strike => self.strike(id, target),
                Attack::Shoot | Attack::ThrowRock => self.shoot(id, attack, target),
            }
            self.check_victory();
        }
    }

    /// SK-101: ordinary orders in sequence, each planned from what the side knows by then.
    pub fn act_together(&mut self, side: Side, ids: &[PieceId], task: Task) {
        let owner = Audience::only(side.seat());
        for &id in ids {
            let stop = match () {
                () if self.is_over() => return,
                () if self.joker => Some("a joker was drawn"),
                () if self.discoveries > 0 => Some(REVEALED),
                () if self.board.purse.ap == 0 => Some("no AP are left"),
                () => None,
            };
            if let Some(why) = stop {
                return self.step.tell(owner, Event::GroupDropped(why));
            }

            let view = View::new(self.board, Viewer::at(side.seat()));
            match self.rules.plan_task(&view.board, id, task) {
                Ok(deed) => self.act(deed),
                Err(bar) => self
                    .step
                    .tell(owner, Event::Skipped(self.board[id].who, bar)),
            }
        }
    }

    /// SK-84: a standing order is its side's secret, and applies to later shots.
    pub fn set_standing_order(&mut self, side: Side, pick: Pick, stands: bool) {
        let ids = pick.figures(self.board, side);
        ids.iter().for_each(|&id| self.board[id].stands = stands);
        let figures = ids.iter().map(|&id| self.board[id].who).collect();
        self.step.tell(
            Audience::only(side.seat()),
            Event::StandingOrder { figures, stands },
        );
    }

    /// SK-38.
    pub fn pick_up_rock(&mut self, id: PieceId) {
        self.board.purse.spend(id, 1);
        self.board[id].rock = true;
        self.step
            .tell(self.witnesses(id), Event::PickedUpRock(self.board[id].who));
    }
}
