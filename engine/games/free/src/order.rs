//! Orders: how they are typed, and whether they can be lodged.

use sandtable_core::{Point, Refusal, Side, Words, prose, words};

use crate::{
    Free,
    roster::Id,
    state::{Piece, View},
};

pub const EXAMPLES: &[(&str, &str)] = &[
    (
        "move Hussars 1 to E6",
        "lodges a move by the cheapest route",
    ),
    (
        "move Hussars 1 to D4 E6",
        "goes by way of each cell in turn",
    ),
    ("hold Hussars 1", "takes a piece's move back"),
    (
        "note Dig in at the bridge",
        "adds a line that only your side and the umpire read",
    ),
    ("erase", "strikes out this turn's notes"),
    ("ready", "seals your orders for this turn"),
];

const MAX_NOTES: usize = 6;
const NOTE_LIMIT: usize = 400;
const MAX_STOPS: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// To each of these cells in turn.
    Move(Id, Vec<Point>),
    Hold(Id),
    Note(String),
    Erase,
    Ready,
}

pub struct Plan {
    pub side: Side,
    pub change: Change,
}

/// What an accepted order does to its side's sealed orders.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A piece, where it stands, and every cell that it is to enter.
    Route(Id, Point, Vec<Point>),
    Hold(Id),
    Note(String),
    Erase,
    Ready,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Move,
    Hold,
    Note,
    Erase,
    Ready,
}

const VERBS: [(Verb, &str); 7] = [
    (Verb::Move, "move"),
    (Verb::Hold, "hold"),
    (Verb::Note, "note"),
    (Verb::Erase, "erase"),
    (Verb::Ready, "ready"),
    (Verb::Ready, "pass"),
    (Verb::Ready, "done"),
];

const OWN: &str = "one of your pieces";

impl Free {
    pub(crate) fn read(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        words::read(text, |words| self.read_words(view, words))
    }

    fn read_words(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        // The verb is read alone, so that no word of a note is taken for part of it.
        let verb = words::find(words.word().unwrap_or_default(), "an order", VERBS)?;
        Ok(match verb {
            Verb::Move => self.read_move(view, words)?,
            Verb::Hold => Order::Hold(words.name(OWN, self.own_names(view))?),
            Verb::Note => Order::Note(prose::join(words.rest().split_whitespace(), " ")),
            Verb::Erase => Order::Erase,
            Verb::Ready => Order::Ready,
        })
    }

    /// Lost pieces are among them, so that one's name is never read as short for another's.
    fn own_names(&self, view: &View) -> Vec<(Id, String)> {
        let ids = view.pieces.iter().map(|piece| piece.id);
        ids.flat_map(|id| [(id, self.name(id)), (id, self.kind(id).tag_of(id.1))])
            .collect()
    }

    fn read_move(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        let id = words.name(OWN, self.own_names(view))?;
        let (mut stops, mut goal) = (Vec::new(), None);
        while stops.is_empty() || !words.is_empty() {
            if stops.len() == MAX_STOPS {
                return Err(format!("A move names at most {MAX_STOPS} cells.").into());
            }
            // In "to E6 via D4" the goal is named first, and in "D4 via D5 to E6" it is not.
            if words.take(&["via"]) {
                goal = goal.or(stops.len().checked_sub(1));
            } else if words.take(&["to"]) {
                goal = None;
            } else {
                words.take(&["then", "and"]);
            }
            stops.push(self.read_cell(words)?);
        }
        if let Some(goal) = goal {
            stops[goal..].rotate_left(1);
        }
        Ok(Order::Move(id, stops))
    }

    /// Reads a cell, or the name of a place.
    pub(crate) fn read_cell(&self, words: &mut Words) -> Result<Point, Refusal> {
        let mut ahead = *words;
        match ahead.point(self.country.grid()) {
            Ok(at) => {
                *words = ahead;
                Ok(at)
            }
            Err(refusal) => {
                let places = self.country.places.iter().map(|p| (p.at, &p.name));
                words
                    .attempt(|words| words.name("a place", places))
                    .ok_or(refusal)
            }
        }
    }

    pub(crate) fn write(&self, order: &Order) -> String {
        match order {
            Order::Move(id, stops) => {
                format!(
                    "move {} to {}",
                    words::quoted(&self.name(*id)),
                    prose::join(stops, " ")
                )
            }
            Order::Hold(id) => format!("hold {}", words::quoted(&self.name(*id))),
            Order::Note(text) => format!("note {text}"),
            Order::Erase => "erase".to_owned(),
            Order::Ready => "ready".to_owned(),
        }
    }

    /// FR-5: orders can be changed until the last side is ready.
    pub(crate) fn plan(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        let (side, staff) = view.command()?;
        if self.is_over(view.turn) {
            return Err(Refusal::under("FR-20", "The last turn has been played."));
        }
        let own = |id: Id| {
            let piece = view.standing().find(|piece| piece.id == id);
            piece.ok_or_else(|| Refusal::new(format!("{} is not on the table.", self.name(id))))
        };
        let refuse = |clause, reason: &str| Err(Refusal::under(clause, reason));

        let change = match order {
            Order::Move(id, stops) => {
                let piece = own(*id)?;
                Change::Route(*id, piece.at, self.route(piece, stops)?)
            }
            Order::Hold(id) => Change::Hold(own(*id)?.id),
            Order::Note(text) if !(1..=NOTE_LIMIT).contains(&prose::width(text)) => {
                let reason = format!(
                    "A note has from 1 to {NOTE_LIMIT} characters, as in: note Dig in at the bridge."
                );
                return refuse("FR-6", &reason);
            }
            Order::Note(_) if staff.notes.len() >= MAX_NOTES => {
                let reason = format!(
                    "A side writes at most {MAX_NOTES} notes in a turn. Type erase to start again."
                );
                return refuse("FR-6", &reason);
            }
            Order::Note(text) => Change::Note(text.clone()),
            Order::Erase if staff.notes.is_empty() => {
                return refuse("FR-6", "You have written no notes this turn.");
            }
            Order::Erase => Change::Erase,
            Order::Ready if view.ready.contains(side.seat()) => {
                return refuse("FR-7", "You are ready already, and wait for the others.");
            }
            Order::Ready => Change::Ready,
        };
        Ok(Plan { side, change })
    }

    /// FR-9: the cheapest route by way of each stop.
    fn route(&self, piece: &Piece, stops: &[Point]) -> Result<Vec<Point>, Refusal> {
        let (country, pace) = (&self.country, self.kind(piece.id).pace);
        let refusal = |reason: String| Refusal::under("FR-9", reason);
        let (mut route, mut left) = (Vec::new(), u16::from(pace));
        for &stop in stops {
            if !country.is_passable(stop) {
                let ground = &country.terrain(stop).name;
                return Err(refusal(format!(
                    "{stop} is {ground}, which is impassable. Name another cell."
                )));
            }
            let reach = country.reach(*route.last().unwrap_or(&piece.at), pace, left);
            let (leg, cost) = reach.path(stop).zip(reach.cost(stop)).ok_or_else(|| {
                refusal(format!(
                    "{} has a move of {pace}, and cannot reach {stop} from {} this turn. Name a nearer cell.",
                    self.name(piece.id),
                    piece.at
                ))
            })?;
            route.extend(leg);
            left -= cost;
        }
        if route.is_empty() {
            let name = self.name(piece.id);
            return Err(refusal(format!(
                "{name} is there already. To keep it there, type: hold {name}"
            )));
        }
        Ok(route)
    }
}
