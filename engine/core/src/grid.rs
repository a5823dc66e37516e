//! Boards of squares, hexes and offset squares: their points, directions and contents.

use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use hexx::{Hex, HexOrientation, OffsetHexMode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most columns or rows that a board may have.
pub const MAX_EXTENT: i16 = 78;

/// A cell or lattice point. A1, in the north-west, is (0, 0). Points sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Point {
    pub y: i16,
    pub x: i16,
}

impl Point {
    pub const fn new(x: i16, y: i16) -> Point {
        Point { x, y }
    }

    pub const fn offset(self, dx: i16, dy: i16) -> Point {
        Point::new(self.x + dx, self.y + dy)
    }

    /// The next point of a square lattice in a direction. For hexes, see [`Grid::neighbour`].
    pub const fn step(self, dir: Dir) -> Point {
        let (dx, dy) = dir.vector();
        self.offset(dx, dy)
    }

    /// The square of the straight distance on a square lattice.
    pub const fn d2(self, other: Point) -> i32 {
        let (dx, dy) = ((self.x - other.x) as i32, (self.y - other.y) as i32);
        dx * dx + dy * dy
    }

    /// Every point of the rectangle with these corners, in reading order.
    pub fn rectangle(self, other: Point) -> impl Iterator<Item = Point> + Clone {
        let columns = self.x.min(other.x)..=self.x.max(other.x);
        (self.y.min(other.y)..=self.y.max(other.y))
            .flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }
}

impl From<(i16, i16)> for Point {
    fn from((x, y): (i16, i16)) -> Point {
        Point::new(x, y)
    }
}

impl From<Point> for (i16, i16) {
    fn from(point: Point) -> (i16, i16) {
        (point.x, point.y)
    }
}

/// A column's letters: A to Z, then AA.
pub fn column_name(x: i16) -> String {
    let letter = |n: i16| char::from(b'A' + n.rem_euclid(26) as u8);
    (x >= 26)
        .then(|| letter(x / 26 - 1))
        .into_iter()
        .chain([letter(x)])
        .collect()
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.x), self.y + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Point, String> {
        let text = text.trim();
        let (letters, digits) = text.split_at(
            text.find(|c: char| !c.is_ascii_alphabetic())
                .unwrap_or(text.len()),
        );
        match (letters.len(), digits.trim_start().parse::<u8>()) {
            (1 | 2, Ok(row @ 1..)) => {
                let column = letters.bytes().fold(0, |n, letter| {
                    n * 26 + i16::from(letter.to_ascii_uppercase() - b'A') + 1
                });
                Ok(Point::new(column - 1, i16::from(row) - 1))
            }
            _ => Err(format!(
                "\"{text}\" is not a place. Write a column and a row, like C7."
            )),
        }
    }
}

/// A compass direction, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    pub const ALL: [Dir; 8] = [
        Dir::N,
        Dir::NE,
        Dir::E,
        Dir::SE,
        Dir::S,
        Dir::SW,
        Dir::W,
        Dir::NW,
    ];
    pub const SQUARE: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
    pub const HEX: [Dir; 6] = [Dir::NE, Dir::E, Dir::SE, Dir::SW, Dir::W, Dir::NW];

    pub const fn vector(self) -> (i16, i16) {
        [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ][self as usize]
    }

    /// The direction with the signs of this vector, if it is not zero.
    pub fn of(dx: i16, dy: i16) -> Option<Dir> {
        Dir::ALL
            .into_iter()
            .find(|dir| dir.vector() == (dx.signum(), dy.signum()))
    }

    /// Turned clockwise by so many eighths of a circle.
    pub const fn turned(self, eighths: i8) -> Dir {
        Dir::ALL[(self as i8 + eighths).rem_euclid(8) as usize]
    }

    pub const fn opposite(self) -> Dir {
        self.turned(4)
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// "north-east".
    pub const fn name(self) -> &'static str {
        [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ][self as usize]
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Dir {
    type Err = String;

    fn from_str(text: &str) -> Result<Dir, String> {
        let plain = |name: &str| name.replace(['-', ' '], "").to_lowercase();
        let typed = plain(text);
        Dir::ALL
            .into_iter()
            .find(|dir| typed == plain(&dir.to_string()) || typed == plain(dir.name()))
            .ok_or_else(|| format!("\"{text}\" is not a direction. Write one like N, SE or west."))
    }
}

/// How a board's cells are laid out. Hexes lie in rows, with rows 2, 4, 6… shifted half a cell
/// east. Offset squares are drawn as bricks and are hexes in every other way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Squares,
    Hexes,
    OffsetSquares,
}

/// A board's layout and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid {
    pub shape: Shape,
    pub width: i16,
    pub height: i16,
}

impl Grid {
    pub const fn squares(width: i16, height: i16) -> Grid {
        Grid {
            shape: Shape::Squares,
            width,
            height,
        }
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub const fn contains(self, point: Point) -> bool {
        point.x >= 0 && point.y >= 0 && point.x < self.width && point.y < self.height
    }

    /// The place of a point of this grid in reading order.
    pub const fn index(self, point: Point) -> usize {
        debug_assert!(self.contains(point));
        point.y as usize * self.width as usize + point.x as usize
    }

    /// The south-east corner.
    pub const fn last(self) -> Point {
        Point::new(self.width - 1, self.height - 1)
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        Point::new(0, 0).rectangle(self.last())
    }

    /// The directions of a cell's edges, clockwise.
    pub const fn edges(self) -> &'static [Dir] {
        match self.shape {
            Shape::Squares => &Dir::SQUARE,
            Shape::Hexes | Shape::OffsetSquares => &Dir::HEX,
        }
    }

    /// The next cell in a direction, which may be off the board.
    pub const fn neighbour(self, point: Point, dir: Dir) -> Point {
        let (dx, dy) = dir.vector();
        if matches!(self.shape, Shape::Squares) || !dir.is_diagonal() {
            return point.offset(dx, dy);
        }
        point.offset((point.y & 1) - (dx < 0) as i16, dy)
    }

    /// The cells on the board that share an edge with this one, clockwise.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        self.edges()
            .iter()
            .map(move |&dir| self.neighbour(point, dir))
            .filter(move |&next| self.contains(next))
    }

    /// The fewest edges to cross between two cells.
    pub fn distance(self, a: Point, b: Point) -> i16 {
        let hex = |p: Point| {
            Hex::from_offset_coordinates(
                [p.x.into(), p.y.into()],
                OffsetHexMode::Odd,
                HexOrientation::Pointy,
            )
        };
        match self.shape {
            Shape::Squares => (a.x - b.x).abs() + (a.y - b.y).abs(),
            Shape::Hexes | Shape::OffsetSquares => hex(a).distance_to(hex(b)) as i16,
        }
    }
}

/// One value for each point of a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cells<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T> Cells<T> {
    pub fn filled(grid: Grid, value: T) -> Cells<T>
    where
        T: Clone,
    {
        Cells {
            grid,
            values: vec![value; grid.area()],
        }
    }

    pub fn from_fn(grid: Grid, value: impl FnMut(Point) -> T) -> Cells<T> {
        Cells {
            grid,
            values: grid.points().map(value).collect(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The value at a point, if it is on the board.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.grid.contains(point).then(|| &self[point])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> + Clone {
        self.grid.points().zip(&self.values)
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Cells<U> {
        Cells {
            grid: self.grid,
            values: self.values.iter().map(change).collect(),
        }
    }

    /// Numbers the groups of equal cells that are joined edge to edge, such as separate woods.
    pub fn regions(&self) -> Cells<u16>
    where
        T: PartialEq,
    {
        let mut regions = Cells::filled(self.grid, u16::MAX);
        for (number, start) in (0..).zip(self.grid.points()) {
            let mut open = vec![start];
            while let Some(point) = open.pop() {
                if regions[point] == u16::MAX && self[point] == self[start] {
                    regions[point] = number;
                    open.extend(self.grid.neighbours(point));
                }
            }
        }
        regions
    }
}

impl<T> Index<Point> for Cells<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.values[self.grid.index(point)]
    }
}

impl<T> IndexMut<Point> for Cells<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.values[self.grid.index(point)]
    }
}
