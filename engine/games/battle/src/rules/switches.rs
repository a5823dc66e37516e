//! The modifications to the base game, each of which a scenario or the lobby can turn on or off.

use sandtable_core::{Options, scenario::Switch};
use schemars::JsonSchema;
use serde::Deserialize;

/// Declares each switch once, for the rules, the scenario file and the lobby.
macro_rules! switches {
    ($($id:ident = $default:literal, $about:literal;)*) => {
        /// BA-1: the modifications stand alone, so any may be left out.
        #[derive(Clone, Copy, Debug)]
        pub struct Switches {
            $(pub $id: bool,)*
        }

        /// The modifications to turn on or off. All are on by default but `small_table`.
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct SwitchesFile {
            $(#[doc = $about] $id: Option<bool>,)*
        }

        impl Switches {
            /// BA-2: the lobby's choice, or else the scenario's, or else the default.
            pub fn chosen(file: &SwitchesFile, options: &Options) -> Switches {
                Switches {
                    $($id: options.switch(stringify!($id), file.$id.unwrap_or($default)),)*
                }
            }

            pub fn list(self) -> Vec<Switch> {
                vec![$(Switch { id: stringify!($id), about: $about, on: self.$id },)*]
            }
        }
    };
}

switches! {
    advantage = true, "Advantage keeps the higher of two dice, and Disadvantage the lower.";
    mixed_periods = true, "Armies may mix Ancient, Dark Ages and Medieval units.";
    custom_units = true, "The scenario may define its own types, such as rangers and monsters.";
    custom_strength = true, "A unit may have more or less strength than 15.";
    casters = true, "Casters take the field, and cast their spells on a 4 or more.";
    healing = true, "A Caster may heal a friend instead of attacking.";
    heroes = true, "Heroes attack with Advantage, and are attacked with Disadvantage.";
    hero_armour = true, "Every Hero is armoured.";
    general_armour = true, "Every General is armoured.";
    general_rally = true, "A General may rally away d3 damage.";
    general_orders = true, "A General may order up to d3 units to make an extra move.";
    activation = true, "A die decides whether 3, 4 or 5 units may act in a turn.";
    variable_move = true, "A die makes each move up to a third longer or shorter.";
    small_table = false, "A 24-inch table with shorter moves and ranges. It needs a map of that size.";
    open_woods = true, "Every unit may enter woods, and not only Skirmishers.";
    heavy_going = true, "Heavy units stop at the edge of woods and rough ground.";
    unit_morale = true, "A unit with more than 10 damage may rout.";
    pursuit = true, "Warbands and light cavalry chase an enemy that routs.";
    army_morale = true, "An army that has lost half its units may concede.";
    support = true, "An unengaged friend in contact gives Advantage in melee.";
    outnumbered = true, "A unit in melee with several enemies strikes with Disadvantage.";
}

impl Switches {
    /// BA-80, BA-81: a printed distance, which is two thirds as long on the small table.
    pub fn scaled(self, inches: i16) -> i16 {
        if self.small_table {
            inches * 2 / 3
        } else {
            inches
        }
    }
}
