//! Morale tests, flight and rallying.

use sandtable_core::{Chance, Point};

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::Position,
        event::{Event, Fate},
        fortress::Kind,
        movement::ANY_LENGTH,
        play::Play,
        unit::{Activity, Stance, Unit, UnitId},
    },
};

/// SI-65: the steps of one flight.
const FLIGHT: usize = 3;

/// Why a unit tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Missiles,
    /// It lost a melee by this much.
    Beaten(u8),
    Collapse,
    Rally,
}

/// A morale test with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub morale: u8,
    /// SI-53.
    pub beaten_by: u8,
    /// SI-59: defenders add 1 to every morale roll.
    pub defending: bool,
    /// SI-58: -1 with fewer than half the starting models.
    pub under_half: bool,
}

impl Test {
    pub fn new(siege: &Siege, unit: &Unit, cause: Cause) -> Test {
        let troop = siege.troop(unit);
        Test {
            morale: troop.morale,
            beaten_by: match cause {
                Cause::Beaten(margin) => margin,
                _ => 0,
            },
            defending: unit.side == DEFENDER,
            under_half: unit.models * 2 < troop.models,
        }
    }

    pub fn roll(chance: &mut dyn Chance) -> [u8; 2] {
        [chance.d6(), chance.d6()]
    }

    pub fn total(self, dice: [u8; 2]) -> i16 {
        i16::from(dice[0] + dice[1]) - i16::from(self.beaten_by) + i16::from(self.defending)
            - i16::from(self.under_half)
    }

    /// SI-58: 2d6 plus modifiers must reach the unit's Morale.
    pub fn passes(self, dice: [u8; 2]) -> bool {
        self.total(dice) >= self.morale.into()
    }
}

impl Position<'_> {
    /// SI-63, SI-64: the cells within the walls around the rally point, or failing that the keep.
    pub fn refuge(self, rally: Option<Point>) -> Vec<Point> {
        let usable = |&at: &Point| !self.board.holds(at, ATTACKER) && self.kind(at) != Kind::Breach;
        let centre = rally
            .into_iter()
            .chain(self.siege.fortress.keep)
            .find(usable);
        let around = |at: Point| at.offset(-1, -1).rectangle(at.offset(1, 1));
        centre
            .into_iter()
            .flat_map(around)
            .filter(|&at| self.grid().contains(at) && self.kind(at).is_within())
            .collect()
    }
}

impl Play<'_, '_> {
    /// SI-58: a steady unit that fails is routed and flees at once.
    pub fn test_morale(&mut self, id: UnitId, cause: Cause) {
        if !self.passes(id, cause) {
            self.board[id].routed = true;
            // SI-38.
            self.board[id].stance = Stance::Up;
            self.lose_gear(id);
            self.flee(id);
        }
    }

    fn passes(&mut self, id: UnitId, cause: Cause) -> bool {
        let unit = self.board[id];
        let test = Test::new(self.siege, &unit, cause);
        let dice = Test::roll(&mut self.step.public().high_for(unit.side));
        self.step.announce(Event::Tested {
            unit,
            cause,
            test,
            dice,
        });
        test.passes(dice)
    }

    fn refuge(&self) -> Vec<Point> {
        self.position().refuge(self.secrets[DEFENDER].rally)
    }

    /// SI-65: defenders make for the refuge (SI-61) and attackers for row 1 (SI-62).
    fn flee(&mut self, id: UnitId) {
        let (unit, position) = (self.board[id], self.position());
        let goals = if unit.side == DEFENDER {
            self.refuge()
        } else {
            (0..position.grid().width)
                .map(|x| Point::new(x, 0))
                .collect()
        };
        let is_empty = |at: &Point| self.board.unit_at(*at).is_none();
        let Some(mut path) = position.path(&unit, goals.into_iter().filter(is_empty), ANY_LENGTH)
        else {
            return self.remove(id, Fate::CutOff);
        };

        // The path ends in an empty cell, so there is always somewhere to stop.
        let stop = (FLIGHT - 1..path.len()).find(|&step| is_empty(&path[step]));
        path.truncate(stop.map_or(path.len(), |step| step + 1));
        let end = path[path.len() - 1];
        self.step.announce(Event::Fled { unit, path });
        self.come_to_rest(id, end);
    }

    /// SI-66: a routed unit's Start Phase.
    pub fn rally(&mut self, unit: Unit) {
        let may_test = if unit.side == DEFENDER {
            self.refuge().contains(&unit.at)
        } else {
            // SI-62: attackers rally only outside the walls.
            !self.position().kind(unit.at).is_within()
        };
        if !may_test {
            return self.flee(unit.id);
        }

        // SI-73: the first such test of a defender shows the rally point.
        if unit.side == DEFENDER
            && self.board.rally.is_none()
            && let Some(at) = self.secrets[DEFENDER].rally
        {
            self.board.rally = Some(at);
            self.step.announce(Event::RallyShown(at));
        }

        if self.passes(unit.id, Cause::Rally) {
            self.board[unit.id].routed = false;
            self.board[unit.id].turn = Activity::Idle;
        } else if unit.side == ATTACKER && unit.at.y == 0 {
            self.remove(unit.id, Fate::Deserted);
        } else if unit.side == ATTACKER {
            self.flee(unit.id);
        }
    }
}
