//! The places and orders that the computer weighs for a unit, in set-up and in movement.

use sandtable_core::{Chance, PieceId, Point, Rng};

use crate::{
    computer::features::{
        forecast::Clash,
        outlook::{Outlook, Posture, Weighing},
        threats::Threats,
    },
    file::Packs,
    rules::{
        area::{Area, block, within},
        order::{Class, Manoeuvre, Order, Pace, Trigger},
        placement::{Aim, Allowance},
        victory::OBJECTIVE_RANGE,
    },
};

/// About how many points of an area are tried, before those around the best.
const SAMPLES: f32 = 12.0;
/// The trigger distance at which a whole unit is likely to see a charger.
const POINT_BLANK: u8 = 4;
/// The most inches between two objectives that one squad can claim together.
const STRADDLE: u8 = 8;
/// The most that chance adds to an anchor's worth, so that set-ups vary.
const NOISE: f32 = 0.15;

/// What each temper adds to a point's worth. The best point of each pace for each is tried again
/// with every figure in its place.
const TEMPERS: [fn(&Weighing) -> f32; 6] = [
    |_| 0.0,
    |it| -2.0 * it.danger,
    |it| it.danger,
    |it| 2.0 * it.ground,
    |it| -0.3 * it.gap,
    |it| 0.2 * it.gap,
];

/// An order for a unit, and where it would leave it.
pub struct Scheme {
    pub order: Order,
    pub points: Vec<Point>,
    pub posture: Posture,
    pub weighing: Weighing,
}

impl Outlook<'_> {
    fn scheme(&self, order: Order, points: Vec<Point>, posture: Posture) -> Scheme {
        Scheme {
            order,
            weighing: self.weigh(&points, posture),
            points,
            posture,
        }
    }

    /// The same, with what a transport's point is worth to its passengers, who may get out there or
    /// ride on.
    fn ferrying(&self, riders: &Option<Outlook>, mut scheme: Scheme) -> Scheme {
        if let Some(riders) = riders {
            let at = scheme.points[0];
            let out = riders.weigh(&[at], Posture::Firing { has_moved: true });
            scheme.weighing.worth += self.threats.weights.ferry * out.worth.max(riders.riding(at));
        }
        scheme
    }

    pub fn anchors(&self, rng: &mut Rng) -> Vec<Scheme> {
        let Threats { rules, board, .. } = self.threats;
        let zone = rules.destinations(board, self.unit, Allowance::Zone);
        let (riders, posture) = (self.riders(), Posture::Firing { has_moved: false });
        let points = self.samples(&zone, rng);
        let scheme = |at: Point| {
            let mut scheme = self.scheme(Order::Deploy(self.unit, at), vec![at], posture);
            scheme.weighing.worth += NOISE * rng.fraction();
            self.ferrying(&riders, scheme)
        };
        points.points().map(scheme).collect()
    }

    pub fn manoeuvres(&self, rng: &mut Rng) -> Vec<Scheme> {
        let (Threats { rules, board, .. }, unit) = (self.threats, self.unit);
        let (here, riders) = (self.threats.points(unit), self.riders());
        let stay = |manoeuvre, posture| {
            let scheme = self.scheme(Order::Move(unit, manoeuvre), here.clone(), posture);
            self.ferrying(&riders, scheme)
        };
        if rules.is_engaged(board, unit) {
            let mut ways =
                [Manoeuvre::Press, Manoeuvre::Withdraw].map(|it| stay(it, Posture::Running));
            // Withdrawing breaks the unit and takes two turns from it, which seldom pays.
            ways[1].weighing.worth -= 1.0;
            return ways.into();
        }

        let mut schemes = self.charges();
        let mut hold = stay(Manoeuvre::Hold, Posture::Firing { has_moved: false });
        if board[unit].aboard {
            hold.weighing.worth = self.riding(here[0]);
        } else {
            for trigger in self.triggers() {
                let watch = Manoeuvre::Overwatch(trigger);
                if rules.may_move(board, unit, watch).is_ok() {
                    schemes.push(stay(watch, Posture::Watching(trigger)));
                }
            }
        }
        schemes.push(hold);
        for pace in rules.useful_paces(board, unit) {
            schemes.extend(self.destinations(pace, &riders, rng));
        }
        schemes
    }

    /// Overwatch on anything, on infantry alone, and held until every weapon bears.
    fn triggers(&self) -> Vec<Trigger> {
        let Threats { rules, foes, .. } = self.threats;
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
        let riders = (self.threats.rules).passengers(self.threats.board, self.unit)?;
        Some(Outlook::new(self.threats, riders))
    }

    /// A lattice over an area, a finer one over its cover, and its points toward each objective.
    fn samples(&self, area: &Area, rng: &mut Rng) -> Area {
        let Threats { rules, board, .. } = self.threats;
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

        let here = rules.lead(board, self.unit);
        for &objective in &rules.terrain.objectives {
            let ring = area.and(&Area::disc(objective, OBJECTIVE_RANGE + 1));
            let points = [area.nearest(objective), ring.nearest(here)];
            points.into_iter().flatten().for_each(|at| samples.add(at));
        }
        samples
    }

    /// The best few points to go to at a pace.
    fn destinations(&self, pace: Pace, riders: &Option<Outlook>, rng: &mut Rng) -> Vec<Scheme> {
        let (Threats { rules, board, .. }, unit) = (self.threats, self.unit);
        let allowance = rules.allowance(unit, pace);
        let area = rules.destinations(board, unit, allowance);
        let posture = match pace {
            Pace::Run => Posture::Running,
            _ => Posture::Firing { has_moved: true },
        };
        let scheme = |at, points| {
            let order = Order::Move(unit, Manoeuvre::Go(pace, at));
            self.ferrying(riders, self.scheme(order, points, posture))
        };
        let rate = |at| (scheme(at, vec![at]).weighing, at);
        let best = |rated: &[(Weighing, Point)], temper: fn(&Weighing) -> f32| {
            let liking = |(it, _): &&(Weighing, Point)| it.worth + temper(it);
            let best = rated.iter().max_by(|a, b| liking(a).total_cmp(&liking(b)));
            best.map(|&(_, at)| at)
        };

        let samples = self.samples(&area, rng);
        let mut rated: Vec<(Weighing, Point)> = samples.points().map(rate).collect();
        let around = best(&rated, TEMPERS[0]).into_iter().flat_map(block);
        rated.extend(
            around
                .filter(|&at| area.has(at) && !samples.has(at))
                .map(rate),
        );

        let mut finalists: Area = TEMPERS.iter().filter_map(|&it| best(&rated, it)).collect();
        let objectives = rules.terrain.objectives.iter();
        (objectives.filter_map(|&it| area.nearest(it))).for_each(|at| finalists.add(at));
        let is_squad = self.threats.stakes.of(unit).figures > 1.0;
        if is_squad {
            self.straddles(&area).for_each(|at| finalists.add(at));
        }
        let finalist = |at| match is_squad {
            true => scheme(at, self.ends(allowance, Aim::Point(at))),
            false => scheme(at, vec![at]),
        };
        finalists.points().map(finalist).collect()
    }

    /// Near the end, the points in reach around which a squad might claim two objectives at once.
    fn straddles(&self, area: &Area) -> impl Iterator<Item = Point> {
        let Threats { rules, stakes, .. } = self.threats;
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
        let Threats { rules, board, .. } = self.threats;
        let strides = rules.place(board, self.unit, allowance, aim, &[]);
        let ends = strides
            .iter()
            .map(|stride| stride.to.unwrap_or(stride.from));
        ends.collect()
    }

    /// The duels that a Charge would bring that ended on these points.
    fn clash(&self, points: &[Point], target: PieceId) -> Clash {
        let Threats { rules, board, .. } = self.threats;
        let (mut fresh, mut covered, mut touched) = (0.0, 0, Vec::new());
        for figure in rules.living(board, target) {
            let at = board[figure].at;
            if points.iter().any(|point| point.d2(at) == 1) {
                let mut others = rules.touching(board, figure);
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

    pub fn charges(&self) -> Vec<Scheme> {
        let (Threats { rules, board, .. }, unit) = (self.threats, self.unit);
        let mut schemes = Vec::new();
        for target in rules.fielded(board, rules[unit].side.enemy()) {
            // Crude packs may fail, so they are used only when feet will not do.
            let is_crude = rules[unit].packs == Some(Packs::Crude);
            let ways = [true, false].into_iter().skip(usize::from(!is_crude));
            let mut charges = ways.map(|on_foot| (on_foot, Manoeuvre::Charge { target, on_foot }));
            if let Some((on_foot, charge)) =
                charges.find(|&(_, charge)| rules.may_move(board, unit, charge).is_ok())
            {
                let allowance = rules.charge_allowance(board, unit, on_foot);
                let ends = self.ends(allowance, Aim::Contact(&[target]));
                let posture = Posture::Fighting(target, self.clash(&ends, target));
                schemes.push(self.scheme(Order::Move(unit, charge), ends, posture));
            }
        }
        schemes
    }
}
