//! What each enemy unit could do next turn, and what could be done to it first.

use sandtable_core::{PieceId, Point};

use super::{forecast::Battery, stakes::Stakes};
use crate::{
    Squads,
    computer::Weights,
    rules::{
        area::{Flood, inches},
        board::{Board, Driver},
        placement::JUMP,
    },
};

/// The last inches of a Charge's reach, in which only some of the figures get there.
const FRINGE: f32 = 3.0;

/// An enemy unit, and how it stands toward all of our units but the one that is choosing.
pub struct Foe {
    pub unit: PieceId,
    pub points: Vec<Point>,
    pub is_engaged: bool,
    /// The inches that it can move and still fire, and two points to which that would take it.
    stride: f32,
    vantages: Vec<Point>,
    /// Its paths, if it could charge.
    paths: Option<Flood>,
    /// The Wounds that our other units are about to take from it by fire.
    pub incoming: f32,
    /// The most that it could cost one of them.
    pub diversion: f32,
    /// The inches to the nearest that it sees of their infantry, and of their vehicles.
    pub screens: [f32; 2],
}

/// One of our units against one foe, wherever they stand.
pub struct Pairing {
    pub ours: Battery,
    pub theirs: Battery,
    /// What the foe would gain by charging ours in the open, and in cover.
    pub onslaught: [f32; 2],
}

/// How one of our units lies toward a foe.
#[derive(Clone, Copy)]
pub struct Line {
    /// The inches between their nearest figures, and which of ours that is.
    pub gap: f32,
    pub front: Point,
    /// The same for those that see each other.
    pub sight: Option<(f32, Point)>,
    /// The Wounds that ours takes by Firing where it stands, and after moving there.
    pub wounds: [f32; 2],
}

/// The position as the side that is to move sees it.
pub struct Threats<'a> {
    pub rules: &'a Squads,
    pub board: &'a Board,
    pub weights: &'a Weights,
    pub stakes: Stakes<'a>,
    pub foes: Vec<Foe>,
}

impl<'a> Threats<'a> {
    /// Surveys the enemy on behalf of one unit.
    pub fn new(
        rules: &'a Squads,
        board: &'a Board,
        weights: &'a Weights,
        unit: PieceId,
    ) -> Threats<'a> {
        let mut threats = Threats {
            rules,
            board,
            weights,
            stakes: Stakes::new(rules, board, weights),
            foes: Vec::new(),
        };
        let (side, here) = (rules[unit].side, rules.lead(board, unit));
        let enemies = threats.stakes.alive(side.enemy());
        threats.foes = enemies.map(|enemy| threats.scout(enemy, here)).collect();
        for friend in rules.fielded(board, side).filter(|&other| other != unit) {
            threats.account_for(friend);
        }
        threats
    }

    /// The most that the enemy's next turn could cost a unit's side.
    pub fn peril(rules: &Squads, board: &Board, weights: &Weights, unit: PieceId) -> f32 {
        let mut threats = Threats::new(rules, board, weights, unit);
        threats.account_for(unit);
        let has_reply = threats.stakes.turns(rules[unit].side.enemy()).min(1.0);
        has_reply * threats.foes.iter().map(|foe| foe.diversion).sum::<f32>()
    }

    pub fn points(&self, unit: PieceId) -> Vec<Point> {
        let figures = self.rules.living(self.board, unit);
        figures.map(|figure| self.board[figure].at).collect()
    }

    fn scout(&self, unit: PieceId, toward: Point) -> Foe {
        let (rules, board) = (self.rules, self.board);
        let (state, points) = (&board[unit], self.points(unit));
        let stride = |unit: PieceId| {
            let hull = board[unit].hull;
            let is_stuck =
                hull.trackless || hull.adrift || hull.driver == Driver::AfterNextMovement;
            f32::from(rules[unit].kind.movement) * f32::from(!is_stuck)
        };
        let stride = match (rules.transport(unit), rules[unit].packs) {
            _ if state.broken => 0.0,
            (Some(vehicle), _) if state.aboard => stride(vehicle) + stride(unit),
            (_, Some(_)) => JUMP.into(),
            _ => stride(unit),
        };

        // Half left and half right of the way to us.
        let from = points[0];
        let scale = stride / (2.0 * from.d2(toward).max(1) as f32).sqrt();
        let (dx, dy) = (toward.x - from.x, toward.y - from.y);
        let veer = |(dx, dy): (i16, i16)| {
            let [dx, dy] = [dx, dy].map(|along| (scale * f32::from(along)).round() as i16);
            from.offset(dx, dy)
        };
        let vantages = [(dx - dy, dy + dx), (dx + dy, dy - dx)].map(veer);

        let may_charge = !rules[unit].is_vehicle() && !state.broken;
        let run = 2 * rules[unit].kind.movement;
        Foe {
            unit,
            is_engaged: rules.is_engaged(board, unit),
            stride,
            vantages: (vantages.into_iter())
                .filter(|&at| rules.terrain.open.has(at))
                .collect(),
            paths: may_charge.then(|| rules.lore().footing.flood(&points, run + 2)),
            points,
            incoming: 0.0,
            diversion: 0.0,
            screens: [f32::MAX; 2],
        }
    }

    /// Notes what a friend will do to each foe, and what it draws off.
    fn account_for(&mut self, friend: PieceId) {
        let (rules, board, points) = (self.rules, self.board, self.points(friend));
        let (may_shoot, is_engaged) = (
            rules.may_shoot(board, friend).is_ok(),
            rules.is_engaged(board, friend),
        );
        let mut target: Option<(usize, f32, f32)> = None;
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let pairing = self.pairing(friend, foe);
            let line = self.line(&points, foe, &pairing);
            let fire = f32::from(!is_engaged) * self.fire_on(friend, foe, &pairing, &line);
            let threat = fire.max(self.charge_on(&points, 0.0, foe, &pairing, &line));

            let foe = &mut self.foes[index];
            foe.diversion = foe.diversion.max(threat);
            let Some((gap, _)) = line.sight.filter(|_| !is_engaged) else {
                continue;
            };
            let screen = &mut foe.screens[usize::from(rules[friend].is_vehicle())];
            *screen = screen.min(gap);
            let wounds = f32::from(may_shoot) * line.wounds[0];
            if !foe.is_engaged && wounds > 0.0 && target.is_none_or(|(_, nearest, _)| gap < nearest)
            {
                target = Some((index, gap, wounds));
            }
        }
        if let Some((index, _, wounds)) = target {
            self.foes[index].incoming += wounds;
        }
    }

    pub fn pairing(&self, unit: PieceId, foe: &Foe) -> Pairing {
        let (rules, board) = (self.rules, self.board);
        Pairing {
            ours: match board[foe.unit].aboard {
                true => Battery::default(),
                false => rules.battery(board, unit, foe.unit),
            },
            theirs: rules.battery(board, foe.unit, unit),
            onslaught: [false, true].map(|in_cover| self.charge_gain(foe.unit, unit, in_cover)),
        }
    }

    /// What a unit would gain by a Charge that all its figures took part in, if anything.
    pub fn charge_gain(&self, unit: PieceId, target: PieceId, in_cover: bool) -> f32 {
        self.stakes.exchange(unit, target, true, in_cover).max(0.0)
    }

    /// `points` has one for each of our figures, or just one that stands for them all.
    pub fn line(&self, points: &[Point], foe: &Foe, pairing: &Pairing) -> Line {
        let (rules, board, ours) = (self.rules, self.board, &pairing.ours);
        let range = ours.range().max(pairing.theirs.range() + foe.stride) as u8;
        let mut line = Line {
            gap: f32::MAX,
            front: points[0],
            sight: None,
            wounds: [0.0; 2],
        };
        for (index, &at) in points.iter().enumerate() {
            let nearest = foe.points.iter().min_by_key(|other| other.d2(at));
            let gap = nearest.map_or(f32::MAX, |&other| inches(at, other));
            if gap < line.gap {
                (line.gap, line.front) = (gap, at);
            }
            let Some(mark) = rules.nearest_seen(board, at, range, foe.unit) else {
                continue;
            };

            let mark = board[mark].at;
            let (gap, in_cover) = (inches(at, mark), rules.terrain.cover.has(mark));
            if line.sight.is_none_or(|(least, _)| gap < least) {
                line.sight = Some((gap, at));
            }
            let is_specialist = f32::from(index + 1 == points.len());
            for (wounds, has_moved) in line.wounds.iter_mut().zip([false, true]) {
                *wounds += ours.usual.wounds(gap, in_cover, has_moved) / points.len() as f32
                    + ours.special.wounds(gap, in_cover, has_moved) * is_specialist;
            }
        }
        line
    }

    /// The Wounds that a foe takes by shooting from where it stands.
    pub fn standing_fire(&self, foe: &Foe, pairing: &Pairing, line: &Line) -> f32 {
        match line.sight {
            _ if self.board[foe.unit].aboard => 0.0,
            Some((gap, at)) => {
                (pairing.theirs).wounds(gap, self.rules.terrain.cover.has(at), false)
            }
            None => pairing.theirs.blind(line.gap, false),
        }
    }

    /// What a foe's shooting next turn is feared to cost a unit.
    pub fn fire_on(&self, unit: PieceId, foe: &Foe, pairing: &Pairing, line: &Line) -> f32 {
        let (rules, weights) = (self.rules, self.weights);
        let standing = weights.fire * self.standing_fire(foe, pairing, line);
        let in_cover = rules.terrain.cover.has(line.front);
        let moving = (pairing.theirs).wounds(line.gap - foe.stride, in_cover, true);
        let moving = weights.flanking * moving;

        let sees = |&from: &Point| rules.sees(self.board, from, line.front);
        let would_move =
            moving > standing && (line.sight.is_some() || foe.vantages.iter().any(sees));
        let wounds = if would_move { moving } else { standing };
        self.stakes.of(unit).toll(wounds).cost
    }

    /// What a foe's Charge next turn is feared to cost a unit, whose figures may stand `spread`
    /// inches nearer than its points.
    pub fn charge_on(
        &self,
        points: &[Point],
        spread: f32,
        foe: &Foe,
        pairing: &Pairing,
        line: &Line,
    ) -> f32 {
        let rules = self.rules;
        let gain = pairing.onslaught[usize::from(rules.terrain.cover.has(line.front))];
        let is_near = line.gap - spread <= rules.dash(foe.unit).into();
        let Some(paths) = foe.paths.as_ref().filter(|_| is_near && gain > 0.0) else {
            return 0.0;
        };

        // A Charge ends an inch short of its target.
        let run = f32::from(2 * rules[foe.unit].kind.movement);
        let halves = points.iter().filter_map(|&at| paths.cost(at)).min();
        let mut spare = halves.map_or(f32::MIN, |halves| run + 1.0 - halves as f32 / 2.0);
        if rules[foe.unit].packs.is_some() && !self.board[foe.unit].aboard {
            spare = spare.max(f32::from(JUMP) - line.gap);
        }
        match spare + spread {
            ..0.0 => 0.0,
            spare => self.weights.charged * gain * (0.5 + 0.5 * spare / FRINGE).min(1.0),
        }
    }
}
