//! The words of typed orders.

mod reading;
mod writing;

pub use reading::read;
pub use writing::write;

use crate::{
    order::{Quarry, Refuge, Setting, Stance},
    troops::Spell,
};

pub const EXAMPLES: &[(&str, &str)] = &[
    (
        "ready",
        "Finish deploying. deploy random and deploy standard set the army out afresh.",
    ),
    (
        "place Rabble at B7 facing N",
        "Move one unit while deploying.",
    ),
    (
        "move Heavy Cavalry to C4",
        "Move or fly. You may add via C6 C5, facing W, or without Commander.",
    ),
    ("face Rabble W", "Turn on the spot."),
    (
        "shoot Light Infantry at Chariots",
        "Shoot. Add and move to give up the bonus for standing still.",
    ),
    (
        "attack Heavy Cavalry on Chariots",
        "Fight, charging first if need be. You may add from C3.",
    ),
    (
        "advance Heavy Cavalry",
        "Follow an enemy that you have driven off.",
    ),
    ("recover Rabble", "Try to shake off petrification."),
    ("fireball Mage at Dragon", "Throw a Fireball now."),
    (
        "aim Bombard 1 at G4",
        "Order the next barrage. Add with fire for Greek fire, or say aim Bombard 1 hold.",
    ),
    (
        "cast Mage petrify at Rabble",
        "Order a spell for the next barrage: petrify, mist, or fireball at X and Y.",
    ),
    (
        "swoop Dragon on Rabble",
        "Fly to an enemy and strike. So do breathe, terrify, attack and shoot.",
    ),
    (
        "ahead Dragon 3",
        "Steer a flier step by step, with face, hover, circle, land, takeoff and withdraw.",
    ),
    (
        "search Spies at H3",
        "Fly there and search. report Spies brings the record home.",
    ),
    ("rescue Hero with Giant Eagles", "Snatch a character up."),
    (
        "standing all test mage",
        "Change a standing order, for one unit or for all.",
    ),
    ("end", "End your turn."),
];

/// Each standing order, with the words that give it and what it means.
pub const SETTINGS: [(Setting, &str, &str); 20] = [
    (
        Setting::Stance(Stance::Walls),
        "hold walls",
        "Retreat when hit, except from walls",
    ),
    (
        Setting::Stance(Stance::Always),
        "never retreat",
        "Take the loss instead of retreating",
    ),
    (
        Setting::Stance(Stance::Never),
        "always retreat",
        "Retreat when hit, even from walls",
    ),
    (
        Setting::Refuge(Refuge::Home),
        "retreat home",
        "Retreat towards the home edge",
    ),
    (
        Setting::Refuge(Refuge::Away),
        "retreat away",
        "Retreat straight away from the attacker",
    ),
    (
        Setting::Refuge(Refuge::Cover),
        "retreat to cover",
        "Retreat into cover if there is any",
    ),
    (Setting::Test(None), "no test", "Make no casualty tests"),
    (
        Setting::Test(Some(Quarry::Mage)),
        "test mage",
        "Make casualty tests, Mage first",
    ),
    (
        Setting::Test(Some(Quarry::Commander)),
        "test commander",
        "Make casualty tests, Commander first",
    ),
    (
        Setting::Test(Some(Quarry::Hero)),
        "test hero",
        "Make casualty tests, Hero first",
    ),
    (Setting::Save(true), "save", "Try the Mage's save"),
    (
        Setting::Save(false),
        "no save",
        "Do not try the Mage's save",
    ),
    (
        Setting::Control(true),
        "control",
        "Try to control a routed beast",
    ),
    (
        Setting::Control(false),
        "no control",
        "Let a routed beast run",
    ),
    (Setting::React(true), "react", "Shoot at attacking fliers"),
    (
        Setting::React(false),
        "no react",
        "Do not shoot at attacking fliers",
    ),
    (
        Setting::Steady(true),
        "steady",
        "Stand still for +1 against fliers",
    ),
    (
        Setting::Steady(false),
        "no steady",
        "Stay free to move after shooting at fliers",
    ),
    (
        Setting::AtWill(true),
        "fire at will",
        "Pick a target in a barrage with no order",
    ),
    (
        Setting::AtWill(false),
        "await orders",
        "Do nothing in a barrage with no order",
    ),
];

const SPELLS: [(&str, Spell); 4] = [
    ("fireball", Spell::Fireball),
    ("petrify", Spell::Petrify),
    ("mist", Spell::Mist),
    ("shroud in mist", Spell::Mist),
];

impl Setting {
    /// The words that give it, and what it means.
    pub fn phrases(self) -> (&'static str, &'static str) {
        let listed = SETTINGS.iter().find(|(setting, ..)| *setting == self);
        listed.map_or(("", ""), |&(_, words, meaning)| (words, meaning))
    }
}
