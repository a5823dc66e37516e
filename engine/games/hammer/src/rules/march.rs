//! Where a ground unit may go, and which way it may face.

use std::cmp::Reverse;

use sandtable_core::{
    Bar, Dir, PieceId, Point,
    paths::Reach,
    refusal::{Ruled, require},
};

use crate::rules::{board::Board, order::March, state::Flag, terrain::Terrain, troops::Kind};

impl Board<'_> {
    /// HA-27, HA-63 and HA-65. An `assault` is a whole move or an advance.
    pub fn may_enter(self, id: PieceId, area: Point, assault: bool) -> bool {
        let kind = self.rules[id].kind;
        let is_owner = self.rules.walls == Some(self.rules[id].side);
        self.rules.grid.contains(area)
            && match self.terrain(area) {
                Terrain::River => false,
                Terrain::Wall if is_owner => {
                    kind.is_infantry() || kind.is_character() || kind == Kind::WarMachine
                }
                Terrain::Wall | Terrain::Gate => is_owner || kind.is_infantry() && assault,
                _ => !self.is_burning(area),
            }
    }

    /// HA-23: only characters end in a friend's area. HA-25: lone characters never obstruct.
    pub fn has_room(self, id: PieceId, area: Point) -> bool {
        let profile = &self.rules[id];
        let can_join = |other: PieceId| {
            other == id || profile.kind.is_character() && !self.field[other].is_bolting()
        };
        !self.has_foe(profile.side, area) && self.body(area).is_none_or(can_join)
    }

    /// Whether entering an area ends a move: HA-24, HA-27, HA-63 and HA-74.
    pub fn halts(self, id: PieceId, area: Point) -> bool {
        let (side, terrain) = (self.rules[id].side, self.terrain(area));
        terrain.stops()
            || terrain.is_fortification() && self.rules.walls != Some(side)
            || self.is_misty(area)
            || self.is_engaged(side, area)
    }

    /// One step of a move that began at `start`, from an area where the unit need not stop.
    fn step(self, id: PieceId, start: Point, from: Point, to: Point) -> Ruled<()> {
        let (side, kind) = (self.rules[id].side, self.rules[id].kind);
        if !self.may_enter(id, to, from == start) {
            return Err(match self.terrain(to).is_fortification() {
                true => Bar(
                    "HA-63",
                    "only infantry can storm a wall or gate, as their whole move, and only infantry, War Machines and characters can man their own walls.",
                ),
                false => Bar("HA-27", "nothing can enter a river or a fire. Go round."),
            });
        }
        require(
            !self.has_foe(side, to),
            "HA-25",
            "an enemy is in the way. Attack it, or go round.",
        )?;
        if kind.is_creature() || kind == Kind::Chariots {
            require(
                self.has_room(id, to),
                "HA-23",
                "creatures and chariots cannot pass through friends.",
            )?;
        }
        require(
            from != start
                || self
                    .foes_beside(side, start)
                    .all(|(_, foe)| self.rules.distance(foe, to) > 1),
            "HA-25",
            "the first step must break contact with every enemy beside it.",
        )
    }

    /// HA-20: a shot costs 1 of the move.
    pub fn pace(self, id: PieceId) -> u8 {
        self.rules[id]
            .pace
            .saturating_sub(self.field[id].is(Flag::Shot).into())
    }

    pub fn may_move(self, id: PieceId) -> Ruled<()> {
        require(
            !self.rules[id].kind.is_fixed(),
            "HA-26",
            "Bombards and Siege Engines never move. They can turn.",
        )?;
        require(
            !self.field[id].is(Flag::Petrified),
            "HA-40",
            "a petrified unit cannot move. Try to recover it.",
        )?;
        require(
            !self.field[id].is(Flag::Rooted),
            "HA-28",
            "it took the bonus for shooting without moving, so it stays for this turn.",
        )
    }

    fn may_end(self, id: PieceId, start: Point, end: Point) -> Ruled<()> {
        require(
            end != start,
            "HA-25",
            "it is there already. To turn on the spot, use face.",
        )?;
        require(
            self.has_room(id, end),
            "HA-23",
            "that area is taken. Only characters can share with a friend.",
        )?;
        let gap = |area| {
            self.nearest_foe(self.rules[id].side, area)
                .map(|foe| self.rules.distance(foe, area))
        };
        require(
            !self.is_exhausted(id) || gap(end) >= gap(start),
            "HA-126",
            "an exhausted side cannot move closer to the enemy.",
        )
    }

    /// Checks a move through exactly these areas.
    pub fn walk(self, id: PieceId, start: Point, path: Vec<Point>) -> Ruled<March> {
        let (mut from, mut heading) = (start, None);
        for &to in &path {
            let dir = self.rules.edge_to(from, to).filter(|_| to != start);
            require(
                dir.is_some(),
                "HA-1",
                "each area of a path must share an edge with the one before, and none may be the start.",
            )?;
            require(
                from == start || !self.halts(id, from),
                "HA-24",
                "it would have to stop on the way, for terrain, mist or an enemy.",
            )?;
            require(
                !self.rules[id].kind.is_creature() || heading.is_none() || heading == dir,
                "HA-22",
                "a War Beast or Monster moves in a straight line.",
            )?;
            self.step(id, start, from, to)?;
            (from, heading) = (to, dir);
        }
        self.may_end(id, start, from)?;

        let by_road = path
            .iter()
            .chain([&start])
            .all(|&area| self.terrain(area) == Terrain::Road);
        let spare = usize::from(self.pace(id) + u8::from(by_road)).checked_sub(path.len());
        let spare = spare.ok_or(Bar("HA-9", "that path is longer than its move."))? as u8;
        Ok(March { path, spare })
    }

    /// The ways of moving: by road or not, and for creatures along each straight line (HA-22). With
    /// a `goal`, areas that cannot be on the way to it are passed over. Each comes with its move.
    pub fn reaches(
        self,
        id: PieceId,
        start: Point,
        goal: Option<Point>,
    ) -> impl Iterator<Item = (Reach, u8)> {
        let (rules, edges) = (self.rules, self.rules.grid.edges());
        let roads = [true, false]
            .into_iter()
            .filter(move |&by_road| !by_road || self.terrain(start) == Terrain::Road);
        let lines = edges.chunks(if rules[id].kind.is_creature() {
            1
        } else {
            edges.len()
        });
        roads.flat_map(move |by_road| {
            let budget = self.pace(id) + u8::from(by_road);
            lines.clone().map(move |directions| {
                let reach = Reach::explore(
                    rules.grid,
                    [start],
                    directions,
                    budget.into(),
                    |from, to| {
                        let is_open = rules.distance(start, to)
                            + goal.map_or(0, |goal| rules.distance(to, goal))
                            <= budget
                            && (!by_road || self.terrain(to) == Terrain::Road)
                            && (from == start || !self.halts(id, from))
                            && self.step(id, start, from, to).is_ok();
                        is_open.then_some(1)
                    },
                );
                (reach, budget)
            })
        })
    }

    /// The move to an area that leaves the most in hand.
    pub fn route(self, id: PieceId, start: Point, to: Point) -> Ruled<March> {
        if !self.may_enter(id, to, true) || self.has_foe(self.rules[id].side, to) {
            // No path can help, and the last step says why.
            self.step(id, start, start, to)?;
        }
        self.may_end(id, start, to)?;
        require(
            self.rules.distance(start, to) <= self.pace(id) + 1,
            "HA-9",
            "that is beyond its move. Pick a nearer area.",
        )?;
        self.reaches(id, start, Some(to))
            .filter_map(|(reach, _)| self.walk(id, start, reach.path(to)?).ok())
            .max_by_key(|march| march.spare)
            .ok_or(match self.rules[id].kind.is_creature() {
                true => Bar("HA-22", "no clear straight line leads there within its move."),
                false => Bar("HA-24", "no path leads there within its move. Woods, fords, rubble, walls, mist and enemies stop it."),
            })
    }

    /// Every area where a move could end, in reading order, with the most that would be left of it.
    pub fn destinations(self, id: PieceId, start: Point) -> Vec<(Point, u8)> {
        let mut areas = Vec::new();
        for (reach, budget) in self.reaches(id, start, None) {
            let spare = |&area: &Point| Some((area, budget - reach.cost(area)? as u8));
            areas.extend(reach.points().iter().filter_map(spare));
        }
        areas.sort_unstable_by_key(|&(area, spare)| (area, Reverse(spare)));
        areas.dedup_by_key(|&mut (area, _)| area);
        areas.retain(|&(area, _)| self.may_end(id, start, area).is_ok());
        areas
    }

    /// HA-22 and HA-24: whether a unit that has moved to an area, last on `heading`, may face so.
    pub fn may_face_after(self, id: PieceId, area: Point, heading: Dir, facing: Dir) -> Ruled<()> {
        let (side, kind) = (self.rules[id].side, self.rules[id].kind);
        if kind != Kind::WarBeast && self.is_engaged(side, area) {
            let ahead = self.rules.grid.neighbour(area, facing);
            return require(
                self.has_foe(side, ahead),
                "HA-24",
                "it must face an enemy that it has moved next to.",
            );
        }
        require(
            !kind.is_creature() || facing == heading,
            "HA-22",
            "a War Beast or Monster turns only before it moves.",
        )
    }

    /// The facing that a unit takes after a move unless told otherwise: towards the nearest enemy.
    pub fn usual_facing(self, id: PieceId, area: Point, heading: Dir) -> Dir {
        let side = self.rules[id].side;
        let wish = self
            .nearest_foe(side, area)
            .map_or(self.rules.army(side).home.opposite(), |foe| {
                self.rules.towards(area, foe, heading)
            });
        let ahead = self
            .has_foe(side, self.rules.grid.neighbour(area, heading))
            .then_some(heading);
        ahead
            .into_iter()
            .chain([wish])
            .find(|&dir| self.may_face_after(id, area, heading, dir).is_ok())
            .unwrap_or(heading)
    }
}

impl March {
    /// Where it ends, and the direction of its last step.
    pub fn arrival(&self, board: Board, start: Point) -> (Point, Dir) {
        let mut back = self.path.iter().rev().copied();
        let (end, before) = (back.next().unwrap_or(start), back.next().unwrap_or(start));
        (end, board.rules.edge_to(before, end).unwrap_or(Dir::E))
    }
}
