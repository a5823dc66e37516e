//! The sequence of play: the set-up, sealed orders, each turn's reports and the end.

use sandtable_core::{Audience, Outcome, Seat, Seats, Side, Step, Verdict, prose};

use crate::{
    Free,
    rules::{
        army::Id,
        check::{Change, Plan},
        event::{Event, Fate, Stack},
        movement::March,
        state::{Cover, Piece, Staff, State},
        terrain::Place,
    },
};

impl Free {
    pub fn set_up(&self, step: &mut Step<Event>) -> State {
        let unaware = vec![Staff::default(); self.commanders.len()];
        let mut state = State {
            turn: 1,
            staffs: unaware.clone(),
            ..State::default()
        };
        self.deploy(&mut state, step);
        self.excuse(&mut state);

        for (side, army) in self.roster.sides().zip(&self.armies) {
            let commanders = self.seats_of(side).iter().map(|seat| {
                let commander = self.commander(seat);
                (seat.into(), commander.name.as_str(), &commander.briefing)
            });
            let whole = (
                self.seats_of(side),
                self.roster.side_name(side),
                &army.briefing,
            );
            for (seats, name, briefing) in std::iter::once(whole).chain(commanders) {
                if let Some(text) = briefing.clone() {
                    step.tell(Audience::Only(seats), Event::Briefed(name.to_owned(), text));
                }
            }
        }
        self.look(&mut state);
        self.debrief(&state, &unaware, &[], step);
        step.announce(Event::Began(1));
        state
    }

    /// FR-4 and FR-28: each piece whose turn has come starts in its cell, or secretly somewhere in
    /// its area. Returns those that did.
    fn deploy(&self, state: &mut State, step: &mut Step<Event>) -> Vec<Id> {
        let mut due: Vec<Id> = self.awaited(state).collect();
        due.retain(|&id| self.entry(id).arrives <= state.turn);
        // Those with the least room go first, so that no friend takes their only cell.
        due.sort_by_key(|&id| self.starts(id).len());
        due.retain(|&id| {
            let entry = self.entry(id);
            let mut cells = self.starts(id).to_vec();
            cells.retain(|&at| self.land(state).is_passable(at));
            let mut vacant = cells.clone();
            vacant.retain(|&at| {
                let is_in_the_way = |it: &Piece| state.turn > 1 || self.side_of(it) == entry.side;
                !state.standing().any(|it| it.at == at && is_in_the_way(it))
            });
            let cells = if vacant.is_empty() { cells } else { vacant };
            let Some(&at) = step.secret(entry.ratings.seat.0).pick(&cells) else {
                return false;
            };
            let mut piece = self.fresh(id, at);
            piece.strength -= entry.losses;
            state.put(piece);
            true
        });
        due.sort();
        due
    }

    /// FR-5: only a commander and the umpire learn of their orders.
    pub fn lodge(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        let Plan { seat, change } = plan;
        let staff = &mut state.staffs[seat.index()];
        for leg in change.legs() {
            staff.routes.remove(&leg.id);
            staff.goals.remove(&leg.id);
            if !leg.route.is_empty() {
                staff.routes.insert(leg.id, leg.route.clone());
                if let Change::March(_, goal) = change {
                    staff.goals.insert(leg.id, goal);
                }
            }
        }
        match &change {
            Change::Route(_) | Change::March(..) | Change::Hold(_) => {}
            Change::Transfer(leg, to) if *to == seat => _ = staff.transfers.remove(&leg.id),
            Change::Transfer(leg, to) => _ = staff.transfers.insert(leg.id, *to),
            Change::Note(text) => staff.notes.push(text.clone()),
            Change::Erase => staff.notes.clear(),
            Change::Ready => state.ready = state.ready.with(seat),
        }

        let side = self.commander(seat).side;
        if change == Change::Ready && self.seats_of(side).minus(state.ready).is_empty() {
            step.announce(Event::Sealed(side));
        } else {
            step.tell(Audience::only(seat), Event::Lodged(seat, change));
        }
        self.run_on(state, step);
    }

    /// FR-7: a commander with no pieces is not waited for.
    fn excuse(&self, state: &mut State) {
        let present: Seats = state.standing().map(|piece| self.seat_of(piece)).collect();
        // An empty table would play itself to the end before the umpire could bring anything on.
        let absent = |&seat: &Seat| !present.is_empty() && !present.contains(seat);
        state.excused = self.seats().filter(absent).collect();
    }

    /// FR-7 and FR-26: announces each side whose commanders are all ready, and then plays the turn
    /// once every side that has pieces is.
    pub fn run_on(&self, state: &mut State, step: &mut Step<Event>) {
        self.excuse(state);
        if self.is_over(state.turn) {
            return;
        }
        let awaited = self.unready(state.turn, state.ready.union(state.excused));
        for side in self.roster.sides() {
            let seats = self.seats_of(side);
            // To the others, a side with no pieces is just the last to be ready.
            let is_done = awaited.is_empty() || seats.meets(state.ready) && !seats.meets(awaited);
            if is_done && !seats.minus(state.ready).is_empty() {
                state.ready = state.ready.union(seats);
                step.announce(Event::Sealed(side));
            }
        }
        if awaited.is_empty() {
            self.play_turn(state, step);
        }
    }

    fn play_turn(&self, state: &mut State, step: &mut Step<Event>) {
        step.announce(Event::Played(state.turn));
        let before = state.staffs.clone();
        for piece in &mut state.pieces {
            if piece.cover == Cover::Shown {
                piece.cover = Cover::Usual;
            }
        }
        state.overlooked.clear();
        state.blurred.clear();
        (state.staffs.iter_mut()).for_each(|staff| staff.tracks.age(state.turn));
        let marches = self.march(state);
        self.look(state);

        // FR-17: the umpire has the notes again, beside the contacts that they bear on.
        for (seat, staff) in self.seats().zip(&state.staffs) {
            for note in &staff.notes {
                step.tell(Audience::UMPIRE, Event::Wrote(seat, note.clone()));
            }
        }
        for (piece, enemies) in self.contacts(state) {
            let event = Event::Engaged {
                piece: self.actor(piece),
                at: piece.at,
                ground: self.land(state).describe(piece.at),
                ratings: self.ratings(piece),
                enemies: enemies.iter().map(|enemy| self.title(enemy)).collect(),
            };
            step.tell(Audience::UMPIRE, event);
        }
        self.debrief(state, &before, &marches, step);
        self.watching(state, step, |state, step| {
            self.end_marches(state, step);
            self.rally(state, &marches, step);
            self.join_battle(state, step);
            self.hand_over(state, step);
        });
        (state.staffs.iter_mut()).for_each(|staff| staff.notes.clear());

        state.turn += 1;
        state.ready = Seats::NONE;
        if !self.is_over(state.turn) {
            // FR-18: this heading is what lets an umpire hold the turn's reports.
            step.announce(Event::Began(state.turn));
            self.march_on(state, step);
            // This also dates what is in sight, so that a later look changes only what has changed.
            self.watching(state, step, |state, step| {
                for id in self.deploy(state, step) {
                    self.tell_owner(state.piece(id), Fate::Added, step);
                }
            });
        }
        self.excuse(state);
    }

    /// FR-29: the transfers that were ordered take effect as the turn ends.
    fn hand_over(&self, state: &mut State, step: &mut Step<Event>) {
        for seat in self.seats() {
            for (id, to) in std::mem::take(&mut state.staffs[seat.index()].transfers) {
                self.transfer(state, id, to, step);
            }
        }
    }

    /// Each piece that is in contact, with its enemies.
    pub fn contacts<'s>(&self, state: &'s State) -> Vec<(&'s Piece, Vec<&'s Piece>)> {
        let contact = |piece: &'s Piece| {
            let near = (state.standing()).filter(|it| self.in_contact(&state.alliances, piece, it));
            let enemies: Vec<&Piece> = near.collect();
            (!enemies.is_empty()).then_some((piece, enemies))
        };
        state.standing().filter_map(contact).collect()
    }

    /// Gives each circle a report of its own, which the umpire can reword without touching another's.
    fn debrief(&self, state: &State, before: &[Staff], marches: &[March], step: &mut Step<Event>) {
        if !step.is_heard() {
            return;
        }
        let contacts = self.contacts(state);
        for keeper in self.keepers() {
            let audience = Audience::Only(self.circle(keeper));
            let is_own = |piece: &Piece| self.keeper(self.seat_of(piece)) == keeper;
            for march in marches.iter().filter(|it| is_own(state.piece(it.id))) {
                let event = Event::Marched {
                    piece: self.actor(state.piece(march.id)),
                    cells: march.cells[..=march.steps].to_vec(),
                    halted: march.steps + 1 < march.cells.len(),
                };
                step.tell(audience, event);
            }
            self.tell_sightings(keeper, &before[keeper.index()].tracks, state, step);
            let engaged = contacts.iter().filter(|(piece, _)| is_own(piece));
            for stack in self.stacks(engaged.clone().map(|(piece, _)| *piece)) {
                let there = engaged.clone().find(|(piece, _)| piece.at == stack.at);
                let enemies = there.into_iter().flat_map(|(_, it)| it.iter().copied());
                step.tell(audience, Event::Contact(stack, self.stacks(enemies)));
            }
        }
    }

    fn stacks<'p>(&self, pieces: impl Iterator<Item = &'p Piece>) -> Vec<Stack> {
        let mut stacks: Vec<Stack> = Vec::new();
        for piece in pieces {
            let (side, at, name) = (self.side_of(piece), piece.at, self.name(piece));
            match stacks.iter_mut().find(|it| (it.side, it.at) == (side, at)) {
                Some(stack) => stack.names.push(name),
                None => {
                    let names = vec![name];
                    stacks.push(Stack { side, at, names });
                }
            }
        }
        stacks
    }

    /// FR-20: the points of the places in which a side alone has a piece.
    pub fn score(&self, state: &State, side: Side) -> u16 {
        let holds = |place: &&Place| {
            let mut there = state.standing().filter(|piece| piece.at == place.at);
            there.clone().next().is_some() && there.all(|piece| self.side_of(piece) == side)
        };
        let held = self.country.places.iter().filter(holds);
        held.map(|place| u16::from(place.points)).sum()
    }

    pub fn verdict(&self, state: &State) -> Outcome {
        let scores = || {
            self.roster
                .sides()
                .map(|side| (side, self.score(state, side)))
        };
        let best = scores().map(|(_, score)| score).max();
        let leaders: Vec<_> = scores().filter(|&(_, score)| Some(score) == best).collect();

        let mut reason = "The last turn has been played.".to_owned();
        if self.country.places.iter().any(|place| place.points > 0) {
            let tally =
                scores().map(|(side, score)| format!("{} {score}", self.roster.side_name(side)));
            reason += &format!(" Points for places held: {}.", prose::join(tally, ", "));
        }
        let verdict = match leaders[..] {
            [(side, _)] => Verdict::Won(side),
            _ => Verdict::Drawn,
        };
        Outcome { verdict, reason }
    }
}
