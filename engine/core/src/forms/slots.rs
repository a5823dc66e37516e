//! The parts of orders that vary, as every ruleset reads and writes them.

use crate::{
    Dir, Point, Refusal, Ruleset, Side, Words, prose,
    roster::Pieces,
    words::{is_joiner, quoted},
};

/// One kind of value in an order. A ruleset implements it for kinds of its own.
pub trait Slot<R: Ruleset> {
    type Value;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<Self::Value, Refusal>;

    /// Names are [`quoted`].
    fn write(&self, rules: &R, view: &R::View, value: &Self::Value) -> String;

    /// What to suggest to someone who has typed this far.
    fn offers(&self, _rules: &R, _view: &R::View) -> Vec<String> {
        Vec::new()
    }
}

/// A piece of the ordering side.
pub struct Own;
/// A piece of the other side.
pub struct Enemy;
/// A piece of any side.
pub struct Anyone;
/// A point on the board.
pub struct Place;
pub struct Direction;
/// A small number. It is described as in "a number of areas".
pub struct Number(pub &'static str);
/// One of some phrases, which are described as in "a spell". A value's first is written.
pub struct Keyword<T: 'static>(pub &'static str, pub &'static [(&'static str, T)]);
/// A value that may be left out, after one of some words. The first of them is written.
pub struct Optional<S>(pub &'static [&'static str], pub S);
/// One of some words, such as "all", in place of a value. The first of them is written.
pub struct Or<S>(pub &'static [&'static str], pub S);
/// One or more values, with any of some words between them. The first is written, and may be "" or ",".
pub struct Many<S>(pub &'static [&'static str], pub S);

fn commander<R: Pieces>(rules: &R, view: &R::View) -> Result<Side, Refusal> {
    let side = rules.commander(view);
    side.ok_or_else(|| Refusal::new("Only a player gives orders. Join a side first."))
}

fn name<R: Pieces>(rules: &R, view: &R::View, id: R::Id) -> String {
    let piece = rules.known(view).into_iter().find(|piece| piece.id == id);
    let piece = piece.expect("an order names a known piece");
    quoted(&rules.roster().name(piece.label))
}

fn living<R: Pieces>(rules: &R, view: &R::View, side: Option<Side>) -> Vec<String> {
    let (roster, mut pieces) = (rules.roster(), rules.known(view));
    pieces.retain(|piece| !piece.lost && Some(roster.entry(piece.label).side) == side);
    pieces.iter().map(|it| roster.name(it.label)).collect()
}

impl<R: Pieces> Slot<R> for Own {
    type Value = R::Id;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<R::Id, Refusal> {
        let (what, side) = (format!("one of your {}s", R::NOUN), commander(rules, view)?);
        rules.roster().read(words, &what, side, rules.known(view))
    }

    fn write(&self, rules: &R, view: &R::View, id: &R::Id) -> String {
        name(rules, view, *id)
    }

    fn offers(&self, rules: &R, view: &R::View) -> Vec<String> {
        living(rules, view, rules.commander(view))
    }
}

impl<R: Pieces> Slot<R> for Enemy {
    type Value = R::Id;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<R::Id, Refusal> {
        let what = format!("an enemy {}", R::NOUN);
        let side = commander(rules, view)?.enemy();
        rules.roster().read(words, &what, side, rules.known(view))
    }

    fn write(&self, rules: &R, view: &R::View, id: &R::Id) -> String {
        name(rules, view, *id)
    }

    fn offers(&self, rules: &R, view: &R::View) -> Vec<String> {
        living(rules, view, rules.commander(view).map(Side::enemy))
    }
}

impl<R: Pieces> Slot<R> for Anyone {
    type Value = R::Id;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<R::Id, Refusal> {
        let what = format!("a {}", R::NOUN);
        rules.roster().read(words, &what, None, rules.known(view))
    }

    fn write(&self, rules: &R, view: &R::View, id: &R::Id) -> String {
        name(rules, view, *id)
    }

    fn offers(&self, rules: &R, view: &R::View) -> Vec<String> {
        let sides = rules.roster().sides();
        (sides.flat_map(|side| living(rules, view, Some(side)))).collect()
    }
}

impl<R: Pieces> Slot<R> for Place {
    type Value = Point;

    fn read(&self, rules: &R, _: &R::View, words: &mut Words) -> Result<Point, Refusal> {
        words.take(&["to", "at", "on", "in", "toward", "towards"]);
        words.point(rules.grid())
    }

    fn write(&self, _: &R, _: &R::View, point: &Point) -> String {
        point.to_string()
    }
}

impl<R: Ruleset> Slot<R> for Direction {
    type Value = Dir;

    fn read(&self, _: &R, _: &R::View, words: &mut Words) -> Result<Dir, Refusal> {
        words.dir()
    }

    fn write(&self, _: &R, _: &R::View, dir: &Dir) -> String {
        dir.to_string()
    }
}

impl<R: Ruleset> Slot<R> for Number {
    type Value = u8;

    fn read(&self, _: &R, _: &R::View, words: &mut Words) -> Result<u8, Refusal> {
        words.parsed(self.0)
    }

    fn write(&self, _: &R, _: &R::View, number: &u8) -> String {
        number.to_string()
    }
}

impl<R: Ruleset, T: Copy + PartialEq> Slot<R> for Keyword<T> {
    type Value = T;

    fn read(&self, _: &R, _: &R::View, words: &mut Words) -> Result<T, Refusal> {
        words.keyword(self.0, self.1)
    }

    fn write(&self, _: &R, _: &R::View, value: &T) -> String {
        let phrase = self.1.iter().find(|(_, known)| known == value);
        phrase.expect("every value has a phrase").0.to_owned()
    }

    fn offers(&self, _: &R, _: &R::View) -> Vec<String> {
        self.1.iter().map(|it| it.0.to_owned()).collect()
    }
}

impl<R: Ruleset, S: Slot<R>> Slot<R> for Optional<S> {
    type Value = Option<S::Value>;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<Self::Value, Refusal> {
        match words.take(self.0) {
            true => self.1.read(rules, view, words).map(Some),
            false => Ok(words.attempt(|words| self.1.read(rules, view, words))),
        }
    }

    fn write(&self, rules: &R, view: &R::View, value: &Self::Value) -> String {
        let write = |value| format!("{} {}", self.0[0], self.1.write(rules, view, value));
        value.as_ref().map(write).unwrap_or_default()
    }
}

impl<R: Ruleset, S: Slot<R>> Slot<R> for Or<S> {
    type Value = Option<S::Value>;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<Self::Value, Refusal> {
        words.word_or(self.0, |words| self.1.read(rules, view, words))
    }

    fn write(&self, rules: &R, view: &R::View, value: &Self::Value) -> String {
        let write = |value| self.1.write(rules, view, value);
        value.as_ref().map_or(self.0[0].to_owned(), write)
    }

    fn offers(&self, rules: &R, view: &R::View) -> Vec<String> {
        [vec![self.0[0].to_owned()], self.1.offers(rules, view)].concat()
    }
}

impl<R: Ruleset, S: Slot<R>> Slot<R> for Many<S> {
    type Value = Vec<S::Value>;

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<Self::Value, Refusal> {
        let goes_on = |word: &str| !is_joiner(word) || word.parse::<Point>().is_ok();
        let mut values = vec![self.1.read(rules, view, words)?];
        while words.take(self.0) || { *words }.word().is_some_and(goes_on) {
            values.push(self.1.read(rules, view, words)?);
        }
        Ok(values)
    }

    fn write(&self, rules: &R, view: &R::View, values: &Self::Value) -> String {
        let joint = match self.0[0] {
            sign @ ("" | ",") => format!("{sign} "),
            word => format!(" {word} "),
        };
        prose::join(
            values.iter().map(|it| self.1.write(rules, view, it)),
            &joint,
        )
    }

    fn offers(&self, rules: &R, view: &R::View) -> Vec<String> {
        self.1.offers(rules, view)
    }
}

/// One value after another.
impl<R: Ruleset, A: Slot<R>, B: Slot<R>> Slot<R> for (A, B) {
    type Value = (A::Value, B::Value);

    fn read(&self, rules: &R, view: &R::View, words: &mut Words) -> Result<Self::Value, Refusal> {
        let first = self.0.read(rules, view, words)?;
        Ok((first, self.1.read(rules, view, words)?))
    }

    fn write(&self, rules: &R, view: &R::View, (first, second): &Self::Value) -> String {
        let first = self.0.write(rules, view, first);
        let both = format!("{first} {}", self.1.write(rules, view, second));
        both.trim().to_owned()
    }
}
