//! What the computer has learned by playing: two small networks for a ruleset.
//!
//! The ruleset lists the orders worth a thought, each with its own score and some facts about it.
//! One network corrects the scores from the facts, and the other tells who is winning.

mod critic;
mod lesson;
mod net;
mod taste;
mod training;

pub use critic::Portents;
use sandtable_core::{Rng, Ruleset, Side, snapshot};
use serde::{Deserialize, Serialize};
pub use training::{Course, Progress};

use self::{critic::Critic, net::Net, taste::Taste};
use crate::playout::reward;

/// From -1 to 1 and in proportion when small, so that a large number can serve as a fact.
pub fn squash(value: f32, half: f32) -> f32 {
    value / (half + value.abs())
}

/// A ruleset that has an [`Instinct`].
pub trait Schooled: Ruleset {
    /// The instinct that the computer plays with.
    fn instinct() -> &'static Instinct;

    /// The orders worth a thought for a due seat. All are legal, and any choice among them must
    /// bring the game to an end.
    fn slate(
        &self,
        view: &Self::View,
        weights: &Self::Weights,
        rng: &mut Rng,
    ) -> Slate<Self::Order>;

    /// Facts that bear on whether a side will win an imagined game.
    fn portents(&self, state: &Self::State, side: Side) -> Portents;
}

/// Some orders, each with a score and with the same number of facts.
pub struct Slate<O> {
    orders: Vec<O>,
    /// The logarithm of how often each would be tried by a pupil that had learned nothing.
    scores: Vec<f32>,
    facts: Vec<f32>,
}

impl<O> Default for Slate<O> {
    fn default() -> Self {
        Slate {
            orders: Vec::new(),
            scores: Vec::new(),
            facts: Vec::new(),
        }
    }
}

impl<O> Slate<O> {
    /// An order that needs no thought.
    pub fn only(order: O) -> Slate<O> {
        let mut slate = Slate::default();
        slate.offer(order, 0.0, &[]);
        slate
    }

    pub fn offer(&mut self, order: O, score: f32, facts: &[&[f32]]) {
        self.orders.push(order);
        self.scores.push(score);
        for group in facts {
            self.facts.extend_from_slice(group);
        }
    }

    fn is_choice(&self) -> bool {
        self.orders.len() > 1
    }

    /// Each order's score, as an instinct corrects it.
    fn likings(&self, instinct: Option<&Instinct>) -> impl Iterator<Item = f32> {
        let instinct = instinct.filter(|_| self.is_choice());
        let leanings = instinct.map_or(vec![0.0; self.scores.len()], |it| {
            it.taste.leanings(&self.facts)
        });
        self.scores
            .iter()
            .zip(leanings)
            .map(|(score, leaning)| score + leaning)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Instinct {
    taste: Taste,
    critic: Critic,
}

/// The critic's last facts about a table say whether the enemy is `greedy` or `random`. In play it is neither.
const STRANGER: [f32; 2] = [0.0; 2];

const SHORTLIST: usize = 5;

impl Instinct {
    /// # Panics
    /// If the bytes are not from [`Instinct::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Instinct {
        snapshot::read(bytes).expect("an instinct's file is written by its training")
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        snapshot::write(self)
    }

    fn nets(&mut self) -> [&mut Net; 3] {
        let Critic { eye, mind, .. } = &mut self.critic;
        [&mut self.taste.net, eye, mind]
    }

    /// A slate's orders, the best first.
    fn rank<O>(&self, slate: Slate<O>) -> impl Iterator<Item = O> + use<O> {
        let likings: Vec<f32> = slate.likings(Some(self)).collect();
        let mut ranked: Vec<(f32, O)> = likings.into_iter().zip(slate.orders).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, order)| order)
    }

    pub fn best<O>(&self, slate: Slate<O>) -> O {
        self.rank(slate).next().expect("a slate is never empty")
    }

    /// The best few orders of a slate, for the search to try.
    pub fn shortlist<O>(&self, slate: Slate<O>) -> Vec<O> {
        self.rank(slate).take(SHORTLIST).collect()
    }

    /// From 0 to 1, a side's chance of winning an imagined game.
    pub fn prospects<R: Schooled>(&self, rules: &R, state: &R::State, side: Side) -> f32 {
        if let Some(outcome) = rules.outcome(state) {
            return reward(outcome.verdict, side);
        }
        let portents = rules.portents(state, side).and(&STRANGER);
        self.critic.consider(&portents).hopes()[0]
    }
}
