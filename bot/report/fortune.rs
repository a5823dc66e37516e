//! How high each side's cards and dice ran, out of those that the reader's story shows.

use sandtable_core::scene::{Face, Ink, Row};
use sandtable_umpire::Chronicle;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Fortune {
    name: String,
    ink: Ink,
    /// How often each face came up, from the lowest.
    dice: [u32; 6],
    cards: [u32; 13],
    /// In how many games out of 100 as many fair draws would have run lower.
    percentile: u8,
}

/// One for each side, or enemy run by the umpire, that has drawn anything.
pub fn of_sides(chronicle: &Chronicle) -> Vec<Fortune> {
    let frames = &chronicle.accounts[0].frames;
    let reports = frames.iter().flat_map(|frame| &frame.reports);
    let strips = reports.filter_map(|report| report.strip.as_ref());
    let rows: Vec<&Row> = strips.flat_map(|strip| &strip.rows).collect();

    // In a co-operative game the inks are the players' parties, which only the banners name.
    let banners = frames.iter().flat_map(|frame| &frame.scene.banners);
    let named = banners
        .map(|banner| (banner.ink, banner.name.as_str()))
        .chain(
            (0..)
                .zip(&chronicle.sides)
                .map(|(side, (name, _))| (sandtable_core::Side(side).into(), name.as_str())),
        )
        .chain([(Ink::Foe, "The enemy")]);

    let mut fortunes: Vec<Fortune> = Vec::new();
    for (ink, name) in named.filter(|(ink, _)| matches!(ink, Ink::Side(_) | Ink::Foe)) {
        if fortunes.iter().all(|known| known.ink != ink) {
            let own = rows.iter().filter(|row| row.ink == ink);
            let faces = own.flat_map(|row| &row.items).map(|item| &item.face);
            fortunes.extend(Fortune::of(name, ink, faces));
        }
    }
    fortunes
}

impl Fortune {
    fn of<'a>(name: &str, ink: Ink, faces: impl Iterator<Item = &'a Face>) -> Option<Fortune> {
        let (mut dice, mut cards) = ([0; 6], [0; 13]);
        for face in faces {
            match *face {
                Face::Die(pips @ 1..=6) => dice[usize::from(pips) - 1] += 1,
                Face::Card(card) if !card.is_joker() => cards[usize::from(card.value()) - 1] += 1,
                _ => {}
            }
        }

        let draws: u32 = dice.iter().chain(&cards).sum();
        let score = (excess(&dice) + excess(&cards)) / f64::from(draws).sqrt();
        // This logistic curve is within 0.01 of the normal distribution everywhere.
        let share = 1.0 / (1.0 + (-1.702 * score).exp());
        (draws > 0).then(|| Fortune {
            name: name.to_owned(),
            ink,
            dice,
            cards,
            percentile: (share * 100.0).round().clamp(1.0, 99.0) as u8,
        })
    }
}

/// How far these faces add up above their mean, in standard deviations of one draw.
fn excess(counts: &[u32]) -> f64 {
    let faces = counts.len() as f64;
    let (mean, deviation) = ((faces + 1.0) / 2.0, ((faces * faces - 1.0) / 12.0).sqrt());
    let above = |(face, &count): (u32, &u32)| (f64::from(face) - mean) * f64::from(count);
    (1..).zip(counts).map(above).sum::<f64>() / deviation
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percentile(faces: &str) -> Option<u8> {
        let face = |word: &str| {
            word.parse()
                .map_or_else(|_| Face::Card(word.parse().unwrap()), Face::Die)
        };
        let faces: Vec<Face> = faces.split(' ').map(face).collect();
        Fortune::of("", Ink::Foe, faces.iter()).map(|fortune| fortune.percentile)
    }

    #[test]
    fn luck_is_measured_against_fair_draws() {
        assert_eq!(percentile("1 6 3 4 AS KD 7C"), Some(50));
        // Four dice that total 18 are 4 / √(4 × 35/12) = 1.17 deviations high, which 88% are below.
        assert_eq!(percentile("6 5 4 3"), Some(88));
        assert_eq!(percentile("1 2 3 4"), Some(12));
        assert_eq!(percentile("KS KH KD KC QS"), Some(99));
        assert_eq!(percentile("joker"), None);
    }
}
