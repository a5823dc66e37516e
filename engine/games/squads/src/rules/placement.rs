//! Where the umpire puts each figure of a unit that moves or deploys.

use sandtable_core::{PieceId, Point, Side};

use crate::{
    Squads,
    rules::{
        area::{Area, Flood, Footing, within},
        board::{Board, UNPLACED},
        order::Pace,
        troops::{FigureId, Start},
    },
};

/// SQ-9: how far packs carry a figure.
pub const JUMP: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowance {
    /// So many inches of path.
    Path(u8),
    Jump,
    /// Anywhere in the unit's deployment zone.
    Zone,
    /// Anywhere on the board, by an umpire's ruling.
    Board,
}

#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Point(Point),
    /// To touch these units.
    Contact(&'a [PieceId]),
}

/// One figure's part in a move.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub figure: FigureId,
    pub from: Point,
    /// `None` if it has no candidate, or has to stay.
    pub to: Option<Point>,
}

/// The board as one unit finds it.
pub struct Surroundings {
    pub footing: Footing,
    pub occupied: Area,
    /// The points on which it would touch an enemy.
    pub contact: Area,
}

/// The points within one figure's allowance, and the flood that found them if it walks.
pub struct Range {
    pub area: Area,
    flood: Option<Flood>,
}

impl Squads {
    /// SQ-9: the allowance of each pace.
    pub(crate) fn allowance(&self, unit: PieceId, pace: Pace) -> Allowance {
        let movement = self[unit].kind.movement;
        match pace {
            Pace::Advance | Pace::Drive => Allowance::Path(movement),
            Pace::Run => Allowance::Path(2 * movement),
            Pace::Jump => Allowance::Jump,
        }
    }

    /// SQ-9: a Charge is a Run or, with packs, a Jump. SQ-63: passengers leave by a path.
    pub(crate) fn charge_allowance(
        &self,
        board: &Board,
        unit: PieceId,
        on_foot: bool,
    ) -> Allowance {
        let jumps = self[unit].packs.is_some() && !on_foot && !board[unit].aboard;
        self.allowance(unit, if jumps { Pace::Jump } else { Pace::Run })
    }

    pub(crate) fn surroundings(&self, board: &Board, unit: PieceId) -> Surroundings {
        let mut open = self.terrain.open.clone();
        board.wrecks.iter().for_each(|&wreck| open.remove(wreck));
        let mut passable = open.clone();
        let (mut occupied, mut contact) = (Area::EMPTY, Area::EMPTY);

        for figure in self.standing(board) {
            let (other, at) = (self.unit_of(figure), board[figure].at);
            let are_infantry = !other.is_vehicle() && !self[unit].is_vehicle();
            occupied.add(at);
            // SQ-10: only infantry pass through anything, and only through friendly infantry.
            if !are_infantry || other.side != self[unit].side {
                passable.remove(at);
            }
            if are_infantry && other.side != self[unit].side {
                contact.add_around(at);
            }
        }
        // SQ-42: the end points of a move in progress stay reserved.
        for &point in board.march.iter().flat_map(|march| &march.reserved) {
            occupied.add(point);
        }
        Surroundings {
            footing: Footing {
                rows: self.terrain.grid.height as usize,
                open,
                passable,
            },
            occupied,
            contact,
        }
    }

    pub(crate) fn range(
        &self,
        unit: PieceId,
        footing: &Footing,
        from: Point,
        allowance: Allowance,
    ) -> Range {
        let anywhere = |area| Range { area, flood: None };
        match allowance {
            Allowance::Path(inches) => {
                let flood = footing.flood(&[from], inches);
                Range {
                    area: flood.reached(),
                    flood: Some(flood),
                }
            }
            // SQ-12, SQ-13: one step over anything, from centre to centre, and it never scatters.
            Allowance::Jump => anywhere(Area::disc(from, JUMP).and(&footing.open)),
            Allowance::Zone => anywhere(self[self[unit].side].zone.and(&footing.open)),
            Allowance::Board => anywhere(footing.open.clone()),
        }
    }

    /// The points at which a unit's lowest-numbered figure could end a move.
    pub(crate) fn destinations(&self, board: &Board, unit: PieceId, allowance: Allowance) -> Area {
        let around = self.surroundings(board, unit);
        let range = self.range(unit, &around.footing, self.lead(board, unit), allowance);
        range
            .area
            .without(&around.occupied)
            .without(&around.contact)
    }

    /// SQ-17: whether some figure can reach an empty point touching the target, which (SQ-16) it
    /// need not see.
    pub(crate) fn can_reach(
        &self,
        board: &Board,
        unit: PieceId,
        target: PieceId,
        allowance: Allowance,
    ) -> bool {
        let inches = match allowance {
            Allowance::Path(inches) => inches,
            _ => JUMP,
        };
        let points = |unit| self.living(board, unit).map(|figure| board[figure].at);
        let is_near = |&from: &Point| points(target).any(|to| within(from, to, inches));
        let mut near = points(unit).filter(is_near).peekable();
        if near.peek().is_none() {
            return false;
        }

        let around = self.surroundings(board, unit);
        let wanted = touching(points(target)).without(&around.occupied);
        near.any(|from| {
            let range = self.range(unit, &around.footing, from, allowance);
            range.area.and(&wanted) != Area::EMPTY
        })
    }

    /// SQ-11: places a unit's figures one at a time, each freeing the point that it leaves.
    pub(crate) fn place(
        &self,
        board: &Board,
        unit: PieceId,
        allowance: Allowance,
        aim: Aim,
        staying: &[FigureId],
    ) -> Vec<Stride> {
        let mut around = self.surroundings(board, unit);
        let mut crowded = Area::EMPTY;
        let targets: Vec<Point> = match aim {
            Aim::Point(_) => Vec::new(),
            Aim::Contact(units) => {
                let figures = units.iter().flat_map(|&unit| self.living(board, unit));
                figures.map(|figure| board[figure].at).collect()
            }
        };
        let mut untouched = targets.clone();
        for &figure in staying {
            untouched.retain(|&target| target.d2(board[figure].at) != 1);
        }

        let place_one = |figure: FigureId| {
            let from = board[figure].at;
            if !board[unit].aboard {
                around.occupied.remove(from);
            }
            let to = if staying.contains(&figure) {
                None
            } else {
                let range = self.range(unit, &around.footing, from, allowance);
                let empty = range.area.without(&around.occupied);
                let candidates = empty.without(&around.contact);
                match aim {
                    Aim::Point(goal) => spaced(&candidates, &crowded, goal),
                    Aim::Contact(_) => range
                        .cheapest_touching(from, &empty, &untouched)
                        .or_else(|| range.cheapest_touching(from, &empty, &targets))
                        .or_else(|| {
                            let nearest = targets.iter().min_by_key(|target| target.d2(from))?;
                            candidates.nearest(*nearest)
                        }),
                }
            };

            let end = to.unwrap_or(from);
            around.occupied.add(end);
            crowded.add_around(end);
            untouched.retain(|&target| target.d2(end) != 1);
            Stride { figure, from, to }
        };
        self.living(board, unit).map(place_one).collect()
    }

    /// Where [`Squads::place`] would leave a unit's figures for any goal, with one flood for each.
    pub(crate) fn footprints(
        &self,
        board: &Board,
        unit: PieceId,
        allowance: Allowance,
    ) -> impl Fn(Point) -> Vec<Point> + use<> {
        let (around, is_aboard) = (self.surroundings(board, unit), board[unit].aboard);
        let reach = |figure: FigureId| {
            let range = self.range(unit, &around.footing, board[figure].at, allowance);
            (board[figure].at, range.area.without(&around.contact))
        };
        let reaches: Vec<_> = self.living(board, unit).map(reach).collect();
        move |goal| {
            let (mut occupied, mut crowded) = (around.occupied.clone(), Area::EMPTY);
            let end = |(from, area): &(Point, Area)| {
                if !is_aboard {
                    occupied.remove(*from);
                }
                let end = spaced(&area.without(&occupied), &crowded, goal).unwrap_or(*from);
                occupied.add(end);
                crowded.add_around(end);
                end
            };
            reaches.iter().map(end).collect()
        }
    }

    /// Moves a figure, and any passengers with it.
    pub(crate) fn put(&self, board: &mut Board, figure: FigureId, at: Point) {
        board[figure].at = at;
        if self.unit_of(figure).is_vehicle()
            && let Some(passengers) = self.passengers(board, self[figure].unit)
        {
            self[passengers]
                .figures()
                .for_each(|rider| board[rider].at = at);
        }
    }

    /// Takes each figure straight to the end of its stride.
    pub(crate) fn finish(&self, board: &mut Board, strides: &[Stride]) {
        for stride in strides {
            self.put(board, stride.figure, stride.to.unwrap_or(stride.from));
        }
    }

    /// SQ-79: places a side's units around their anchors, in number order.
    pub(crate) fn deploy(&self, board: &mut Board, side: Side) {
        let units = &self[side].units;
        for figure in units.iter().flat_map(|&unit| self[unit].figures()) {
            if board[figure].wounds > 0 {
                board[figure].at = UNPLACED;
            }
        }
        for &unit in units {
            if self.is_afield(board, unit) {
                let aim = Aim::Point(self.anchor(board, unit));
                let strides = self.place(board, unit, Allowance::Zone, aim, &[]);
                self.finish(board, &strides);
            }
        }
    }

    /// Passengers whose transport an umpire has wrecked in set-up take its anchor.
    fn anchor(&self, board: &Board, unit: PieceId) -> Point {
        match (board[unit].anchor, self[unit].start) {
            (Some(anchor), _) | (None, Start::At(anchor)) => anchor,
            (None, Start::Aboard(vehicle)) => self.anchor(board, vehicle),
        }
    }
}

impl Range {
    /// SQ-17: the empty point touching one of the targets that is cheapest, or shortest for a jump.
    fn cheapest_touching(&self, from: Point, empty: &Area, targets: &[Point]) -> Option<Point> {
        let cost = |&point: &Point| match &self.flood {
            Some(flood) => flood.cost(point),
            None => Some(point.d2(from) as usize),
        };
        touching(targets.iter().copied())
            .and(empty)
            .points()
            .min_by_key(cost)
    }
}

/// SQ-11: the candidate nearest to a goal, preferring those that touch no squadmate.
fn spaced(candidates: &Area, crowded: &Area, goal: Point) -> Option<Point> {
    (candidates.without(crowded).nearest(goal)).or_else(|| candidates.nearest(goal))
}

/// The points that touch any of these.
pub fn touching(points: impl Iterator<Item = Point>) -> Area {
    let mut area = Area::EMPTY;
    points.for_each(|point| area.add_around(point));
    area
}
