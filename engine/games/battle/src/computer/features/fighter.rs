//! A unit as the computer sees it in a fight to come: its worth, and how soon it could join in.

use sandtable_core::{PieceId, Point, Side};

use crate::{
    computer::weights::Weights,
    rules::{
        board::Place,
        geometry::{BASE, distance},
        position::Position,
    },
};

/// The chance that a unit with this much strength has neither fallen nor run.
fn stands(strength: f32) -> f32 {
    ((strength + 1.0) / 6.0).clamp(0.0, 1.0)
}

#[derive(Clone, Copy)]
pub struct Fighter {
    pub id: PieceId,
    pub side: Side,
    /// An average, so it may be a fraction or below zero.
    pub strength: f32,
    price: f32,
    body: f32,
    /// Its mean blow, as a share of an ordinary unit's.
    pub punch: f32,
    /// The damage that it could be doing elsewhere in each turn that a melee holds it.
    pub output: f32,
    pace: f32,
    /// Where it sets out from, if it is out of melee or about to arrive.
    pub free_at: Option<Point>,
}

impl Fighter {
    pub fn new(position: Position, weights: &Weights, id: PieceId) -> Fighter {
        let (board, entry, side) = (position.board, position.entry(id), position.side(id));
        let troop = &entry.troop;
        let arms = match troop.shooting {
            Some(0..) => weights.bows,
            _ => weights.punch * f32::from(troop.melee),
        };
        let toughness = f32::from(troop.armoured) + 0.5 * f32::from(entry.hero);
        let role = match (position.is_runner(id), side == board.active) {
            (true, true) => weights.ward,
            (true, false) => weights.quarry,
            (false, true) if position.can_wait() => weights.thrift,
            (false, true) => weights.caution,
            (false, false) => 1.0,
        };

        let free_at = match (board[id].place, &entry.arrival) {
            (Place::Table, _) if !position.is_engaged(id) => Some(position.at(id)),
            (Place::Waiting, Some(arrival)) if arrival.turn <= board.turn + 1 => {
                arrival.points.first().copied()
            }
            _ => None,
        };
        Fighter {
            id,
            side,
            strength: position.strength_left(id).into(),
            price: role * (1.0 + arms) * (1.0 + weights.armour * toughness),
            body: weights.body,
            punch: 1.0 + f32::from(troop.melee) / 3.5,
            output: 3.5 + f32::from(troop.shooting.unwrap_or(troop.melee)) + f32::from(entry.hero),
            pace: troop.pace.into(),
            free_at,
        }
    }

    /// A unit fights at full effect to the last, so its last points are the dearest.
    fn worth(self) -> f32 {
        let life = (self.strength + 1.0).max(0.0);
        self.price * (self.strength.max(0.0) + self.body * life / (life + 4.0))
    }

    pub fn stands(self) -> f32 {
        stands(self.strength)
    }

    /// Takes damage, and gives the worth that is lost by it.
    pub fn suffer(&mut self, damage: f32) -> f32 {
        let before = self.worth();
        self.strength -= damage;
        before - self.worth()
    }

    /// How soon it could cross the gap between two bases: 1 for at once, down to 0 for three moves.
    pub fn closeness(self, from: Point, to: Point) -> f32 {
        let moves = (distance(from, to) - f32::from(BASE)) / self.pace;
        (1.0 - moves / 3.0).clamp(0.0, 1.0)
    }

    /// How soon it could reach a base at a point, which is never if it is not free.
    pub fn readiness(self, at: Point) -> f32 {
        self.free_at.map_or(0.0, |from| self.closeness(from, at))
    }
}
