//! Whether an order can be lodged.

use sandtable_core::{Point, Refusal, Seat, prose};

use crate::{
    Free,
    rules::{army::Id, order::Order, state::Piece, terrain::Land, view::View},
};

const MAX_NOTES: usize = 6;
const NOTE_LIMIT: usize = 400;

pub struct Plan {
    pub seat: Seat,
    pub change: Change,
}

/// One piece's move in this turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub id: Id,
    pub title: String,
    pub from: Point,
    /// Every cell that it is to enter. With none, it stays.
    pub route: Vec<Point>,
}

/// What an accepted order does to its commander's sealed orders.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Route(Leg),
    March(Vec<Leg>, Point),
    Hold(Vec<Leg>),
    Transfer(Leg, Seat),
    Note(String),
    Erase,
    Ready,
}

impl Change {
    /// The moves that it lodges or takes back.
    pub fn legs(&self) -> &[Leg] {
        match self {
            Change::Route(leg) => std::slice::from_ref(leg),
            Change::March(legs, _) | Change::Hold(legs) => legs,
            _ => &[],
        }
    }
}

impl Free {
    /// FR-5: orders can be changed until the last side is ready.
    pub fn plan(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        let (seat, staff) = view.command()?;
        if self.is_over(view.turn) {
            return Err(Refusal::under("FR-20", "The last turn has been played."));
        }
        let land = self.land_in(view);
        let refuse = |clause, reason: &str| Err(Refusal::under(clause, reason));

        let change = match order {
            Order::Move(id, stops) => {
                let piece = self.own(view, *id)?;
                Change::Route(self.leg(piece, self.route(land, piece, stops)?))
            }
            &Order::March(who, goal) => Change::March(
                self.legs_toward(land, self.subjects(view, who)?, goal)?,
                goal,
            ),
            &Order::Hold(who) => {
                let pieces = self.subjects(view, who)?.into_iter();
                Change::Hold(pieces.map(|it| self.leg(it, Vec::new())).collect())
            }
            &Order::Transfer(id, to) if to == seat && !staff.transfers.contains_key(&id) => {
                return refuse(
                    "FR-29",
                    "That piece is yours already. Name another commander.",
                );
            }
            &Order::Transfer(id, to) => Change::Transfer(self.leg(self.own(view, id)?, vec![]), to),
            Order::Note(text) if !(1..=NOTE_LIMIT).contains(&prose::width(text)) => {
                let reason = format!(
                    "A note has from 1 to {NOTE_LIMIT} characters, as in: note Dig in at the bridge."
                );
                return refuse("FR-6", &reason);
            }
            Order::Note(_) if staff.notes.len() >= MAX_NOTES => {
                let reason = format!(
                    "A commander writes at most {MAX_NOTES} notes in a turn. Type erase to start again."
                );
                return refuse("FR-6", &reason);
            }
            Order::Note(text) => Change::Note(text.clone()),
            Order::Erase if staff.notes.is_empty() => {
                return refuse("FR-6", "You have written no notes this turn.");
            }
            Order::Erase => Change::Erase,
            Order::Ready if view.ready.contains(seat) => {
                return refuse("FR-7", "You are ready already, and wait for the others.");
            }
            Order::Ready => Change::Ready,
        };
        Ok(Plan { seat, change })
    }

    /// FR-26: a commander orders only their own pieces.
    fn own<'v>(&self, view: &'v View, id: Id) -> Result<&'v Piece, Refusal> {
        let Some(piece) = view.pieces.iter().find(|piece| piece.id == id) else {
            return Err(Refusal::new("That piece is not on the table."));
        };
        let (name, seat) = (self.name(piece), self.seat_of(piece));
        if piece.lost {
            return Err(format!("{name} is not on the table.").into());
        }
        if view.viewer.seat() != Some(seat) {
            let owner = &self.commander(seat).name;
            let reason = format!("{name} takes its orders from {owner}. Send them a dispatch.");
            return Err(Refusal::under("FR-26", reason));
        }
        Ok(piece)
    }

    /// One piece, or else the whole command.
    fn subjects<'v>(&self, view: &'v View, who: Option<Id>) -> Result<Vec<&'v Piece>, Refusal> {
        let pieces: Vec<&Piece> = match who {
            Some(id) => vec![self.own(view, id)?],
            None => self.commanded(view).collect(),
        };
        if pieces.is_empty() {
            return Err(Refusal::new("You have no pieces on the table."));
        }
        Ok(pieces)
    }

    fn leg(&self, piece: &Piece, route: Vec<Point>) -> Leg {
        Leg {
            id: piece.id,
            title: self.title(piece),
            from: piece.at,
            route,
        }
    }

    fn require_passable(&self, land: Land, at: Point) -> Result<(), Refusal> {
        if land.is_passable(at) {
            return Ok(());
        }
        let ground = land.describe(at);
        let reason = format!("{at} is {ground}, which is impassable. Name another cell.");
        Err(Refusal::under("FR-9", reason))
    }

    /// FR-39: each piece goes as far toward the goal as it can in this turn.
    fn legs_toward(
        &self,
        land: Land,
        mut pieces: Vec<&Piece>,
        goal: Point,
    ) -> Result<Vec<Leg>, Refusal> {
        self.require_passable(land, goal)?;
        pieces.retain(|piece| self.can_move(land, piece));
        if pieces.iter().all(|piece| piece.at == goal) {
            let reason = format!("No piece that can move has any way to go to {goal}.");
            return Err(Refusal::under("FR-39", reason));
        }
        let mut guide = self.guide(land);
        let leg = |piece: &Piece| self.leg(piece, guide.route(piece, goal));
        Ok(pieces.into_iter().map(leg).collect())
    }

    /// FR-9: the cheapest route by way of each stop.
    fn route(&self, land: Land, piece: &Piece, stops: &[Point]) -> Result<Vec<Point>, Refusal> {
        let pace = self.profile(piece).pace;
        let refusal = |reason: String| Refusal::under("FR-9", reason);
        let (mut route, mut left) = (Vec::new(), u16::from(pace));
        for &stop in stops {
            self.require_passable(land, stop)?;
            let reach = land.reach(*route.last().unwrap_or(&piece.at), pace, left);
            let (leg, cost) = reach.path(stop).zip(reach.cost(stop)).ok_or_else(|| {
                refusal(format!(
                    "{} has a move of {pace}, and cannot reach {stop} from {} this turn. Name a nearer cell, or write march for move.",
                    self.name(piece),
                    piece.at
                ))
            })?;
            route.extend(leg);
            left -= cost;
        }
        if route.is_empty() {
            let name = self.name(piece);
            return Err(refusal(format!(
                "{name} is there already. To keep it there, type: hold {name}"
            )));
        }
        Ok(route)
    }
}
