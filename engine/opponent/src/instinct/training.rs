//! A course of lessons: actor-critic policy gradients, followed by Adam.

use ndarray::{Array1, aview1};
use rayon::prelude::*;
use sandtable_core::{Chance, Rng, Side};

use super::{
    Instinct, Schooled,
    lesson::{Lesson, Marks, Urges},
    net::Net,
};
use crate::{Player, tuning::SPARRING};

/// The games between one change of the weights and the next.
const CLASS: usize = 32;
/// The games from which a new instinct learns the scale of each fact.
const SAMPLE: usize = 400;
/// The share of a course over which the taste's rate rises, while the critic finds its feet.
const SETTLING: f32 = 0.05;
const REPORTS: usize = 10;

pub struct Course<'a, R> {
    pub scenarios: &'a [R],
    pub games: usize,
    pub seed: u64,
    /// About the most that a weight moves at once. It falls to nothing by the end.
    pub rate: f32,
    /// The share of the credit for one order's result that goes back to the order before it.
    pub hindsight: f32,
}

/// How the pupil has done since the last report, while trying orders that it thinks worse.
pub struct Progress {
    pub games: usize,
    /// For each scenario and side, its mean reward against `greedy`, itself and `random`.
    pub rewards: Vec<[[f32; 3]; 2]>,
}

/// Adam's running means of each slope and of its square.
struct Climber(Vec<[f32; 2]>);

impl Climber {
    fn new(net: &Net) -> Climber {
        Climber(vec![[0.0, 1e-2]; net.weights.len()])
    }

    fn step<'a>(&mut self, net: &mut Net, games: impl Iterator<Item = &'a Vec<f32>>, rate: f32) {
        let slopes = games.fold(Array1::zeros(self.0.len()), |sum, game| sum + aview1(game));
        for ((weight, [mean, square]), slope) in net.weights.iter_mut().zip(&mut self.0).zip(slopes)
        {
            let slope: f32 = slope;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight += rate * *mean / (square.sqrt() + 1e-5);
        }
    }
}

impl<'a, R: Schooled<Plan: Clone>> Course<'a, R> {
    /// Lessons at random, each with the number of its scenario.
    fn lessons(&self, count: usize, rng: &mut Rng) -> Vec<(usize, Lesson<'a, R>)> {
        let lesson = |number| {
            let scenario = rng.below(self.scenarios.len() as u32) as usize;
            let lesson = Lesson {
                rules: &self.scenarios[scenario],
                side: Side(rng.below(2) as u8),
                partner: SPARRING[number % SPARRING.len()],
                seed: rng.below(u32::MAX).into(),
                hindsight: self.hindsight,
            };
            (scenario, lesson)
        };
        (0..count).map(lesson).collect()
    }

    /// An instinct that leaves every score as it is.
    pub fn beginner(&self) -> Instinct {
        let mut rng = Rng::new(!self.seed);
        let lessons = self.lessons(SAMPLE, &mut rng).into_par_iter();
        let marks: Vec<Marks> = lessons.map(|(_, lesson)| lesson.take(None)).collect();
        let mut net = |part: fn(&Marks) -> &Urges| {
            let parts = marks.iter().map(part);
            let facts: Vec<f32> = parts.clone().flat_map(|it| &it.facts).copied().collect();
            let rows: usize = parts.map(|it| it.urges.len()).sum();
            Net::new(&facts, facts.len() / rows, &mut rng)
        };
        Instinct {
            taste: net(|marks| &marks.taste),
            critic: net(|marks| &marks.critic),
        }
    }

    /// Teaches on all cores. The result does not depend on how many there are.
    pub fn teach(&self, instinct: &mut Instinct, mut report: impl FnMut(&Instinct, Progress)) {
        let mut rng = Rng::new(self.seed);
        let [mut taste, mut critic] = [&instinct.taste, &instinct.critic].map(Climber::new);
        let classes = self.games.div_ceil(CLASS * REPORTS);
        for term in 0..REPORTS {
            let mut tally = vec![[[(0.0, 0.0); 3]; 2]; self.scenarios.len()];
            for class in term * classes..(term + 1) * classes {
                let lessons = self.lessons(CLASS, &mut rng);
                let learn = |(_, lesson): &(usize, Lesson<R>)| {
                    let marks = lesson.take(Some(instinct));
                    let slopes = |net: &Net, it: Urges| net.slopes(&it.facts, &it.urges);
                    let taste = slopes(&instinct.taste, marks.taste);
                    (taste, slopes(&instinct.critic, marks.critic), marks.merit)
                };
                let learned: Vec<_> = lessons.par_iter().with_max_len(1).map(learn).collect();

                let progress = class as f32 / (classes * REPORTS) as f32;
                let rate = self.rate * (1.0 - progress);
                let settled = (progress / SETTLING).min(1.0);
                let slopes = learned.iter();
                taste.step(
                    &mut instinct.taste,
                    slopes.clone().map(|it| &it.0),
                    rate * settled,
                );
                critic.step(&mut instinct.critic, slopes.map(|it| &it.1), rate);

                for ((scenario, lesson), (.., merit)) in lessons.iter().zip(learned) {
                    let partner = match lesson.partner {
                        Some(Player::Greedy) => 0,
                        None => 1,
                        Some(_) => 2,
                    };
                    let (sum, games) = &mut tally[*scenario][lesson.side.index()][partner];
                    (*sum, *games) = (*sum + merit, *games + 1.0);
                }
            }
            let means = |sides: [[(f32, f32); 3]; 2]| sides.map(|it| it.map(|(sum, n)| sum / n));
            let progress = Progress {
                games: (term + 1) * classes * CLASS,
                rewards: tally.into_iter().map(means).collect(),
            };
            report(instinct, progress);
        }
    }
}
