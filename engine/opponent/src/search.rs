//! The search: a race between the order that the ruleset judges best and its rivals, through a series of imagined worlds.
//!
//! Each order is measured by its lead over the favourite in the same world. The field is halved as the
//! budget is spent, and the favourite stands unless the evidence is against it.

use std::time::Instant;

use sandtable_core::{Rng, Ruleset, Seat, ruleset::Horizon, weights::Weights};

use crate::{Think, world::World};

/// How many standard errors make a lead or a deficit clear.
const CLEAR: f32 = 3.0;
/// How many it takes to leave the favourite.
const EVIDENCE: f32 = 2.0;
/// The fewest worlds from which anything is clear.
const FEWEST_WORLDS: f32 = 8.0;
/// A difference in prospects that is not worth thinking about.
const TRIFLE: f32 = 0.002;

/// An order, and its leads over the favourite so far.
struct Rival<O> {
    order: O,
    worlds: f32,
    sum: f32,
    squares: f32,
}

impl<O> Rival<O> {
    fn add(&mut self, lead: f32) {
        self.worlds += 1.0;
        self.sum += lead;
        self.squares += lead * lead;
    }

    /// Its mean lead, plus so many standard errors.
    fn lead(&self, errors: f32) -> f32 {
        let mean = self.sum / self.worlds.max(1.0);
        let variance = (self.squares - self.sum * mean).max(0.0) / (self.worlds - 1.0).max(1.0);
        mean + errors * (variance / self.worlds.max(1.0)).sqrt()
    }
}

struct Budget {
    think: Think,
    start: Instant,
    playouts: u32,
}

impl Budget {
    /// The share that is gone, which is 1 or more when it all is.
    fn spent(&self) -> f32 {
        let time =
            (self.think.time).map_or(0.0, |time| self.start.elapsed().div_duration_f32(time));
        time.max(self.playouts as f32 / self.think.playouts as f32)
    }

    /// Pays for a playout, if there is anything left.
    fn pay(&mut self) -> Option<()> {
        (self.spent() < 1.0).then(|| self.playouts += 1)
    }

    /// When a share of the time that is left will have gone.
    fn deadline(&self, share: f32) -> Option<Instant> {
        let left = self.think.time?.saturating_sub(self.start.elapsed());
        Some(Instant::now() + left.mul_f32(share))
    }
}

pub(crate) fn best_order<R: Ruleset>(
    rules: &R,
    view: &R::View,
    seat: Seat,
    horizon: Horizon,
    think: Think,
    rng: &mut Rng,
) -> R::Order {
    let mut budget = Budget {
        think,
        start: Instant::now(),
        playouts: 0,
    };
    let usual = rules.judge(view, &R::Weights::TUNED, rng);
    if think.playouts == 0 {
        return usual;
    }
    let mut rivals: Vec<Rival<R::Order>> = Vec::new();
    for order in rules.candidates(view, rng) {
        if order != usual && rivals.iter().all(|rival| rival.order != order) {
            rivals.push(Rival {
                order,
                worlds: 0.0,
                sum: 0.0,
                squares: 0.0,
            });
        }
    }

    let (lineup, field) = (rules.lineup(), rivals.len() as f32);
    // With fewer playouts than this, no rival could prove itself.
    let least = field + 2.0 * FEWEST_WORLDS;
    if (think.playouts as f32) < least {
        return usual;
    }
    let mut race = || {
        while !is_settled(&rivals) {
            // On a large board, the first playout shows that they are too dear.
            let share = if budget.playouts == 0 {
                1.0 / least
            } else {
                1.0
            };
            budget.pay()?;
            let mut world = World::imagine(rules, &lineup, view, rng);
            let par = world.play(view, seat, &usual, horizon, budget.deadline(share))?;
            for rival in &mut rivals {
                budget.pay()?;
                let prospects = world.play(view, seat, &rival.order, horizon, budget.deadline(1.0));
                rival.add(prospects? - par);
            }

            rivals.retain(|rival| rival.worlds < FEWEST_WORLDS || rival.lead(CLEAR) > TRIFLE);
            rivals.sort_by(|a, b| b.lead(0.0).total_cmp(&a.lead(0.0)));
            // Equal shares of the budget halve the field, until one rival is left for the last.
            let places = (2.0 * field).powf(1.0 - budget.spent()) / 1.5;
            rivals.truncate((places.round() as usize).max(1));
        }
        Some(())
    };
    race();

    let proven = rivals
        .into_iter()
        .filter(|rival| rival.worlds >= FEWEST_WORLDS)
        .map(|rival| (rival.lead(-EVIDENCE), rival.order))
        .filter(|&(lead, _)| lead > TRIFLE);
    proven
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(usual, |(_, order)| order)
}

/// Whether no rival is left, or the first is clearly as good as any and better than the favourite.
fn is_settled<O>(rivals: &[Rival<O>]) -> bool {
    rivals.split_first().is_none_or(|(best, others)| {
        let least = best.lead(-CLEAR);
        best.worlds >= FEWEST_WORLDS
            && least > TRIFLE
            && others
                .iter()
                .all(|other| other.lead(CLEAR) < least + TRIFLE)
    })
}
