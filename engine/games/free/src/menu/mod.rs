//! The buttons: a piece, and then where it goes.

mod command;

use std::collections::BTreeSet;

use sandtable_core::{
    Point, Seat,
    menu::{self, PROMPT_LIMIT},
    missions::Way,
    paths::Reach,
    prose,
    scene::{Ink, Mark},
};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{
        order::Order,
        state::{Piece, Staff},
        tags::{Knowledge, Tagged},
        terrain::Land,
        view::View,
    },
};

/// How many of the nearest enemies, and of the nearest places, are offered as goals.
const GOALS: usize = 3;
/// With more pieces than this, a button that followed theirs might be on a later page.
const FEW: usize = 8;

/// Pieces are named by their tags, which tell nothing of others (FR-22).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Piece(String),
    Move(String),
    /// Of one piece or the whole command: to a named place, and to any cell.
    March(Option<String>),
    Far(Option<String>),
    Transfer(String),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

pub fn open(rules: &Free, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let (seat, staff) = view.command().ok().filter(|_| !rules.is_over(view.turn))?;
    let panel = Panel {
        rules,
        view,
        land: rules.land_in(view),
        staff,
        table: rules.tagged(view),
    };
    let mover = |tag: String| rules.movers(view).find(|it| rules.tag(it) == tag);
    let marchers = |who: Option<String>| who.map_or(Some(None), |tag| mover(tag).map(Some));
    menu::open(draft, |page| {
        Some(match page {
            Page::First => panel.first(seat),
            Page::Piece(tag) => panel.piece(mover(tag)?),
            Page::Move(tag) => panel.any_move(mover(tag)?),
            Page::March(who) => panel.march(marchers(who)?),
            Page::Far(who) => panel.any_march(marchers(who)?),
            Page::Transfer(tag) => panel.transfer(mover(tag)?),
        })
    })
}

impl Free {
    /// The viewer's pieces that have somewhere to go.
    pub fn movers<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Piece> {
        (self.commanded(view)).filter(|piece| self.can_move(self.land_in(view), piece))
    }
}

/// One player's menus.
struct Panel<'a> {
    rules: &'a Free,
    view: &'a View,
    land: Land<'a>,
    staff: &'a Staff,
    table: Vec<Tagged<'a>>,
}

impl Panel<'_> {
    fn first(&self, seat: Seat) -> Menu {
        let (rules, view) = (self.rules, self.view);
        let mut choices = Vec::new();
        for it in &self.table {
            let piece = rules.sighting(view, it);
            if let (Knowledge::Full(own), true) = (it.knowledge, piece.can_act) {
                let end = view.destination(own.id);
                let bound = end.map_or(String::new(), |end| format!(" → {end}"));
                let choice = Choice::page("", Page::Piece(it.tag.clone())).on(&piece);
                choices.push(choice.detail(format!(", {}{bound}", it.at)));
            }
        }
        let (ordered, movers) = (self.staff.routes.len(), choices.len());
        if movers > 1 {
            let place = if movers > FEW { 0 } else { movers };
            choices.insert(place, Choice::page("Whole command…", Page::March(None)));
        }
        if !self.staff.notes.is_empty() {
            choices.push(Choice::order("Strike out my notes", Order::Erase));
        }

        let mut prompt = if view.excused.contains(seat) {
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
        for line in rules.timetable(view).into_iter().take(1) {
            prompt += &format!(" {line}");
        }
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
        let (name, pace) = (rules.name(piece), rules.profile(piece).pace);
        let from = rules.country.cell_name(piece.at);
        let menu = Menu {
            prompt: format!("Where does {name} go from {from}? It has a move of {pace}."),
            ..menu.teaching(prose::clip(&rules.country.legend(), PROMPT_LIMIT))
        };
        menu.about(rules.tag(piece))
    }

    fn piece(&self, piece: &Piece) -> Menu {
        let reach = self.rules.reach_of(self.land, piece);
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
        let reach = self.rules.reach_of(self.land, piece);
        let mut cells = reach.points()[1..].to_vec();
        cells.sort();
        let go = |cell| self.go(piece, &reach, &self.land.terrain(cell).name, cell);
        self.whither(piece, Menu::points("", cells, go))
    }

    /// FR-12: a move that an enemy in sight would stop, by staying put, says so.
    fn go(&self, piece: &Piece, reach: &Reach, label: &str, to: Point) -> Choice {
        let meets = |cell| {
            self.rules
                .met(self.view, &self.table, piece, cell)
                .next()
                .is_some()
        };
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
        let (grid, pace) = (self.rules.country.grid(), self.rules.profile(piece).pace);
        let way = Way::to(goal, grid, grid.edges(), |a, b| self.land.cost(a, b, pace));
        let left = |cell: Point| Some(way.left(cell).0).filter(|&cost| cost < u16::MAX);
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

        let (side, enemies) = (rules.side_of(piece), self.table.iter().zip(0..));
        let enemies =
            enemies.filter(|(it, _)| self.view.alliances.are_enemies(side, it.guise.side));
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
                let label = match enemy.guise.is_exact {
                    true => format!("Toward {} [{}]", enemy.guise.name, enemy.tag),
                    false => format!("Toward {}", enemy.tag),
                };
                go(label, cell)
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
            choices.push(Choice::page("Another cell…", Page::Move(rules.tag(piece))));
        }
        choices.push(Choice::page(
            "Long march…",
            Page::March(Some(rules.tag(piece))),
        ));
        if self.view.route_of(piece.id).is_some() {
            choices.push(Choice::order("Hold instead", Order::Hold(Some(piece.id))));
        }
        if !rules.peers(self.view).is_empty() {
            choices.push(Choice::page("Transfer…", Page::Transfer(rules.tag(piece))));
        }
        choices
    }
}
