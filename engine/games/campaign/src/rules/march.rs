//! Marching and scouting, which the Free Table works out.

use sandtable_core::{Audience, Point, Side, Step};
use sandtable_free::theatre::Column;

use crate::{
    Campaign,
    rules::{
        event::{Event, Manner},
        state::{Army, Common, Faction, Sighting, State, Toil},
    },
};

/// What an army did on the march.
pub struct Stride {
    pub side: Side,
    pub army: u8,
    /// How many cells it entered.
    pub steps: usize,
    /// The cells that it still meant to.
    pub aim: Vec<Point>,
}

/// Follows what each faction sees while the armies march.
struct Lookout<'a> {
    rules: &'a Campaign,
    common: &'a Common,
    /// Each army's faction and range of sight.
    watchers: Vec<(Side, u8)>,
    /// For each army, where each faction last saw it.
    glimpses: Vec<Vec<Option<Point>>>,
}

impl<'a> Lookout<'a> {
    fn new(rules: &'a Campaign, state: &'a State, columns: &[Column]) -> Lookout<'a> {
        let mut lookout = Lookout {
            rules,
            common: &state.common,
            watchers: (state.armies().map(|(side, it)| (side, rules.sight(it)))).collect(),
            glimpses: vec![vec![None; rules.houses.len()]; columns.len()],
        };
        lookout.watch(columns, &vec![true; columns.len()]);
        lookout
    }

    /// Two that have not moved can see nothing new of each other.
    fn watch(&mut self, columns: &[Column], moved: &[bool]) {
        let (rules, common) = (self.rules, self.common);
        for ((target, &has_moved), seen) in columns.iter().zip(moved).zip(&mut self.glimpses) {
            let at = target.at();
            for side in rules.sides().filter(|&it| Some(it) != target.side) {
                let mut watchers = columns.iter().zip(moved).zip(&self.watchers);
                let sees = has_moved && rules.is_watched(common, side, at)
                    || watchers.any(|((it, &moved), &(own, range))| {
                        own == side
                            && (has_moved || moved)
                            && rules.theatre.overlooks(it.at(), range, at)
                    });
                // CA-13: allies share all that they see.
                for friend in rules
                    .sides()
                    .filter(|&it| sees && !common.are_foes(side, it))
                {
                    seen[friend.index()] = Some(at);
                }
            }
        }
    }
}

impl Campaign {
    /// CA-9: how many rounds a route takes an army, if nothing stops it.
    pub(crate) fn rounds_of(&self, army: &Army, route: &[Point]) -> u16 {
        let pace = self.pace(army);
        let (mut rounds, mut left, mut from) = (0, 0, army.at);
        for &to in route {
            let cost = self.theatre.cost(from, to, pace).unwrap_or(0);
            if cost > left {
                (rounds, left) = (rounds + 1, pace.into());
            }
            (left, from) = (left - cost, to);
        }
        rounds
    }

    /// CA-10: all armies march together, and stop on contact.
    pub(super) fn march(&self, state: &mut State, step: &mut Step<Event>) -> Vec<Stride> {
        let column = |(side, army): (Side, &Army)| {
            Column::new(Some(side), self.pace(army), army.at, &army.route)
        };
        let mut columns: Vec<Column> = state.armies().map(column).collect();
        let mut lookout = Lookout::new(self, state, &columns);
        let are_foes = |one, other| state.common.are_foes(one, other);
        (self.theatre).march(&mut columns, are_foes, |all, moved| {
            lookout.watch(all, moved)
        });
        let glimpses = lookout.glimpses;

        let armies: Vec<(Side, u8)> = state.armies().map(|(side, it)| (side, it.number)).collect();
        let mut strides = Vec::new();
        for (&(side, number), column) in armies.iter().zip(&columns) {
            let (army, steps) = (state[side].army_mut(number), column.steps);
            let was_bound = !army.route.is_empty();
            army.route.drain(..steps);
            strides.push(Stride {
                side,
                army: number,
                steps,
                aim: army.route.clone(),
            });
            let manner = match (column.is_halted, army.route.is_empty()) {
                (true, _) => Manner::Halted,
                (false, true) => Manner::Arrived,
                (false, false) => Manner::Onward,
            };
            if was_bound {
                self.shift(
                    state,
                    (side, number),
                    column.cells[..=steps].to_vec(),
                    manner,
                    step,
                );
            }
        }

        for side in self.sides() {
            // CA-11: an army that has marched out of sight leaves a marker where it was last seen.
            let marker = |(&(other, number), seen): (&(Side, u8), &Vec<Option<Point>>)| {
                let army = state[other].army(number)?;
                let is_lost = other != side && !self.is_in_sight(state, side, army.at);
                Some(Sighting {
                    at: seen[side.index()].filter(|_| is_lost)?,
                    side: other,
                    in_sight: false,
                    size: army.pieces.len() as u8,
                })
            };
            state[side].sightings = gathered(armies.iter().zip(&glimpses).filter_map(marker));
            for &sighting in &state[side].sightings {
                step.tell(Audience::only(side.seat()), Event::Sighted(side, sighting));
            }
        }
        self.scout(state, step);
        strides
    }

    /// Puts an army at the end of some cells, which begin with its own, and tells its faction.
    pub(super) fn shift(
        &self,
        state: &mut State,
        (side, number): (Side, u8),
        cells: Vec<Point>,
        manner: Manner,
        step: &mut Step<Event>,
    ) {
        let army = state[side].army_mut(number);
        army.at = *cells.last().expect("a march begins somewhere");
        army.toil = army.toil.max(match manner {
            Manner::FellBack => Toil::FellBack,
            _ => Toil::Marched,
        });
        if manner != Manner::Onward {
            army.route.clear();
        }
        let army = army.name.clone();
        (state.trails).extend((cells.len() > 1).then(|| (side, cells.clone())));
        let event = Event::Marched {
            side,
            army,
            cells,
            manner,
        };
        step.tell(Audience::only(side.seat()), event);
    }

    /// Whether one of a faction's places sees a cell.
    fn is_watched(&self, common: &Common, side: Side, at: Point) -> bool {
        let mut places = common.holdings(side).map(|place| &self.places[place]);
        places.any(|place| self.theatre.overlooks(place.at, place.sight, at))
    }

    /// Whether a faction's own armies or places see a cell.
    pub(crate) fn overlooks(&self, common: &Common, side: Side, own: &Faction, at: Point) -> bool {
        let sees = |army: &Army| self.theatre.overlooks(army.at, self.sight(army), at);
        own.armies.iter().any(sees) || self.is_watched(common, side, at)
    }

    /// CA-13: allies share all that they see.
    fn is_in_sight(&self, state: &State, side: Side, at: Point) -> bool {
        let mut friends = self.sides().filter(|&it| !state.common.are_foes(side, it));
        friends.any(|it| self.overlooks(&state.common, it, &state[it], at))
    }

    /// CA-11: brings what each faction has in sight up to date, and tells it what is new.
    pub(crate) fn scout(&self, state: &mut State, step: &mut Step<Event>) {
        for side in self.sides() {
            let others = state.armies().filter(|&(other, _)| other != side);
            let seen = others.filter(|(_, army)| self.is_in_sight(state, side, army.at));
            let mut now = gathered(seen.map(|(side, army)| Sighting {
                at: army.at,
                side,
                in_sight: true,
                size: army.pieces.len() as u8,
            }));
            let before = &state[side].sightings;
            for &sighting in now.iter().filter(|it| !before.contains(it)) {
                step.tell(Audience::only(side.seat()), Event::Sighted(side, sighting));
            }
            let is_covered =
                |old: &Sighting| now.iter().any(|it| (it.at, it.side) == (old.at, old.side));
            let markers = before.iter().filter(|it| !it.in_sight && !is_covered(it));
            let markers: Vec<Sighting> = markers.copied().collect();
            now.extend(markers);
            state[side].sightings = now;
        }
    }
}

/// One sighting for each faction and cell, in an order that says nothing of the armies in them.
fn gathered(sightings: impl IntoIterator<Item = Sighting>) -> Vec<Sighting> {
    let mut all = Vec::from_iter(sightings);
    all.sort();
    all.dedup_by(|next, kept| {
        let is_same = (next.at, next.side) == (kept.at, kept.side);
        kept.size += if is_same { next.size } else { 0 };
        is_same
    });
    all
}
