//! How orders are typed.

mod slots;

use sandtable_core::{
    Deck, Dir, Refusal, form,
    forms::{Form, Keyword, Reader},
};
use slots::{AnyCard, Course, Enemy, Figure, Payment, Tracked, Ward};

use crate::{
    Forest,
    rules::{
        order::{Order, Way},
        state::Defence,
    },
};

pub const FORMS: &[Form<Forest>] = &[
    form!("go|move (to) (the) {way}", way = Course => Order::Go(way, Deck::EMPTY))
        .help("go north", "Walk to that side and try the edge, as far as your steps allow. \"go centre\", \"go east side\" and \"go 7E\" stop on your tile."),
    form!("go|move (to) (the) {way} [with|paying] {cards}", way = Course, cards = Payment
        => Order::Go(way, cards))
    .help("go north with 4S 9D", "Pay with these cards instead of your lowest."),
    Form::shorthand("north|n", |reader| bare_move(reader, Dir::N)),
    Form::shorthand("east|e", |reader| bare_move(reader, Dir::E)),
    Form::shorthand("south|s", |reader| bare_move(reader, Dir::S)),
    Form::shorthand("west|w", |reader| bare_move(reader, Dir::W)),
    form!("attack|strike|shoot (at) {band} [with] {figure}", band = Enemy, figure = Figure
        => Order::Attack(figure, band))
    .help("attack Uruks 1 with Gimli", "Strike or shoot a band. Without a name, your best figure does."),
    Form::shorthand("attack|strike|shoot (at) {band}", best_attack),
    form!("attack|strike|shoot {figure} [at|on] {band}", figure = Figure, band = Enemy
        => Order::Attack(figure, band)),
    form!("convince {ward}", ward = Ward => Order::Convince(ward))
        .help("convince Frodo", "Try to win over a stray on your spot."),
    form!("play {card}", card = AnyCard => Order::Play(Some(card)))
        .help("play QH", "Answer the fate card. \"play\" alone picks the lowest card that succeeds."),
    form!("play (thrifty)" => Order::Play(None)),
    form!("give [up]" => Order::GiveUp).help("give up", "Play no card to convince a stray."),
    form!("track {subject}", subject = Tracked => Order::Track(subject))
        .help("track Frodo", "With a tracker, learn the bearing of a ward. \"track haven\" works too."),
    form!("track the {subject}", subject = Tracked => Order::Track(subject)),
    form!("call" => Order::Call)
        .help("call", "Learn the bearings of nearby strays, and draw nearby enemies."),
    form!("horn|blow (the) (horn)" => Order::Horn).help("horn", "Blow the horn."),
    form!("share (my) (notes)" => Order::Share)
        .help("share", "Give the other players your notes and bearings, at any time."),
    form!("done|pass|ready|end (turn)" => Order::Done).help("done", "End your go."),
    form!("defence|defense {way}", way = DEFENCES => Order::Defence(way))
        .help("defence ask", "Choose each defence card yourself. \"defence thrifty\" leaves it to the umpire."),
];

const DEFENCES: Keyword<Defence> = Keyword(
    "a way to defend",
    &[("thrifty", Defence::Thrifty), ("ask", Defence::Ask)],
);

/// A direction with no verb before it.
fn bare_move(reader: &mut Reader<Forest>, dir: Dir) -> Result<Order, Refusal> {
    let way = match reader.words.take(&["side"]) {
        true => Way::To(Some(dir)),
        false => Way::Across(dir),
    };
    reader.words.take(&["with", "paying"]);
    Ok(Order::Go(way, reader.slot(&Payment)?))
}

fn best_attack(reader: &mut Reader<Forest>) -> Result<Order, Refusal> {
    let (rules, view, label) = (reader.rules, reader.view, reader.slot(&Enemy)?);
    let own = view.commanded()?;
    let mut bands = view.layout.bands_on(own.at.tile);
    let band = bands.find(|band| band.label == label);
    let best = band.and_then(|band| rules.best_attacker(view, own, band));
    // With nobody able, the first hero is named so that the refusal says why.
    let who = best.or(rules.parties[own.seat.index()].iter().next());
    Ok(Order::Attack(who.expect("a party has a hero"), label))
}
