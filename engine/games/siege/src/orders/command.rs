//! A unit's order, whose parts may be typed in any sequence (SI-21).

use sandtable_core::{
    Point, Refusal,
    forms::{Enemy, Keyword, Own, Place, Reader, Writer},
};

use crate::{
    Siege,
    rules::{
        board::{Position, Stage},
        order::{Command, Declaration, Order},
        unit::{Stance, UnitId},
    },
};

/// A word that opens one part of a unit's order.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Move,
    Assault,
    Batter,
    Stance(Stance),
    Drop,
    Hold,
}

const PART: Keyword<Part> = Keyword(
    "part of an order",
    &[
        ("move", Part::Move),
        ("assault", Part::Assault),
        ("batter", Part::Batter),
        ("up", Part::Stance(Stance::Up)),
        ("cover", Part::Stance(Stance::FullCover)),
        ("drop", Part::Drop),
        ("hold", Part::Hold),
        ("go", Part::Move),
        ("attack", Part::Assault),
        ("charge", Part::Assault),
        ("climb", Part::Assault),
        ("ram", Part::Batter),
        ("stand up", Part::Stance(Stance::Up)),
        ("full cover", Part::Stance(Stance::FullCover)),
        ("discard", Part::Drop),
    ],
);
const ADVANCE: Keyword<bool> = Keyword("stay or advance", &[("stay", false), ("advance", true)]);

pub fn read_command(reader: &mut Reader<Siege>, opening: Part) -> Result<Order, Refusal> {
    let unit = reader.slot(&Own)?;
    read_parts(reader, unit, opening)
}

/// "3 to H4 assault H5".
pub fn read_unit_first(reader: &mut Reader<Siege>) -> Result<Order, Refusal> {
    let unit = reader.slot(&Own)?;
    let opening = next_part(reader)?;
    read_parts(reader, unit, opening)
}

fn read_parts(reader: &mut Reader<Siege>, unit: UnitId, opening: Part) -> Result<Order, Refusal> {
    let mut command = Command::hold(unit);
    read_part(reader, opening, &mut command)?;
    while !reader.words.is_empty() {
        let part = next_part(reader)?;
        read_part(reader, part, &mut command)?;
    }

    let board = &reader.view.board;
    let only_moves = Command {
        to: None,
        ..command
    }
    .is_hold();
    Ok(match (board.stage, command.to) {
        (Stage::Deploying(_), Some(to)) if only_moves => Order::Place { unit, to },
        _ => Order::Command(reader.rules.position(board).approach(command)),
    })
}

/// A cell by itself is a move.
fn next_part(reader: &mut Reader<Siege>) -> Result<Part, Refusal> {
    while reader.words.take(&["and", "then"]) {}
    let is_cell = { reader.words }.parsed::<Point>("a cell").is_ok();
    match is_cell || reader.words.take(&["to", "from"]) {
        true => Ok(Part::Move),
        false => reader.slot(&PART),
    }
}

fn read_part(reader: &mut Reader<Siege>, part: Part, command: &mut Command) -> Result<(), Refusal> {
    let is_repeated = match part {
        Part::Hold => false,
        Part::Drop => {
            while (reader.words).take(&["the", "gear", "ladder", "ram", "siege", "tower"]) {}
            std::mem::replace(&mut command.discard, true)
        }
        Part::Stance(stance) => command.stance.replace(stance).is_some(),
        Part::Move => command.to.replace(reader.slot(&Place)?).is_some(),
        Part::Batter => {
            let at = reader.slot(&Place)?;
            command
                .declare
                .replace(Declaration::Batter { at })
                .is_some()
        }
        Part::Assault => command.declare.replace(read_assault(reader)?).is_some(),
    };
    if is_repeated {
        return Err(Refusal::under(
            "SI-21",
            "An order has one move, one stance and one assault or battering. Leave one out.",
        ));
    }
    Ok(())
}

/// Reads a cell, or an enemy that stands for its cell, and whether to advance into it.
fn read_assault(reader: &mut Reader<Siege>) -> Result<Declaration, Refusal> {
    let (position, side) = (
        reader.rules.position(&reader.view.board),
        reader.view.side()?,
    );
    let at = match reader.words.attempt(|words| words.point(position.grid())) {
        Some(at) => at,
        None => position.unit_of(side.enemy(), reader.slot(&Enemy)?)?.at,
    };
    reader.words.take(&["and"]);
    Ok(if reader.words.take(&["stay"]) {
        Declaration::Assault { at, advance: false }
    } else if reader.words.take(&["advance"]) {
        Declaration::Assault { at, advance: true }
    } else {
        Declaration::assault(side, at)
    })
}

impl Position<'_> {
    /// Gives a declaration that names no move the shortest one that makes it legal.
    fn approach(self, command: Command) -> Command {
        let (None, Some(declaration)) = (command.to, command.declare) else {
            return command;
        };
        let unit = self.board[command.unit].lightened(command.discard);
        let from = |at| Command {
            to: Some(at).filter(|&at| at != unit.at),
            ..command
        };
        let mut ways = self.destinations(&unit).into_iter().map(from);
        ways.find(|way| self.obstacle(&self.after(way), declaration).is_none())
            .unwrap_or(command)
    }
}

/// A command's parts as they are written, each with its cell if it has one.
fn parts(command: &Command) -> Vec<(Part, Option<Point>)> {
    let declared = |declaration| match declaration {
        Declaration::Assault { at, .. } => (Part::Assault, Some(at)),
        Declaration::Batter { at } => (Part::Batter, Some(at)),
    };
    let parts = [
        command.to.map(|to| (Part::Move, Some(to))),
        command.discard.then_some((Part::Drop, None)),
        command.stance.map(|stance| (Part::Stance(stance), None)),
        command.declare.map(declared),
        command.is_hold().then_some((Part::Hold, None)),
    ];
    parts.into_iter().flatten().collect()
}

pub fn write_command(writer: &mut Writer<Siege>, order: &Order, opening: Part) -> bool {
    let Order::Command(command) = order else {
        return false;
    };
    let parts = parts(command);
    if parts[0].0 != opening {
        return false;
    }

    writer.slot(&Own, &command.unit);
    for (part, cell) in parts {
        if part != opening {
            writer.slot(&PART, &part);
        }
        if let Some(cell) = cell {
            writer.slot(&Place, &cell);
        }
    }
    let side = writer.view.board[command.unit].side;
    if let Some(declaration @ Declaration::Assault { at, advance }) = command.declare
        && declaration != Declaration::assault(side, at)
    {
        writer.slot(&ADVANCE, &advance);
    }
    true
}
