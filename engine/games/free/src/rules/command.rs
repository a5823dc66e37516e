//! Commanders: which seats share a side or its knowledge, who is waited for, and couriers.

use sandtable_core::{Lineup, Point, Refusal, Seat, Seats, Side, missions::Way, words};

use crate::{Free, rules::state::State};

/// FR-31: the most turns that a courier takes.
const LONGEST_RIDE: u16 = 12;

/// FR-26: a seat. A side that lists no commanders has one, under its own name.
#[derive(Debug)]
pub struct Commander {
    pub name: String,
    pub side: Side,
    pub briefing: Option<String>,
    /// FR-27: the seats that see all that this one sees, itself among them.
    pub circle: Seats,
}

impl Free {
    pub fn commander(&self, seat: Seat) -> &Commander {
        &self.commanders[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.commanders.len() as u8).map(Seat)
    }

    pub fn seats_of(&self, side: Side) -> Seats {
        let seats = self.seats();
        seats
            .filter(|&it| self.commander(it).side == side)
            .collect()
    }

    pub fn circle(&self, seat: Seat) -> Seats {
        self.commander(seat).circle
    }

    /// The seat whose staff keeps the sightings of this one's circle.
    pub fn keeper(&self, seat: Seat) -> Seat {
        self.circle(seat).first().unwrap_or(seat)
    }

    pub fn keepers(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self.keeper(seat) == seat)
    }

    /// Whom reports call a seat's circle.
    pub fn circle_name(&self, seat: Seat) -> &str {
        let commander = self.commander(seat);
        match commander.circle.len() {
            1 => &commander.name,
            _ => self.roster.side_name(commander.side),
        }
    }

    pub fn find_commander(&self, text: &str) -> Result<Seat, Refusal> {
        let names = self.seats().map(|seat| (seat, &self.commander(seat).name));
        words::find(text, "a commander", names)
    }

    pub(crate) fn seating(&self) -> Lineup {
        let usual = self.roster.lineup();
        if !self.has_commanders {
            return usual;
        }
        let seats = self.commanders.iter().map(|it| (it.name.clone(), it.side));
        Lineup {
            seats: seats.collect(),
            has_private_seats: true,
            // The same for every scenario, so that it does not count the commanders.
            players: 1..=15,
            ..usual
        }
    }

    /// The seats of the sides that are wholly among these.
    pub fn whole_sides(&self, seats: Seats) -> Seats {
        let sides = self.roster.sides().map(|side| self.seats_of(side));
        let whole = sides.filter(|side| side.minus(seats).is_empty());
        whole.fold(Seats::NONE, Seats::union)
    }

    pub fn unready(&self, turn: u16, ready: Seats) -> Seats {
        let seats = self.seats();
        seats
            .filter(|&seat| !self.is_over(turn) && !ready.contains(seat))
            .collect()
    }

    /// FR-31: where a commander is found: with their first piece on the table, or else where they
    /// are to come on, or else where their first was lost.
    pub fn headquarters(&self, state: &State, seat: Seat) -> Option<Point> {
        let own = || state.pieces.iter().filter(|it| self.seat_of(it) == seat);
        let entry = || {
            let mut awaited = self.awaited(state);
            awaited.find(|&id| self.entry(id).ratings.seat == seat)
        };
        (own().find(|it| !it.lost).map(|it| it.at))
            .or_else(|| entry().map(|id| self.starts(id)[0]))
            .or_else(|| own().next().map(|it| it.at))
    }

    /// FR-31: the turns that a courier takes by the cheapest route, or at a cost of 2 a cell if
    /// there is none.
    pub fn courier_turns(&self, state: &State, from: Seat, to: Seat) -> u16 {
        let ends = (self.headquarters(state, from)).zip(self.headquarters(state, to));
        let Some((pace, (from, to))) = self.courier.zip(ends) else {
            return 1;
        };
        let (land, grid) = (self.land(state), self.country.grid());
        let way = Way::to(to, grid, grid.edges(), |a, b| land.cost(a, b, pace));
        let cost = match way.left(from) {
            (u16::MAX, _) => 2 * grid.distance(from, to).unsigned_abs(),
            (cost, _) => cost,
        };
        cost.div_ceil(pace.into()).clamp(1, LONGEST_RIDE)
    }
}
