//! Orders, as they are typed and printed.

use sandtable_core::{
    Card, Deck, Dir, Refusal, Words, prose,
    words::{self, quoted},
};

use crate::{
    cast::{Forest, Who},
    duel::lowest_first,
    state::{Defence, Label},
    view::View,
    wood::{Spot, Tile},
};

pub const GRAMMAR: &[(&str, &str)] = &[
    (
        "go north",
        "Walk to that side and try the edge, as far as your steps allow",
    ),
    ("go centre", "Walk to the centre of your tile"),
    (
        "go east side",
        "Walk to a side of your tile and stop; go 7E does the same",
    ),
    (
        "go north with 4S 9D",
        "Pay with these cards instead of your lowest",
    ),
    (
        "attack Uruks 1 with Gimli",
        "Strike or shoot a band; without a name, your best figure does",
    ),
    ("convince Frodo", "Try to win over a stray on your spot"),
    (
        "play QH",
        "Answer the fate card; play alone picks the lowest card that succeeds",
    ),
    ("give up", "Play no card to convince a stray"),
    (
        "track Frodo",
        "With a tracker, learn the bearing of a ward; track haven works too",
    ),
    (
        "call",
        "Learn the bearings of nearby strays, and draw nearby enemies",
    ),
    ("horn", "Blow the horn"),
    ("done", "End your go"),
    (
        "defence ask",
        "Choose each defence card yourself; defence thrifty leaves it to the umpire",
    ),
];

/// Where a party walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// To a side of its tile, or the centre.
    To(Option<Dir>),
    /// To a side, and over the edge.
    Across(Dir),
}

impl Way {
    pub const ALL: [Way; 9] = [
        Way::Across(Dir::N),
        Way::Across(Dir::E),
        Way::Across(Dir::S),
        Way::Across(Dir::W),
        Way::To(None),
        Way::To(Some(Dir::N)),
        Way::To(Some(Dir::E)),
        Way::To(Some(Dir::S)),
        Way::To(Some(Dir::W)),
    ];

    pub fn side(self) -> Option<Dir> {
        match self {
            Way::To(side) => side,
            Way::Across(dir) => Some(dir),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// With no cards named, the lowest pay.
    Go(Way, Deck),
    Attack(Who, Label),
    Convince(Who),
    /// With no card named, it is Thrifty's.
    Play(Option<Card>),
    GiveUp,
    /// A ward, or else the haven.
    Track(Option<Who>),
    Call,
    Horn,
    Done,
    Defence(Defence),
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Go,
    Attack,
    Convince,
    Play,
    Track,
    Defence,
    Alone(Order),
}

const VERBS: &[(&str, Verb)] = &[
    ("go", Verb::Go),
    ("move", Verb::Go),
    ("attack", Verb::Attack),
    ("strike", Verb::Attack),
    ("shoot", Verb::Attack),
    ("convince", Verb::Convince),
    ("play", Verb::Play),
    ("give up", Verb::Alone(Order::GiveUp)),
    ("track", Verb::Track),
    ("call", Verb::Alone(Order::Call)),
    ("horn", Verb::Alone(Order::Horn)),
    ("blow horn", Verb::Alone(Order::Horn)),
    ("done", Verb::Alone(Order::Done)),
    ("pass", Verb::Alone(Order::Done)),
    ("ready", Verb::Alone(Order::Done)),
    ("end turn", Verb::Alone(Order::Done)),
    ("defence", Verb::Defence),
    ("defense", Verb::Defence),
];

impl Forest {
    pub(crate) fn read(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        words::read(text, |words| self.read_words(view, words))
    }

    fn read_words(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        // A bare direction is a move.
        let verb = if { *words }.dir().is_ok() {
            Verb::Go
        } else {
            words.keyword("an order", VERBS)?
        };
        let wards = self.wards.iter().map(|ward| (ward, self.name(ward)));
        Ok(match verb {
            Verb::Go => self.read_go(view, words)?,
            Verb::Attack => self.read_attack(view, words)?,
            Verb::Convince => Order::Convince(words.name("someone who can be convinced", wards)?),
            Verb::Play if words.is_empty() || words.take(&["thrifty"]) => Order::Play(None),
            Verb::Play => Order::Play(Some(words.card()?)),
            Verb::Track => {
                let haven = [(None, self.haven_name()), (None, "haven")];
                let subjects = wards.map(|(ward, name)| (Some(ward), name)).chain(haven);
                let plain = words.attempt(|words| words.name("", subjects.clone()));
                Order::Track(match plain {
                    Some(subject) => subject,
                    None => {
                        words.take(&["the"]);
                        words.name("something to track", subjects)?
                    }
                })
            }
            Verb::Defence => Order::Defence(words.keyword(
                "a way to defend",
                &[("thrifty", Defence::Thrifty), ("ask", Defence::Ask)],
            )?),
            Verb::Alone(order) => order,
        })
    }

    fn read_go(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        words.take(&["to"]);
        words.take(&["the"]);
        let way = if words.take(&["centre", "center", "middle", "c"]) {
            Way::To(None)
        } else if let Some(spot) =
            words.attempt(|words| self.read_spot(words.word().unwrap_or_default()))
        {
            if view.own().is_some_and(|own| own.at.tile != spot.tile) {
                return Err(Refusal::under(
                    "FO-2",
                    format!("{spot} is not on your tile. Leave by an edge, as in go north."),
                ));
            }
            Way::To(spot.side)
        } else {
            let dir = words.parsed::<Dir>("a way to go: north, east, south, west or centre")?;
            if dir.is_diagonal() {
                return Err(Refusal::under(
                    "FO-3",
                    "Paths run north, east, south and west. Choose one of those.",
                ));
            }
            if words.take(&["side"]) {
                Way::To(Some(dir))
            } else {
                Way::Across(dir)
            }
        };

        words.take(&["with", "paying"]);
        let mut cards = Deck::EMPTY;
        while !words.is_empty() {
            cards.insert(words.card()?);
        }
        Ok(Order::Go(way, cards))
    }

    fn read_attack(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        let own = view
            .own()
            .ok_or_else(|| Refusal::new("Only a player can attack."))?;
        let bands = view.layout.bands_on(own.at.tile);
        let band = words.name(
            "an enemy on your tile",
            bands.map(|band| (band, self.band_name(band.label))),
        )?;
        if words.take(&["with"]) || !words.is_empty() {
            let who = words.name(
                "a hero or ward",
                self.everyone().map(|who| (who, self.name(who))),
            )?;
            return Ok(Order::Attack(who, band.label));
        }
        // With nobody able, the first hero is named so that the refusal says why.
        let first = self.parties[own.seat.index()].iter().next();
        let who = self.best_attacker(view, own, band).or(first);
        Ok(Order::Attack(who.expect("a party has a hero"), band.label))
    }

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

    pub(crate) fn write(&self, order: Order) -> String {
        match order {
            Order::Go(way, cards) => {
                let way = match way {
                    Way::To(None) => "centre".to_owned(),
                    Way::To(Some(dir)) => format!("{} side", dir.name()),
                    Way::Across(dir) => dir.name().to_owned(),
                };
                let codes = prose::join(lowest_first(cards).into_iter().map(Card::code), " ");
                if cards.is_empty() {
                    format!("go {way}")
                } else {
                    format!("go {way} with {codes}")
                }
            }
            Order::Attack(who, band) => {
                format!(
                    "attack {} with {}",
                    quoted(&self.band_name(band)),
                    quoted(self.name(who))
                )
            }
            Order::Convince(ward) => format!("convince {}", quoted(self.name(ward))),
            Order::Play(Some(card)) => format!("play {}", card.code()),
            Order::Play(None) => "play".to_owned(),
            Order::GiveUp => "give up".to_owned(),
            Order::Track(Some(ward)) => format!("track {}", quoted(self.name(ward))),
            Order::Track(None) => "track haven".to_owned(),
            Order::Call => "call".to_owned(),
            Order::Horn => "horn".to_owned(),
            Order::Done => "done".to_owned(),
            Order::Defence(Defence::Thrifty) => "defence thrifty".to_owned(),
            Order::Defence(Defence::Ask) => "defence ask".to_owned(),
        }
    }
}
