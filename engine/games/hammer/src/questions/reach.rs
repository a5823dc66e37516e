//! Where a unit can move, strike and see.

use sandtable_core::{PieceId, Point};

use crate::{
    Hammer,
    rules::{
        board::{Board, Spot},
        creatures::BOLT,
        options::Staff,
        order::Target,
        state::{Flag, Place, Stage},
        troops::Kind,
        view::View,
    },
};

impl Hammer {
    /// A view as it would be when a unit's side next begins a step, with activations to spare.
    pub(super) fn at_step_of(&self, view: &View, id: PieceId, is_next_turn: bool) -> View {
        let (mut next, side) = (view.clone(), self[id].side);
        if is_next_turn {
            next.field.next_turn();
        }
        let sequence = &mut next.sequence;
        (sequence.stage, sequence.activation) = (Stage::Acting(side), None);
        (sequence.allowance[side], sequence.used) = (1, 0);
        next
    }

    /// Where a unit could go now, or else in its next turn.
    pub(super) fn next_moves(&self, view: &View, id: PieceId) -> Vec<Point> {
        let moves = |view: &View| {
            let staff = Staff {
                rules: self,
                view,
                board: self.on(&view.field),
                side: self[id].side,
            };
            staff.destinations(id)
        };
        let is_acting = view.sequence.active() == Some(self[id].side);
        match self.is_placed(view, id) {
            false => Vec::new(),
            true => (is_acting.then(|| moves(view)))
                .filter(|now| !now.is_empty())
                .unwrap_or_else(|| moves(&self.at_step_of(view, id, true))),
        }
    }

    /// Whether the viewer knows where a unit's next move would begin.
    pub(super) fn is_placed(&self, view: &View, id: PieceId) -> bool {
        let unit = &view.field[id];
        unit.at().is_some() || unit.place == Place::Reserve
    }
}

impl Board<'_> {
    fn areas(self, test: impl Fn(Point) -> bool) -> Vec<Point> {
        self.rules.grid.points().filter(|&it| test(it)).collect()
    }

    /// HA-117: the areas in which a unit would spot an enemy. Without fog every unit is seen.
    pub fn watched_by(self, id: PieceId) -> Vec<Point> {
        let from = self.field[id].ground().filter(|_| self.rules.fog);
        from.map_or(Vec::new(), |from| self.areas(|to| self.spots(from, to)))
    }

    /// The areas that a unit's shots, breath or spells reach from where it is. Only a gun, or a
    /// unit that cannot turn, is held to its present arc.
    pub fn field_of_fire(self, id: PieceId) -> Vec<Point> {
        let (profile, unit) = (&self.rules[id], &self.field[id]);
        let Some(from) = self.spot(id).filter(|_| !unit.is_bolting()) else {
            return Vec::new();
        };
        if profile.kind.is_artillery() {
            let aims = |to| self.aim(id, Target::Area(to), false, true).is_ok();
            return self.areas(aims);
        }
        let has_spell = |&spell| self.has_spell(id, spell).is_ok();
        let range = match profile.spells.is_empty() || profile.spells.iter().any(has_spell) {
            true => profile.longest_range(),
            false => profile.range,
        };
        self.areas(|area| {
            let to = Spot::ground(area);
            area != from.at
                && self.has_shot(from, to, range).is_ok()
                && (!unit.is(Flag::Petrified) || self.rules.in_arc(id, from.at, unit.facing, to))
        })
    }

    pub(super) fn strikes(self, id: PieceId) -> Vec<Point> {
        let unit = &self.field[id];
        let fights =
            self.may_attack(id).is_ok() && self.rules[id].kind != Kind::Spies && !unit.is_bolting();
        let beside = unit.at().filter(|_| fights).into_iter();
        let mut areas = self.field_of_fire(id);
        areas.extend(beside.flat_map(|at| self.rules.grid.neighbours(at)));
        areas.extend(self.stampede_path(id));
        areas.sort_unstable();
        areas.dedup();
        areas
    }

    /// HA-49 and HA-52: the areas that a stampeding creature will next trample.
    pub(super) fn stampede_path(self, id: PieceId) -> Vec<Point> {
        let (unit, grid) = (&self.field[id], self.rules.grid);
        let start = unit.at().filter(|_| unit.is(Flag::Stampeding));
        std::iter::successors(start, |&area| Some(grid.neighbour(area, unit.facing)))
            .skip(1)
            .take(BOLT.into())
            .take_while(|&area| grid.contains(area) && !self.is_fatal(area))
            .collect()
    }
}
