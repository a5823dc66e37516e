//! Who knows what: the truth, each viewer's part of it, and a guess at the rest.

use sandtable_core::{BySide, PieceId, Point, Rng, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::{
    Skirmish,
    rules::{
        board::{Board, Figure, Place, Purse, Stage},
        deployment::{self, Source},
        terrain::within,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) board: Board,
    /// How each side came by its secret set-up.
    pub(crate) sources: BySide<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) viewer: Viewer,
    pub(crate) board: Board,
}

/// SK-75: what everyone knows of a figure. The rest is its own side's secret (SK-76).
fn public(figure: &Figure) -> Figure {
    let hidden = figure.is_hidden();
    Figure {
        thrown: figure.thrown,
        rock: figure.rock && !hidden,
        ..Figure::new(
            figure.who,
            if hidden { Place::Unseen } else { figure.place },
        )
    }
}

/// SK-83: while a side has hidden figures, only it sees what is left of its phase.
fn sees_purse(viewer: Viewer, board: &Board) -> bool {
    board
        .phasing()
        .is_some_and(|side| viewer.knows(side.seat()) || !board.has_hidden(side))
}

impl View {
    /// SK-79: everything offered, refused or drawn for a viewer is worked out from this, in which
    /// hidden enemies have no place.
    pub(crate) fn new(truth: &Board, viewer: Viewer) -> View {
        let knows = BySide::from_fn(|side| viewer.knows(side.seat()));
        let known = |figure: &Figure| {
            if knows[figure.who.side] {
                *figure
            } else {
                public(figure)
            }
        };
        let board = Board {
            figures: truth.figures.iter().map(known).collect(),
            decks: truth.decks,
            turn: truth.turn,
            stage: truth.stage,
            purse: if sees_purse(viewer, truth) {
                truth.purse
            } else {
                Purse::default()
            },
        };
        View { viewer, board }
    }

    /// The side that this viewer gives orders for.
    pub(crate) fn side(&self) -> Option<Side> {
        self.viewer.seat().map(|seat| seat.side())
    }

    /// The AP that the phasing side has left, if this viewer may know.
    pub(crate) fn ap(&self) -> Option<u8> {
        sees_purse(self.viewer, &self.board).then_some(self.board.purse.ap)
    }
}

impl Skirmish {
    /// A truth that could lie behind a view.
    pub(crate) fn guess(&self, view: &View, rng: &mut Rng) -> State {
        let mut board = view.board.clone();
        if let (Stage::Phase { dealt_ap, .. }, None) = (board.stage, view.ap()) {
            board.purse.ap = dealt_ap;
        }

        for side in Side::BOTH
            .into_iter()
            .filter(|side| !view.viewer.knows(side.seat()))
        {
            let mut waiting = board.ids(side);
            waiting.retain(|&id| board[id].place == Place::Waiting);
            rng.shuffle(&mut waiting);
            deployment::set_march(&mut board, &waiting);

            for id in board.ids(side) {
                if board[id].place == Place::Unseen {
                    board[id].place = Place::Hidden(self.likely_lair(&board, id, rng));
                }
            }
        }
        State {
            board,
            sources: Default::default(),
        }
    }

    /// Where an unseen figure might be: most likely where its side deploys, and not under the
    /// enemy's nose.
    fn likely_lair(&self, board: &Board, id: PieceId, rng: &mut Rng) -> Point {
        let who = board[id].who;
        let barred = self.field.barred(self.kind(who).armour.cavalry);
        let is_free = |point: Point| board.holder(point).is_none();
        let is_possible = |point: Point| {
            is_free(point) && !barred.contains(point) && !self.is_underfoot(board, who.side, point)
        };
        let is_watched = |point: Point| {
            let mut seekers = board
                .of(who.side.enemy())
                .filter_map(|(_, enemy)| enemy.standing_at());
            seekers.any(|at| at.d2(point) <= within(4) && self.field.has_sight(at, point))
        };

        let zone = self.army(who.side).zone();
        let mut tries = (0..32).filter_map(|_| rng.pick(zone).copied());
        tries
            .find(|&point| is_possible(point) && !is_watched(point))
            .unwrap_or_else(|| {
                let mut anywhere: Vec<Point> = self.field.grid().points().collect();
                rng.shuffle(&mut anywhere);
                let fit = |&point: &Point| (is_possible(point), is_free(point));
                anywhere
                    .into_iter()
                    .max_by_key(fit)
                    .expect("a table has points")
            })
    }
}
