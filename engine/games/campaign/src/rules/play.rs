//! The sequence of play: sealed orders, the marches, the battles, and the end of each round.

use std::cmp::Reverse;

use sandtable_core::{Audience, Outcome, Seats, Side, Step, Verdict, prose};

use crate::{
    Campaign,
    rules::{
        check::Plan,
        event::{Event, Note},
        order::Order,
        state::{Battle, Common, Faction, Phase, Stance, State, Toil, WHOLE},
    },
};

impl Campaign {
    pub(crate) fn set_up(&self, step: &mut Step<Event>) -> State {
        let mut state = State {
            common: Common {
                round: 1,
                phase: Phase::Marches,
                ready: Seats::NONE,
                out: Seats::NONE,
                owners: self.places.iter().map(|place| place.owner).collect(),
                points: vec![0; self.houses.len()],
                allies: vec![Seats::NONE; self.houses.len()],
                battlefields: Vec::new(),
            },
            factions: self.houses.iter().map(|it| it.start.clone()).collect(),
            battles: Vec::new(),
            meetings: Vec::new(),
            trails: Vec::new(),
            refusals: Vec::new(),
        };
        for side in self.sides() {
            if self.houses[side.index()].briefing.is_some() {
                step.tell(Audience::only(side.seat()), Event::Briefed(side));
            }
        }
        self.scout(&mut state, step);
        step.announce(Event::Began(1, Phase::Marches));
        state
    }

    pub(crate) fn awaited(&self, common: &Common, battles: &[Battle]) -> Seats {
        let done = common.ready.union(common.out);
        match common.phase {
            Phase::Marches => (self.sides().map(Side::seat))
                .filter(|&seat| !done.contains(seat))
                .collect(),
            _ => (battles.iter().map(Battle::awaited)).fold(Seats::NONE, Seats::union),
        }
    }

    pub(crate) fn carry_out(&self, state: &mut State, plan: Plan, step: &mut Step<Event>) {
        let side = plan.side;
        match plan.order {
            Order::Ready => state.common.ready = state.common.ready.with(side.seat()),
            Order::Ally(other) => {
                state[side].offers = state[side].offers.with(other.seat());
                state[other].suitors = state[other].suitors.with(side.seat());
                let both = Seats::from(side.seat()).with(other.seat());
                step.tell(Audience::Only(both), Event::Offered(side, other));
            }
            order if order.battle().is_some() => self.arrange(state, side, order, step),
            _ => {
                let note = self.lodge(&mut state[side], plan);
                step.tell(Audience::only(side.seat()), Event::Noted(side, note));
            }
        }
        self.run_on(state, step);
    }

    /// CA-7: a sealed order changes nothing that another faction knows.
    fn lodge(&self, faction: &mut Faction, plan: Plan) -> Note {
        match plan.order {
            Order::March(number, _) => {
                let army = faction.army_mut(number);
                let goal = *plan.route.last().expect("a march goes somewhere");
                (army.route, army.is_ordered) = (plan.route, true);
                if army.stance == Stance::Garrison {
                    army.stance = Stance::Engage;
                }
                Note::Bound(army.name.clone(), goal, self.rounds_of(army, &army.route))
            }
            Order::Halt(number) => {
                let army = faction.army_mut(number);
                (army.route, army.is_ordered) = (Vec::new(), true);
                Note::Halts(army.name.clone())
            }
            Order::Stand(number, stance) => faction.stand(number, stance),
            Order::Split(pieces, to) => faction.split(pieces, to),
            Order::Leave(pieces) => self.leave(faction, pieces),
            Order::Merge(from, to) => {
                let pieces = faction.army_mut(from).piece_names();
                faction.split(pieces, Some(to))
            }
            Order::Recruit(troop, place) => {
                let at = self.places[place].at;
                let piece = self.raise(plan.side, faction, troop, at);
                faction.treasury -= u16::from(self.troop(&piece).cost);
                let name = piece.name.clone();
                Note::Recruited(name, faction.enlist(piece, at), faction.treasury)
            }
            Order::Break(other) => {
                faction.breaks = faction.breaks.with(other.seat());
                Note::Breaks(other)
            }
            _ => unreachable!("other orders are not sealed"),
        }
    }

    /// Plays on until a faction must decide something, or a battle must be fought.
    pub(crate) fn run_on(&self, state: &mut State, step: &mut Step<Event>) {
        if state.common.phase == Phase::Marches {
            if !self.awaited(&state.common, &[]).is_empty() {
                return;
            }
            self.seal_alliances(state, step);
            let steps = self.march(state, step);
            self.meet(state, &steps, step);
            state.common.phase = Phase::Battles;
        }
        while state.common.phase == Phase::Battles && state.battles.is_empty() {
            if !self.open_battles(state, step) {
                self.end_round(state, step);
            } else if !self.is_hosted {
                self.fight_all(state, step);
            }
        }
    }

    /// CA-13: two factions that have each offered the other an alliance have one.
    fn seal_alliances(&self, state: &mut State, step: &mut Step<Event>) {
        for side in self.sides() {
            let faction = &mut state.factions[side.index()];
            let (offers, suitors) = (faction.offers, faction.suitors);
            for seat in offers.iter().filter(|&seat| suitors.contains(seat)) {
                (faction.offers, faction.suitors) =
                    (faction.offers.without(seat), faction.suitors.without(seat));
                let allies = &mut state.common.allies[side.index()];
                *allies = allies.with(seat);
                if side < seat.side() {
                    step.announce(Event::Allied(side, seat.side()));
                }
            }
        }
    }

    /// CA-13: a break takes effect only now, so an ally always has a round's warning.
    fn break_alliances(&self, state: &mut State, step: &mut Step<Event>) {
        for side in self.sides() {
            for seat in std::mem::take(&mut state[side].breaks).iter() {
                let other = seat.side();
                if !state.common.are_foes(side, other) {
                    step.announce(Event::Broke(side, other));
                }
                state[side].offers = state[side].offers.without(seat);
                state[other].suitors = state[other].suitors.without(side.seat());
                let allies = &mut state.common.allies;
                allies[side.index()] = allies[side.index()].without(seat);
                allies[other.index()] = allies[other.index()].without(side.seat());
            }
        }
    }

    /// CA-26: a place goes to the faction with most pieces in it, if none of their foes is there.
    fn take_places(&self, state: &mut State, step: &mut Step<Event>) {
        let mut taken = Vec::new();
        for (number, place) in self.places.iter().enumerate() {
            let owner = state.common.owners[number];
            let size = |side: Side| {
                let armies = state[side].armies.iter();
                let there = armies.filter(|it| it.at == place.at && it.toil != Toil::FellBack);
                there.map(|army| army.pieces.len()).sum::<usize>()
            };
            let takes = |&side: &Side| {
                owner.is_none_or(|owner| state.common.are_foes(side, owner))
                    && state.enemies_of(side).all(|at| at != place.at)
                    && self.sides().all(|it| it == side || size(it) < size(side))
            };
            taken.extend(self.sides().find(takes).map(|side| (number, side, owner)));
        }
        for &(place, side, _) in &taken {
            state.common.owners[place] = Some(side);
        }
        if !taken.is_empty() {
            step.announce(Event::Taken(taken));
        }
    }

    /// CA-25: an army that neither marched nor fought recovers, and twice as fast in its own place.
    fn rest(&self, state: &mut State, side: Side) {
        for army in &mut state.factions[side.index()].armies {
            let owner = self
                .place_at(army.at)
                .and_then(|it| state.common.owners[it]);
            let gain = match (army.toil, owner == Some(side)) {
                (Toil::Rested, true) => self.rest * 2,
                (Toil::Rested, false) => self.rest,
                _ => 0,
            };
            for piece in &mut army.pieces {
                piece.strength = piece.strength.saturating_add(gain).min(WHOLE);
            }
            (army.toil, army.is_ordered) = (Toil::Rested, false);
        }
    }

    pub(crate) fn income(&self, common: &Common, side: Side) -> u16 {
        let places = common.holdings(side);
        places.map(|it| u16::from(self.places[it].income)).sum()
    }

    /// The points that a faction's places score in a round.
    pub(crate) fn worth(&self, common: &Common, side: Side) -> u32 {
        let places = common.holdings(side);
        places.map(|it| u32::from(self.places[it].points)).sum()
    }

    fn end_round(&self, state: &mut State, step: &mut Step<Event>) {
        self.take_places(state, step);
        self.break_alliances(state, step);
        for side in self.sides() {
            self.rest(state, side);
            // CA-27.
            state.common.points[side.index()] += self.worth(&state.common, side);
            // CA-28.
            let has_nothing =
                state[side].armies.is_empty() && state.common.holdings(side).count() == 0;
            if has_nothing && !state.common.out.contains(side.seat()) {
                state.common.out = state.common.out.with(side.seat());
                step.announce(Event::Out(side));
            }
        }
        let common = &mut state.common;
        step.announce(Event::Scored(common.round, common.points.clone()));
        let is_empty = common.out.len() == self.houses.len();
        if common.round == self.rounds || is_empty || !self.conquerors(state).is_empty() {
            state.common.phase = Phase::Over;
            return;
        }

        for side in self.sides() {
            let income = self.income(&state.common, side);
            state[side].treasury = state[side].treasury.saturating_add(income);
            if income > 0 {
                let paid = Event::Paid(side, income, state[side].treasury);
                step.tell(Audience::only(side.seat()), paid);
            }
        }
        self.scout(state, step);
        let common = &mut state.common;
        (common.round, common.phase, common.ready) =
            (common.round + 1, Phase::Marches, Seats::NONE);
        step.announce(Event::Began(common.round, Phase::Marches));
    }

    /// CA-29: the one faction that is left, or those that own every place between them and are all
    /// allies, as long as they have someone to have conquered.
    fn conquerors(&self, state: &State) -> Vec<Side> {
        let common = &state.common;
        let left = self.sides().filter(|it| !common.out.contains(it.seat()));
        if left.clone().count() == 1 {
            return left.collect();
        }
        let owners: Vec<Side> = left.filter(|&it| common.holdings(it).count() > 0).collect();
        let is_at_peace = |&one: &Side| owners.iter().all(|&other| !common.are_foes(one, other));
        let is_conquest = common.owners.iter().all(Option::is_some)
            && owners.len() < self.houses.len()
            && owners.iter().all(is_at_peace);
        if is_conquest { owners } else { Vec::new() }
    }

    /// CA-29: of the conquerors or else of all, the one with most points, and then the best places.
    pub(crate) fn verdict(&self, state: &State) -> Outcome {
        let (common, conquerors) = (&state.common, self.conquerors(state));
        let standing = |side: Side| (common.points[side.index()], self.worth(common, side));
        let mut sides: Vec<Side> = self.sides().collect();
        sides.sort_by_key(|&side| Reverse(standing(side)));
        let tally = self.standings(&common.points);

        let mut reason = "The last round has been played.".to_owned();
        if !conquerors.is_empty() {
            let names = prose::list(conquerors.iter().map(|&side| self.name(side)), "and");
            reason = format!("The country has fallen to {names}.");
            sides.retain(|side| conquerors.contains(side));
        }
        let verdict = match sides[..] {
            [first, second, ..] if standing(first) == standing(second) => Verdict::Drawn,
            _ => Verdict::Won(sides[0]),
        };
        let battles = prose::count(common.battlefields.len(), "battle", "battles");
        Outcome {
            verdict,
            reason: format!("{reason} Points after {battles}: {tally}."),
        }
    }
}
