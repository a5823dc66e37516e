//! Whether an order can be lodged.

use sandtable_core::{Point, Refusal, Side, prose};

use crate::{
    Free,
    rules::{army::Id, order::Order, state::Piece, view::View},
};

const MAX_NOTES: usize = 6;
const NOTE_LIMIT: usize = 400;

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

impl Free {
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
        let (country, pace) = (&self.country, self.entry(piece.id).pace);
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
