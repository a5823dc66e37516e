//! Scoring, and who has won.

use std::cmp::Ordering;

use sandtable_core::{Outcome, PieceId, Point, Side, Verdict, prose};

use crate::{
    Squads,
    rules::{area::within, board::Board},
};

/// SQ-80: how near an objective infantry must be to claim it.
pub const OBJECTIVE_RANGE: u8 = 2;

impl Squads {
    pub(crate) fn is_wiped_out(&self, board: &Board, side: Side) -> bool {
        !self[side]
            .units
            .iter()
            .any(|&unit| self.is_alive(board, unit))
    }

    /// SQ-80: only unbroken infantry claim an objective, and (SQ-63) not passengers.
    pub(crate) fn claims(&self, board: &Board, unit: PieceId, objective: Point) -> bool {
        let mut figures = self.living(board, unit);
        !(self[unit].is_vehicle() || board[unit].broken || board[unit].aboard)
            && figures.any(|figure| within(board[figure].at, objective, OBJECTIVE_RANGE))
    }

    pub(crate) fn is_claimed(&self, board: &Board, side: Side, objective: Point) -> bool {
        let mut units = self[side].units.iter();
        units.any(|&unit| self.claims(board, unit, objective))
    }

    /// The side that claims an objective, if the other does not.
    pub(crate) fn holder(&self, board: &Board, objective: Point) -> Option<Side> {
        let claims = |side: Side| self.is_claimed(board, side, objective);
        Side::BOTH
            .into_iter()
            .find(|&side| claims(side) && !claims(side.enemy()))
    }

    /// SQ-80: what the enemy scores for removing or wrecking a unit.
    pub(crate) fn bounty(&self, board: &Board, unit: PieceId) -> u16 {
        let commands = board.commanders.0.contains(&Some(unit));
        u16::from(self.scoring.unit) + u16::from(commands) * u16::from(self.scoring.commander)
    }

    /// What a side has scored for the enemy's units.
    pub(crate) fn bounties(&self, board: &Board, side: Side) -> u16 {
        let units = self[side.enemy()].units.iter();
        let lost = units.filter(|&&unit| !self.is_alive(board, unit));
        lost.map(|&unit| self.bounty(board, unit)).sum()
    }

    /// SQ-80: each side's score if the game ended now.
    pub(crate) fn scores(&self, board: &Board) -> [u16; 2] {
        let mut scores = Side::BOTH.map(|side| self.bounties(board, side));
        for side in self
            .terrain
            .objectives
            .iter()
            .filter_map(|&at| self.holder(board, at))
        {
            scores[side.index()] += u16::from(self.scoring.objective);
        }
        scores
    }

    /// SQ-80: if just one side has no units, it loses. Otherwise the higher score wins.
    pub(crate) fn winner(&self, board: &Board) -> Option<Side> {
        let scores = self.scores(board);
        let [west, east] =
            Side::BOTH.map(|side| (!self.is_wiped_out(board, side), scores[side.index()]));
        match west.cmp(&east) {
            Ordering::Greater => Some(Side(0)),
            Ordering::Less => Some(Side(1)),
            Ordering::Equal => None,
        }
    }

    /// "West had 3 for the M5 flag and 1 for units destroyed."
    fn reckoning(&self, board: &Board, side: Side) -> Option<String> {
        let objectives = self.terrain.objectives.iter();
        let held = objectives.filter(|&&at| self.holder(board, at) == Some(side));
        let flags = held.map(|at| (self.scoring.objective.into(), format!("the {at} flag")));
        let parts = flags.chain([(self.bounties(board, side), "units destroyed".to_owned())]);
        let parts = parts.filter(|&(points, _)| points > 0);
        let parts = prose::list(
            parts.map(|(points, what)| format!("{points} for {what}")),
            "and",
        );
        (!parts.is_empty()).then(|| format!("{} had {parts}.", self[side].name))
    }

    pub(crate) fn result(&self, board: &Board) -> Outcome {
        let scores = self.scores(board);
        let points = |side: Side| prose::count(scores[side.index()], "point", "points");
        let winner = self.winner(board);
        let reckoned = |first: Side, total: String| {
            let sides = [first, first.enemy()].map(|side| self.reckoning(board, side));
            prose::join([total].into_iter().chain(sides.into_iter().flatten()), " ")
        };
        let reason = match winner {
            None => reckoned(
                Side(0),
                format!("Each side has scored {}.", points(Side(0))),
            ),
            Some(side) if self.is_wiped_out(board, side.enemy()) => {
                format!(
                    "{} last unit is gone.",
                    prose::possessive(&self[side.enemy()].name)
                )
            }
            Some(side) => {
                let against = scores[side.enemy().index()];
                reckoned(
                    side,
                    format!("{} scored {} to {against}.", self[side].name, points(side)),
                )
            }
        };
        Outcome {
            verdict: winner.map_or(Verdict::Drawn, Verdict::Won),
            reason,
        }
    }
}
