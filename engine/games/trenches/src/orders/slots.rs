//! The cards and places in orders, rulings and questions about the odds.

use sandtable_core::{Card, Refusal, Side, Words, forms::Slot, prose};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank, Role},
        check::Command,
        front::{SLOTS, Sector, Spot},
        order::{MOST_DISCARDS, Wave},
        view::View,
    },
};

const COURT: [(&str, &str); 5] = [
    ("A", "Ace"),
    ("J", "Jack"),
    ("Q", "Queen"),
    ("K", "King"),
    ("X", "Joker"),
];

fn slot_numbered(number: &str) -> Result<usize, Refusal> {
    match number.parse::<usize>() {
        Ok(slot @ 1..=SLOTS) => Ok(slot - 1),
        _ => Err(Refusal::under(
            "TR-12",
            "A trench has slots 1 to 4. Name one like B2.",
        )),
    }
}

impl Trenches {
    pub(crate) fn read_side(&self, words: &mut Words) -> Result<Side, Refusal> {
        words.name("a side", Side::BOTH.map(|side| (side, self.name(side))))
    }

    /// Reads "7", "queen" or "machine guns". TR-9: a suit, as in "7H", is passed over.
    pub(crate) fn read_card(&self, words: &mut Words) -> Result<Rank, Refusal> {
        let ranked = |rank: &str| {
            self.ranks()
                .find(|&card| self.kind(card).rank.eq_ignore_ascii_case(rank))
        };
        let mut ahead = *words;
        let word = ahead.word().unwrap_or_default();
        if let Some(card) = ranked(word).or_else(|| ranked(word.parse::<Card>().ok()?.rank())) {
            *words = ahead;
            return Ok(card);
        }

        let ranks = self
            .ranks()
            .map(|card| (card, self.kind(card).rank.clone()));
        let titles = self.ranks().map(|card| (card, self.title(card)));
        let court = COURT
            .iter()
            .filter_map(|&(rank, name)| Some((ranked(rank)?, name.to_owned())));
        words.name("a card", ranks.chain(titles).chain(court))
    }

    /// Reads "B", "B2" or a sector's name, giving the slot if there is one.
    fn read_place(&self, words: &mut Words) -> Result<(Sector, Option<usize>), Refusal> {
        let mut ahead = *words;
        if let Some((letter, number)) = ahead.word().and_then(|word| word.split_at_checked(1))
            && let Some(sector) = ["a", "b", "c"]
                .iter()
                .position(|known| letter.eq_ignore_ascii_case(known))
            && number.bytes().all(|digit| digit.is_ascii_digit())
        {
            *words = ahead;
            let slot = (!number.is_empty())
                .then(|| slot_numbered(number))
                .transpose()?;
            return Ok((Sector(sector), slot));
        }
        let names = Sector::ALL.map(|sector| (sector, &self.sectors[sector.0].name));
        Ok((words.name("a sector (A, B or C)", names)?, None))
    }

    /// The same after any small words, and with the slot's number allowed to stand apart.
    pub(crate) fn read_target(
        &self,
        words: &mut Words,
    ) -> Result<(Sector, Option<usize>), Refusal> {
        words.take(&["to", "at", "in", "into", "on"]);
        words.take(&["sector"]);
        let (sector, slot) = self.read_place(words)?;
        match slot {
            None => {
                let number = words.attempt(Words::number);
                Ok((
                    sector,
                    number
                        .map(|number| slot_numbered(&number.to_string()))
                        .transpose()?,
                ))
            }
            Some(_) => Ok((sector, slot)),
        }
    }

    pub(crate) fn read_spot(&self, words: &mut Words) -> Result<Spot, Refusal> {
        match self.read_target(words)? {
            (sector, Some(slot)) => Ok(sector.spot(slot)),
            (sector, None) => Err(Refusal::new(format!("Name the slot too, as in {sector}1."))),
        }
    }
}

/// A kind of card.
pub struct AnyCard;

impl Slot<Trenches> for AnyCard {
    type Value = Rank;

    fn read(&self, rules: &Trenches, _: &View, words: &mut Words) -> Result<Rank, Refusal> {
        rules.read_card(words)
    }

    fn write(&self, rules: &Trenches, _: &View, card: &Rank) -> String {
        rules.kind(*card).rank.clone()
    }

    fn offers(&self, rules: &Trenches, view: &View) -> Vec<String> {
        let hand = Command::new(rules, view).map(|command| command.own.hand);
        let kinds = hand.unwrap_or_default().kinds();
        kinds.map(|card| self.write(rules, view, &card)).collect()
    }
}

/// Some cards, up to one more than may be discarded.
pub struct Discards;

impl Slot<Trenches> for Discards {
    type Value = Pile;

    fn read(&self, rules: &Trenches, _: &View, words: &mut Words) -> Result<Pile, Refusal> {
        let mut cards = Pile::default();
        while !words.is_empty() && cards.len() <= MOST_DISCARDS {
            cards.add(rules.read_card(words)?);
            words.take(&["and"]);
        }
        Ok(cards)
    }

    fn write(&self, rules: &Trenches, _: &View, cards: &Pile) -> String {
        prose::join(cards.cards().map(|card| &rules.kind(card).rank), " ")
    }

    fn offers(&self, rules: &Trenches, view: &View) -> Vec<String> {
        AnyCard.offers(rules, view)
    }
}

/// The card named, or else one with this role, or else a wild one (TR-29).
pub struct Payment(pub Role);

impl Slot<Trenches> for Payment {
    type Value = Rank;

    fn read(&self, rules: &Trenches, view: &View, words: &mut Words) -> Result<Rank, Refusal> {
        if !words.is_empty() {
            return rules.read_card(words);
        }
        let command = Command::new(rules, view)?;
        let held = rules.held(command.own.hand, self.0).or(command.gas());
        held.ok_or_else(|| {
            let able = rules
                .ranks()
                .filter(|&card| rules.role(card).serves_as(self.0));
            let able = rules.spell(able);
            Refusal::under(
                "TR-17",
                format!("You hold no card for that. It needs one of: {able}."),
            )
        })
    }

    fn write(&self, rules: &Trenches, view: &View, card: &Rank) -> String {
        AnyCard.write(rules, view, card)
    }
}

/// A sector, of which a slot may be named to no effect.
pub struct AnySector;

impl Slot<Trenches> for AnySector {
    type Value = Sector;

    fn read(&self, rules: &Trenches, _: &View, words: &mut Words) -> Result<Sector, Refusal> {
        Ok(rules.read_target(words)?.0)
    }

    fn write(&self, _: &Trenches, _: &View, sector: &Sector) -> String {
        sector.to_string()
    }

    fn offers(&self, _: &Trenches, _: &View) -> Vec<String> {
        Sector::ALL.map(|sector| sector.to_string()).into()
    }
}

/// A slot of a trench.
pub struct AnySpot;

impl Slot<Trenches> for AnySpot {
    type Value = Spot;

    fn read(&self, rules: &Trenches, _: &View, words: &mut Words) -> Result<Spot, Refusal> {
        rules.read_spot(words)
    }

    fn write(&self, _: &Trenches, _: &View, spot: &Spot) -> String {
        spot.to_string()
    }

    fn offers(&self, _: &Trenches, _: &View) -> Vec<String> {
        Spot::all().map(|spot| spot.to_string()).collect()
    }
}

/// One of the player's slots, or a sector for its lowest empty one.
pub struct Destination;

impl Slot<Trenches> for Destination {
    type Value = Spot;

    fn read(&self, rules: &Trenches, view: &View, words: &mut Words) -> Result<Spot, Refusal> {
        let (sector, slot) = rules.read_target(words)?;
        let vacancy = Command::new(rules, view)?.own.cards.vacancy(sector);
        let spot = slot.map(|slot| sector.spot(slot)).or(vacancy);
        spot.ok_or_else(|| {
            Refusal::under(
                "TR-20",
                format!("That trench is full. Name the slot to relieve, as in {sector}1."),
            )
        })
    }

    fn write(&self, _: &Trenches, _: &View, spot: &Spot) -> String {
        spot.to_string()
    }

    fn offers(&self, rules: &Trenches, view: &View) -> Vec<String> {
        AnySector.offers(rules, view)
    }
}

/// Slots of one trench, or a sector for all its battalions that can go. Only gas may follow.
pub struct Attackers;

impl Slot<Trenches> for Attackers {
    type Value = (Sector, Wave);

    fn read(
        &self,
        rules: &Trenches,
        view: &View,
        words: &mut Words,
    ) -> Result<Self::Value, Refusal> {
        let (sector, first) = rules.read_place(words)?;
        let mut wave = std::array::from_fn(|slot| first == Some(slot));
        while !words.is_empty() {
            words.take(&["with", "and"]);
            if { *words }.take(&["gas"]) {
                break;
            }
            // A bare number could be a slot or a card, so it is not guessed at.
            match rules.read_place(words) {
                Ok((other, Some(slot))) if other == sector => wave[slot] = true,
                _ => {
                    let advice = format!(
                        "Name attackers of one sector by their slots, as in: assault {sector}1 {sector}3 gas."
                    );
                    return Err(Refusal::under("TR-30", advice));
                }
            }
        }
        if !wave.contains(&true) {
            wave = Command::new(rules, view)?.full_wave(sector);
        }
        Ok((sector, wave))
    }

    fn write(&self, _: &Trenches, _: &View, (sector, wave): &Self::Value) -> String {
        if !wave.contains(&true) {
            return sector.to_string();
        }
        prose::join(sector.spots().filter(|spot| wave[spot.slot]), " ")
    }

    fn offers(&self, rules: &Trenches, view: &View) -> Vec<String> {
        AnySector.offers(rules, view)
    }
}
