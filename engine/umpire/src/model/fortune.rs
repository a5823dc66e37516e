//! How each side's dice and cards ran, against what it hoped for.

use std::collections::BTreeMap;

use sandtable_core::{
    Card,
    cards::Suit,
    favour::{Counted, Favour, Fell, Owner, Want},
    prose,
    scene::Ink,
};
use serde::Serialize;

/// The luck of a game, as one reader saw it drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Fortunes {
    /// One for each side, party or enemy run by the umpire that has drawn anything.
    pub sides: Vec<Fortune>,
    /// How many dice and cards favoured nobody.
    pub neutral: u32,
    /// The game began before steps said whom their luck favoured, so its early draws are missing.
    pub partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fortune {
    pub name: String,
    pub ink: Ink,
    pub runs: Vec<Run>,
    /// They have no value, and so are in no run.
    pub jokers: u32,
    /// In how many games out of 100 as many fair draws would have gone worse.
    pub percentile: u8,
}

/// The draws of one kind for which the same was wanted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    /// "12 dice, where low is good, averaging 3.25 against a par of 3.5."
    pub caption: String,
    /// How often each face came up, from the worst to the best.
    pub faces: Vec<(String, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Die,
    Card,
}

/// One owner's draws: for each kind and hope, the counts of a run's faces.
#[derive(Default)]
struct Tally {
    runs: BTreeMap<(Kind, Want), Vec<u32>>,
    jokers: u32,
}

impl Fortunes {
    pub(crate) fn of<'a>(
        draws: impl Iterator<Item = &'a Counted>,
        partial: bool,
        name: impl Fn(Owner) -> (String, Ink),
    ) -> Fortunes {
        let (mut tallies, mut neutral) = (BTreeMap::<Owner, Tally>::new(), 0);
        for draw in draws {
            match draw.favour {
                Some(Favour::For(owner, want)) => {
                    tallies.entry(owner).or_default().add(draw.fell, want);
                }
                Some(Favour::Nobody) | None => neutral += 1,
            }
        }
        let sides = tallies.iter().map(|(&owner, tally)| {
            let (name, ink) = name(owner);
            Fortune {
                name,
                ink,
                runs: (tally.runs.iter())
                    .map(|(&(kind, want), counts)| Run::of(kind, want, counts))
                    .collect(),
                jokers: tally.jokers,
                percentile: tally.percentile(),
            }
        });
        Fortunes {
            sides: sides.collect(),
            neutral,
            partial,
        }
    }
}

/// The faces that can come up, from the worst to the best. A colour is 1 if black.
fn worst_first(kind: Kind, want: Want) -> Vec<u8> {
    let highest = if kind == Kind::Die { 6 } else { 13 };
    match want {
        Want::High => (1..=highest).collect(),
        Want::Low => (1..=highest).rev().collect(),
        Want::ShortOfSix => vec![6, 1, 2, 3, 4, 5],
        Want::Black => vec![0, 1],
    }
}

impl Tally {
    fn add(&mut self, fell: Fell, want: Want) {
        let (kind, face) = match fell {
            Fell::D6(die) => (Kind::Die, die),
            Fell::Card(card) if card.is_joker() => return self.jokers += 1,
            Fell::Card(card) if want == Want::Black => (Kind::Card, card.is_black().into()),
            Fell::Card(card) => (Kind::Card, card.value()),
            Fell::Other => return,
        };
        let faces = worst_first(kind, want);
        if let Some(place) = faces.iter().position(|&known| known == face) {
            let counts = self.runs.entry((kind, want));
            counts.or_insert_with(|| vec![0; faces.len()])[place] += 1;
        }
    }

    fn percentile(&self) -> u8 {
        let draws: u32 = self.runs.values().flatten().sum();
        let excess: f64 = self.runs.values().map(|counts| excess(counts)).sum();
        let score = excess / f64::from(draws.max(1)).sqrt();
        // This logistic curve is within 0.01 of the normal distribution everywhere.
        let share = 1.0 / (1.0 + (-1.702 * score).exp());
        (share * 100.0).round().clamp(1.0, 99.0) as u8
    }
}

/// How much better than the middle these faces were in all, in standard deviations of one draw.
fn excess(counts: &[u32]) -> f64 {
    let faces = counts.len() as f64;
    let (mean, deviation) = ((faces + 1.0) / 2.0, ((faces * faces - 1.0) / 12.0).sqrt());
    let above = |(place, &count): (u32, &u32)| (f64::from(place) - mean) * f64::from(count);
    (1..).zip(counts).map(above).sum::<f64>() / deviation
}

impl Run {
    fn of(kind: Kind, want: Want, counts: &[u32]) -> Run {
        let faces = worst_first(kind, want).into_iter().zip(counts);
        let draws: u32 = counts.iter().sum();
        let pips: u32 = faces.clone().map(|(face, n)| u32::from(face) * n).sum();
        let mean = f64::from(pips) / f64::from(draws);

        let (drawn, par) = match kind {
            Kind::Die => (prose::count(draws, "die", "dice"), 3.5),
            Kind::Card => (prose::count(draws, "card", "cards"), 7.0),
        };
        let average = format!("averaging {mean:.2} against a par of {par}");
        let label = |face: u8| match (kind, want) {
            (_, Want::Black) => ["Red", "Black"][usize::from(face)].to_owned(),
            (Kind::Card, _) => Card::new(face, Suit::Clubs).rank().to_owned(),
            (Kind::Die, _) => face.to_string(),
        };
        Run {
            caption: match want {
                Want::High => format!("{drawn} where high is good, {average}."),
                Want::Low => format!("{drawn} where low is good, {average}."),
                Want::ShortOfSix => format!("{drawn} where high is good, but a 6 is worst."),
                Want::Black => format!("{drawn} where black is good."),
            },
            faces: faces.map(|(face, &count)| (label(face), count)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use sandtable_core::Audience;

    use super::*;

    fn fortune(faces: &str, want: Want) -> Fortune {
        let draw = |word: &str| Counted {
            favour: Some(Favour::For(Owner::Foe, want)),
            fell: (word.parse()).map_or_else(|_| Fell::Card(word.parse().unwrap()), Fell::D6),
            audience: Audience::Everyone,
        };
        let draws: Vec<Counted> = faces.split(' ').map(draw).collect();
        let mut fortunes = Fortunes::of(draws.iter(), false, |_| (String::new(), Ink::Foe));
        fortunes.sides.remove(0)
    }

    #[test]
    fn luck_is_measured_against_fair_draws_and_what_was_wanted() {
        // Four dice that total 18 are 4 / √(4 × 35/12) = 1.17 deviations high, which 88% are below.
        for (faces, want, percentile) in [
            ("1 6 3 4 AS KD 7C", Want::High, 50),
            ("6 5 4 3", Want::High, 88),
            ("6 5 4 3", Want::Low, 12),
            ("5 4 3 2", Want::ShortOfSix, 88),
            ("KS KH KD KC QS", Want::High, 99),
            ("KH KD QH QD", Want::Black, 3),
            ("joker", Want::High, 50),
        ] {
            assert_eq!(fortune(faces, want).percentile, percentile, "{faces}");
        }
        assert_eq!(
            fortune("1 2", Want::Low).runs[0].caption,
            "2 dice where low is good, averaging 1.50 against a par of 3.5."
        );
    }
}
