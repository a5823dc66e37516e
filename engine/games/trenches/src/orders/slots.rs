//! Orders as text.

use sandtable_core::{Card, Refusal, Side, Words, prose};

use crate::{
    Trenches,
    cards::{Pile, Rank, Role},
    front::{SLOTS, Sector, Spot},
    order::{Command, MOST_DISCARDS, Order},
};

pub const EXAMPLES: &[(&str, &str)] = &[
    (
        "deploy 7 B",
        "Put a card in a trench. Name a slot, as in B2, to relieve its card.",
    ),
    ("hate B2", "Fire the free daily shell at an enemy card."),
    (
        "mortar B2",
        "Fire a mortar of that sector at an enemy card.",
    ),
    (
        "barrage B",
        "Play a King to shell a whole trench. Add \"with A\" to pay with an Ace.",
    ),
    ("patrol B", "Play a Jack to turn a trench face up."),
    ("flight", "Play a Jack to see the enemy's hand."),
    ("assault B", "Attack with every battalion there that can."),
    (
        "assault B1 B3 gas",
        "Attack from these slots only, playing an Ace as gas.",
    ),
    ("discard 2 3 J", "Throw away up to three cards."),
    (
        "save B",
        "Standing order: keep your Aces when B, or \"all\", is assaulted.",
    ),
    ("counter B", "Standing order: counter-attack there."),
    ("end", "End your turn and draw."),
    ("lift B2", "Take back a card during set-up."),
    ("listed", "Lay out the listed set-up."),
    (
        "ready",
        "Finish your set-up. If you placed nothing, it is made for you.",
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Deploy,
    Lift,
    Listed,
    Ready,
    Discard,
    Barrage,
    Assault,
    Hate,
    Mortar,
    Patrol,
    Flight,
    Standing { save: bool },
    End,
}

const VERBS: &[(&str, Verb)] = &[
    ("deploy", Verb::Deploy),
    ("place", Verb::Deploy),
    ("hate", Verb::Hate),
    ("mortar", Verb::Mortar),
    ("barrage", Verb::Barrage),
    ("patrol", Verb::Patrol),
    ("flight", Verb::Flight),
    ("fly", Verb::Flight),
    ("assault", Verb::Assault),
    ("attack", Verb::Assault),
    ("discard", Verb::Discard),
    ("end", Verb::End),
    ("pass", Verb::End),
    ("ready", Verb::Ready),
    ("save", Verb::Standing { save: true }),
    ("counterattack", Verb::Standing { save: false }),
    ("lift", Verb::Lift),
    ("listed", Verb::Listed),
];

const COURT: [(&str, &str); 5] = [
    ("A", "Ace"),
    ("J", "Jack"),
    ("Q", "Queen"),
    ("K", "King"),
    ("X", "Joker"),
];

fn slot_numbered(number: &str) -> Result<usize, Refusal> {
    match number.parse::<usize>() {
        Ok(slot @ 1..=SLOTS) => Ok(slot - 1),
        _ => Err(Refusal::under(
            "TR-12",
            "A trench has slots 1 to 4. Name one like B2.",
        )),
    }
}

impl Trenches {
    pub(crate) fn read_side(&self, words: &mut Words) -> Result<Side, Refusal> {
        words.name("a side", Side::BOTH.map(|side| (side, self.name(side))))
    }

    /// Reads "7", "queen" or "machine guns". TR-9: a suit, as in "7H", is passed over.
    pub(crate) fn read_card(&self, words: &mut Words) -> Result<Rank, Refusal> {
        let ranked = |rank: &str| {
            self.ranks()
                .find(|&card| self.kind(card).rank.eq_ignore_ascii_case(rank))
        };
        let mut ahead = *words;
        let word = ahead.word().unwrap_or_default();
        if let Some(card) = ranked(word).or_else(|| ranked(word.parse::<Card>().ok()?.rank())) {
            *words = ahead;
            return Ok(card);
        }

        let ranks = self
            .ranks()
            .map(|card| (card, self.kind(card).rank.clone()));
        let titles = self.ranks().map(|card| (card, self.title(card)));
        let court = COURT
            .iter()
            .filter_map(|&(rank, name)| Some((ranked(rank)?, name.to_owned())));
        words.name("a card", ranks.chain(titles).chain(court))
    }

    /// Reads "B", "B2" or a sector's name, giving the slot if there is one.
    fn read_place(&self, words: &mut Words) -> Result<(Sector, Option<usize>), Refusal> {
        let mut ahead = *words;
        if let Some((letter, number)) = ahead.word().and_then(|word| word.split_at_checked(1))
            && let Some(sector) = ["a", "b", "c"]
                .iter()
                .position(|known| letter.eq_ignore_ascii_case(known))
            && number.bytes().all(|digit| digit.is_ascii_digit())
        {
            *words = ahead;
            let slot = (!number.is_empty())
                .then(|| slot_numbered(number))
                .transpose()?;
            return Ok((Sector(sector), slot));
        }
        let names = Sector::ALL.map(|sector| (sector, &self.sectors[sector.0].name));
        Ok((words.name("a sector (A, B or C)", names)?, None))
    }

    /// The same after any small words, and with the slot's number allowed to stand apart.
    pub(crate) fn read_target(
        &self,
        words: &mut Words,
    ) -> Result<(Sector, Option<usize>), Refusal> {
        words.take(&["to", "at", "in", "into", "on"]);
        words.take(&["sector"]);
        let (sector, slot) = self.read_place(words)?;
        match slot {
            None => {
                let number = words.attempt(Words::number);
                Ok((
                    sector,
                    number
                        .map(|number| slot_numbered(&number.to_string()))
                        .transpose()?,
                ))
            }
            Some(_) => Ok((sector, slot)),
        }
    }

    pub(crate) fn read_spot(&self, words: &mut Words) -> Result<Spot, Refusal> {
        match self.read_target(words)? {
            (sector, Some(slot)) => Ok(sector.spot(slot)),
            (sector, None) => Err(Refusal::new(format!("Name the slot too, as in {sector}1."))),
        }
    }

    pub(crate) fn write(&self, order: Order) -> String {
        let rank = |card| &self.kind(card).rank;
        match order {
            Order::Deploy(card, spot) => format!("deploy {} {spot}", rank(card)),
            Order::Lift(spot) => format!("lift {spot}"),
            Order::Listed => "listed".to_owned(),
            Order::Ready { empty: false } => "ready".to_owned(),
            Order::Ready { empty: true } => "ready empty".to_owned(),
            Order::Discard(cards) => {
                format!("discard {}", prose::join(cards.cards().map(rank), " "))
            }
            Order::Barrage(card, sector) => format!("barrage {sector} with {}", rank(card)),
            Order::Assault { sector, wave, gas } => {
                let spots = prose::join(sector.spots().filter(|spot| wave[spot.slot]), " ");
                let gas = gas.map_or(String::new(), |card| format!(" gas {}", rank(card)));
                format!(
                    "assault {}{gas}",
                    if spots.is_empty() {
                        sector.to_string()
                    } else {
                        spots
                    }
                )
            }
            Order::Hate(target) => format!("hate {target}"),
            Order::Mortar { from, target } => format!("mortar {from} at {target}"),
            Order::Patrol(card, sector) => format!("patrol {sector} with {}", rank(card)),
            Order::Flight(card) => format!("flight with {}", rank(card)),
            Order::Standing { sector, save } => {
                let sector = sector.map_or("all".to_owned(), |sector| sector.to_string());
                format!("{} {sector}", if save { "save" } else { "counter" })
            }
            Order::End => "end".to_owned(),
        }
    }
}

impl Command<'_> {
    /// Reads an order, and fills in whatever it leaves to the defaults.
    pub fn read(&self, text: &str) -> Result<Order, Refusal> {
        let (rules, words) = (self.rules, &mut Words::new(text));
        let order = match words.keyword("an order", VERBS)? {
            Verb::Deploy => self.read_deployment(words)?,
            Verb::Lift => Order::Lift(rules.read_spot(words)?),
            Verb::Listed => Order::Listed,
            Verb::Ready => Order::Ready {
                empty: words.take(&["empty"]),
            },
            Verb::Discard => {
                let mut cards = Pile::default();
                while !words.is_empty() && cards.len() <= MOST_DISCARDS {
                    cards.add(rules.read_card(words)?);
                    words.take(&["and"]);
                }
                Order::Discard(cards)
            }
            Verb::Barrage => {
                let sector = rules.read_target(words)?.0;
                Order::Barrage(self.read_payment(words, Role::Barrage)?, sector)
            }
            Verb::Assault => self.read_assault(words)?,
            Verb::Hate => Order::Hate(rules.read_spot(words)?),
            Verb::Mortar => {
                let first = rules.read_spot(words)?;
                if words.is_empty() {
                    let loaded = first.sector.spots().find(|&spot| self.is_loaded(spot));
                    Order::Mortar {
                        from: loaded.unwrap_or(first),
                        target: first,
                    }
                } else {
                    Order::Mortar {
                        from: first,
                        target: rules.read_spot(words)?,
                    }
                }
            }
            Verb::Patrol => {
                let sector = rules.read_target(words)?.0;
                Order::Patrol(self.read_payment(words, Role::Recon)?, sector)
            }
            Verb::Flight => Order::Flight(self.read_payment(words, Role::Recon)?),
            Verb::Standing { save } => {
                words.take(&["aces"]);
                let everywhere = words.is_empty() || words.take(&["all"]);
                let sector = if everywhere {
                    None
                } else {
                    Some(rules.read_target(words)?.0)
                };
                Order::Standing { sector, save }
            }
            Verb::End => {
                words.take(&["turn"]);
                Order::End
            }
        };
        words.end()?;
        Ok(order)
    }

    fn read_deployment(&self, words: &mut Words) -> Result<Order, Refusal> {
        words.take(&["the"]);
        let card = self.rules.read_card(words)?;
        let (sector, slot) = self.rules.read_target(words)?;
        let spot = slot
            .map(|slot| sector.spot(slot))
            .or(self.own.cards.vacancy(sector));
        let full = || {
            Refusal::under(
                "TR-20",
                format!("That trench is full. Name the slot to relieve, as in {sector}1."),
            )
        };
        Ok(Order::Deploy(card, spot.ok_or_else(full)?))
    }

    /// The card named, or else one with this role, or else a wild one (TR-29).
    fn read_payment(&self, words: &mut Words, role: Role) -> Result<Rank, Refusal> {
        words.take(&["with"]);
        if !words.is_empty() {
            return self.rules.read_card(words);
        }
        let held = self.rules.held(self.own.hand, role).or(self.gas());
        held.ok_or_else(|| {
            let able = self
                .rules
                .ranks()
                .filter(|&card| self.rules.role(card).serves_as(role));
            Refusal::under(
                "TR-17",
                format!(
                    "You hold no card for that. It needs one of: {}.",
                    self.rules.spell(able)
                ),
            )
        })
    }

    fn read_assault(&self, words: &mut Words) -> Result<Order, Refusal> {
        words.take(&["at", "in", "on"]);
        words.take(&["sector"]);
        let (sector, first) = self.rules.read_place(words)?;
        let mut wave = std::array::from_fn(|slot| first == Some(slot));
        let mut gas = None;
        while !words.is_empty() {
            words.take(&["with", "and"]);
            if words.take(&["gas"]) {
                gas = Some(self.read_payment(words, Role::Wild)?);
                break;
            }
            // A bare number could be a slot or a card, so it is not guessed at.
            match self.rules.read_place(words) {
                Ok((other, Some(slot))) if other == sector => wave[slot] = true,
                _ => {
                    let advice = format!(
                        "Name attackers of one sector by their slots, as in: assault {sector}1 {sector}3 gas."
                    );
                    return Err(Refusal::under("TR-30", advice));
                }
            }
        }
        if !wave.contains(&true) {
            wave = self.full_wave(sector);
        }
        Ok(Order::Assault { sector, wave, gas })
    }
}
