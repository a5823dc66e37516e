//! Whom each die and card favours, as the rules say when they draw it, for "How the luck ran".
//!
//! ```
//! use sandtable_core::{Chance, Rng, Side, Step, favour::{Favour, Want}};
//!
//! let mut luck = Rng::new(1);
//! let mut step = Step::<()>::new(&mut luck);
//! let morale = step.public().low_for(Side(1)).d6();
//! assert_eq!(step.counted()[0].favour, Some(Favour::For(Side(1).into(), Want::Low)));
//! ```

use serde::{Deserialize, Serialize};

use crate::{
    Audience, Card, Chance, Deck, Luck, Seat, Side,
    chance::{Draw, Roll},
};

/// Whose luck a draw is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Owner {
    Side(Side),
    /// One player's party, in a game that they play together.
    Seat(Seat),
    /// An enemy that the umpire runs.
    Foe,
}

impl From<Side> for Owner {
    fn from(side: Side) -> Owner {
        Owner::Side(side)
    }
}

/// What its owner hopes that a six-sided die or a playing card will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Want {
    High,
    Low,
    /// A high die, though a 6 is the worst of all.
    ShortOfSix,
    /// A club or a spade.
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Favour {
    For(Owner, Want),
    /// No result is plainly better than another: a direction, a row of a table.
    Nobody,
}

/// How a draw fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fell {
    D6(u8),
    Card(Card),
    /// Another die, or a card of a game's own deck.
    Other,
}

/// One die or card that a step drew. Shuffles and picks, which lay out a game, are neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counted {
    /// `None` if the rules did not say, which fails the contract suite.
    pub favour: Option<Favour>,
    pub fell: Fell,
    /// Who may know of it while the game runs.
    pub audience: Audience,
}

impl dyn Chance + '_ {
    /// The same luck, with all that is drawn through it counted in this favour.
    pub fn favouring(&mut self, favour: Favour) -> Favoured<'_> {
        Favoured {
            chance: self,
            favour,
        }
    }

    pub fn wanting(&mut self, owner: impl Into<Owner>, want: Want) -> Favoured<'_> {
        self.favouring(Favour::For(owner.into(), want))
    }

    pub fn high_for(&mut self, owner: impl Into<Owner>) -> Favoured<'_> {
        self.wanting(owner, Want::High)
    }

    pub fn low_for(&mut self, owner: impl Into<Owner>) -> Favoured<'_> {
        self.wanting(owner, Want::Low)
    }

    pub fn for_nobody(&mut self) -> Favoured<'_> {
        self.favouring(Favour::Nobody)
    }
}

/// A source of luck whose draws all favour the same.
pub struct Favoured<'a> {
    chance: &'a mut dyn Chance,
    favour: Favour,
}

impl Favoured<'_> {
    fn draw<T>(&mut self, draw: impl FnOnce(&mut dyn Chance) -> T) -> T {
        self.chance.set_favour(Some(self.favour));
        let drawn = draw(self.chance);
        self.chance.set_favour(None);
        drawn
    }
}

// The wide methods are passed on whole, since odds enumerate them in fewer branches.
impl Chance for Favoured<'_> {
    fn below(&mut self, n: u32) -> u32 {
        self.chance.below(n)
    }

    fn die(&mut self, sides: u8) -> u8 {
        self.draw(|chance| chance.die(sides))
    }

    fn card(&mut self, deck: &mut Deck) -> Card {
        self.draw(|chance| chance.card(deck))
    }

    fn weighted(&mut self, counts: &[u32]) -> usize {
        self.draw(|chance| chance.weighted(counts))
    }

    fn best_of(&mut self, deck: &mut Deck, full: Deck, n: u8) -> Draw {
        self.draw(|chance| chance.best_of(deck, full, n))
    }

    fn successes(&mut self, n: u16, need: u8) -> Roll {
        self.draw(|chance| chance.successes(n, need))
    }
}

/// A step's luck, with a list of the dice and cards that have been drawn from it.
pub(crate) struct Ledger<'a> {
    pub luck: &'a mut dyn Luck,
    pub counted: Vec<Counted>,
    /// Where the draws made since the latest [`Ledger::open`] begin.
    pub latest: usize,
    stream: u16,
    favour: Option<Favour>,
}

impl<'a> Ledger<'a> {
    pub fn new(luck: &'a mut dyn Luck) -> Ledger<'a> {
        Ledger {
            luck,
            counted: Vec::new(),
            latest: 0,
            stream: 0,
            favour: None,
        }
    }

    pub fn open(&mut self, stream: u16) -> &mut dyn Chance {
        (self.stream, self.latest) = (stream, self.counted.len());
        self
    }

    fn count(&mut self, fell: Fell) {
        self.counted.push(Counted {
            favour: self.favour,
            fell,
            audience: match self.stream {
                0 => Audience::Everyone,
                _ => Audience::UMPIRE,
            },
        });
    }
}

impl Chance for Ledger<'_> {
    fn below(&mut self, n: u32) -> u32 {
        self.luck.stream(self.stream).below(n)
    }

    fn die(&mut self, sides: u8) -> u8 {
        let die = self.luck.stream(self.stream).die(sides);
        self.count(if sides == 6 {
            Fell::D6(die)
        } else {
            Fell::Other
        });
        die
    }

    fn card(&mut self, deck: &mut Deck) -> Card {
        let card = self.luck.stream(self.stream).card(deck);
        self.count(Fell::Card(card));
        card
    }

    fn weighted(&mut self, counts: &[u32]) -> usize {
        self.count(Fell::Other);
        self.luck.stream(self.stream).weighted(counts)
    }

    fn set_favour(&mut self, favour: Option<Favour>) {
        self.favour = favour;
    }
}
