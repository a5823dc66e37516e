//! The end of a player turn: elimination, routs, pursuits and army morale.

use sandtable_core::{Chance, PieceId, Point, Side};

use crate::rules::{
    board::{Deed, Place},
    event::Event,
    geometry::{Stance, overlaps, touches, track},
    play::Play,
    position::Position,
    victory::Cause,
};

/// BA-89, BA-90: the damage past which a unit tests, whatever its strength.
pub const SHAKEN: u8 = 10;

/// A die plus a unit's damage, against its strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub die: u8,
    pub damage: u8,
    pub strength: u8,
}

impl Test {
    pub fn total(self) -> u8 {
        self.die.saturating_add(self.damage)
    }

    /// BA-88.
    pub fn passes(self) -> bool {
        self.total() <= self.strength
    }

    /// BA-93.
    pub fn pursues(self) -> bool {
        self.total() < self.strength
    }
}

/// BA-92: how a rout ends.
enum Flight {
    OffTable,
    To(Stance),
    Cornered,
}

impl Position<'_> {
    /// BA-91, BA-92.
    fn flight(self, id: PieceId) -> Flight {
        let (field, entry) = (&self.rules.field, self.entry(id));
        let homeward = Stance {
            at: self.at(id),
            facing: self.rules.army(entry.side).forward.opposite(),
        };

        let mut flight = Flight::Cornered;
        for at in (1..=entry.troop.pace).map(|steps| homeward.ahead(steps)) {
            let meets_enemy = self.enemies(id).any(|enemy| overlaps(at, self.at(enemy)));
            if meets_enemy || !field.terrain[at].admits(entry.enters_woods) {
                break;
            }
            if !field.is_centre(at) {
                return Flight::OffTable;
            }
            if self.can_rest(id, at, None).is_ok() {
                flight = Flight::To(Stance { at, ..homeward });
            }
        }
        flight
    }

    /// BA-95: where a pursuit ends.
    fn chase(self, id: PieceId, router: PieceId) -> Point {
        let (start, goal) = (self.at(id), self.at(router));
        let (mut from, mut end) = (start, start);
        for to in track(start, goal) {
            let is_too_far = start.d2(to) > i32::from(self.troop(id).pace).pow(2);
            if is_too_far || self.can_step(id, from, to, Some(router)).is_err() {
                break;
            }
            if self.can_rest(id, to, Some(router)).is_ok() {
                end = to;
            }
            if touches(to, goal) {
                break;
            }
            from = to;
        }
        end
    }
}

impl Play<'_, '_> {
    pub fn test_morale(&mut self, id: PieceId) -> Test {
        Test {
            die: self.step.public().low_for(self.board[id].side).d6(),
            damage: self.board[id].damage,
            strength: self.position().troop(id).strength,
        }
    }

    /// BA-22: steps 6 to 8, which fall on the side that was attacked (BA-21).
    pub fn count_the_cost(&mut self) {
        let side = self.board.active.enemy();
        let before = self.board.left(side);
        let units: Vec<PieceId> = self.board.on_table(side).collect();

        for &id in &units {
            if self.position().strength_left(id) == 0 {
                self.step.announce(Event::Eliminated(self.board[id]));
                self.lose(id);
            }
        }

        // BA-89, BA-90.
        for &id in units.iter().filter(|_| self.rules.on.unit_morale) {
            let unit = self.board[id];
            let is_shaken = unit.deeds.has(Deed::Hurt) && unit.damage > SHAKEN;
            if is_shaken && unit.place == Place::Table && self.board.ending.is_none() {
                let test = self.test_morale(id);
                self.step.announce(Event::MoraleTested { unit, test });
                if !test.passes() {
                    self.rout(id);
                }
            }
        }

        if self.rules.on.army_morale
            && self.board.left(side) < before
            && self.board.ending.is_none()
        {
            self.test_army(side);
        }
    }

    fn rout(&mut self, id: PieceId) {
        let (position, unit) = (self.position(), self.board[id]);
        let opponents: Vec<PieceId> = position.opponents(id).collect();
        match position.flight(id) {
            Flight::Cornered => self.step.announce(Event::Cornered(unit)),
            Flight::OffTable => {
                self.step.announce(Event::Fled(unit));
                self.lose(id);
            }
            Flight::To(stance) => {
                self.board[id].stance = stance;
                self.step.announce(Event::Routed {
                    unit: self.board[id],
                    from: unit.stance.at,
                });
                opponents
                    .into_iter()
                    .for_each(|enemy| self.pursue(enemy, id));
            }
        }
    }

    /// BA-93, BA-94.
    fn pursue(&mut self, id: PieceId, router: PieceId) {
        let position = self.position();
        if !self.rules.on.pursuit || !position.troop(id).pursuer || position.is_engaged(id) {
            return;
        }
        let (test, from) = (self.test_morale(id), self.board[id].stance);
        if test.pursues() {
            let at = self.position().chase(id, router);
            self.board[id].stance =
                Stance { at, ..from }.facing_toward(self.board[router].stance.at);
        }
        self.step.announce(Event::Pursued {
            unit: self.board[id],
            from: from.at,
            router: self.board[router],
            test,
        });
    }

    /// BA-96, BA-97: tests an army that has lost a unit in this player turn.
    fn test_army(&mut self, side: Side) {
        let (roster, left) = (self.board.roster(side).count() as u8, self.board.left(side));
        if 2 * (roster - left) >= roster {
            let die = self.step.public().low_for(side).d6();
            let holds = left > die;
            self.step.announce(Event::ArmyTested {
                side,
                die,
                left,
                holds,
            });
            if !holds {
                self.finish(Some(side.enemy()), Cause::Conceded);
            }
        }
    }
}
