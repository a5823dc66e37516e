//! One game of a pupil's, and what it teaches.
//!
//! The pupil tries each order of a slate in proportion to its liking, and an order is encouraged by
//! how far the game then went better than the critic expected. Most of that would be luck, so each
//! order that draws any is also carried out with other luck, and only the average counts.

use sandtable_core::{Chance, Luck, Rng, Side, Step, weights::Weights};

use super::{Instinct, STRANGER, Schooled, Slate, logistic};
use crate::{
    Player,
    playout::{play_by, reward},
};

/// How many times an order's luck is drawn again.
const RETRIALS: usize = 3;
/// What it costs, in wins, to stray from the ruleset's own scores. This keeps the pupil curious.
const LOYALTY: f32 = 0.001;
/// An order that is less likely than this teaches nothing unless it is chosen.
const UNLIKELY: f32 = 0.002;

pub struct Lesson<'a, R> {
    pub rules: &'a R,
    pub side: Side,
    /// `None` is the pupil itself.
    pub partner: Option<Player>,
    pub seed: u64,
    /// As [`Course::hindsight`](super::Course::hindsight).
    pub hindsight: f32,
}

/// Rows of facts, and how hard to raise a network's answer to each.
#[derive(Default)]
pub struct Urges {
    pub facts: Vec<f32>,
    pub urges: Vec<f32>,
}

pub struct Marks {
    pub taste: Urges,
    pub critic: Urges,
    /// The pupil's reward, less what the critic puts down to luck.
    pub merit: f32,
}

/// A position, as the critic is to see it.
enum Glimpse {
    Over(f32),
    Open(Vec<f32>),
}

/// One order of either side's.
struct Moment {
    before: Vec<f32>,
    /// What it led to with other luck.
    retrials: Vec<Glimpse>,
    /// For each likely order of the pupil's: the urge for each win gained, and the urge of loyalty.
    slopes: Vec<[f32; 2]>,
}

/// Luck that notes whether it was asked for.
struct Spare(Rng, bool);

impl Luck for Spare {
    fn stream(&mut self, _: u16) -> &mut dyn Chance {
        self.1 = true;
        &mut self.0
    }
}

impl<R: Schooled<Plan: Clone>> Lesson<'_, R> {
    /// With no instinct yet, the pupil goes by the slate's scores and expects an even game.
    pub fn take(&self, instinct: Option<&Instinct>) -> Marks {
        let (rules, lineup) = (self.rules, self.rules.lineup());
        let (mut taste, mut moments) = (Urges::default(), Vec::new());
        let played = play_by(rules, self.seed, None, |state, view, seat, rng| {
            let mut slopes = Vec::new();
            let slate = |rng: &mut Rng| rules.slate(view, &R::Weights::TUNED, rng);
            let order = match (self.partner, instinct) {
                _ if lineup.side_of(seat) == self.side => {
                    explore(slate(rng), instinct, &mut taste.facts, &mut slopes, rng)
                }
                (None, Some(instinct)) => instinct.best(slate(rng)),
                (partner, _) => (partner.unwrap_or(Player::Greedy)).decide(rules, view, seat, rng),
            };
            let plan = rules.check(view, &order).ok();
            moments.push(Moment {
                before: self.portents(state),
                retrials: plan.map_or(Vec::new(), |plan| self.retry(state, plan, rng)),
                slopes,
            });
            order
        });
        let result = reward(played.outcome.verdict, self.side);
        mark(&moments, result, self.hindsight, instinct, taste)
    }

    fn portents(&self, state: &R::State) -> Vec<f32> {
        let mut portents = self.rules.portents(state, self.side);
        portents.extend(match self.partner {
            None => STRANGER,
            Some(partner) => [Player::Greedy, Player::Random].map(|it| f32::from(it == partner)),
        });
        portents
    }

    fn retry(&self, state: &R::State, plan: R::Plan, rng: &mut Rng) -> Vec<Glimpse> {
        let mut luck = Spare(rng.fork(), false);
        let retrial = |_| {
            let mut state = state.clone();
            (self.rules).apply(&mut state, plan.clone(), &mut Step::silent(&mut luck));
            luck.1.then(|| match self.rules.outcome(&state) {
                Some(outcome) => Glimpse::Over(reward(outcome.verdict, self.side)),
                None => Glimpse::Open(self.portents(&state)),
            })
        };
        (0..RETRIALS).map_while(retrial).collect()
    }
}

/// Picks an order at random by the pupil's liking, and notes the facts and slopes of the likely ones.
fn explore<O>(
    mut slate: Slate<O>,
    instinct: Option<&Instinct>,
    facts: &mut Vec<f32>,
    slopes: &mut Vec<[f32; 2]>,
    rng: &mut Rng,
) -> O {
    if !slate.is_choice() {
        return slate.orders.swap_remove(0);
    }
    let count = slate.orders.len();
    let leanings = instinct.map_or(vec![0.0; count], |it| it.taste.answer(&slate.facts));
    let likings = slate.scores.iter().zip(&leanings).map(|(a, b)| a + b);
    let top = likings.clone().fold(f32::MIN, f32::max);
    let shares: Vec<f32> = likings.map(|liking| (liking - top).exp()).collect();
    let total: f32 = shares.iter().sum();

    let mut draw = rng.fraction() * total;
    let is_drawn = |share: &f32| {
        draw -= share;
        draw < 0.0
    };
    let chosen = shares.iter().position(is_drawn).unwrap_or(count - 1);

    let usual = shares
        .iter()
        .zip(&leanings)
        .map(|(a, b)| a * b)
        .sum::<f32>()
        / total;
    let rows = slate.facts.chunks(slate.facts.len() / count);
    for (index, row) in rows.enumerate() {
        let chance = shares[index] / total;
        if chance > UNLIKELY || index == chosen {
            facts.extend(row);
            let loyalty = LOYALTY * chance * (usual - leanings[index]);
            slopes.push([f32::from(index == chosen) - chance, loyalty]);
        }
    }
    slate.orders.swap_remove(chosen)
}

/// Goes back through a game, sharing out the credit for its result.
fn mark(
    moments: &[Moment],
    result: f32,
    hindsight: f32,
    instinct: Option<&Instinct>,
    mut taste: Urges,
) -> Marks {
    let hopes = |facts: &[f32], rows| match instinct {
        Some(instinct) => (instinct.critic.answer(facts).into_iter().map(logistic)).collect(),
        None => vec![0.5; rows],
    };
    let facts: Vec<f32> = moments.iter().flat_map(|it| &it.before).copied().collect();
    let before = hopes(&facts, moments.len());

    let retrials = moments.iter().flat_map(|moment| &moment.retrials);
    let open = retrials.filter_map(|glimpse| match glimpse {
        Glimpse::Open(portents) => Some(&portents[..]),
        Glimpse::Over(_) => None,
    });
    let open: Vec<&[f32]> = open.collect();
    let mut retried = hopes(&open.concat(), open.len());

    let (mut after, mut gain, mut merit) = (result, 0.0, before[0]);
    let mut gains = vec![0.0; moments.len()];
    for (index, moment) in moments.iter().enumerate().rev() {
        let others = moment.retrials.iter().map(|glimpse| match glimpse {
            Glimpse::Over(reward) => *reward,
            Glimpse::Open(_) => retried.pop().expect("each open retrial was judged"),
        });
        let mean = (after + others.sum::<f32>()) / (1 + moment.retrials.len()) as f32;
        after = before[index];
        merit += mean - after;
        gain = mean - after + hindsight * gain;
        gains[index] = gain;
    }

    for (moment, gain) in moments.iter().zip(&gains) {
        let urge = |[slope, loyalty]: &[f32; 2]| slope * gain + loyalty;
        taste.urges.extend(moment.slopes.iter().map(urge));
    }
    Marks {
        taste,
        critic: Urges {
            facts,
            urges: gains,
        },
        merit,
    }
}

#[cfg(test)]
mod tests {
    use super::{super::net::Net, *};

    /// The order with the worse score is the one that wins.
    fn slate() -> Slate<bool> {
        let mut slate = Slate::default();
        slate.offer(false, 0.0, &[&[0.0]]);
        slate.offer(true, -2.0, &[&[1.0]]);
        slate
    }

    #[test]
    fn a_pupil_comes_to_like_what_wins_and_to_expect_it() {
        let rng = &mut Rng::new(1);
        let [taste, critic] = [(); 2].map(|()| Net::new(&[0.0, 1.0], 1, rng));
        let mut instinct = Instinct { taste, critic };
        assert!(!instinct.best(slate()));

        for _ in 0..400 {
            let (mut taste, mut slopes) = (Urges::default(), Vec::new());
            let wins = explore(slate(), Some(&instinct), &mut taste.facts, &mut slopes, rng);
            let moment = Moment {
                before: vec![1.0],
                retrials: Vec::new(),
                slopes,
            };
            let marks = mark(&[moment], wins.into(), 1.0, Some(&instinct), taste);
            for (net, marks) in [
                (&mut instinct.taste, marks.taste),
                (&mut instinct.critic, marks.critic),
            ] {
                let slopes = net.slopes(&marks.facts, &marks.urges);
                (net.weights.iter_mut().zip(slopes)).for_each(|(it, slope)| *it += 0.05 * slope);
            }
        }
        assert!(instinct.best(slate()));
        assert!(logistic(instinct.critic.answer(&[1.0])[0]) > 0.9);
    }

    #[test]
    fn luck_earns_no_credit() {
        let moment = Moment {
            before: vec![1.0],
            retrials: [0.0, 0.0, 1.0].map(Glimpse::Over).into(),
            slopes: vec![[1.0, 0.0]],
        };
        let marks = mark(&[moment], 1.0, 1.0, None, Urges::default());
        assert_eq!((marks.merit, marks.taste.urges), (0.5, vec![0.0]));
    }
}
