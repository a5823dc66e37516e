//! What a player can ask about a piece: its card, its reach, and its part in an order.

use sandtable_core::{
    Point, Questions, Sighting, prose,
    questions::{Details, Part, Preview},
};

use crate::{
    Free,
    rules::{
        check::Leg,
        order::Order,
        state::{Cover, Piece},
        tags::{Knowledge, Tagged},
        view::View,
    },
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
        let own = match it.knowledge {
            Knowledge::Full(piece) if view.viewer.seat() == Some(self.seat_of(piece)) => {
                Some(piece)
            }
            _ => None,
        };
        let is_own = own.is_some();
        let can_move = own.is_some_and(|piece| self.can_move(self.land_in(view), piece));
        Sighting {
            tag: it.tag.clone(),
            name: if is_own {
                it.guise.name.clone()
            } else {
                self.guise_title(&it.guise)
            },
            side: Some(it.guise.side),
            at: Some(it.at.into()),
            is_own,
            can_act: can_move && !self.is_over(view.turn),
        }
    }

    /// The enemies that a piece would touch in a cell, if those in sight stayed where they are.
    pub(crate) fn met<'t>(
        &self,
        view: &'t View,
        table: &'t [Tagged],
        piece: &Piece,
        cell: Point,
    ) -> impl Iterator<Item = &'t Tagged<'t>> {
        let side = self.side_of(piece);
        table.iter().filter(move |it| {
            !matches!(it.knowledge, Knowledge::LastSeen(_))
                && view.alliances.are_enemies(side, it.guise.side)
                && self.country.touches(cell, it.at)
        })
    }

    fn ground(&self, view: &View, at: Point) -> String {
        let land = self.land_in(view);
        let hides = match land.terrain(at).conceals {
            true => ", where only a piece next to it can see it",
            false => "",
        };
        format!(
            "{}, in {}{hides}",
            self.country.cell_name(at),
            land.describe(at)
        )
    }

    fn card(&self, view: &View, table: &[Tagged], piece: &Piece) -> Vec<String> {
        let entry = self.profile(piece);
        let named = |it: &Tagged| self.sighting(view, it).name;
        let enemies: Vec<_> = self.met(view, table, piece, piece.at).map(named).collect();
        let is_beside = |it: &&Tagged| {
            let is_another = match it.knowledge {
                Knowledge::Full(other) => other.id != piece.id,
                Knowledge::InSight => true,
                Knowledge::LastSeen(_) => false,
            };
            is_another && it.at == piece.at && it.guise.side == self.side_of(piece)
        };
        let friends: Vec<_> = table.iter().filter(is_beside).map(named).collect();
        let end = view.destination(piece.id);
        let lines = [
            Some(format!("At {}.", self.ground(view, piece.at))),
            (self.has_commanders).then(|| format!("Under {}.", self.commander(entry.seat).name)),
            (!friends.is_empty()).then(|| format!("Shares the cell with {}.", some_of(friends))),
            (!enemies.is_empty()).then(|| {
                let enemies = some_of(enemies);
                format!("In contact with {enemies}. It may move away.")
            }),
            end.map(|end| format!("Ordered to {}.", self.country.cell_name(end))),
            match piece.cover {
                Cover::Usual => None,
                Cover::Hidden => Some("In hiding: it is seen only on contact.".to_owned()),
                Cover::Shown => Some("Everyone sees it until the pieces next move.".to_owned()),
            },
            Some(format!(
                "Strength {} of {}. {}, and at 0 it is lost.",
                piece.strength,
                entry.strength,
                match self.combat {
                    Some(_) => "Fights take some away",
                    None => "Only the umpire takes any away",
                }
            )),
            (entry.strength > 99 && piece.strength < entry.strength)
                .then(|| "Its counter shows what is left in per cent.".to_owned()),
            (piece.condition.as_ref()).map(|state| match self.is_shed_by_rest(state) {
                true => format!("It is {state}, until it spends a turn still and out of contact."),
                false => format!("It is {state}."),
            }),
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
                let (land, cells) = (self.land_in(view), self.country.grid().points());
                return Some(Details {
                    lines: self.card(view, &table, piece),
                    moves: self.reach_of(land, piece).points()[1..].to_vec(),
                    strikes: Vec::new(),
                    sees: cells
                        .filter(|&cell| self.overlooks(land, piece, cell))
                        .collect(),
                });
            }
            Knowledge::InSight => format!("In sight at {}.", self.ground(view, it.at)),
            Knowledge::LastSeen(turn) => format!(
                "Last seen in turn {turn} at {}. It may be anywhere by now.",
                self.country.cell_name(it.at)
            ),
        };
        let secret = match it.guise.is_exact {
            true if self.has_commanders => {
                "Its strength, move, sight and orders are known only to its commander and the umpire."
            }
            true => {
                "Its strength, move, sight and orders are known only to its side and the umpire."
            }
            false => "It was not seen well enough to tell which piece it is.",
        };
        Some(Details {
            lines: vec![place, secret.to_owned()],
            ..Details::default()
        })
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let table = self.tagged(view);
        let why = match table.iter().find(|it| it.tag == tag).map(|it| it.knowledge) {
            Some(Knowledge::Full(piece)) if self.profile(piece).pace == 0 => "its move is 0",
            Some(Knowledge::Full(piece)) if !self.can_move(self.land_in(view), piece) => {
                "all the ground around it is impassable"
            }
            _ => return Vec::new(),
        };
        vec![format!("No move: {why}")]
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let part = |leg: &Leg| Part {
            piece: self.tag_of(view, leg),
            path: match leg.route[..] {
                [] => Vec::new(),
                _ => [&[leg.from], &leg.route[..]].concat(),
            },
            target: None,
        };
        let plan = self.plan(view, order).ok();
        let legs = plan.as_ref().map_or(&[][..], |it| it.change.legs());
        let onward = match order {
            Order::March(None, goal) if legs.iter().any(|it| it.route.last() != Some(goal)) => {
                Some(format!(
                    "That is this turn's part of the march to {}. Each piece goes on until it arrives or meets the enemy.",
                    self.country.cell_name(*goal)
                ))
            }
            _ => None,
        };
        Preview {
            parts: legs.iter().map(part).collect(),
            warnings: Vec::from_iter(onward),
            ..Preview::default()
        }
    }
}
