//! The network that tells who is winning.
//!
//! One part looks at each piece by itself, and what it sees is added up for each side. The other
//! judges from those sums and from facts about the whole table. So armies may be of any size.

use ndarray::{Array2, Axis, concatenate};
use sandtable_core::Rng;
use serde::{Deserialize, Serialize};

use super::net::{Net, Scale, Signals, rows};

/// How many things are seen in a piece.
const TRAITS: usize = 32;
/// What one piece counts for in its side's sum.
const SHARE: f32 = 0.3;

/// Facts that bear on whether a side will win, for one position or for several.
#[derive(Clone, Default)]
pub struct Portents {
    tables: Vec<f32>,
    pieces: Vec<f32>,
    /// For each piece, twice the number of its position, and one more if it is the enemy's.
    owners: Vec<usize>,
    count: usize,
}

impl Portents {
    /// One position, with always as many facts about the whole table.
    pub fn new(table: Vec<f32>) -> Portents {
        Portents {
            tables: table,
            count: 1,
            ..Portents::default()
        }
    }

    /// A piece that is still in the game, with always as many facts.
    pub fn add_piece(&mut self, is_enemy: bool, facts: &[&[f32]]) {
        self.owners.push(is_enemy.into());
        facts.iter().for_each(|it| self.pieces.extend(*it));
    }

    /// One position, with more facts about the whole table.
    pub(super) fn and(mut self, facts: &[f32]) -> Portents {
        self.tables.extend(facts);
        self
    }

    /// Takes in more positions, and gives the number of the first.
    pub(super) fn append(&mut self, other: &Portents) -> usize {
        let first = self.count;
        self.tables.extend(&other.tables);
        self.pieces.extend(&other.pieces);
        (self.owners).extend(other.owners.iter().map(|owner| 2 * first + owner));
        self.count += other.count;
        first
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Critic {
    table: Scale,
    piece: Scale,
    pub eye: Net,
    pub mind: Net,
}

/// The signals in a critic's eye and in its mind.
pub struct Opinion([Signals; 2]);

impl Opinion {
    /// For each position, the chance of winning.
    pub fn hopes(&self) -> Vec<f32> {
        let logistic = |log_odds: &f32| 1.0 / (1.0 + (-log_odds).exp());
        self.0[1].output().iter().map(logistic).collect()
    }
}

impl Critic {
    /// One that expects an even game, scaled to suit a sample.
    pub fn new(sample: &Portents, rng: &mut Rng) -> Critic {
        let table = Scale::new(&sample.tables, sample.count);
        let piece = Scale::new(&sample.pieces, sample.owners.len());
        Critic {
            eye: Net::new(piece.width(), &[48, TRAITS], rng),
            mind: Net::new(table.width() + 2 * TRAITS, &[96, 32, 1], rng),
            table,
            piece,
        }
    }

    pub fn consider(&self, portents: &Portents) -> Opinion {
        let seen = self.eye.signals(self.piece.measure(&portents.pieces));
        let mut sums = Array2::zeros((2 * portents.count, TRAITS));
        for (traits, &owner) in seen.output().rows().into_iter().zip(&portents.owners) {
            sums.row_mut(owner).scaled_add(SHARE, &traits);
        }
        let sums = sums.to_shape((portents.count, 2 * TRAITS));
        let table = self.table.measure(&portents.tables);
        let inputs = concatenate![Axis(1), table, sums.expect("a position has two sides")];
        Opinion([seen, self.mind.signals(inputs)])
    }

    /// The slopes, along the weights of the eye and of the mind, of the sum of each position's log
    /// odds times its urge.
    pub fn slopes(&self, portents: &Portents, opinion: &Opinion, urges: &[f32]) -> [Vec<f32>; 2] {
        let ([seen, thought], urges) = (&opinion.0, rows(urges, 1).to_owned());
        let (mind, sums) = self.mind.slopes(thought, urges, self.table.width());
        let sums = (sums.to_shape((2 * portents.count, TRAITS))).expect("a position has two sides");
        let traits = sums.select(Axis(0), &portents.owners) * SHARE;
        [self.eye.slopes(seen, traits, self.piece.width()).0, mind]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(pieces: &[(bool, [f32; 2])], rng: &mut Rng) -> Portents {
        let mut portents = Portents::new(vec![rng.fraction(), rng.fraction(), rng.fraction()]);
        for (is_enemy, facts) in pieces {
            portents.add_piece(*is_enemy, &[facts]);
        }
        portents
    }

    const PIECES: [(bool, [f32; 2]); 3] =
        [(false, [0.1, 0.9]), (true, [0.7, 0.2]), (false, [0.4, 0.5])];

    /// A critic with opinions, and the positions that it has them of.
    fn critic() -> (Critic, Portents) {
        let (rng, mut sample) = (&mut Rng::new(1), Portents::default());
        for count in [3, 1, 2] {
            sample.append(&position(&PIECES[..count], rng));
        }
        let mut critic = Critic::new(&sample, rng);
        (critic.mind.weights.iter_mut()).for_each(|it| *it += 0.3 * (rng.fraction() - 0.5));
        (critic, sample)
    }

    #[test]
    fn slopes_match_what_a_small_change_does() {
        let ((critic, sample), urges) = (critic(), [1.0, -2.0, 3.0]);
        let sum = |critic: &Critic| {
            let log_odds = critic.consider(&sample).0[1].answers();
            log_odds.iter().zip(urges).map(|(a, b)| a * b).sum::<f32>()
        };
        let slopes = critic.slopes(&sample, &critic.consider(&sample), &urges);
        for (part, slopes) in slopes.iter().enumerate() {
            let steep = (0..slopes.len())
                .step_by(7)
                .filter(|&it| slopes[it].abs() > 0.02);
            let is_wrong = |&index: &usize| {
                let mut moved = critic.clone();
                [&mut moved.eye, &mut moved.mind][part].weights[index] += 1e-3;
                ((sum(&moved) - sum(&critic)) / 1e-3 / slopes[index] - 1.0).abs() > 0.1
            };
            // A change may cross a rectifier's corner.
            let (count, wrong) = (steep.clone().count(), steep.filter(is_wrong).count());
            assert!(count > 20 && wrong <= count / 20, "{wrong} of {count}");
        }
    }

    #[test]
    fn it_matters_whose_a_piece_is_but_not_where_it_is_listed() {
        let (critic, _) = critic();
        let log_odds = |pieces| {
            let portents = position(pieces, &mut Rng::new(2));
            critic.consider(&portents).0[1].answers()[0]
        };
        let [a, b, c] = PIECES;
        let (reordered, turned) = ([c, a, b], [(true, a.1), (false, b.1), (true, c.1)]);
        let [usual, reordered, turned] = [&PIECES, &reordered, &turned].map(|it| log_odds(it));
        assert!((usual - reordered).abs() < 1e-5, "{usual} {reordered}");
        assert!((usual - turned).abs() > 1e-2, "{usual} {turned}");
    }
}
