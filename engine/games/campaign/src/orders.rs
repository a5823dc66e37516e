//! How orders are typed.

use sandtable_core::{
    Point, Refusal, Side, Words, form,
    forms::{Form, Many, Optional, Slot},
    prose,
    words::quoted,
};

use crate::{
    Campaign,
    rules::{
        order::Order,
        state::{Harm, Stance, Tally, Wish},
        view::View,
    },
};

const MAX_STOPS: usize = 12;
const PIECES: Many<OwnPiece> = Many(&[",", "and"], OwnPiece);

pub const FORMS: &[Form<Campaign>] = &[
    form!("march|move|attack {army} [to] {stops}", army = OwnArmy, stops = Stops => Order::March(army, stops))
        .help(
            "march Riders to Kelso",
            "marches by the cheapest way, for as many rounds as it takes. `to D4 Kelso` goes by way of D4",
        ),
    form!("halt|hold {army}", army = OwnArmy => Order::Halt(army))
        .help("halt Riders", "ends its march, so that it rests"),
    form!("engage {army}", army = OwnArmy => Order::Stand(army, Stance::Engage))
        .help("engage Riders", "has it fight whoever it meets"),
    form!("withdraw|evade {army}", army = OwnArmy => Order::Stand(army, Stance::Withdraw))
        .help("withdraw Riders", "has it try to slip away from whoever attacks it"),
    form!("garrison {army}", army = OwnArmy => Order::Stand(army, Stance::Garrison))
        .help("garrison Riders", "has it hold the place where it is"),
    form!("split {pieces} {to}", pieces = PIECES, to = Optional(&["to", "into"], OwnArmy) => Order::Split(pieces, to))
        .help(
            "split Red Cloaks, Hobblers",
            "makes a new army of these pieces. `to Riders` puts them in that one",
        ),
    form!("leave {pieces}", pieces = PIECES => Order::Leave(pieces))
        .help("leave Red Cloaks", "leaves pieces as the garrison of their place"),
    form!("merge {army} [into|with] {other}", army = OwnArmy, other = OwnArmy => Order::Merge(army, other))
        .help("merge Riders into Host", "makes one army of two in the same cell"),
    form!("recruit|raise {troop} [at|in] {place}", troop = Troop, place = Holding => Order::Recruit(troop, place))
        .help("recruit Spears at Kelso", "pays for a new piece in a place of yours"),
    form!("ally [with] {side}", side = Other => Order::Ally(side))
        .help("ally with Kerrs", "offers an alliance, or accepts one"),
    form!("break [with] {side}", side = Other => Order::Break(side))
        .help("break with Kerrs", "ends an alliance or an offer after this round"),
    form!("ready|pass|done" => Order::Ready).help("ready", "seals your orders for this round"),
    form!("fight|play {battle}", battle = OwnBattle => Order::Choose(battle, Wish::Play))
        .help("fight 3", "plays battle 3 here. With one battle, leave its number out"),
    form!("table {battle}", battle = OwnBattle => Order::Choose(battle, Wish::Table))
        .help("table 3", "asks to fight it on a real table"),
    form!("auto|computer {battle}", battle = OwnBattle => Order::Choose(battle, Wish::Computer))
        .help("auto 3", "leaves your side of it to the computer"),
    Form::new(
        "result {tally}",
        |reader| reader.slot(&Typed).map(|(battle, tally)| Order::Claim(battle, tally)),
        |writer, order| {
            if let Order::Claim(battle, tally) = order {
                writer.slot(&Typed, &(*battle, tally.clone()));
            }
            matches!(order, Order::Claim(..))
        },
    )
    .help(
        "result 3 Kerrs lost Red Cloaks, Hobblers 2",
        "types in its winner, or draw, with who fell and who lost how much strength",
    ),
    form!("agree {battle}", battle = OwnBattle => Order::Agree(battle))
        .help("agree 3", "accepts the result that the other side typed in"),
    form!("dispute {battle}", battle = OwnBattle => Order::Dispute(battle))
        .help("dispute 3", "turns that result down"),
];

struct OwnArmy;

impl Slot<Campaign> for OwnArmy {
    type Value = u8;

    fn read(&self, rules: &Campaign, view: &View, words: &mut Words) -> Result<u8, Refusal> {
        let (side, faction) = view.command()?;
        let names = faction.armies.iter().flat_map(|army| {
            [army.name.clone(), rules.tag(side, army.number)].map(|name| (army.number, name))
        });
        words.name("one of your armies", names)
    }

    fn write(&self, _: &Campaign, view: &View, number: &u8) -> String {
        let army = view.command().ok().and_then(|(_, own)| own.army(*number));
        quoted(&army.expect("an order names an army on the map").name)
    }

    fn offers(&self, _: &Campaign, view: &View) -> Vec<String> {
        let armies = view.command().into_iter().flat_map(|(_, own)| &own.armies);
        armies.map(|army| army.name.clone()).collect()
    }
}

struct OwnPiece;

impl Slot<Campaign> for OwnPiece {
    type Value = String;

    fn read(&self, _: &Campaign, view: &View, words: &mut Words) -> Result<String, Refusal> {
        let names = view.command()?.1.pieces().map(|it| (&it.name, &it.name));
        words.name("one of your pieces", names).cloned()
    }

    fn write(&self, _: &Campaign, _: &View, name: &String) -> String {
        quoted(name)
    }

    fn offers(&self, _: &Campaign, view: &View) -> Vec<String> {
        let pieces = view.command().into_iter().flat_map(|(_, own)| own.pieces());
        pieces.map(|piece| piece.name.clone()).collect()
    }
}

/// A cell, or the name of a place.
pub fn cell(rules: &Campaign, words: &mut Words) -> Result<Point, Refusal> {
    let mut named = *words;
    let is_cell = { named }
        .word()
        .is_some_and(|it| it.parse::<Point>().is_ok());
    words.point(rules.theatre.grid()).or_else(|refusal| {
        let at = named.name(
            "a cell or a place",
            rules.places.iter().map(|it| (it.at, &it.name)),
        );
        *words = named;
        at.map_err(|unknown| if is_cell { refusal } else { unknown })
    })
}

/// The cells that a march goes to in turn.
struct Stops;

impl Slot<Campaign> for Stops {
    type Value = Vec<Point>;

    fn read(&self, rules: &Campaign, _: &View, words: &mut Words) -> Result<Vec<Point>, Refusal> {
        let (mut stops, mut is_via) = (vec![cell(rules, words)?], false);
        while !words.is_empty() {
            if stops.len() == MAX_STOPS {
                return Err(format!("A march names at most {MAX_STOPS} cells.").into());
            }
            is_via |= words.take(&["via"]);
            words.take(&["then", "and"]);
            // In "to Kelso via D4" the goal is named first.
            stops.insert(stops.len() - usize::from(is_via), cell(rules, words)?);
        }
        Ok(stops)
    }

    fn write(&self, _: &Campaign, _: &View, stops: &Vec<Point>) -> String {
        prose::join(stops, " ")
    }

    fn offers(&self, rules: &Campaign, _: &View) -> Vec<String> {
        rules.places.iter().map(|it| it.name.clone()).collect()
    }
}

struct Troop;

impl Slot<Campaign> for Troop {
    type Value = u8;

    fn read(&self, rules: &Campaign, _: &View, words: &mut Words) -> Result<u8, Refusal> {
        let names = (0..).zip(rules.troops.iter().map(|troop| &troop.name));
        words.name("a kind of troop", names)
    }

    fn write(&self, rules: &Campaign, _: &View, troop: &u8) -> String {
        quoted(&rules.troops[usize::from(*troop)].name)
    }

    fn offers(&self, rules: &Campaign, view: &View) -> Vec<String> {
        let own = view.command().into_iter();
        let troops = own.flat_map(|(side, _)| &rules.houses[side.index()].recruits);
        (troops.map(|&it| rules.troops[usize::from(it)].name.clone())).collect()
    }
}

/// A place, which may be left out by a faction that has only one.
struct Holding;

impl Slot<Campaign> for Holding {
    type Value = usize;

    fn read(&self, rules: &Campaign, view: &View, words: &mut Words) -> Result<usize, Refusal> {
        let own: Vec<usize> = view.common.holdings(view.command()?.0).collect();
        if let ([only], true) = (&own[..], words.is_empty()) {
            return Ok(*only);
        }
        let places = rules.places.iter().enumerate();
        let names = places
            .flat_map(|(number, it)| [(number, it.name.clone()), (number, it.at.to_string())]);
        words.name("a place", names)
    }

    fn write(&self, rules: &Campaign, _: &View, place: &usize) -> String {
        quoted(&rules.places[*place].name)
    }

    fn offers(&self, rules: &Campaign, view: &View) -> Vec<String> {
        let own = view.command().into_iter();
        let places = own.flat_map(|(side, _)| view.common.holdings(side));
        places.map(|it| rules.places[it].name.clone()).collect()
    }
}

struct Other;

impl Slot<Campaign> for Other {
    type Value = Side;

    fn read(&self, rules: &Campaign, _: &View, words: &mut Words) -> Result<Side, Refusal> {
        words.name("a faction", rules.sides().map(|it| (it, rules.name(it))))
    }

    fn write(&self, rules: &Campaign, _: &View, side: &Side) -> String {
        quoted(rules.name(*side))
    }

    fn offers(&self, rules: &Campaign, view: &View) -> Vec<String> {
        let others = rules.sides().filter(|it| !view.viewer.knows(it.seat()));
        others.map(|side| rules.name(side).to_owned()).collect()
    }
}

/// A battle's number, which a faction with only one open may leave out.
struct OwnBattle;

impl Slot<Campaign> for OwnBattle {
    type Value = u16;

    fn read(&self, _: &Campaign, view: &View, words: &mut Words) -> Result<u16, Refusal> {
        words.take(&["battle"]);
        if let Some(number) = words.attempt(Words::number) {
            return Ok(number);
        }
        let battles = view.battles.iter();
        let own = battles.filter(|it| {
            it.parties
                .iter()
                .any(|party| view.viewer.knows(party.side.seat()))
        });
        match own.map(|battle| battle.number).collect::<Vec<_>>()[..] {
            [] => Err(Refusal::new("You have no battle open.")),
            [only] => Ok(only),
            ref several => Err(format!(
                "Say which battle, by its number: {}.",
                prose::list(several, "or")
            )
            .into()),
        }
    }

    fn write(&self, _: &Campaign, _: &View, number: &u16) -> String {
        number.to_string()
    }

    fn offers(&self, _: &Campaign, view: &View) -> Vec<String> {
        let own = view.own_battles().into_iter();
        own.map(|(battle, _)| battle.number.to_string()).collect()
    }
}

/// A battle, its winner and its losses.
struct Typed;

impl Slot<Campaign> for Typed {
    type Value = (u16, Tally);

    fn read(
        &self,
        rules: &Campaign,
        view: &View,
        words: &mut Words,
    ) -> Result<(u16, Tally), Refusal> {
        let number = OwnBattle.read(rules, view, words)?;
        let battle = view.battles.iter().find(|it| it.number == number);
        let battle = battle.ok_or_else(|| format!("Battle {number} is not open."))?;
        let winners = battle
            .parties
            .iter()
            .map(|it| (Some(it.side), rules.name(it.side)));
        let winners = winners.chain([(None, "draw"), (None, "nobody")]);
        let winner = words.name("a side in that battle, or draw", winners)?;
        words.take(&["won", "win", "wins"]);
        words.take(&["lost", "losses"]);

        let mut names = Vec::new();
        for party in battle.parties.iter() {
            for piece in party.fielded.iter().map(|it| &it.piece.name) {
                let title = format!("{} {piece}", rules.name(party.side));
                names.extend([title, piece.clone()].map(|name| ((party.side, piece), name)));
            }
        }
        let mut harms = Vec::new();
        while !words.is_empty() && !words.take(&["none"]) {
            words.take(&["and"]);
            let (side, piece) = words.name("a piece in that battle", names.iter().cloned())?;
            harms.push(Harm {
                side,
                piece: piece.clone(),
                amount: words.attempt(|words| words.parsed("a loss")),
            });
        }
        Ok((number, Tally { winner, harms }))
    }

    fn write(&self, rules: &Campaign, _: &View, (number, tally): &(u16, Tally)) -> String {
        let winner = quoted(tally.winner.map_or("draw", |side| rules.name(side)));
        let harms = tally.harms.iter().map(|harm| {
            let title = quoted(&format!("{} {}", rules.name(harm.side), harm.piece));
            title + &harm.amount.map_or(String::new(), |it| format!(" {it}"))
        });
        match tally.harms.is_empty() {
            true => format!("{number} {winner}"),
            false => format!("{number} {winner} lost {}", prose::join(harms, ", ")),
        }
    }
}
