//! What rulings and fights can do to a piece, and who is told of it.

use std::sync::Arc;

use sandtable_core::{
    Audience, Point, Refusal, Seat, Side, Step, report::Actor, roster::Tags, words,
};

use crate::{
    Free,
    rules::{
        army::{Alias, Id, MAX_PIECES, MAX_STRENGTH, Profile},
        event::{Event, Fate, Hurts},
        state::{Piece, State},
    },
};

/// The most pieces that a game may ever have had, counting those that are lost.
const MAX_EVER: usize = 250;

impl Free {
    pub fn tell_owner(&self, piece: &Piece, fate: Fate, step: &mut Step<Event>) {
        let seat = self.seat_of(piece);
        let audience = match fate {
            Fate::Lapsed => Audience::only(seat),
            Fate::Transferred(from, _) => {
                Audience::Only(self.circle(from).union(self.circle(seat)))
            }
            _ => Audience::Only(self.circle(seat)),
        };
        let event = Event::Ruled(self.actor(piece), piece.at, fate, None);
        step.tell(audience, event);
    }

    /// Tells those who have a piece in sight, each in the terms in which they know it.
    fn tell_watchers(&self, state: &State, id: Id, fate: Fate, step: &mut Step<Event>) {
        for keeper in self.keepers() {
            if let Some(track) = state.staffs[keeper.index()].tracks.following(id) {
                let guise = self.guise_of(track);
                let actor = Actor::new(guise.side, self.guise_title(&guise));
                let event = Event::Ruled(actor, track.at, fate.clone(), Some(self.key(track)));
                step.tell(Audience::Only(self.circle(keeper)), event);
            }
        }
    }

    /// Says whether the piece had a move lodged.
    fn cancel_route(&self, state: &mut State, id: Id) -> bool {
        let seat = self.seat_of(state.piece(id));
        let staff = &mut state.staffs[seat.index()];
        staff.goals.remove(&id);
        staff.routes.remove(&id).is_some()
    }

    /// Cancels any move that a piece had lodged, and says so to its commander.
    pub fn lapse(&self, state: &mut State, id: Id, step: &mut Step<Event>) {
        if self.cancel_route(state, id) {
            self.tell_owner(state.piece(id), Fate::Lapsed, step);
        }
    }

    pub fn relocate(&self, state: &mut State, id: Id, to: Point, step: &mut Step<Event>) {
        state.piece_mut(id).at = to;
        self.tell_owner(state.piece(id), Fate::Moved, step);
        self.lapse(state, id, step);
    }

    /// FR-34: a fight costs a piece some strength, and may change its state and drive it back.
    pub fn suffer(
        &self,
        state: &mut State,
        id: Id,
        loss: u32,
        condition: Option<Option<String>>,
        to: Option<Point>,
        step: &mut Step<Event>,
    ) {
        let Piece { at, strength, .. } = *state.piece(id);
        if loss >= strength {
            self.wound(state, id, loss.into(), step);
            return;
        }
        if loss > 0 {
            self.tell_watchers(state, id, Fate::Hurt, step);
        }
        let piece = state.piece_mut(id);
        let hurts = Hurts {
            loss,
            left: strength - loss,
            condition: condition.filter(|it| *it != piece.condition),
            from: to.filter(|&to| to != at).map(|_| at),
        };
        (piece.strength, piece.at) = (hurts.left, to.unwrap_or(at));
        if let Some(condition) = &hurts.condition {
            piece.condition.clone_from(condition);
        }
        let has_moved = hurts.from.is_some();
        if loss > 0 || hurts.condition.is_some() || has_moved {
            self.tell_owner(piece, Fate::Suffered(hurts), step);
        }
        if has_moved {
            self.lapse(state, id, step);
        }
    }

    /// Takes a piece off the table, with its orders, and tells nobody.
    fn withdraw(&self, state: &mut State, id: Id) {
        self.cancel_route(state, id);
        (state.staffs.iter_mut()).for_each(|staff| _ = staff.transfers.remove(&id));
        state.piece_mut(id).lost = true;
    }

    /// Those who see a piece go drop its marker, and the others keep theirs.
    pub fn remove(&self, state: &mut State, id: Id, step: &mut Step<Event>) {
        self.tell_owner(state.piece(id), Fate::Removed, step);
        self.tell_watchers(state, id, Fate::Removed, step);
        for track in state.staffs.iter_mut().flat_map(|it| &mut it.tracks.list) {
            track.is_void |= track.follows(id);
        }
        self.withdraw(state, id);
    }

    /// Takes strength away, or gives it back. Says whether that changed anything.
    pub fn wound(&self, state: &mut State, id: Id, amount: i64, step: &mut Step<Event>) -> bool {
        let piece = state.piece_mut(id);
        let (before, full) = (piece.strength, self.profile(piece).strength);
        let left = (i64::from(before) - amount).clamp(0, full.into()) as u32;
        if left == before {
            return false;
        }
        piece.strength = left;
        self.tell_owner(piece, Fate::Strength(before, left), step);
        if left == 0 {
            self.remove(state, id, step);
        } else if left < before {
            self.tell_watchers(state, id, Fate::Hurt, step);
        }
        true
    }

    pub fn set_condition(&self, piece: &mut Piece, to: Option<String>, step: &mut Step<Event>) {
        if piece.condition != to {
            piece.condition.clone_from(&to);
            self.tell_owner(piece, Fate::Condition(to), step);
        }
    }

    /// FR-29: a piece passes to another commander of its side, with no orders.
    pub fn transfer(&self, state: &mut State, id: Id, to: Seat, step: &mut Step<Event>) {
        self.lapse(state, id, step);
        let from = self.seat_of(state.piece(id));
        state.staffs[from.index()].transfers.remove(&id);
        let piece = state.piece_mut(id);
        self.profile_mut(piece).seat = to;
        self.tell_owner(piece, Fate::Transferred(from, to), step);
    }

    /// Refuses one more piece on a table that is full.
    pub fn require_room(&self, state: &State) -> Result<(), Refusal> {
        if state.standing().count() + self.awaited(state).count() >= MAX_PIECES.into() {
            let reason = format!("A game has at most {MAX_PIECES} pieces. Merge or remove some.");
            return Err(reason.into());
        }
        Ok(())
    }

    /// The same for a piece that is new to the game.
    pub fn require_room_for_new(&self, state: &State) -> Result<(), Refusal> {
        if state.pieces.len() + self.awaited(state).count() >= MAX_EVER {
            let reason = format!("This game has had {MAX_EVER} pieces. Bring a lost one back.");
            return Err(reason.into());
        }
        self.require_room(state)
    }

    /// Every piece of a side: on the table, lost or still to arrive.
    pub fn all_of(&self, state: &State, side: Side) -> Vec<Piece> {
        let awaited = (self.awaited(state)).map(|id| self.fresh(id, self.starts(id)[0]));
        let pieces = state.pieces.iter().cloned().chain(awaited);
        pieces.filter(|it| self.side_of(it) == side).collect()
    }

    /// Refuses a name that another piece of a side has, or has had.
    pub fn require_unused(&self, state: &State, side: Side, name: &str) -> Result<(), Refusal> {
        let pieces = self.all_of(state, side);
        if pieces.iter().any(|it| words::same(&self.name(it), name)) {
            let side = self.roster.side_name(side);
            return Err(format!("{side} has {name} already. Choose another name.").into());
        }
        Ok(())
    }

    /// FR-37: puts a piece that the scenario does not list on the table, and tells nobody.
    pub fn create(
        &self,
        state: &mut State,
        name: String,
        profile: Profile,
        at: Point,
    ) -> Result<Id, Refusal> {
        let side = self.commander(profile.seat).side;
        self.require_room_for_new(state)?;
        self.require_unused(state, side, &name)?;

        let friends = self.all_of(state, side);
        let taken = friends.iter().map(|it| self.tag(it));
        let taken: Vec<String> = taken.chain([name.clone()]).collect();
        let tags = Tags::new(taken.iter().map(|it| (it.as_str(), 1)), "");
        let tag = tags.tag(friends.len(), None);
        let number = friends.iter().filter(|it| !it.id.has_entry()).count();
        let id = Id::unlisted(side, number as u8);
        state.put(Piece {
            alias: Some(Alias { name, tag }),
            profile: Some(Arc::new(profile.clone())),
            ..Piece::new(id, at, profile.strength)
        });
        Ok(id)
    }

    /// FR-37: some of a piece's strength becomes a piece like it, in its cell and its fights.
    pub fn split(
        &self,
        state: &mut State,
        id: Id,
        name: String,
        strength: u32,
        step: &mut Step<Event>,
    ) -> Result<Id, Refusal> {
        let parent = state.piece(id).clone();
        if !(1..parent.strength).contains(&strength) {
            return Err(format!(
                "{} has a strength of {}, and each part needs 1 at least.",
                self.title(&parent),
                parent.strength
            )
            .into());
        }
        let profile = Profile {
            strength,
            ..self.profile(&parent).clone()
        };
        let new = self.create(state, name, profile, parent.at)?;

        let ranks = state.fights.iter_mut().flat_map(|fight| &mut fight.pieces);
        (ranks.filter(|rank| rank.contains(&id))).for_each(|rank| rank.push(new));
        let rest = state.piece_mut(id);
        rest.strength -= strength;
        self.profile_mut(rest).strength -= strength;
        let fate = Fate::Detached(self.title(&parent), strength);
        let part = state.piece_mut(new);
        (part.cover, part.condition) = (parent.cover, parent.condition);
        self.tell_owner(part, fate, step);
        Ok(new)
    }

    /// FR-37: a piece leaves the table, and its strength joins that of a friend.
    pub fn merge(
        &self,
        state: &mut State,
        id: Id,
        into: Id,
        step: &mut Step<Event>,
    ) -> Result<(), Refusal> {
        let (part, whole) = (state.piece(id).clone(), state.piece(into));
        if id == into || self.side_of(&part) != self.side_of(whole) {
            return Err(Refusal::new("Name two different pieces of one side."));
        }
        let full = self.profile(&part).strength + self.profile(whole).strength;
        if full > MAX_STRENGTH {
            return Err(
                format!("No piece can have a strength of more than {MAX_STRENGTH}.").into(),
            );
        }

        self.withdraw(state, id);
        let whole = state.piece_mut(into);
        whole.strength += part.strength;
        self.profile_mut(whole).strength = full;
        let told = (self.circle(self.seat_of(&part))).union(self.circle(self.seat_of(whole)));
        let fate = Fate::Merged(self.title(whole), whole.strength);
        let event = Event::Ruled(self.actor(&part), part.at, fate, None);
        step.tell(Audience::Only(told), event);
        Ok(())
    }
}
