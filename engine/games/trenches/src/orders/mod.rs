//! How orders are typed.

mod slots;

use sandtable_core::{
    Refusal, form,
    forms::{Form, Or, Reader, Writer},
};
use slots::{AnyCard, AnySector, AnySpot, Attackers, Destination, Discards, Payment};

use crate::{
    Trenches,
    rules::{cards::Role, check::Command, order::Order},
};

pub const FORMS: &[Form<Trenches>] = &[
    form!("deploy|place random" => Order::Shuffle),
    form!("deploy|place (the) {card} {spot}", card = AnyCard, spot = Destination
        => Order::Deploy(card, spot))
    .help(
        "deploy 7 B",
        "Put a card in a trench. Name a slot, as in B2, to relieve its card.",
    ),
    form!("hate {target}", target = AnySpot => Order::Hate(target))
        .help("hate B2", "Fire the free daily shell at an enemy card."),
    form!("mortar {from} [at] {target}", from = AnySpot, target = AnySpot
        => Order::Mortar { from, target }),
    Form::shorthand("mortar {target}", first_mortar).help(
        "mortar B2",
        "Fire a mortar of that sector at an enemy card.",
    ),
    form!("barrage {sector} [with] {card}", sector = AnySector, card = Payment(Role::Barrage)
        => Order::Barrage(card, sector))
    .help(
        "barrage B",
        "Play a King to shell a whole trench. Add \"with A\" to pay with an Ace.",
    ),
    form!("patrol {sector} [with] {card}", sector = AnySector, card = Payment(Role::Recon)
        => Order::Patrol(card, sector))
    .help("patrol B", "Play a Jack to turn a trench face up."),
    form!("flight|fly [with] {card}", card = Payment(Role::Recon) => Order::Flight(card))
        .help("flight", "Play a Jack to see the enemy's hand."),
    Form::new(
        "assault|attack (at|in|on) (sector) {attackers}",
        assault,
        write_assault,
    )
    .help("assault B", "Attack with every battalion there that can."),
    Form::new(
        "assault|attack (at|in|on) (sector) {attackers} gas (with) {card}",
        gas_assault,
        write_gas_assault,
    )
    .help(
        "assault B1 B3 gas",
        "Attack from these slots only, playing an Ace as gas.",
    ),
    form!("discard {cards}", cards = Discards => Order::Discard(cards))
        .help("discard 2 3 J", "Throw away up to three cards."),
    form!("save (aces) {sector}", sector = SECTOR_OR_ALL => Order::Standing { sector, save: true })
        .help(
            "save B",
            "Standing order: keep your Aces when B, or \"all\", is assaulted.",
        ),
    form!("save (aces)" => Order::Standing { sector: None, save: true }),
    form!("counter|counterattack (aces) {sector}", sector = SECTOR_OR_ALL
        => Order::Standing { sector, save: false })
    .help("counter B", "Standing order: counter-attack there."),
    form!("counter|counterattack (aces)" => Order::Standing { sector: None, save: false }),
    form!("end|pass (turn)" => Order::End).help("end", "End your turn and draw."),
    form!("lift {spot}", spot = AnySpot => Order::Lift(spot))
        .help("lift B2", "Take back a card during set-up."),
    form!("listed" => Order::Listed).help(
        "listed",
        "Lay out the listed set-up, or say \"random\" for a random one.",
    ),
    form!("ready" => Order::Ready { empty: false }).help(
        "ready",
        "Finish your set-up. If you placed nothing, it is made for you.",
    ),
    form!("ready empty" => Order::Ready { empty: true }),
];

const SECTOR_OR_ALL: Or<AnySector> = Or(&["all"], AnySector);

/// The first mortar that can fire in the target's sector.
fn first_mortar(reader: &mut Reader<Trenches>) -> Result<Order, Refusal> {
    let target = reader.slot(&AnySpot)?;
    let command = Command::new(reader.rules, reader.view)?;
    let loaded = target.sector.spots().find(|&spot| command.is_loaded(spot));
    let from = loaded.unwrap_or(target);
    Ok(Order::Mortar { from, target })
}

fn assault(reader: &mut Reader<Trenches>) -> Result<Order, Refusal> {
    let (sector, wave) = reader.slot(&Attackers)?;
    let gas = None;
    Ok(Order::Assault { sector, wave, gas })
}

fn write_assault(writer: &mut Writer<Trenches>, order: &Order) -> bool {
    let Order::Assault { sector, wave, gas } = *order else {
        return false;
    };
    writer.slot(&Attackers, &(sector, wave));
    gas.is_none()
}

fn gas_assault(reader: &mut Reader<Trenches>) -> Result<Order, Refusal> {
    let (sector, wave) = reader.slot(&Attackers)?;
    let gas = Some(reader.slot(&Payment(Role::Wild))?);
    Ok(Order::Assault { sector, wave, gas })
}

fn write_gas_assault(writer: &mut Writer<Trenches>, order: &Order) -> bool {
    let Order::Assault {
        sector,
        wave,
        gas: Some(card),
    } = *order
    else {
        return false;
    };
    writer.slot(&Attackers, &(sector, wave));
    writer.slot(&Payment(Role::Wild), &card);
    true
}
