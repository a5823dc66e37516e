//! What the instinct is told about a unit, and about each of its schemes.

use sandtable_opponent::instinct::squash;

use super::{Outlook, Posture, Threats};
use crate::{
    computer::judgement::{
        manoeuvres::Scheme,
        standing::{distance, score},
    },
    rules::{
        area::inches,
        order::{Manoeuvre, Order},
    },
};

impl Outlook<'_> {
    /// How much the unit is needed at an objective, and how many units have yet to move.
    pub fn duty_facts(&self) -> [f32; 2] {
        let Threats { rules, board, .. } = self.threats;
        [
            score(self.needs.iter().copied().fold(0.0, f32::max)),
            squash(rules.awaited(board).count() as f32, 3.0),
        ]
    }

    pub fn facts(&self, scheme: &Scheme) -> Vec<f32> {
        let (posture, weighing) = (scheme.posture, scheme.weighing);
        let blow = weighing.blow;
        let foe = blow.foe.map(|foe| self.threats.stakes.of(foe));
        let here = self.threats.rules.lead(self.threats.board, self.unit);
        let mut facts = vec![
            matches!(posture, Posture::Firing { has_moved: false }).into(),
            matches!(posture, Posture::Firing { has_moved: true }).into(),
            matches!(posture, Posture::Running).into(),
            matches!(posture, Posture::Watching(_)).into(),
            matches!(posture, Posture::Watching(it) if it.within.is_some()).into(),
            matches!(posture, Posture::Fighting(..)).into(),
            matches!(scheme.order, Order::Move(_, Manoeuvre::Withdraw)).into(),
            distance(inches(here, scheme.points[0])),
            score(blow.gain),
            score(blow.wounds),
            blow.locked,
            foe.map_or(0.0, |foe| foe.toll(blow.wounds).gone),
            foe.map_or(0.0, |foe| score(foe.duty)),
            score(weighing.ground),
            score(weighing.danger),
            score(weighing.promise),
            score(weighing.comfort),
            distance(weighing.gap),
        ];
        facts.extend(self.contact_facts(scheme));
        facts.extend(self.ground_facts(scheme));
        facts
    }

    /// What the unit and its foes could do to each other next.
    fn contact_facts(&self, Scheme { points, .. }: &Scheme) -> [f32; 9] {
        let threats @ Threats { rules, board, .. } = self.threats;
        let [mut seen, mut fire, mut watched, mut charge, mut chargers] = [0.0_f32; 5];
        let (mut prey, mut pounce, mut elbow) = (0.0_f32, f32::MAX, f32::MAX);
        for (rival, line) in self.rivals.iter().zip(self.lines(points)) {
            let (foe, pairing) = (rival.foe, &rival.pairing);
            seen += f32::from(line.sight.is_some());
            fire += threats.fire_on(self.unit, foe, pairing, &line);
            if board[foe.unit].watching {
                watched += threats.standing_fire(foe, pairing, &line);
            }
            let cost = threats.charge_on(points, 0.0, foe, pairing, &line);
            (charge, chargers) = (charge.max(cost), chargers + f32::from(cost > 0.0));
            if pairing.onslaught[0] > 0.0 {
                elbow = elbow.min(line.gap - f32::from(rules.dash(foe.unit)));
            }
            let beyond = line.gap - f32::from(rules.dash(self.unit));
            if rival.prey[0] > 0.0 {
                pounce = pounce.min(beyond);
                prey = prey.max(f32::from(beyond < 0.0) * rival.prey[0]);
            }
        }
        let covered = points.iter().filter(|&&at| rules.terrain.cover.has(at));
        [
            squash(seen, 2.0),
            score(fire),
            score(watched),
            score(charge),
            squash(chargers, 1.0),
            squash(elbow.min(99.0), 3.0),
            squash(pounce.min(99.0), 3.0),
            score(prey),
            covered.count() as f32 / points.len() as f32,
        ]
    }

    /// How the unit lies to the objectives and to its friends.
    fn ground_facts(&self, Scheme { points, .. }: &Scheme) -> [f32; 8] {
        let Threats {
            rules,
            board,
            stakes,
            ..
        } = self.threats;
        let side = rules[self.unit].side;
        let count = rules.terrain.objectives.len();
        let gap = |objective| stakes.gap(objective, points.iter().copied(), false);
        let nearest = (0..count).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        let within = |inches: f32| (0..count).filter(|&it| gap(it) <= inches).count() as f32;

        let friends = rules.fielded(board, side).filter(|&it| it != self.unit);
        let gaps = friends.map(|friend| inches(points[0], rules.lead(board, friend)));
        [
            nearest.map_or(1.0, |it| distance(gap(it))),
            within(0.0),
            within(rules.dash(self.unit).into()),
            nearest.map_or(0.0, |it| score(*self.needs.get(it).unwrap_or(&0.0))),
            nearest.map_or(0.0, |it| stakes.need(side.enemy(), it, None)),
            distance(gaps.clone().fold(f32::MAX, f32::min)),
            squash(gaps.filter(|&gap| gap <= 6.0).count() as f32, 2.0),
            (2.0 * f32::from(points[0].x) / f32::from(rules.terrain.grid.width) - 1.0)
                * if side.0 == 0 { 1.0 } else { -1.0 },
        ]
    }
}
