//! Clouds of mist, and the units that wander in them.

use sandtable_core::{Chance, Dir, PieceId, Point, Side};

use crate::rules::{
    board::Board,
    event::{Fight, Gait},
    play::Play,
    state::{Cloud, Flag},
};

impl Board<'_> {
    /// HA-73 and HA-74. A character wanders with his unit, so only an area's occupant rolls.
    pub fn wanders(self, id: PieceId) -> bool {
        let (unit, kind) = (&self.field[id], self.rules[id].kind);
        unit.ground()
            .is_some_and(|area| self.is_misty(area) && self.occupant(area) == Some(id))
            && !(unit.is(Flag::Petrified)
                || unit.is_bolting()
                || kind.is_fixed()
                || kind.is_flier())
    }

    /// HA-75 and HA-76: the area that a die sends a unit to, and its new facing.
    fn drift(self, at: Point, facing: Dir, die: u8) -> Option<(Point, Dir)> {
        let rules = self.rules;
        if rules.is_hexed() {
            let dir = rules.turned(facing, 1 - isize::from(die));
            return Some((rules.grid.neighbour(at, dir), dir));
        }
        let quarters = [1, 1, 2, 3, 3].get(usize::from(die).checked_sub(2)?)?;
        Some((
            at.step(facing.turned(die as i8)),
            rules.turned(facing, *quarters),
        ))
    }

    /// Whoever a wanderer would run into. HA-25: a lone friendly character is joined instead.
    fn obstacle(self, id: PieceId, area: Point) -> Option<PieceId> {
        let is_lone_friend = self.body(area).is_none() && !self.has_foe(self.rules[id].side, area);
        self.occupant(area).filter(|_| !is_lone_friend)
    }
}

impl Play<'_, '_> {
    /// HA-69.
    pub fn shroud(&mut self, id: PieceId) {
        if let Some(at) = self.unit(id).ground() {
            let cast = self.state.field.turn;
            self.state.field.clouds.push(Cloud {
                at,
                clings: Some(id),
                cast,
            });
            self.look();
        }
    }

    /// HA-71 and HA-72.
    pub fn roll_clouds(&mut self) {
        if self.state.field.clouds.is_empty() {
            return;
        }
        for cloud in std::mem::take(&mut self.state.field.clouds) {
            let die = (self.state.field.turn < cloud.cast + 3)
                .then(|| self.step.public().for_nobody().d6());
            self.announce(Fight::Cloud { at: cloud.at, die });
            let clings = match die {
                None | Some(1) => continue,
                Some(2 | 3) => None,
                Some(_) => self.board().occupant(cloud.at),
            };
            self.state.field.clouds.push(Cloud { clings, ..cloud });
        }
        self.look();
    }

    /// HA-74: each unit in mist as its side's step begins wanders once, and is not activated.
    pub fn wander_all(&mut self, side: Side) {
        let lost: Vec<PieceId> = self
            .board()
            .army(side)
            .iter()
            .filter(|&id| self.board().wanders(id))
            .collect();
        for id in lost {
            if self.board().wanders(id) {
                self.wander(id);
            }
        }
    }

    /// HA-75 to HA-78.
    pub fn wander(&mut self, id: PieceId) {
        let Some(at) = self
            .unit(id)
            .at()
            .filter(|&area| self.board().occupant(area) == Some(id))
        else {
            return;
        };
        self.preoccupy(id);
        let die = self.die(id, None, &[2, 3, 4, 5, 6]);
        self.tell(id, Fight::Wandered { unit: id, die });
        let Some((to, facing)) = self.board().drift(at, self.unit(id).facing, die) else {
            return self.petrify(id);
        };
        self.state.field[id].facing = facing;

        // HA-77.
        if let Some(other) = self.board().obstacle(id, to) {
            self.melee(id, other, false);
            self.petrify(id);
            self.petrify(other);
        } else if self.board().may_enter(id, to, true) {
            self.displace(id, self.board().companions(id), to, Gait::Wander);
            if let Some(other) = self
                .board()
                .obstacle(id, self.rules.grid.neighbour(to, facing))
            {
                self.melee(id, other, false);
            }
        }
    }
}
