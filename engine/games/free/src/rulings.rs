//! FR-19: the umpire's rulings, which are how fights are settled.

use sandtable_core::{
    Audience, Point, Refusal, Ruling, Seats, Side, Step, Viewer, ruling::Resolved,
};

use crate::{
    Free,
    orders::Cell,
    rules::{
        army::{Id, MAX_PIECES},
        event::{Event, Fate},
        state::{Cover, Piece, State},
    },
};

impl Free {
    pub(crate) fn overrule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        // FR-17: the last turn's contacts are still to be settled when it has been played.
        let unfinished = State {
            turn: state.turn.min(self.turns),
            ..state.clone()
        };
        let mut ruling = ruling.clone();
        if let Some(piece) = ruling.piece_mut().filter(|piece| piece.starts_with('#')) {
            let view = self.known_to(state, Viewer::Umpire);
            if let Some(it) = self.tagged(&view).iter().find(|it| it.tag == *piece) {
                *piece = self.title(it.id);
            }
        }
        match ruling.resolve(self, &unfinished, Cell)? {
            Resolved::Put(id, at) => {
                let piece = state.piece_mut(id);
                piece.at = self.footing(at)?;
                let piece = *piece;
                self.tell_owner(&piece, Fate::Moved, step);
                if self.cancel_route(state, id) {
                    self.tell_owner(&piece, Fate::Lapsed, step);
                }
            }
            Resolved::Restore(id, at) => self.bring_on(state, id, at, step)?,
            Resolved::Add(like, at) => {
                self.bring_on(state, self.another(state, like)?, at, step)?
            }
            Resolved::Remove(id) => self.remove(state, id, step),
            Resolved::Wound(id, amount) => self.wound(state, id, amount, step)?,
            Resolved::Hide(id) => {
                let piece = state.piece_mut(id);
                piece.cover = Cover::Hidden;
                self.tell_owner(piece, Fate::Hidden, step);
            }
            Resolved::Reveal(id) => {
                let piece = state.piece_mut(id);
                piece.cover = Cover::Shown;
                step.announce(Event::Ruled(id, piece.at, Fate::Shown));
            }
            Resolved::Give(..) | Resolved::Take(..) => {
                return Err(Refusal::own(
                    "The free table has no cards of its own. /deck deals some in any channel.",
                ));
            }
        }

        // After the last turn there is nobody left to surprise, and sightings keep their dates.
        if !self.is_over(state.turn) {
            self.look(state);
            for side in self.roster.sides() {
                self.tell_sightings(side, &unfinished.staffs[side.index()], state, step);
            }
        }
        self.run_on(state, step);
        Ok(())
    }

    fn footing(&self, at: Point) -> Result<Point, Refusal> {
        if !self.country.is_passable(at) {
            return Err(format!("{at} is impassable. Name another cell.").into());
        }
        Ok(at)
    }

    fn tell_owner(&self, piece: &Piece, fate: Fate, step: &mut Step<Event>) {
        let owner = Audience::only(self.side_of(piece.id).seat());
        step.tell(owner, Event::Ruled(piece.id, piece.at, fate));
    }

    /// The enemies that have a piece in sight.
    fn watchers(&self, state: &State, id: Id) -> Seats {
        let sees = |side: &Side| {
            let sighting = state.staffs[side.index()].sightings.get(&id);
            sighting.is_some_and(|sighting| sighting.in_sight)
        };
        self.roster.sides().filter(sees).map(Side::seat).collect()
    }

    /// Says whether the piece had a move lodged.
    fn cancel_route(&self, state: &mut State, id: Id) -> bool {
        state.staffs[self.side_of(id).index()]
            .routes
            .remove(&id)
            .is_some()
    }

    /// The id for one more piece like this one.
    fn another(&self, state: &State, like: Id) -> Result<Id, Refusal> {
        if state.pieces.len() >= MAX_PIECES.into() {
            return Err(format!(
                "A game has at most {MAX_PIECES} pieces. Name a lost one to bring it back."
            )
            .into());
        }
        let present = state.pieces.iter().map(|piece| piece.id.label());
        Ok(self.roster.another(like.label(), present).into())
    }

    /// Puts a new or lost piece on the table, at full strength.
    fn bring_on(
        &self,
        state: &mut State,
        id: Id,
        at: Point,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let piece = self.fresh(id, self.footing(at)?);
        state.pieces.retain(|other| other.id != id);
        state.pieces.push(piece);
        state.pieces.sort_by_key(|piece| piece.id);
        self.tell_owner(&piece, Fate::Added, step);
        Ok(())
    }

    /// Those who see a piece go drop its marker, and the others keep theirs.
    fn remove(&self, state: &mut State, id: Id, step: &mut Step<Event>) {
        let at = state.piece_mut(id).at;
        let told = self.watchers(state, id).with(self.side_of(id).seat());
        for seat in told.iter() {
            state.staffs[seat.index()].sightings.remove(&id);
        }
        state.piece_mut(id).lost = true;
        self.cancel_route(state, id);
        step.tell(Audience::Only(told), Event::Ruled(id, at, Fate::Removed));
    }

    fn wound(
        &self,
        state: &mut State,
        id: Id,
        amount: i8,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let Piece { at, strength, .. } = *state.piece_mut(id);
        let full = self.entry(id).strength;
        let left = (i16::from(strength) - i16::from(amount)).clamp(0, full.into()) as u8;
        if left == strength {
            return Err(format!(
                "That would leave {} as it is, at strength {strength} of {full}.",
                self.title(id)
            )
            .into());
        }

        state.piece_mut(id).strength = left;
        self.tell_owner(state.piece_mut(id), Fate::Strength(strength, left), step);
        let watchers = self.watchers(state, id);
        if left == 0 {
            self.remove(state, id, step);
        } else if left < strength && !watchers.is_empty() {
            step.tell(Audience::Only(watchers), Event::Ruled(id, at, Fate::Hurt));
        }
        Ok(())
    }
}
