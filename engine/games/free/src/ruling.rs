//! FR-19: the umpire's rulings, which are how fights are settled.

use sandtable_core::{Audience, Point, Refusal, Ruling, Seats, Side, Step, Words, words};

use crate::{
    Free,
    event::{Event, Fate},
    roster::{Id, MAX_PIECES},
    state::{Cover, Piece, State},
};

impl Free {
    pub(crate) fn overrule(
        &self,
        state: &mut State,
        ruling: &Ruling,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let before = state.staffs.clone();
        match ruling {
            Ruling::Move { piece, to } => {
                let index = self.on_table(state, piece)?;
                state.pieces[index].at = self.footing(to)?;
                self.tell_owner(&state.pieces[index], Fate::Moved, step);
                if self.cancel_route(state, index) {
                    self.tell_owner(&state.pieces[index], Fate::Lapsed, step);
                }
            }
            Ruling::Add { piece, at } => self.add(state, piece, self.footing(at)?, step)?,
            Ruling::Remove { piece } => self.remove(state, self.on_table(state, piece)?, step),
            Ruling::Wound { piece, amount } => {
                self.wound(state, self.on_table(state, piece)?, *amount, step)?;
            }
            Ruling::Hide { piece } => {
                let index = self.on_table(state, piece)?;
                state.pieces[index].cover = Cover::Hidden;
                self.tell_owner(&state.pieces[index], Fate::Hidden, step);
            }
            Ruling::Reveal { piece } => {
                let index = self.on_table(state, piece)?;
                let piece = &mut state.pieces[index];
                piece.cover = Cover::Shown;
                step.announce(Event::Ruled(piece.id, piece.at, Fate::Shown));
            }
            Ruling::Give { .. } | Ruling::Take { .. } => {
                return Err(Refusal::own(
                    "The free table has no cards of its own. /deck deals some in any channel.",
                ));
            }
        }

        // After the last turn there is nobody left to surprise, and sightings keep their dates.
        if !self.is_over(state.turn) {
            self.look(state);
            for side in self.sides() {
                self.tell_sightings(side, &before[side.index()], state, step);
            }
        }
        self.run_on(state, step);
        Ok(())
    }

    /// Each piece's place in the state, under its names with and without its side.
    fn names(&self, state: &State) -> Vec<(usize, String)> {
        let pieces = state.pieces.iter().enumerate();
        pieces
            .flat_map(|(index, p)| [(index, self.full_name(p.id)), (index, self.name(p.id))])
            .collect()
    }

    fn on_table(&self, state: &State, name: &str) -> Result<usize, Refusal> {
        let index = words::find(name, "a piece in this game", self.names(state))?;
        if state.pieces[index].lost {
            let name = self.full_name(state.pieces[index].id);
            return Err(format!("{name} is lost. Add it to bring it back.").into());
        }
        Ok(index)
    }

    fn footing(&self, text: &str) -> Result<Point, Refusal> {
        let mut words = Words::new(text);
        let at = self.read_cell(&mut words)?;
        words.end()?;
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
        self.sides().filter(sees).map(Side::seat).collect()
    }

    /// Says whether the piece had a move lodged.
    fn cancel_route(&self, state: &mut State, index: usize) -> bool {
        let id = state.pieces[index].id;
        state.staffs[self.side_of(id).index()]
            .routes
            .remove(&id)
            .is_some()
    }

    /// Brings back a lost piece, or else brings on another like the one named.
    fn add(
        &self,
        state: &mut State,
        name: &str,
        at: Point,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let index = words::find(name, "a piece in this game", self.names(state))?;
        let mut id = state.pieces[index].id;
        if state.pieces[index].lost {
            state.pieces.remove(index);
        } else if state.pieces.len() >= MAX_PIECES {
            return Err(format!(
                "A game has at most {MAX_PIECES} pieces. Name a lost one to bring it back."
            )
            .into());
        } else {
            let is_taken = |id: Id| {
                let mut pieces = state.pieces.iter();
                pieces.any(|piece| words::same(&self.full_name(piece.id), &self.full_name(id)))
            };
            while is_taken(id) {
                id.1 += 1;
            }
        }

        let piece = self.fresh(id, at);
        state.pieces.push(piece);
        state.pieces.sort_by_key(|piece| piece.id);
        self.tell_owner(&piece, Fate::Added, step);
        Ok(())
    }

    /// Those who see a piece go drop its marker, and the others keep theirs.
    fn remove(&self, state: &mut State, index: usize, step: &mut Step<Event>) {
        let Piece { id, at, .. } = state.pieces[index];
        let told = self.watchers(state, id).with(self.side_of(id).seat());
        for seat in told.iter() {
            state.staffs[seat.index()].sightings.remove(&id);
        }
        state.pieces[index].lost = true;
        self.cancel_route(state, index);
        step.tell(Audience::Only(told), Event::Ruled(id, at, Fate::Removed));
    }

    fn wound(
        &self,
        state: &mut State,
        index: usize,
        amount: i8,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let Piece {
            id, at, strength, ..
        } = state.pieces[index];
        let full = self.kind(id).strength;
        let left = (i16::from(strength) - i16::from(amount)).clamp(0, full.into()) as u8;
        if left == strength {
            return Err(format!(
                "That would leave {} as it is, at strength {strength} of {full}.",
                self.full_name(id)
            )
            .into());
        }

        state.pieces[index].strength = left;
        self.tell_owner(&state.pieces[index], Fate::Strength(strength, left), step);
        let watchers = self.watchers(state, id);
        if left == 0 {
            self.remove(state, index, step);
        } else if left < strength && !watchers.is_empty() {
            step.tell(Audience::Only(watchers), Event::Ruled(id, at, Fate::Hurt));
        }
        Ok(())
    }
}
