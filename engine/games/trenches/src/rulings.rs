//! An umpire's rulings. No card is ever made or unmade, so each deck list stays true.

use sandtable_core::{Refusal, Ruling, Side, words};

use crate::rules::{
    cards::Rank,
    event::Event,
    front::{Post, Spot},
    play::Play,
};

/// The most cards that rulings may bring a hand to.
const LARGEST_HAND: u8 = 24;

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let rules = self.rules;
        let side_named = |text| words::read(text, |words| rules.read_side(words));
        let card_named = |text| words::read(text, |words| rules.read_card(words));
        match ruling {
            Ruling::Give { seat, card } => self.give(side_named(seat)?, card_named(card)?),
            Ruling::Take { seat, card } => self.confiscate(side_named(seat)?, card_named(card)?),
            Ruling::Settle(..) | Ruling::Other(_) => Err(sandtable_core::ruling::unknown()),
            Ruling::Wound { .. } => Err(Refusal::under(
                "TR-22",
                "A card is either whole or destroyed. Remove it, or add it back.",
            )),
            Ruling::Add { piece, at } => {
                let (side, card) = self.card(piece)?;
                self.add(side, card, self.vacant(side, at)?)
            }
            _ if self.state.front.is_setting_up() => self.overrule_set_up(ruling),
            Ruling::Move { piece, to } => {
                let (side, from, _) = self.piece(piece)?;
                let to = self.vacant(side, to)?;
                self.corps(side).posts[to] = self.corps(side).posts[from];
                self.own(side).cards[to] = self.vacate(side, from);
                self.proclaim(format!("{} {from} moves to {to}.", rules.name(side)))
            }
            Ruling::Remove { piece } => {
                let (side, spot, card) = self.piece(piece)?;
                self.destroy(side, spot);
                self.proclaim(format!(
                    "{} {spot}, {}, is destroyed.",
                    rules.name(side),
                    rules.title(card)
                ))
            }
            Ruling::Reveal { piece } => {
                let (side, spot, card) = self.piece(piece)?;
                self.turn_up(side, spot);
                self.proclaim(format!(
                    "{} {spot} is face up: {}.",
                    rules.name(side),
                    rules.title(card)
                ))
            }
            Ruling::Hide { piece } => {
                let (side, spot, _) = self.piece(piece)?;
                if let Some(post) = &mut self.corps(side).posts[spot] {
                    post.shown = None;
                }
                self.proclaim(format!("{} {spot} is face down.", rules.name(side)))
            }
        }
    }

    /// TR-16: only its owner knows of a set-up, so only they are told of its slots.
    fn overrule_set_up(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let rules = self.rules;
        let title = |side, card| format!("{} {}", rules.name(side), rules.title(card));
        let side = match ruling {
            Ruling::Move { piece, to } => {
                let (side, card) = self.pick_up(piece)?;
                let to = self.vacant(side, to)?;
                self.own(side).place(card, to);
                let told = format!("{} moves to {to}.", title(side, card));
                self.whisper(side, Event::Ruled(told));
                side
            }
            Ruling::Remove { piece } => {
                let (side, card) = self.pick_up(piece)?;
                self.own(side).hand.take(card);
                self.corps(side).destroyed.add(card);
                self.proclaim(format!("{} is destroyed.", title(side, card)))?;
                side
            }
            _ => {
                return Err(Refusal::under(
                    "TR-16",
                    "No card is face up or down until both set-ups are in. Turn it then.",
                ));
            }
        };
        self.show_set_up(side);
        Ok(())
    }

    /// Finds a trench card in a hand, as "German 7", or lifts one into it from "German B2".
    fn pick_up(&mut self, text: &str) -> Result<(Side, Rank), Refusal> {
        let Ok((side, card)) = self.card(text) else {
            let (side, spot, card) = self.piece(text)?;
            self.own(side).lift(spot);
            return Ok((side, card));
        };
        if !self.own(side).hand.holds(card) || !self.rules.role(card).digs_in() {
            return Err(Refusal::new(
                "That hand has no such trench card. Name one that it has, or a slot.",
            ));
        }
        Ok((side, card))
    }

    fn proclaim(&mut self, text: String) -> Result<(), Refusal> {
        self.step.announce(Event::Ruled(text));
        Ok(())
    }

    /// Reads "German 7".
    fn card(&self, text: &str) -> Result<(Side, Rank), Refusal> {
        let rules = self.rules;
        words::read(text, |words| {
            Ok((rules.read_side(words)?, rules.read_card(words)?))
        })
    }

    /// Reads "German B2", which must hold a card.
    fn piece(&self, text: &str) -> Result<(Side, Spot, Rank), Refusal> {
        let rules = self.rules;
        let (side, spot) = words::read(text, |words| {
            Ok((rules.read_side(words)?, rules.read_spot(words)?))
        })?;
        let card = self.state.secrets[side].cards[spot];
        Ok((
            side,
            spot,
            card.ok_or_else(|| {
                format!(
                    "{} {spot} is empty. Name a slot with a card in it.",
                    rules.name(side)
                )
            })?,
        ))
    }

    /// Reads an empty slot, or a sector that has one.
    fn vacant(&self, side: Side, text: &str) -> Result<Spot, Refusal> {
        let cards = &self.state.secrets[side].cards;
        let (sector, slot) = words::read(text, |words| self.rules.read_target(words))?;
        let spot = slot.map(|slot| sector.spot(slot)).or(cards.vacancy(sector));
        spot.filter(|&spot| cards[spot].is_none())
            .ok_or_else(|| Refusal::under("TR-12", "There is no room there. Name an empty slot."))
    }

    /// Finds a card in the deck, or else among the discards.
    fn fetch(&mut self, side: Side, card: Rank) -> Result<(), Refusal> {
        if self.own(side).deck.take(card)
            || self.corps(side).played.take(card)
            || self.corps(side).destroyed.take(card)
        {
            return Ok(());
        }
        Err(Refusal::new(
            "That side has no such card in its deck or discards. Choose another.",
        ))
    }

    /// Tells a side which card it has gained, and the others only that it has gained one.
    fn grant(&mut self, side: Side, card: Rank, place: &str) -> Result<(), Refusal> {
        let told = |what: &str| {
            Event::Ruled(format!(
                "{what} is added to the {} {place}.",
                self.rules.name(side)
            ))
        };
        self.step
            .confide(side.seat(), told(&self.rules.title(card)), told("A card"));
        Ok(())
    }

    fn add(&mut self, side: Side, card: Rank, spot: Spot) -> Result<(), Refusal> {
        if !self.rules.role(card).digs_in() {
            return Err(Refusal::under(
                "TR-9",
                "That card cannot go in a trench. Give it to the hand.",
            ));
        }
        self.fetch(side, card)?;
        self.own(side).cards[spot] = Some(card);
        if self.state.front.is_setting_up() {
            // Everyone else counts a card in a set-up as part of the hand.
            self.grant(side, card, "set-up")?;
            self.show_set_up(side);
            return Ok(());
        }
        self.corps(side).posts[spot] = Some(Post::default());
        self.grant(side, card, &format!("trench at {spot}"))
    }

    fn give(&mut self, side: Side, card: Rank) -> Result<(), Refusal> {
        if self.state.hand_count(side) >= LARGEST_HAND {
            return Err(Refusal::new(format!(
                "A hand holds at most {LARGEST_HAND} cards. Take one first."
            )));
        }
        self.fetch(side, card)?;
        self.own(side).hand.add(card);
        self.own(side.enemy()).spied = None;
        self.grant(side, card, "hand")
    }

    fn confiscate(&mut self, side: Side, card: Rank) -> Result<(), Refusal> {
        if !self.own(side).hand.holds(card) {
            return Err(Refusal::new(
                "That card is not in that hand. Name one that is.",
            ));
        }
        self.spend(side, card);
        self.step
            .announce(Event::Discarded(side, [card].into_iter().collect()));
        Ok(())
    }
}
