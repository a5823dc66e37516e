//! What a player can ask about a piece: its card, its reach, and its part in an order.

use sandtable_core::{
    Point, Questions, Sighting, prose,
    questions::{Details, Part, Preview},
};

use crate::{
    Free,
    rules::{
        army::Id,
        check::Change,
        order::Order,
        state::{Cover, Piece},
        tags::{Knowledge, Tagged},
        view::View,
    },
    scene::route_of,
};

/// The most enemies or friends that a line of a card names.
const NAMED: usize = 4;

fn some_of(mut names: Vec<String>) -> String {
    if names.len() > NAMED + 1 {
        let others = names.split_off(NAMED).len();
        names.push(format!("{others} others"));
    }
    prose::list(names, "and")
}

impl Free {
    pub(crate) fn sighting(&self, view: &View, it: &Tagged) -> Sighting {
        let side = self.side_of(it.id);
        let is_own = view.command().is_ok_and(|(own, _)| own == side);
        let can_move = matches!(it.knowledge, Knowledge::Full(piece) if self.can_move(piece));
        Sighting {
            tag: it.tag.clone(),
            name: if is_own {
                self.name(it.id)
            } else {
                self.title(it.id)
            },
            side: Some(side),
            at: Some(it.at.into()),
            is_own,
            can_act: is_own && can_move && !self.is_over(view.turn),
        }
    }

    /// The enemies that a piece would touch in a cell, if those in sight stayed where they are.
    pub(crate) fn met<'t>(
        &self,
        table: &'t [Tagged],
        id: Id,
        cell: Point,
    ) -> impl Iterator<Item = &'t Tagged<'t>> {
        table.iter().filter(move |it| {
            !matches!(it.knowledge, Knowledge::LastSeen(_))
                && self.side_of(it.id) != self.side_of(id)
                && self.country.touches(cell, it.at)
        })
    }

    fn ground(&self, at: Point) -> String {
        let terrain = self.country.terrain(at);
        let hides = match terrain.conceals {
            true => ", where only a piece next to it can see it",
            false => "",
        };
        format!("{}, in {}{hides}", self.country.cell_name(at), terrain.name)
    }

    fn card(&self, view: &View, table: &[Tagged], piece: &Piece) -> Vec<String> {
        let entry = self.entry(piece.id);
        let named = |it: &Tagged| self.sighting(view, it).name;
        let enemies: Vec<_> = self.met(table, piece.id, piece.at).map(named).collect();
        let is_beside = |it: &&Tagged| {
            it.at == piece.at && it.id != piece.id && self.side_of(it.id) == entry.side
        };
        let friends: Vec<_> = table.iter().filter(is_beside).map(named).collect();
        let end = route_of(view, piece.id).and_then(|route| route.last());
        let lines = [
            Some(format!("At {}.", self.ground(piece.at))),
            (!friends.is_empty()).then(|| format!("Shares the cell with {}.", some_of(friends))),
            (!enemies.is_empty()).then(|| {
                let enemies = some_of(enemies);
                format!("In contact with {enemies}. It may move away.")
            }),
            end.map(|&end| format!("Ordered to {}.", self.country.cell_name(end))),
            match piece.cover {
                Cover::Usual => None,
                Cover::Hidden => Some("In hiding: it is seen only on contact.".to_owned()),
                Cover::Shown => Some("Everyone sees it until the pieces next move.".to_owned()),
            },
            Some(format!(
                "Strength {} of {}. Only the umpire takes any away, and at 0 it is lost.",
                piece.strength, entry.strength
            )),
            Some(match entry.pace {
                0 => "It cannot move.".to_owned(),
                pace => format!("Move {pace}: each cell that it enters spends that ground's cost."),
            }),
            Some(match entry.sight {
                0 | 1 => "Sees only the cells next to it.".to_owned(),
                sight => format!("Sees {sight} cells, unless ground blocks or conceals."),
            }),
            (entry.stats.as_ref()).map(|stats| format!("For the umpire's rules: {stats}")),
        ];
        lines.into_iter().flatten().collect()
    }
}

impl Questions for Free {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let table = self.tagged(view);
        table.iter().map(|it| self.sighting(view, it)).collect()
    }

    /// FR-16: an enemy's card has its name and cell, and nothing that the scenario says of it.
    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let table = self.tagged(view);
        let it = table.iter().find(|it| it.tag == tag)?;
        let place = match it.knowledge {
            Knowledge::Full(piece) => {
                let cells = self.country.grid().points();
                return Some(Details {
                    lines: self.card(view, &table, piece),
                    moves: self.reach_of(piece).points()[1..].to_vec(),
                    strikes: Vec::new(),
                    sees: cells.filter(|&cell| self.overlooks(piece, cell)).collect(),
                });
            }
            Knowledge::InSight => format!("In sight at {}.", self.ground(it.at)),
            Knowledge::LastSeen(turn) => format!(
                "Last seen in turn {turn} at {}. It may be anywhere by now.",
                self.country.cell_name(it.at)
            ),
        };
        let secret =
            "Its strength, move, sight and orders are known only to its side and the umpire.";
        Some(Details {
            lines: vec![place, secret.to_owned()],
            ..Details::default()
        })
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let table = self.tagged(view);
        let why = match table.iter().find(|it| it.tag == tag).map(|it| it.knowledge) {
            Some(Knowledge::Full(piece)) if self.entry(piece.id).pace == 0 => "its move is 0",
            Some(Knowledge::Full(piece)) if !self.can_move(piece) => {
                "all the ground around it is impassable"
            }
            _ => return Vec::new(),
        };
        vec![format!("No move: {why}")]
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let (id, path) = match self.plan(view, order).map(|plan| plan.change) {
            Ok(Change::Route(id, from, route)) => (id, [vec![from], route].concat()),
            Ok(Change::Hold(id)) => (id, Vec::new()),
            _ => return Preview::default(),
        };
        Preview {
            parts: vec![Part {
                piece: self.roster.tag(id.label()),
                path,
                target: None,
            }],
            ..Preview::default()
        }
    }
}
