//! Tunes a ruleset's weights by simultaneous perturbation (SPSA).
//!
//! Each trial is one game played twice from the same seed, with every weight a step up or down in
//! the first and the other way in the second. The weights move toward whichever did better.

use sandtable_core::{Chance, Rng, Side, Verdict};

use crate::{Opponent, Player, Tunable, playout::play_by};

/// The share of a step that the weights move for a whole win's difference, at first and at last.
const RATES: [f32; 2] = [0.06, 0.015];
/// A draw is worth less than half, so that it plays to win.
const DRAW: f32 = 0.4;
/// One trial in so many is against itself, so that it learns more than greedy's habits.
const SELF_PLAY: u32 = 4;

/// Improves on some values for [`Tunable::ALL`], by so many games spread over the scenarios.
pub fn tune<R: Opponent>(scenarios: &[R], mut values: Vec<f32>, games: u32, seed: u64) -> Vec<f32> {
    let (mut average, mut averaged) = (values.clone(), 0.0);
    let mut rng = Rng::new(seed);

    let trials = games / 2;
    for number in 0..trials {
        let rules = &scenarios[rng.below(scenarios.len() as u32) as usize];
        let trial = Trial {
            rules,
            side: Side(rng.below(rules.lineup().sides.len() as u32) as u8),
            enemy: match number % SELF_PLAY {
                0 => Player::Computer,
                _ => Player::Greedy,
            },
            usual: R::Weights::from_values(&values),
            seed: rng.below(u32::MAX).into(),
        };
        let steps = R::Weights::ALL.iter().map(|weight| weight.step);
        let signed = |step: f32| [step, -step][rng.below(2) as usize];
        let steps: Vec<f32> = steps.map(signed).collect();
        let moved = |by: f32| -> Vec<f32> {
            let pairs = values.iter().zip(&steps);
            pairs.map(|(value, step)| value + by * step).collect()
        };
        let lead = trial.reward(&moved(1.0)) - trial.reward(&moved(-1.0));

        let progress = number as f32 / trials as f32;
        values = moved(lead * (RATES[0] + (RATES[1] - RATES[0]) * progress));
        // The average of the last third is steadier than where the walk happens to stop.
        if progress >= 2.0 / 3.0 {
            averaged += 1.0;
            for (mean, value) in average.iter_mut().zip(&values) {
                *mean += (value - *mean) / averaged;
            }
        }
    }
    average
}

struct Trial<'a, R: Opponent> {
    rules: &'a R,
    side: Side,
    enemy: Player,
    /// The weights before the trial.
    usual: R::Weights,
    seed: u64,
}

impl<R: Opponent> Trial<'_, R> {
    fn reward(&self, values: &[f32]) -> f32 {
        let (rules, lineup) = (self.rules, self.rules.lineup());
        let tried = R::Weights::from_values(values);
        let played = play_by(rules, self.seed, None, |view, seat, rng| {
            let (player, weights) = match lineup.side_of(seat) == self.side {
                true => (Player::Computer, &tried),
                false => (self.enemy, &self.usual),
            };
            player.decide_with(rules, view, weights, 0.0, rng)
        });
        match played.outcome.verdict {
            Verdict::Won(winner) => f32::from(winner == self.side),
            Verdict::Drawn => DRAW,
            Verdict::Lost => 0.0,
        }
    }
}
