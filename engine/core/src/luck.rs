//! The committed luck of a real game: ChaCha20 streams from a seed whose hash is shown beforehand.
//!
//! The mapping from bytes to results is ours and is specified in docs/luck.md, so that it outlives
//! any library and can be checked in any language.

use std::collections::BTreeMap;

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng as _, SeedableRng},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Card, Chance, Deck, Luck, chance};

/// The secret from which a game's luck is made. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// The SHA-256 of the seed, in hexadecimal, which the lobby shows.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// The seed itself, in hexadecimal, for publishing once it decides nothing more.
    pub fn publish(&self) -> String {
        hex::encode(self.0)
    }
}

/// What one draw gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawn {
    Number { below: u32, got: u32 },
    Die { sides: u8, got: u8 },
    Card { from: Deck, got: Card },
}

/// How many 32-bit words each stream has used.
pub type Positions = BTreeMap<u16, u64>;

/// A game's streams, for the length of one step.
pub struct Committed {
    key: [u8; 32],
    positions: Positions,
    stream: u16,
    drawn: Vec<(u16, Drawn)>,
}

impl Committed {
    /// `salt` is what the players added after the commitment: the ids of their Join and Start taps.
    pub fn new(seed: &Seed, salt: &[u64], positions: Positions) -> Committed {
        let mut hash = Sha256::new_with_prefix(seed.0);
        for id in salt {
            hash.update(id.to_be_bytes());
        }
        Committed {
            key: hash.finalize().into(),
            positions,
            stream: 0,
            drawn: Vec::new(),
        }
    }

    /// Luck for a simulation or a test, from a small number.
    pub fn from_number(number: u64) -> Committed {
        Committed::new(&Seed([0; 32]), &[number], Positions::new())
    }

    /// Where the streams now stand, and what was drawn from which, in order.
    pub fn finish(self) -> (Positions, Vec<(u16, Drawn)>) {
        (self.positions, self.drawn)
    }

    fn uniform(&mut self, n: u32) -> u32 {
        let position = self.positions.entry(self.stream).or_default();
        let mut words = ChaCha20Rng::from_seed(self.key);
        words.set_stream(self.stream.into());
        words.set_word_pos((*position).into());

        // Words past the last whole multiple of n would favour the low results.
        let limit = (1 << 32) / u64::from(n) * u64::from(n);
        loop {
            let word = words.next_u32();
            *position += 1;
            if u64::from(word) < limit {
                return word % n;
            }
        }
    }
}

impl Chance for Committed {
    fn below(&mut self, n: u32) -> u32 {
        let got = self.uniform(n);
        self.drawn
            .push((self.stream, Drawn::Number { below: n, got }));
        got
    }

    fn die(&mut self, sides: u8) -> u8 {
        let got = self.uniform(sides.into()) as u8 + 1;
        self.drawn.push((self.stream, Drawn::Die { sides, got }));
        got
    }

    fn card(&mut self, deck: &mut Deck) -> Card {
        let from = *deck;
        let got = chance::take(deck, self.uniform(from.len() as u32));
        self.drawn.push((self.stream, Drawn::Card { from, got }));
        got
    }
}

impl Luck for Committed {
    fn stream(&mut self, number: u16) -> &mut dyn Chance {
        self.stream = number;
        self
    }
}
