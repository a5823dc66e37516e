//! Where a unit can attack, where it can be attacked, and why it cannot.

use sandtable_core::{Bar, Point, questions::Threat};

use crate::rules::{
    board::{Position, Stage},
    command::Obstacle,
    fortress::{Kind, distance},
    missiles::{Missile, RANGE},
    order::{Command, Declaration},
    unit::{Activity, Gear, Stance, Unit},
};

/// The ways of attacking, the worst first.
const VERBS: [&str; 4] = ["bombard", "assault", "batter", "shoot at"];

/// A unit that is up, and has yet to be given its order.
fn readied(unit: &Unit) -> Unit {
    Unit {
        stance: Stance::Up,
        turn: Activity::Fresh,
        ..*unit
    }
}

/// The most steps that a unit could take, if it dropped its gear.
fn stride(unit: &Unit) -> i16 {
    unit.lightened(true).pace() as i16
}

impl Position<'_> {
    /// An enemy of this unit's in a cell, in plain view.
    fn dummy(unit: &Unit, at: Point) -> Unit {
        Unit::new(unit.id, unit.side.enemy(), unit.troop, 1, at)
    }

    /// SI-30: sight matters only to bows.
    pub fn sight(self, unit: &Unit) -> Vec<Point> {
        let cells = self.grid().points().filter(|_| self.siege.troop(unit).bows);
        (cells.filter(|&at| self.sees(unit, &Self::dummy(unit, at)))).collect()
    }

    /// The cells that its missiles reach once it is up.
    pub fn field_of_fire(self, unit: &Unit) -> Vec<Point> {
        let (shooter, cells) = (readied(unit), self.grid().points());
        let is_covered = |&at: &Point| self.missile(&shooter, &Self::dummy(unit, at)).is_some();
        (cells.filter(|&at| at != unit.at).filter(is_covered)).collect()
    }

    pub(super) fn strikes(self, unit: &Unit) -> Vec<Point> {
        let is_open = |&at: &Point| {
            let assault = self.obstacle(unit, Declaration::assault(unit.side, at));
            matches!(assault, None | Some(Obstacle::Empty))
                || self.obstacle(unit, Declaration::Batter { at }).is_none()
        };
        let mut cells = self.field_of_fire(unit);
        cells.extend(self.grid().neighbours(unit.at).filter(is_open));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// SI-21: each way in which one order could leave a unit, up and ready to attack.
    fn stands(self, unit: &Unit) -> Vec<Unit> {
        let discards = [false].into_iter().chain(unit.gear.map(|_| true));
        let stands = discards.flat_map(|discard| {
            let cells = self.destinations(&unit.lightened(discard));
            cells.into_iter().map(move |to| {
                self.after(&Command {
                    discard,
                    to: Some(to),
                    ..Command::stance(unit.id, Stance::Up)
                })
            })
        });
        stands.collect()
    }

    /// The place in [`VERBS`] of the worst that a unit could do to another with one order.
    fn worst(self, enemy: &Unit, target: &Unit) -> Option<usize> {
        let range = if self.siege.troop(enemy).bows {
            RANGE
        } else {
            1
        };
        if enemy.routed || distance(enemy.at, target.at) > stride(enemy) + range {
            return None;
        }
        let (at, stands) = (target.at, self.stands(enemy));
        let worst = |stand: &Unit| {
            let missile = self.missile(stand, target).map(|(missile, _)| missile);
            let can = |declaration| self.obstacle(stand, declaration).is_none();
            let ways = [
                missile == Some(Missile::Bombardment),
                can(Declaration::assault(enemy.side, at)),
                // SI-57: breaking a gate harms nobody.
                self.kind(at) != Kind::Gate && can(Declaration::Batter { at }),
                missile.is_some(),
            ];
            ways.into_iter().position(|way| way)
        };
        stands.iter().filter_map(worst).min()
    }

    /// A unit is taken to be up in any cell but its own, since an order may move it and stand it up.
    pub(super) fn threats(self, unit: &Unit, cells: &[Point]) -> Vec<Threat> {
        if !matches!(self.board.stage, Stage::Turn(_)) {
            return Vec::new();
        }
        let (mut board, mut found) = (self.board.clone(), Vec::new());
        for &at in cells {
            board[unit.id] = match at == unit.at {
                true => *unit,
                false => self.at_rest(&readied(unit), at),
            };
            let position = self.siege.position(&board);
            let way = |enemy: &Unit| Some((position.worst(enemy, &board[unit.id])?, enemy.id));
            // Those that cannot get beside it can only shoot, so the first that can will do.
            let (near, far): (Vec<&Unit>, Vec<&Unit>) = (board.army(unit.side.enemy()))
                .partition(|enemy| distance(enemy.at, at) <= stride(enemy) + 1);
            let worst = near.into_iter().filter_map(way).min();
            let worst = worst.or_else(|| far.into_iter().find_map(way));
            found.extend(worst.map(|way| (way, at)));
        }

        found.sort_by_key(|&(way, _)| way);
        let threat = |same: &[((usize, _), Point)]| {
            let ((verb, enemy), _) = same[0];
            Threat {
                by: self.siege.sighting(&self.board[enemy]),
                verb: VERBS[verb],
                cells: same.iter().map(|&(_, at)| at).collect(),
            }
        };
        found.chunk_by(|a, b| a.0 == b.0).map(threat).collect()
    }

    pub(super) fn hindrances(self, unit: &Unit) -> Vec<String> {
        let stands = self.stands(unit);
        let mut enemies: Vec<&Unit> = self.board.army(unit.side.enemy()).collect();
        enemies.sort_by_key(|enemy| unit.at.d2(enemy.at));

        let batters = |stand: &Unit| {
            (self.declarations(*stand)).any(|it| matches!(it, Declaration::Batter { .. }))
        };
        let is_far = unit.gear == Some(Gear::Ram) && !stands.iter().any(batters);
        let lines = [
            self.no_assault(&stands, &enemies),
            is_far.then(|| "No battering: they cannot reach a gate or wall this turn.".to_owned()),
            self.no_missile(unit, &enemies),
            (self.footing(unit) == Kind::PlainWall)
                .then(|| "No Full Cover here: a plain wall has no battlements.".to_owned()),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Why the nearest enemy that a unit can get beside cannot be assaulted.
    fn no_assault(self, stands: &[Unit], enemies: &[&Unit]) -> Option<String> {
        enemies.iter().find_map(|enemy| {
            let assault = Declaration::assault(enemy.side.enemy(), enemy.at);
            let obstacles = stands.iter().map(|stand| self.obstacle(stand, assault));
            let why =
                (obstacles.collect::<Option<Vec<_>>>()?.into_iter()).find_map(|it| match it {
                    Obstacle::NoLadder => Some("it takes a ladder or siege tower to climb a wall"),
                    Obstacle::TooHigh => {
                        Some("no ladder reaches that high, so take the wall beside it")
                    }
                    Obstacle::NoWayDown => Some("there is no way down to them"),
                    _ => None,
                })?;
            Some(format!("No assault on {}: {why}.", self.siege.name(enemy)))
        })
    }

    /// Why a unit that has missiles has no target from where it stands.
    fn no_missile(self, unit: &Unit, enemies: &[&Unit]) -> Option<String> {
        let (shooter, bows) = (readied(unit), self.siege.troop(unit).bows);
        if self.aim(&shooter, None).is_some() {
            let line = "No missiles while they stay in Full Cover.";
            return (unit.stance == Stance::FullCover).then(|| line.to_owned());
        }
        let nearest = enemies.first().filter(|_| bows)?;
        let Bar(_, why) = self.try_missile(&shooter, nearest).err()?;
        Some(format!(
            "No shot from here: {} {why}.",
            self.siege.name(nearest)
        ))
    }
}
