//! How orders are typed.

mod questions;

use questions::{Duel, End};
use sandtable_core::{
    Refusal, Words, form,
    forms::{Enemy, Form, Keyword, Own, Place, Reader, Slot},
};

use crate::{
    Squads,
    rules::{
        order::{Action, Class, Manoeuvre, Order, Pace, Trigger},
        view::View,
    },
};

pub const FORMS: &[Form<Squads>] = &[
    form!("deploy {unit} [at] {point}", unit = Own, anchor = Place => Order::Deploy(unit, anchor))
        .help("deploy 3 at C4", "Sets a unit up around a point."),
    form!("commander {unit}", unit = Own => Order::Appoint(unit))
        .help("commander 2", "Chooses your commander."),
    form!("ready" => Order::Ready).help("ready", "Ends your set-up."),
    form!("advance {unit} [to|for] {point}", unit = Own, goal = Place
        => Order::Move(unit, Manoeuvre::Go(Pace::Advance, goal)))
    .help(
        "advance 3 to F8",
        "Moves a unit toward a point. Also run, jump and drive.",
    ),
    form!("run {unit} [to|for] {point}", unit = Own, goal = Place
        => Order::Move(unit, Manoeuvre::Go(Pace::Run, goal))),
    form!("jump {unit} [to|for] {point}", unit = Own, goal = Place
        => Order::Move(unit, Manoeuvre::Go(Pace::Jump, goal))),
    form!("drive {unit} [to|for] {point}", unit = Own, goal = Place
        => Order::Move(unit, Manoeuvre::Go(Pace::Drive, goal))),
    Form::shorthand("move {unit} [to|for] {point}", usual_move),
    form!("charge {unit} [at|on|to|toward|towards|against] {target}", unit = Own, target = Enemy
        => Order::Move(unit, Manoeuvre::Charge { target, on_foot: false }))
    .help(
        "charge 6 at 12",
        "Charges enemy infantry. Add \"on foot\" to leave packs unused.",
    ),
    form!("charge {unit} [at|on|to|toward|towards|against] {target} [on] foot", unit = Own, target = Enemy
        => Order::Move(unit, Manoeuvre::Charge { target, on_foot: true })),
    form!("overwatch|watch {unit} (for|at|on|against) {trigger}", unit = Own, trigger = Standing
        => Order::Move(unit, Manoeuvre::Overwatch(trigger)))
    .help(
        "overwatch 3 infantry within 8",
        "Fires in the enemy's move. The class and distance are optional, and secret.",
    ),
    form!("hold {unit}", unit = Own => Order::Move(unit, Manoeuvre::Hold))
        .help("hold 3", "Stays put, as does any unit without an order."),
    form!("press {unit}", unit = Own => Order::Move(unit, Manoeuvre::Press)).help(
        "press 6",
        "Brings the rest of an engaged unit into the fight.",
    ),
    form!("withdraw {unit}", unit = Own => Order::Move(unit, Manoeuvre::Withdraw)).help(
        "withdraw 6",
        "Leaves a fight, taking free strikes and breaking.",
    ),
    form!("shoot" => Order::Shoot).help("shoot", "Closes your Movement Phase."),
    form!("fire|shoot {unit} [at|on|to|for|against] {class}", unit = Own, class = CLASS
        => Order::Act(unit, Action::Fire(class)))
    .read_by(fire)
    .help(
        "fire 3 vehicle",
        "Fires at the nearest target. The class is optional.",
    ),
    form!("lob {unit} [at] {point}", unit = Own, aim = Place => Order::Act(unit, Action::Lob(aim)))
        .help("lob 4 at M8", "Aims a mortar or comlink at a point."),
    form!("smoke {unit} [at] {point}", unit = Own, centre = Place
        => Order::Act(unit, Action::Smoke(centre)))
    .help("smoke 3 at H6", "Lays smoke, once in a game."),
    form!("pass {unit}", unit = Own => Order::Act(unit, Action::Pass))
        .help("pass 3", "Keeps a unit from firing as the turn ends."),
    form!("end (turn)" => Order::End).help("end", "Ends your turn. Units that still can fire do."),
    form!("shift {switch}", on = SWITCH => Order::Shift(on)).help(
        "shift off",
        "Stops the umpire shifting enemy lobs off your leaders and specialists.",
    ),
    form!("measure (from) {start} [to|and|from] {finish}", from = End, to = End
        => Order::Measure(from, to))
    .help(
        "measure 3 to M8",
        "Gives the distance and sight between units or points.",
    ),
    form!("duel {question}", question = Duel => Order::Ask(question)).help(
        "duel Stalker charging Lancer",
        "Gives a duel's chances under both methods.",
    ),
];

const SWITCH: Keyword<bool> = Keyword("on or off", &[("on", true), ("off", false)]);
const CLASS: Keyword<Class> = Keyword(
    "a class of target",
    &[
        ("any", Class::Any),
        ("infantry", Class::Infantry),
        ("vehicle", Class::Vehicle),
        ("vehicles", Class::Vehicle),
    ],
);

fn usual_move(reader: &mut Reader<Squads>) -> Result<Order, Refusal> {
    let (unit, goal) = (reader.slot(&Own)?, reader.slot(&Place)?);
    let pace = match reader.rules[unit].is_vehicle() {
        true => Pace::Drive,
        false => Pace::Advance,
    };
    Ok(Order::Move(unit, Manoeuvre::Go(pace, goal)))
}

/// The class may be left out, or given as the unit that is its target.
fn fire(reader: &mut Reader<Squads>) -> Result<Order, Refusal> {
    let (rules, unit) = (reader.rules, reader.slot(&Own)?);
    let order = |class| Ok(Order::Act(unit, Action::Fire(class)));
    let wanted = match reader.slot(&CLASS) {
        Ok(class) => return order(class),
        Err(_) if reader.words.is_empty() => return order(Class::Any),
        Err(_) => reader.slot(&Enemy)?,
    };
    let class = match rules[wanted].is_vehicle() {
        true => Class::Vehicle,
        false => Class::Infantry,
    };
    match rules.target(&reader.view.board, unit, class) {
        Some(target) if target.unit != wanted => {
            let (name, nearest) = (&rules[unit].name, &rules[target.unit].name);
            let reason = format!("{name} must fire at the nearest target, {nearest}.");
            Err(Refusal::under("SQ-20", reason))
        }
        _ => order(class),
    }
}

/// A watcher's standing order: a class, a distance, both or neither.
struct Standing;

impl Slot<Squads> for Standing {
    type Value = Trigger;

    fn read(&self, rules: &Squads, view: &View, words: &mut Words) -> Result<Trigger, Refusal> {
        let class = words.attempt(|words| CLASS.read(rules, view, words));
        let class = class.unwrap_or_default();
        if !words.take(&["within"]) && words.is_empty() {
            return Ok(Trigger {
                class,
                within: None,
            });
        }
        let inches = words
            .word()
            .and_then(|word| word.trim_end_matches(['"', '”']).parse().ok());
        let advice = "Give a class, a distance up to 255 or both, as in \"infantry within 8\".";
        words.take(&["inch", "inches"]);
        Ok(Trigger {
            class,
            within: Some(inches.ok_or_else(|| Refusal::under("SQ-76", advice))?),
        })
    }

    fn write(&self, rules: &Squads, view: &View, trigger: &Trigger) -> String {
        let class = CLASS.write(rules, view, &trigger.class);
        match trigger.within {
            Some(inches) => format!("{class} within {inches}"),
            None => class,
        }
    }

    fn offers(&self, rules: &Squads, view: &View) -> Vec<String> {
        CLASS.offers(rules, view)
    }
}
