//! Where a unit can go and attack, and where it can be attacked, asked of the rules on a copy of
//! the board.

use std::cmp::Reverse;

use sandtable_core::{Dir, PieceId, Point, questions::Threat};

use crate::rules::{
    board::{Board, Place, Unit},
    geometry::{Stance, hides, overlaps, touches},
    position::Position,
};

/// Between them, these facings divide the ground into arcs in every way that there is.
const FACINGS: [Dir; 4] = [Dir::N, Dir::NE, Dir::E, Dir::SE];

impl Position<'_> {
    fn is_at_large(self, id: PieceId) -> bool {
        self.is_free(id).is_ok() && self.strength_left(id) > 0
    }

    /// Where its move could end on the best die that it may yet have.
    pub(super) fn moves(self, id: PieceId) -> Vec<Point> {
        let mover = self.is_at_large(id).then(|| self.hopeful_mover(id));
        mover.iter().flat_map(|it| it.destinations()).collect()
    }

    /// Where an enemy that faced it could be charged or shot at, or is being fought.
    pub(super) fn strikes(self, id: PieceId) -> Vec<Point> {
        if !self.is_at_large(id) {
            return self.opponents(id).map(|foe| self.at(foe)).collect();
        }
        let (field, from) = (&self.rules.field, self.at(id));
        let (mut board, dummy) = (self.board.clone(), PieceId(self.board.units.len() as u8));
        board.units.push(Unit {
            side: self.side(id).enemy(),
            ..self.board[id]
        });

        let is_covered = |&at: &Point| {
            board[dummy].stance = Stance { at, facing: Dir::N }.facing_toward(from);
            // An enemy that is there already would screen the dummy, and get in the way of a charge.
            for enemy in self.enemies(id) {
                let is_there = overlaps(at, self.at(enemy));
                board[enemy].place = if is_there { Place::Lost } else { Place::Table };
            }
            let position = self.rules.read(&board);
            position.line_of_fire(id, dummy).is_ok()
                || position.hopeful_mover(id).charge_end(dummy).is_some()
        };
        let centres = field.grid.points().filter(|&at| field.holds(at, true));
        let clear = centres.filter(|&at| !overlaps(at, from));
        clear.filter(is_covered).collect()
    }

    pub(super) fn sight(self, id: PieceId) -> Vec<Point> {
        let is_seen = |&to: &Point| {
            let there = self.others(id).find(|&other| hides(self.at(other), to));
            self.screen(id, to, there).is_none()
        };
        self.rules.field.grid.points().filter(is_seen).collect()
    }

    /// The board as the enemy would find it next, but for one unit, which is lifted off.
    fn without_unit(self, id: PieceId) -> Board {
        let mut board = self.board.clone();
        board.pending = None;
        for other in self.board.ids() {
            if other == id || self.strength_left(other) == 0 {
                board[other].place = Place::Lost;
            }
        }
        board
    }

    /// BA-23: a unit charges or shoots from where it stands, so an enemy's facing bounds both.
    pub(super) fn threats(self, id: PieceId, cells: &[Point]) -> Vec<Threat> {
        let (rules, side) = (self.rules, self.side(id));
        let is_last = self.board.turn == rules.turns && self.board.active != rules.first;
        if self.board.ending.is_some() || is_last && side == self.board.active {
            return Vec::new();
        }

        let mut board = self.without_unit(id);
        let lifted = rules.read(&board);
        let enemies = lifted.enemies(id).map(|it| (it, lifted.is_engaged(it)));
        let mut enemies: Vec<(PieceId, bool)> = enemies.collect();
        enemies.sort_by_key(|&(enemy, _)| Reverse(self.troop(enemy).melee));
        board[id].place = Place::Table;

        let (mut exposed, mut threats) = (cells.to_vec(), Vec::new());
        for verb in ["strike", "charge", "shoot at"] {
            for &(enemy, is_engaged) in &enemies {
                let mut bears = |at: Point, facing| {
                    board[id].stance = Stance { at, facing };
                    let position = rules.read(&board);
                    match verb {
                        "strike" => touches(at, position.at(enemy)),
                        _ if is_engaged => false,
                        "charge" => position.hopeful_mover(enemy).charge_end(id).is_some(),
                        _ => position.line_of_fire(enemy, id).is_ok(),
                    }
                };
                let facings = if verb == "charge" {
                    &FACINGS[..]
                } else {
                    &FACINGS[..1]
                };
                let cells: Vec<Point> = exposed
                    .extract_if(.., |at| facings.iter().any(|&facing| bears(*at, facing)))
                    .collect();
                if !cells.is_empty() {
                    let by = self.sighting_to(side, enemy);
                    threats.push(Threat { by, verb, cells });
                }
            }
        }
        threats
    }
}
