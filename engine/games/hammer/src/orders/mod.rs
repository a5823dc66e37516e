//! How orders are typed.

mod standing;

use sandtable_core::{
    PieceId, Point, Refusal, Words, form,
    forms::{
        Direction, Enemy, Form, Keyword, Many, Number, Optional, Or, Own, Place, Reader, Slot,
        Writer,
    },
};
pub use standing::SETTINGS;
use standing::Standing;

use crate::{
    Hammer,
    rules::{
        order::{Act, Barrage, Order, Target},
        troops::{Spell, Units},
        view::View,
    },
};

pub const FORMS: &[Form<Hammer>] = &[
    Form::shorthand("ready", |_| Ok(Order::End)).help("ready", "Finish deploying. deploy random and deploy standard set the army out afresh."),
    form!("deploy {how}", standard = WAY => Order::Deploy { standard }),
    form!("deploy" => Order::Deploy { standard: false }),
    form!("place {unit} [at] {area} {facing}", unit = Own, at = Place, facing = FACING
        => Order::Place { unit, at, facing }).help("place Rabble at B7 facing N", "Move one unit while deploying."),
    Form::new("fly {unit} [to] {area}", read_move, write_move)
        .written_if(|rules, order| order.unit().is_some_and(|id| rules[id].kind.is_flier())),
    Form::new("move|enter {unit} [to] {area}", read_move, write_move).help("move Heavy Cavalry to C4", "Move or fly. You may add via C6 C5, facing W, or without Commander."),
    form!("face|turn {unit} {dir}", unit = Own, dir = Direction => Order::Act(unit, Act::Face(dir)))
        .read_by(read_facing).help("face Rabble W", "Turn on the spot."),
    form!("shoot {unit} [at|on] {target}", unit = Own, target = Enemy
        => Order::Act(unit, Act::Shoot { target, moving: false })).help("shoot Light Infantry at Chariots", "Shoot. Add and move to give up the bonus for standing still."),
    form!("shoot {unit} [at|on] {target} [and|then] move", unit = Own, target = Enemy
        => Order::Act(unit, Act::Shoot { target, moving: true })),
    form!("attack|charge|claw {unit} [on|at] {target} {from}",
        unit = Own, target = Enemy, from = Optional(&["from"], Place)
        => Order::Act(unit, Act::Attack { target, from })).help("attack Heavy Cavalry on Chariots", "Fight, charging first if need be. You may add from C3."),
    form!("advance {unit}", unit = Own => Order::Act(unit, Act::Advance)).help("advance Heavy Cavalry", "Follow an enemy that you have driven off."),
    form!("recover {unit}", unit = Own => Order::Act(unit, Act::Recover)).help("recover Rabble", "Try to shake off petrification."),
    form!("fireball {unit} [at|on] {target}", unit = Own, target = Enemy
        => Order::Act(unit, Act::Fireball(target))).help("fireball Mage at Dragon", "Throw a Fireball now."),
    form!("aim {unit} hold (fire)", unit = Own => Order::Lodge(unit, Barrage::HoldFire)),
    form!("aim {unit} cancel", unit = Own => Order::Lodge(unit, Barrage::Unordered)),
    form!("aim {unit} [at|on] {target}", unit = Own, target = Mark
        => Order::Lodge(unit, Barrage::Shot(target))).help("aim Bombard 1 at G4", "Order the next barrage. Add with fire for Greek fire, or say aim Bombard 1 hold."),
    form!("aim {unit} [at|on] {target} [with] (greek) fire", unit = Own, target = Mark
        => Order::Lodge(unit, Barrage::GreekFire(target))),
    form!("cast {mage} {spell} [at|on] {targets}",
        mage = Own, spell = SPELL, targets = Many(&["and", "at", "on"], Mark)
        => Order::Lodge(mage, Barrage::Cast(spell, targets))).help("cast Mage petrify at Rabble", "Order a spell for the next barrage: petrify, mist, or fireball at X and Y."),
    form!("swoop {unit} [on|at] {target}", unit = Own, target = Enemy
        => Order::Act(unit, Act::Swoop(target))).help("swoop Dragon on Rabble", "Fly to an enemy and strike. So do breathe, terrify, attack and shoot."),
    form!("breathe {unit} [at|on] {target}", unit = Own, target = Enemy
        => Order::Act(unit, Act::Breathe(target))),
    form!("terrify {unit} [at|on] {target}", unit = Own, target = Enemy
        => Order::Act(unit, Act::Terrify(target))),
    form!("ahead {unit} {areas}", unit = Own, areas = Number("a number of areas")
        => Order::Act(unit, Act::Ahead(areas))).help("ahead Dragon 3", "Steer a flier step by step, with face, hover, circle, land, takeoff and withdraw."),
    form!("ahead {unit}", unit = Own => Order::Act(unit, Act::Ahead(1))),
    form!("hover {unit}", unit = Own => Order::Act(unit, Act::Hold)).written_if(hovers),
    form!("circle {unit}", unit = Own => Order::Act(unit, Act::Hold)),
    form!("land {unit} {area}", unit = Own, area = Optional(&["at"], Place)
        => Order::Act(unit, Act::Land(area))),
    form!("takeoff {unit}", unit = Own => Order::Act(unit, Act::TakeOff)),
    form!("withdraw {unit}", unit = Own => Order::Act(unit, Act::Withdraw)),
    form!("search {unit} [at] {area}", unit = Own, area = Place
        => Order::Act(unit, Act::Search(area))).help("search Spies at H3", "Fly there and search. report Spies brings the record home."),
    form!("report {unit}", unit = Own => Order::Act(unit, Act::Report)),
    form!("rescue {character} [with|by] {unit}", character = Own, unit = Own
        => Order::Act(unit, Act::Rescue(character))).help("rescue Hero with Giant Eagles", "Snatch a character up."),
    form!("standing {unit} {setting}", unit = Or(&["all"], Own), setting = Standing
        => Order::Stand(unit, setting)).help("standing all test mage", "Change a standing order, for one unit or for all."),
    form!("end|pass|done (turn)" => Order::End).help("end", "End your turn."),
];

pub const FACING: Optional<Direction> = Optional(&["facing", "face"], Direction);
const WAY: Keyword<bool> = Keyword("a way to deploy", &[("random", false), ("standard", true)]);
const SPELL: Keyword<Spell> = Keyword(
    "a spell",
    &[
        ("fireball", Spell::Fireball),
        ("petrify", Spell::Petrify),
        ("mist", Spell::Mist),
        ("shroud in mist", Spell::Mist),
    ],
);

fn hovers(rules: &Hammer, order: &Order) -> bool {
    order.unit().is_some_and(|id| rules[id].kind.hovers())
}

/// Where a unit stands while its side deploys, when moving and turning it only change the set-up.
fn deployed_at(view: &View, unit: PieceId) -> Option<Point> {
    view.field[unit]
        .at()
        .filter(|_| view.sequence.is_deploying())
}

fn read_facing(reader: &mut Reader<Hammer>) -> Result<Order, Refusal> {
    let (unit, dir) = (reader.slot(&Own)?, reader.slot(&Direction)?);
    Ok(match deployed_at(reader.view, unit) {
        Some(at) => Order::Place {
            unit,
            at,
            facing: Some(dir),
        },
        None => Order::Act(unit, Act::Face(dir)),
    })
}

/// The parts after the area may come in any order.
fn read_move(reader: &mut Reader<Hammer>) -> Result<Order, Refusal> {
    let (unit, to) = (reader.slot(&Own)?, reader.slot(&Place)?);
    if deployed_at(reader.view, unit).is_some() {
        let facing = reader.slot(&FACING)?;
        return Ok(Order::Place {
            unit,
            at: to,
            facing,
        });
    }
    let (mut via, mut facing, mut without) = (Vec::new(), None, Units::default());
    loop {
        if reader.words.take(&["via"]) {
            via.push(reader.slot(&Place)?);
            while let Some(area) = reader.slot(&Optional(&[], Place))? {
                via.push(area);
            }
        } else if reader.words.take(&["without", "and"]) {
            without.add(reader.slot(&Own)?);
        } else if let Some(dir) = reader.slot(&FACING)? {
            facing = Some(dir);
        } else {
            return Ok(Order::Act(
                unit,
                Act::Move {
                    to,
                    via,
                    facing,
                    without,
                },
            ));
        }
    }
}

fn write_move(writer: &mut Writer<Hammer>, order: &Order) -> bool {
    let Order::Act(
        unit,
        Act::Move {
            to,
            via,
            facing,
            without,
        },
    ) = order
    else {
        return false;
    };
    let via = (!via.is_empty()).then(|| via.clone());
    let without = (!without.is_empty()).then(|| without.iter().collect());
    writer.slot(&Own, unit);
    writer.slot(&Place, to);
    writer.slot(&Optional(&["via"], Many(&[""], Place)), &via);
    writer.slot(&FACING, facing);
    writer.slot(&Optional(&["without"], Many(&["and"], Own)), &without);
    true
}

/// What a barrage is aimed at: an area, or an enemy.
struct Mark;

impl Slot<Hammer> for Mark {
    type Value = Target;

    fn read(&self, rules: &Hammer, view: &View, words: &mut Words) -> Result<Target, Refusal> {
        match words.attempt(|words| words.point(rules.grid)) {
            Some(area) => Ok(Target::Area(area)),
            None => Enemy.read(rules, view, words).map(Target::Unit),
        }
    }

    fn write(&self, rules: &Hammer, view: &View, target: &Target) -> String {
        match target {
            Target::Area(area) => area.to_string(),
            Target::Unit(id) => Enemy.write(rules, view, id),
        }
    }

    fn offers(&self, rules: &Hammer, view: &View) -> Vec<String> {
        Enemy.offers(rules, view)
    }
}
