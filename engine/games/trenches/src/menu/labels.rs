//! What the button of each order says.

use sandtable_core::prose;

use super::Choice;
use crate::rules::{check::Command, front::Spot, order::Order};

impl Command<'_> {
    pub(super) fn button(&self, order: Order) -> Choice {
        let rules = self.rules;
        let rank = |card| &rules.kind(card).rank;
        let target = |spot: Spot| match self.enemy()[spot].map(|post| (post.shown, post.mark)) {
            Some((Some(card), _)) => format!("(the {})", rank(card)),
            Some((None, Some(mark))) => format!("(Size <{mark})"),
            _ => "(face down)".to_owned(),
        };
        let worded = |label: String| Choice::order(label, order);
        let playing = |verb: &str, sector, card| {
            let (place, card) = (rules.place(sector), rank(card));
            worded(format!("{verb} {place} with the {card}"))
                .or(format!("{verb} {sector} with the {card}"))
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
            Order::Barrage(card, sector) => return playing("Barrage", sector, card),
            Order::Patrol(card, sector) => return playing("Patrol", sector, card),
            Order::Assault { sector, wave, gas } => {
                let attackers = self.attackers(sector, wave);
                let cards = prose::join(attackers.into_iter().flatten().map(rank), "+");
                let total = rules.total(attackers);
                return match gas {
                    Some(_) => worded(format!("Gas, assault {sector} with {cards}"))
                        .or(format!("Gas, assault {sector}")),
                    None => worded(format!("Assault {sector} with {cards}"))
                        .or(format!("Assault {sector} with {total}"))
                        .or(format!("Assault {sector}")),
                }
                .main();
            }
            Order::Hate(spot) => {
                return worded(format!("Hate on {spot}"))
                    .detail(target(spot))
                    .main();
            }
            Order::Mortar { from, target: spot } => {
                let choice = worded(format!("Mortar {from} on {spot}"));
                return choice.detail(target(spot)).main();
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
        worded(label)
    }
}
