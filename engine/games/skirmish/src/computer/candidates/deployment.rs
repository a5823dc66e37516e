//! Where the computer hides its figures.

use sandtable_core::{PieceId, Point, Rng, Side};
use sandtable_opponent::{Candidate, Reason};

use super::Weights;
use crate::{
    Skirmish,
    rules::{
        board::Board,
        order::{Order, Setup},
        route::{INCH, open_cost},
    },
};

/// A figure hides at random among this share of its lairs, so that nobody can learn where to look.
const CHOICE: f32 = 0.25;
/// How many points of the enemy's road are looked at.
const STAGES: i16 = 4;

impl Skirmish {
    /// Points on the way that the enemy is likely to come, from first to last.
    fn enemy_road(&self, board: &Board, side: Side) -> Vec<Point> {
        let (enemy, centre) = (side.enemy(), self.field.centre());
        let from = self.enemy_origin(board, side);
        let goal = self.kinds_of(enemy).find_map(|(_, kind)| kind.goal.first());
        let objective = self.objective.as_ref().and_then(|it| it.area.first());
        let (from, to) = (
            from.unwrap_or(centre),
            *goal.or(objective).unwrap_or(&centre),
        );
        let stage = |n| from.offset((to.x - from.x) * n / STAGES, (to.y - from.y) * n / STAGES);
        (1..=STAGES).map(stage).collect()
    }

    fn lair_merit(
        &self,
        board: &Board,
        id: PieceId,
        road: &[Point],
        weights: &Weights,
        lair: Point,
    ) -> f32 {
        let kind = self.kind(board[id].who);
        let end = road.last().copied().unwrap_or(lair);
        let inches = open_cost(lair, end) as f32 / f32::from(INCH);
        if kind.vital {
            return inches;
        }
        if !kind.has_bow_or_sling() {
            return -inches;
        }
        let seen = road.iter().filter(|&&it| self.field.has_sight(it, lair));
        let view = seen.count() as f32 / f32::from(STAGES);
        let cover = f32::from(self.field.terrain[lair].cover_cards());
        weights.vantage * view + cover - weights.muster * inches
    }

    /// A better lair for the first figure that has a poor one, or else Ready. Each change leaves a
    /// figure better off and no other worse, so the changes come to an end.
    pub(super) fn next_lair(
        &self,
        board: &Board,
        side: Side,
        weights: &Weights,
        rng: &mut Rng,
    ) -> Candidate<Order> {
        let road = self.enemy_road(board, side);
        let change = board.of(side).find_map(|(id, figure)| {
            let merit = |lair| self.lair_merit(board, id, &road, weights, lair);
            let present = merit(figure.at()?);
            let lairs = self.lairs(board, id).into_iter();
            let mut lairs: Vec<(f32, Point)> = lairs.map(|lair| (merit(lair), lair)).collect();
            rng.shuffle(&mut lairs);
            lairs.sort_by(|a, b| b.0.total_cmp(&a.0));
            lairs.truncate((lairs.len() as f32 * CHOICE).ceil() as usize);

            lairs.last().filter(|&&(least, _)| present < least)?;
            let &(_, lair) = rng.pick(&lairs)?;
            let kind = self.kind(figure.who);
            let words = match () {
                () if kind.vital => "it hides {} far from where the enemy is bound",
                () if kind.has_bow_or_sling() => "it hides {} in a better place to shoot from",
                () => "it hides {} nearer to where the enemy is bound",
            };
            let order = Order::Setup(Setup::Place(id, lair));
            Some(Candidate::new(order, 0.0, Reason::about(words, id)))
        });
        let ready = Candidate::new(Order::Ready, 0.0, Reason::DEPLOYED);
        (change.or_else(|| self.rearguard(board, side))).unwrap_or(ready)
    }

    /// A figure that its side cannot lose marches behind all that it can, and so need never enter.
    fn rearguard(&self, board: &Board, side: Side) -> Option<Candidate<Order>> {
        let march = board.march(side);
        let is_vital = |id: PieceId| self.kind(board[id].who).vital;
        let pair = (march.windows(2)).find(|pair| is_vital(pair[0]) && !is_vital(pair[1]))?;
        let order = Order::Setup(Setup::Rank(pair[0], march.len() as u8));
        let reason = Reason::about("losing {} would lose the game", pair[0]);
        Some(Candidate::new(order, 0.0, reason))
    }
}
