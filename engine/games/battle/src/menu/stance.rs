//! The pages that send a unit to any point, facing any way.

use sandtable_core::{
    Dir, PieceId, Point,
    scene::{Ink, Mark},
};

use super::{Choice, Menu, Page};
use crate::rules::{
    board::Stage,
    geometry::{BASE, Stance},
    order::Order,
    position::Position,
    terrain::Terrain,
};

impl Position<'_> {
    pub(super) fn points_page(self, id: PieceId, points: Vec<Point>) -> Menu {
        let prompt = format!(
            "Choose a point for {}, within the shaded ground.",
            self.name(id)
        );
        let button = |at: Point| {
            let label = match self.rules.field.terrain[at] {
                Terrain::Open => at.to_string(),
                terrain => format!("{at}, {}", terrain.name()),
            };
            Choice::page(label, Page::Face(id, at))
        };
        match self.board.stage {
            Stage::Deployment => Menu::points(prompt, points, button),
            _ => Menu::points(prompt, points, |at| button(at).to(at)).about(self.tag(id)),
        }
    }

    pub(super) fn facings_page(self, id: PieceId, at: Point, order: impl Fn(Dir) -> Order) -> Menu {
        let prompt = format!("Which way will {} face at {at}?", self.name(id));
        let base = Mark::Ring {
            at: at.into(),
            radius: f32::from(BASE) / 2.0,
            ink: Ink::Choice,
        };
        let nearest = self.nearest_enemy(id, at).map(|enemy| self.at(enemy));
        Menu {
            focus: vec![at.into(), nearest.unwrap_or(self.rules.focus()).into()],
            marks: vec![base],
            ..Menu::new(prompt, self.facing_buttons(id, at, Dir::ALL, order))
        }
    }

    /// North is always up, so a facing needs no letter. Each names the nearest enemy that way.
    pub(super) fn facing_buttons(
        self,
        id: PieceId,
        at: Point,
        facings: impl IntoIterator<Item = Dir>,
        order: impl Fn(Dir) -> Order,
    ) -> Vec<Choice> {
        let button = |facing: Dir| {
            let stance = Stance { at, facing };
            let faced =
                (self.enemies(id)).filter(|&it| stance.facing_toward(self.at(it)) == stance);
            let label = format!("Face {}", facing.name());
            match faced.min_by_key(|&enemy| at.d2(self.at(enemy))) {
                Some(enemy) => self.on(Choice::order(label + ", at", order(facing)), enemy),
                None => Choice::order(label, order(facing)),
            }
        };
        facings.into_iter().map(button).collect()
    }
}
