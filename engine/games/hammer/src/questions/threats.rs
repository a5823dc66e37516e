//! Which known enemies could attack a unit in each of some areas.
//!
//! The unit is put in each area in turn, on a copy of its side's view, and the rules are asked.
//! Each enemy's ways of moving are found once, and serve to pass over most areas cheaply.

use std::cell::OnceCell;

use sandtable_core::{Dir, PieceId, Point, paths::Reach, questions::Threat};

use crate::{
    Hammer,
    rules::{
        board::{Board, Spot},
        creatures::BOLT,
        flight::{Flight, Height},
        magic::SPELL_RANGE,
        options::Staff,
        order::{Act, March, Target},
        state::{Field, Flag, Place},
        troops::{Spell, Units},
        view::View,
    },
};

/// The ways of being attacked, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Trample,
    Charge,
    Spell,
    Shot,
    Barrage,
    Raid,
}

impl Way {
    const ALL: [Way; 6] = [
        Way::Trample,
        Way::Charge,
        Way::Spell,
        Way::Shot,
        Way::Barrage,
        Way::Raid,
    ];

    fn verb(self) -> &'static str {
        match self {
            Way::Trample => "trample",
            Way::Charge => "charge",
            Way::Spell => "cast at",
            Way::Shot | Way::Barrage => "shoot at",
            Way::Raid => "fly at",
        }
    }
}

/// One enemy, with its moves, which are worked out if they are needed.
struct Foe {
    id: PieceId,
    marches: OnceCell<Marches>,
    flights: OnceCell<Vec<Vec<Flight>>>,
}

/// Where a ground unit could end, with what would be left of its move, and the ways there.
struct Marches {
    /// Its own area is the first.
    ends: Vec<(Point, u8)>,
    ways: Vec<Reach>,
}

/// The enemy's next step, in which the unit can be put anywhere.
struct Trial<'a> {
    rules: &'a Hammer,
    view: View,
    /// The position without the unit, which could only hinder the enemy's moves.
    clear: Field,
    /// Whether the enemy has a step to come, and a barrage.
    has_step: bool,
    has_barrage: bool,
    /// Whether that step comes before that barrage.
    steps_first: bool,
}

impl Staff<'_> {
    /// HA-134: only seen enemies and reserves count, and each is taken to see the unit.
    pub(super) fn dangers(self, id: PieceId, cells: &[Point]) -> Vec<Threat> {
        let (rules, view) = (self.rules, self.view);
        let id = rules[id].mount.unwrap_or(id);
        let enemies = self.board.army(self.side.enemy()).iter();
        let is_known = |&foe: &PieceId| rules.is_placed(view, rules[foe].mount.unwrap_or(foe));
        let foes: Vec<Foe> = (enemies.filter(is_known))
            .map(|id| Foe {
                id,
                marches: OnceCell::new(),
                flights: OnceCell::new(),
            })
            .collect();
        let (Some(first), Some(active)) = (foes.first(), view.sequence.active()) else {
            return Vec::new();
        };

        let steps_first = active == self.side && view.sequence.first == self.side;
        let has_barrage = view.field.turn < rules.turns;
        let escort = self.activation(id).map(|open| open.escort);
        let party: Units = escort.unwrap_or_default().with(id, true);
        let next = rules.at_step_of(view, first.id, !steps_first);
        let mut clear = next.field.clone();
        party.iter().for_each(|it| clear[it].place = Place::Left);
        clear.exhausted[self.side.enemy()] = false;
        let mut trial = Trial {
            rules,
            view: next,
            clear,
            has_step: steps_first || has_barrage,
            has_barrage,
            steps_first,
        };

        let mut found: Vec<(Way, PieceId, Vec<Point>)> = Vec::new();
        for &cell in cells.iter().filter(|&&cell| rules.grid.contains(cell)) {
            let is_aloft = rules[id].kind.is_flier() && view.field[id].ground() != Some(cell);
            let Some(target) = trial.put(id, party, cell, is_aloft) else {
                continue;
            };
            let within = |foe| Some((trial.gap(foe, cell)?, foe));
            let mut near: Vec<(u8, &Foe)> = foes.iter().filter_map(within).collect();
            near.sort_by_key(|&(gap, _)| gap);
            let mut tries =
                (Way::ALL.into_iter()).flat_map(|way| near.iter().map(move |&(_, foe)| (way, foe)));
            let Some((way, foe)) = tries.find(|&(way, foe)| trial.allows(way, foe, target)) else {
                continue;
            };
            match found.iter_mut().find(|it| (it.0, it.1) == (way, foe.id)) {
                Some((.., cells)) => cells.push(cell),
                None => found.push((way, foe.id, vec![cell])),
            }
        }
        found.sort_by_key(|&(way, ..)| way);
        let threat = |(way, foe, cells): (Way, PieceId, Vec<Point>)| Threat {
            by: rules.sighting(view, foe),
            verb: way.verb(),
            cells,
        };
        found.into_iter().map(threat).collect()
    }
}

impl Trial<'_> {
    fn board(&self) -> Board<'_> {
        self.rules.on(&self.view.field)
    }

    /// Puts a unit and its escort in an area, and gives whoever would be attacked there (HA-11).
    fn put(
        &mut self,
        id: PieceId,
        party: Units,
        at: Point,
        airborne: bool,
    ) -> Option<(PieceId, Spot)> {
        for member in party.iter() {
            self.view.field[member].place = Place::At(at);
        }
        self.view.field[id].flags.put(Flag::Airborne, airborne);
        let target = match airborne {
            true => id,
            false => self.board().occupant(at)?,
        };
        Some((target, Spot { at, airborne }))
    }

    /// How far an enemy is from an area, unless that is too far for anything that it can do.
    fn gap(&self, foe: &Foe, area: Point) -> Option<u8> {
        let (rules, profile) = (self.rules, &self.rules[foe.id]);
        let gap = match self.board().spot(foe.id) {
            Some(spot) => rules.distance(spot.at, area),
            None => rules.depth(profile.side, area) as u8 + 1,
        };
        let pace = rules[profile.mount.unwrap_or(foe.id)].pace;
        (gap <= (pace + 1 + profile.longest_range().max(1)).max(BOLT)).then_some(gap)
    }

    fn allows(&mut self, way: Way, foe: &Foe, (target, spot): (PieceId, Spot)) -> bool {
        let (rules, id) = (self.rules, foe.id);
        let (profile, kind) = (&rules[id], rules[id].kind);
        let bears = |from, facing| rules.in_arc(id, from, facing, spot);
        match way {
            Way::Trample => {
                let path = self.board().stampede_path(id);
                self.has_step && !spot.airborne && path.contains(&spot.at)
            }
            Way::Charge if !kind.is_flier() && !spot.airborne => {
                let faces = |from, facing| rules.grid.neighbour(from, facing) == spot.at;
                self.board().may_attack(id).is_ok()
                    && self.after_move(foe, (spot.at, 1), 0, faces, |board, from| {
                        board.occupant(from) == Some(id) && !board.is_misty(from)
                    })
            }
            Way::Shot if profile.shoots() && (!spot.airborne || profile.shoots_upwards()) => {
                // HA-20: a shot costs 1 of the move.
                !self.view.field[id].is(Flag::Shot)
                    && self.after_move(foe, (spot.at, profile.range), 1, bears, |board, from| {
                        board.sees(Spot::ground(from), spot) && board.occupant(from) == Some(id)
                    })
            }
            Way::Barrage if kind.is_artillery() && self.has_barrage => {
                let aims = |board: Board| board.aim(id, Target::Unit(target), false, true).is_ok();
                let range = (spot.at, profile.range);
                aims(self.board())
                    || self.steps_first
                        && self.after_move(foe, range, 0, bears, |board, _| aims(board))
            }
            Way::Spell => {
                (profile.spells.iter()).any(|&spell| self.casts(foe, spell, target, spot))
            }
            Way::Raid if kind.is_flier() && self.is_free(id) => self.raids(foe, target, spot),
            _ => false,
        }
    }

    /// HA-74: whether an enemy can be activated in that step.
    fn is_free(&self, id: PieceId) -> bool {
        self.has_step && self.board().is_ready(id).is_ok() && !self.board().wanders(id)
    }

    fn marches<'f>(&self, foe: &'f Foe, start: Point) -> &'f Marches {
        foe.marches.get_or_init(|| {
            let (id, clear) = (foe.id, self.rules.on(&self.clear));
            let mut marches = Marches {
                ends: vec![(start, u8::MAX)],
                ways: Vec::new(),
            };
            let reaches = clear.may_move(id).map(|()| clear.reaches(id, start, None));
            for (reach, budget) in reaches.into_iter().flatten() {
                let areas = reach
                    .points()
                    .iter()
                    .filter(|&&at| at != start && clear.has_room(id, at));
                let end = |&at: &Point| Some((at, budget - reach.cost(at)? as u8));
                marches.ends.extend(areas.filter_map(end));
                marches.ways.push(reach);
            }
            marches
        })
    }

    /// An enemy's move to an area. The way that it had will do, unless the unit now hinders it.
    fn march(&self, id: PieceId, ways: &[Reach], start: Point, end: Point) -> Option<March> {
        let board = self.board();
        let walk = |reach: &Reach| board.walk(id, start, reach.path(end)?).ok();
        let known = ways.iter().filter_map(walk).max_by_key(|march| march.spare);
        known.or_else(|| board.route(id, start, end).ok())
    }

    /// Whether an enemy could come within range of an area with so much of its move to spare, and
    /// take a facing that `bears` on it, from a place that passes a test.
    fn after_move(
        &mut self,
        foe: &Foe,
        (area, range): (Point, u8),
        spare: u8,
        bears: impl Fn(Point, Dir) -> bool,
        test: impl Fn(Board, Point) -> bool,
    ) -> bool {
        let (rules, id, before) = (self.rules, foe.id, self.view.field[foe.id]);
        let is_near = |&at: &Point| rules.distance(at, area) <= range + rules[id].pace + 1;
        let Some(start) = before.ground().filter(|at| is_near(at) && self.is_free(id)) else {
            return false;
        };
        let Marches { ends, ways } = self.marches(foe, start);
        let serves =
            |&&(end, left): &&(Point, u8)| left >= spare && rules.distance(end, area) <= range;
        ends.iter().filter(serves).any(|&(end, _)| {
            let edges = rules.grid.edges().iter().copied();
            let mut facings = edges.filter(|&facing| bears(end, facing)).peekable();
            let Some(&facing) = facings.peek() else {
                return false;
            };
            let unit = &mut self.view.field[id];
            (unit.place, unit.facing) = (Place::At(end), facing);
            let passes = test(self.board(), end) && !self.board().has_foe(rules[id].side, end);
            self.view.field[id] = before;
            if !passes || end == start {
                return passes && (!before.is(Flag::Petrified) || bears(end, before.facing));
            }
            let (board, march) = (self.board(), self.march(id, ways, start, end));
            march.filter(|it| it.spare >= spare).is_some_and(|march| {
                let (_, heading) = march.arrival(board, start);
                facings.any(|facing| board.may_face_after(id, end, heading, facing).is_ok())
            })
        })
    }

    /// HA-66 and HA-81: any spell in the barrage, or a Fireball after moving.
    fn casts(&mut self, foe: &Foe, spell: Spell, target: PieceId, spot: Spot) -> bool {
        let (rules, id) = (self.rules, foe.id);
        let in_barrage = self.has_barrage && self.steps_first;
        let before = self.view.field[id];
        if self.board().has_spell(id, spell).is_err() {
            return false;
        }
        if self.has_barrage {
            self.view.field[id].refresh();
        }
        let aims = |board: Board| board.aim_spell(id, spell, target).is_ok();
        let is_possible = self.has_barrage && aims(self.board())
            || (spell == Spell::Fireball || in_barrage)
                && match rules[id].mount {
                    None => {
                        let range = (spot.at, SPELL_RANGE);
                        self.after_move(foe, range, 0, |_, _| true, |board, _| aims(board))
                    }
                    Some(mount) => self.after_flight(foe, mount, spot, aims),
                };
        self.view.field[id] = before;
        is_possible
    }

    /// Every way in which a flier could stand in its activation, grouped by area.
    fn flights<'f>(&self, foe: &'f Foe, flier: PieceId) -> &'f [Vec<Flight>] {
        foe.flights.get_or_init(|| {
            let (board, grid) = (self.rules.on(&self.clear), self.rules.grid);
            let mut areas = vec![Vec::new(); grid.area()];
            board.explore(flier, board.take_wing(flier), |flight| {
                if flight.height != Height::Reserve {
                    areas[grid.index(flight.at)].push(flight);
                }
                None
            });
            areas.retain(|flights| !flights.is_empty());
            areas
        })
    }

    /// HA-109: whether a Mage's mount could carry him to where he passes a test.
    fn after_flight(
        &mut self,
        foe: &Foe,
        mount: PieceId,
        spot: Spot,
        test: impl Fn(Board) -> bool,
    ) -> bool {
        let (rules, before) = (self.rules, self.view.field[mount]);
        if !self.is_free(mount) {
            return false;
        }
        let areas = self.flights(foe, mount).iter().map(|flights| flights[0].at);
        let mut near = areas.filter(|&at| rules.distance(at, spot.at) <= SPELL_RANGE);
        let is_possible = near.any(|at| {
            self.view.field[mount].place = Place::At(at);
            self.view.field[mount].flags.add(Flag::Airborne);
            test(self.board())
        });
        self.view.field[mount] = before;
        is_possible
    }

    /// Whether a flier could attack in any of its ways.
    fn raids(&self, foe: &Foe, target: PieceId, spot: Spot) -> bool {
        let (board, id) = (self.board(), foe.id);
        let Ok(activation) = board.activation(&self.view.sequence, id) else {
            return false;
        };
        let ways = [
            Act::Breathe(target),
            Act::Terrify(target),
            Act::Shoot {
                target,
                moving: false,
            },
            Act::Swoop(target),
            Act::Attack { target, from: None },
        ];
        let start = board.take_wing(id);
        ways.iter().any(|act| {
            let strike =
                board.plan_strike(&activation, start, act, target, |reach, endings, serves| {
                    let near = (self.flights(foe, id).iter())
                        .filter(|flights| self.rules.distance(flights[0].at, spot.at) <= reach);
                    let ending = |&flight| board.ending(id, flight, endings, serves);
                    near.flatten().find_map(ending).map(<[_]>::to_vec)
                });
            strike.is_ok()
        })
    }
}
