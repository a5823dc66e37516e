//! The buttons: a piece, and then where it goes.

use std::collections::BTreeSet;

use sandtable_core::{
    Choice, Menu, Point, Seat,
    menu::LABEL_LIMIT,
    paths::Reach,
    prose,
    scene::{Ink, Mark},
};

use crate::{
    Free,
    order::Order,
    scene::route_of,
    state::{Piece, Staff, View},
};

/// How many of the nearest enemies, and of the nearest places, are offered as goals.
const GOALS: usize = 3;
const PROMPT_LIMIT: usize = 900;

/// A draft is a piece's key, alone or followed by `/` for the rows in reach or by `/7` for one row.
fn key(piece: &Piece) -> String {
    format!("{}.{}", piece.id.0, piece.id.1)
}

fn go(piece: &Piece, label: &str, to: Point) -> Choice<Order> {
    let label = format!("{}, {to}", prose::clip(label, LABEL_LIMIT - 6));
    Choice::order(label, Order::Move(piece.id, vec![to])).at(to)
}

impl Free {
    pub(crate) fn choices(&self, view: &View, draft: &str) -> Option<Menu<Order>> {
        let (side, staff) = view.command().ok().filter(|_| !self.is_over(view.turn))?;
        if draft.is_empty() {
            return Some(self.first_menu(view, staff, side.seat()));
        }

        let (name, row) = draft
            .split_once('/')
            .map_or((draft, None), |(name, row)| (name, Some(row)));
        let piece = self.movers(view).find(|piece| key(piece) == name)?;
        let reach = self.reach_of(piece);
        let (choices, back) = match row {
            None => (self.destinations(view, staff, piece, &reach), String::new()),
            Some("") => (self.rows(piece, &reach), key(piece)),
            Some(row) => (
                self.row(piece, &reach, row.parse().ok()?),
                format!("{name}/"),
            ),
        };
        let prompt = format!(
            "Where does {} go from {}? It has {}.\n{}",
            self.name(piece.id),
            piece.at,
            self.profile(piece),
            self.legend()
        );
        (!choices.is_empty()).then(|| Menu {
            back,
            marks: vec![Mark::Zone {
                cells: reach.points().to_vec(),
                ink: Ink::Choice,
            }],
            focus: reach.points().iter().map(|&cell| cell.into()).collect(),
            ..Menu::new(prose::clip(&prompt, PROMPT_LIMIT), choices)
        })
    }

    /// The viewer's pieces that have somewhere to go.
    pub(crate) fn movers<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Piece> {
        view.standing().filter(|piece| {
            let mut cells = self.country.grid().neighbours(piece.at);
            self.kind(piece.id).pace > 0 && cells.any(|cell| self.country.is_passable(cell))
        })
    }

    /// Its first point is the piece's own cell.
    pub(crate) fn reach_of(&self, piece: &Piece) -> Reach {
        let pace = self.kind(piece.id).pace;
        self.country.reach(piece.at, pace, pace.into())
    }

    fn first_menu(&self, view: &View, staff: &Staff, seat: Seat) -> Menu<Order> {
        let mut choices = Vec::new();
        for piece in self.movers(view) {
            let mut label = format!("{}, {}", self.name(piece.id), piece.at);
            if let Some(end) = route_of(view, piece.id).and_then(|route| route.last()) {
                label += &format!(" → {end}");
            }
            choices.push(Choice::draft(label, key(piece)));
        }
        if !staff.notes.is_empty() {
            choices.push(Choice::order("Strike out my notes", Order::Erase));
        }

        let mut prompt = if view.excused.contains(seat) {
            "You have no pieces on the table, so the turn does not wait for you."
        } else if view.ready.contains(seat) {
            "Your orders are sealed. You can still change them until the last side is ready."
        } else {
            choices.push(Choice::order("Ready", Order::Ready).finish());
            "Tap each piece that is to move, and then Ready. All sides move at once, and pieces stop on contact."
        }
        .to_owned();
        prompt += " For anything else, write to the umpire with /order note and your words.";
        if self.country.places.iter().any(|place| place.points > 0) {
            prompt += &format!(
                " Stand in the gold places after turn {} to win.",
                self.turns
            );
        }
        Menu::new(prompt, choices)
    }

    fn destinations(
        &self,
        view: &View,
        staff: &Staff,
        piece: &Piece,
        reach: &Reach,
    ) -> Vec<Choice<Order>> {
        let (grid, cells) = (self.country.grid(), &reach.points()[1..]);
        let nearest = |mut goals: Vec<(String, Point)>| {
            goals.retain(|&(_, at)| at != piece.at);
            goals.sort_by_key(|&(_, at)| grid.distance(piece.at, at));
            goals.into_iter().take(GOALS)
        };
        let enemies = staff
            .sightings
            .iter()
            .map(|(&id, s)| (self.full_name(id), s.at));
        let places = self.country.places.iter().map(|p| (p.name.clone(), p.at));

        let mut offers: Vec<(String, Point)> = Vec::new();
        for (name, goal) in nearest(enemies.collect()).chain(nearest(places.collect())) {
            let pace = self.kind(piece.id).pace;
            let onward = self.country.reach(goal, pace, u16::MAX - 1);
            // The way back from the goal counts the cell itself, which the way there does not.
            let left = |cell: Point| {
                let way = onward
                    .cost(cell)?
                    .saturating_sub(self.country.cost(cell, pace)?);
                Some((cell != goal, way))
            };
            let nearer = cells.iter().filter_map(|&cell| Some((left(cell)?, cell)));
            match nearer.filter(|&(way, _)| Some(way) < left(piece.at)).min() {
                Some((_, cell)) if cell == goal => offers.push((format!("To {name}"), cell)),
                Some((_, cell)) => offers.push((format!("Toward {name}"), cell)),
                None => {}
            }
        }
        for &dir in grid.edges() {
            let ray = std::iter::successors(Some(piece.at), |&at| Some(grid.neighbour(at, dir)));
            let ray = ray.skip(1).take_while(|&cell| reach.cost(cell).is_some());
            offers.extend(ray.last().map(|cell| (format!("Go {}", dir.name()), cell)));
        }

        let mut offered = BTreeSet::new();
        offers.retain(|&(_, cell)| offered.insert(cell));
        let mut choices: Vec<_> = offers
            .iter()
            .map(|(label, to)| go(piece, label, *to))
            .collect();
        if offered.len() < cells.len() {
            choices.push(Choice::draft("Another cell…", format!("{}/", key(piece))));
        }
        if route_of(view, piece.id).is_some() {
            choices.push(Choice::order("Hold instead", Order::Hold(piece.id)));
        }
        choices
    }

    fn rows(&self, piece: &Piece, reach: &Reach) -> Vec<Choice<Order>> {
        let rows: BTreeSet<i16> = reach.points()[1..].iter().map(|cell| cell.y).collect();
        let choice = |y: i16| match &self.row(piece, reach, y)[..] {
            [only] => only.clone(),
            _ => Choice::draft(format!("Row {}", y + 1), format!("{}/{y}", key(piece))),
        };
        rows.into_iter().map(choice).collect()
    }

    fn row(&self, piece: &Piece, reach: &Reach, y: i16) -> Vec<Choice<Order>> {
        let cells: BTreeSet<&Point> = reach.points()[1..].iter().filter(|c| c.y == y).collect();
        let choice = |&cell: &Point| go(piece, &self.country.terrain(cell).name, cell);
        cells.into_iter().map(choice).collect()
    }
}
