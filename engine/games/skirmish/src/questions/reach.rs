//! Where a figure can go, attack and see, and which enemies could attack it somewhere.

use sandtable_core::{
    PieceId, Point,
    questions::{Details, Threat},
};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Figure, Place, Purse},
        order::Attack,
    },
};

/// How an enemy could attack, the worst first.
#[derive(Clone, Copy, PartialEq)]
enum Peril {
    Strike,
    Shot,
    ShotAfterMove,
}

impl Peril {
    fn verb(self) -> &'static str {
        match self {
            Peril::Strike => "strike",
            Peril::Shot => "shoot at",
            Peril::ShotAfterMove => "move and shoot at",
        }
    }
}

/// The board as a figure would find it at the start of a phase with AP to spare.
fn fresh_phase(board: &Board) -> Board {
    let purse = Purse {
        ap: u8::MAX,
        ..Purse::default()
    };
    Board {
        purse,
        ..board.clone()
    }
}

impl Skirmish {
    /// Where a figure's next move could end.
    fn ends(&self, board: &Board, id: PieceId) -> Vec<Point> {
        let mover = self.mover(board, id).ok();
        let routes = mover.iter().flat_map(|mover| mover.routes());
        let mut ends: Vec<Point> = routes.map(|route| route.end).collect();
        ends.sort();
        ends.dedup();
        ends
    }

    /// The greatest D2 at which a figure can shoot or throw, if it can.
    fn longest_shot(&self, figure: &Figure) -> Option<i32> {
        let missiles = [Attack::Shoot, Attack::ThrowRock].map(|it| self.ammunition(figure, it));
        missiles.into_iter().flatten().map(|it| it.limit()).max()
    }

    /// The points that a figure there could see.
    pub(crate) fn sight_from(&self, at: Point) -> Vec<Point> {
        let points = self.field.grid().points();
        points.filter(|&to| self.field.has_sight(at, to)).collect()
    }

    /// A figure's details, but for its card.
    pub(super) fn reach_of(&self, view: &View, id: PieceId) -> Details {
        let (figure, fresh) = (&view.board[id], fresh_phase(&view.board));
        let Some(at) = figure.at().filter(|_| figure.is_fit()) else {
            return Details::default();
        };
        let (reach, sees) = (self.blade(figure).reach, self.sight_from(at));
        let range = (self.longest_shot(figure))
            .filter(|_| !self.is_in_enemy_zone(&fresh, figure.who.side, at));
        let screens = fresh.screens(id);
        let is_covered = |to: Point| {
            range.is_some_and(|limit| at.d2(to) <= limit) && self.has_line_of_fire(&screens, at, to)
        };
        // A figure that is part-way through its moves has what is left of them.
        let is_active = (view.board.purse.active).is_some_and(|active| active.figure == id);
        Details {
            lines: Vec::new(),
            moves: self.ends(if is_active { &view.board } else { &fresh }, id),
            strikes: (self.field.grid().points())
                .filter(|&to| to != at && (to.d2(at) <= reach || is_covered(to)))
                .collect(),
            sees,
        }
    }

    /// SK-81: those of some points on which a figure would be in view, and so could be attacked.
    fn in_view(&self, board: &Board, id: PieceId, cells: &[Point]) -> Vec<Point> {
        let (figure, mut cells) = (&board[id], cells.to_vec());
        if figure.is_hidden() {
            let mover = self.mover(board, id).ok();
            let routes = mover.iter().flat_map(|mover| mover.routes());
            let unseen: Vec<Point> = routes.filter(|it| !it.risk.seen).map(|it| it.end).collect();
            cells.retain(|&cell| figure.at() != Some(cell) && !unseen.contains(&cell));
        }
        cells
    }

    /// SK-100: one order is a move and then an attack. Any kind of enemy that has yet to enter may
    /// be the next, for all that the viewer knows (SK-76).
    pub(super) fn dangers(&self, view: &View, id: PieceId, cells: &[Point]) -> Vec<Threat> {
        let mut board = fresh_phase(&view.board);
        let mut exposed = self.in_view(&board, id, cells);
        let (side, own_reach) = (board[id].who.side, self.blade(&board[id]).reach);
        board[id].place = Place::Casualty;

        let mut enemies = board.ids(side.enemy());
        enemies.retain(|&it| matches!(board[it].place, Place::Standing(_) | Place::Waiting));
        enemies.dedup_by_key(|&mut it| (board[it].who.kind, board[it].at()));
        let gap = |enemy: PieceId| Some(board[enemy].at()?.d2(*exposed.first()?));
        enemies.sort_by_key(|&enemy| gap(enemy).unwrap_or(i32::MAX));

        let mut threats = Vec::new();
        for peril in [Peril::Strike, Peril::Shot, Peril::ShotAfterMove] {
            for &enemy in &enemies {
                let cells = self.imperilled(&board, enemy, peril, own_reach, &mut exposed);
                if !cells.is_empty() {
                    let (by, verb) = (self.sighting(view, enemy), peril.verb());
                    threats.push(Threat { by, verb, cells });
                }
            }
        }
        threats
    }

    /// Takes from some points those on which an enemy could attack a figure of a certain reach.
    fn imperilled(
        &self,
        board: &Board,
        enemy: PieceId,
        peril: Peril,
        own_reach: i32,
        cells: &mut Vec<Point>,
    ) -> Vec<Point> {
        let figure = &board[enemy];
        let limit = match peril {
            Peril::Strike => Some(self.blade(figure).reach),
            Peril::Shot | Peril::ShotAfterMove => self.longest_shot(figure),
        };
        let Some(limit) = limit else {
            return Vec::new();
        };
        let horizon = limit.isqrt() + 1 + i32::from(self.kind(figure.who).armour.pace);
        let is_near = |cell: Point| figure.at().is_none_or(|at| at.d2(cell).isqrt() <= horizon);
        if !cells.iter().copied().any(is_near) {
            return Vec::new();
        }

        let mut stands = Vec::from_iter(figure.at());
        if peril != Peril::Shot {
            stands.extend(self.ends(board, enemy));
        }
        // SK-62.
        stands.retain(|&from| {
            peril == Peril::Strike || !self.is_in_enemy_zone(board, figure.who.side, from)
        });
        let screens = board.screens(enemy);
        // Sight is worked out once for the first point, so that is the one that varies less.
        let bears = |from: Point, cell: Point| match (peril, from.d2(cell)) {
            (_, d2) if d2 == 0 || d2 > limit => false,
            (Peril::Strike, _) => true,
            (_, d2) if d2 <= own_reach => false,
            (Peril::Shot, _) => self.has_line_of_fire(&screens, from, cell),
            (Peril::ShotAfterMove, _) => self.has_line_of_fire(&screens, cell, from),
        };
        let is_open =
            |cell: &mut Point| is_near(*cell) && stands.iter().any(|&from| bears(from, *cell));
        cells.extract_if(.., is_open).collect()
    }
}
