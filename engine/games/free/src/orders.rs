//! How orders are typed.

use sandtable_core::{
    Point, Refusal, Seat, Words, form,
    forms::{Form, Or, Slot},
    prose,
    words::quoted,
};

use crate::{
    Free,
    rules::{army::Id, order::Order, view::View},
};

const MAX_STOPS: usize = 24;
/// One piece, or the whole command.
const WHO: Or<Own> = Or(&["all"], Own);

pub const FORMS: &[Form<Free>] = &[
    form!("move|m {piece} [to] {stops}", piece = Own, stops = Stops => Order::Move(piece, stops))
        .help(
            "move Hussars 1 to E6",
            "lodges a move by the cheapest route. `to D4 E6` goes by way of each cell in turn",
        ),
    Form::shorthand("move|m all [to] {goal}", |reader| {
        Ok(Order::March(None, reader.slot(&Cell)?))
    }),
    form!("march {who} [to] {goal}", who = WHO, goal = Cell => Order::March(who, goal)).help(
        "march all to Lindenau",
        "sends one piece, or all of them, toward a cell for as many turns as it takes",
    ),
    form!("hold {who}", who = WHO => Order::Hold(who)).help(
        "hold Hussars 1",
        "takes back a piece's move or march, or with `all` every one",
    ),
    form!("transfer {piece} [to] {to}", piece = Own, to = Friend => Order::Transfer(piece, to))
        .help(
            "transfer Calef to Reynolds",
            "gives a piece to another commander of your side as the turn ends",
        ),
    form!("note {text}", text = Text => Order::Note(text)).help(
        "note Dig in at the bridge",
        "adds a line that only your side and the umpire read",
    ),
    form!("erase" => Order::Erase).help("erase", "strikes out this turn's notes"),
    form!("ready|pass|done" => Order::Ready).help("ready", "seals your orders for this turn"),
];

impl Free {
    /// Reads a cell, or the name of a place.
    pub fn read_cell(&self, words: &mut Words) -> Result<Point, Refusal> {
        let mut named = *words;
        words.take(&["to", "at", "on", "in", "toward", "towards"]);
        words.point(self.country.grid()).or_else(|refusal| {
            let places = self.country.places.iter().map(|it| (it.at, &it.name));
            let at = named.name("a place", places).map_err(|_| refusal)?;
            *words = named;
            Ok(at)
        })
    }

    /// The other commanders of the viewer's side.
    pub fn peers(&self, view: &View) -> Vec<Seat> {
        let peers = |seat| {
            self.seats_of(self.commander(seat).side)
                .without(seat)
                .iter()
        };
        view.viewer.seat().into_iter().flat_map(peers).collect()
    }
}

/// A piece that the viewer knows in full. Pieces are made and renamed in play, so they are looked up
/// in the view and not in the roster.
struct Own;

impl Slot<Free> for Own {
    type Value = Id;

    fn read(&self, rules: &Free, view: &View, words: &mut Words) -> Result<Id, Refusal> {
        const WHAT: &str = "one of your pieces";
        let (seat, _) = view.command()?;
        let pieces = view.pieces.iter();
        let names = (pieces.clone())
            .flat_map(|it| [rules.name(it), rules.tag(it)].map(|name| (it.id, name)));
        let titles = pieces.flat_map(|it| rules.titles(it).map(|title| (it.id, title)));

        // "The", "unit" or the side's name may come first, if the reading then goes farther.
        let left = |mut words: Words| words.rest().len();
        let (mut start, mut best) = (*words, words.name(WHAT, names.clone()));
        if start.take(&["the", "unit"]) {
            let mut after = start;
            let piece = after.name(WHAT, names);
            if left(after) < left(*words) {
                (best, *words) = (piece, after);
            }
        }
        let (mut past_side, mut after) = (start, start);
        let side = rules.roster.side_name(rules.commander(seat).side);
        if past_side
            .name("", [((), side), ((), &prose::possessive(side))])
            .is_ok()
            && let Ok(piece) = after.name(WHAT, titles)
            && left(after) < left(*words).min(left(past_side))
        {
            (best, *words) = (Ok(piece), after);
        }
        best
    }

    fn write(&self, rules: &Free, view: &View, id: &Id) -> String {
        let piece = view.pieces.iter().find(|piece| piece.id == *id);
        quoted(&rules.name(piece.expect("an order names a known piece")))
    }

    fn offers(&self, rules: &Free, view: &View) -> Vec<String> {
        rules.commanded(view).map(|it| rules.name(it)).collect()
    }
}

/// A commander of the viewer's side.
struct Friend;

impl Slot<Free> for Friend {
    type Value = Seat;

    fn read(&self, rules: &Free, view: &View, words: &mut Words) -> Result<Seat, Refusal> {
        let seats = rules
            .seats_of(rules.commander(view.command()?.0).side)
            .iter();
        let names = seats.map(|seat| (seat, &rules.commander(seat).name));
        words.name("a commander of your side", names)
    }

    fn write(&self, rules: &Free, _: &View, seat: &Seat) -> String {
        quoted(&rules.commander(*seat).name)
    }

    fn offers(&self, rules: &Free, view: &View) -> Vec<String> {
        let peers = rules.peers(view).into_iter();
        peers.map(|it| rules.commander(it).name.clone()).collect()
    }
}

/// A cell, or the name of a place.
struct Cell;

impl Slot<Free> for Cell {
    type Value = Point;

    fn read(&self, rules: &Free, _: &View, words: &mut Words) -> Result<Point, Refusal> {
        rules.read_cell(words)
    }

    fn write(&self, _: &Free, _: &View, at: &Point) -> String {
        at.to_string()
    }

    fn offers(&self, rules: &Free, _: &View) -> Vec<String> {
        let places = rules.country.places.iter();
        places.map(|place| place.name.clone()).collect()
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

    fn offers(&self, rules: &Free, view: &View) -> Vec<String> {
        Cell.offers(rules, view)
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
