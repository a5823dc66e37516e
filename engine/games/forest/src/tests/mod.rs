//! The ruleset's tests, and the means of arranging a position on the worked examples' wood.

mod clauses;
mod contract;
mod examples;
mod files;
mod guesses;
mod names;
mod orders;
mod questions;
mod rulings;
mod secrets;
mod sharing;

use sandtable_core::{Deck, Dir, Options, PieceId, Ruleset, Seat, words};
use sandtable_suite::{Table, load, scenario};

use crate::{
    Forest,
    rules::{
        notes::Notes,
        state::{Band, Figure, Go, Mover, Standing},
        wood::{Spot, Tile, Wood},
    },
};

type Game<'r> = Table<'r, Forest>;

const ARAGORN: Seat = Seat(0);
const LEGOLAS: Seat = Seat(1);
const BOROMIR: Seat = Seat(2);
/// Six cards, so that none is dealt.
const FULL: &str = "2D 4S 8C 9D QS KH";

fn options(players: u8, switches: &[(&str, bool)]) -> Options {
    Options {
        players,
        switches: switches
            .iter()
            .map(|&(id, on)| (id.to_owned(), on))
            .collect(),
        ..Options::default()
    }
}

fn fellowship(switches: &[(&str, bool)]) -> Forest {
    load(&scenario("fellowship"), &options(3, switches))
}

fn tile(number: u8) -> Tile {
    Tile(number - 1)
}

fn cards(text: &str) -> Deck {
    text.split_whitespace()
        .map(|card| card.parse().unwrap())
        .collect()
}

/// The examples' wood, in which the tiles of each pair have changed places.
fn example_wood(swaps: &[(u8, u8)]) -> Wood {
    let mut numbers = [
        14, 3, 22, 9, 17, 6, 19, 11, 25, 2, 21, 8, 15, 4, 12, 1, 24, 7, 18, 10, 13, 20, 5, 23, 16,
    ];
    for &(a, b) in swaps {
        numbers = numbers.map(|n| {
            if n == a {
                b
            } else if n == b {
                a
            } else {
                n
            }
        });
    }
    let mut wood = Wood::new(numbers.map(tile).to_vec());
    for (cell, dir) in [
        ("B1", Dir::S),
        ("C2", Dir::S),
        ("C3", Dir::E),
        ("B4", Dir::E),
        ("D4", Dir::S),
    ] {
        assert!(wood.plant(wood.tile(cell.parse().unwrap()), dir));
    }
    wood
}

/// The examples' wood with nobody in play: the heroes lie fallen on tile 13 until they are placed.
fn empty(rules: &Forest) -> Game<'_> {
    let mut game = Table::seeded(rules, 0);
    let state = &mut game.state;
    state.wood = example_wood(&[]);
    state.landmarks = [12, 21, 3].map(tile).to_vec();
    state.layout.bands.clear();
    for who in rules.everyone() {
        let is_hero = rules.heroes.contains(who);
        let standing = if is_hero {
            Standing::Fallen(99)
        } else {
            Standing::Unseen
        };
        state.layout[who] = Figure {
            standing,
            at: is_hero.then(|| tile(13).centre()),
            life: 0,
            blasts: 0,
        };
    }
    for party in &mut state.parties {
        (party.at, party.done) = (tile(13).centre(), true);
        party.secrets.notes = Notes::blank(25);
    }
    state.trails = rules.fresh_trails(&state.parties, &state.layout);
    game.forget_step();
    game
}

trait Arrange {
    fn who(&self, name: &str) -> PieceId;
    fn spot(&self, text: &str) -> Spot;
    fn put(&mut self, name: &str, standing: Standing, at: &str) -> &mut Self;
    fn party(&mut self, seat: Seat, at: &str, hand: &str) -> &mut Self;
    fn stray(&mut self, name: &str, at: &str) -> &mut Self;
    fn lead(&mut self, seat: Seat, name: &str) -> &mut Self;
    fn band(&mut self, name: &str, size: u8, at: &str) -> &mut Self;
    /// Makes this the last turn, so that no luck is needed after stage 6.
    fn at_dusk(&mut self) -> &mut Self;
    fn figure(&self, name: &str) -> Figure;
    fn the_band(&self, name: &str) -> &Band;
    /// The spot of a figure or band.
    fn place(&self, name: &str) -> String;
    /// The number of the tile that a ward or band is drawn to.
    fn mark(&self, name: &str) -> Option<u8>;
    fn labels(&self, seat: Seat, draft: &str) -> String;
}

impl Arrange for Game<'_> {
    fn who(&self, name: &str) -> PieceId {
        self.rules
            .everyone()
            .find(|&who| self.rules.name(who) == name)
            .unwrap()
    }

    fn spot(&self, text: &str) -> Spot {
        self.rules.read_spot(text).unwrap()
    }

    fn put(&mut self, name: &str, standing: Standing, at: &str) -> &mut Self {
        let (who, at) = (self.who(name), Some(self.spot(at)));
        self.state.layout[who] = Figure {
            standing,
            at,
            life: self.rules.profile(who).wounds,
            blasts: 0,
        };
        self
    }

    fn party(&mut self, seat: Seat, at: &str, hand: &str) -> &mut Self {
        let (rules, spot) = (self.rules, self.spot(at));
        for hero in rules.parties[seat.index()].iter() {
            self.put(rules.name(hero), Standing::With(seat), at);
        }
        let party = &mut self.state[seat];
        (party.at, party.done, party.go) = (
            spot,
            false,
            Go {
                steps: 3,
                ..Go::default()
            },
        );
        (party.secrets.hand, party.secrets.deck) =
            (cards(hand), Deck::WITH_JOKERS.minus(cards(hand)));
        self
    }

    fn stray(&mut self, name: &str, at: &str) -> &mut Self {
        self.put(name, Standing::Stray, at)
    }

    fn lead(&mut self, seat: Seat, name: &str) -> &mut Self {
        self.state[seat].go.steps = 2;
        self.put(name, Standing::With(seat), &self.state[seat].at.to_string())
    }

    fn band(&mut self, name: &str, size: u8, at: &str) -> &mut Self {
        let (rules, at) = (self.rules, self.spot(at));
        let kind = words::find(
            name,
            "an enemy",
            rules
                .kinds()
                .map(|kind| (kind, &rules.foe(kind).profile.name)),
        );
        rules.raise(&mut self.state, kind.unwrap(), at);
        self.state.layout.bands.last_mut().unwrap().size = size;
        self
    }

    fn at_dusk(&mut self) -> &mut Self {
        self.state.turn = self.rules.turns;
        self
    }

    fn figure(&self, name: &str) -> Figure {
        self.state.layout[self.who(name)]
    }

    fn the_band(&self, name: &str) -> &Band {
        let mut bands = self.state.layout.bands.iter();
        bands
            .find(|band| self.rules.band_name(band.label) == name)
            .unwrap()
    }

    fn place(&self, name: &str) -> String {
        let is_figure = self
            .rules
            .everyone()
            .any(|who| self.rules.name(who) == name);
        if is_figure {
            self.figure(name).at.unwrap()
        } else {
            self.the_band(name).at
        }
        .to_string()
    }

    fn mark(&self, name: &str) -> Option<u8> {
        let is_named = |mover: Mover| self.rules.mover_name(mover) == name;
        let trail = self
            .state
            .trails
            .iter()
            .rfind(|trail| is_named(trail.mover));
        trail.unwrap().mark.map(|tile| tile.0 + 1)
    }

    fn labels(&self, seat: Seat, draft: &str) -> String {
        let menu = self.rules.menu(&self.view_of(seat), draft).unwrap();
        sandtable_core::prose::join(menu.choices.iter().map(|choice| &choice.label), " | ")
    }
}
