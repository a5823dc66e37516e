//! Which colour each side is drawn in.

use std::array;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    file::{Field, Problems},
    scene::Ink,
    seat::MAX_SIDES,
    words,
};

/// A side's colour. Without one, a side takes the colour in its name, or else one that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Blue,
    Red,
    Green,
    Purple,
    Orange,
    Teal,
    Brown,
    Pink,
    Yellow,
    Grey,
    Black,
    White,
}

impl Colour {
    /// The colours of sides that choose none, in the scenario's order.
    pub const USUAL: [Colour; MAX_SIDES] = [
        Colour::Blue,
        Colour::Red,
        Colour::Green,
        Colour::Purple,
        Colour::Orange,
        Colour::Teal,
        Colour::Brown,
        Colour::Pink,
    ];

    /// The first colour that is a word of a name: "Red Army", "The Greys".
    fn named_in(name: &str) -> Option<Colour> {
        words::parts(name).iter().find_map(|word| {
            Some(match word.strip_suffix('s').unwrap_or(word) {
                "blue" => Colour::Blue,
                "red" => Colour::Red,
                "green" => Colour::Green,
                "purple" => Colour::Purple,
                "orange" => Colour::Orange,
                "teal" => Colour::Teal,
                "brown" => Colour::Brown,
                "pink" => Colour::Pink,
                "yellow" | "gold" => Colour::Yellow,
                "grey" | "gray" => Colour::Grey,
                "black" => Colour::Black,
                "white" => Colour::White,
                _ => return None,
            })
        })
    }
}

/// A different colour for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colours([Colour; MAX_SIDES]);

impl Default for Colours {
    fn default() -> Colours {
        Colours(Colour::USUAL)
    }
}

impl Colours {
    /// Takes each side's name, and the colour that its file sets. A colour goes first to the side
    /// that sets it, then to one named for it, and then to the one whose usual colour it is.
    pub fn choose<'f>(
        sides: impl IntoIterator<Item = (&'f str, Option<&'f Field<Colour>>)>,
        problems: &mut Problems,
    ) -> Colours {
        let sides: Vec<_> = sides.into_iter().take(MAX_SIDES).collect();
        let mut chosen = [None; MAX_SIDES];
        for (side, &(_, set)) in sides.iter().enumerate() {
            let Some(set) = set else { continue };
            if chosen.contains(&Some(**set)) {
                problems.add(set.span(), "Another side has this colour. Choose another.");
            }
            chosen[side] = Some(**set);
        }

        let names = sides.iter().enumerate();
        let named = names.filter_map(|(side, (name, _))| Some((side, Colour::named_in(name)?)));
        let usual = Colour::USUAL.into_iter().enumerate();
        let any = (0..MAX_SIDES).flat_map(|side| Colour::USUAL.map(|colour| (side, colour)));
        // The places of sides that are not in the file come last, so that they take nothing away.
        let is_listed = |&(side, _): &(usize, Colour)| side < sides.len();
        let listed = usual.clone().chain(any.clone()).filter(is_listed);
        for (side, colour) in named.chain(listed).chain(usual).chain(any) {
            if chosen[side].is_none() && !chosen.contains(&Some(colour)) {
                chosen[side] = Some(colour);
            }
        }
        Colours(array::from_fn(|side| {
            chosen[side].expect("there is a usual colour for every side")
        }))
    }

    pub fn is_usual(&self) -> bool {
        *self == Colours::default()
    }

    /// A side's ink in its own colour. Other inks stay as they are.
    pub fn paint(&self, ink: impl Into<Ink>) -> Ink {
        match ink.into() {
            Ink::Side(side) => Ink::Painted(side, self.0[side.index() % MAX_SIDES]),
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Colour::*, *};

    fn chosen(sides: &[(&str, Option<Colour>)]) -> Vec<Colour> {
        let set: Vec<_> = sides.iter().map(|side| side.1.map(Field::from)).collect();
        let names = sides.iter().map(|side| side.0);
        let mut problems = Problems::default();
        let colours = Colours::choose(names.zip(set.iter().map(Option::as_ref)), &mut problems);
        assert!(problems.is_empty());
        colours.0[..sides.len()].to_vec()
    }

    #[test]
    fn a_side_named_for_a_colour_has_it_and_the_others_avoid_it() {
        for (names, colours) in [
            (["Saxons", "Vikings"], [Blue, Red]),
            (["Red", "Blue"], [Red, Blue]),
            (["The RED Army", "Poles"], [Red, Blue]),
            (["Rebels", "Blues"], [Red, Blue]),
            (["Gray", "Whites"], [Grey, White]),
            (["Mordred", "Greenland"], [Blue, Red]),
            (["Red Guards", "Red Sailors"], [Red, Blue]),
        ] {
            assert_eq!(chosen(&names.map(|name| (name, None))), colours);
        }
    }

    #[test]
    fn a_colour_that_is_set_comes_before_any_name() {
        let sides = [("Red", None), ("Blue", Some(Red)), ("Elves", None)];
        assert_eq!(chosen(&sides), [Blue, Red, Green]);
    }
}
