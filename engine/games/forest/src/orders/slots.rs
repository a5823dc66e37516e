//! The ways, cards, figures and bands in orders.

use sandtable_core::{Card, Deck, Dir, PieceId, Refusal, Words, forms::Slot, prose, words::quoted};

use crate::{
    Forest,
    rules::{
        duel::lowest_first,
        order::Way,
        state::Label,
        view::View,
        wood::{Spot, Tile},
    },
};

/// A direction, the centre, or a spot of the party's own tile.
pub struct Course;

impl Slot<Forest> for Course {
    type Value = Way;

    fn read(&self, rules: &Forest, view: &View, words: &mut Words) -> Result<Way, Refusal> {
        if words.take(&["centre", "center", "middle", "c"]) {
            return Ok(Way::To(None));
        }
        if let Some(spot) = words.attempt(|words| rules.read_spot(words.word().unwrap_or_default()))
        {
            if view.own().is_some_and(|own| own.at.tile != spot.tile) {
                return Err(Refusal::under(
                    "FO-2",
                    format!("{spot} is not on your tile. Leave by an edge, as in go north."),
                ));
            }
            return Ok(Way::To(spot.side));
        }

        let dir = words.parsed::<Dir>("a way to go: north, east, south, west or centre")?;
        if dir.is_diagonal() {
            return Err(Refusal::under(
                "FO-3",
                "Paths run north, east, south and west. Choose one of those.",
            ));
        }
        Ok(match words.take(&["side"]) {
            true => Way::To(Some(dir)),
            false => Way::Across(dir),
        })
    }

    fn write(&self, _: &Forest, _: &View, way: &Way) -> String {
        match way {
            Way::To(None) => "centre".to_owned(),
            Way::To(Some(dir)) => format!("{} side", dir.name()),
            Way::Across(dir) => dir.name().to_owned(),
        }
    }

    fn offers(&self, rules: &Forest, view: &View) -> Vec<String> {
        Way::ALL.map(|way| self.write(rules, view, &way)).into()
    }
}

pub struct AnyCard;

impl Slot<Forest> for AnyCard {
    type Value = Card;

    fn read(&self, _: &Forest, _: &View, words: &mut Words) -> Result<Card, Refusal> {
        words.card()
    }

    fn write(&self, _: &Forest, _: &View, card: &Card) -> String {
        card.code()
    }

    fn offers(&self, _: &Forest, view: &View) -> Vec<String> {
        let hand = view.own().map_or(Deck::EMPTY, |own| own.secrets.hand);
        lowest_first(hand).into_iter().map(Card::code).collect()
    }
}

/// The cards that end an order, if there are any.
pub struct Payment;

impl Slot<Forest> for Payment {
    type Value = Deck;

    fn read(&self, _: &Forest, _: &View, words: &mut Words) -> Result<Deck, Refusal> {
        let mut cards = Deck::EMPTY;
        while !words.is_empty() {
            cards.insert(words.card()?);
        }
        Ok(cards)
    }

    fn write(&self, _: &Forest, _: &View, cards: &Deck) -> String {
        prose::join(lowest_first(*cards).into_iter().map(Card::code), " ")
    }

    fn offers(&self, rules: &Forest, view: &View) -> Vec<String> {
        AnyCard.offers(rules, view)
    }
}

/// A hero or a ward.
pub struct Figure;

impl Slot<Forest> for Figure {
    type Value = PieceId;

    fn read(&self, rules: &Forest, _: &View, words: &mut Words) -> Result<PieceId, Refusal> {
        words.name("a hero or ward", rules.aliases(rules.everyone()))
    }

    fn write(&self, rules: &Forest, _: &View, who: &PieceId) -> String {
        quoted(rules.name(*who))
    }

    fn offers(&self, rules: &Forest, view: &View) -> Vec<String> {
        let members = view.own().map(|own| view.layout.members(own.seat));
        let members = members.unwrap_or_default().iter();
        members.map(|who| rules.name(who).to_owned()).collect()
    }
}

pub struct Ward;

impl Slot<Forest> for Ward {
    type Value = PieceId;

    fn read(&self, rules: &Forest, _: &View, words: &mut Words) -> Result<PieceId, Refusal> {
        words.name(
            "someone who can be convinced",
            rules.aliases(rules.wards.iter()),
        )
    }

    fn write(&self, rules: &Forest, _: &View, ward: &PieceId) -> String {
        quoted(rules.name(*ward))
    }

    fn offers(&self, rules: &Forest, _: &View) -> Vec<String> {
        let wards = rules.wards.iter();
        wards.map(|ward| rules.name(ward).to_owned()).collect()
    }
}

/// A ward, or else the haven.
pub struct Tracked;

impl Slot<Forest> for Tracked {
    type Value = Option<PieceId>;

    fn read(&self, rules: &Forest, _: &View, words: &mut Words) -> Result<Self::Value, Refusal> {
        let wards = (rules.aliases(rules.wards.iter())).map(|(ward, name)| (Some(ward), name));
        let haven = [rules.haven_name(), "haven"].map(|name| (None, name.to_owned()));
        words.name("something to track", wards.chain(haven))
    }

    fn write(&self, rules: &Forest, _: &View, ward: &Self::Value) -> String {
        ward.map_or("haven".to_owned(), |ward| quoted(rules.name(ward)))
    }

    fn offers(&self, rules: &Forest, view: &View) -> Vec<String> {
        [Ward.offers(rules, view), vec!["haven".to_owned()]].concat()
    }
}

/// A band on the party's tile.
pub struct Enemy;

impl Slot<Forest> for Enemy {
    type Value = Label;

    fn read(&self, rules: &Forest, view: &View, words: &mut Words) -> Result<Label, Refusal> {
        let bands = view.layout.bands_on(view.commanded()?.at.tile);
        let names = bands.flat_map(|band| {
            rules
                .band_aliases(band.label)
                .map(|name| (band.label, name))
        });
        words.name("an enemy on your tile", names)
    }

    fn write(&self, rules: &Forest, _: &View, band: &Label) -> String {
        quoted(&rules.band_name(*band))
    }

    fn offers(&self, rules: &Forest, view: &View) -> Vec<String> {
        let bands = (view.own().into_iter()).flat_map(|own| view.layout.bands_on(own.at.tile));
        bands.map(|band| rules.band_name(band.label)).collect()
    }
}

impl Forest {
    /// Reads "7N", "7C" or "7".
    pub(crate) fn read_spot(&self, text: &str) -> Result<Spot, Refusal> {
        let text = text.trim();
        let (number, side) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        let number = number
            .parse::<u8>()
            .ok()
            .filter(|&number| (1..=self.grid.area()).contains(&number.into()));
        let side = match side.trim() {
            "" | "c" | "C" => Some(None),
            side => side
                .parse::<Dir>()
                .ok()
                .filter(|dir| !dir.is_diagonal())
                .map(Some),
        };
        let spot = number.zip(side).map(|(number, side)| Spot {
            tile: Tile(number - 1),
            side,
        });
        spot.ok_or_else(|| {
            Refusal::under(
                "FO-3",
                format!(
                    "Name a spot by its tile, from 1 to {}, and C, N, E, S or W, as in 3N.",
                    self.grid.area()
                ),
            )
        })
    }
}
