//! Reads which faces of a die are rerolled, and which explode.

use sandtable_core::Refusal;

use super::{Reader, tokens::ambiguous};
use crate::{
    dice::{
        expression::{Comparison, Target},
        pool::{Explosion, Pool},
    },
    model::fault::refuse,
};

impl Reader<'_> {
    /// "!", "!!", "!p", "e6", "e>=5" or "exploding 6s".
    pub(super) fn explosion(&mut self, pool: &mut Pool) -> Result<bool, Refusal> {
        let (start, sign) = (self.tokens.here(), self.tokens.peek(0).to_owned());
        let spellings = ["!", "!!", "e", "ie", "explode", "exploding"];
        if !self.tokens.take(&spellings) {
            return Ok(false);
        }
        if sign == "!!" {
            pool.explosion = Explosion::Compound;
        } else if self.tokens.is_joined(0) && self.tokens.take(&["p"]) {
            pool.explosion = Explosion::Penetrate;
        }

        let end = self.tokens.behind();
        let target = match &*sign {
            "e" | "ie" => self.faces_meant(">=", |face| face == pool.highest())?,
            "explode" | "exploding" => self.faces_in_words()?,
            _ if self.tokens.is_joined(0) && self.tokens.is_number(0) => {
                Some(Target(Comparison::Exactly, self.score()?))
            }
            // "!>=5" counts hits. Other bots read "!>5" as the faces that explode.
            "!" if self.tokens.is_joined(0) && [">", "<", "="].contains(&self.tokens.peek(0)) => {
                return Err(ambiguous([
                    (self.tokens.respelled(start..end, "e"), "explode those dice"),
                    (self.tokens.respelled(start..end, "! each"), "count them"),
                ]));
            }
            _ => None,
        };
        let target = target.unwrap_or(Target(Comparison::Exactly, pool.highest()));
        pool.explode = also(
            pool,
            &pool.explode,
            |face| target.is_hit_by(face),
            "explode",
        )?;
        Ok(true)
    }

    /// "r1", "ro<=2", "reroll 1s and 2s" or "reroll misses".
    pub(super) fn reroll(
        &mut self,
        pool: &mut Pool,
        needed: Option<Target>,
    ) -> Result<bool, Refusal> {
        let (start, sign) = (self.tokens.at, self.tokens.peek(0).to_owned());
        let mut targets = Vec::new();
        if self.tokens.take(&["r", "rr", "ir", "ro"]) {
            let is_rerolled =
                |face| pool.reroll_once.contains(face) || pool.reroll_always.contains(face);
            let is_lowest_left = |face| (pool.faces.iter()).all(|f| *f >= face || is_rerolled(f));
            let target = self.faces_meant("<=", is_lowest_left)?;
            targets.push(target.unwrap_or(Target(Comparison::Exactly, pool.lowest())));
        } else if self.tokens.take(&["reroll", "rerolling"]) {
            if let Some(needed) = needed
                && self.tokens.take(&["misses", "fails", "failures", "failed"])
            {
                if pool.faces_where(|face| needed.is_hit_by(face)).is_empty() {
                    refuse!(
                        "Misses are rerolled only when hits are counted, as in 10d6 4+ reroll misses."
                    );
                }
                let misses = |face| !needed.is_hit_by(face);
                pool.reroll_once = also(pool, &pool.reroll_once, misses, "be rerolled")?;
                return Ok(true);
            }
            targets.extend(self.faces_in_words()?);
            while self.tokens.is_number(1) && self.tokens.take(&["and", "&"]) {
                targets.extend(self.faces_in_words()?);
            }
        }
        if targets.is_empty() {
            self.tokens.at = start;
            return Ok(false);
        }

        let is_named = |face| targets.iter().any(|target| target.is_hit_by(face));
        if ["r", "rr", "ir"].contains(&&*sign) {
            pool.reroll_always = also(pool, &pool.reroll_always, is_named, "be rerolled")?;
        } else {
            pool.reroll_once = also(pool, &pool.reroll_once, is_named, "be rerolled")?;
        }
        Ok(true)
    }

    /// The faces after "r" or "e". Bots differ on whether a bare number takes in those `beyond` it,
    /// so it must be one that `is_clear` either way.
    fn faces_meant(
        &mut self,
        beyond: &str,
        is_clear: impl Fn(i64) -> bool,
    ) -> Result<Option<Target>, Refusal> {
        if !self.tokens.is_joined(0) || !self.tokens.is_number(0) {
            return match self.tokens.is_joined(0) {
                true => self.comparison(),
                false => Ok(None),
            };
        }
        let (start, face) = (self.tokens.here(), self.score()?);
        if !is_clear(face) {
            let spelled = |sign| self.tokens.respelled(start..start, sign);
            return Err(ambiguous([
                (spelled("="), "mean that face alone"),
                (spelled(beyond), "take in those beyond it"),
            ]));
        }
        Ok(Some(Target(Comparison::Exactly, face)))
    }

    /// "ones", "1s", "on 6" or "on 5+".
    fn faces_in_words(&mut self) -> Result<Option<Target>, Refusal> {
        if let Some(face) = self.tokens.take_from(&[("ones", 1), ("sixes", 6)]) {
            return Ok(Some(Target(Comparison::Exactly, face)));
        }
        let has_on = self.tokens.is_number(1) && self.tokens.take(&["on"]);
        if self.is_score_plus() {
            // "exploding 4+" leaves its target to be read.
            return has_on.then(|| self.score_plus()).transpose();
        }
        if !self.tokens.is_number(0) {
            return Ok(None);
        }
        let face = self.score()?;
        self.tokens.take(&["'", "’"]);
        self.tokens.take(&["s"]);
        Ok(Some(Target(Comparison::Exactly, face)))
    }
}

/// These faces of a die and those that pass a test, which must be some and not make all.
fn also(
    pool: &Pool,
    faces: &[i64],
    test: impl Fn(i64) -> bool,
    deed: &str,
) -> Result<Vec<i64>, Refusal> {
    let all = pool.faces_where(|face| test(face) || faces.binary_search(&face).is_ok());
    if pool.faces_where(test).is_empty() {
        refuse!("No face of that die would {deed}. Name one that it has.");
    }
    if all.len() == pool.faces.len() {
        refuse!("Every face of that die would {deed}. Name fewer.");
    }
    Ok(all)
}
