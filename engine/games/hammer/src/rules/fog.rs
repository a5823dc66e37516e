//! Who sees whom, what each side remembers, and reconnaissance.

use sandtable_core::{PieceId, Point, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Hammer,
    rules::{
        board::{Board, Spot},
        event::Event,
        play::Play,
        sortie::SEARCH_RANGE,
        state::{Damage, Field, Flag, Place, Stage, State},
        troops::Units,
    },
};

/// The eye of spectators, after those of the two sides.
pub const PUBLIC: usize = 2;

/// HA-117.
pub const SIGHT_RANGE: u8 = 4;

/// HA-133: a dated marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub at: Point,
    pub sp: u8,
    pub turn: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The units that are seen, or were when they left the battle.
    pub seen: Units,
    /// The units that have ever been seen or reported. A recruit is a secret until it is among them.
    #[serde(default)]
    pub met: Units,
    /// HA-118: enemies that were run into this turn.
    pub revealed: Units,
    /// Where each unit was last seen.
    pub sightings: Vec<Option<Sighting>>,
    pub damage: Damage,
}

/// HA-122: what a search found, as it was then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub bearer: PieceId,
    pub turn: u8,
    pub units: Vec<(PieceId, Sighting)>,
    pub damage: Damage,
}

impl Board<'_> {
    /// HA-117: whether a ground unit in one area sees what stands in another.
    pub fn spots(self, from: Point, to: Point) -> bool {
        match self.rules.distance(from, to) {
            0 | 1 => true,
            2..=SIGHT_RANGE => {
                !self.terrain(to).conceals()
                    && self.is_clear(Spot::ground(from), Spot::ground(to), false)
            }
            _ => false,
        }
    }

    pub fn is_watched(self, side: Side, area: Point) -> bool {
        self.grounded(side).any(|(_, from)| self.spots(from, area))
    }

    /// These units, with everyone who shares their ground or is aboard them.
    fn with_company(self, units: Units) -> Units {
        let keeps_company = |id: PieceId| match self.field[id].place {
            Place::At(area) => units
                .iter()
                .any(|other| self.field[other].ground() == Some(area)),
            _ => false,
        };
        let ground = self
            .ids()
            .filter(|&id| keeps_company(id))
            .collect::<Units>()
            .or(units);
        let is_aboard = |&id: &PieceId| matches!(self.field[id].place, Place::Aboard(flier) if ground.has(flier));
        self.ids().filter(is_aboard).collect::<Units>().or(ground)
    }

    /// What each side sees, given the enemies that it has run into, and what the public sees.
    ///
    /// HA-135: to show the channel a unit that only a hidden enemy sees would give that enemy
    /// away. So the public sees a unit only while another that it sees is watching it.
    fn survey(self, revealed: [Units; 2]) -> [Units; 3] {
        let field = self.field;
        let is_plain = |&id: &PieceId| match field[id].place {
            Place::At(_) => field[id].is(Flag::Airborne) || field[id].exposed >= field.turn,
            place => place == Place::Reserve,
        };
        let plain: Units = self.ids().filter(is_plain).collect();

        let mut watchers = [Units::default(); 64];
        for side in Side::BOTH {
            for (id, at) in self.grounded(side) {
                watchers[id.index()] = self
                    .grounded(side.enemy())
                    .filter(|&(_, from)| self.spots(from, at))
                    .map(|(other, _)| other)
                    .collect();
            }
        }
        let plain = self.with_company(plain);
        let watched_by = |eyes: Units| {
            self.ids()
                .filter(|id| !watchers[id.index()].and(eyes).is_empty())
                .collect::<Units>()
                .or(plain)
        };
        let watched = watched_by(Units::ALL);
        let mut public = watched;
        while watched_by(public) != public {
            public = watched_by(public);
        }

        let [first, second] = Side::BOTH.map(|side| {
            self.with_company(watched.or(revealed[side.index()]))
                .or(self.army(side))
        });
        [first, second, self.with_company(public)]
    }
}

impl Hammer {
    /// The units that a side, or the public, sees. HA-131, HA-132 and HA-135.
    pub(crate) fn seen(&self, state: &State, eye: usize) -> Units {
        match state.sequence.stage {
            Stage::Deploying { .. } => {
                let is_known = |&id: &PieceId| {
                    self[id].side.index() == eye
                        || self[id].kind.is_flier()
                        || self[id].mount.is_some()
                };
                self.on(&state.field).ids().filter(is_known).collect()
            }
            Stage::Acting(_) if self.fog => state.memories[eye].seen,
            _ => Units::ALL,
        }
    }

    /// HA-118: brings every memory up to date with what can now be seen.
    pub(crate) fn look(&self, field: &Field, memories: &mut [Memory]) {
        let board = self.on(field);
        let gone: Units = board.ids().filter(|&id| field[id].is_gone()).collect();
        let sights = board.survey([0, 1].map(|eye| memories[eye].revealed.minus(gone)));
        for (eye, (memory, seen)) in memories.iter_mut().zip(sights).enumerate() {
            memory.seen = seen.or(memory.seen.and(gone));
            memory.met = memory.met.or(seen);
            for id in memory.seen.iter() {
                memory.sightings[id.index()] = field[id].at().map(|at| Sighting {
                    at,
                    sp: field[id].sp,
                    turn: field.turn,
                });
            }

            // HA-133: damage is known to the owner, and to a side that sees it.
            let knows = |side: Side, area| {
                self.walls == Some(side)
                    || board
                        .grounded(side)
                        .any(|(id, from)| seen.has(id) && board.spots(from, area))
            };
            for (&area, &lost) in &field.damage {
                if Side::BOTH
                    .into_iter()
                    .filter(|side| eye == PUBLIC || side.index() == eye)
                    .all(|side| knows(side, area))
                {
                    memory.damage.insert(area, lost);
                }
            }
        }
    }
}

impl Play<'_, '_> {
    pub fn look(&mut self) {
        if self.rules.fog && !self.reckoning && !self.state.sequence.is_deploying() {
            self.rules.look(&self.state.field, &mut self.state.memories);
        }
    }

    /// HA-117: a unit that shoots, casts or fights is seen until the end of the next turn.
    pub fn expose(&mut self, id: PieceId) {
        let id = self.rules[id].mount.unwrap_or(id);
        let until = self.state.field.turn + 1;
        if self.rules.fog && self.unit(id).exposed < until {
            for id in self.board().companions(id).with(id, true).iter() {
                self.state.field[id].exposed = until;
            }
            self.look();
        }
    }

    /// HA-118: an unseen enemy prevents a step or a landing, and is revealed for the turn.
    pub fn run_into(&mut self, id: PieceId, by: PieceId, at: Point) {
        let side = self.rules[id].side;
        if let Some(memory) = self.state.memories.get_mut(side.index()) {
            memory.revealed.add(by);
        }
        self.look();
        self.whisper(side, Event::Blocked { unit: id, by, at });
        self.step.surprise();
    }

    /// Tells a side of the enemies that it has come to see since it saw only these.
    pub fn report_contacts(&mut self, side: Side, before: Units) {
        for unit in self
            .rules
            .seen(self.state, side.index())
            .minus(before)
            .iter()
        {
            if let Some(spot) = self.board().target(unit) {
                self.whisper(side, Event::Spotted { unit, at: spot.at });
                self.step.surprise();
            }
        }
    }

    /// HA-119 and HA-122. HA-134: nobody learns what is found until it is delivered.
    pub fn search(&mut self, bearer: PieceId, from: Point, area: Point) {
        let (rules, board, field) = (self.rules, self.board(), &self.state.field);
        let is_searched = |at: Point| {
            !board.is_misty(at)
                && if rules.wide_search {
                    rules.distance(from, at) <= SEARCH_RANGE
                } else {
                    at == area
                }
        };
        let found = board
            .grounded(rules[bearer].side.enemy())
            .filter(|&(_, at)| is_searched(at));
        let record = Record {
            bearer,
            turn: field.turn,
            units: found
                .map(|(id, at)| {
                    (
                        id,
                        Sighting {
                            at,
                            sp: field[id].sp,
                            turn: field.turn,
                        },
                    )
                })
                .collect(),
            damage: field
                .damage
                .iter()
                .filter(|&(&at, _)| is_searched(at))
                .map(|(&at, &lost)| (at, lost))
                .collect(),
        };
        self.state.records.push(record);
        self.whisper(
            rules[bearer].side,
            Event::Searched {
                unit: bearer,
                at: if rules.wide_search { from } else { area },
            },
        );
    }

    /// HA-120: a delivered record leaves markers, and makes no unit seen.
    pub fn deliver(&mut self, bearer: PieceId) {
        let Some(place) = self
            .state
            .records
            .iter()
            .position(|record| record.bearer == bearer)
        else {
            return;
        };
        let (record, side) = (self.state.records.remove(place), self.rules[bearer].side);
        if let Some(memory) = self.state.memories.get_mut(side.index()) {
            for &(id, sighting) in record.units.iter().filter(|(id, _)| !memory.seen.has(*id)) {
                memory.met.add(id);
                let known = &mut memory.sightings[id.index()];
                if known.is_none_or(|known| known.turn <= sighting.turn) {
                    *known = Some(sighting);
                }
            }
            for (&area, &lost) in &record.damage {
                let known = memory.damage.entry(area).or_default();
                *known = lost.max(*known);
            }
        }
        self.whisper(side, Event::Delivered(record));
        self.step.surprise();
    }
}
