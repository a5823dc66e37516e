//! How orders are typed.

use sandtable_core::{
    Point, Refusal, Words, form,
    forms::{Form, Own, Place, Slot},
    prose,
};

use crate::{
    Free,
    rules::{order::Order, view::View},
};

const MAX_STOPS: usize = 24;

pub const FORMS: &[Form<Free>] = &[
    form!("move {piece} [to] {stops}", piece = Own, stops = Stops => Order::Move(piece, stops))
        .help(
            "move Hussars 1 to E6",
            "lodges a move by the cheapest route. `to D4 E6` goes by way of each cell in turn",
        ),
    form!("hold {piece}", piece = Own => Order::Hold(piece))
        .help("hold Hussars 1", "takes a piece's move back"),
    form!("note {text}", text = Text => Order::Note(text)).help(
        "note Dig in at the bridge",
        "adds a line that only your side and the umpire read",
    ),
    form!("erase" => Order::Erase).help("erase", "strikes out this turn's notes"),
    form!("ready|pass|done" => Order::Ready).help("ready", "seals your orders for this turn"),
];

/// A cell, or the name of a place.
pub struct Cell;

impl Slot<Free> for Cell {
    type Value = Point;

    fn read(&self, rules: &Free, view: &View, words: &mut Words) -> Result<Point, Refusal> {
        let mut named = *words;
        Place.read(rules, view, words).or_else(|refusal| {
            let places = rules.country.places.iter().map(|it| (it.at, &it.name));
            let at = named.name("a place", places).map_err(|_| refusal)?;
            *words = named;
            Ok(at)
        })
    }

    fn write(&self, rules: &Free, view: &View, at: &Point) -> String {
        Place.write(rules, view, at)
    }
}

/// The cells that a move goes to in turn.
struct Stops;

impl Slot<Free> for Stops {
    type Value = Vec<Point>;

    fn read(&self, rules: &Free, view: &View, words: &mut Words) -> Result<Vec<Point>, Refusal> {
        let (mut stops, mut goal) = (Vec::new(), None);
        while stops.is_empty() || !words.is_empty() {
            if stops.len() == MAX_STOPS {
                return Err(format!("A move names at most {MAX_STOPS} cells.").into());
            }
            // In "to E6 via D4" the goal is named first, and in "D4 via D5 to E6" it is not.
            if words.take(&["via"]) {
                goal = goal.or(stops.len().checked_sub(1));
            } else if words.take(&["to"]) {
                goal = None;
            } else {
                words.take(&["then", "and"]);
            }
            stops.push(Cell.read(rules, view, words)?);
        }
        if let Some(goal) = goal {
            stops[goal..].rotate_left(1);
        }
        Ok(stops)
    }

    fn write(&self, _: &Free, _: &View, stops: &Vec<Point>) -> String {
        prose::join(stops, " ")
    }

    fn offers(&self, rules: &Free, _: &View) -> Vec<String> {
        let places = rules.country.places.iter();
        places.map(|place| place.name.clone()).collect()
    }
}

/// The rest of the order, in the player's own words.
struct Text;

impl Slot<Free> for Text {
    type Value = String;

    fn read(&self, _: &Free, _: &View, words: &mut Words) -> Result<String, Refusal> {
        Ok(prose::join(words.rest().split_whitespace(), " "))
    }

    fn write(&self, _: &Free, _: &View, text: &String) -> String {
        text.clone()
    }
}
