//! Who sees what, and the markers of what they have seen.

use sandtable_core::{Audience, Point, Refusal, Side, Step, sight};

use crate::{
    Free,
    rules::{
        event::Event,
        state::{Cover, Piece, Sighting, Staff, State},
    },
};

impl Free {
    /// FR-14: whether a piece would see an enemy in a cell.
    pub(crate) fn overlooks(&self, watcher: &Piece, at: Point) -> bool {
        let (country, grid) = (&self.country, self.country.grid());
        let blocks = |cell| country.terrain(cell).blocks_sight;
        country.touches(watcher.at, at)
            || grid.distance(watcher.at, at) <= self.entry(watcher.id).sight.into()
                && !country.terrain(at).conceals
                && sight::is_clear(grid, watcher.at, at, blocks)
    }

    fn sees(&self, watcher: &Piece, target: &Piece) -> bool {
        match target.cover {
            Cover::Hidden => self.in_contact(watcher, target),
            Cover::Usual | Cover::Shown => self.overlooks(watcher, target.at),
        }
    }

    /// FR-15: brings each side's sightings up to date. One that is no longer in sight is a marker.
    pub(crate) fn look(&self, state: &mut State) {
        for staff in &mut state.staffs {
            for sighting in staff.sightings.values_mut() {
                sighting.in_sight = false;
            }
        }
        self.glimpse(state, &vec![true; state.pieces.len()]);
        for staff in &mut state.staffs {
            for id in staff.sightings.keys() {
                if !staff.seen.contains(id) {
                    staff.seen.push(*id);
                }
            }
        }
    }

    /// Notes what has come into sight, given whether each piece has moved. Two that have not can
    /// see nothing new of each other. What has gone out of sight is left for [`Free::look`].
    pub(crate) fn glimpse(&self, state: &mut State, moved: &[bool]) {
        let pieces = state
            .pieces
            .iter()
            .zip(moved)
            .filter(|(piece, _)| !piece.lost);
        for (side, staff) in self.roster.sides().zip(&mut state.staffs) {
            let (own, enemies): (Vec<_>, Vec<_>) =
                (pieces.clone()).partition(|(piece, _)| self.side_of(piece.id) == side);
            for (target, &has_moved) in enemies {
                let sighting = Sighting {
                    at: target.at,
                    turn: state.turn,
                    in_sight: true,
                };
                let mut watchers = own.iter().filter(|(_, moved)| has_moved || **moved);
                if staff.sightings.get(&target.id) != Some(&sighting)
                    && (target.cover == Cover::Shown
                        || !state.overlooked.contains(&(side, target.id))
                            && watchers.any(|(watcher, _)| self.sees(watcher, target)))
                {
                    staff.sightings.insert(target.id, sighting);
                }
            }
        }
    }

    /// FR-21: a side whose sighting is struck out keeps only the marker that it would have had.
    pub(crate) fn strike_sighting(
        &self,
        state: &mut State,
        earlier: &State,
        side: Side,
        name: &str,
    ) -> Result<(), Refusal> {
        let mut enemies = state.pieces.iter().filter(|it| self.side_of(it.id) != side);
        let Some(&Piece { id, cover, .. }) = enemies.find(|it| self.title(it.id) == name) else {
            return Ok(());
        };
        if cover == Cover::Shown {
            return Err(
                format!("You have shown everyone {name}. Take that ruling back instead.").into(),
            );
        }

        let Staff {
            sightings, seen, ..
        } = &mut state.staffs[side.index()];
        let before = &earlier.staffs[side.index()];
        let known = before.sightings.get(&id);
        let seen_at = |sighting: &Sighting| sighting.in_sight.then_some(sighting.at);
        if known
            .and_then(seen_at)
            .is_some_and(|at| sightings.get(&id).and_then(seen_at) == Some(at))
        {
            // It has stood in plain sight all along.
            return Ok(());
        }
        if known.is_none() && !before.seen.contains(&id) {
            // FR-22: a gap among the numbers would tell of it.
            seen.retain(|&other| other != id);
        }
        sightings.remove(&id);
        let in_sight = false;
        sightings.extend(known.map(|&known| (id, Sighting { in_sight, ..known })));
        state.overlooked.insert((side, id));
        Ok(())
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
