//! One game of a pupil's, and what it teaches.
//!
//! The pupil tries each order of a slate in proportion to its liking, and an order is encouraged by
//! how far the game then went better than the critic expected. Most of that would be luck, so each
//! order that draws any is also carried out with other luck, and only the average counts.

use sandtable_core::{Chance, Luck, Rng, Side, Step, weights::Weights};

use super::{Instinct, Portents, STRANGER, Schooled, Slate};
use crate::{
    Player,
    playout::{play_by, reward},
};

/// How many times an order's luck is drawn again.
const RETRIALS: usize = 3;
/// What it is worth, in wins, for each nat by which the pupil's choice is uncertain.
const CURIOSITY: f32 = 0.0008;
/// An order that is less likely than this teaches nothing unless it is chosen.
const UNLIKELY: f32 = 0.002;

pub struct Lesson<'a, R> {
    pub rules: &'a R,
    pub side: Side,
    /// `None` is the pupil itself.
    pub partner: Option<Player>,
    pub seed: u64,
    /// As [`Course::heat`](super::Course::heat).
    pub heat: f32,
}

/// What the pupil saw and did in a game.
#[derive(Default)]
pub struct Notes {
    /// The facts of each likely order of the pupil's.
    pub facts: Vec<f32>,
    /// The position before each order of either side's.
    pub positions: Portents,
    /// Those that the orders led to with other luck.
    retrials: Portents,
    moments: Vec<Moment>,
    result: f32,
}

pub struct Marks {
    /// How to change each of [`Instinct::nets`].
    pub slopes: [Vec<f32>; 3],
    /// The pupil's reward, less what the critic puts down to luck.
    pub merit: f32,
}

/// What an order led to.
enum Glimpse {
    Over(f32),
    /// The number of a position in [`Notes::retrials`].
    Open(usize),
}

/// One order of either side's.
struct Moment {
    /// What it led to with other luck.
    retrials: Vec<Glimpse>,
    /// For each likely order of the pupil's: the urge for each win gained, and the urge of curiosity.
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
    /// With no instinct yet, the pupil goes by the slate's scores.
    pub fn take(&self, instinct: Option<&Instinct>) -> Notes {
        let (rules, lineup, mut notes) = (self.rules, self.rules.lineup(), Notes::default());
        let played = play_by(rules, self.seed, None, |state, view, seat, rng| {
            let mut slopes = Vec::new();
            let slate = |rng: &mut Rng| rules.slate(view, &R::Weights::TUNED, rng);
            let order = match (self.partner, instinct) {
                _ if lineup.side_of(seat) == self.side => {
                    let slate = slate(rng);
                    let likings = slate.likings(instinct).map(|it| it / self.heat).collect();
                    explore(slate, likings, &mut notes.facts, &mut slopes, rng)
                }
                (None, Some(instinct)) => instinct.best(slate(rng)),
                (partner, _) => (partner.unwrap_or(Player::Greedy)).decide(rules, view, seat, rng),
            };
            notes.positions.append(&self.portents(state));
            let retry = |plan| self.retry(state, plan, &mut notes.retrials, rng);
            let retrials = rules.check(view, &order).map_or(Vec::new(), retry);
            notes.moments.push(Moment { retrials, slopes });
            order
        });
        notes.result = reward(played.outcome.verdict, self.side);
        notes
    }

    fn portents(&self, state: &R::State) -> Portents {
        let partner = match self.partner {
            None => STRANGER,
            Some(partner) => [Player::Greedy, Player::Random].map(|it| f32::from(it == partner)),
        };
        self.rules.portents(state, self.side).and(&partner)
    }

    fn retry(
        &self,
        state: &R::State,
        plan: R::Plan,
        positions: &mut Portents,
        rng: &mut Rng,
    ) -> Vec<Glimpse> {
        let mut luck = Spare(rng.fork(), false);
        let retrial = |_| {
            let mut state = state.clone();
            (self.rules).apply(&mut state, plan.clone(), &mut Step::silent(&mut luck));
            luck.1.then(|| match self.rules.outcome(&state) {
                Some(outcome) => Glimpse::Over(reward(outcome.verdict, self.side)),
                None => Glimpse::Open(positions.append(&self.portents(&state))),
            })
        };
        (0..RETRIALS).map_while(retrial).collect()
    }
}

/// Picks an order at random by the pupil's liking, and notes the facts and slopes of the likely ones.
fn explore<O>(
    mut slate: Slate<O>,
    likings: Vec<f32>,
    facts: &mut Vec<f32>,
    slopes: &mut Vec<[f32; 2]>,
    rng: &mut Rng,
) -> O {
    if !slate.is_choice() {
        return slate.orders.swap_remove(0);
    }
    let count = slate.orders.len();
    let top = likings.iter().copied().fold(f32::MIN, f32::max);
    let shares: Vec<f32> = likings.iter().map(|liking| (liking - top).exp()).collect();
    let total: f32 = shares.iter().sum();

    let mut draw = rng.fraction() * total;
    let is_drawn = |share: &f32| {
        draw -= share;
        draw < 0.0
    };
    let chosen = shares.iter().position(is_drawn).unwrap_or(count - 1);

    let usual = shares.iter().zip(&likings).map(|(a, b)| a * b).sum::<f32>() / total;
    let rows = slate.facts.chunks(slate.facts.len() / count);
    for (index, row) in rows.enumerate() {
        let chance = shares[index] / total;
        if chance > UNLIKELY || index == chosen {
            facts.extend(row);
            let curiosity = CURIOSITY * chance * (usual - likings[index]);
            slopes.push([f32::from(index == chosen) - chance, curiosity]);
        }
    }
    slate.orders.swap_remove(chosen)
}

impl Notes {
    /// How many orders have their facts noted.
    pub fn orders(&self) -> usize {
        self.moments.iter().map(|it| it.slopes.len()).sum()
    }

    /// Goes back through the game, sharing out the credit for its result as
    /// [`Course::hindsight`](super::Course::hindsight) says.
    pub fn mark(&self, Instinct { taste, critic }: &Instinct, hindsight: f32) -> Marks {
        let opinion = critic.consider(&self.positions);
        let (before, retried) = (opinion.hopes(), critic.consider(&self.retrials).hopes());

        let (mut after, mut gain, mut merit) = (self.result, 0.0, before[0]);
        let mut gains = vec![0.0; self.moments.len()];
        for (index, moment) in self.moments.iter().enumerate().rev() {
            let others = moment.retrials.iter().map(|glimpse| match *glimpse {
                Glimpse::Over(reward) => reward,
                Glimpse::Open(position) => retried[position],
            });
            let mean = (after + others.sum::<f32>()) / (1 + moment.retrials.len()) as f32;
            after = before[index];
            merit += mean - after;
            gain = mean - after + hindsight * gain;
            gains[index] = gain;
        }

        let urges = self.moments.iter().zip(&gains).flat_map(|(moment, gain)| {
            (moment.slopes.iter()).map(move |[slope, curiosity]| slope * gain + curiosity)
        });
        let taste = taste.slopes(&self.facts, &Vec::from_iter(urges));
        let [eye, mind] = critic.slopes(&self.positions, &opinion, &gains);
        Marks {
            slopes: [taste, eye, mind],
            merit,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{critic::Critic, taste::Taste},
        *,
    };

    /// The order with the worse score is the one that wins.
    fn slate() -> Slate<bool> {
        let mut slate = Slate::default();
        slate.offer(false, 0.0, &[&[0.0]]);
        slate.offer(true, -2.0, &[&[1.0]]);
        slate
    }

    fn position() -> Portents {
        let mut portents = Portents::new(vec![1.0]);
        portents.add_piece(false, &[&[1.0]]);
        portents
    }

    fn beginner(rng: &mut Rng) -> Instinct {
        Instinct {
            taste: Taste::new(&[0.0, 1.0], 2, rng),
            critic: Critic::new(&position(), rng),
        }
    }

    /// A game of one order, with these results when it is tried again.
    fn game(instinct: &Instinct, retrials: &[f32], rng: &mut Rng) -> Notes {
        let (mut facts, mut slopes) = (Vec::new(), Vec::new());
        let likings = slate().likings(Some(instinct)).collect();
        let wins = explore(slate(), likings, &mut facts, &mut slopes, rng);
        let retrials = retrials.iter().copied().map(Glimpse::Over).collect();
        Notes {
            facts,
            positions: position(),
            retrials: Portents::default(),
            moments: vec![Moment { retrials, slopes }],
            result: wins.into(),
        }
    }

    #[test]
    fn a_pupil_comes_to_like_what_wins_and_to_expect_it() {
        let rng = &mut Rng::new(1);
        let mut instinct = beginner(rng);
        assert!(!instinct.best(slate()));

        for _ in 0..400 {
            let marks = game(&instinct, &[], rng).mark(&instinct, 1.0);
            for (net, slopes) in instinct.nets().into_iter().zip(marks.slopes) {
                (net.weights.iter_mut().zip(slopes)).for_each(|(it, slope)| *it += 0.05 * slope);
            }
        }
        assert!(instinct.best(slate()));
        assert!(instinct.critic.consider(&position()).hopes()[0] > 0.9);
    }

    #[test]
    fn luck_earns_no_credit() {
        let rng = &mut Rng::new(1);
        let instinct = beginner(rng);
        let mut notes = game(&instinct, &[0.0, 0.0, 1.0], rng);
        notes.result = 1.0;
        notes.moments[0].slopes = vec![[1.0, 0.0], [-1.0, 0.0]];
        let marks = notes.mark(&instinct, 1.0);
        assert_eq!(marks.merit, 0.5);
        assert!(marks.slopes.concat().iter().all(|&slope| slope == 0.0));
    }
}
