//! The words of standing orders.

use sandtable_core::{Refusal, Words, forms::Slot};

use crate::{
    Hammer,
    rules::{
        order::{Quarry, Refuge, Setting, Stance},
        view::View,
    },
};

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
        "Retreat straight from the attacker",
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
        "Shoot at fliers and stay free to move",
    ),
    (
        Setting::AtWill(true),
        "fire at will",
        "Pick a barrage target if given none",
    ),
    (
        Setting::AtWill(false),
        "await orders",
        "Sit out a barrage if given no target",
    ),
];

impl Setting {
    /// The words that give it, and what it means.
    pub fn phrases(self) -> (&'static str, &'static str) {
        let listed = SETTINGS.iter().find(|(setting, ..)| *setting == self);
        listed.map_or(("", ""), |&(_, words, meaning)| (words, meaning))
    }
}

pub struct Standing;

impl Slot<Hammer> for Standing {
    type Value = Setting;

    fn read(&self, _: &Hammer, _: &View, words: &mut Words) -> Result<Setting, Refusal> {
        words.name(
            "a standing order",
            SETTINGS.map(|(setting, words, _)| (setting, words)),
        )
    }

    fn write(&self, _: &Hammer, _: &View, setting: &Setting) -> String {
        setting.phrases().0.to_owned()
    }

    fn offers(&self, _: &Hammer, _: &View) -> Vec<String> {
        SETTINGS.map(|(_, words, _)| words.to_owned()).into()
    }
}
