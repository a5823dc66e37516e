//! The sequence of play: the set-up, sealed orders, each turn's reports and the end.

use sandtable_core::{Audience, Outcome, Seats, Side, Step, Verdict, prose};

use crate::{
    Free,
    rules::{
        army::Id,
        check::{Change, Plan},
        event::Event,
        movement::March,
        state::{Cover, Piece, Staff, State},
        terrain::Place,
        view::View,
    },
};

impl Free {
    /// FR-4: each piece starts in its cell, or secretly somewhere in its area.
    pub(crate) fn set_up(&self, step: &mut Step<Event>) -> State {
        let mut pieces: Vec<Piece> = Vec::new();
        // Those with the least room go first, so that no friend takes their only cell.
        let mut roster: Vec<Id> = self.listed().collect();
        roster.sort_by_key(|&id| self.starts(id).len());
        for id in roster {
            let entry = self.entry(id);
            let mut vacant = self.starts(id).to_vec();
            vacant.retain(|&at| {
                let is_there = |own: &Piece| own.at == at && self.side_of(own.id) == entry.side;
                !pieces.iter().any(is_there)
            });
            let cells = if vacant.is_empty() {
                self.starts(id)
            } else {
                &vacant
            };
            let at = step.secret(entry.side.0).pick(cells);
            let mut piece = self.fresh(id, *at.expect("a piece has somewhere to start"));
            piece.strength -= entry.losses;
            pieces.push(piece);
        }
        pieces.sort_by_key(|piece| piece.id);
        let unaware = vec![Staff::default(); self.armies.len()];
        let mut state = State {
            turn: 1,
            ready: Seats::NONE,
            excused: Seats::NONE,
            pieces,
            staffs: unaware.clone(),
            overlooked: Default::default(),
        };

        for side in self.roster.sides() {
            if self.armies[side.index()].briefing.is_some() {
                step.tell(Audience::only(side.seat()), Event::Briefed(side));
            }
        }
        self.look(&mut state);
        self.debrief(&state, &unaware, &[], step);
        step.announce(Event::Began(1));
        state
    }

    /// FR-5: only a side and the umpire learn of its orders. FR-7: all learn that it is ready.
    pub(crate) fn lodge(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        let Plan { side, change } = plan;
        let staff = &mut state.staffs[side.index()];
        let mut audience = Audience::only(side.seat());
        match &change {
            Change::Route(id, _, route) => {
                staff.routes.insert(*id, route.clone());
            }
            Change::Hold(id) => {
                staff.routes.remove(id);
            }
            Change::Note(text) => staff.notes.push(text.clone()),
            Change::Erase => staff.notes.clear(),
            Change::Ready => {
                state.ready = state.ready.with(side.seat());
                audience = Audience::Everyone;
            }
        }
        step.tell(audience, Event::Lodged(side, change));

        self.run_on(state, step);
    }

    /// FR-7: plays the turn once every side that has pieces is ready.
    pub(crate) fn run_on(&self, state: &mut State, step: &mut Step<Event>) {
        let is_gone = |&side: &Side| state.standing().all(|piece| self.side_of(piece.id) != side);
        let gone: Seats = self
            .roster
            .sides()
            .filter(is_gone)
            .map(Side::seat)
            .collect();
        // An empty table would play itself to the end before the umpire could bring anything on.
        let is_empty = gone.len() == self.armies.len();
        state.excused = if is_empty { Seats::NONE } else { gone };

        let awaited = self.unready(state.turn, state.ready.union(state.excused));
        if awaited.is_empty() && !self.is_over(state.turn) {
            // To the others, an excused side is just the last to be ready.
            for seat in self.unready(state.turn, state.ready).iter() {
                step.announce(Event::Lodged(seat.side(), Change::Ready));
            }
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
        let marches = self.march(state);
        self.look(state);

        // FR-17: the umpire has the notes again, beside the contacts that they bear on.
        for (side, staff) in self.roster.sides().zip(&mut state.staffs) {
            for note in std::mem::take(&mut staff.notes) {
                step.tell(Audience::UMPIRE, Event::Wrote(side, note));
            }
        }
        for (piece, enemies) in self.contacts(state) {
            step.tell(Audience::UMPIRE, Event::Engaged(piece, enemies));
        }
        self.debrief(state, &before, &marches, step);

        state.turn += 1;
        state.ready = Seats::NONE;
        if !self.is_over(state.turn) {
            // What is in sight is dated now, so that a later look changes only what has changed.
            self.look(state);
            // FR-18: this heading is what lets an umpire hold the turn's reports.
            step.announce(Event::Began(state.turn));
        }
    }

    /// Each piece that is in contact, with its enemies.
    fn contacts(&self, state: &State) -> Vec<(Piece, Vec<Id>)> {
        let contact = |piece: &Piece| {
            let near = state.standing().filter(|e| self.in_contact(piece, e));
            let enemies: Vec<Id> = near.map(|enemy| enemy.id).collect();
            (!enemies.is_empty()).then_some((*piece, enemies))
        };
        state.standing().filter_map(contact).collect()
    }

    /// Gives each side a report of its own, which the umpire can reword without touching another's.
    fn debrief(&self, state: &State, before: &[Staff], marches: &[March], step: &mut Step<Event>) {
        let contacts = self.contacts(state);
        for side in self.roster.sides() {
            let audience = Audience::only(side.seat());
            for march in marches.iter().filter(|m| self.side_of(m.id) == side) {
                let cells = march.cells[..=march.steps].to_vec();
                let halted = cells.len() < march.cells.len();
                step.tell(
                    audience,
                    Event::Marched {
                        id: march.id,
                        cells,
                        halted,
                    },
                );
            }
            self.tell_sightings(side, &before[side.index()], state, step);
            for (piece, enemies) in contacts.iter().filter(|c| self.side_of(c.0.id) == side) {
                let sightings = &state.staffs[side.index()].sightings;
                let enemies = enemies.iter().map(|&id| (id, sightings[&id].at)).collect();
                step.tell(audience, Event::Contact(piece.id, piece.at, enemies));
            }
        }
    }

    pub(crate) fn is_over(&self, turn: u16) -> bool {
        turn > self.turns
    }

    pub(crate) fn unready(&self, turn: u16, ready: Seats) -> Seats {
        let seats = self.roster.sides().map(Side::seat);
        seats
            .filter(|&seat| !self.is_over(turn) && !ready.contains(seat))
            .collect()
    }

    /// The sides that a viewer believes the turn to be waiting for.
    pub(crate) fn awaited(&self, view: &View) -> Seats {
        self.unready(view.turn, view.ready.union(view.excused))
    }

    pub(crate) fn caption(&self, turn: u16) -> String {
        if self.is_over(turn) {
            return "The end".to_owned();
        }
        format!("Turn {turn} of {}", self.turns)
    }

    /// FR-20: the points of the places in which a side alone has a piece.
    pub(crate) fn score(&self, state: &State, side: Side) -> u16 {
        let holds = |place: &&Place| {
            let mut there = state.standing().filter(|piece| piece.at == place.at);
            there.clone().next().is_some() && there.all(|piece| self.side_of(piece.id) == side)
        };
        let held = self.country.places.iter().filter(holds);
        held.map(|place| u16::from(place.points)).sum()
    }

    pub(crate) fn verdict(&self, state: &State) -> Outcome {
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
