//! Where a figure may go: blocked points, zones of control, withdrawals and entry.

use sandtable_core::{Bar, Dir, PieceId, Point, Side};

use crate::{
    Skirmish,
    rules::{
        army::Arrival,
        board::{Board, Figure},
        check,
        route::{Aim, INCH, Risk, Route, Search, step_cost},
        terrain::{ADJACENT, Battlefield, Spots},
    },
};

/// SK-34 and SK-35: the AP for a figure's first, second and third move in a phase.
pub const MOVE_PRICES: [u8; 3] = [1, 3, 5];

/// SK-43: the points that a figure's melee weapon reaches.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub id: PieceId,
    pub at: Point,
    pub reach: i32,
    pub cavalry: bool,
}

impl Zone {
    pub fn holds(self, point: Point) -> bool {
        self.at.d2(point) <= self.reach
    }
}

/// The points within a melee weapon's reach of a point, on the table or off it.
pub fn within_reach(at: Point, reach: i32) -> impl Iterator<Item = Point> {
    let side = reach.isqrt() as i16;
    let square = at.offset(-side, -side).rectangle(at.offset(side, side));
    square.filter(move |point| point.d2(at) <= reach)
}

/// SK-41: the points that one figure may not step on.
pub struct Obstacles<'a> {
    field: &'a Battlefield,
    blocked: Spots,
}

impl Obstacles<'_> {
    pub fn blocks(&self, point: Point) -> bool {
        !self.field.grid().contains(point) || self.blocked.contains(point)
    }

    /// SK-41: no step ends on a blocked point, or passes diagonally between two.
    pub fn allow(&self, from: Point, to: Point) -> bool {
        !self.blocks(to)
            && !corners(from, to).is_some_and(|[a, b]| self.blocks(a) && self.blocks(b))
    }
}

/// The two points that a step passes between, if it is diagonal.
pub fn corners(from: Point, to: Point) -> Option<[Point; 2]> {
    (from.x != to.x && from.y != to.y).then(|| [Point::new(from.x, to.y), Point::new(to.x, from.y)])
}

impl Skirmish {
    /// SK-44: the zones of control of a side's standing, unhidden figures. Nothing limits them.
    pub(crate) fn zones(&self, board: &Board, side: Side) -> impl Iterator<Item = Zone> {
        board.of(side).filter_map(|(id, figure)| {
            Some(Zone {
                id,
                at: figure.standing_at()?,
                reach: self.blade(figure).reach,
                cavalry: self.kind(figure.who).armour.cavalry,
            })
        })
    }

    pub(crate) fn is_in_enemy_zone(&self, board: &Board, side: Side, point: Point) -> bool {
        self.zones(board, side.enemy())
            .any(|zone| zone.holds(point))
    }

    /// What is in a figure's way, counting only the other figures that `counts` picks.
    pub(crate) fn obstacles(
        &self,
        board: &Board,
        id: PieceId,
        counts: impl Fn(&Figure) -> bool,
    ) -> Obstacles<'_> {
        let mut blocked = self
            .field
            .barred(self.kind(board[id].who).armour.cavalry)
            .clone();
        for (other, figure) in board.all() {
            if let Some(at) = figure.at().filter(|_| other != id && counts(figure)) {
                blocked.insert(at);
            }
        }
        Obstacles {
            field: &self.field,
            blocked,
        }
    }

    /// The next move of a figure that may act, if it can make and pay for one.
    pub(crate) fn mover<'a>(&'a self, board: &'a Board, id: PieceId) -> Result<Mover<'a>, Bar> {
        let (figure, activation) = (&board[id], board.purse.activation(id));
        let (side, kind) = (figure.who.side, self.kind(figure.who));
        let Some(&price) = MOVE_PRICES.get(usize::from(activation.moves)) else {
            return Err(Bar(
                "SK-35",
                "has made three moves, and there is no fourth. Attack, or pick another figure.",
            ));
        };
        if activation.moves >= kind.moves {
            return Err(Bar(
                "SK-99",
                "may make no more moves this phase. Attack, or pick another figure.",
            ));
        }
        if activation.stopped {
            return Err(Bar(
                "SK-51",
                "was stopped by the creek, and makes no more moves this phase. It may still attack.",
            ));
        }
        if price > board.purse.ap {
            return Err(check::TOO_DEAR);
        }

        // No weapon reaches 5 inches, so zones farther off than this cannot matter.
        let horizon = (i32::from(kind.armour.pace) + 5).pow(2);
        let is_near = |zone: &Zone| figure.at().is_none_or(|at| at.d2(zone.at) <= horizon);
        Ok(Mover {
            rules: self,
            board,
            figure,
            price,
            budget: kind.armour.pace * INCH,
            obstacles: self.obstacles(board, id, |other| {
                other.who.side == side || !other.is_hidden()
            }),
            zones: self.zones(board, side.enemy()).filter(is_near).collect(),
            is_first: activation.moves == 0,
            withdrew: activation.withdrew,
        })
    }
}

/// A figure that is about to move, with what its side knows to be around it.
pub struct Mover<'a> {
    rules: &'a Skirmish,
    board: &'a Board,
    figure: &'a Figure,
    /// The AP that the move costs.
    pub price: u8,
    budget: u8,
    obstacles: Obstacles<'a>,
    zones: Vec<Zone>,
    is_first: bool,
    withdrew: bool,
}

impl Mover<'_> {
    pub fn is_blocked(&self, point: Point) -> bool {
        self.obstacles.blocks(point)
    }

    pub fn is_engaged_at(&self, point: Point) -> bool {
        self.zones.iter().any(|zone| zone.holds(point))
    }

    pub fn is_engaged(&self) -> bool {
        self.figure.at().is_some_and(|at| self.is_engaged_at(at))
    }

    /// SK-48: a withdrawal starts in an enemy ZOC and is planned to end outside them all.
    pub fn is_withdrawal(&self, end: Point) -> bool {
        self.is_engaged() && !self.is_engaged_at(end)
    }

    /// SK-47: whether a figure that starts in an enemy ZOC may leave it.
    pub fn may_withdraw(&self) -> Result<(), Bar> {
        let on_foot = !self.rules.kind(self.figure.who).armour.cavalry;
        let pins = |zone: &Zone| zone.cavalry && self.figure.at().is_some_and(|at| zone.holds(at));
        if !self.is_first {
            Err(Bar(
                "SK-48",
                "is in an enemy's reach, and only a first move can withdraw. Close in or strike.",
            ))
        } else if on_foot && self.zones.iter().any(pins) {
            Err(Bar(
                "SK-49",
                "is in the reach of enemy cavalry, and cannot withdraw on foot. Close in or strike.",
            ))
        } else {
            Ok(())
        }
    }

    /// Whether one step between adjacent points is legal.
    fn step(&self, from: Point, to: Point, withdrawing: bool) -> Result<(), Bar> {
        if !self.obstacles.allow(from, to) {
            return Err(Bar(
                "SK-41",
                "cannot step onto a blocked point, or diagonally between two. Go round, or give only the destination.",
            ));
        }
        for zone in &self.zones {
            let (before, after) = (zone.at.d2(from), zone.at.d2(to));
            let (starts_in, ends_in) = (before <= zone.reach, after <= zone.reach);
            if (withdrawing || self.withdrew) && ends_in && !starts_in {
                return Err(Bar(
                    "SK-47",
                    "must keep out of other enemies' reach in a phase in which it withdraws. Go round.",
                ));
            }
            if withdrawing && starts_in && after <= before {
                return Err(Bar(
                    "SK-48",
                    "must get farther from the enemy with each step of a withdrawal. Go straight away.",
                ));
            }
            // SK-45.
            if !withdrawing && (starts_in || ends_in) && after >= before {
                return Err(Bar(
                    "SK-46",
                    "must get nearer to an enemy with each step inside its reach. Go straight at it, or keep clear.",
                ));
            }
        }
        Ok(())
    }

    fn risk_after(&self, from: Option<Point>, to: Point, risk: Risk) -> Risk {
        let tested = self.rules.field.enters_creek(from, to);
        Risk {
            seen: risk.seen || tested || self.rules.exposes(self.board, self.figure.who.side, to),
            creek_tests: risk.creek_tests + u8::from(tested),
        }
    }

    /// SK-52: the free entry points, or else the free points of the edge that are nearest to one.
    fn entry_points(&self) -> Vec<Point> {
        let Arrival::Marching { entries, edge, .. } =
            &self.rules.army(self.figure.who.side).arrival
        else {
            return Vec::new();
        };
        let gap = |point: &Point| entries.iter().map(|entry| entry.d2(*point)).min();
        let free = || {
            edge.iter()
                .copied()
                .filter(|&point| !self.obstacles.blocks(point))
        };
        let least = free().filter_map(|point| gap(&point)).min();
        free().filter(|point| gap(point) == least).collect()
    }

    /// The paths that a move can begin as: standing still, or one step onto the table.
    pub fn starts(&self) -> impl Iterator<Item = Route> {
        let risk = Risk {
            seen: !self.figure.is_hidden(),
            creek_tests: 0,
        };
        let standing = self.figure.at().map(|at| Route::standing_at(at, risk));
        let entries = if standing.is_none() {
            self.entry_points()
        } else {
            Vec::new()
        };
        let entering = move |point| Route::entering_at(point, self.risk_after(None, point, risk));
        standing
            .into_iter()
            .chain(entries.into_iter().map(entering))
    }

    /// A path with one more step, if that is legal.
    pub fn extend(&self, route: Route, dir: Dir, withdrawing: bool) -> Result<Route, Bar> {
        let to = route.end.step(dir);
        if route.cost + step_cost(dir) > self.budget {
            return Err(check::TOO_FAR);
        }
        self.step(route.end, to, withdrawing)?;
        Ok(route.then(dir, self.risk_after(Some(route.end), to, route.risk)))
    }

    fn search(&self, aim: Option<Aim>, withdrawing: bool) -> impl Iterator<Item = Route> {
        let step = move |from, to, risk| {
            let legal = self.step(from, to, withdrawing).is_ok();
            legal.then(|| self.risk_after(Some(from), to, risk))
        };
        Search::new(
            self.rules.field.grid(),
            self.starts(),
            self.budget,
            aim,
            step,
        )
        .filter(move |route| !withdrawing || !self.is_engaged_at(route.end))
    }

    /// The search for ordinary moves, and that for withdrawals if there can be any.
    fn searches(&self, aim: Option<Aim>) -> impl Iterator<Item = impl Iterator<Item = Route>> {
        let withdrawal = (self.is_engaged() && self.may_withdraw().is_ok()).then_some(true);
        [false]
            .into_iter()
            .chain(withdrawal)
            .map(move |withdrawing| self.search(aim, withdrawing))
    }

    /// Legal paths to every point that can be reached. The first to each point is the best.
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        self.searches(None).flatten()
    }

    pub fn can_move(&self) -> bool {
        // One ordinary step is enough, and is far cheaper to find than a search is to begin.
        let steps_off = |start: Route| {
            Dir::ALL
                .into_iter()
                .any(|dir| self.step(start.end, start.end.step(dir), false).is_ok())
        };
        self.starts().any(steps_off) || self.routes().next().is_some()
    }

    /// SK-42: the best path to any point within the aim that will do.
    pub fn best(&self, aim: Aim, will_do: impl Fn(Point) -> bool) -> Option<Route> {
        let found = self.searches(Some(aim));
        found
            .filter_map(|mut search| search.find(|route| will_do(route.end)))
            .min()
    }

    /// SK-42: the path that the umpire takes to a destination.
    pub fn to(&self, end: Point) -> Result<Route, Bar> {
        if self.figure.at() == Some(end) {
            return Err(Bar("SK-40", "is there already. Give another point."));
        }
        if self.obstacles.blocks(end) {
            return Err(Bar(
                "SK-41",
                "cannot stand there: another figure holds the point, or its terrain is closed to it. Try a point beside it.",
            ));
        }
        if self.is_withdrawal(end) {
            self.may_withdraw()?;
        }
        self.best(Aim::near(end, 0), |point| point == end).ok_or_else(|| {
            if self.is_engaged() || self.is_engaged_at(end) {
                Bar("SK-46", "has no way there. Inside an enemy's reach each step must go straight at it, or straight away in a withdrawal. Try another point.")
            } else {
                check::TOO_FAR
            }
        })
    }

    /// SK-101: the path that ends nearest to a point, if it gets any nearer.
    pub fn toward(&self, point: Point) -> Result<Route, Bar> {
        let best = self
            .routes()
            .min_by_key(|route| (route.end.d2(point), *route));
        best.filter(|route| {
            self.figure
                .at()
                .is_none_or(|at| route.end.d2(point) < at.d2(point))
        })
        .ok_or(Bar(
            "SK-101",
            "can get no nearer to that point. Try another.",
        ))
    }

    /// SK-40: a path of which the player has given every step.
    pub fn along(&self, steps: &[Point]) -> Result<Route, Bar> {
        let (Some(&first), Some(&end)) = (steps.first(), steps.last()) else {
            return Err(Bar("SK-40", "needs at least one step. Give a point."));
        };
        let withdrawing = self.is_withdrawal(end);
        if withdrawing {
            self.may_withdraw()?;
        }
        let mut route = self.starts().find(|start| start.is_empty() || start.end == first).ok_or(Bar(
            "SK-52",
            "must make its first step onto a free entry point. Start there, or give only the destination.",
        ))?;

        for (taken, &to) in steps
            .iter()
            .enumerate()
            .skip(usize::from(!route.is_empty()))
        {
            if steps[..taken].contains(&to) || self.figure.at() == Some(to) {
                return Err(Bar(
                    "SK-40",
                    "cannot return to a point that it has left. Leave out the loop.",
                ));
            }
            let dir = Dir::of(to.x - route.end.x, to.y - route.end.y)
                .filter(|_| route.end.d2(to) <= ADJACENT)
                .ok_or(Bar("SK-40", "must step from each point to one beside it. Give every step, or only the destination."))?;
            route = self.extend(route, dir, withdrawing)?;
        }
        Ok(route)
    }
}
