//! Who sees what, and the markers of what they have seen.

use sandtable_core::{Audience, Point, Side, Step, sight};

use crate::{
    Free,
    event::Event,
    state::{Cover, Piece, Sighting, Staff, State},
};

impl Free {
    /// FR-14: whether a piece would see an enemy in a cell.
    pub(crate) fn overlooks(&self, watcher: &Piece, at: Point) -> bool {
        let (country, grid) = (&self.country, self.country.grid());
        let blocks = |cell| country.terrain(cell).blocks_sight;
        country.touches(watcher.at, at)
            || grid.distance(watcher.at, at) <= self.kind(watcher.id).sight.into()
                && !country.terrain(at).conceals
                && sight::is_clear(grid, watcher.at, at, blocks)
    }

    fn sees(&self, state: &State, side: Side, target: &Piece) -> bool {
        let mut watchers = state.standing().filter(|own| self.side_of(own.id) == side);
        match target.cover {
            Cover::Shown => true,
            Cover::Hidden => watchers.any(|watcher| self.in_contact(watcher, target)),
            Cover::Usual => watchers.any(|watcher| self.overlooks(watcher, target.at)),
        }
    }

    /// FR-15: brings each side's sightings up to date. One that is no longer in sight is a marker.
    pub(crate) fn look(&self, state: &mut State) {
        for side in self.sides() {
            let mut sightings = std::mem::take(&mut state.staffs[side.index()].sightings);
            for sighting in sightings.values_mut() {
                sighting.in_sight = false;
            }
            for piece in state.standing() {
                if self.side_of(piece.id) != side && self.sees(state, side, piece) {
                    let sighting = Sighting {
                        at: piece.at,
                        turn: state.turn,
                        in_sight: true,
                    };
                    sightings.insert(piece.id, sighting);
                }
            }
            state.staffs[side.index()].sightings = sightings;
        }
    }

    /// Tells a side how its sightings differ from those that it had before.
    pub(crate) fn tell_sightings(
        &self,
        side: Side,
        before: &Staff,
        state: &State,
        step: &mut Step<Event>,
    ) {
        for (&id, &sighting) in &state.staffs[side.index()].sightings {
            let known = before.sightings.get(&id);
            if known != Some(&sighting) {
                let event = Event::Sighted(side, id, sighting);
                step.tell(Audience::only(side.seat()), event);
            }
        }
    }
}
