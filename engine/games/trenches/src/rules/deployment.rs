//! The muster and the secret set-up.

use sandtable_core::{BySide, Chance, Seats, Side};

use crate::{
    Trenches,
    rules::{
        cards::{Rank, Role},
        event::Event,
        front::{Front, Post, SECTORS, Secrets, Sector, Spot, Stage, State},
        play::Play,
    },
};

/// The secret streams after the two decks' are for the two random set-ups.
const SET_UP_STREAM: u8 = 2;

impl Secrets {
    /// Puts a card from the hand in a slot, and takes back any that was there.
    pub fn place(&mut self, card: Rank, spot: Spot) -> Option<Rank> {
        self.hand.take(card);
        let relieved = self.lift(spot);
        self.cards[spot] = Some(card);
        relieved
    }

    pub fn lift(&mut self, spot: Spot) -> Option<Rank> {
        self.cards[spot].take().inspect(|&card| self.hand.add(card))
    }

    fn lift_all(&mut self) {
        for spot in Spot::all() {
            self.lift(spot);
        }
    }

    /// Deals cards round the sectors, each into the lowest empty slot.
    fn deal(&mut self, cards: &[Rank], sectors: [Sector; SECTORS]) {
        for (&card, sector) in cards.iter().zip(sectors.into_iter().cycle()) {
            if let Some(spot) = self.cards.vacancy(sector) {
                self.place(card, spot);
            }
        }
    }
}

impl Trenches {
    /// The table before any card is drawn.
    pub(crate) fn blank(&self) -> State {
        State {
            front: Front {
                stage: Stage::SetUp(Side::BOTH.into_iter().map(Side::seat).collect()),
                day: 1,
                orders: 0,
                hate_fired: false,
                assaulted: Default::default(),
                lines: Default::default(),
                corps: Default::default(),
            },
            secrets: BySide::from_fn(|side| Secrets {
                deck: self.army(side).deck,
                ..Secrets::default()
            }),
        }
    }

    /// TR-40: the listed set-up, in place of any other.
    pub(crate) fn listed_set_up(&self, side: Side, own: &mut Secrets) {
        own.lift_all();
        let mut cards: Vec<Rank> = own
            .hand
            .cards()
            .filter(|&card| self.role(card) == Role::Battalion)
            .collect();
        cards.sort_by_key(|&card| self.kind(card).strength);
        cards.truncate(self.army(side).set_up_limit.into());
        own.deal(&cards, Sector::ALL);
    }

    /// TR-40: mostly the best cards, with Aces kept back, spread over the sectors in no order that
    /// an enemy could guess.
    pub(crate) fn random_set_up(&self, side: Side, own: &mut Secrets, chance: &mut dyn Chance) {
        let mut cards: Vec<Rank> = own
            .hand
            .cards()
            .filter(|&card| self.role(card).digs_in())
            .collect();
        cards.sort_by_cached_key(|&card| {
            let worth = if self.role(card) == Role::Wild {
                0
            } else {
                self.worth(card)
            };
            std::cmp::Reverse(u32::from(worth) + chance.below(4))
        });
        cards.truncate(self.army(side).set_up_limit.into());

        let mut sectors = Sector::ALL;
        chance.shuffle(&mut cards);
        chance.shuffle(&mut sectors);
        own.deal(&cards, sectors);
    }
}

impl Play<'_, '_> {
    /// TR-16.
    pub fn open(&mut self) {
        self.step.announce(Event::Opened);
        for side in Side::BOTH {
            self.draw_up_to(side, self.rules.army(side).muster);
        }
    }

    pub fn show_set_up(&mut self, side: Side) {
        let cards = self.own(side).cards;
        self.whisper(side, Event::Arranged(side, cards));
    }

    /// A random set-up, in place of any other.
    pub fn shuffle(&mut self, side: Side) {
        let own = &mut self.state.secrets[side];
        own.lift_all();
        self.rules
            .random_set_up(side, own, self.step.secret(SET_UP_STREAM + side.0));
        self.show_set_up(side);
    }

    pub fn ready(&mut self, side: Side, empty: bool) {
        if !empty && self.own(side).cards.contents().next().is_none() {
            self.shuffle(side);
        }
        self.step.announce(Event::Ready(side));

        let due = self.state.front.due().without(side.seat());
        self.state.front.stage = Stage::SetUp(due);
        if due == Seats::NONE {
            self.man_the_trenches();
        }
    }

    /// TR-16: both set-ups appear face down. TR-15: their cards are not fresh.
    fn man_the_trenches(&mut self) {
        for side in Side::BOTH {
            let cards = self.own(side).cards;
            for (spot, _) in cards.filled() {
                self.corps(side).posts[spot] = Some(Post::default());
            }
            let counts = Sector::ALL.map(|sector| cards.in_sector(sector).count());
            self.step.announce(Event::Manned(side, counts));
            self.draw_up_to(side, self.rules.army(side).hand);
        }
        self.begin_turn(Side(0));
    }
}
