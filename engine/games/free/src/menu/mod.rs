//! The buttons: a piece, and then where it goes.

use std::collections::BTreeSet;

use sandtable_core::{
    Point, Seat,
    menu::{self, PROMPT_LIMIT},
    paths::Reach,
    prose,
    scene::{Ink, Mark},
};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{
        army::Id,
        order::Order,
        state::{Piece, Staff},
        tags::{Knowledge, Tagged},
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
    let panel = Panel {
        rules,
        view,
        staff,
        table: rules.tagged(view),
    };
    let mover = |key| rules.movers(view).find(|it| rules.key(it.id) == key);
    menu::open(draft, |page| {
        Some(match page {
            Page::First => panel.first(side.seat()),
            Page::Piece(key) => panel.piece(mover(key)?),
            Page::Move(key) => panel.any_move(mover(key)?),
        })
    })
}

impl Free {
    fn key(&self, id: Id) -> Key {
        let own = self.roster.entries_of(self.side_of(id));
        Key(own.filter(|&(entry, _)| entry < id.0).count(), id.1)
    }

    /// The viewer's pieces that have somewhere to go.
    pub(crate) fn movers<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Piece> {
        view.standing().filter(|piece| self.can_move(piece))
    }

    pub(crate) fn can_move(&self, piece: &Piece) -> bool {
        let mut cells = self.country.grid().neighbours(piece.at);
        self.entry(piece.id).pace > 0 && cells.any(|cell| self.country.is_passable(cell))
    }

    /// Its first point is the piece's own cell.
    pub(crate) fn reach_of(&self, piece: &Piece) -> Reach {
        let pace = self.entry(piece.id).pace;
        self.country.reach(piece.at, pace, pace.into())
    }
}

/// One player's menus.
struct Panel<'a> {
    rules: &'a Free,
    view: &'a View,
    staff: &'a Staff,
    table: Vec<Tagged<'a>>,
}

impl Panel<'_> {
    fn first(&self, seat: Seat) -> Menu {
        let (rules, view) = (self.rules, self.view);
        let mut choices = Vec::new();
        for it in &self.table {
            let piece = rules.sighting(view, it);
            if piece.can_act {
                let end = route_of(view, it.id).and_then(|route| route.last());
                let bound = end.map_or(String::new(), |end| format!(" → {end}"));
                let choice = Choice::page("", Page::Piece(rules.key(it.id))).on(&piece);
                choices.push(choice.detail(format!(", {}{bound}", it.at)));
            }
        }
        let (ordered, movers) = (self.staff.routes.len(), choices.len());
        if !self.staff.notes.is_empty() {
            choices.push(Choice::order("Strike out my notes", Order::Erase));
        }

        let prompt = if view.excused.contains(seat) {
            "You have no pieces on the table, so the turn does not wait for you.".to_owned()
        } else if view.ready.contains(seat) {
            "Your orders are sealed. You can still change them until the last side is ready."
                .to_owned()
        } else {
            choices.push(Choice::order("Ready", Order::Ready).finish());
            format!(
                "Tap each piece that is to move, and then Ready. Moves so far: {ordered} of {movers}."
            )
        };
        let mut lesson = "All sides move at once, and pieces stop on contact. For anything else, \
                          write to the umpire with /order note and your words."
            .to_owned();
        if rules.country.places.iter().any(|place| place.points > 0) {
            lesson += &format!(
                " Stand in the gold places after turn {} to win.",
                rules.turns
            );
        }
        Menu::new(prompt, choices).teaching(lesson)
    }

    /// Makes a menu one about a piece's move.
    fn whither(&self, piece: &Piece, menu: Menu) -> Menu {
        let rules = self.rules;
        let (name, pace) = (rules.name(piece.id), rules.entry(piece.id).pace);
        let from = rules.country.cell_name(piece.at);
        let menu = Menu {
            prompt: format!("Where does {name} go from {from}? It has a move of {pace}."),
            ..menu.teaching(prose::clip(&rules.legend(), PROMPT_LIMIT))
        };
        menu.about(rules.roster.tag(piece.id.label()))
    }

    fn piece(&self, piece: &Piece) -> Menu {
        let reach = self.rules.reach_of(piece);
        let menu = Menu {
            marks: vec![Mark::Zone {
                cells: reach.points().to_vec(),
                ink: Ink::Choice,
            }],
            focus: reach.points().iter().map(|&cell| cell.into()).collect(),
            ..Menu::new("", self.destinations(piece, &reach))
        };
        self.whither(piece, menu)
    }

    fn any_move(&self, piece: &Piece) -> Menu {
        let reach = self.rules.reach_of(piece);
        let mut cells = reach.points()[1..].to_vec();
        cells.sort();
        let go = |cell| self.go(piece, &reach, &self.rules.country.terrain(cell).name, cell);
        self.whither(piece, Menu::points("", cells, go))
    }

    /// FR-12: a move that an enemy in sight would stop, by staying put, says so.
    fn go(&self, piece: &Piece, reach: &Reach, label: &str, to: Point) -> Choice {
        let meets = |cell| self.rules.met(&self.table, piece.id, cell).next().is_some();
        let note = match reach
            .path(to)
            .into_iter()
            .flatten()
            .find(|&cell| meets(cell))
        {
            Some(cell) if cell == to => " (contact)".to_owned(),
            Some(cell) => format!(" (stops at {cell})"),
            None => String::new(),
        };
        Choice::order(
            format!("{label}, {to}{note}"),
            Order::Move(piece.id, vec![to]),
        )
        .or(format!("To {to}{note}"))
        .to(to)
    }

    /// The cell within a piece's reach from which least of the way to a goal is left, if any is nearer.
    fn toward(&self, piece: &Piece, reach: &Reach, goal: Point) -> Option<Point> {
        let (country, pace) = (&self.rules.country, self.rules.entry(piece.id).pace);
        let onward = country.reach(goal, pace, u16::MAX - 1);
        // The way back from the goal counts the cell itself, which the way there does not.
        let left = |cell: Point| {
            let way = onward.cost(cell)?.saturating_sub(country.cost(cell, pace)?);
            Some((cell != goal, way))
        };
        let cells = reach.points()[1..].iter();
        let nearer = cells.filter_map(|&cell| Some((left(cell)?, cell)));
        let (_, cell) = nearer
            .filter(|&(way, _)| Some(way) < left(piece.at))
            .min()?;
        Some(cell)
    }

    fn destinations(&self, piece: &Piece, reach: &Reach) -> Vec<Choice> {
        let (rules, grid) = (self.rules, self.rules.country.grid());
        let nearest = |mut goals: Vec<(Point, usize)>| {
            goals.retain(|&(at, _)| at != piece.at);
            goals.sort_by_key(|&(at, _)| grid.distance(piece.at, at));
            let goals = goals.into_iter().take(GOALS);
            goals.filter_map(|(at, index)| Some((index, self.toward(piece, reach, at)?)))
        };
        let go = |label: String, cell| self.go(piece, reach, &label, cell);
        let mut choices = Vec::new();

        let enemies = self.table.iter().zip(0..);
        let enemies = enemies.filter(|(it, _)| !matches!(it.knowledge, Knowledge::Full(_)));
        for (index, cell) in nearest(enemies.map(|(it, index)| (it.at, index)).collect()) {
            let enemy = &self.table[index];
            let verb = match enemy.knowledge {
                Knowledge::LastSeen(_) => "Look for",
                _ => "Close with",
            };
            choices.push(if cell == enemy.at {
                let choice = Choice::order(verb, Order::Move(piece.id, vec![cell]));
                choice.to(cell).on(&rules.sighting(self.view, enemy))
            } else {
                go(
                    format!("Toward {} {}", enemy.tag, rules.name(enemy.id)),
                    cell,
                )
            });
        }
        let places = &rules.country.places;
        for (index, cell) in nearest(places.iter().map(|place| place.at).zip(0..).collect()) {
            let lead = if cell == places[index].at {
                "To"
            } else {
                "Toward"
            };
            choices.push(go(format!("{lead} {}", places[index].name), cell));
        }
        for &dir in grid.edges() {
            let ray = std::iter::successors(Some(piece.at), |&at| Some(grid.neighbour(at, dir)));
            let ray = ray.skip(1).take_while(|&cell| reach.cost(cell).is_some());
            choices.extend(
                ray.last()
                    .map(|cell| go(format!("Go {}", dir.name()), cell)),
            );
        }

        let mut offered = BTreeSet::new();
        choices.retain(|choice| offered.insert(choice.destination));
        if offered.len() < reach.points().len() - 1 {
            choices.push(Choice::page(
                "Another cell…",
                Page::Move(rules.key(piece.id)),
            ));
        }
        if route_of(self.view, piece.id).is_some() {
            choices.push(Choice::order("Hold instead", Order::Hold(piece.id)));
        }
        choices
    }
}
