//! Chooses any legal point and facing in three taps: a column, a row and a direction.

use sandtable_core::{
    Choice, Dir, Menu, Point,
    grid::column_name,
    scene::{Ink, Mark},
};

use super::draft;
use crate::{
    board::Id,
    geometry::Stance,
    order::Order,
    terrain::{Battlefield, Terrain},
};

/// The points that a unit may be sent to.
pub struct Spots<'a> {
    pub field: &'a Battlefield,
    pub unit: Id,
    pub name: String,
    /// In reading order.
    pub points: Vec<Point>,
    /// The draft that the first page returns to.
    pub back: String,
}

impl Spots<'_> {
    /// The page after `chosen`, which holds the column and then the row.
    pub fn page(self, chosen: &[u8], order: impl Fn(Stance) -> Order) -> Option<Menu<Order>> {
        let (name, root) = (&self.name, draft("spot", self.unit));
        let (prompt, choices, back) = match *chosen {
            [] => (
                format!("Choose a column for {name}, within the shaded ground."),
                self.columns(&root),
                self.back.clone(),
            ),
            [x] => (
                format!("Choose a point for {name}."),
                self.rows(&root, x.into()),
                root,
            ),
            [x, y] => {
                let at =
                    Some(Point::new(x.into(), y.into())).filter(|at| self.points.contains(at))?;
                let face = |facing: Dir| {
                    let stance = Stance { at, facing };
                    let spot = self.field.nearest_centre(stance.ahead(3));
                    Choice::order(format!("Face {}", facing.name()), order(stance)).at(spot)
                };
                let prompt = format!("Which way will {name} face at {at}?");
                (prompt, Dir::ALL.map(face).into(), format!("{root} {x}"))
            }
            _ => return None,
        };
        Some(Menu {
            back,
            focus: self.points.iter().map(|&point| point.into()).collect(),
            marks: vec![Mark::Zone {
                cells: self.points,
                ink: Ink::Choice,
            }],
            ..Menu::new(prompt, choices)
        })
    }

    fn columns(&self, root: &str) -> Vec<Choice<Order>> {
        let is_used = |x: &i16| self.points.iter().any(|point| point.x == *x);
        let button = |x| Choice::draft(format!("Column {}", column_name(x)), format!("{root} {x}"));
        (0..self.field.grid.width)
            .filter(is_used)
            .map(button)
            .collect()
    }

    fn rows(&self, root: &str, x: i16) -> Vec<Choice<Order>> {
        let button = |&point: &Point| {
            let label = match self.field.terrain[point] {
                Terrain::Open => point.to_string(),
                terrain => format!("{point}, {}", terrain.name()),
            };
            Choice::draft(label, format!("{root} {x} {}", point.y))
        };
        self.points
            .iter()
            .filter(|point| point.x == x)
            .map(button)
            .collect()
    }
}
