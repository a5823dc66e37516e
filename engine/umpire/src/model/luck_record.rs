//! All the luck of a finished game, in the form that docs/luck.md specifies, and its check.

use sandtable_core::{
    Card, Deck, Luck, Refusal,
    luck::{Committed, Drawn, Positions, Seed},
    prose,
};
use serde::{Deserialize, Serialize};

use super::{fault::refuse, game::Game, story::Story};

const FORMAT: u16 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LuckRecord {
    format: u16,
    pub game: String,
    /// In decimal, because many readers of JSON round large numbers.
    taps: Vec<String>,
    /// The game was played with cards or dice that were typed in.
    pub given: bool,
    pub seeds: Vec<Seeded>,
}

/// One seed, and all that was drawn from it and not rewound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seeded {
    pub commitment: String,
    seed: String,
    draws: Vec<Draw>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Draw {
    step: u32,
    stream: u16,
    #[serde(flatten)]
    result: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Outcome {
    Number { below: u32, got: u32 },
    Die { sides: u8, got: u8 },
    Card { deck: String, got: String },
}

impl LuckRecord {
    pub(crate) fn of(game: &Game, stories: &[Story]) -> LuckRecord {
        let sealed = |seed: &Seed| Seeded {
            commitment: seed.commitment(),
            seed: seed.publish(),
            draws: Vec::new(),
        };
        let mut seeds: Vec<Seeded> = game.record.seeds.iter().map(sealed).collect();
        for (step, story) in (0..).zip(stories) {
            let draws = story.drawn.iter().map(|&(stream, drawn)| Draw {
                step,
                stream,
                result: drawn.into(),
            });
            seeds[story.seed].draws.extend(draws);
        }
        LuckRecord {
            format: FORMAT,
            game: game.id.to_string(),
            taps: game.record.salt.iter().map(u64::to_string).collect(),
            given: stories.iter().any(|story| story.given),
            seeds,
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a luck record is plain data")
    }

    /// Makes every draw again, and says how many there are.
    pub fn verify(&self) -> Result<usize, Refusal> {
        if self.format != FORMAT {
            refuse!(
                "This record is in format {}, and this Sandtable reads format {FORMAT}. Use a newer one.",
                self.format
            );
        }
        if self.given {
            refuse!("This game was played with given cards or dice (--luck), not its seed's.");
        }
        if self.seeds.is_empty() {
            refuse!("This record has no seed.");
        }
        let Ok(taps) = Result::<Vec<u64>, _>::from_iter(self.taps.iter().map(|tap| tap.parse()))
        else {
            refuse!("A tap's id is not a whole number below 2⁶⁴.");
        };

        for (number, seeded) in (1..).zip(&self.seeds) {
            let mut seed = Seed([0; 32]);
            if hex::decode_to_slice(&seeded.seed, &mut seed.0).is_err()
                || seed.commitment() != seeded.commitment
            {
                refuse!("Seed {number} does not match its commitment.");
            }
            let mut luck = Committed::new(&seed, &taps, Positions::new());
            for draw in &seeded.draws {
                draw.check(&mut luck).map_err(|flaw| {
                    Refusal::new(format!(
                        "At step {}, under seed {number}, {flaw}.",
                        draw.step
                    ))
                })?;
            }
        }
        Ok(self.seeds.iter().map(|seeded| seeded.draws.len()).sum())
    }
}

impl Draw {
    fn check(&self, luck: &mut Committed) -> Result<(), String> {
        let chance = luck.stream(self.stream);
        let (what, recorded, due) = match &self.result {
            Outcome::Number { below: 0, .. } | Outcome::Die { sides: 0, .. } => {
                return Err("a draw is made from nothing".to_owned());
            }
            Outcome::Number { below, got } => {
                ("number", got.to_string(), chance.below(*below).to_string())
            }
            Outcome::Die { sides, got } => ("die", got.to_string(), chance.die(*sides).to_string()),
            Outcome::Card { deck, got } => {
                let mut deck = read_deck(deck).ok_or("a deck is not a list of different cards")?;
                ("card", prose::clip(got, 20), chance.card(&mut deck).code())
            }
        };
        match recorded == due {
            true => Ok(()),
            false => Err(format!(
                "a {what} is recorded as {}, but the seed gives {due}",
                recorded.escape_debug()
            )),
        }
    }
}

impl From<Drawn> for Outcome {
    fn from(drawn: Drawn) -> Outcome {
        match drawn {
            Drawn::Number { below, got } => Outcome::Number { below, got },
            Drawn::Die { sides, got } => Outcome::Die { sides, got },
            Drawn::Card { from, got } => Outcome::Card {
                deck: prose::join(from.iter().map(Card::code), " "),
                got: got.code(),
            },
        }
    }
}

/// A deck of at least one card.
fn read_deck(codes: &str) -> Option<Deck> {
    codes.split(' ').try_fold(Deck::EMPTY, |mut deck, code| {
        deck.insert(Deck::WITH_JOKERS.minus(deck).find(code.parse().ok()?)?);
        Some(deck)
    })
}
