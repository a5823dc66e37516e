//! The places and orders that the computer weighs for a unit, in set-up and in movement.

use sandtable_core::{Chance, Point, Rng};

use super::{
    Rated,
    forecast::Clash,
    outlook::{Outlook, Posture},
    threats::Survey,
};
use crate::{
    area::{Area, block, within},
    file::Packs,
    order::{Class, Manoeuvre, Order, Pace, Trigger},
    placement::{Aim, Allowance},
    roster::UnitId,
    victory::OBJECTIVE_RANGE,
};

/// About how many points of an area are tried, before those around the best.
const SAMPLES: f32 = 12.0;
/// How many of the best points of each pace are tried again with every figure in its place.
const FINALISTS: usize = 2;
/// The trigger distance at which a whole unit is likely to see a charger.
const POINT_BLANK: u8 = 4;
/// The most inches between two objectives that one squad can claim together.
const STRADDLE: u8 = 8;
/// The most that whim adds to an anchor's worth, so that set-ups vary.
const WHIM: f32 = 0.15;

impl Outlook<'_> {
    pub fn anchors(&self, rng: &mut Rng) -> Vec<Rated> {
        let Survey { rules, battle, .. } = self.survey;
        let zone = rules.destinations(battle, self.unit, Allowance::Zone);
        let riders = self.riders();
        let points = self.samples(&zone, rng);
        let rate = |at: Point| {
            let worth = self.worth(&[at], Posture::Firing { has_moved: false })
                + self.ferrying(&riders, at);
            (worth + WHIM * rng.fraction(), Order::Deploy(self.unit, at))
        };
        points.points().map(rate).collect()
    }

    pub fn manoeuvres(&self, rng: &mut Rng) -> Vec<Rated> {
        let (Survey { rules, battle, .. }, unit) = (self.survey, self.unit);
        if rules.is_engaged(battle, unit) {
            // Withdrawing breaks the unit and takes two turns from it, which seldom pays.
            let ways = [(1.0, Manoeuvre::Press), (0.0, Manoeuvre::Withdraw)];
            return ways
                .map(|(worth, way)| (worth, Order::Move(unit, way)))
                .into();
        }
        let (here, riders) = (self.survey.points(unit), self.riders());
        let stay = |posture| self.worth(&here, posture) + self.ferrying(&riders, here[0]);
        let mut rated = self.charges();
        let mut offer = |worth, manoeuvre| rated.push((worth, Order::Move(unit, manoeuvre)));

        if battle[unit].aboard {
            offer(self.riding(here[0]), Manoeuvre::Hold);
        } else {
            offer(stay(Posture::Firing { has_moved: false }), Manoeuvre::Hold);
            for trigger in self.triggers() {
                let watch = Manoeuvre::Overwatch(trigger);
                if rules.may_move(battle, unit, watch).is_ok() {
                    offer(stay(Posture::Watching(trigger)), watch);
                }
            }
        }
        for pace in rules.useful_paces(battle, unit) {
            for (worth, to) in self.destinations(pace, &riders, rng) {
                offer(worth, Manoeuvre::Go(pace, to));
            }
        }
        rated
    }

    /// Overwatch on anything, on infantry alone, and held until every weapon bears.
    fn triggers(&self) -> Vec<Trigger> {
        let Survey { rules, foes, .. } = self.survey;
        let direct = rules.weapons(self.unit).filter(|weapon| !weapon.is_guess());
        let Some(shortest) = direct.map(|weapon| weapon.range).min() else {
            return Vec::new();
        };
        let infantry = |within| Trigger {
            class: Class::Infantry,
            within,
        };
        let mut triggers = vec![infantry(None)];
        if foes.iter().any(|foe| rules[foe.unit].is_vehicle()) {
            triggers.push(Trigger::default());
        }
        triggers.push(infantry(Some(shortest.min(POINT_BLANK))));
        triggers
    }

    fn riders(&self) -> Option<Outlook<'_>> {
        let riders = (self.survey.rules).passengers(self.survey.battle, self.unit)?;
        Some(Outlook::new(self.survey, riders))
    }

    /// What a transport's point is worth to its passengers, who may get out there or ride on.
    fn ferrying(&self, riders: &Option<Outlook>, at: Point) -> f32 {
        riders.as_ref().map_or(0.0, |riders| {
            let out = riders.worth(&[at], Posture::Firing { has_moved: true });
            self.survey.doctrine.ferry * out.max(riders.riding(at))
        })
    }

    /// A lattice over an area, a finer one over its cover, and its points toward each objective.
    fn samples(&self, area: &Area, rng: &mut Rng) -> Area {
        let Survey { rules, battle, .. } = self.survey;
        let mut samples = Area::EMPTY;
        for (part, count) in [
            (area.clone(), SAMPLES),
            (area.and(&rules.terrain.cover), SAMPLES / 3.0),
        ] {
            let gap = (part.count() as f32 / count).sqrt().round().max(1.0) as i16;
            let [x, y] = [0; 2].map(|_| rng.below(gap as u32) as i16);
            let is_node = |point: &Point| point.y % gap == y && point.x % gap == x;
            (part.points().filter(is_node)).for_each(|point| samples.add(point));
        }

        let here = rules.lead(battle, self.unit);
        for &objective in &rules.terrain.objectives {
            let ring = area.and(&Area::disc(objective, OBJECTIVE_RANGE + 1));
            let points = [area.nearest(objective), ring.nearest(here)];
            points.into_iter().flatten().for_each(|at| samples.add(at));
        }
        samples
    }

    /// The best few points to go to at a pace.
    fn destinations(
        &self,
        pace: Pace,
        riders: &Option<Outlook>,
        rng: &mut Rng,
    ) -> Vec<(f32, Point)> {
        let (Survey { rules, battle, .. }, unit) = (self.survey, self.unit);
        let allowance = rules.allowance(unit, pace);
        let area = rules.destinations(battle, unit, allowance);
        let posture = match pace {
            Pace::Run => Posture::Running,
            _ => Posture::Firing { has_moved: true },
        };
        let rate = |at| (self.worth(&[at], posture) + self.ferrying(riders, at), at);

        let samples = self.samples(&area, rng);
        let mut rated: Vec<(f32, Point)> = samples.points().map(rate).collect();
        if let Some(&(_, best)) = rated.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            let around = block(best).filter(|&at| area.has(at) && !samples.has(at));
            rated.extend(around.map(rate));
        }
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut finalists: Vec<(f32, Point)> = Vec::new();
        for (worth, at) in rated {
            if finalists.len() < FINALISTS && finalists.iter().all(|other| other.1.d2(at) > 2) {
                finalists.push((worth, at));
            }
        }
        if self.survey.stakes.of(unit).figures > 1.0 {
            finalists.extend(self.straddles(&area).map(|at| (0.0, at)));
            for (worth, at) in &mut finalists {
                *worth = self.worth(&self.ends(allowance, Aim::Point(*at)), posture);
            }
        }
        finalists
    }

    /// Near the end, the points in reach around which a squad might claim two objectives at once.
    fn straddles(&self, area: &Area) -> impl Iterator<Item = Point> {
        let Survey { rules, stakes, .. } = self.survey;
        let is_late = stakes.turns(rules[self.unit].side) < 2.0;
        let objectives = rules.terrain.objectives.iter().filter(move |_| is_late);
        let pairs = objectives
            .clone()
            .flat_map(move |&a| objectives.clone().map(move |&b| (a, b)));
        pairs
            .filter(|&(a, b)| a < b && within(a, b, STRADDLE))
            .flat_map(|(a, b)| {
                [0, 1].map(|up| Point::new((a.x + b.x + up) / 2, (a.y + b.y + up) / 2))
            })
            .filter(|&middle| block(middle).any(|at| area.has(at)))
    }

    /// Where the umpire would put each figure.
    fn ends(&self, allowance: Allowance, aim: Aim) -> Vec<Point> {
        let Survey { rules, battle, .. } = self.survey;
        let strides = rules.place(battle, self.unit, allowance, aim, &[]);
        let ends = strides
            .iter()
            .map(|stride| stride.to.unwrap_or(stride.from));
        ends.collect()
    }

    /// The duels that a Charge would bring that ended on these points.
    fn clash(&self, points: &[Point], target: UnitId) -> Clash {
        let Survey { rules, battle, .. } = self.survey;
        let (mut fresh, mut covered, mut touched) = (0.0, 0, Vec::new());
        for figure in rules.living(battle, target) {
            let at = battle[figure].at;
            if points.iter().any(|point| point.d2(at) == 1) {
                let mut others = rules.touching(battle, figure);
                fresh += f32::from(others.all(|other| rules[other].unit == self.unit));
                covered += usize::from(rules.terrain.cover.has(at));
                touched.push(at);
            }
        }
        let touches = |point: &&Point| touched.iter().any(|at| at.d2(**point) == 1);
        let duels = points.iter().filter(touches).count() as f32;
        Clash {
            duels,
            supported: (duels - fresh).max(0.0),
            charged: true,
            in_cover: 2 * covered > touched.len(),
        }
    }

    pub fn charges(&self) -> Vec<Rated> {
        let (Survey { rules, battle, .. }, unit) = (self.survey, self.unit);
        let mut rated = Vec::new();
        for target in rules.fielded(battle, rules[unit].side.enemy()) {
            // Crude packs may fail, so they are used only when feet will not do.
            let is_crude = rules[unit].packs == Some(Packs::Crude);
            let ways = [true, false].into_iter().skip(usize::from(!is_crude));
            let mut charges = ways.map(|on_foot| (on_foot, Manoeuvre::Charge { target, on_foot }));
            if let Some((on_foot, charge)) =
                charges.find(|&(_, charge)| rules.may_move(battle, unit, charge).is_ok())
            {
                let allowance = rules.charge_allowance(battle, unit, on_foot);
                let ends = self.ends(allowance, Aim::Contact(&[target]));
                let posture = Posture::Fighting(target, self.clash(&ends, target));
                rated.push((self.worth(&ends, posture), Order::Move(unit, charge)));
            }
        }
        rated
    }
}
