//! A flier's manoeuvres, what they cost, and the cheapest way to fly to a purpose.

use sandtable_core::{Dir, PieceId, Point};
use serde::{Deserialize, Serialize};

use crate::rules::{board::Board, state::Flag, terrain::Terrain, troops::Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    Enter(Point),
    Ahead,
    Turn(Dir),
    /// Hover or circle.
    Hold,
    Land,
    TakeOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Height {
    Reserve,
    Ground,
    Air,
    /// It has flown off the board.
    Away,
}

/// How a flier stands, part of the way through its activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    pub height: Height,
    pub at: Point,
    pub facing: Dir,
    pub points: u8,
    /// The last area that it left, and the one before.
    pub wake: [Option<Point>; 2],
    /// How many areas it has just flown straight.
    pub run: u8,
    /// Whether the last thing that it paid for was to hover or circle.
    pub held: bool,
    /// HA-92: whether it has entered an area, hovered, circled or landed.
    pub flown: bool,
}

impl Flight {
    pub fn is_airborne(&self) -> bool {
        self.height == Height::Air
    }
}

impl Board<'_> {
    /// How a flier stands as its activation begins.
    pub fn take_wing(self, id: PieceId) -> Flight {
        let unit = &self.field[id];
        let height = match unit.at() {
            None => Height::Reserve,
            Some(_) if unit.is(Flag::Airborne) => Height::Air,
            Some(_) => Height::Ground,
        };
        Flight {
            height,
            at: unit.at().unwrap_or(Point::new(0, 0)),
            facing: unit.facing,
            points: self.rules[id].pace,
            wake: [None; 2],
            run: 0,
            held: false,
            flown: false,
        }
    }

    /// HA-90.
    pub fn hold_cost(self, id: PieceId) -> u8 {
        if self.rules[id].kind.hovers() {
            2
        } else {
            self.rules.grid.edges().len() as u8
        }
    }

    /// HA-91 and HA-92: a flier may cross another's area, but do nothing else there.
    pub fn has_airspace(self, id: PieceId, area: Point) -> bool {
        self.flier_over(area).all(|other| other == id)
    }

    /// HA-106.
    pub fn may_land(self, id: PieceId, area: Point) -> bool {
        let terrain = self.terrain(area);
        let is_sociable = self.rules[id].kind == Kind::Spies || self.is_laden(id);
        let is_welcome = |other: PieceId| {
            other == id || is_sociable && self.rules[other].side == self.rules[id].side
        };
        !matches!(
            terrain,
            Terrain::River | Terrain::Woods | Terrain::Wall | Terrain::Gate
        ) && !self.is_burning(area)
            && self.standing(area).all(is_welcome)
    }

    /// HA-90, HA-92 and HA-94: the flight after a manoeuvre, if it can be made and paid for.
    pub fn manoeuvre(self, id: PieceId, flight: Flight, manoeuvre: Manoeuvre) -> Option<Flight> {
        let (side, grid) = (self.rules[id].side, self.rules.grid);
        let mut next = Flight {
            run: 0,
            held: false,
            ..flight
        };
        let mut cost = 1;
        match (manoeuvre, flight.height) {
            (Manoeuvre::Enter(at), Height::Reserve) if self.rules.depth(side, at) == 0 => {
                let facing = self.rules.army(side).home.opposite();
                next = Flight {
                    height: Height::Air,
                    at,
                    facing,
                    flown: true,
                    ..next
                };
            }
            (Manoeuvre::Ahead, Height::Air) => match grid.neighbour(flight.at, flight.facing) {
                at if grid.contains(at) => {
                    next = Flight {
                        at,
                        wake: [Some(flight.at), flight.wake[0]],
                        run: flight.run + 1,
                        flown: true,
                        ..next
                    };
                }
                _ => next.height = Height::Away,
            },
            (Manoeuvre::Turn(dir), Height::Air | Height::Ground) if dir != flight.facing => {
                // HA-106: a landed flier turns to an adjacent enemy for nothing.
                let is_free =
                    !flight.is_airborne() && self.has_foe(side, grid.neighbour(flight.at, dir));
                (next.facing, cost) = (dir, u8::from(!is_free));
            }
            (Manoeuvre::Hold, Height::Air) if self.has_airspace(id, flight.at) => {
                (next.held, next.flown, cost) = (true, true, self.hold_cost(id));
            }
            (Manoeuvre::Land, Height::Air)
                if self.has_airspace(id, flight.at) && self.may_land(id, flight.at) =>
            {
                (next.height, next.flown) = (Height::Ground, true);
            }
            (Manoeuvre::TakeOff, Height::Ground) => next.height = Height::Air,
            _ => return None,
        }
        next.points = flight.points.checked_sub(cost)?;
        Some(next)
    }

    /// Whether an order may leave a flier so: in an area of its own, and able to meet HA-92.
    pub fn may_pause(self, id: PieceId, flight: &Flight) -> bool {
        !flight.is_airborne()
            || self.has_airspace(id, flight.at)
                && (flight.flown || flight.points >= self.hold_cost(id))
    }

    /// The flight after these manoeuvres, if it can make them all and pause.
    pub fn fly(self, id: PieceId, flight: Flight, manoeuvres: &[Manoeuvre]) -> Option<Flight> {
        let end = manoeuvres
            .iter()
            .try_fold(flight, |flight, &next| self.manoeuvre(id, flight, next))?;
        self.may_pause(id, &end).then_some(end)
    }

    /// Shows `finish` each area and facing that a flier can reach, cheapest first, until it gives
    /// the last manoeuvres of a flight. Returns the whole flight.
    pub fn explore<'m>(
        self,
        id: PieceId,
        start: Flight,
        mut finish: impl FnMut(Flight) -> Option<&'m [Manoeuvre]>,
    ) -> Option<Vec<Manoeuvre>> {
        let grid = self.rules.grid;
        let mut reached = vec![0u8; grid.area()];
        let mut found: Vec<(Flight, Option<(usize, Manoeuvre)>)> = vec![(start, None)];
        let mut index = 0;
        while let Some(&(flight, how)) = found.get(index) {
            if let Some(ending) = finish(flight) {
                let back = std::iter::successors(how, |&(before, _)| found[before].1);
                let mut route: Vec<Manoeuvre> = back.map(|(_, manoeuvre)| manoeuvre).collect();
                route.reverse();
                route.extend(ending);
                return Some(route);
            }

            let mut attempt = |manoeuvre| {
                let Some(next) = self
                    .manoeuvre(id, flight, manoeuvre)
                    .filter(Flight::is_airborne)
                else {
                    return;
                };
                let (facings, facing) = (&mut reached[grid.index(next.at)], 1 << next.facing as u8);
                if *facings & facing == 0 {
                    *facings |= facing;
                    found.push((next, Some((index, manoeuvre))));
                }
            };
            match flight.height {
                Height::Reserve => grid
                    .points()
                    .for_each(|area| attempt(Manoeuvre::Enter(area))),
                Height::Ground => attempt(Manoeuvre::TakeOff),
                Height::Air | Height::Away => attempt(Manoeuvre::Ahead),
            }
            if flight.is_airborne() && !matches!(how, Some((_, Manoeuvre::Turn(_)))) {
                grid.edges()
                    .iter()
                    .for_each(|&dir| attempt(Manoeuvre::Turn(dir)));
            }
            index += 1;
        }
        None
    }

    /// A short flight that closes with one of the `endings` and leaves the flier as `serves` wants.
    /// Endings are tried only from areas that are `near`.
    pub fn fly_until(
        self,
        id: PieceId,
        start: Flight,
        near: impl Fn(Point) -> bool,
        endings: &[&[Manoeuvre]],
        serves: impl Fn(&Flight) -> bool,
    ) -> Option<Vec<Manoeuvre>> {
        self.explore(id, start, |flight| {
            if flight.height == Height::Reserve || !near(flight.at) {
                return None;
            }
            self.ending(id, flight, endings, &serves)
        })
    }

    /// The first of the `endings` that leaves a flier as `serves` wants.
    pub fn ending<'m>(
        self,
        id: PieceId,
        flight: Flight,
        endings: &[&'m [Manoeuvre]],
        serves: impl Fn(&Flight) -> bool,
    ) -> Option<&'m [Manoeuvre]> {
        let mut endings = endings.iter().copied();
        endings.find(|ending| self.fly(id, flight, ending).is_some_and(|end| serves(&end)))
    }

    /// Every other area that a flier can fly to and pause in, in reading order.
    pub fn flight_destinations(self, id: PieceId, start: Flight) -> Vec<Point> {
        let mut areas = Vec::new();
        self.explore(id, start, |flight| {
            if flight.is_airborne() && Some(flight.at) != self.field[id].at() {
                areas.push(flight.at);
            }
            None
        });
        areas.sort_unstable();
        areas.dedup();
        areas.retain(|&area| self.has_airspace(id, area));
        areas
    }
}
