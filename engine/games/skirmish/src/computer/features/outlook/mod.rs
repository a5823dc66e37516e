//! What it is worth to one figure to stand on a point, and to attack from there.

mod purpose;
mod reason;

use sandtable_core::{PieceId, Point};

use super::situation::{Menace, Situation, Sweep};
use crate::{
    computer::way::Way,
    rules::{
        movement::Zone,
        order::Attack,
        route::{INCH, closing_cost, open_cost},
    },
};

/// The cost of the longest way that an ambush is feared to come.
const AMBUSH: f32 = 16.0 * INCH as f32;
/// The most points of a goal that are thought about, which is more than one figure can reach.
const GOAL_POINTS: usize = 32;

/// What may draw a figure toward it.
#[derive(Clone, Copy, PartialEq)]
pub enum Lure {
    Enemy,
    /// Its goal, or else an enemy's goal and the objective.
    Errand,
    Friends,
    /// The place before a friend whose loss ends the game.
    Ward,
}

pub const LURES: usize = 4;

struct Pull<'a> {
    lure: Lure,
    way: Way<'a>,
    /// For each inch.
    strength: f32,
    /// It is satisfied within so many inches.
    slack: f32,
}

/// An enemy that the figure could attack.
pub struct Quarry<'a> {
    pub id: PieceId,
    pub at: Point,
    /// It has none if it is Downed.
    menace: Option<Menace<'a>>,
    /// What a strike would gain with no friends about.
    pub strike: f32,
    /// What a shot would gain, and its chance of Downing.
    shot: (f32, f32),
}

/// How a figure would stand on a point.
#[derive(Clone, Copy)]
pub struct Footing {
    pub at: Point,
    /// All that is good about the point.
    merit: f32,
    /// What the enemies could gain from the figure there, if they saw it.
    pub threats: f32,
    /// The best attack that it could make from there in its next phase.
    pub opening: f32,
    /// How far it is from each [`Lure`].
    pub inches: [f32; LURES],
}

pub struct Outlook<'a> {
    pub situation: &'a Situation<'a>,
    pub id: PieceId,
    pub sweep: Sweep,
    pub quarries: Vec<Quarry<'a>>,
    /// Its missile, with the greatest D2 for it.
    shot: Option<(Attack, i32)>,
    pulls: Vec<Pull<'a>>,
    /// The points of its goal on which it would win.
    pub homes: Vec<Point>,
    /// The points of an enemy's goal that no friend has within reach, and what it is worth to.
    gap: (Vec<Point>, f32),
    /// What it is worth to stand on the objective.
    hold: f32,
    /// The nearest cover in which an unseen enemy could be, and what it is worth to keep away.
    lurkers: Option<(Point, f32)>,
}

impl<'a> Outlook<'a> {
    pub fn new(situation: &'a Situation<'a>, id: PieceId) -> Outlook<'a> {
        let Situation {
            rules, board, side, ..
        } = *situation;
        let quarry = |(enemy, at): (PieceId, Point)| {
            let foe = situation.foes.iter().find(|foe| foe.zone.id == enemy);
            let harm = situation.volley(id, enemy, rules.field.terrain[at].cover_cards());
            Quarry {
                id: enemy,
                at,
                menace: foe.map(|foe| situation.menace(foe, id)),
                strike: situation.duel(id, enemy, [false; 2]),
                shot: (situation.loss(enemy, harm), harm.stops()),
            }
        };
        let is_home = |&point: &Point| {
            board.holder(point).is_none() && !rules.is_in_enemy_zone(board, side, point)
        };
        let goal = situation.kind(id).goal.iter().copied();

        let mut outlook = Outlook {
            situation,
            id,
            sweep: situation.sweep(id),
            quarries: board.targets(side).map(quarry).collect(),
            shot: (situation.shot(id)).map(|(attack, missile)| (attack, missile.limit())),
            pulls: Vec::with_capacity(LURES + 1),
            homes: goal.filter(is_home).collect(),
            gap: Default::default(),
            hold: 0.0,
            lurkers: None,
        };
        let here = outlook.here();
        outlook.homes.sort_by_key(|home| home.d2(here));
        outlook.homes.truncate(GOAL_POINTS);
        outlook.find_purpose();
        outlook
    }

    /// Where the figure is, or will enter.
    pub fn here(&self) -> Point {
        let Situation {
            rules, board, side, ..
        } = *self.situation;
        let entry = || rules.army(side).entries().first().copied();
        (board[self.id].at().or_else(entry)).unwrap_or(rules.field.centre())
    }

    /// The part of an enemy's threat that this figure would be to blame for.
    fn added_threat(&self, menace: &Menace, at: Point) -> f32 {
        let threat = self.situation.threat(menace, at);
        threat - self.situation.weights.decoy * threat.min(menace.otherwise)
    }

    pub fn footing(&self, at: Point) -> Footing {
        let Situation {
            rules,
            side,
            weights,
            stakes,
            ..
        } = *self.situation;
        let (mut threats, mut opening) = (0.0, 0.0_f32);
        for quarry in &self.quarries {
            if let Some(menace) = &quarry.menace {
                threats += self.added_threat(menace, at);
            }
            let cost = closing_cost(at, quarry.at, self.sweep.reach);
            opening = opening.max(quarry.strike * self.sweep.weight(cost));
            if quarry.shot.0 > opening && self.bears_on(quarry, at) {
                opening = quarry.shot.0;
            }
        }

        let mut merit = weights.opening * opening;
        if let Some((lair, dread)) = self.lurkers {
            merit -= dread * (1.0 - open_cost(at, lair) as f32 / AMBUSH).max(0.0);
        }
        let mut inches = [0.0; LURES];
        for pull in &self.pulls {
            let away = pull.way.inches(at);
            inches[pull.lure as usize] += away;
            merit -= pull.strength * away.max(pull.slack);
        }
        if rules.is_on_objective(at) {
            merit += self.hold;
        }
        if let Some(cost) = self.homes.iter().map(|&home| open_cost(at, home)).min() {
            merit += weights.home
                * stakes[side.enemy().index()]
                * self.situation.run_chance(self.id, cost);
        }
        Footing {
            at,
            merit,
            threats,
            opening,
            inches,
        }
    }

    /// Whether an enemy is within range and sight of a point.
    fn bears_on(&self, quarry: &Quarry, from: Point) -> bool {
        self.shot
            .is_some_and(|(_, limit)| from.d2(quarry.at) <= limit)
            && self.situation.rules.field.has_sight(quarry.at, from)
    }

    fn closes_gap(&self, at: Point) -> bool {
        let gap = &self.gap.0;
        !gap.is_empty() && gap.iter().all(|&point| at.d2(point) <= self.sweep.reach)
    }

    /// What it is worth to end the phase on a footing.
    pub fn value(&self, footing: Footing, is_seen: bool) -> f32 {
        let weights = self.situation.weights;
        let (threats, bonus) = match is_seen {
            true if self.closes_gap(footing.at) => (footing.threats, self.gap.1),
            true => (footing.threats, 0.0),
            false => (footing.threats * weights.unseen, 0.0),
        };
        // A figure can be lost only once.
        footing.merit + bonus - threats / (1.0 + (threats / self.situation.worth(self.id)).abs())
    }

    /// The value of a footing after an attack that has this chance of stopping an enemy.
    fn aftermath(&self, footing: Footing, quarry: &Quarry, stops: f32) -> f32 {
        let Some(menace) = &quarry.menace else {
            return self.value(footing, true);
        };
        let threats = footing.threats - stops * self.added_threat(menace, footing.at);
        let relief = menace.otherwise + self.bar_to_goal(menace.foe.zone);
        self.value(Footing { threats, ..footing }, true)
            + self.situation.weights.relief * stops * relief
    }

    /// What it is worth to be rid of an enemy that has a friend's goal within reach.
    fn bar_to_goal(&self, zone: Zone) -> f32 {
        let Situation {
            rules,
            side,
            weights,
            stakes,
            ..
        } = *self.situation;
        let mut goals = rules
            .kinds_of(side)
            .filter_map(|(_, kind)| kind.goal.first());
        let bars = goals.any(|&point| zone.holds(point));
        weights.home * stakes[side.enemy().index()] * f32::from(bars)
    }

    /// What it is worth to strike an enemy from a footing that reaches it.
    pub fn strike(&self, footing: Footing, quarry: &Quarry) -> f32 {
        let Situation { rules, board, .. } = *self.situation;
        let (gain, stops) = match rules.melee(board, self.id, footing.at, quarry.id) {
            Some(contest) => self.situation.exchange(contest, self.id, quarry.id),
            None => (quarry.strike, 1.0),
        };
        gain + self.aftermath(footing, quarry, stops)
    }

    pub fn reaches(&self, from: Point, quarry: &Quarry) -> bool {
        from.d2(quarry.at) <= self.sweep.reach
    }

    /// What it is worth to shoot an enemy from a footing, if the figure could.
    pub fn shoot(&self, footing: Footing, quarry: &Quarry) -> Option<(f32, Attack)> {
        let Situation { rules, board, .. } = *self.situation;
        let ((attack, _), (gain, stops)) = (self.shot?, quarry.shot);
        let is_legal = self.bears_on(quarry, footing.at)
            && (rules.may_shoot_from(board, self.id, footing.at, quarry.at)).is_ok();
        is_legal.then(|| (gain + self.aftermath(footing, quarry, stops), attack))
    }

    pub fn can_shoot(&self, quarry: &Quarry) -> bool {
        self.shot.is_some() && quarry.menace.is_some()
    }

    /// Whether a point is worth weighing. On plain ground, every other one will do.
    pub fn is_notable(&self, at: Point) -> bool {
        let rules = self.situation.rules;
        (at.x + at.y) % 2 == 0
            || rules.field.terrain[at].is_cover()
            || rules.is_on_objective(at)
            || self.quarries.iter().any(|quarry| self.reaches(at, quarry))
            || self.homes.contains(&at)
            || self.closes_gap(at)
    }
}
