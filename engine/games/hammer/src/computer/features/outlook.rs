//! What the computer works out once for all the orders that it weighs: the clock, what is at stake,
//! and where the enemy probably is.

use sandtable_core::{Dir, PieceId, Point, Side};

use super::danger::Threats;
use crate::{
    Hammer,
    computer::Weights,
    rules::{
        board::Board,
        options::Staff,
        state::{Field, Flag, Place},
        troops::{Kind, Trait, Units},
    },
};

/// A unit that is out of action costs its side more with each turn left, up to this many.
const FORESIGHT: f32 = 3.0;
/// A marker older than this says little.
const STALE: u8 = 2;

pub struct Outlook<'a> {
    pub staff: Staff<'a>,
    pub rules: &'a Hammer,
    pub weights: &'a Weights,
    /// The position as the next turn would find it, with unseen enemies at their markers.
    pub field: Field,
    /// The turns to come after this one.
    pub turns_left: f32,
    /// From 1, down to 0 in the last turn: how much it matters that a unit can still fight.
    pub future: f32,
    /// What an objective is worth now.
    pub stake: f32,
    /// How much this side's own risks count.
    pub caution: f32,
    /// What an SP of each side is worth.
    blood: [f32; 2],
    /// How many troops each side has left.
    pub troops: [f32; 2],
    /// Whether the enemy has still to act in this turn.
    pub awaits_reply: bool,
    /// For each objective, each side's weight around it.
    pub presence: Vec<[f32; 2]>,
    pub threats: Threats,
}

impl<'a> Outlook<'a> {
    pub fn new(staff: Staff<'a>, weights: &'a Weights) -> Outlook<'a> {
        let Staff {
            rules,
            view,
            board,
            side,
        } = staff;
        let turns_left = f32::from(rules.turns.saturating_sub(view.field.turn));
        // The battle also ends once both sides are exhausted, and about 1 SP is lost in a turn.
        let stamina = |side| board.stamina(side);
        let horizon = turns_left.min(stamina(side).max(stamina(side.enemy())).into());
        let lateness = (-weights.haste.abs() * horizon).exp();
        let caution = match rules.attacker {
            Some(attacker) if attacker == side => weights.prudence,
            Some(_) => 0.0,
            None => weights.lead * lateness.sqrt() * board.lead(side).tanh(),
        };

        let blood = |side: Side| match stamina(side) {
            _ if rules.attacker == Some(side.enemy()) => weights.garrison,
            0 => 1.0,
            left => 1.0 + weights.brink * (turns_left / f32::from(left)).min(3.0),
        };

        let mut outlook = Outlook {
            staff,
            rules,
            weights,
            field: staff.next_field(),
            turns_left,
            future: horizon.min(FORESIGHT) / FORESIGHT,
            stake: match rules.attacker {
                Some(_) => weights.keep,
                None => weights.seat + weights.last_seat * lateness,
            },
            caution: caution.exp(),
            blood: Side::BOTH.map(blood),
            troops: Side::BOTH.map(|side| board.troops(side).count() as f32),
            awaits_reply: view.sequence.first == side || view.sequence.is_deploying(),
            presence: Vec::new(),
            threats: Threats::none(rules.grid),
        };
        outlook.presence = (0..rules.objectives.len())
            .map(|objective| Side::BOTH.map(|side| outlook.side_weight(side, objective)))
            .collect();
        outlook.threats = Threats::new(&outlook);
        outlook
    }

    pub fn board(&self) -> Board<'_> {
        self.rules.on(&self.field)
    }

    pub fn is_besieged(&self, side: Side) -> bool {
        self.rules.attacker == Some(side.enemy())
    }

    /// What one of a unit's SP is worth.
    pub fn blood(&self, id: PieceId) -> f32 {
        self.blood[self.rules[id].side.index()]
    }

    /// What a unit is worth in a fight, where light troops are 1.
    pub fn might(&self, id: PieceId) -> f32 {
        let (profile, unit) = (&self.rules[id], &self.field[id]);
        match profile.kind {
            _ if unit.is_bolting() || unit.is(Flag::Broken) => 0.0,
            Kind::Spies => 0.0,
            Kind::Rabble => 0.6,
            Kind::Mage => 2.5,
            _ => {
                let heavy = self.weights.heavy * f32::from(profile.traits.has(Trait::Heavy));
                (1.0 + heavy + self.weights.bows * f32::from(profile.range > 0)).max(0.1)
            }
        }
    }

    /// How many moves it takes a unit to reach an objective from an area.
    pub fn moves(&self, id: PieceId, area: Point, objective: usize) -> f32 {
        let moves =
            f32::from(self.rules.treks[objective][area]) / f32::from(self.rules[id].pace.max(1));
        // Only whole moves are made, but a nearer area leaves more ways to make them.
        f32::midpoint(moves, moves.ceil())
    }

    /// How much troops in an area count in the struggle for an objective.
    pub fn weight(&self, id: PieceId, area: Point, objective: usize) -> f32 {
        let (profile, moves) = (&self.rules[id], self.moves(id, area, objective));
        let has_step = self.awaits_reply && profile.side != self.staff.side;
        if !profile.kind.is_troops()
            || profile.pace == 0
            || moves > self.turns_left + f32::from(has_step)
        {
            return 0.0;
        }
        let is_stuck =
            self.field[id].is(Flag::Petrified) || self.board().is_exhausted(id) && moves > 0.0;
        let share = if is_stuck { 0.4 } else { 1.0 };
        let moves = moves.max(self.weights.leash * self.future);
        share * self.might(id) * (-self.weights.fade.abs() * moves).exp()
    }

    fn side_weight(&self, side: Side, objective: usize) -> f32 {
        let troops = self.board().grounded(side);
        troops
            .map(|(id, area)| self.weight(id, area, objective))
            .sum()
    }
}

impl Staff<'_> {
    fn next_field(self) -> Field {
        let mut field = self.view.field.clone();
        field.next_turn();

        // Until they have had time to move, enemies that were never seen are taken to be drawn up.
        let enemy = self.side.enemy();
        if self.view.field.turn <= 1
            && self
                .board
                .deployers(enemy)
                .any(|id| field[id].place == Place::Unknown)
        {
            let mut drawn_up = self.rules.empty_field();
            self.rules.deploy_as_standard(&mut drawn_up, enemy);
            for id in self.rules.on(&drawn_up).deployers(enemy) {
                let is_hidden = |area| {
                    self.view.sequence.is_deploying() || !self.board.is_watched(self.side, area)
                };
                if field[id].place == Place::Unknown && drawn_up[id].at().is_some_and(is_hidden) {
                    field[id].place = drawn_up[id].place;
                }
            }
        }

        for &(id, marker) in &self.view.markers {
            if marker.turn + STALE < self.view.field.turn || self.rules[id].kind.is_flier() {
                continue;
            }
            let mut nearby = [marker.at]
                .into_iter()
                .chain(self.rules.grid.neighbours(marker.at));
            if let Some(area) = nearby.find(|&area| !self.board.is_watched(self.side, area)) {
                (field[id].place, field[id].sp) = (Place::At(area), marker.sp);
            }
        }
        field
    }
}

impl Board<'_> {
    /// The SP that a side has yet to lose before it is exhausted.
    pub fn stamina(self, side: Side) -> u16 {
        let limit = self.rules.army(side).exhausted_at;
        limit.saturating_sub(self.sp_lost(side))
    }

    /// A side's troops that are still in the battle.
    pub fn troops(self, side: Side) -> impl Iterator<Item = PieceId> {
        let is_left =
            move |&id: &PieceId| self.rules[id].kind.is_troops() && !self.field[id].is_gone();
        self.army(side).iter().filter(is_left)
    }

    /// How far a side is ahead, in objectives. Losses only break ties, so they count for less than one.
    pub fn lead(self, side: Side) -> f32 {
        let ground = self.held(side) as f32 - self.held(side.enemy()) as f32;
        let losses = f32::from(self.sp_lost(side.enemy())) - f32::from(self.sp_lost(side));
        ground + 0.8 * (losses / 3.0).tanh()
    }
}

impl Field {
    /// Puts units in an area, to see how they would stand there.
    pub fn suppose(&mut self, units: Units, area: Point, facing: Dir) {
        for id in units.iter() {
            (self[id].place, self[id].facing) = (Place::At(area), facing);
        }
    }
}
