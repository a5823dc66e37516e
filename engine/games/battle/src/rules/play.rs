//! The sequence of play: carries out an order, and runs on until a player has a choice.

use sandtable_core::{Audience, Chance, PieceId, Side, Step};

use crate::{
    Battle,
    rules::{
        board::{Board, Deed, Deeds, Stage},
        event::Event,
        hitch::{Hitch, Ruled, require},
        order::Action,
        position::Position,
    },
};

/// A board being changed by the rules.
pub struct Play<'a, 's> {
    pub rules: &'a Battle,
    pub board: &'a mut Board,
    pub step: &'a mut Step<'s, Event>,
}

/// BA-67: how many units a side may activate on a die.
fn activations(die: u8) -> u8 {
    match die {
        1 => 3,
        6 => 5,
        _ => 4,
    }
}

impl Position<'_> {
    /// Whether a unit may move, shoot, cast or command.
    pub fn can_act(self, id: PieceId) -> bool {
        let helps =
            |friend| self.can_rally(id, friend).is_ok() || self.can_heal(id, friend).is_ok();
        self.errand(id).is_ok()
            || self.enemies(id).any(|enemy| self.shot(id, enemy).is_ok())
            || self.can_order(id).is_ok()
            || self.board.on_table(self.side(id)).any(helps)
    }

    /// BA-38: whether a unit may yet choose which enemy to turn to.
    pub fn is_turning(self, id: PieceId) -> bool {
        self.board.stage == Stage::Facing && self.must_turn(id)
    }

    /// BA-101: whether anything is left to choose. The order of strikes matters only when one of
    /// them has a choice of target.
    fn has_choice(self) -> bool {
        let chooses =
            |id| self.can_act(id) || self.is_turning(id) || self.strikeable(id).count() > 1;
        self.board.pending.is_some() || self.board.roster(self.board.active).any(chooses)
    }
}

impl Play<'_, '_> {
    pub fn position(&self) -> Position<'_> {
        self.rules.read(self.board)
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Move { units, aim, facing } => self.each(&units, "move", |play, id| {
                let errand = play.position().can_march(id, aim, true)?;
                play.march(id, errand, aim, facing);
                Ok(())
            }),
            Action::Shoot { units, target } => self.each(&units, "shoot", |play, id| {
                play.shoot(id, target, play.position().shot(id, target)?);
                Ok(())
            }),
            Action::Roll { unit, entry } => {
                if let Ok(errand) = self.position().errand(unit) {
                    self.roll(unit, errand, entry);
                }
            }
            Action::Turn { unit, enemy } => self.turn_to(unit, enemy),
            Action::Heal { caster, target } => self.heal(caster, target),
            Action::Rally { general, target } => self.rally(general, target),
            Action::Command { general } => self.give_order(general),
            Action::Pick(units) => self.pick(units),
            Action::Stay => self.stay(),
            Action::Strike { unit, target } => self.strike(unit, target),
            Action::End => self.end_player_turn(),
        }
        self.run_on();
    }

    /// BA-113: has each unit of a group act in turn, skipping those that cannot.
    fn each(
        &mut self,
        units: &[PieceId],
        verb: &str,
        mut act: impl FnMut(&mut Self, PieceId) -> Ruled,
    ) {
        let group = self.position().group(units);
        for id in group {
            let is_listed = units.len() == 1 || self.position().is_on_table(id);
            let obeyed = require(is_listed, Hitch::Absent(id)).and_then(|()| act(self, id));
            if let (Err(hitch), true) = (obeyed, self.step.is_heard()) {
                let owner = Audience::only(self.board[id].side.seat());
                let why = self.position().refusal(id, verb, hitch);
                self.step.tell(owner, Event::Skipped(why));
            }
            if self.board.ending.is_some() {
                return;
            }
            self.test_ordered();
        }
    }

    /// Makes every choice that is forced, through as many player turns as that takes.
    pub fn run_on(&mut self) {
        while self.board.ending.is_none() {
            self.test_ordered();
            if self.position().has_choice() {
                return;
            }
            self.end_player_turn();
        }
    }

    /// BA-70: notes a unit's deed, and spends an activation if it is the unit's first.
    pub fn activate(&mut self, id: PieceId, deed: Deed) {
        if !self.board[id].deeds.has(Deed::Activated) {
            self.board.activations = self.board.activations.map(|left| left - 1);
        }
        self.board[id].deeds.add(Deed::Activated);
        self.board[id].deeds.add(deed);
    }

    /// BA-23: goes on to a step. The open choices of earlier ones take their defaults.
    pub fn open(&mut self, stage: Stage) {
        if self.board.stage == Stage::Facing {
            self.turn_about(|_| true);
        }
        if stage > Stage::Moves {
            self.stay();
            self.board.ordered.clear();
        }
        self.board.stage = stage;
    }

    /// BA-38, BA-101: turns the units that must, if `is_settled` by their number of opponents.
    fn turn_about(&mut self, is_settled: impl Fn(usize) -> bool) {
        for id in self.board.ids() {
            let position = self.position();
            if position.side(id) == self.board.active
                && position.must_turn(id)
                && is_settled(position.opponents(id).count())
                && let Some(enemy) = position.most_damaged(position.opponents(id))
            {
                self.turn_to(id, enemy);
            }
        }
    }

    fn turn_to(&mut self, id: PieceId, enemy: PieceId) {
        let enemy = self.board[enemy];
        self.board[id].stance = self.board[id].stance.facing_toward(enemy.stance.at);
        self.step.announce(Event::Turned {
            unit: self.board[id],
            enemy,
        });
    }

    /// BA-22: steps 1 and 2.
    pub fn begin_player_turn(&mut self, side: Side) {
        self.board.turn += u8::from(side == self.rules.first);
        self.board.active = side;
        self.board.stage = Stage::Facing;
        for unit in &mut self.board.units {
            unit.deeds = Deeds::default();
        }
        let turn = self.board.turn;
        self.step.announce(Event::Turn { turn, side });

        if self.rules.on.activation {
            let die = self.step.public().high_for(side).d6();
            let limit = activations(die);
            self.board.activations = Some(limit);
            self.step.announce(Event::Activations { side, die, limit });
        }
        self.turn_about(|opponents| opponents == 1);
    }

    /// BA-101: applies the defaults, makes the remaining strikes and resolves steps 6 to 8.
    fn end_player_turn(&mut self) {
        let side = self.board.active;
        self.open(Stage::Melee);
        for id in self.board.ids() {
            if self.board[id].side == side
                && self.board.ending.is_none()
                && let Some(target) = self.position().default_target(id)
            {
                self.strike(id, target);
            }
        }

        if self.board.ending.is_none() {
            self.count_the_cost();
        }
        if self.board.ending.is_none() && side != self.rules.first {
            self.judge_turn();
        }
        if self.board.ending.is_none() {
            self.step.surprise();
            self.begin_player_turn(side.enemy());
        }
    }
}
