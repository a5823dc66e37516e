//! The sequence of play, and how the game ends.

use sandtable_core::{Chance, Outcome, Side, Verdict, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        event::Event,
        play::Play,
        unit::{Activity, Unit},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// The attacker holds every objective.
    Taken,
    /// Time ran out with the attacker in some objectives.
    Divided,
    /// Time ran out with the attacker in none.
    Held,
    /// This side has no units.
    Destroyed(Side),
}

impl Ending {
    pub fn clause(self) -> &'static str {
        match self {
            Ending::Destroyed(_) => "SI-69",
            _ => "SI-68",
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Ending::Taken => Verdict::Won(ATTACKER),
            Ending::Divided => Verdict::Drawn,
            Ending::Held => Verdict::Won(DEFENDER),
            Ending::Destroyed(side) => Verdict::Won(side.enemy()),
        }
    }
}

impl Siege {
    pub(crate) fn verdict(&self, ending: Ending) -> Outcome {
        let attackers = self.side_name(ATTACKER);
        let reason = match ending {
            Ending::Taken => format!(
                "The fortress has fallen: {attackers} took {}.",
                self.objective_names()
            ),
            Ending::Divided => {
                format!("Time is up, with only part of the fortress in the hands of {attackers}.")
            }
            Ending::Held => format!(
                "The fortress has held for {}.",
                prose::count(self.rounds, "round", "rounds")
            ),
            Ending::Destroyed(side) => format!("No unit of {} is left.", self.side_name(side)),
        };
        Outcome {
            verdict: ending.verdict(),
            reason,
        }
    }

    /// "the gate at G6 and the keep at G8".
    pub(crate) fn objective_names(&self) -> String {
        let name = |&at| format!("the {} at {at}", self.fortress.kinds[at].name());
        prose::list(self.objectives.iter().map(name), "and")
    }

    pub(crate) fn caption(&self, stage: Stage, round: u8) -> String {
        let whose = |side| prose::possessive(self.side_name(side));
        match stage {
            Stage::Planning { .. } => "Before the battle · Secret plans".to_owned(),
            Stage::Deploying(side) => format!("Before the battle · {} deployment", whose(side)),
            Stage::Turn(side) => format!("Round {round} of {} · {} turn", self.rounds, whose(side)),
            Stage::Over(_) => format!("Round {round} of {} · The battle is over", self.rounds),
        }
    }
}

impl Position<'_> {
    /// How many objectives have steady attackers in them.
    pub fn objectives_taken(self) -> usize {
        let takes = |unit: &&Unit| !unit.routed && self.siege.objectives.contains(&unit.at);
        self.board.army(ATTACKER).filter(takes).count()
    }

    /// SI-67, SI-68: whether the end of this round ends the game.
    fn ending(self) -> Option<Ending> {
        match self.objectives_taken() {
            taken if taken == self.siege.objectives.len() => Some(Ending::Taken),
            _ if self.board.round < self.siege.rounds => None,
            0 => Some(Ending::Held),
            _ => Some(Ending::Divided),
        }
    }
}

impl Play<'_, '_> {
    pub fn begin(&mut self, stage: Stage) {
        self.board.stage = stage;
        let round = self.board.round;
        self.step.announce(Event::Began { stage, round });
    }

    /// SI-18: the Start Phase.
    pub fn begin_turn(&mut self, side: Side) {
        self.begin(Stage::Turn(side));
        self.for_each_unit(|play, unit| match unit {
            _ if unit.side != side => {}
            Unit { routed: true, .. } => play.rally(unit),
            _ if play.siege.troop(&unit).rebellious => play.temper(unit),
            _ => {}
        });
    }

    /// SI-19, SI-20: on a 1, rebellious troops lose a model and are idle.
    fn temper(&mut self, unit: Unit) {
        let die = self.step.public().high_for(unit.side).d6();
        let quarrels = die == 1;
        self.step.announce(Event::Temper {
            unit,
            die,
            quarrels,
        });
        if quarrels {
            self.board[unit.id].turn = Activity::Idle;
            self.lose_models(unit.id, 1);
        }
    }

    /// SI-17: shooting and combat follow movement, and then it is the other side's turn.
    pub fn finish_turn(&mut self, side: Side) {
        self.step.surprise();
        self.shooting_phase(side);
        self.combat_phase();
        for unit in &mut self.board.units {
            unit.turn = Activity::Fresh;
        }
        if self.board.is_over() {
            return;
        }

        if side == DEFENDER {
            match self.position().ending() {
                Some(ending) => return self.end(ending),
                None => self.board.round += 1,
            }
        }
        self.begin_turn(side.enemy());
    }

    /// Ends each turn in which no unit awaits an order.
    pub fn run_on(&mut self) {
        while let Stage::Turn(side) = self.board.stage
            && self.board.awaiting(side).next().is_none()
        {
            self.finish_turn(side);
        }
    }

    /// SI-69: a side with no units loses at once. If neither has any, the attacker loses.
    pub fn settle(&mut self) {
        let is_gone = |&side: &Side| self.board.army(side).next().is_none();
        if let Some(side) = [ATTACKER, DEFENDER].into_iter().find(is_gone)
            && !self.board.is_over()
        {
            self.end(Ending::Destroyed(side));
        }
    }

    fn end(&mut self, ending: Ending) {
        self.board.stage = Stage::Over(ending);
        self.board.declared.clear();
        self.step.announce(Event::Ended(ending));
    }
}
