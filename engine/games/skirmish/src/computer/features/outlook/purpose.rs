//! Where the way that a scenario is won draws a figure, and how hard.

use sandtable_core::Point;

use super::{GOAL_POINTS, Lure, Outlook, Pull, Quarry, Situation};
use crate::{
    computer::{features::situation::striking_point, way::Way},
    rules::route::{INCH, open_cost},
};

/// Ground this near to the middle of a figure's friends, or to a goal that it watches, is as good
/// as any, in inches.
const ELBOW_ROOM: f32 = 3.0;
/// How many inches farther a figure will go for an enemy whose loss ends the game.
const PRIZE: i32 = 8;
/// The D2 at which a figure stands before one that it guards.
const GUARD: i32 = 5;

impl Outlook<'_> {
    fn pull(&mut self, lure: Lure, toward: Option<Point>, strength: f32, slack: f32) {
        let cavalry = self.situation.kind(self.id).armour.cavalry;
        let field = &self.situation.rules.field;
        self.pulls.extend(toward.map(|point| Pull {
            lure,
            way: Way::new(field, point, cavalry),
            strength,
            slack,
        }));
    }

    pub(super) fn find_purpose(&mut self) {
        let (situation, id, here) = (self.situation, self.id, self.here());
        let Situation {
            rules,
            board,
            side,
            weights,
            ..
        } = *situation;
        let nearest = |area: &[Point]| area.iter().copied().min_by_key(|point| point.d2(here));
        let kind = situation.kind(id);
        let lateness = f32::from(board.turn) / f32::from(rules.turns);

        if kind.vital {
            let enemies = board.of(side.enemy());
            let unseen = enemies.clone().filter(|(_, it)| it.is_hidden()).count();
            let share = unseen as f32 / enemies.count() as f32;
            let dread = weights.lurking * situation.worth(id) * share * (1.0 - lateness);
            let lair = nearest(rules.army(side.enemy()).zone());
            self.lurkers = lair.filter(|_| unseen > 0).map(|lair| (lair, dread));
        }
        if !kind.goal.is_empty() {
            let home = nearest(&self.homes).or(nearest(&kind.goal));
            let hurry = lateness.max(situation.advantage).powi(3);
            self.look_about(0.0, 0.0);
            return self.pull(Lure::Errand, home, weights.run + weights.rush * hurry, 0.0);
        }

        let mut zeal = weights.swagger * situation.advantage;
        if let Some(objective) = &rules.objective {
            let urgency = 1.0 / f32::from(1 + rules.turns.saturating_sub(board.turn));
            self.hold = weights.hold * urgency * urgency;
            self.pull(
                Lure::Errand,
                nearest(&objective.area),
                weights.seize * urgency,
                0.0,
            );
        }
        zeal += if rules.army(side).wins_on_time || rules.objective.is_some() {
            weights.sally
        } else {
            weights.press + weights.haste * lateness
        };
        if kind.has_bow_or_sling() && !self.quarries.is_empty() {
            zeal *= weights.skulk;
        }
        self.look_about(zeal, weights.huddle);
        self.watch_goal();
    }

    /// The pulls of the enemy, of the figure's friends, and of one whom its side cannot lose.
    fn look_about(&mut self, zeal: f32, huddle: f32) {
        let (situation, id, here) = (self.situation, self.id, self.here());
        let Situation {
            rules, board, side, ..
        } = *situation;
        let remoteness = |quarry: &&Quarry| {
            let prize = PRIZE * i32::from(situation.kind(quarry.id).vital);
            open_cost(here, quarry.at) - prize * i32::from(INCH)
        };
        let enemy = self.quarries.iter().min_by_key(remoteness);
        let enemy = enemy.map_or_else(|| rules.destination(board, id), |quarry| quarry.at);
        self.pull(Lure::Enemy, Some(enemy), zeal, 0.0);

        let friends = board.of(side).filter(|&(other, _)| other != id);
        let friends = friends.filter_map(|(_, friend)| friend.at());
        let count = friends.clone().count() as i16;
        let sum = friends.fold(Point::new(0, 0), |sum, at| sum.offset(at.x, at.y));
        let middle = (count > 0).then(|| Point::new(sum.x / count, sum.y / count));
        self.pull(Lure::Friends, middle, huddle, ELBOW_ROOM);

        let mut wards = board.of(side).filter(|&(other, _)| other != id);
        let ward = wards.find_map(|(other, it)| it.at().filter(|_| situation.kind(other).vital));
        let post = ward.map(|ward| {
            let foes = situation.foes.iter().map(|foe| foe.zone.at);
            let foe = foes.min_by_key(|foe| foe.d2(ward)).unwrap_or(ward);
            striking_point(foe, ward, GUARD)
        });
        self.pull(Lure::Ward, post, 0.0, 0.0);
    }

    /// SK-99: an enemy cannot win on a point of its goal that is within our reach.
    fn watch_goal(&mut self) {
        let (situation, id) = (self.situation, self.id);
        let Situation {
            rules,
            board,
            side,
            weights,
            ..
        } = *situation;
        let Some((cost, runner, end)) = situation.shortest_run(side.enemy()) else {
            return;
        };

        let is_open = |&point: &Point| {
            let mut friends = rules.zones(board, side);
            !friends.any(|friend| friend.id != id && friend.holds(point))
        };
        let goal = situation.kind(runner).goal.iter().copied();
        let gap = goal.take(GOAL_POINTS).filter(is_open).collect();
        let alarm =
            situation.run_chance(runner, cost) + situation.run_chance(runner, cost / 2) / 4.0;
        self.gap = (gap, weights.guard * situation.stakes[side.index()] * alarm);
        self.pull(Lure::Errand, Some(end), weights.picket, ELBOW_ROOM);
    }
}

#[cfg(test)]
mod tests {
    use sandtable_core::{Options, Side};
    use sandtable_opponent::Tunable;
    use sandtable_suite::{Table, load, scenario};

    use super::*;
    use crate::{Skirmish, computer::Weights};

    #[test]
    fn an_objective_still_draws_a_figure_that_has_an_enemy_goal_to_watch() {
        let preference = |objective: &str| {
            let text =
                scenario("mule").replacen("[[sides]]", &format!("{objective}\n[[sides]]"), 1);
            let rules: Skirmish = load(&text, &Options::default());
            let mut board = Table::seeded(&rules, 1).state.board;
            board.turn = rules.turns;
            let situation = Situation::new(&rules, &board, Side(1), &Weights::TUNED);
            let outlook = Outlook::new(&situation, board.ids(Side(1))[0]);
            let [north, south] = ["X6", "X18"].map(|at| outlook.footing(at.parse().unwrap()));
            north.merit - south.merit
        };
        let [north, south] = ["X1", "X24"]
            .map(|area| preference(&format!("[objective]\nname = 'a cairn'\narea = '{area}'")));
        assert!(north > south + 10.0, "{north} {south}");
    }
}
