//! Reads a target, and settles whether it is for each die or for the total.

use sandtable_core::Refusal;

use super::{Reader, plain::Plain, sum::Terms, tokens::ambiguous};
use crate::{
    dice::{
        expression::{Comparison, Expression, Hits, Target},
        pool::Pool,
    },
    model::fault::refuse,
};

pub(super) const AGAINST: [&str; 4] = ["vs", "v", "versus", "against"];
const DIFFICULTIES: [&str; 2] = ["dc", "ac"];
/// Words that a bare number can follow as a score to reach.
const NEEDS: [&str; 7] = ["t", "tn", "target", "@", "need", "needs", "needing"];
const FILLERS: [&str; 6] = ["to", "hit", "hits", "hitting", "on", "at"];
const COMPARISONS: [(&str, Comparison); 7] = [
    (">=", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    (">", Comparison::Over),
    ("over", Comparison::Over),
    ("<", Comparison::Under),
    ("under", Comparison::Under),
    ("=", Comparison::Exactly),
];

/// What the words before a target say that it is for.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Each,
    Total,
    /// "vs 8": the total, unless that is absurd.
    Likely,
    Unsaid,
}

impl Reader<'_> {
    /// ">=4", if a comparison comes next.
    pub(super) fn comparison(&mut self) -> Result<Option<Target>, Refusal> {
        let is_negative = self.tokens.peek(1) == "-" && self.tokens.is_number(2);
        if !self.tokens.is_number(1) && !is_negative {
            return Ok(None);
        }
        let comparison = self.tokens.take_from(&COMPARISONS);
        let target = comparison.map(|comparison| Ok(Target(comparison, self.score()?)));
        target.transpose()
    }

    /// Whether "4+", "3-" or "4 or more" comes next.
    pub(super) fn is_score_plus(&self) -> bool {
        let tokens = &self.tokens;
        let is_signed = ["+", "-"].contains(&tokens.peek(1)) && tokens.is_joined(1);
        let is_sum = tokens.is_joined(2) && self.starts_sum(2);
        let is_worded = tokens.peek(1) == "or" && ["more", "less"].contains(&tokens.peek(2));
        tokens.is_number(0) && (is_signed && !is_sum || is_worded)
    }

    pub(super) fn score_plus(&mut self) -> Result<Target, Refusal> {
        let score = self.score()?;
        self.tokens.take(&["or"]);
        let is_low = self.tokens.take(&["-", "less"]);
        if is_low {
            return Ok(Target(Comparison::AtMost, score));
        }
        self.tokens.take(&["+", "more"]);
        Ok(Target(Comparison::AtLeast, score))
    }

    /// A target in any of its spellings, if one comes next.
    fn any_target(&mut self) -> Result<Option<(Scope, Target)>, Refusal> {
        let start = self.tokens.at;
        if ["t", "v"].contains(&self.tokens.peek(0)) {
            self.refuse_place()?;
        }
        let scopes = [
            ("each", Scope::Each),
            ("cs", Scope::Each),
            ("total", Scope::Total),
            ("sum", Scope::Total),
        ];
        let said = self.tokens.take_from(&scopes);
        let is_against = self.tokens.take(&AGAINST) | self.tokens.take(&DIFFICULTIES);
        let is_needed = self.tokens.take(&NEEDS);
        while self.tokens.take(&FILLERS) {}

        let scope = said.unwrap_or(Scope::Unsaid);
        let is_bare = self.tokens.is_number(0) && self.tokens.peek(1) != "d";
        if let Some(target) = self.comparison()? {
            Ok(Some((scope, target)))
        } else if self.is_score_plus() {
            Ok(Some((scope, self.score_plus()?)))
        } else if is_bare && (is_against || is_needed) {
            let scope = said.unwrap_or(if is_against { Scope::Likely } else { scope });
            Ok(Some((scope, Target(Comparison::AtLeast, self.score()?))))
        } else {
            self.tokens.at = start;
            Ok(None)
        }
    }

    /// Reads any target after these terms. One for each die makes them a count of hits, and one for
    /// their total is returned.
    pub(super) fn target(&mut self, terms: &mut Terms) -> Result<Option<Target>, Refusal> {
        let start = self.tokens.behind();
        let Some((scope, target)) = self.any_target()? else {
            return Ok(None);
        };
        let end = self.tokens.behind();
        let is_wargamers = self.tokens.typed[..end].ends_with('+');

        // In "5d6>=4 - 3d8>=5" the second target is for the second handful alone.
        let follows_hits = terms.iter().any(|(_, term)| term.counts_hits());
        let plain = match &terms[terms.len() - 1] {
            (_, last) if follows_hits => Plain::default().add(&[(false, last.clone())]),
            _ => Plain::default().add(terms),
        };
        let Some(mut plain) = plain.filter(|plain| !plain.pools.is_empty()) else {
            if scope == Scope::Each {
                refuse!("Hits are counted among dice that are added, as in 5d6+3d8>=4.");
            }
            return self.end_with(target).map(Some);
        };

        let modifiers = self.tokens.at;
        let each = plain.for_each(target);
        for pool in &mut plain.pools {
            self.tokens.at = modifiers;
            while self.modifier(pool, Some(each))? {}
        }
        let is_modified = self.tokens.at != modifiers;

        let handfuls = plain.pools.len();
        let dice: u64 = plain.pools.iter().map(|pool| u64::from(pool.kept())).sum();
        let goes_on = self.is_arithmetic_next() || self.depth > 0 || is_modified;
        let is_one_die = dice == 1 && plain.pools[0].explode.is_empty();
        let leans_to_total = scope == Scope::Likely || plain.modifier.is_some();
        let is_for_each = match (scope, plain.in_doubt(target)) {
            (Scope::Each, _) => Some(true),
            (Scope::Total, _) | (_, 0) => Some(false),
            _ if leans_to_total && dice > 1 && plain.is_foregone(target) => None,
            _ if leans_to_total => Some(false),
            _ if is_one_die => Some(goes_on || follows_hits || self.tokens.peek(0) == "then"),
            (_, doubtful) => (doubtful == handfuls).then_some(true),
        };
        let spelled = |words: String| self.tokens.respelled(start..end, &words);
        match is_for_each {
            None => Err(ambiguous([
                (spelled(format!(" each{}", target.notation())), "count hits"),
                (
                    spelled(format!(" total{}", target.notation())),
                    "test the total",
                ),
            ])),
            Some(false) if is_modified => {
                refuse!("Put rerolls and the like before a total's target, as in 2d6ro1>=8.")
            }
            Some(false) => self.end_with(target).map(Some),
            Some(true) => {
                let hits = self.hits(plain.pools, each)?;
                if is_wargamers {
                    self.refuse_loose_modifier(start, target)?;
                }
                let is_minus = follows_hits && terms.pop().is_some_and(|(is_minus, _)| is_minus);
                if !follows_hits {
                    terms.clear();
                }
                terms.push((is_minus, self.factors(Expression::Hits(hits))?));
                self.target(terms)
            }
        }
    }

    fn is_arithmetic_next(&self) -> bool {
        ["+", "-", "*", "/", "//"].contains(&self.tokens.peek(0)) && self.starts_sum(1)
    }

    /// Nothing may be added after a total's target, as it might be meant for either.
    fn end_with(&mut self, target: Target) -> Result<Target, Refusal> {
        if self.is_arithmetic_next() {
            refuse!(
                "That could change the roll or its target. Write 2d6+1>=8 for the one, or 2d6>=9 for the other."
            );
        }
        Ok(target)
    }

    /// In "10d6 4+ +1", a wargamer's +1 is as likely to be for each die as for the hits.
    fn refuse_loose_modifier(&mut self, start: usize, target: Target) -> Result<(), Refusal> {
        let tokens = &self.tokens;
        if !self.is_arithmetic_next() || !tokens.is_number(1) || tokens.peek(2) == "d" {
            return Ok(());
        }
        let (sign, number) = (tokens.peek(0).to_owned(), tokens.peek(1).to_owned());
        if !["+", "-"].contains(&&*sign) {
            return Ok(());
        }
        self.tokens.at += 2;
        let (target, end) = (target.notation(), self.tokens.behind());
        let spelled = |words: String| self.tokens.respelled(start..end, &words);
        Err(ambiguous([
            (
                spelled(format!("{sign}{number} each{target}")),
                "change each die",
            ),
            (
                spelled(format!("{target}{sign}{number}")),
                "change the hits",
            ),
        ]))
    }

    /// Reads what may follow a target for each die: "f1" and "then 4+".
    fn hits(&mut self, pools: Vec<Pool>, target: Target) -> Result<Hits, Refusal> {
        let mut hits = Hits {
            pools,
            target,
            botch: None,
            then: Vec::new(),
        };
        if self.tokens.peek(0) == "f" && self.tokens.is_joined(1) {
            self.refuse_place()?;
            self.tokens.at += 1;
            hits.botch = match self.comparison()? {
                None => Some(Target(Comparison::AtMost, self.score()?)),
                botch => botch,
            };
        }
        loop {
            let (start, end) = (self.tokens.at, self.tokens.behind());
            if self.is_score_plus() {
                let spelled = |word| self.tokens.respelled(end..end, word);
                return Err(ambiguous([
                    (spelled(" then"), "roll the hits again"),
                    (spelled(" total"), "need so many hits"),
                ]));
            }
            let next = match self.tokens.take(&["then"]) {
                true => self.any_target()?,
                false => None,
            };
            let Some((_, target)) = next else {
                self.tokens.at = start;
                return Ok(hits);
            };
            if hits
                .pools
                .iter()
                .any(|pool| pool.faces != hits.pools[0].faces)
            {
                refuse!("Hits can be rolled again only if all the dice are alike.");
            }
            hits.then.push(target);
        }
    }
}

impl Target {
    fn notation(self) -> String {
        let spelling = COMPARISONS.iter().find(|(_, known)| *known == self.0);
        format!("{}{}", spelling.map_or("", |(sign, _)| sign), self.1)
    }
}
