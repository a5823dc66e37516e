//! How orders are typed.

mod command;

use command::{Part, read_command, read_unit_first, write_command};
use sandtable_core::{
    Point, Refusal, Words, form,
    forms::{Enemy, Form, Keyword, Many, Optional, Own, Place, Reader, Slot},
    words::quoted,
};

use crate::{
    Siege,
    rules::{
        board::Stage,
        order::Order,
        unit::{Gear, Stance},
        view::View,
    },
};

/// A form of a unit's order that opens with this part. Its other parts follow in any sequence.
macro_rules! command {
    ($template:literal, $opening:expr) => {
        Form::new(
            $template,
            |reader| read_command(reader, $opening),
            |writer, order| write_command(writer, order, $opening),
        )
    };
}

pub const FORMS: &[Form<Siege>] = &[
    command!("move|go {unit}", Part::Move)
        .help("move 1 D4", "Moves unit 1. A unit goes by its number or its name."),
    command!("assault|attack|charge|climb {unit}", Part::Assault)
        .help("move 1 D4 assault D5", "Moves, then assaults a cell. Add \"stay\" or \"advance\"."),
    command!("batter|ram {unit}", Part::Batter)
        .help("batter 2 F5", "Rams a gate, wall or tower, moving up to it if need be."),
    form!("up|stand (up) all" => Order::All(Stance::Up))
        .help("up all", "Set-up: stands all your units up."),
    form!("cover|full (cover) all" => Order::All(Stance::FullCover)),
    command!("up|stand (up) {unit}", Part::Stance(Stance::Up))
        .help("up 22", "Stands a unit up to shoot. \"cover 22\" takes Full Cover."),
    command!("cover|full (cover) {unit}", Part::Stance(Stance::FullCover)),
    command!("drop|discard {unit}", Part::Drop)
        .help("move 2 F5 drop", "Discards the unit's gear, then moves at full speed."),
    command!("hold {unit}", Part::Hold).help("hold 4", "Leaves a unit as it is for this turn."),
    Form::shorthand("{unit}", read_unit_first),
    form!("end (turn)" => Order::End)
        .read_by(read_end)
        .help("end", "Ends your turn. Missiles and assaults follow."),
    form!("target|shoot {unit} (at) none|any", unit = Own => Order::Target { unit, target: None }),
    form!("target|shoot {unit} [at] {target}", unit = Own, target = Enemy
        => Order::Target { unit, target: Some(target) })
    .help("target 5 at 22", "Secretly sets a preferred missile target. \"target 5 none\" clears it."),
    form!("pick {option} {breaches}", option = Pick, breaches = Breaches
        => Order::Pick { option, breaches })
    .help("pick Battery F6 H6", "Set-up: your secret pick, with the walls to breach if it makes any."),
    form!("listed" => Order::Listed)
        .help("listed", "Set-up: the first pick, with the scenario's own rally point or breaches."),
    Form::shorthand("random", read_random),
    form!("rally {cell}", cell = Place => Order::Rally(cell))
        .help("rally G8", "Set-up: the defender's secret rally point."),
    form!("place|deploy {unit} {cell}", unit = Own, to = Place => Order::Place { unit, to })
        .help("place 22 E6", "Set-up: puts a unit in a cell."),
    form!("give {unit} (a|the) {gear} {from}", unit = Own, gear = GEAR, from = Optional(&["from"], Own)
        => Order::Equip { unit, gear, from })
    .help("give 3 ladder", "Set-up: gives out gear. Add \"from 2\" to exchange with that unit."),
    form!("ready" => Order::Ready)
        .help("ready", "Ends your set-up. Secrets that you have not chosen are drawn at random."),
];

const GEAR: Keyword<Option<Gear>> = Keyword(
    "an item of gear",
    &[
        ("ram", Some(Gear::Ram)),
        ("siege tower", Some(Gear::SiegeTower)),
        ("ladder", Some(Gear::Ladder)),
        ("nothing", None),
        ("none", None),
    ],
);

fn read_end(reader: &mut Reader<Siege>) -> Result<Order, Refusal> {
    Ok(match reader.view.board.stage {
        Stage::Deploying(_) => Order::Ready,
        _ => Order::End,
    })
}

/// Only a pick can be left to chance on request, and `ready` does that.
fn read_random(reader: &mut Reader<Siege>) -> Result<Order, Refusal> {
    match reader.view.board.stage {
        Stage::Planning { .. } => Ok(Order::Ready),
        _ => Err(Refusal::under(
            "SI-14",
            "A siege has no random deployment. While deploying, use \"place\" or say \"ready\".",
        )),
    }
}

/// One of the side's options in the grid.
struct Pick;

impl Slot<Siege> for Pick {
    type Value = u8;

    fn read(&self, siege: &Siege, view: &View, words: &mut Words) -> Result<u8, Refusal> {
        if siege.picks.is_none() {
            return Err(Refusal::under(
                "SI-11",
                "This scenario has no picks to make.",
            ));
        }
        words.name("one of your options", (0..).zip(self.offers(siege, view)))
    }

    fn write(&self, siege: &Siege, view: &View, option: &u8) -> String {
        quoted(&self.offers(siege, view)[usize::from(*option)])
    }

    fn offers(&self, siege: &Siege, view: &View) -> Vec<String> {
        let grid = siege.picks.as_ref().zip(view.side().ok());
        grid.map_or(Vec::new(), |(grid, side)| grid.options[side].clone())
    }
}

/// The wall cells that go with a pick, if any.
struct Breaches;

const CELLS: Many<Place> = Many(&["", "and"], Place);

impl Slot<Siege> for Breaches {
    type Value = Vec<Point>;

    fn read(&self, siege: &Siege, view: &View, words: &mut Words) -> Result<Vec<Point>, Refusal> {
        match words.is_empty() {
            true => Ok(Vec::new()),
            false => CELLS.read(siege, view, words),
        }
    }

    fn write(&self, siege: &Siege, view: &View, cells: &Vec<Point>) -> String {
        CELLS.write(siege, view, cells)
    }
}
