//! What an accepted order would do.

use sandtable_core::{
    Point, Side, prose,
    questions::{Part, Preview},
};

use crate::rules::{
    board::Position,
    order::{Command, Declaration, Plan},
    unit::{Unit, UnitId},
};

impl Position<'_> {
    fn part(self, id: UnitId, target: Option<&Unit>) -> Part {
        Part {
            piece: self.siege.tag(&self.board[id]),
            path: Vec::new(),
            target: target.map(|target| self.siege.tag(target)),
        }
    }

    pub(super) fn preview(self, plan: Plan) -> Preview {
        let set_up = |id| self.part(id, None);
        let pair = |id, other: Option<UnitId>| [id].into_iter().chain(other).map(set_up).collect();
        let parts = match plan {
            Plan::Command { command, path, .. } => return self.preview_command(command, path),
            Plan::Place { unit, to } => pair(unit, self.board.unit_at(to).map(|other| other.id)),
            Plan::Equip { unit, from, .. } => pair(unit, from),
            Plan::Stances(units, _) => units.into_iter().map(set_up).collect(),
            Plan::Target { unit, target } => {
                vec![self.part(unit, target.map(|target| &self.board[target]))]
            }
            Plan::End(side) => return self.preview_end(side),
            Plan::Commit(_) | Plan::Rally(_) | Plan::Deployed(_) => Vec::new(),
        };
        Preview {
            parts,
            ..Preview::default()
        }
    }

    /// SI-44: a player may suppose that last turn's assault goes on.
    fn preview_end(self, side: Side) -> Preview {
        let warning = |names| format!("{names} have no order, and will not attack this turn.");
        Preview {
            warnings: Vec::from_iter(self.at_the_wall(side).map(warning)),
            ..Preview::default()
        }
    }

    /// The names of a side's units that have a [`Position::renewal`] and no order yet, if any has.
    pub fn at_the_wall(self, side: Side) -> Option<String> {
        let units = self.board.awaiting(side);
        let poised = units.filter(|unit| self.renewal(unit).is_some());
        let names = prose::list(poised.map(|unit| self.siege.name(unit)), "and");
        (!names.is_empty()).then_some(names)
    }

    fn preview_command(self, command: Command, mut path: Vec<Point>) -> Preview {
        let unit = &self.board[command.unit];
        if !path.is_empty() {
            path.insert(0, unit.at);
        }
        let target = match command.declare {
            Some(Declaration::Assault { at, .. }) => self.board.unit_at(at),
            _ => None,
        };
        let part = self.part(unit.id, target.filter(|it| it.side != unit.side));

        // SI-25.
        let carried = unit.lightened(command.discard).gear;
        let lost = carried.filter(|_| self.after(&command).gear.is_none());
        let warning = lost.map(|gear| {
            let (name, gear) = (self.siege.name(unit), gear.name());
            format!("{name} lose their {gear} for good: no gear goes within the walls.")
        });
        Preview {
            parts: vec![Part { path, ..part }],
            cost: String::new(),
            warnings: Vec::from_iter(warning),
        }
    }
}
