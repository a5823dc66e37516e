//! A course of lessons: actor-critic policy gradients, followed by Adam.

use ndarray::{Array1, aview1};
use rayon::prelude::*;
use sandtable_core::{Chance, Rng, Side};

use super::{
    Instinct, Portents, Schooled,
    critic::Critic,
    lesson::{Lesson, Marks, Notes},
    net::Net,
    taste::Taste,
};
use crate::Player;

/// The games between one change of the weights and the next.
const CLASS: usize = 32;
/// The games from which a new instinct learns the scale of each fact.
const SAMPLE: usize = 400;
/// The share of a course over which the taste's rate rises, while the critic finds its feet.
const SETTLING: f32 = 0.05;
const REPORTS: usize = 10;

pub struct Course<'a, R> {
    pub scenarios: &'a [R],
    /// Whom the pupil meets, in rotation. `None` is the pupil itself.
    pub partners: &'a [Option<Player>],
    pub games: usize,
    pub seed: u64,
    /// About the most that a weight moves at once. It falls to nothing by the end.
    pub rate: f32,
    /// The share of the credit for one order's result that goes back to the order before it.
    pub hindsight: f32,
    /// What the pupil's likings are divided by when it tries orders. A pupil grows set in its ways,
    /// so a later course needs more than an earlier.
    pub heat: f32,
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
                partner: self.partners[number % self.partners.len()],
                seed: rng.below(u32::MAX).into(),
                heat: self.heat,
            };
            (scenario, lesson)
        };
        (0..count).map(lesson).collect()
    }

    /// An instinct that leaves every score as it is.
    pub fn beginner(&self) -> Instinct {
        let mut rng = Rng::new(!self.seed);
        let lessons = self.lessons(SAMPLE, &mut rng).into_par_iter();
        let games: Vec<Notes> = lessons.map(|(_, lesson)| lesson.take(None)).collect();
        let (mut facts, mut positions) = (Vec::new(), Portents::default());
        for notes in &games {
            facts.extend(&notes.facts);
            positions.append(&notes.positions);
        }
        Instinct {
            taste: Taste::new(&facts, games.iter().map(Notes::orders).sum(), &mut rng),
            critic: Critic::new(&positions, &mut rng),
        }
    }

    /// Teaches on all cores. The result does not depend on how many there are.
    pub fn teach(&self, instinct: &mut Instinct, mut report: impl FnMut(&Instinct, Progress)) {
        let mut rng = Rng::new(self.seed);
        let mut climbers = instinct.nets().map(|net| Climber::new(net));
        let classes = self.games.div_ceil(CLASS * REPORTS);
        for term in 0..REPORTS {
            let mut tally = vec![[[(0.0, 0.0); 3]; 2]; self.scenarios.len()];
            for class in term * classes..(term + 1) * classes {
                let lessons = self.lessons(CLASS, &mut rng);
                let learn = |(_, lesson): &(usize, Lesson<R>)| {
                    lesson.take(Some(instinct)).mark(instinct, self.hindsight)
                };
                let marks: Vec<Marks> = lessons.par_iter().with_max_len(1).map(learn).collect();

                let progress = class as f32 / (classes * REPORTS) as f32;
                let rate = self.rate * (1.0 - progress);
                let rates = [rate * (progress / SETTLING).min(1.0), rate, rate];
                for (part, net) in instinct.nets().into_iter().enumerate() {
                    let slopes = marks.iter().map(|it| &it.slopes[part]);
                    climbers[part].step(net, slopes, rates[part]);
                }

                for ((scenario, lesson), Marks { merit, .. }) in lessons.iter().zip(marks) {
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
