//! The ways of choosing an order.

use std::{fmt, str::FromStr};

use sandtable_core::{Refusal, Rng, words};

use crate::{Candidate, Opponent, Tunable};

/// How many times the regular player's temperature the novice's is.
const NOVICE_HEAT: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Random,
    /// Samples the candidates at a high temperature.
    Novice,
    /// The yardstick: the best immediate expected result, or else toward the objective.
    Greedy,
    /// Samples the candidates at the ruleset's temperature.
    Regular,
    /// Takes the best candidate.
    Computer,
}

impl Player {
    const ALL: [Player; 5] = [
        Player::Random,
        Player::Novice,
        Player::Greedy,
        Player::Regular,
        Player::Computer,
    ];

    /// The order that this player gives for a due seat, from that seat's view.
    pub fn decide<R: Opponent>(self, rules: &R, view: &R::View, rng: &mut Rng) -> R::Order {
        let temperature = R::TEMPERATURE.unwrap_or(0.0);
        self.decide_with(rules, view, &R::Weights::TUNED, temperature, rng)
    }

    /// The same with other numbers than the ruleset's own.
    pub fn decide_with<R: Opponent>(
        self,
        rules: &R,
        view: &R::View,
        weights: &R::Weights,
        temperature: f32,
        rng: &mut Rng,
    ) -> R::Order {
        let heat = match self {
            Player::Random => return rules.random(view, rng),
            Player::Greedy => return rules.greedy(view, rng),
            Player::Novice => NOVICE_HEAT,
            Player::Regular => 1.0,
            Player::Computer => 0.0,
        };
        sample(rules.rate(view, weights, rng), heat * temperature, rng)
    }

    fn name(self) -> &'static str {
        match self {
            Player::Random => "random",
            Player::Novice => "novice",
            Player::Greedy => "greedy",
            Player::Regular => "regular",
            Player::Computer => "computer",
        }
    }
}

/// Chooses in proportion to exp(score / temperature), by adding Gumbel noise and taking the best.
fn sample<O>(mut candidates: Vec<Candidate<O>>, temperature: f32, rng: &mut Rng) -> O {
    if temperature > 0.0 {
        for candidate in &mut candidates {
            candidate.score -= temperature * (-rng.fraction().ln()).ln();
        }
    }
    let best = Candidate::best(candidates).expect("a due seat has a candidate");
    best.order
}

impl FromStr for Player {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Player, Refusal> {
        let known = Player::ALL.map(|player| (player, player.name()));
        words::find(text, "a kind of player", known)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_candidate_that_is_worse_by_the_temperature_is_e_times_rarer() {
        let rng = &mut Rng::new(1);
        let mut slips = |temperature| {
            let pair = vec![Candidate::new(1, 3.0, ""), Candidate::new(0, 5.0, "")];
            let slips = (0..10_000).map(|_| sample(pair.clone(), temperature, rng));
            slips.sum::<u32>()
        };
        assert_eq!(slips(0.0), 0);
        // 1 / (1 + e) is 0.269.
        assert!((2550..2830).contains(&slips(2.0)));
    }
}
