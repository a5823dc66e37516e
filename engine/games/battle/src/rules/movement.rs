//! Where a unit can go: its movement, tracks, charges and the nearest way to a goal.

use std::{cmp::Reverse, collections::BinaryHeap};

use sandtable_core::{PieceId, Point};

use crate::rules::{
    board::{Commitment, Deed, Errand, Pending, Place, Stage},
    geometry::{around, overlaps, touches, track},
    hitch::{Hitch, Ruled, require},
    order::Aim,
    position::Position,
};

/// BA-32: what a move wholly on a road gains, in inches.
const ROAD_BONUS: i16 = 3;
/// BA-78: a movement die that leaves a Move as it is.
pub const USUAL_DIE: u8 = 4;

/// BA-78: k, the sixths of its Move that a unit may go on a movement die, or without one.
pub fn sixths(die: Option<u8>) -> i16 {
    match die {
        Some(1) => 4,
        Some(2) => 5,
        Some(5) => 7,
        Some(6) => 8,
        _ => 6,
    }
}

/// A unit about to move from where it stands.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    position: Position<'a>,
    id: PieceId,
    /// BA-28: A, in sixths of an inch.
    pub movement: i16,
}

impl<'a> Position<'a> {
    pub fn mover(self, id: PieceId, die: Option<u8>) -> Mover<'a> {
        Mover {
            position: self,
            id,
            movement: self.troop(id).pace * sixths(die),
        }
    }

    /// The unit's move, if it has been committed to one.
    pub fn commitment(self, id: PieceId) -> Option<Commitment> {
        match self.board.pending {
            Some(Pending::Move(commitment)) if commitment.unit == id => Some(commitment),
            _ => None,
        }
    }

    /// The unit as a mover, unless it has a die still to roll.
    pub fn known_mover(self, id: PieceId) -> Option<Mover<'a>> {
        match self.commitment(id) {
            Some(commitment) => Some(self.mover(id, commitment.die)),
            None => (!self.rules.on.variable_move).then(|| self.mover(id, None)),
        }
    }

    /// The unit as a mover, on the best die that it may yet have.
    pub fn hopeful_mover(self, id: PieceId) -> Mover<'a> {
        self.known_mover(id).unwrap_or(self.mover(id, Some(6)))
    }

    /// The unit as a mover, on an average die if it has one still to roll.
    pub fn usual_mover(self, id: PieceId) -> Mover<'a> {
        self.known_mover(id)
            .unwrap_or(self.mover(id, Some(USUAL_DIE)))
    }

    /// The chance that a movement die lets a unit charge as far as a point.
    pub fn chance_to_span(self, id: PieceId, end: Point) -> f32 {
        let dice = (1..=6).map(|die| self.rules.on.variable_move.then_some(die));
        let enough = dice.filter(|&die| self.mover(id, die).spans(end, 0));
        enough.count() as f32 / 6.0
    }

    /// The kind of move that a unit may now make or finish.
    pub fn errand(self, id: PieceId) -> Ruled<Errand> {
        match self.board.pending {
            Some(Pending::Move(commitment)) if commitment.unit == id => {
                return Ok(commitment.errand);
            }
            Some(Pending::Offer(unit)) if unit == id => return Ok(Errand::Ordered),
            Some(pending) => return Err(Hitch::Busy(pending)),
            None => self.is_open(Stage::Moves)?,
        }

        if let (Place::Waiting, Some(arrival)) = (self.board[id].place, &self.entry(id).arrival) {
            // BA-39, BA-69.
            require(self.board.turn >= arrival.turn, Hitch::NotDue(arrival.turn))?;
            self.can_activate(id)?;
            require(self.entries(id).next().is_some(), Hitch::NoEntry)?;
            return Ok(Errand::Arrival);
        }
        require(!self.has(id, Deed::Moved), Hitch::HasMoved)?;
        self.is_free(id)?;
        self.can_activate(id)?;
        Ok(Errand::Own)
    }

    /// BA-39: a reinforcement's entry points that are free.
    pub fn entries(self, id: PieceId) -> impl Iterator<Item = Point> + 'a {
        let points = self
            .entry(id)
            .arrival
            .iter()
            .flat_map(|arrival| &arrival.points);
        points
            .copied()
            .filter(move |&point| self.can_rest(id, point, None).is_ok())
    }

    /// Where a reinforcement that is sent to a point comes on.
    pub fn entry_toward(self, id: PieceId, goal: Point) -> Option<Point> {
        self.entries(id).min_by_key(|entry| entry.d2(goal))
    }

    /// The point that a move makes for.
    pub fn goal_of(self, id: PieceId, aim: Aim) -> Point {
        match aim {
            Aim::Here => self.at(id),
            Aim::To(point) | Aim::Toward(point) => point,
            Aim::Near(enemy) | Aim::Charge(enemy, _) => self.at(enemy),
        }
    }

    /// BA-5, BA-13.
    pub fn can_enter(self, id: PieceId, point: Point) -> Ruled {
        let field = &self.rules.field;
        require(field.is_centre(point), Hitch::OffCentre(point))?;
        let admits = field.terrain[point].admits(self.entry(id).enters_woods);
        require(admits, Hitch::Impassable(point))
    }

    /// BA-29: whether a unit may stop at a point, in contact with no enemy but its `quarry`.
    pub fn can_rest(self, id: PieceId, point: Point, quarry: Option<PieceId>) -> Ruled {
        self.can_enter(id, point)?;
        self.is_clear(id, point, quarry, |_| false)
    }

    fn is_clear(
        self,
        id: PieceId,
        point: Point,
        quarry: Option<PieceId>,
        passes: impl Fn(PieceId) -> bool,
    ) -> Ruled {
        for (other, unit) in self.board.ids().zip(&self.board.units) {
            if other == id || unit.place != Place::Table {
                continue;
            }
            let is_friend = unit.side == self.side(id);
            if overlaps(point, unit.stance.at) {
                // BA-31.
                require(is_friend && passes(other), Hitch::Overlap(other))?;
            } else if touches(point, unit.stance.at) {
                require(is_friend || quarry == Some(other), Hitch::Contact(other))?;
            }
        }
        Ok(())
    }

    /// BA-29: whether a unit's track may take one step.
    pub fn can_step(self, id: PieceId, from: Point, to: Point, quarry: Option<PieceId>) -> Ruled {
        self.can_enter(id, to)?;

        // BA-83, BA-84: only a first step crosses the edge of difficult ground.
        let (troop, terrain) = (self.troop(id), &self.rules.field.terrain);
        let crosses = terrain[from].is_difficult() != terrain[to].is_difficult();
        require(
            !(troop.heavy && crosses) || from == self.at(id),
            Hitch::HeavyGoing(from),
        )?;

        // BA-30.
        self.is_clear(id, to, quarry, |friend| {
            troop.skirmishers || self.troop(friend).skirmishers
        })
    }

    fn can_travel(self, id: PieceId, end: Point, quarry: Option<PieceId>) -> Ruled {
        self.can_rest(id, end, quarry)?;
        let mut from = self.at(id);
        for to in track(from, end) {
            self.can_step(id, from, to, quarry)?;
            from = to;
        }
        Ok(())
    }
}

impl Mover<'_> {
    fn start(self) -> Point {
        self.position.at(self.id)
    }

    /// BA-28.
    fn spans(self, end: Point, bonus: i16) -> bool {
        36 * self.start().d2(end) <= i32::from(self.movement + bonus).pow(2)
    }

    /// BA-33: what the move gains, in sixths of an inch, if it stays on a road.
    fn road_bonus(self) -> i16 {
        let is_on_road = self.position.terrain(self.id).is_road();
        6 * self.position.rules.on.scaled(ROAD_BONUS) * i16::from(is_on_road)
    }

    /// Whether a point is near enough for a move that is not a charge.
    fn reaches(self, end: Point) -> bool {
        let terrain = &self.position.rules.field.terrain;
        self.spans(end, 0)
            || self.spans(end, self.road_bonus())
                && track(self.start(), end).all(|point| terrain[point].is_road())
    }

    /// BA-28, BA-29: whether a move that is not a charge may end at a point.
    pub fn can_move(self, end: Point) -> Ruled {
        self.position.can_enter(self.id, end)?;
        require(self.reaches(end), Hitch::TooFar(end))?;
        self.position.can_travel(self.id, end, None)
    }

    /// The centres that are near enough, whatever lies between.
    fn neighbourhood(self) -> impl Iterator<Item = Point> {
        let field = &self.position.rules.field;
        let radius = (self.movement + self.road_bonus()) / 6;
        let corner = |offset| field.nearest_centre(self.start().offset(offset, offset));
        (corner(-radius).rectangle(corner(radius))).filter(move |&point| self.reaches(point))
    }

    pub fn destinations(self) -> impl Iterator<Item = Point> {
        self.neighbourhood()
            .filter(move |&end| self.can_move(end).is_ok())
    }

    /// The legal end with the least cost, then the shortest move, the lowest row and the lowest column.
    pub fn cheapest(self, cost: impl Fn(Point) -> i32) -> Point {
        let start = self.start();
        let staying = cost(start);
        let mut better: BinaryHeap<_> = (self.neighbourhood())
            .map(|end| Reverse((cost(end), start.d2(end), end)))
            .filter(|Reverse((cost, ..))| *cost < staying)
            .collect();
        std::iter::from_fn(|| better.pop().map(|Reverse((.., end))| end))
            .find(|&end| self.can_move(end).is_ok())
            .unwrap_or(start)
    }

    /// BA-112: the legal move, not a charge, that ends nearest to a goal.
    pub fn approach(self, goal: Point) -> Point {
        match self.can_move(goal) {
            Ok(()) => goal,
            Err(_) => self.cheapest(|end| end.d2(goal)),
        }
    }

    /// BA-35, BA-36: what a charge needs wherever it ends.
    fn can_aim(self, target: PieceId) -> Ruled {
        let (position, theirs) = (self.position, self.position.stance(target));
        let arc = theirs.arc_of(self.start());
        let is_there = |&friend: &PieceId| theirs.arc_of(position.at(friend)) == arc;
        if let Some(friend) = position.opponents(target).find(is_there) {
            return Err(Hitch::ArcTaken(friend));
        }
        require(position.sees(self.id, target), Hitch::Unseen(target))
    }

    /// BA-34, BA-35, BA-36: what a charge needs of its end point, whatever lies between.
    fn can_line_up(self, target: PieceId, end: Point) -> Ruled {
        let (position, theirs) = (self.position, self.position.stance(target));
        require(touches(end, theirs.at), Hitch::NotTouching(target))?;
        require(
            theirs.arc_of(end) == theirs.arc_of(self.start()),
            Hitch::WrongArc,
        )?;
        require(
            position.stance(self.id).fronts(end),
            Hitch::OutsideFront(target),
        )?;
        require(self.spans(end, 0), Hitch::TooFar(end))
    }

    fn can_close(self, target: PieceId, end: Point) -> Ruled {
        self.can_line_up(target, end)?;
        self.position.can_travel(self.id, end, Some(target))
    }

    pub fn can_charge(self, target: PieceId, end: Point) -> Ruled {
        self.can_close(target, end)?;
        self.can_aim(target)
    }

    /// Contact is less than 5 inches from the centre, so most enemies need no closer look.
    pub fn might_reach(self, target: PieceId) -> bool {
        self.spans(self.position.at(target), 6 * 5)
    }

    /// BA-112: where the shortest legal charge ends, if there is one.
    pub fn charge_end(self, target: PieceId) -> Option<Point> {
        if !self.might_reach(target) {
            return None;
        }
        let ends = around(self.position.at(target));
        let mut ends: Vec<Point> = ends
            .filter(|&end| self.can_line_up(target, end).is_ok())
            .collect();
        if ends.is_empty() || self.can_aim(target).is_err() {
            return None;
        }
        ends.sort_unstable_by_key(|&end| (self.start().d2(end), end));
        (ends.into_iter()).find(|&end| self.can_close(target, end).is_ok())
    }

    /// That end, or what stops the shortest charge that is not legal.
    pub fn shortest_charge(self, target: PieceId) -> Ruled<Point> {
        if let Some(end) = self.charge_end(target) {
            return Ok(end);
        }
        let centre = self.position.at(target);
        require(self.might_reach(target), Hitch::OutOfReach(target))?;
        self.can_aim(target)?;

        let nearest = around(centre).min_by_key(|&end| (self.start().d2(end), end));
        let nearest = nearest.unwrap_or(centre);
        match self.can_close(target, nearest) {
            Ok(()) => Ok(nearest),
            Err(Hitch::TooFar(_)) => Err(Hitch::OutOfReach(target)),
            Err(Hitch::Contact(other)) => Err(Hitch::SecondEnemy(other)),
            Err(hitch) => Err(hitch),
        }
    }
}
