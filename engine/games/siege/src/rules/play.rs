//! Carries a plan out on the truth.

use sandtable_core::{Audience, BySide, Step};

use crate::{
    Siege,
    rules::{
        board::{Board, Position},
        event::Event,
        order::Plan,
        unit::{Unit, UnitId},
        view::{Secrets, State},
    },
};

/// The truth while one step of the game is carried out.
pub struct Play<'a, 'luck> {
    pub siege: &'a Siege,
    pub board: &'a mut Board,
    pub secrets: &'a mut BySide<Secrets>,
    pub step: &'a mut Step<'luck, Event>,
}

impl<'a, 'luck> Play<'a, 'luck> {
    pub fn new(siege: &'a Siege, state: &'a mut State, step: &'a mut Step<'luck, Event>) -> Self {
        Play {
            siege,
            board: &mut state.board,
            secrets: &mut state.secrets,
            step,
        }
    }

    pub fn position(&self) -> Position<'_> {
        self.siege.position(self.board)
    }

    /// Does something for each unit in number order, as it stands when reached, until the game ends.
    pub fn for_each_unit(&mut self, mut act: impl FnMut(&mut Self, Unit)) {
        for place in 0..self.board.units.len() {
            let unit = self.board.units[place];
            if unit.is_alive() && !self.board.is_over() {
                act(self, unit);
                self.settle();
            }
        }
    }

    pub fn carry_out(&mut self, plan: Plan) {
        match plan {
            Plan::Commit(commitment) => self.commit(commitment),
            Plan::Rally(at) => self.choose_rally(at),
            Plan::Place { unit, to } => self.place(unit, to),
            Plan::Equip { unit, gear, from } => self.equip(unit, gear, from),
            Plan::Stances(units, stance) => self.deploy_stances(&units, stance),
            Plan::Deployed(side) => self.finish_deploying(side),
            Plan::Command { command, path, .. } => self.command(command, path),
            Plan::Target { unit, target } => self.prefer(unit, target),
            Plan::End(side) => self.finish_turn(side),
        }
        self.run_on();
    }

    /// SI-74: only the owner hears of a preferred target.
    fn prefer(&mut self, id: UnitId, target: Option<UnitId>) {
        let unit = self.board[id];
        let targets = &mut self.secrets[unit.side].targets;
        targets.retain(|&(shooter, _)| shooter != id);
        targets.extend(target.map(|target| (id, target)));
        targets.sort_unstable();

        let target = target.map(|target| self.board[target]);
        let owner = Audience::only(unit.side.seat());
        self.step.tell(owner, Event::Preferred { unit, target });
    }
}
