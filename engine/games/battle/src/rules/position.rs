//! Reads a board under a scenario's rules: who touches whom, who sees whom, and who may act.

use std::cmp::Reverse;

use sandtable_core::{PieceId, Point, Side, roster::Entry};

use crate::{
    Battle,
    rules::{
        army::Profile,
        board::{Board, Deed, Place, Stage},
        geometry::{Stance, hides, touches, track, within},
        hitch::{Hitch, Ruled, require},
        terrain::Terrain,
        troops::{RANGE, Troop},
    },
};

impl Battle {
    pub(crate) fn read<'a>(&'a self, board: &'a Board) -> Position<'a> {
        Position { rules: self, board }
    }
}

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub rules: &'a Battle,
    pub board: &'a Board,
}

impl<'a> Position<'a> {
    pub fn entry(self, id: PieceId) -> &'a Entry<Profile> {
        self.rules.roster.entry(self.board[id].label)
    }

    pub fn troop(self, id: PieceId) -> &'a Troop {
        &self.entry(id).troop
    }

    pub fn name(self, id: PieceId) -> String {
        self.rules.roster.name(self.board[id].label)
    }

    /// What a side calls a unit: an enemy with a namesake among its own is "Red Hero".
    pub fn name_to(self, side: Side, id: PieceId) -> String {
        let is_namesake = |own| self.entry(own).name == self.entry(id).name;
        match self.side(id) != side && self.board.roster(side).any(is_namesake) {
            true => self.rules.roster.title(self.board[id].label),
            false => self.name(id),
        }
    }

    pub fn stance(self, id: PieceId) -> Stance {
        self.board[id].stance
    }

    pub fn at(self, id: PieceId) -> Point {
        self.stance(id).at
    }

    pub fn side(self, id: PieceId) -> Side {
        self.board[id].side
    }

    /// BA-12: a unit is in the terrain of its centre.
    pub fn terrain(self, id: PieceId) -> Terrain {
        self.rules.field.terrain[self.at(id)]
    }

    pub fn has(self, id: PieceId, deed: Deed) -> bool {
        self.board[id].deeds.has(deed)
    }

    pub fn is_on_table(self, id: PieceId) -> bool {
        self.board[id].place == Place::Table
    }

    /// BA-15: the damage that a unit can still take. It fights at full effect until that is 0.
    pub fn strength_left(self, id: PieceId) -> u8 {
        self.troop(id)
            .strength
            .saturating_sub(self.board[id].damage)
    }

    /// The other units on the table.
    pub fn others(self, id: PieceId) -> impl Iterator<Item = PieceId> + Clone + 'a {
        (self.board.ids()).filter(move |&other| other != id && self.is_on_table(other))
    }

    pub fn friends(self, id: PieceId) -> impl Iterator<Item = PieceId> + Clone + 'a {
        (self.board.on_table(self.side(id))).filter(move |&friend| friend != id)
    }

    pub fn enemies(self, id: PieceId) -> impl Iterator<Item = PieceId> + Clone + 'a {
        self.board.on_table(self.side(id).enemy())
    }

    pub fn nearest_enemy(self, id: PieceId, from: Point) -> Option<PieceId> {
        self.enemies(id)
            .min_by_key(|&enemy| from.d2(self.at(enemy)))
    }

    /// BA-6: the enemies in contact with a unit.
    pub fn opponents(self, id: PieceId) -> impl Iterator<Item = PieceId> + Clone + 'a {
        let at = self.is_on_table(id).then(|| self.at(id));
        self.enemies(id)
            .filter(move |&enemy| at.is_some_and(|at| touches(at, self.at(enemy))))
    }

    pub fn is_engaged(self, id: PieceId) -> bool {
        self.opponents(id).next().is_some()
    }

    pub fn in_range(self, id: PieceId, other: PieceId) -> bool {
        within(self.rules.on.scaled(RANGE), self.at(id), self.at(other))
    }

    /// BA-14.
    pub fn sees(self, id: PieceId, other: PieceId) -> bool {
        self.screen(id, self.at(other), Some(other)).is_none()
    }

    /// BA-14: the first point that cuts off a unit's sight of a place, or of the `target` there.
    pub fn screen(self, id: PieceId, to: Point, target: Option<PieceId>) -> Option<Point> {
        let from = self.at(id);
        let is_screened = |point: Point| {
            self.rules.field.screens(from, to, point)
                || (self.others(id)).any(|it| Some(it) != target && hides(self.at(it), point))
        };
        track(from, to).find(|&point| point != to && is_screened(point))
    }

    /// BA-23: a later order closes the earlier steps.
    pub fn is_open(self, stage: Stage) -> Ruled {
        require(self.board.stage <= stage, Hitch::TooLate)
    }

    /// BA-37: an engaged unit does nothing but fight.
    pub fn is_free(self, id: PieceId) -> Ruled {
        require(self.is_on_table(id), Hitch::Absent(id))?;
        require(!self.is_engaged(id), Hitch::Engaged)
    }

    /// BA-70: a unit pays only for the first thing that it does.
    pub fn can_activate(self, id: PieceId) -> Ruled {
        let is_paid = self.has(id, Deed::Activated);
        require(
            is_paid || self.board.activations != Some(0),
            Hitch::NoActivation,
        )
    }

    /// BA-38: whether a unit is engaged, but not to its front.
    pub fn must_turn(self, id: PieceId) -> bool {
        let is_in_front = |enemy| self.stance(id).fronts(self.at(enemy));
        self.is_engaged(id) && !self.opponents(id).any(is_in_front)
    }

    /// BA-101: how a unit stands once step 2 is over. By default it turns to its most damaged
    /// opponent, and then to the first.
    pub fn settled_stance(self, id: PieceId) -> Stance {
        let turns = self.board.stage == Stage::Facing && self.must_turn(id);
        match self.most_damaged(self.opponents(id)).filter(|_| turns) {
            Some(enemy) => self.stance(id).facing_toward(self.at(enemy)),
            None => self.stance(id),
        }
    }

    pub fn most_damaged(self, units: impl Iterator<Item = PieceId>) -> Option<PieceId> {
        units.min_by_key(|&unit| Reverse(self.board[unit].damage))
    }
}
