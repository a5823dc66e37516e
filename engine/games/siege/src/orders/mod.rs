//! Orders as they are typed.

use sandtable_core::{Point, Refusal, Side, Words, prose, words};

use crate::{
    board::{Stage, Survey},
    order::{Command, Declaration, Order},
    unit::{Gear, Stance, Unit, UnitId},
};

pub const EXAMPLES: &[(&str, &str)] = &[
    (
        "move 1 D4",
        "Moves unit 1. A unit goes by its number or its name.",
    ),
    (
        "move 1 D4 assault D5",
        "Moves, then assaults a cell. Add \"stay\" or \"advance\".",
    ),
    (
        "batter 2 F5",
        "Rams a gate, wall or tower, moving up to it if need be.",
    ),
    (
        "up 22",
        "Stands a unit up to shoot. \"cover 22\" takes Full Cover.",
    ),
    (
        "move 2 F5 drop",
        "Discards the unit's gear, then moves at full speed.",
    ),
    ("hold 4", "Leaves a unit as it is for this turn."),
    ("end", "Ends your turn. Missiles and assaults follow."),
    (
        "target 5 at 22",
        "Secretly sets a preferred missile target. \"target 5 none\" clears it.",
    ),
    (
        "pick Battery F6 H6",
        "Set-up: your secret pick, with the walls to breach if it makes any.",
    ),
    (
        "listed",
        "Set-up: the first pick, with the scenario's own rally point or breaches.",
    ),
    ("rally G8", "Set-up: the defender's secret rally point."),
    ("place 22 E6", "Set-up: puts a unit in a cell."),
    (
        "give 3 ladder",
        "Set-up: gives out gear. Add \"from 2\" to exchange with that unit.",
    ),
    ("up all", "Set-up: stands all your units up."),
    (
        "ready",
        "Ends your set-up. Secrets that you have not chosen are drawn at random.",
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Part(Part),
    End,
    Target,
    Pick,
    Listed,
    Rally,
    Place,
    Give,
    Ready,
}

/// A word that opens one part of a unit's order.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Move,
    Assault,
    Batter,
    Stance(Stance),
    Drop,
    Hold,
}

const PARTS: [(&str, Part); 15] = [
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
];

const VERBS: [(&str, Verb); 13] = [
    ("end", Verb::End),
    ("target", Verb::Target),
    ("pick", Verb::Pick),
    ("rally", Verb::Rally),
    ("place", Verb::Place),
    ("give", Verb::Give),
    ("ready", Verb::Ready),
    ("listed", Verb::Listed),
    ("end turn", Verb::End),
    ("pass", Verb::End),
    ("done", Verb::End),
    ("shoot", Verb::Target),
    ("deploy", Verb::Place),
];

impl Survey<'_> {
    pub fn read(self, side: Side, text: &str) -> Result<Order, Refusal> {
        words::read(text, |words| self.read_order(side, words))
    }

    fn read_order(self, side: Side, words: &mut Words) -> Result<Order, Refusal> {
        let parts = PARTS.map(|(word, part)| (Verb::Part(part), word));
        let verbs = VERBS.map(|(word, verb)| (verb, word));
        match words.name("an order", parts.into_iter().chain(verbs)) {
            Ok(verb) => self.read_after(verb, side, words),
            // The unit may come first: "3 to H4 assault H5".
            Err(refusal) => {
                let unit = words.attempt(|words| self.read_own(side, words));
                let unit = unit.filter(|_| !words.is_empty()).ok_or(refusal)?;
                self.read_command(unit, None, words)
            }
        }
    }

    fn read_after(self, verb: Verb, side: Side, words: &mut Words) -> Result<Order, Refusal> {
        Ok(match verb {
            Verb::Part(part @ Part::Stance(stance)) => {
                match words.word_or(&["all"], |words| self.read_own(side, words))? {
                    Some(unit) => self.read_command(unit, Some(part), words)?,
                    None => Order::All(stance),
                }
            }
            Verb::Part(part) => {
                let unit = self.read_own(side, words)?;
                self.read_command(unit, Some(part), words)?
            }
            Verb::End if matches!(self.board.stage, Stage::Deploying(_)) => Order::Ready,
            Verb::End => Order::End,
            Verb::Ready => Order::Ready,
            Verb::Listed => Order::Listed,
            Verb::Rally => {
                words.take(&["at"]);
                Order::Rally(words.point(self.grid())?)
            }
            Verb::Place => {
                let unit = self.read_own(side, words)?;
                words.take(&["at", "in", "on", "to"]);
                let to = words.point(self.grid())?;
                Order::Place { unit, to }
            }
            Verb::Target => {
                let unit = self.read_own(side, words)?;
                words.take(&["at"]);
                let target = words.word_or(&["none", "any"], |words| {
                    self.read_unit("an enemy unit", self.board.army(side.enemy()), words)
                })?;
                Order::Target { unit, target }
            }
            Verb::Give => self.read_gift(side, words)?,
            Verb::Pick => self.read_pick(side, words)?,
        })
    }

    /// Reads one of some units, by its name or its number alone.
    pub fn read_unit<'u>(
        self,
        what: &str,
        units: impl Iterator<Item = &'u Unit>,
        words: &mut Words,
    ) -> Result<UnitId, Refusal> {
        words.name(what, units.map(|unit| (unit.id, self.siege.name(unit))))
    }

    fn read_own(self, side: Side, words: &mut Words) -> Result<UnitId, Refusal> {
        self.read_unit("one of your units", self.board.army(side), words)
    }

    fn read_gift(self, side: Side, words: &mut Words) -> Result<Order, Refusal> {
        let unit = self.read_own(side, words)?;
        words.take(&["a", "the"]);
        let items = Gear::ALL.map(|gear| (Some(gear), gear.name()));
        let nothing = [(None, "nothing"), (None, "none")];
        let gear = words.name("an item of gear", items.into_iter().chain(nothing))?;
        let from = words
            .take(&["from"])
            .then(|| self.read_own(side, words))
            .transpose()?;
        Ok(Order::Equip { unit, gear, from })
    }

    fn read_pick(self, side: Side, words: &mut Words) -> Result<Order, Refusal> {
        let Some(grid) = &self.siege.picks else {
            return Err(Refusal::under(
                "SI-11",
                "This scenario has no picks to make.",
            ));
        };
        let option = words.name(
            "one of your options",
            (0..).zip(&grid.options[side.index()]),
        )?;
        let mut breaches = Vec::new();
        while !words.is_empty() {
            words.take(&["and"]);
            breaches.push(words.point(self.grid())?);
        }
        Ok(Order::Pick { option, breaches })
    }

    /// Reads the parts of a unit's order, which may be typed in any sequence.
    fn read_command(
        self,
        unit: UnitId,
        mut first: Option<Part>,
        words: &mut Words,
    ) -> Result<Order, Refusal> {
        let mut command = Command::hold(unit);
        while first.is_some() || !words.is_empty() {
            let part = match first.take() {
                Some(part) => part,
                None if words.take(&["and", "then"]) => continue,
                None if words.take(&["to", "from"]) => Part::Move,
                None if starts_with_cell(*words) => Part::Move,
                None => words.keyword("part of an order", &PARTS)?,
            };
            if self.read_part(part, &mut command, words)? {
                return Err(Refusal::under(
                    "SI-21",
                    "An order has one move, one stance and one assault or battering. Leave one out.",
                ));
            }
        }

        if let (Stage::Deploying(_), Some(to)) = (self.board.stage, command.to)
            && (Command {
                to: None,
                ..command
            })
            .is_hold()
        {
            return Ok(Order::Place { unit, to });
        }
        Ok(Order::Command(self.approach(command)))
    }

    /// Adds one part to a command, and says whether it had such a part already.
    fn read_part(
        self,
        part: Part,
        command: &mut Command,
        words: &mut Words,
    ) -> Result<bool, Refusal> {
        let side = self.board[command.unit].side;
        Ok(match part {
            Part::Hold => false,
            Part::Drop => {
                while words.take(&["the", "gear", "ladder", "ram", "siege", "tower"]) {}
                std::mem::replace(&mut command.discard, true)
            }
            Part::Stance(stance) => command.stance.replace(stance).is_some(),
            Part::Move => {
                words.take(&["to"]);
                command.to.replace(words.point(self.grid())?).is_some()
            }
            Part::Batter => {
                let at = words.point(self.grid())?;
                command
                    .declare
                    .replace(Declaration::Batter { at })
                    .is_some()
            }
            Part::Assault => {
                let at = self.read_assaulted(side, words)?;
                words.take(&["and"]);
                let declaration = if words.take(&["stay"]) {
                    Declaration::Assault { at, advance: false }
                } else if words.take(&["advance"]) {
                    Declaration::Assault { at, advance: true }
                } else {
                    Declaration::assault(side, at)
                };
                command.declare.replace(declaration).is_some()
            }
        })
    }

    /// Reads a cell, or an enemy that stands for its cell.
    fn read_assaulted(self, side: Side, words: &mut Words) -> Result<Point, Refusal> {
        if let Some(at) = words.attempt(|words| words.point(self.grid())) {
            return Ok(at);
        }
        let enemy = self.read_unit("a cell or an enemy", self.board.army(side.enemy()), words)?;
        Ok(self.board[enemy].at)
    }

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
        ways.find(|way| self.bar(&self.after(way), declaration).is_none())
            .unwrap_or(command)
    }

    pub fn write(self, side: Option<Side>, order: &Order) -> String {
        let name = |id: UnitId| words::quoted(&self.siege.name(&self.board[id]));
        match order {
            Order::Pick { option, breaches } => {
                let grid = self.siege.picks.as_ref().zip(side);
                let option = grid.map_or("", |(grid, side)| grid.name(side, *option));
                let text = format!(
                    "pick {} {}",
                    words::quoted(option),
                    prose::join(breaches, " ")
                );
                text.trim_end().to_owned()
            }
            Order::Listed => "listed".to_owned(),
            Order::Rally(at) => format!("rally {at}"),
            Order::Place { unit, to } => format!("place {} {to}", name(*unit)),
            Order::Equip { unit, gear, from } => format!(
                "give {} {}{}",
                name(*unit),
                gear.map_or("nothing", Gear::name),
                from.map_or(String::new(), |giver| format!(" from {}", name(giver)))
            ),
            Order::All(stance) => format!("{} all", stance_word(*stance)),
            Order::Ready => "ready".to_owned(),
            Order::Command(command) => self.write_command(command),
            Order::Target { unit, target } => match target {
                Some(target) => format!("target {} at {}", name(*unit), name(*target)),
                None => format!("target {} none", name(*unit)),
            },
            Order::End => "end".to_owned(),
        }
    }

    fn write_command(self, command: &Command) -> String {
        let unit = &self.board[command.unit];
        let mut words: Vec<String> = Vec::new();
        if let Some(to) = command.to {
            words.extend(["move".into(), to.to_string()]);
        }
        words.extend(command.discard.then(|| "drop".into()));
        words.extend(command.stance.map(|stance| stance_word(stance).into()));
        match command.declare {
            Some(Declaration::Batter { at }) => words.extend(["batter".into(), at.to_string()]),
            Some(declaration @ Declaration::Assault { at, advance }) => {
                words.extend(["assault".into(), at.to_string()]);
                if declaration != Declaration::assault(unit.side, at) {
                    words.push(if advance { "advance" } else { "stay" }.into());
                }
            }
            None if words.is_empty() => words.push("hold".into()),
            None => {}
        }
        words.insert(1, words::quoted(&self.siege.name(unit)));
        words.join(" ")
    }
}

fn stance_word(stance: Stance) -> &'static str {
    match stance {
        Stance::Up => "up",
        Stance::FullCover => "cover",
    }
}

fn starts_with_cell(mut words: Words) -> bool {
    words
        .word()
        .is_some_and(|word| word.parse::<Point>().is_ok())
}
