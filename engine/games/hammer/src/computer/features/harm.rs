//! What a hit, a Fireball or a fright is expected to cost the unit that suffers it.

use sandtable_core::{PieceId, Point, Side};

use super::outlook::Outlook;
use crate::rules::{
    board::Board,
    dice::Modifiers,
    fliers::EVADES_ON,
    order::{Refuge, Stance},
    state::Flag,
    troops::Kind,
};

/// The chance of the 6 that kills a lone character who takes a loss (HA-47).
const FATAL: f32 = 1.0 / 6.0;

impl Outlook<'_> {
    /// What it is worth to a unit's side that it stands in an area, if it is steady.
    pub fn seat(&self, board: Board, id: PieceId, area: Point) -> f32 {
        let profile = &self.rules[id];
        let is_besieged = self.is_besieged(profile.side);
        // Anyone keeps an attacker out, but only troops hold.
        let counts = profile.kind.is_troops()
            || is_besieged && profile.kind.is_character() && board.body(area).is_none();
        let is_manned =
            self.rules.walls == Some(profile.side) && board.terrain(area).is_fortification();
        f32::from(counts)
            * (self.stake * f32::from(self.rules.objectives.contains(&area))
                + self.weights.wall * f32::from(is_manned))
    }

    fn present_seat(&self, board: Board, id: PieceId) -> f32 {
        let unit = &board.field[id];
        let counts = !unit.is(Flag::Petrified) || self.is_besieged(self.rules[id].side);
        let area = unit.ground().filter(|_| counts);
        area.map_or(0.0, |area| self.seat(board, id, area))
    }

    /// What it costs a unit to be petrified, and so what it gains by recovering.
    pub fn paralysis(&self, board: Board, id: PieceId) -> f32 {
        let area = board.field[id]
            .ground()
            .filter(|_| !self.is_besieged(self.rules[id].side));
        self.weights.fear * self.might(id) * self.future
            + area.map_or(0.0, |area| self.seat(board, id, area))
    }

    /// What it costs to lose a unit altogether, with any rider.
    pub fn ruin(&self, board: Board, id: PieceId) -> f32 {
        let profile = &self.rules[id];
        let rider = profile
            .kind
            .is_flier()
            .then(|| board.passenger(id))
            .flatten();
        self.blood(id) * f32::from(board.field[id].sp)
            + self.weights.kill * self.might(id) * self.future
            + self.present_seat(board, id)
            + self.weights.remnant * f32::from(profile.kind.is_troops())
                / self.troops[profile.side.index()].max(1.0).powi(2)
            + rider.map_or(0.0, |rider| self.ruin(board, rider))
    }

    /// HA-37: a loss.
    pub fn loss(&self, board: Board, id: PieceId) -> f32 {
        let (profile, unit) = (&self.rules[id], &board.field[id]);
        let blood = self.blood(id);
        if unit.sp <= 1 {
            return self.ruin(board, id) + self.relief(board, id);
        }
        let is_barring = unit
            .ground()
            .is_some_and(|area| self.rules.objectives.contains(&area));
        let wear = self.weights.kill * self.future
            + self.weights.attrition * self.stake * f32::from(is_barring);
        blood
            + match () {
                () if profile.kind.is_character() => FATAL * (self.ruin(board, id) - blood),
                () if profile.knows_fear() && !unit.is(Flag::Petrified) => {
                    self.paralysis(board, id)
                }
                () => wear / f32::from(unit.sp),
            }
    }

    /// HA-42: what it adds to a loss from an area that the unit would have no chance to recover.
    fn entrapment(&self, board: Board, id: PieceId, source: Point) -> f32 {
        let (profile, unit) = (&self.rules[id], &board.field[id]);
        let Some(area) = unit
            .ground()
            .filter(|_| profile.knows_fear() && unit.sp > 1 && !unit.is(Flag::Petrified))
        else {
            return 0.0;
        };
        let is_trapped = self.rules.distance(area, source) == 1 || board.is_beset(id);
        f32::from(is_trapped) * self.future * f32::from(unit.sp - 1).sqrt() * self.weights.trapped
    }

    /// HA-38: a retreat.
    pub fn setback(&self, board: Board, id: PieceId) -> f32 {
        self.weights.push * self.future
            + self.weights.dislodge * self.present_seat(board, id)
            + self.relief(board, id)
    }

    /// HA-42: what recovery is worth to the petrified enemies of a side beside an area.
    pub fn pinned(&self, board: Board, side: Side, area: Point) -> f32 {
        let pinned = board
            .foes_beside(side, area)
            .filter(|&(foe, _)| board.field[foe].is(Flag::Petrified));
        pinned.map(|(foe, _)| self.paralysis(board, foe)).sum()
    }

    fn relief(&self, board: Board, id: PieceId) -> f32 {
        let area = board.field[id].ground();
        area.map_or(0.0, |area| {
            self.weights.relief * self.pinned(board, self.rules[id].side, area)
        })
    }

    /// The chance that a hit from an area makes a unit retreat.
    pub fn gives_way(&self, board: Board, id: PieceId, source: Point) -> f32 {
        let stands = match self.rules[id].side == self.staff.side {
            true => self.had_better_stand(board, id),
            false => board.stands(id, Stance::Walls),
        };
        let may_retreat = !stands
            && !board.field[id].is(Flag::Petrified)
            && board.refuge(id, source, Refuge::Home).is_some();
        f32::from(may_retreat) * Modifiers::default().chance_of(board.retreats_on(id))
    }

    pub fn had_better_stand(&self, board: Board, id: PieceId) -> bool {
        self.loss(board, id) < self.setback(board, id) - self.relief(board, id)
    }

    /// A hit from an area.
    pub fn hit(&self, board: Board, id: PieceId, source: Point) -> f32 {
        let (profile, unit) = (&self.rules[id], &board.field[id]);
        match profile.kind {
            _ if unit.is_bolting() => 0.2,
            Kind::Spies => 1.0 - Modifiers::default().chance_of(EVADES_ON as i8),
            kind if kind.is_flier() || unit.sp <= 1 && kind.is_creature() => self.loss(board, id),
            kind if kind.is_creature() && !unit.is(Flag::Petrified) => {
                let stampedes = profile
                    .stampede_modifiers()
                    .chance_of(profile.quality.stampedes_on());
                self.blood(id) + stampedes * (self.bolting(board, id) + self.trampling(board, id))
            }
            _ => {
                let retreats = self.gives_way(board, id, source);
                let loss = self.loss(board, id) + self.entrapment(board, id, source);
                retreats * self.setback(board, id) + (1.0 - retreats) * loss
            }
        }
    }

    /// What a wounded creature loses by running. Its SP count only if it has time to leave the board.
    fn bolting(&self, board: Board, id: PieceId) -> f32 {
        let spared = f32::from(board.field[id].sp - 1) * (1.0 - self.turns_left.min(2.0) / 2.0);
        self.ruin(board, id) - self.blood(id) * (1.0 + spared)
    }

    /// HA-49: what a creature's side loses in the area behind it.
    fn trampling(&self, board: Board, id: PieceId) -> f32 {
        let unit = &board.field[id];
        let behind = unit
            .at()
            .map(|at| self.rules.grid.neighbour(at, unit.facing.opposite()));
        let cost = |other: PieceId| match self.rules[other].side == self.rules[id].side {
            true => self.ruin(board, other),
            false => -self.ruin(board, other),
        };
        behind.map_or(0.0, |area| board.standing(area).map(cost).sum())
    }

    /// HA-82 to HA-87: a Fireball that lands.
    pub fn scorch(&self, board: Board, id: PieceId) -> f32 {
        let (profile, unit) = (&self.rules[id], &board.field[id]);
        let (blood, ruin) = (self.blood(id), self.ruin(board, id));
        match profile.kind {
            _ if unit.is_bolting() => 0.2,
            kind if kind.is_flier() || kind.is_fixed() || unit.sp <= 1 => ruin,
            Kind::WarBeast => blood + 0.6 * self.bolting(board, id),
            Kind::Monster => blood + self.bolting(board, id),
            _ => {
                let retires = f32::from(!unit.is(Flag::Petrified))
                    * Modifiers::default().chance_of(board.retreats_on(id));
                let loss = if unit.sp == 2 {
                    ruin - blood
                } else {
                    self.loss(board, id)
                };
                // It is driven a whole move, and loses its activation.
                blood
                    + retires * (self.present_seat(board, id) + 0.3 * self.future)
                    + (1.0 - retires) * loss
            }
        }
    }

    /// The chance that a unit passes a nerve test.
    pub fn nerve(&self, board: Board, id: PieceId) -> f32 {
        board
            .nerve_modifiers(id)
            .chance_of(self.rules[id].quality.steady_on())
    }

    /// HA-68 and HA-108: a nerve test.
    pub fn fright(&self, board: Board, id: PieceId) -> f32 {
        let cost = match () {
            () if !board.can_be_cowed(id) || board.field[id].is(Flag::Petrified) => return 0.0,
            () if self.rules[id].kind.is_flier() => self.ruin(board, id),
            () => self.paralysis(board, id),
        };
        (1.0 - self.nerve(board, id)) * cost
    }

    /// HA-73: a cloud of mist, which even the fearless wander in.
    pub fn shroud(&self, board: Board, id: PieceId) -> f32 {
        let (profile, unit) = (&self.rules[id], &board.field[id]);
        let wanders = profile.kind.is_troops() && !unit.is(Flag::Petrified) && !unit.is_bolting();
        f32::from(wanders) * self.weights.mist * self.paralysis(board, id)
    }
}
