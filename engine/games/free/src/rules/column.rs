//! Moves columns all at once, and stops them on contact. A column is a piece, or a campaign's army.

use sandtable_core::{Point, Side};

use crate::rules::terrain::Land;

/// Something on the map, and its move as it is carried out.
#[derive(Clone, Debug)]
pub struct Column {
    /// One with none is nobody's enemy.
    pub side: Option<Side>,
    /// Where it began, and then its route.
    pub cells: Vec<Point>,
    /// How many steps it has taken.
    pub steps: usize,
    /// An enemy has stopped it.
    pub is_halted: bool,
    pace: u8,
    spent: u16,
}

/// A share of the turn: so much spent out of a whole move.
#[derive(Clone, Copy)]
struct Moment(u16, u16);

impl Moment {
    fn compare(self, other: Moment) -> std::cmp::Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl Column {
    pub fn new(side: Option<Side>, pace: u8, at: Point, route: &[Point]) -> Column {
        Column {
            side,
            cells: [&[at], route].concat(),
            steps: 0,
            is_halted: false,
            pace,
            spent: 0,
        }
    }

    pub fn at(&self) -> Point {
        self.cells[self.steps]
    }

    /// FR-10: its next cell and when it enters it, if its move pays for that.
    fn arrival(&self, land: Land) -> Option<(Point, Moment)> {
        let &to = self.cells.get(self.steps + 1).filter(|_| !self.is_halted)?;
        let (spent, whole) = (
            self.spent + land.cost(self.at(), to, self.pace)?,
            self.pace.into(),
        );
        (spent <= whole).then_some((to, Moment(spent, whole)))
    }
}

/// Carries out a turn's moves. Nothing here depends on the order of sides or columns. After each
/// moment, `watch` is told whether each has moved.
pub fn march_together(
    land: Land,
    columns: &mut [Column],
    are_enemies: impl Fn(Side, Side) -> bool,
    mut watch: impl FnMut(&[Column], &[bool]),
) {
    let opposes = |a: Option<Side>, b| a.zip(b).is_some_and(|(a, b)| are_enemies(a, b));
    let places = |columns: &[Column]| Vec::from_iter(columns.iter().map(|it| (it.side, it.at())));
    while let Some((_, now)) =
        (columns.iter().filter_map(|it| it.arrival(land))).min_by(|a, b| a.1.compare(b.1))
    {
        // Every step that falls at this moment is judged by where all stood before it.
        let before = places(columns);
        for column in columns.iter_mut() {
            let arrival = column.arrival(land).filter(|it| it.1.compare(now).is_eq());
            let Some((to, Moment(spent, _))) = arrival else {
                continue;
            };
            // FR-13: none enters an enemy's cell, so none pass through each other.
            column.is_halted =
                (before.iter()).any(|&(side, at)| at == to && opposes(column.side, side));
            if !column.is_halted {
                (column.steps, column.spent) = (column.steps + 1, spent);
            }
        }

        // FR-12: one stops if it steps into contact, or if an enemy has just reached it.
        let after = places(columns);
        let moves = before
            .iter()
            .zip(&after)
            .map(|(was, is)| (is.0, was.1, is.1));
        for (column, (side, was, is)) in columns.iter_mut().zip(moves.clone()) {
            let stops = |(other, other_was, other_is)| {
                (was != is || other_was != other_is && !land.touches(was, other_was))
                    && land.touches(is, other_is)
                    && opposes(side, other)
            };
            column.is_halted |= column.steps + 1 < column.cells.len() && moves.clone().any(stops);
        }
        watch(
            columns,
            &Vec::from_iter(moves.map(|(_, was, is)| was != is)),
        );
    }
}
