//! The computer's choices before the battle: its secret pick and its deployment.

use sandtable_core::{BySide, Chance, PieceId, Point, Rng};
use sandtable_opponent::{Candidate, Reason};

use crate::{
    computer::features::{forecast::Forecast, posts::Posts},
    rules::{
        ATTACKER,
        order::Order,
        planning::Entry,
        unit::{Gear, Stance, Unit},
    },
};

/// How many ladders' worth of noise goes into a pick, so that the enemy cannot count on it.
const NOISE: f32 = 1.5;
/// The gain that makes a change of places more than a matter of taste.
const WORTHWHILE: f32 = 0.5;
/// One time in this many, it is content with its deployment as it stands.
const CONTENT: u32 = 25;

impl Forecast<'_> {
    /// Each pick, by how it does against all of the enemy's.
    pub(super) fn picks(self, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let (siege, weights) = (self.position.siege, self.weights);
        let Some(grid) = &siege.picks else {
            return Candidate::only(Order::Ready, Reason::DEPLOYED);
        };
        let item = |gear: &Gear| match gear {
            Gear::SiegeTower => weights.towers,
            _ => 1.0,
        };
        let stock = |entry: &Entry| {
            entry.gear.iter().map(item).sum::<f32>() + weights.breaches * entry.breaches as f32
        };
        let [ours, theirs] =
            [self.side, self.side.enemy()].map(|side| grid.options[side].len() as u8);
        let worth = |option: u8| {
            let results = (0..theirs).map(|other| match self.side {
                ATTACKER => stock(grid.entry(BySide([option, other]))),
                _ => -stock(grid.entry(BySide([other, option]))),
            });
            results.sum::<f32>() / f32::from(theirs)
        };

        let noisy = |option| (worth(option) + NOISE * rng.fraction(), option);
        let options: Vec<_> = (0..ours).map(noisy).collect();
        let pick = |(worth, option)| {
            let breaches = siege.any_breaches(grid.list_length(self.side, option), rng);
            Candidate::new(
                Order::Pick { option, breaches },
                worth,
                "it does well against most of the enemy's picks",
            )
        };
        options.into_iter().map(pick).collect()
    }

    /// A change of place that would improve the deployment, or else `ready`.
    pub(super) fn arrangement(self, rng: &mut Rng) -> Candidate<Order> {
        let (position, approaches) = (self.position, self.approaches());
        let units: Vec<&Unit> = position.board.army(self.side).collect();
        let posts = |unit: &&Unit| Posts::new(self, &approaches, unit);
        let posts: Vec<Posts> = units.iter().map(posts).collect();
        let gain = |index: usize, to: Point| {
            let (unit, posts) = (units[index], &posts[index]);
            // The best places for attackers go to those that will make the way in.
            let rank = match self.side {
                ATTACKER => self.sturdiness(unit) + 2.0 * f32::from(unit.gear.is_some()),
                _ => 1.0,
            };
            rank * (posts.worth(&position.at_rest(unit, to)) - posts.worth(unit))
        };

        // For variety, it mostly also takes a change that makes little difference.
        let least = [WORTHWHILE, -WORTHWHILE][usize::from(rng.below(4) > 0)];
        let mut changes = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            let gains = position.placings(unit).into_iter().map(|to| {
                let displaced = units.iter().position(|other| other.at == to);
                let gain = gain(index, to) + displaced.map_or(0.0, |other| gain(other, unit.at));
                (gain, to)
            });
            let gains = gains.filter(|&(gain, _)| gain > least);
            let noisy = gains.map(|(gain, to)| (gain + 2.0 * rng.fraction(), to));
            let best = noisy.max_by(|a, b| a.0.total_cmp(&b.0));
            let reason = Reason::about("{} is well placed there", PieceId(unit.id.0));
            changes.extend(best.map(|(gain, to)| {
                Candidate::new(Order::Place { unit: unit.id, to }, gain, reason)
            }));
        }
        // One unit's gain may be another's loss, so the changes need not run out by themselves.
        if rng.below(CONTENT) == 0 {
            changes.clear();
        }

        let last = match position.could_take(self.side, Stance::Up).is_empty() {
            true => Candidate::new(Order::Ready, 0.0, Reason::DEPLOYED),
            false => Candidate::new(
                Order::All(Stance::Up),
                0.0,
                "units in Full Cover cannot shoot",
            ),
        };
        Candidate::best(changes).unwrap_or(last)
    }
}
