//! Exact odds for an attack of many stages, such as a whole unit's fire.
//!
//! [`crate::odds::enumerate`] follows every sequence of draws, and there are too many in a handful
//! of dice. A chain merges the ways that lead to the same state after each stage.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::{
    Chance,
    odds::{Fraction, Spread, Walk},
};

/// The states that the stages so far can have led to, and how likely each is.
#[derive(Clone, Debug)]
pub struct Chain<S> {
    /// The ways to reach each state, out of `total`.
    ways: BTreeMap<S, BigUint>,
    total: BigUint,
}

impl<S: Clone + Ord> Chain<S> {
    pub fn new(start: S) -> Chain<S> {
        Chain {
            ways: BTreeMap::from([(start, BigUint::one())]),
            total: BigUint::one(),
        }
    }

    /// Runs a stage from every state, for every way that its luck can fall. There is no branch
    /// limit, so a stage should draw little.
    pub fn then(&mut self, mut stage: impl FnMut(&mut S, &mut dyn Chance)) {
        let mut leaves = Vec::new();
        let mut common = BigUint::one();
        for (state, before) in std::mem::take(&mut self.ways) {
            let mut walk = Walk::default();
            loop {
                let mut next = state.clone();
                stage(&mut next, &mut walk);
                let (ways, total) = walk.weight();
                if !(&common % &total).is_zero() {
                    // The least common multiple.
                    common *= Fraction::new(common.clone(), total.clone()).denom();
                }
                leaves.push((next, &before * ways, total));
                if !walk.advance() {
                    break;
                }
            }
        }

        for (state, ways, total) in leaves {
            *self.ways.entry(state).or_default() += ways * (&common / total);
        }
        self.total *= common;
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.ways.keys()
    }

    /// How likely each result is, given how to read one from a state.
    pub fn spread<T: Ord>(&self, result: impl Fn(&S) -> T) -> Spread<T> {
        let mut sums: BTreeMap<T, BigUint> = BTreeMap::new();
        for (state, ways) in &self.ways {
            *sums.entry(result(state)).or_default() += ways;
        }
        let share = |(result, ways)| (result, Fraction::new(ways, self.total.clone()));
        Spread {
            results: sums.into_iter().map(share).collect(),
            exact: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds;

    /// Stages of unequal size: an odd total adds a d8, and an even one a d6 or nothing.
    fn stage(total: &mut u8, chance: &mut dyn Chance) {
        if *total % 2 == 1 {
            *total += chance.die(8);
        } else if chance.successes(1, 3).successes == 1 {
            *total += chance.d6();
        }
    }

    #[test]
    fn a_chain_agrees_with_enumerating_the_whole() {
        let mut chain = Chain::new(0);
        (0..4).for_each(|_| chain.then(stage));

        let whole = odds::enumerate(|chance| {
            let mut total = 0;
            (0..4).for_each(|_| stage(&mut total, chance));
            total
        });
        assert!(whole.exact);
        assert_eq!(chain.spread(|&total| total), whole);
    }
}
