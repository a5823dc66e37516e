//! How good a place an area is for a ground unit, leaving its dangers aside.

use sandtable_core::{PieceId, Point};

use super::outlook::Outlook;
use crate::rules::{
    board::Spot,
    magic::SPELL_RANGE,
    state::Flag,
    terrain::Terrain,
    troops::{Kind, Trait},
};

/// The weight that an objective seems to have against it even when no enemy is near.
const UNKNOWN: f32 = 0.5;
/// Taking an objective may win a siege at once, so it is worth this many seats to the attacker.
const CONQUEST: f32 = 3.0;

/// The enemies that one unit might shoot or cast at, the most rewarding first.
pub struct Marks {
    id: PieceId,
    range: u8,
    enemies: Vec<(f32, PieceId, Spot)>,
}

impl Outlook<'_> {
    pub fn marks(&self, id: PieceId, at: Point) -> Marks {
        let (board, profile) = (self.board(), &self.rules[id]);
        let range = if profile.kind == Kind::Mage {
            SPELL_RANGE
        } else {
            profile.range
        };
        let worth = |target: PieceId, spot: Spot| match profile.kind {
            Kind::Mage => self.best_spell(board, id, target),
            kind if kind.is_artillery() && !spot.airborne => {
                board
                    .artillery_modifiers(id, Spot::ground(at), spot, true)
                    .chance()
                    * self.hit(board, target, at)
            }
            _ if spot.airborne && !profile.shoots_upwards() => 0.0,
            _ => {
                board.shot_modifiers(id, at, target, spot, false).chance()
                    * self.hit(board, target, at)
            }
        };
        // In deployment there is only a guess to go by, and the unit may start anywhere.
        let (known, reach) = match self.staff.view.sequence.is_deploying() {
            true => (board, u8::MAX),
            false => (self.staff.board, range + profile.pace),
        };
        let mut enemies: Vec<_> = (known.targets(self.staff.side))
            .filter(|(_, spot)| range > 0 && self.rules.distance(at, spot.at) <= reach)
            .map(|(target, spot)| (worth(target, spot), target, spot))
            .collect();
        enemies.sort_by(|a, b| b.0.total_cmp(&a.0));
        Marks { id, range, enemies }
    }

    /// The best target from an area, and what a shot or spell at it is worth.
    pub fn best_mark(&self, marks: &Marks, area: Point) -> Option<(f32, PieceId)> {
        let board = self.staff.board;
        if marks.enemies.is_empty() {
            return None;
        }
        // A unit must face the enemy beside it, and a Mage there can throw no Fireballs.
        let (range, share) = match (
            board.is_engaged(self.staff.side, area),
            self.rules[marks.id].kind,
        ) {
            (false, _) => (marks.range, 1.0),
            (true, Kind::Mage) => (marks.range, 0.3),
            (true, _) => (1, 1.0),
        };
        let mut enemies = marks.enemies.iter();
        let best =
            enemies.find(|&&(.., spot)| board.has_shot(Spot::ground(area), spot, range).is_ok());
        best.map(|&(worth, target, _)| (share * worth, target))
    }

    pub fn post(&self, id: PieceId, area: Point) -> f32 {
        let board = self.staff.board;
        let hazard = f32::from(board.is_misty(area)) + 2.0 * f32::from(board.is_burning(area));
        match self.rules[id].kind {
            kind if kind.is_fixed() => 0.0,
            kind if kind.is_character() => self.company(id, area) - hazard,
            _ => self.ground(id, area) + self.future * self.footing(id, area) - hazard,
        }
    }

    /// How well troops in an area stand for the fighting to come.
    fn footing(&self, id: PieceId, area: Point) -> f32 {
        let (rules, board, weights, side) =
            (self.rules, self.staff.board, self.weights, self.staff.side);
        let terrain = board.terrain(area);
        let banks = rules
            .grid
            .neighbours(area)
            .filter(|&next| rules.terrain[next] == Terrain::River);
        let screens = |&objective: &Point| {
            rules.distance(area, objective) <= 2
                && rules.depth(side, area) > rules.depth(side, objective)
        };
        let friends = board.grounded(side).filter(|&(other, at)| {
            other != id && rules[other].kind.is_troops() && rules.distance(area, at) <= 2
        });

        weights.cover * f32::from(terrain.is_cover() || terrain.is_high())
            + weights.defile * f32::from(banks.count() >= 2)
            + weights.screen * f32::from(rules.objectives.iter().any(screens))
            + weights.cohesion * friends.count() as f32
            + weights.pin * self.pinned(board, side, area)
    }

    /// What troops in an area do toward holding the objectives.
    fn ground(&self, id: PieceId, area: Point) -> f32 {
        let (rules, board, weights, side) =
            (self.rules, self.staff.board, self.weights, self.staff.side);
        let (is_attacker, here) = (rules.attacker == Some(side), board.field[id].at());

        let mut control = 0.0;
        for (objective, presence) in self.presence.iter().enumerate() {
            let own = here.map_or(0.0, |here| self.weight(id, here, objective));
            let ours = (presence[side.index()] - own).max(0.0) + self.weight(id, area, objective);
            let odds =
                (ours / (presence[side.enemy().index()] + UNKNOWN)).powf(weights.mass.max(0.1));
            control += odds / (1.0 + odds);
        }

        let is_wanted = |&objective: &usize| {
            let at = rules.objectives[objective];
            Some(at) == here || board.holder(at) != Some(side)
        };
        let wanted = (0..rules.objectives.len()).filter(is_wanted);
        let moves = match wanted
            .map(|objective| self.moves(id, area, objective))
            .reduce(f32::min)
        {
            Some(moves) => moves,
            None if rules.objectives.is_empty() => {
                f32::from(rules.distance(area, self.staff.front(area)))
                    / f32::from(rules[id].pace.max(1))
            }
            None => 0.0,
        };

        let pull = weights.march
            + weights.storm * f32::from(is_attacker)
            + weights.hurry * (1.0 + moves) / (1.0 + self.turns_left);
        let grip =
            1.0 + weights.sturdy * self.future * (f32::from(board.field[id].sp.min(6)) - 3.0);
        self.seat(board, id, area) * grip * if is_attacker { CONQUEST } else { 1.0 }
            + weights.control * control
            - self.turns_left.min(1.0) * pull * moves
    }

    /// What a character in an area does for the troops there and, if he commands, for those beside.
    fn company(&self, id: PieceId, area: Point) -> f32 {
        let (rules, board, kind) = (self.rules, self.staff.board, self.rules[id].kind);
        let (mut help, mut apart) = (0.0, u8::MAX);
        for (other, at) in board
            .grounded(self.staff.side)
            .filter(|&(other, _)| rules[other].kind.is_troops())
        {
            let gap = rules.distance(area, at);
            apart = apart.min(gap);
            let share = match (gap, kind) {
                (0, _) if rules[other].kind.is_creature() || rules[other].pace == 0 => 0.3,
                (0, Kind::Mage) => 0.5,
                (0, _) => 1.0,
                (1, Kind::Commander) => 0.4,
                _ => continue,
            };
            // He is of most use where the fighting is, and steadies those that are afraid.
            let objectives = rules.approaches.iter().map(|approach| approach[at] + 1);
            let gap_to_fight = objectives.fold(rules.distance(at, self.staff.front(at)), u8::min);
            let nearness = 1.0 + 2.0 / f32::from(gap_to_fight.max(1));
            let is_afraid = gap == 0 && board.field[other].is(Flag::Petrified);
            let directs = kind == Kind::Commander && gap == 0 && rules[other].range > 0;
            let is_heavy = rules[other].traits.has(Trait::Heavy);
            help += share
                * (0.5 + 0.3 * f32::from(is_heavy) + self.weights.spotter * f32::from(directs))
                * nearness
                + 0.3 * f32::from(is_afraid);
        }
        // Alone on an objective he holds nothing, but keeps the enemy off it.
        let bars = rules.objectives.contains(&area) && board.body(area).is_none();
        self.weights.escort * (help - 0.2 * f32::from(apart.min(20)))
            + self.weights.bar * self.stake * f32::from(bars)
    }
}
