//! What the instinct is told about each figure of either side: what it could do to the enemy, and
//! what the enemy could do to it.

use sandtable_core::{PieceId, Point, Side};
use sandtable_opponent::instinct::squash;

use super::situation::{Situation, UNSIGHTED, striking_point};
use crate::rules::{
    board::Place,
    movement::Zone,
    route::{INCH, closing_cost, open_cost},
};

/// The share of a strike that is left when the attacker must go round another enemy's reach.
const BARRED: f32 = 0.4;
pub const FIGURE_FACTS: usize = 13;

/// The greatest of some gains, and their sum.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub best: f32,
    pub sum: f32,
}

impl Tally {
    fn add(&mut self, gain: f32) {
        self.best = self.best.max(gain);
        self.sum += gain;
    }
}

/// What attacks by a figure, or on it, would gain.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    /// Strikes after no move, one move, and more.
    strikes: [Tally; 3],
    shots: Tally,
    /// Those that the AP in hand pay for.
    pub now: Tally,
    /// Those of a later phase, each by the chance that its card pays.
    pub next: Tally,
}

#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub made: Attacks,
    pub suffered: Attacks,
    /// The AP for its best attack of this phase.
    pub price: u8,
    /// The cost of bringing the nearest enemy within reach.
    pub gap: Option<i32>,
    /// How many enemies have it within reach.
    engaged: u8,
    may_act: bool,
}

pub fn distance(cost: Option<i32>) -> f32 {
    cost.map_or(1.0, |cost| squash(cost as f32, 10.0 * f32::from(INCH)))
}

/// SK-46: whether going straight from one point to another draws away from an enemy in its reach.
fn passes(from: Point, to: Point, zone: &Zone) -> bool {
    let length = from.d2(to);
    // Twice the way to the nearest point of the line, times its length.
    let along = length + from.d2(zone.at) - to.d2(zone.at);
    match along {
        ..=0 => zone.holds(from),
        _ if along >= 2 * length => false,
        _ => 4 * length * (from.d2(zone.at) - zone.reach) <= along * along,
    }
}

impl Situation<'_> {
    /// For each figure.
    pub fn standings(&self) -> Vec<Standing> {
        let Situation { rules, board, .. } = *self;
        let mut standings = vec![Standing::default(); board.figures.len()];
        let zones = Side::BOTH.map(|side| Vec::from_iter(rules.zones(board, side)));
        for side in Side::BOTH {
            let zones = [side, side.enemy()].map(|it| &zones[it.index()][..]);
            let targets: Vec<(PieceId, Point)> = board.targets(side).collect();
            for (id, figure) in board.of(side) {
                let standing = &mut standings[usize::from(id.0)];
                standing.may_act = board.phasing() == Some(side) && board.may_act(id).is_ok();
                let Some(at) = figure.at() else { continue };
                let holders = zones[1].iter().filter(|zone| zone.holds(at));
                standing.engaged = holders.count() as u8;
                if figure.is_fit() {
                    self.tally(id, at, &targets, zones, &mut standings);
                }
            }
        }
        standings
    }

    /// Counts one figure's attacks, given its side's zones of control and the enemy's.
    fn tally(
        &self,
        id: PieceId,
        from: Point,
        targets: &[(PieceId, Point)],
        [friends, foes]: [&[Zone]; 2],
        standings: &mut [Standing],
    ) {
        let rules = self.rules;
        let (sweep, range) = (self.sweep(id), self.shot(id).map(|(_, it)| it.limit()));
        let mut own = standings[usize::from(id.0)];
        for &(target, at) in targets {
            let cost = closing_cost(from, at, sweep.reach);
            own.gap = Some(own.gap.map_or(cost, |gap| gap.min(cost)));

            let (mut strike, mut shot) = (0.0, 0.0);
            if sweep.weight(cost) > 0.0 {
                let spot = striking_point(from, at, sweep.reach);
                let mut others = foes.iter().filter(|zone| zone.id != target);
                let help = [
                    friends.iter().any(|zone| zone.id != id && zone.holds(at)),
                    others.clone().any(|zone| zone.holds(spot)),
                ];
                strike = self.duel(id, target, help);
                if cost > 0 && others.any(|zone| passes(from, spot, zone)) {
                    strike *= BARRED;
                }
            }
            if let Some(range) = range {
                let cover = rules.field.terrain[at].cover_cards();
                shot = self.loss(target, self.volley(id, target, cover));
                if own.engaged > 0 || from.d2(at) > range || !rules.field.has_sight(at, from) {
                    shot *= UNSIGHTED;
                }
            }

            let paid = own.may_act.then(|| self.price_of(id, cost, 1)).flatten();
            let (now, price) = match paid {
                Some(price) if strike > shot => (strike, price),
                _ => (f32::from(own.may_act) * shot, 1),
            };
            if now > own.made.now.best {
                own.price = price;
            }
            let moves = usize::from(cost > 0) + usize::from(cost > sweep.stride);
            for attacks in [
                &mut own.made,
                &mut standings[usize::from(target.0)].suffered,
            ] {
                attacks.strikes[moves].add(strike);
                attacks.shots.add(shot);
                attacks.now.add(now);
                attacks.next.add((sweep.weight(cost) * strike).max(shot));
            }
        }
        standings[usize::from(id.0)] = own;
    }

    /// What a figure is, wherever it stands.
    pub fn figure_facts(&self, id: PieceId) -> [f32; FIGURE_FACTS] {
        let (kind, figure) = (self.kind(id), &self.board[id]);
        [
            kind.vital.into(),
            (!kind.goal.is_empty()).into(),
            kind.has_bow_or_sling().into(),
            self.shot(id).is_some().into(),
            f32::from(kind.armour.pace) / 8.0,
            f32::from(kind.armour.defence) / 3.0,
            f32::from(kind.bruiser) / 2.0,
            f32::from(self.rules.blade(figure).modifier) / 3.0,
            kind.leader.into(),
            squash(self.worth(id), 12.0),
            figure.is_hidden().into(),
            (figure.place == Place::Waiting).into(),
            self.board.purse.activation(id).moves.into(),
        ]
    }

    pub fn standing_facts(&self, id: PieceId, standing: &Standing) -> [f32; 34] {
        let Situation { rules, board, .. } = *self;
        let (kind, figure) = (self.kind(id), &board[id]);
        let (side, at) = (figure.who.side, figure.at());
        let gain = |gain: f32| squash(gain, 6.0);
        let share = |loss: f32| squash(loss / self.worth(id), 0.6);
        let Standing { made, suffered, .. } = standing;

        let cost_to = |area: &[Point]| {
            let (at, ends) = (at?, area.first().into_iter().chain(area.last()));
            ends.map(|&end| open_cost(at, end)).min()
        };
        let objective = (rules.objective.as_ref()).and_then(|it| cost_to(&it.area));
        let errand = (rules.kinds_of(side).chain(rules.kinds_of(side.enemy())))
            .find_map(|(_, kind)| cost_to(&kind.goal));
        let friends = board
            .of(side)
            .filter(|&(other, it)| other != id && it.is_fit());
        let friends = friends.filter_map(|(_, it)| Some(open_cost(it.at()?, at?)));
        let near = |inches: u8| {
            friends
                .clone()
                .filter(|&it| it <= (inches * INCH).into())
                .count()
        };
        [
            figure.is_downed().into(),
            standing.may_act.into(),
            kind.dead_shot.into(),
            kind.tough.into(),
            rules.blade(figure).reach as f32 / 9.0,
            at.map_or(0.0, |at| rules.field.terrain[at].cover_cards().into()),
            at.is_some_and(|at| rules.is_on_objective(at)).into(),
            distance(objective),
            objective.map_or(0.0, |cost| self.run_chance(id, cost)),
            distance(errand),
            distance(standing.gap),
            squash(standing.engaged.into(), 1.0),
            squash(near(3) as f32, 2.0),
            squash(near(7) as f32, 2.0),
            squash(standing.price.into(), 3.0),
            gain(made.strikes[0].best),
            gain(made.strikes[1].best),
            gain(made.strikes[2].best),
            gain(made.shots.best),
            gain(made.now.best),
            gain(made.now.best / f32::from(standing.price.max(1))),
            gain(made.next.best),
            gain(made.next.sum / 2.0),
            share(suffered.strikes[0].sum),
            share(suffered.strikes[1].best),
            share(suffered.strikes[1].sum / 2.0),
            share(suffered.strikes[2].sum / 2.0),
            share(suffered.shots.best),
            share(suffered.shots.sum),
            share(suffered.now.best),
            share(suffered.now.sum / 2.0),
            share(suffered.next.best),
            share(suffered.next.sum / 2.0),
            gain(suffered.next.best),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_charge_is_barred_by_a_reach_that_it_would_leave_behind() {
        let zone = |x, y| Zone {
            id: PieceId(0),
            at: Point::new(x, y),
            reach: 4,
            cavalry: false,
        };
        let passes = |zone| passes(Point::new(0, 0), Point::new(8, 0), &zone);
        assert!(passes(zone(4, 2)) && passes(zone(-1, 1)));
        assert!(!passes(zone(4, 3)) && !passes(zone(9, 1)) && !passes(zone(-3, 0)));
    }
}
