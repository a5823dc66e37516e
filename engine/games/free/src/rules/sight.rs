//! Who sees what, and what each is told of it.

use sandtable_core::{Audience, Point, Refusal, Seat, Step};

use crate::{
    Free,
    rules::{
        army::Id,
        event::Event,
        state::{Cover, Piece, State},
        terrain::Land,
        tracks::{Track, Tracks},
    },
};

impl Free {
    /// FR-14: whether a piece would see another in a cell.
    pub fn overlooks(&self, land: Land, watcher: &Piece, at: Point) -> bool {
        self.country.touches(watcher.at, at)
            || land.is_visible(watcher.at, self.profile(watcher).sight, at)
    }

    fn sees(&self, land: Land, watcher: &Piece, target: &Piece) -> bool {
        match target.cover {
            Cover::Hidden => self.country.touches(watcher.at, target.at),
            Cover::Usual | Cover::Shown => self.overlooks(land, watcher, target.at),
        }
    }

    /// FR-32: what a keeper's watchers make of a piece, if they see it.
    fn sighting_by<'p>(
        &self,
        state: &State,
        keeper: Seat,
        watchers: impl Iterator<Item = &'p Piece>,
        target: &Piece,
    ) -> Option<Track> {
        let (land, pair) = (self.land(state), (keeper, target.id));
        let is_exact = target.cover == Cover::Shown || {
            let mut seers = watchers.filter(|watcher| self.sees(land, watcher, target));
            let first = seers.next().filter(|_| !state.overlooked.contains(&pair))?;
            let is_near = |watcher: &Piece| {
                let gap = self.country.grid().distance(watcher.at, target.at);
                self.exact_within.is_none_or(|range| gap <= range.into())
            };
            let tracks = &state.staffs[keeper.index()].tracks;
            !state.blurred.contains(&pair)
                && (is_near(first)
                    || self.side_of(target) == self.commander(keeper).side
                    || tracks.following(target.id).is_some_and(Track::is_exact)
                    || seers.any(is_near))
        };
        let is_as_listed = is_exact && target.alias.is_none() && target.profile.is_none();
        let guise = (!is_as_listed).then(|| self.guise(target, is_exact));
        Some(Track::new(Some(target.id), guise, target.at, state.turn))
    }

    /// All that a keeper's circle sees, given whether each piece has moved. Two that have not can
    /// see nothing new of each other.
    fn sightings_by(&self, state: &State, keeper: Seat, moved: &[bool]) -> Vec<Track> {
        let pieces = state.pieces.iter().zip(moved).filter(|(it, _)| !it.lost);
        let (own, others): (Vec<_>, Vec<_>) =
            pieces.partition(|(piece, _)| self.circle(keeper).contains(self.seat_of(piece)));
        let sighting = |(target, &has_moved): (&Piece, &bool)| {
            let watchers = own.iter().filter(|(_, moved)| has_moved || **moved);
            self.sighting_by(state, keeper, watchers.map(|(it, _)| *it), target)
        };
        others.into_iter().filter_map(sighting).collect()
    }

    /// Notes what has come into sight. What has gone out of it is left for [`Free::look`].
    pub fn glimpse(&self, state: &mut State, moved: &[bool]) {
        for keeper in self.keepers() {
            for seen in self.sightings_by(state, keeper, moved) {
                self.note(&mut state.staffs[keeper.index()].tracks, seen);
            }
        }
    }

    /// FR-15: brings all sightings up to date. One that is no longer in sight is a marker.
    pub fn look(&self, state: &mut State) {
        for keeper in self.keepers() {
            let sightings = self.sightings_by(state, keeper, &vec![true; state.pieces.len()]);
            let is_own = |it: &&Piece| self.circle(keeper).contains(self.seat_of(it));
            let own: Vec<Id> = state.pieces.iter().filter(is_own).map(|it| it.id).collect();

            let tracks = &mut state.staffs[keeper.index()].tracks;
            (tracks.list).retain(|track| track.of.is_none_or(|id| !own.contains(&id)));
            for track in tracks.list.iter_mut().filter(|track| track.of.is_some()) {
                track.in_sight &= sightings.iter().any(|seen| seen.of == track.of);
            }
            for seen in sightings {
                self.note(tracks, seen);
            }
            (tracks.list).sort_by_cached_key(|it| (it.number == 0).then(|| self.precedence(it)));
            tracks.number();
        }
    }

    /// The order in which new sightings are numbered and told. That of vague ones owes nothing to
    /// which pieces they are.
    fn precedence(&self, track: &Track) -> impl Ord + use<> {
        let vague = track.guise.as_ref().filter(|guise| !guise.is_exact);
        let vague = vague.map(|guise| (track.at, guise.side, guise.name.clone(), track.in_sight));
        (vague, track.of.filter(|_| track.is_exact()))
    }

    /// FR-21: a commander whose sighting is struck out keeps only the marker that they had.
    pub(crate) fn strike_sighting(
        &self,
        state: &mut State,
        earlier: &State,
        seat: Seat,
        key: &str,
    ) -> Result<(), Refusal> {
        let is_shown = |it: &Piece| {
            it.cover == Cover::Shown
                && !self.circle(seat).contains(self.seat_of(it))
                && self.title(it) == key
        };
        if state.pieces.iter().any(is_shown) {
            return Err(
                format!("You have shown everyone {key}. Take that ruling back instead.").into(),
            );
        }

        let keeper = self.keeper(seat);
        let before = &earlier.staffs[keeper.index()].tracks;
        let tracks = &mut state.staffs[keeper.index()].tracks;
        let has_key = |it: &Track| self.key(it) == key || it.vague_key() == key;
        let has_stood = |it: &Track| {
            let was = it.of.and_then(|id| before.following(id));
            it.in_sight
                && !it.is_void
                && was.is_some_and(|was| (was.at, &was.guise) == (it.at, &it.guise))
        };
        let struck = (tracks.list).extract_if(.., |it| has_key(it) && !has_stood(it));
        let struck: Vec<Track> = struck.collect();

        for track in &struck {
            let is_same =
                |it: &&Track| it.number == track.number || self.key(it) == self.key(track);
            let markers = before.known().filter(is_same).map(|known| Track {
                in_sight: false,
                ..known.clone()
            });
            tracks.list.extend(markers);
            // Whatever made a track void has dealt with the piece itself.
            let unnoticed = track.of.filter(|_| !track.is_void);
            state.overlooked.extend(unnoticed.map(|id| (keeper, id)));
        }
        close_gaps(tracks, before);
        Ok(())
    }

    /// Tells a keeper's circle how its sightings differ from those that it had before.
    pub fn tell_sightings(
        &self,
        keeper: Seat,
        before: &Tracks,
        state: &State,
        step: &mut Step<Event>,
    ) {
        let is_news = |track: &&Track| {
            let known = before.known().find(|it| it.number == track.number);
            known.is_none_or(|known| {
                (known.at, known.in_sight) != (track.at, track.in_sight)
                    || !track.in_sight && known.turn != track.turn
                    || known.guise != track.guise && self.guise_of(known) != self.guise_of(track)
            })
        };
        let tracks = state.staffs[keeper.index()].tracks.known();
        let mut news: Vec<&Track> = tracks.filter(is_news).collect();
        news.sort_by_cached_key(|track| self.precedence(track));
        for track in news {
            let event = Event::Sighted(keeper, self.sighted(track), self.key(track));
            step.tell(Audience::Only(self.circle(keeper)), event);
        }
    }

    /// Makes a change, and tells everyone what they then see differently.
    pub fn watching<T>(
        &self,
        state: &mut State,
        step: &mut Step<Event>,
        change: impl FnOnce(&mut State, &mut Step<Event>) -> T,
    ) -> T {
        let before: Vec<Tracks> = state.staffs.iter().map(|it| it.tracks.clone()).collect();
        let value = change(state, step);
        // After the last turn there is nobody left to surprise, and sightings keep their dates.
        if !self.is_over(state.turn) {
            self.look(state);
            for keeper in self.keepers() {
                self.tell_sightings(keeper, &before[keeper.index()], state, step);
            }
        }
        value
    }
}

/// FR-22: numbers again all that is new since `before`, as a gap would tell of a struck sighting.
fn close_gaps(tracks: &mut Tracks, before: &Tracks) {
    let place = |track: &Track| before.list.iter().position(|it| it.number == track.number);
    (tracks.list).sort_by_key(|track| place(track).unwrap_or(usize::MAX));
    tracks.list.dedup_by_key(|track| track.number);
    for track in tracks.list.iter_mut().filter(|it| place(it).is_none()) {
        track.number = 0;
    }
    tracks.counted = before.counted;
    tracks.number();
}
