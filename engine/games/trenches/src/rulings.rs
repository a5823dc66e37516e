//! An umpire's rulings. No card is ever made or unmade, so each deck list stays true.

use sandtable_core::{Refusal, Ruling, Side, Words};

use crate::{
    cards::Rank,
    event::Event,
    front::{Post, Spot, Stage},
    turn::Play,
};

/// The most cards that rulings may bring a hand to.
const LARGEST_HAND: u8 = 24;

fn whole<T>(text: &str, read: impl FnOnce(&mut Words) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let mut words = Words::new(text);
    let value = read(&mut words)?;
    words.end().map(|()| value)
}

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        let rules = self.rules;
        let side_named = |text| whole(text, |words| rules.read_side(words));
        let card_named = |text| whole(text, |words| rules.read_card(words));
        match ruling {
            _ if matches!(self.state.front.stage, Stage::Over(_)) => {
                Err(Refusal::new("The game is over."))
            }
            Ruling::Give { seat, card } => self.give(side_named(seat)?, card_named(card)?),
            Ruling::Take { seat, card } => self.confiscate(side_named(seat)?, card_named(card)?),
            Ruling::Wound { .. } => Err(Refusal::under(
                "TR-22",
                "A card is either whole or destroyed. Remove it, or add it back.",
            )),
            _ if self.state.front.is_setting_up() => Err(Refusal::under(
                "TR-16",
                "Wait until both set-ups are in. Until then you can only give and take cards.",
            )),
            Ruling::Add { piece, at } => {
                let (side, card) = whole(piece, |words| {
                    Ok((rules.read_side(words)?, rules.read_card(words)?))
                })?;
                self.add(side, card, self.vacant(side, at)?)
            }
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

    fn proclaim(&mut self, text: String) -> Result<(), Refusal> {
        self.step.announce(Event::Ruled(text));
        Ok(())
    }

    /// Reads "German B2", which must hold a card.
    fn piece(&self, text: &str) -> Result<(Side, Spot, Rank), Refusal> {
        let rules = self.rules;
        let (side, spot) = whole(text, |words| {
            Ok((rules.read_side(words)?, rules.read_spot(words)?))
        })?;
        let card = self.state.secrets[side.index()].cards[spot];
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
        let cards = &self.state.secrets[side.index()].cards;
        let (sector, slot) = whole(text, |words| self.rules.read_target(words))?;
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
