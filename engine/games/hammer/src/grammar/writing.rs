//! Writes an order as it would be typed.

use sandtable_core::{prose, words::quoted};

use super::SPELLS;
use crate::{
    Hammer,
    order::{Act, Barrage, Order, Target},
    troops::Id,
};

/// " facing N", or nothing if there is no value.
fn part(word: &str, value: Option<impl std::fmt::Display>) -> String {
    value
        .map(|value| format!(" {word} {value}"))
        .unwrap_or_default()
}

pub fn write(rules: &Hammer, order: &Order) -> String {
    let unit = order
        .unit()
        .map_or("all".to_owned(), |id| quoted(&rules[id].name));
    let target = |target: &Target| match *target {
        Target::Area(area) => area.to_string(),
        Target::Unit(id) => quoted(&rules[id].name),
    };
    match order {
        Order::Deploy { standard } => {
            format!("deploy {}", if *standard { "standard" } else { "random" })
        }
        Order::Place { at, facing, .. } => {
            format!("place {unit} at {at}{}", part("facing", *facing))
        }
        Order::End => "end".to_owned(),
        Order::Act(id, act) => write_act(rules, *id, act),
        Order::Lodge(_, Barrage::Unordered) => format!("aim {unit} cancel"),
        Order::Lodge(_, Barrage::HoldFire) => format!("aim {unit} hold"),
        Order::Lodge(_, Barrage::Shot(at)) => format!("aim {unit} at {}", target(at)),
        Order::Lodge(_, Barrage::GreekFire(at)) => {
            format!("aim {unit} at {} with fire", target(at))
        }
        Order::Lodge(_, Barrage::Cast(spell, targets)) => format!(
            "cast {unit} {} at {}",
            SPELLS[*spell as usize].0,
            prose::join(targets.iter().map(target), " and ")
        ),
        Order::Stand(_, setting) => format!("standing {unit} {}", setting.phrases().0),
    }
}

fn write_act(rules: &Hammer, id: Id, act: &Act) -> String {
    let name = |id: Id| quoted(&rules[id].name);
    let (unit, target) = (name(id), act.target().map_or(String::new(), name));
    match act {
        Act::Move {
            to,
            via,
            facing,
            without,
        } => {
            let verb = if rules[id].kind.is_flier() {
                "fly"
            } else {
                "move"
            };
            let via = part("via", (!via.is_empty()).then(|| prose::join(via, " ")));
            let without = part(
                "without",
                (!without.is_empty()).then(|| prose::join(without.iter().map(name), " and ")),
            );
            format!(
                "{verb} {unit} to {to}{via}{}{without}",
                part("facing", *facing)
            )
        }
        Act::Face(dir) => format!("face {unit} {dir}"),
        Act::Shoot { moving, .. } => format!(
            "shoot {unit} at {target}{}",
            part("and", moving.then_some("move"))
        ),
        Act::Attack { from, .. } => format!("attack {unit} on {target}{}", part("from", *from)),
        Act::Advance => format!("advance {unit}"),
        Act::Recover => format!("recover {unit}"),
        Act::Fireball(_) => format!("fireball {unit} at {target}"),
        Act::Ahead(areas) => format!("ahead {unit} {areas}"),
        Act::Hold => format!(
            "{} {unit}",
            if rules[id].kind.hovers() {
                "hover"
            } else {
                "circle"
            }
        ),
        Act::Land(area) => format!("land {unit}{}", part("at", *area)),
        Act::TakeOff => format!("takeoff {unit}"),
        Act::Withdraw => format!("withdraw {unit}"),
        Act::Swoop(_) => format!("swoop {unit} on {target}"),
        Act::Breathe(_) => format!("breathe {unit} at {target}"),
        Act::Terrify(_) => format!("terrify {unit} at {target}"),
        Act::Search(area) => format!("search {unit} at {area}"),
        Act::Report => format!("report {unit}"),
        Act::Rescue(character) => format!("rescue {} with {unit}", name(*character)),
    }
}
