//! Carries out each part of an activation.

use sandtable_core::{Bar, Dir, PieceId, Point};

use crate::rules::{
    dice::Modifier,
    event::{Event, Gait, Missile},
    flight::Manoeuvre,
    order::{Action, Deed, March},
    play::Play,
    state::{Activation, Done, Flag},
    troops::{Spell, Units},
};

impl Play<'_, '_> {
    pub fn activation(&mut self) -> Option<&mut Activation> {
        self.state.sequence.activation.as_mut()
    }

    pub fn note(&mut self, done: Done) {
        if let Some(open) = self.activation() {
            open.done.add(done);
        }
    }

    pub fn act(&mut self, action: Action) {
        let id = action.activation.unit;
        let side = self.rules[id].side;
        let seen = self.rules.seen(self.state, side.index());
        if self.activation().is_none_or(|open| open.unit != id) {
            self.close_activation();
            self.state.sequence.used += 1;
            self.flag(id, Flag::Activated, true);
        }
        self.state.sequence.activation = Some(action.activation);

        let turn = action.face.filter(|_| action.march.is_none());
        let arrived = match action.march {
            Some(march) => self.march(id, march, action.face),
            None => self.fly(id, &action.flight),
        };
        self.report_contacts(side, seen);
        if let Some(dir) = turn.filter(|&dir| dir != self.unit(id).facing) {
            self.state.field[id].facing = dir;
            if action.deed.is_none() {
                self.tell(id, Event::Turned(id, dir));
            }
        }
        match action.deed {
            Some(deed) if arrived => self.perform(id, deed),
            Some(_) if !self.unit(id).is_gone() => {
                self.lapse(id, None, Bar("HA-118", "it was stopped on the way."));
            }
            _ => {}
        }

        // HA-81: a Mage may still throw when all else is done.
        let board = self.board();
        let can_throw = self.rules[id].kind.is_troops() || self.rules[id].kind.is_character();
        let can_throw = can_throw
            && board
                .companions(id)
                .with(id, true)
                .iter()
                .any(|mage| board.may_cast(mage, Spell::Fireball).is_ok());
        self.state
            .sequence
            .activation
            .take_if(|open| open.done.has(Done::Over) && !can_throw);
    }

    /// HA-92: a flier that has not yet flown holds its position.
    pub fn close_activation(&mut self) {
        if let Some(open) = &self.state.sequence.activation
            && open
                .flight
                .is_some_and(|flight| flight.is_airborne() && !flight.flown)
        {
            self.fly(open.unit, &[Manoeuvre::Hold]);
        }
        self.state.sequence.activation = None;
    }

    fn perform(&mut self, id: PieceId, deed: Deed) {
        match deed {
            Deed::Shoot(target, modifiers) => {
                let [from, to] = [id, target].map(|id| self.unit(id).at());
                if from
                    .zip(to)
                    .is_some_and(|(from, to)| self.rules.distance(from, to) <= 1)
                {
                    self.note(Done::ShotAdjacent);
                }
                let missile = match (
                    self.rules[id].kind.is_flier(),
                    self.unit(target).is(Flag::Airborne),
                ) {
                    (true, _) => Missile::Rider,
                    (false, true) => Missile::Skyward,
                    (false, false) => Missile::Volley,
                };
                self.spend_shot(id, modifiers.has(Modifier::Still));
                self.shoot(id, target, missile, modifiers);
            }
            Deed::Melee(target) => self.attack(id, target),
            Deed::Advance(area) => self.advance(id, area),
            // HA-42: having tried, it does nothing else this turn.
            Deed::Recover => {
                let passed = self.nerve_test(id, true);
                self.flag(id, Flag::Petrified, !passed);
                self.scored.put(id, passed);
                self.spend_shot(id, true);
                self.note(Done::Over);
            }
            Deed::Fireball {
                mage,
                target,
                modifiers,
            } => {
                if self.rules[mage].mount.is_none() {
                    self.flag(mage, Flag::Activated, true);
                    self.note(Done::Over);
                }
                if let Some(effect) = self.cast(mage, Spell::Fireball, target, modifiers) {
                    self.take_effect(effect);
                }
            }
            Deed::Swoop(target) => self.swoop(id, target),
            Deed::Breathe(target) => self.breathe(id, target),
            Deed::Terrify(target) => self.terrify(id, target),
            Deed::Rescue(character) => self.rescue(id, character),
            Deed::Search(area) => {
                if let Some(from) = self.unit(id).at() {
                    self.search(id, from, area);
                }
            }
        }
    }

    /// HA-20: the characters who go along, which counts as their own activation.
    fn take_escort(&mut self, id: PieceId) -> Units {
        let present = self.board().companions(id);
        let escort = self
            .activation()
            .map(|open| open.escort.and(present))
            .unwrap_or_default();
        escort
            .iter()
            .for_each(|character| self.flag(character, Flag::Activated, true));
        escort
    }

    /// Makes a move, as far as the truth allows. Says whether it went as planned.
    fn march(
        &mut self,
        id: PieceId,
        March { mut path, spare }: March,
        facing: Option<Dir>,
    ) -> bool {
        let (side, planned) = (self.rules[id].side, path.len());
        self.note(Done::Marched);
        if spare == 0 {
            self.note(Done::Spent);
        }

        // HA-118: an enemy that was not seen may stop it short, even in an area where it cannot stay.
        let board = self.board();
        let stop = path
            .iter()
            .position(|&area| board.halts(id, area))
            .unwrap_or(planned - 1);
        let blocker = board
            .foes_beside(side, path[stop])
            .next()
            .filter(|_| !board.has_room(id, path[stop]));
        path.truncate(stop + 1);
        while path.pop_if(|area| !board.has_room(id, *area)).is_some() {}
        let arrived = path.len() == planned;

        self.tread(id, &path, facing.filter(|_| arrived), Gait::March);
        if let Some((by, at)) = blocker {
            self.run_into(id, by, at);
        }
        if !arrived {
            self.step.surprise();
        }
        arrived && self.activation().is_some()
    }

    /// HA-35 and HA-36.
    fn advance(&mut self, id: PieceId, area: Point) {
        self.note(Done::Advanced);
        self.tread(id, &[area], None, Gait::Advance);
        if let Some(open) = self.activation() {
            open.vacated = None;
            open.done.put(Done::Over, open.done.has(Done::FoughtAgain));
        }
    }

    /// Takes a unit along a path of its own choosing, and faces it as HA-24 requires.
    fn tread(&mut self, id: PieceId, path: &[Point], facing: Option<Dir>, gait: Gait) {
        let (Some(mut from), Some(&end)) = (self.unit(id).at(), path.last()) else {
            return;
        };
        let (escort, mut trail) = (self.take_escort(id), self.trail(id));
        for &to in path {
            self.state.field[id].facing =
                self.rules.edge_to(from, to).unwrap_or(self.unit(id).facing);
            self.shift(id, escort, to, &mut trail);
            from = to;
        }
        self.tell_move(id, escort, gait, &trail);

        let (board, heading) = (self.board(), self.unit(id).facing);
        let is_legal = |&dir: &Dir| board.may_face_after(id, end, heading, dir).is_ok();
        let forced = if board.is_engaged(self.rules[id].side, end) {
            board.usual_facing(id, end, heading)
        } else {
            heading
        };
        self.state.field[id].facing = facing.filter(is_legal).unwrap_or(forced);

        // HA-74.
        if self.board().is_misty(end) {
            self.state.sequence.activation = None;
            self.step.surprise();
            self.wander(id);
        }
    }
}
