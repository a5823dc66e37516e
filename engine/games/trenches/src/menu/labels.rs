//! What the button of each order says.

use sandtable_core::prose;

use super::Choice;
use crate::rules::{check::Command, front::Spot, order::Order};

impl Command<'_> {
    pub(super) fn button(&self, order: Order) -> Choice {
        let rules = self.rules;
        let rank = |card| &rules.kind(card).rank;
        let target = |spot: Spot| {
            format!(
                "{spot} ({})",
                rules.post_in_words(self.view, self.side.enemy(), spot)
            )
        };
        let label = match order {
            Order::Deploy(card, spot) => match self.own.cards[spot] {
                Some(old) => format!("{} to {spot}, relieving the {}", rank(card), rank(old)),
                None => format!(
                    "{} to {spot}, {}",
                    rank(card),
                    rules.sectors[spot.sector.0].name
                ),
            },
            Order::Lift(spot) => format!(
                "Take back the {} from {spot}",
                rules.spell(self.own.cards[spot])
            ),
            Order::Listed => "Place my weakest battalions".to_owned(),
            Order::Shuffle => "Place my cards at random".to_owned(),
            Order::Ready { .. } if self.own.cards.contents().next().is_none() => {
                "Ready: set up for me".to_owned()
            }
            Order::Ready { .. } => "Ready".to_owned(),
            Order::Discard(cards) => format!("Discard {}", rules.spell(cards.cards())),
            Order::Barrage(card, sector) => {
                format!("Barrage {} with the {}", rules.place(sector), rank(card))
            }
            Order::Assault { sector, wave, gas } => {
                let attackers = self.attackers(sector, wave);
                let cards = prose::join(attackers.into_iter().flatten().map(rank), " + ");
                let gas = if gas.is_some() { " and gas" } else { "" };
                format!(
                    "Assault {sector} with {cards}{gas} (Strength {})",
                    rules.total(attackers)
                )
            }
            Order::Hate(spot) => format!("Hate on {}", target(spot)),
            Order::Mortar { from, target: spot } => format!("Mortar {from} on {}", target(spot)),
            Order::Patrol(card, sector) => {
                format!("Patrol {} with the {}", rules.place(sector), rank(card))
            }
            Order::Flight(card) => format!("See their hand with the {}", rank(card)),
            Order::Standing { sector, save } => {
                let place = sector.map_or("every sector".to_owned(), |sector| rules.place(sector));
                format!(
                    "{} in {place}",
                    if save { "Save Aces" } else { "Counter-attack" }
                )
            }
            Order::End => "End turn".to_owned(),
        };
        Choice::order(label, order)
    }
}
