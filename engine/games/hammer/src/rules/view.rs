//! What one viewer knows, and a truth that could lie behind it.

use sandtable_core::{Chance, PieceId, Point, Rng, Side, Viewer};

use crate::{
    Hammer,
    rules::{
        fog::{Memory, PUBLIC, Record, Sighting},
        order::Orders,
        state::{Cloud, Damage, Field, Place, Sequence, State, Unit},
        troops::Units,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub field: Field,
    pub sequence: Sequence,
    /// The viewer's own secret orders. Other units show the usual ones.
    pub orders: Vec<Orders>,
    /// Where unseen units were last seen.
    pub markers: Vec<(PieceId, Sighting)>,
    /// The viewer's own units that carry a record.
    pub bearers: Units,
    /// What those records say, which only the umpire knows (HA-134).
    pub records: Vec<Record>,
}

impl View {
    pub fn side(&self) -> Option<Side> {
        self.viewer.seat().map(|seat| seat.side())
    }

    fn eye(&self) -> usize {
        self.side().map_or(PUBLIC, Side::index)
    }
}

impl Hammer {
    /// The position as a side, or the public, knows it. Terrain, clouds, fires and exhaustion are
    /// always public (HA-131).
    pub(crate) fn known(&self, state: &State, eye: usize) -> Field {
        let (truth, seen) = (&state.field, self.seen(state, eye));
        let met = self.memory(state, eye).map_or(seen, |memory| memory.met);
        let recruits = truth.recruits.and(met);
        let known = self.starters().or(recruits);
        let unit = |id: PieceId| match seen.has(id) {
            _ if !known.has(id) => Unit::absent(),
            true => truth[id],
            false => Unit::new(
                Place::Unknown,
                self.army(self[id].side).home.opposite(),
                self[id].sp,
            ),
        };
        let cloud = |cloud: &Cloud| Cloud {
            clings: cloud.clings.filter(|&id| seen.has(id)),
            ..*cloud
        };
        Field {
            turn: truth.turn,
            units: known.span().map(unit).collect(),
            recruits,
            damage: self
                .memory(state, eye)
                .map_or(&truth.damage, |memory| &memory.damage)
                .clone(),
            fires: truth.fires.clone(),
            clouds: truth.clouds.iter().map(cloud).collect(),
            rangings: truth.rangings.clone(),
            exhausted: truth.exhausted,
        }
    }

    /// What an eye remembers, while there is fog to remember through.
    fn memory<'a>(&self, state: &'a State, eye: usize) -> Option<&'a Memory> {
        state
            .memories
            .get(eye)
            .filter(|_| state.sequence.active().is_some())
    }

    pub(crate) fn view_for(&self, state: &State, viewer: Viewer) -> View {
        let eye = viewer.seat().map_or(PUBLIC, |seat| seat.index());
        let is_umpire = viewer == Viewer::Umpire;
        let owns = |id: PieceId| viewer.knows(self[id].side.seat());

        // HA-133: in fog, only its owner knows what a side has activated.
        let truth = &state.sequence;
        let follows = truth
            .active()
            .is_none_or(|side| !self.fog || viewer.knows(side.seat()));
        let sequence = Sequence {
            stage: truth.stage.clone(),
            first: truth.first,
            allowance: truth.allowance,
            used: if follows { truth.used } else { 0 },
            activation: if follows {
                truth.activation.clone()
            } else {
                None
            },
            deck: truth.deck,
        };
        let field = if is_umpire {
            state.field.clone()
        } else {
            self.known(state, eye)
        };
        let known = self.starters().or(field.recruits);
        let markers = self
            .memory(state, eye)
            .filter(|_| !is_umpire)
            .map(|memory| {
                known
                    .minus(memory.seen)
                    .iter()
                    .filter_map(|id| Some((id, memory.sightings[id.index()]?)))
                    .collect()
            });
        // HA-132: barrage orders and standing orders are their owner's secret.
        let orders = |id: PieceId| {
            if owns(id) {
                state.orders[id.index()].clone()
            } else {
                Orders::usual(self[id].kind)
            }
        };
        View {
            viewer,
            field,
            sequence,
            orders: known.span().map(orders).collect(),
            markers: markers.unwrap_or_default(),
            bearers: state
                .records
                .iter()
                .map(|record| record.bearer)
                .filter(|&id| owns(id))
                .collect(),
            records: if is_umpire {
                state.records.clone()
            } else {
                Vec::new()
            },
        }
    }

    pub(crate) fn blank_memories(&self, units: usize) -> Vec<Memory> {
        let memory = Memory {
            sightings: vec![None; units],
            ..Memory::default()
        };
        vec![memory; if self.fog { 3 } else { 0 }]
    }

    /// A view taken at its word, as a state in which unseen enemies are nowhere.
    pub(crate) fn at_face_value(&self, view: &View) -> State {
        let blank = |bearer| Record {
            bearer,
            turn: view.field.turn,
            units: Vec::new(),
            damage: Damage::new(),
        };
        State {
            field: view.field.clone(),
            sequence: view.sequence.clone(),
            orders: view.orders.clone(),
            memories: self.blank_memories(view.field.units.len()),
            records: if view.viewer == Viewer::Umpire {
                view.records.clone()
            } else {
                view.bearers.iter().map(blank).collect()
            },
        }
    }

    pub(crate) fn guess(&self, view: &View, rng: &mut Rng) -> State {
        let mut state = self.at_face_value(view);
        let known = self.starters().or(view.field.recruits);
        let unseen: Units = known
            .iter()
            .filter(|&id| view.field[id].place == Place::Unknown)
            .collect();
        if view.sequence.is_deploying() {
            for side in Side::BOTH
                .into_iter()
                .filter(|&side| !self.army(side).units.and(unseen).is_empty())
            {
                self.deploy_at_random(&mut state.field, side, rng);
            }
            return state;
        }

        for id in unseen.iter() {
            let marker = view
                .markers
                .iter()
                .find(|(marked, _)| *marked == id)
                .map(|&(_, marker)| marker);
            let place = match self[id].mount {
                Some(mount) if !state.field[mount].is_gone() => Some(Place::Aboard(mount)),
                Some(_) => None,
                None => self
                    .hiding_place(&state.field, id, marker, rng)
                    .map(Place::At),
            };
            let unit = &mut state.field[id];
            (unit.place, unit.sp) = place.map_or((Place::Lost, 0), |place| {
                (place, marker.map_or(unit.sp, |marker| marker.sp))
            });
            unit.entered = if self[id].kind.is_flier() {
                view.field.turn
            } else {
                0
            };
        }
        if self.fog {
            self.look(&state.field, &mut state.memories);
            let memory = &mut state.memories[view.eye()];
            (memory.seen, memory.met) = (known.minus(unseen), known);
            memory.damage = view.field.damage.clone();
            unseen
                .iter()
                .for_each(|id| memory.sightings[id.index()] = None);
            view.markers
                .iter()
                .for_each(|&(id, marker)| memory.sightings[id.index()] = Some(marker));
        }
        state
    }

    /// An area where an unseen unit could be: out of sight, and within reach of where it was.
    fn hiding_place(
        &self,
        field: &Field,
        id: PieceId,
        marker: Option<Sighting>,
        rng: &mut Rng,
    ) -> Option<Point> {
        let (board, side) = (self.on(field), self[id].side);
        let (origin, since) = match marker {
            Some(marker) => (marker.at, marker.turn),
            None => (*rng.pick(&self.army(side).zone)?, 1),
        };
        let reach = u16::from(self[id].pace) * u16::from(field.turn + 1 - since);
        let is_free = |&area: &Point| {
            board.may_enter(id, area, false) && board.standing(area).next().is_none()
        };
        let is_hidden = |&area: &Point| !board.is_watched(side.enemy(), area);

        let near: Vec<Point> = self
            .grid
            .points()
            .filter(|&area| u16::from(self.distance(origin, area)) <= reach)
            .collect();
        let mut tries = (0..24).map(|_| near[rng.below(near.len() as u32) as usize]);
        tries
            .find(|area| is_free(area) && is_hidden(area))
            .or_else(|| {
                self.grid
                    .points()
                    .filter(is_free)
                    .filter(is_hidden)
                    .min_by_key(|&area| self.distance(origin, area))
            })
    }
}
