//! The buttons: a piece, and then where it goes.

use std::collections::BTreeSet;

use sandtable_core::{
    Point, Seat, menu,
    paths::Reach,
    scene::{Ink, Mark},
};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{
        army::Id,
        order::Order,
        state::{Piece, Staff},
        view::View,
    },
    scene::route_of,
};

/// How many of the nearest enemies, and of the nearest places, are offered as goals.
const GOALS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Piece(Key),
    Move(Key),
}

/// FR-22: a piece in a button, by its entry's place among its own side's, and its number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Key(usize, u8);

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

pub fn open(rules: &Free, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let (side, staff) = view.command().ok().filter(|_| !rules.is_over(view.turn))?;
    let mover = |key| rules.movers(view).find(|it| rules.key(it.id) == key);
    menu::open(draft, |page| {
        Some(match page {
            Page::First => rules.first_menu(view, staff, side.seat()),
            Page::Piece(key) => rules.piece_menu(view, staff, mover(key)?),
            Page::Move(key) => rules.any_move(mover(key)?),
        })
    })
}

fn go(piece: &Piece, label: &str, to: Point) -> Choice {
    Choice::order(format!("{label}, {to}"), Order::Move(piece.id, vec![to])).at(to)
}

impl Free {
    fn key(&self, id: Id) -> Key {
        let own = self.roster.entries_of(self.side_of(id));
        Key(own.filter(|&(entry, _)| entry < id.0).count(), id.1)
    }

    fn whither(&self, piece: &Piece) -> String {
        format!(
            "Where does {} go from {}? It has {}.\n{}",
            self.name(piece.id),
            piece.at,
            self.ratings(piece),
            self.legend()
        )
    }

    fn piece_menu(&self, view: &View, staff: &Staff, piece: &Piece) -> Menu {
        let reach = self.reach_of(piece);
        Menu {
            marks: vec![Mark::Zone {
                cells: reach.points().to_vec(),
                ink: Ink::Choice,
            }],
            focus: reach.points().iter().map(|&cell| cell.into()).collect(),
            ..Menu::new(
                self.whither(piece),
                self.destinations(view, staff, piece, &reach),
            )
        }
    }

    fn any_move(&self, piece: &Piece) -> Menu {
        let mut cells = self.reach_of(piece).points()[1..].to_vec();
        cells.sort();
        Menu::points(self.whither(piece), cells, |cell| {
            go(piece, &self.country.terrain(cell).name, cell)
        })
    }

    /// The viewer's pieces that have somewhere to go.
    pub(crate) fn movers<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Piece> {
        view.standing().filter(|piece| {
            let mut cells = self.country.grid().neighbours(piece.at);
            self.entry(piece.id).pace > 0 && cells.any(|cell| self.country.is_passable(cell))
        })
    }

    /// Its first point is the piece's own cell.
    pub(crate) fn reach_of(&self, piece: &Piece) -> Reach {
        let pace = self.entry(piece.id).pace;
        self.country.reach(piece.at, pace, pace.into())
    }

    fn first_menu(&self, view: &View, staff: &Staff, seat: Seat) -> Menu {
        let mut choices = Vec::new();
        for piece in self.movers(view) {
            let mut label = format!("{}, {}", self.name(piece.id), piece.at);
            if let Some(end) = route_of(view, piece.id).and_then(|route| route.last()) {
                label += &format!(" → {end}");
            }
            choices.push(Choice::page(label, Page::Piece(self.key(piece.id))));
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
    ) -> Vec<Choice> {
        let (grid, cells) = (self.country.grid(), &reach.points()[1..]);
        let nearest = |mut goals: Vec<(String, Point)>| {
            goals.retain(|&(_, at)| at != piece.at);
            goals.sort_by_key(|&(_, at)| grid.distance(piece.at, at));
            goals.into_iter().take(GOALS)
        };
        let enemies = staff
            .sightings
            .iter()
            .map(|(&id, s)| (self.title(id), s.at));
        let places = self.country.places.iter().map(|p| (p.name.clone(), p.at));

        let mut offers: Vec<(String, Point)> = Vec::new();
        for (name, goal) in nearest(enemies.collect()).chain(nearest(places.collect())) {
            let pace = self.entry(piece.id).pace;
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
            choices.push(Choice::page(
                "Another cell…",
                Page::Move(self.key(piece.id)),
            ));
        }
        if route_of(view, piece.id).is_some() {
            choices.push(Choice::order("Hold instead", Order::Hold(piece.id)));
        }
        choices
    }
}
