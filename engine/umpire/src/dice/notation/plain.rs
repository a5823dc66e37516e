//! A sum of handfuls and whole numbers, and what a target could mean for it.

use crate::dice::{
    expression::{Expression, Target},
    pool::{Explosion, Pool},
};

/// Only such a sum can be counted for hits.
#[derive(Default)]
pub struct Plain {
    pub pools: Vec<Pool>,
    pub modifier: Option<i64>,
}

impl Plain {
    pub fn add(mut self, terms: &[(bool, Expression)]) -> Option<Plain> {
        for term in terms {
            match term {
                (false, Expression::Dice(pool)) => self.pools.push(pool.clone()),
                (false, Expression::Sum(terms)) => self = self.add(terms)?,
                (false, Expression::Brackets(inner)) => {
                    self = self.add(&[(false, *inner.clone())])?
                }
                (is_minus, Expression::Number(number)) if number.is_integer() => {
                    let number = number.to_integer() as i64;
                    *self.modifier.get_or_insert(0) += if *is_minus { -number } else { number };
                }
                _ => return None,
            }
        }
        Some(self)
    }

    /// What each die needs, if the modifier is for each.
    pub fn for_each(&self, target: Target) -> Target {
        Target(target.0, target.1 - self.modifier.unwrap_or(0))
    }

    /// Whether the total cannot both meet the target and miss it.
    pub fn is_foregone(&self, target: Target) -> bool {
        let total = |face: fn(&Pool) -> i64| -> i64 {
            let totals = (self.pools.iter()).map(|pool| face(pool) * i64::from(pool.kept()));
            totals.sum()
        };
        let explodes = self.pools.iter().any(|pool| !pool.explode.is_empty());
        let most = if explodes {
            i64::MAX
        } else {
            total(Pool::highest)
        };
        !is_in_doubt(self.for_each(target), total(Pool::lowest), most)
    }

    /// How many of the handfuls have dice that can both reach the target and miss it.
    pub fn in_doubt(&self, target: Target) -> usize {
        let doubts = |pool: &&Pool| {
            let most = match pool.explosion {
                Explosion::Compound => i64::MAX,
                _ => pool.highest(),
            };
            is_in_doubt(self.for_each(target), pool.lowest(), most)
        };
        self.pools.iter().filter(doubts).count()
    }
}

fn is_in_doubt(target: Target, least: i64, most: i64) -> bool {
    let scores = [least, target.1.clamp(least, most), most];
    let met = scores.map(|score| target.is_hit_by(score));
    met.contains(&true) && met.contains(&false)
}
