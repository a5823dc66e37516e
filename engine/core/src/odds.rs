//! Exact odds, found by running the real rules once for every way that the luck can fall.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::{One, ToPrimitive, Zero};

use crate::{
    Card, Chance, Deck, Rng,
    cards::Suit,
    chance::{Draw, Roll},
};

/// The most ways that are enumerated. Past it, odds are sampled.
pub const BRANCH_LIMIT: usize = 5_000;
const SAMPLES: u32 = 2_000;

pub type Fraction = Ratio<BigUint>;

/// How likely each result of a function is.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread<T> {
    /// The results that can happen, in their own order.
    pub results: Vec<(T, Fraction)>,
    /// False if the function was sampled, having more than [`BRANCH_LIMIT`] ways.
    pub exact: bool,
}

impl<T> Spread<T> {
    /// The chance of any result that passes the test.
    pub fn of(&self, test: impl Fn(&T) -> bool) -> Fraction {
        self.results
            .iter()
            .filter(|(result, _)| test(result))
            .map(|(_, chance)| chance)
            .sum()
    }

    /// The expected value of a score.
    pub fn mean(&self, score: impl Fn(&T) -> f64) -> f64 {
        self.results
            .iter()
            .map(|(result, chance)| score(result) * decimal(chance))
            .sum()
    }

    /// Puts the results into words. `succeeds` picks those that a button counts, and `aim` names
    /// them, as in "to hit".
    pub fn odds(
        &self,
        aim: &str,
        succeeds: impl Fn(&T) -> bool,
        label: impl Fn(&T) -> String,
    ) -> Odds {
        let mut outcomes: Vec<(String, Fraction)> = Vec::new();
        for (result, chance) in &self.results {
            let label = label(result);
            match outcomes.iter_mut().find(|(known, _)| *known == label) {
                Some((_, sum)) => *sum += chance,
                None => outcomes.push((label, chance.clone())),
            }
        }
        Odds {
            aim: aim.to_owned(),
            success: self.of(succeeds),
            risk: Fraction::zero(),
            outcomes,
            exact: self.exact,
        }
    }
}

/// The odds of an attack or spell, as a player is told them.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub aim: String,
    pub success: Fraction,
    /// The chance that the attacker itself is hurt or lost by it.
    pub risk: Fraction,
    pub outcomes: Vec<(String, Fraction)>,
    pub exact: bool,
}

impl Odds {
    /// The odds of an attack whose result needs no luck.
    pub fn certain(aim: &str, succeeds: bool, outcome: &str) -> Odds {
        enumerate(|_| ()).odds(aim, |()| succeeds, |()| outcome.to_owned())
    }

    pub fn risking(self, risk: Fraction) -> Odds {
        Odds { risk, ..self }
    }

    /// "42% to hit".
    pub fn brief(&self) -> String {
        let about = if self.exact { "" } else { "about " };
        format!("{about}{} {}", percent(&self.success), self.aim)
    }

    /// What a button says: "42% hit, 17% risk".
    pub fn terse(&self) -> String {
        let about = if self.exact { "" } else { "~" };
        let aim = self.aim.trim_start_matches("to ");
        let hope = format!("{about}{} {aim}", percent(&self.success));
        if self.risk.is_zero() {
            hope
        } else {
            format!("{hope}, {} risk", percent(&self.risk))
        }
    }

    /// Whether it succeeds at least one time in ten, and is no likelier to hurt the attacker.
    pub fn is_sensible(&self) -> bool {
        self.success >= Fraction::new(1_u8.into(), 10_u8.into()) && self.success >= self.risk
    }

    pub fn is_hopeless(&self) -> bool {
        self.success.is_zero()
    }
}

pub fn decimal(chance: &Fraction) -> f64 {
    chance.to_f64().unwrap_or_default()
}

/// A whole percentage, which is 0% or 100% only for what is impossible or certain.
pub fn percent(chance: &Fraction) -> String {
    match (decimal(chance) * 100.0).round() as u8 {
        0 if !chance.is_zero() => "<1%".to_owned(),
        100 if !chance.is_one() => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// Runs `resolve` for every way that its luck can fall. It must depend on nothing else that changes.
pub fn enumerate<T: Ord>(mut resolve: impl FnMut(&mut dyn Chance) -> T) -> Spread<T> {
    let mut walk = Walk::default();
    // Ways are added up by denominator, since reducing each fraction would take most of the time.
    let mut sums: BTreeMap<T, BTreeMap<BigUint, BigUint>> = BTreeMap::new();
    for _ in 0..BRANCH_LIMIT {
        let result = resolve(&mut walk);
        let (ways, total) = walk.weight();
        *sums.entry(result).or_default().entry(total).or_default() += ways;

        if !walk.advance() {
            return Spread {
                results: sums
                    .into_iter()
                    .map(|(result, parts)| (result, add_up(&parts)))
                    .collect(),
                exact: true,
            };
        }
    }
    sample(resolve)
}

/// The sum of the ways out of each total, with few reductions where one total divides another.
fn add_up(parts: &BTreeMap<BigUint, BigUint>) -> Fraction {
    let (mut sum, mut common) = (BigUint::zero(), BigUint::one());
    for (total, ways) in parts.iter().rev() {
        if !(&common % total).is_zero() {
            (sum, common) = (sum * total, common * total);
        }
        sum += ways * (&common / total);
    }
    Fraction::new(sum, common)
}

fn sample<T: Ord>(mut resolve: impl FnMut(&mut dyn Chance) -> T) -> Spread<T> {
    let mut rng = Rng::new(0);
    let mut counts: BTreeMap<T, u32> = BTreeMap::new();
    for _ in 0..SAMPLES {
        *counts.entry(resolve(&mut rng)).or_default() += 1;
    }
    let share = |count: u32| Fraction::new(count.into(), SAMPLES.into());
    Spread {
        results: counts
            .into_iter()
            .map(|(result, count)| (result, share(count)))
            .collect(),
        exact: false,
    }
}

/// One draw on the current way through the function: its possible results, and which is being tried.
struct Fork {
    branches: Vec<(u32, BigUint)>,
    taken: usize,
    /// The product of the total ways of this fork and all before it.
    total: BigUint,
    /// The product of the ways of the branches taken before this fork.
    before: BigUint,
}

/// A depth-first walk of the tree of draws, replayed from the root for each leaf.
#[derive(Default)]
pub(crate) struct Walk {
    forks: Vec<Fork>,
    depth: usize,
}

impl Walk {
    /// The result to try at this draw. `ways` counts the ways to get each result, from 0 up.
    fn fork(&mut self, ways: impl FnOnce() -> Vec<BigUint>) -> u32 {
        if self.depth == self.forks.len() {
            let branches: Vec<_> = (0..)
                .zip(ways())
                .filter(|(_, ways)| !ways.is_zero())
                .collect();
            let (before, total) = self.weight();
            let total = total * branches.iter().map(|(_, ways)| ways).sum::<BigUint>();
            self.forks.push(Fork {
                branches,
                taken: 0,
                total,
                before,
            });
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        fork.branches[fork.taken].0
    }

    pub(crate) fn weight(&self) -> (BigUint, BigUint) {
        self.forks
            .last()
            .map_or((BigUint::one(), BigUint::one()), |fork| {
                (
                    &fork.before * &fork.branches[fork.taken].1,
                    fork.total.clone(),
                )
            })
    }

    /// Moves to the next leaf, if there is one.
    pub(crate) fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.branches.len() {
                return true;
            }
            self.forks.pop();
        }
        false
    }
}

impl Chance for Walk {
    fn below(&mut self, n: u32) -> u32 {
        self.fork(|| vec![BigUint::one(); n as usize])
    }

    fn weighted(&mut self, counts: &[u32]) -> usize {
        self.fork(|| counts.iter().map(|&count| count.into()).collect()) as usize
    }

    fn best_of(&mut self, deck: &mut Deck, full: Deck, n: u8) -> Draw {
        let best = match self.fork(|| ways_to_best(*deck, full, n.into())) {
            0 => Card::JOKER,
            value => Card::new(value as u8, Suit::Spades),
        };
        Draw { cards: vec![best] }
    }

    fn successes(&mut self, n: u16, need: u8) -> Roll {
        let good = u32::from(7 - need.clamp(1, 7));
        let (n, mut choices) = (u32::from(n), BigUint::one());
        let ways = |k| {
            let ways = &choices * BigUint::from(good).pow(k) * BigUint::from(6 - good).pow(n - k);
            choices = &choices * (n - k) / (k + 1);
            ways
        };
        let successes = self.fork(|| (0..=n).map(ways).collect()) as u16;
        Roll {
            dice: Vec::new(),
            successes,
        }
    }
}

/// The ways for `n` cards to hold a joker (index 0) or to have each best value (1 to 13).
fn ways_to_best(deck: Deck, full: Deck, n: usize) -> Vec<BigUint> {
    let from_deck = n.min(deck.len());
    let from_full = (n - from_deck).min(full.len());
    let ways = |fits: &dyn Fn(&Card) -> bool| {
        choose(deck.iter().filter(fits).count(), from_deck)
            * choose(full.iter().filter(fits).count(), from_full)
    };
    let at_most: Vec<_> = (0..=13)
        .map(|value| ways(&|card| !card.is_joker() && card.value() <= value))
        .collect();

    let joker = ways(&|_| true) - &at_most[13];
    std::iter::once(joker)
        .chain(at_most.windows(2).map(|pair| &pair[1] - &pair[0]))
        .collect()
}

fn choose(n: usize, k: usize) -> BigUint {
    if k > n {
        return BigUint::zero();
    }
    (0..k).fold(BigUint::one(), |ways, i| ways * (n - i) / (i + 1))
}
