//! Objectives, and the ways in which a battle ends.

use std::cmp::Ordering;

use sandtable_core::{BySide, Outcome, PieceId, Point, Side, Verdict, prose, roster::Label};
use serde::{Deserialize, Serialize};

use crate::{
    Battle,
    rules::{
        board::{Board, Place},
        event::Event,
        play::Play,
        position::Position,
        routes::Route,
        terrain::Battlefield,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// BA-105: a point each turn for having more units in the area.
    Score { target: Option<u8> },
    /// BA-108: more units in the area after the last turn.
    Occupy { only: Option<Side> },
    /// BA-111: one unit must reach the area alive.
    Escape { runner: Label },
}

#[derive(Debug)]
pub struct Objective {
    pub name: String,
    pub condition: Condition,
    pub area: Vec<Point>,
    pub middle: Point,
    pub route: Route,
    /// The routes by each bridge or ford.
    pub detours: Vec<Route>,
}

impl Objective {
    pub fn new(
        name: String,
        condition: Condition,
        area: Vec<Point>,
        field: &Battlefield,
    ) -> Option<Objective> {
        let sum =
            |part: fn(&Point) -> i16| area.iter().map(|point| i32::from(part(point))).sum::<i32>();
        let mean = |part| (sum(part) / area.len().max(1) as i32) as i16;
        let centre = Point::new(mean(|point| point.x), mean(|point| point.y));

        Some(Objective {
            name,
            condition,
            middle: *area.iter().min_by_key(|point| point.d2(centre))?,
            route: Route::shortest(field, &area),
            detours: Route::by_each_crossing(field, &area),
            area,
        })
    }

    pub fn contains(&self, point: Point) -> bool {
        self.route.fifths_from(point) == 0
    }

    /// How far a unit must march to get there.
    pub fn inches_from(&self, point: Point) -> f32 {
        self.route.inches_from(point)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Destroyed,
    Conceded,
    Points,
    Occupied,
    Escaped(Label),
    RunnerLost(Label),
    Time,
}

/// The side with the greater number.
fn leader(BySide([first, second]): BySide<u8>) -> Option<Side> {
    match first.cmp(&second) {
        Ordering::Greater => Some(Side(0)),
        Ordering::Less => Some(Side(1)),
        Ordering::Equal => None,
    }
}

impl Position<'_> {
    /// How many units each side has in the objective.
    fn holders(self, objective: &Objective) -> BySide<u8> {
        BySide::from_fn(|side| {
            let inside = self
                .board
                .on_table(side)
                .filter(|&id| objective.contains(self.at(id)));
            inside.count() as u8
        })
    }

    /// The unit that must escape, if the scenario has one.
    pub fn runner(self) -> Option<PieceId> {
        self.board.ids().find(|&id| self.is_runner(id))
    }

    pub fn is_runner(self, id: PieceId) -> bool {
        let runner = self.board[id].label;
        let objective = self.rules.objective.as_ref();
        objective.is_some_and(|objective| objective.condition == Condition::Escape { runner })
    }
}

impl Play<'_, '_> {
    pub fn finish(&mut self, winner: Option<Side>, cause: Cause) {
        self.board.ending.get_or_insert(Ending { winner, cause });
    }

    /// Takes a unit off the table. BA-26, BA-111: that may lose the game at once.
    pub fn lose(&mut self, id: PieceId) {
        self.board[id].place = Place::Lost;
        let unit = self.board[id];
        if self.position().runner() == Some(id) {
            self.finish(Some(unit.side.enemy()), Cause::RunnerLost(unit.label));
        } else if self.board.left(unit.side) == 0 {
            self.finish(Some(unit.side.enemy()), Cause::Destroyed);
        }
    }

    /// BA-111: judges a unit that has just ended a move.
    pub fn check_escape(&mut self, id: PieceId) {
        let (position, unit) = (self.position(), self.board[id]);
        let is_there = |objective: &Objective| objective.contains(unit.stance.at);
        if self.rules.objective.as_ref().is_some_and(is_there)
            && position.runner() == Some(id)
            && !position.is_engaged(id)
        {
            self.finish(Some(unit.side), Cause::Escaped(unit.label));
        }
    }

    /// BA-20, BA-26: judges the objective at the end of a turn, and the game after its last.
    pub fn judge_turn(&mut self) {
        let is_last = self.board.turn == self.rules.turns;
        if let Some(objective) = &self.rules.objective {
            let holders = self.position().holders(objective);
            match (objective.condition, leader(holders)) {
                (Condition::Score { target }, holder) => self.score(holder, target, is_last),
                (Condition::Occupy { only }, Some(holder))
                    if is_last && only != Some(holder.enemy()) =>
                {
                    self.finish(Some(holder), Cause::Occupied);
                }
                _ => {}
            }
        }
        if is_last {
            self.finish(self.rules.undecided, Cause::Time);
        }
    }

    fn score(&mut self, holder: Option<Side>, target: Option<u8>, is_last: bool) {
        if let Some(side) = holder {
            self.board.scores[side] += 1;
            let scores = self.board.scores;
            self.step.announce(Event::Scored { side, scores });
        }
        if let Some(side) = leader(self.board.scores)
            && (is_last || target == Some(self.board.scores[side]))
        {
            self.finish(Some(side), Cause::Points);
        }
    }
}

impl Battle {
    pub(crate) fn objective_name(&self) -> &str {
        self.objective
            .as_ref()
            .map_or("the field", |objective| &objective.name)
    }

    pub(crate) fn result(&self, board: &Board) -> Option<Outcome> {
        let Ending { winner, cause } = board.ending?;
        let side = winner.unwrap_or(Side(0));
        let (won, lost) = (
            self.roster.side_name(side),
            self.roster.side_name(side.enemy()),
        );
        let (place, turn) = (self.objective_name(), board.turn);
        let reason = match cause {
            Cause::Destroyed => format!("{} last unit is gone.", prose::possessive(lost)),
            Cause::Conceded => format!(
                "{} army has lost heart and quit the field.",
                prose::possessive(lost)
            ),
            Cause::Points => {
                let [ours, theirs] = [side, side.enemy()].map(|side| board.scores[side]);
                format!("{won} held {place} the longer, and won {ours}–{theirs}.")
            }
            Cause::Occupied => format!("{won} had more units in {place} after turn {turn}."),
            Cause::Escaped(runner) => format!("{} reached {place}.", self.roster.title(runner)),
            Cause::RunnerLost(runner) => {
                format!("{} never reached {place}.", self.roster.title(runner))
            }
            Cause::Time if winner.is_some() => format!("{won} held out to the end of turn {turn}."),
            Cause::Time => format!("Night fell after turn {turn}, with the battle undecided."),
        };
        Some(Outcome {
            verdict: winner.map_or(Verdict::Drawn, Verdict::Won),
            reason,
        })
    }

    /// How a side wins, in a sentence.
    pub(crate) fn aim_of(&self, side: Side) -> String {
        let (place, turns) = (self.objective_name(), self.turns);
        let condition = self.objective.as_ref().map(|objective| objective.condition);
        match condition {
            Some(Condition::Score { target }) => {
                let goal = target.map_or("the higher score wins".into(), |points| {
                    format!("the first to {points} wins")
                });
                format!(
                    "Once both sides have moved, whoever has more units at {place} scores a point: {goal}."
                )
            }
            Some(Condition::Occupy { only }) if only == Some(side.enemy()) => {
                format!("Have at least as many units in {place} as the enemy after turn {turns}.")
            }
            Some(Condition::Occupy { .. }) => {
                format!("Have more units in {place} than the enemy after turn {turns}.")
            }
            Some(Condition::Escape { runner }) if self.roster.entry(runner).side == side => {
                format!(
                    "Get {} to {place}, out of melee, by turn {turns}.",
                    self.roster.name(runner)
                )
            }
            Some(Condition::Escape { runner }) => {
                format!(
                    "Destroy {}, or bar the way to {place} until turn {turns} ends.",
                    self.roster.title(runner)
                )
            }
            None => format!("Break the enemy army by turn {turns}."),
        }
    }
}
