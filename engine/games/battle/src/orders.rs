//! How orders are typed.

use sandtable_core::{
    PieceId, Refusal, Words, form,
    forms::{Direction, Enemy, Form, Keyword, Many, Optional, Own, Place, Reader, Slot},
};

use crate::{
    Battle,
    rules::{
        order::{Action, Aim, Deploy, Order},
        view::View,
    },
};

pub const FORMS: &[Form<Battle>] = &[
    form!("place {unit} [at] {at} {facing}", unit = Own, at = Place, facing = FACING
        => Order::Deploy(Deploy::Place { unit, at, facing }))
    .help(
        "place Cavalry at R6 face S",
        "Deploys a unit in secret. The facing is optional.",
    ),
    form!("ready" => Order::Deploy(Deploy::Ready))
        .help("ready", "Deploys any units that are left, and finishes."),
    form!("deploy {way}", way = WAYS => Order::Deploy(way)).help(
        "deploy random",
        "Deploys the whole army, for you to adjust. `deploy line` is a plain line.",
    ),
    form!("charge {units} [at|on|to] {enemy} {end}", units = GROUP, enemy = Enemy, end = END
        => Order::Act(Action::Move { units, aim: Aim::Charge(enemy, end), facing: None }))
    .help(
        "charge Knights at Levy",
        "Rolls the movement die and charges, or gets as near as it can.",
    ),
    form!("move|advance {units} toward|towards {goal} {facing}",
        units = GROUP, goal = Place, facing = FACING
        => Order::Act(Action::Move { units, aim: Aim::Toward(goal), facing }))
    .help(
        "move all toward R18",
        "Moves a group: `all`, or names joined by `and`.",
    ),
    form!("move {units} [to] {goal} {facing}", units = GROUP, goal = Place, facing = FACING
        => Order::Act(Action::Move { units, aim: Aim::To(goal), facing }))
    .help(
        "move Rangers to J17 face N",
        "Moves to a point, or as near as the die allows.",
    ),
    form!("advance|move {units} [on|at|to|toward|towards] {enemy} {facing}",
        units = GROUP, enemy = Enemy, facing = FACING
        => Order::Act(Action::Move { units, aim: Aim::Near(enemy), facing }))
    .help(
        "advance Knights on Levy",
        "Closes on an enemy without charging.",
    ),
    form!("advance {units} [to] {goal} {facing}", units = GROUP, goal = Place, facing = FACING
        => Order::Act(Action::Move { units, aim: Aim::Toward(goal), facing })),
    form!("wheel|face {units} [face|facing|to] {facing}", units = GROUP, facing = Direction
        => Order::Act(Action::Move { units, aim: Aim::Here, facing: Some(facing) }))
    .help("wheel Rangers NE", "Pivots on the spot."),
    form!("roll|enter {unit}", unit = Own => Order::Act(Action::Roll { unit, entry: None })).help(
        "roll Knights",
        "Rolls first. Then move, charge (perhaps `to R16`) or `stay`.",
    ),
    form!("enter|roll {unit} [at] {entry}", unit = Own, entry = Place
        => Order::Act(Action::Roll { unit, entry: Some(entry) }))
    .help(
        "enter Knights at J34",
        "Brings on a reinforcement, and rolls for its move.",
    ),
    form!("stay" => Order::Act(Action::Stay)),
    form!("rally {general} [on|at] {target}", general = Own, target = Own
        => Order::Act(Action::Rally { general, target }))
    .help("rally General on Levy", "A General removes d3 damage."),
    Form::shorthand("rally {general}", rally_itself),
    form!("order {general}", general = Own => Order::Act(Action::Command { general })).help(
        "order General",
        "A General offers extra moves. Then `pick Levy and Knights`.",
    ),
    form!("pick {units}", units = Units("none") => Order::Act(Action::Pick(units))),
    form!("shoot|cast {units} [at|on|to] {target}", units = GROUP, target = Enemy
        => Order::Act(Action::Shoot { units, target }))
    .help(
        "shoot Rangers at Warband 1",
        "Shoots, or casts the attack spell. It ends your moves.",
    ),
    form!("heal {caster} [on|at] {target}", caster = Own, target = Own
        => Order::Act(Action::Heal { caster, target }))
    .help(
        "heal Caster on Levy",
        "Casts the healing spell. It ends your moves.",
    ),
    form!("turn {unit} [to|at|on] {enemy}", unit = Own, enemy = Enemy
        => Order::Act(Action::Turn { unit, enemy }))
    .help(
        "turn Levy to Knights",
        "Chooses which attacker a surrounded unit faces.",
    ),
    form!("strike {unit} [at|on|to] {target}", unit = Own, target = Enemy
        => Order::Act(Action::Strike { unit, target }))
    .help(
        "strike Levy at Knights",
        "Makes one melee strike. It ends your moves and shots.",
    ),
    form!("end|pass (turn)" => Order::Act(Action::End))
        .help("end", "Makes the remaining strikes, and ends your turn."),
];

pub const FACING: Optional<Direction> = Optional(&["face", "facing", "to"], Direction);
const END: Optional<Place> = Optional(&["to", "at"], Place);
const GROUP: Units = Units("all");
const WAYS: Keyword<Deploy> = Keyword(
    "a way to deploy",
    &[
        ("random", Deploy::Random),
        ("line", Deploy::Line),
        ("standard", Deploy::Line),
    ],
);

fn rally_itself(reader: &mut Reader<Battle>) -> Result<Order, Refusal> {
    let general = reader.slot(&Own)?;
    let target = general;
    Ok(Order::Act(Action::Rally { general, target }))
}

/// Units joined by "and", or a word that stands for an empty list. Since "at" may be left out,
/// a name with no "and" before it is not one of them.
struct Units(&'static str);

impl Slot<Battle> for Units {
    type Value = Vec<PieceId>;

    fn read(&self, rules: &Battle, view: &View, words: &mut Words) -> Result<Self::Value, Refusal> {
        let own = |words: &mut Words| Own.read(rules, view, words);
        let mut units = Vec::from_iter(words.word_or(&[self.0], own)?);
        while !units.is_empty() && words.take(&["and"]) {
            let unit = own(words)?;
            if units.contains(&unit) {
                let name = rules.read(&view.board).name(unit);
                return Err(format!("Name {name} only once.").into());
            }
            units.push(unit);
        }
        Ok(units)
    }

    fn write(&self, rules: &Battle, view: &View, units: &Self::Value) -> String {
        match units[..] {
            [] => self.0.to_owned(),
            _ => Many(&["and"], Own).write(rules, view, units),
        }
    }

    fn offers(&self, rules: &Battle, view: &View) -> Vec<String> {
        [vec![self.0.to_owned()], Own.offers(rules, view)].concat()
    }
}
