//! The pages that send a unit to any point, facing any way.

use sandtable_core::{Dir, PieceId, Point};

use super::{Choice, Menu, Page};
use crate::rules::{geometry::Stance, order::Order, position::Position, terrain::Terrain};

impl Position<'_> {
    pub(super) fn points_page(self, id: PieceId, points: Vec<Point>) -> Menu {
        let prompt = format!(
            "Choose a point for {}, within the shaded ground.",
            self.name(id)
        );
        Menu::points(prompt, points, |at| {
            let label = match self.rules.field.terrain[at] {
                Terrain::Open => at.to_string(),
                terrain => format!("{at}, {}", terrain.name()),
            };
            Choice::page(label, Page::Face(id, at))
        })
    }

    pub(super) fn facings_page(self, id: PieceId, at: Point, order: impl Fn(Dir) -> Order) -> Menu {
        let face = |facing: Dir| {
            let spot = self
                .rules
                .field
                .nearest_centre(Stance { at, facing }.ahead(3));
            Choice::order(format!("Face {}", facing.name()), order(facing)).at(spot)
        };
        let prompt = format!("Which way will {} face at {at}?", self.name(id));
        Menu {
            focus: vec![at.into()],
            ..Menu::new(prompt, Dir::ALL.map(face).into())
        }
    }
}
