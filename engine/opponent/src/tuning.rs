//! Tunes a ruleset's weights by simultaneous perturbation (SPSA).
//!
//! Each lesson is one game played twice from the same seed, with every weight a step up or down in
//! the first and the other way in the second. The weights move toward whichever did better.

use sandtable_core::{Chance, Rng, Ruleset, Side, weights::Weights};

use crate::{
    Player,
    playout::{play_by, reward},
};

/// The share of a step that the weights move for a whole win's difference, at first and at last.
const RATES: [f32; 2] = [0.03, 0.006];
/// How much a game's average prospects count beside its result. They are far less noisy.
const PROSPECTS: f32 = 0.5;
/// Prospects are taken once in so many orders.
const GLANCE: u64 = 8;

/// Whom the pupil meets, in rotation. `None` is the pupil itself, so that it learns more than one
/// opponent's habits.
const SPARRING: [Option<Player>; 8] = {
    let greedy = Some(Player::Greedy);
    let random = Some(Player::Random);
    [greedy, None, greedy, greedy, None, greedy, greedy, random]
};

/// Better values for [`Weights::ALL`], from so many games spread over the scenarios.
pub fn tune<R: Ruleset>(scenarios: &[R], games: u32, seed: u64) -> Vec<f32> {
    let all = R::Weights::ALL;
    let mut values: Vec<f32> = all.iter().map(|weight| weight.value).collect();
    let (mut average, mut averaged) = (values.clone(), 0.0);
    let mut rng = Rng::new(seed);

    let lessons = games / 2;
    for lesson in 0..lessons {
        let rules = &scenarios[rng.below(scenarios.len() as u32) as usize];
        let bout = Bout {
            rules,
            side: Side(rng.below(rules.lineup().sides.len() as u32) as u8),
            partner: SPARRING[lesson as usize % SPARRING.len()],
            usual: R::Weights::from_values(&values),
            seed: rng.below(u32::MAX).into(),
        };
        let signed = |step: f32| [step, -step][rng.below(2) as usize];
        let steps: Vec<f32> = all.iter().map(|weight| weight.step).map(signed).collect();
        let moved = |by: f32| -> Vec<f32> {
            let pairs = values.iter().zip(&steps);
            pairs.map(|(value, step)| value + by * step).collect()
        };
        let lead = bout.score(&moved(1.0)) - bout.score(&moved(-1.0));

        let progress = lesson as f32 / lessons as f32;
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

struct Bout<'a, R: Ruleset> {
    rules: &'a R,
    side: Side,
    partner: Option<Player>,
    /// The pupil's weights before the lesson.
    usual: R::Weights,
    seed: u64,
}

impl<R: Ruleset> Bout<'_, R> {
    fn score(&self, values: &[f32]) -> f32 {
        let (rules, lineup) = (self.rules, self.rules.lineup());
        let weights = R::Weights::from_values(values);
        let (mut orders, mut prospects) = (0, 0.0);
        let played = play_by(rules, self.seed, None, |state, view, seat, rng| {
            if orders % GLANCE == 0 {
                prospects += rules.evaluate(state, self.side);
            }
            orders += 1;
            match self.partner {
                _ if lineup.side_of(seat) == self.side => rules.judge(view, &weights, rng),
                Some(player) => player.decide(rules, view, seat, rng),
                None => rules.judge(view, &self.usual, rng),
            }
        });
        let prospects = prospects / orders.div_ceil(GLANCE).max(1) as f32;
        reward(played.outcome.verdict, self.side) + PROSPECTS * prospects
    }
}
