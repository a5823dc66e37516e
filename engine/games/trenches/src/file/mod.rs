//! A scenario file, and its validation.

use std::collections::BTreeMap;

use sandtable_core::{
    Icon,
    file::{Field, Problems},
    words,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Army, Ground, Trenches,
    cards::{KINDS, Kind, Pile, Rank, Role},
    shell::LARGEST,
};

const MOST_CARDS: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many days the game lasts, from 1 to 30.
    #[schemars(range(min = 1, max = 30))]
    days: u8,
    /// The score that the first side must beat, from -50 to 50.
    #[schemars(range(min = -50, max = 50))]
    par: i16,
    /// The three sectors: A, B and C.
    sectors: Field<Vec<SectorEntry>>,
    /// The kinds of card, up to 20, in the order in which hands are sorted.
    #[schemars(length(min = 1, max = KINDS))]
    cards: Vec<CardEntry>,
    /// The two sides. The first has the mornings.
    sides: Field<Vec<SideEntry>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SectorEntry {
    /// What the place is called.
    name: Field<String>,
    /// What each step of its line scores, from 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    value: u8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CardEntry {
    /// One or two letters or digits for its corner, by which decks and orders name it.
    rank: Field<String>,
    /// What is written on it.
    name: Field<String>,
    /// What it does.
    role: Role,
    /// What it adds in an assault, from 0 to 20. Only trench cards have one.
    #[schemars(range(min = 0, max = 20))]
    strength: Option<u8>,
    /// The highest roll that destroys it face down, from 1 to 10. Only trench cards have one.
    #[schemars(range(min = 1, max = LARGEST))]
    size: Option<u8>,
    /// Its picture, if not the usual one for its role.
    icon: Option<Icon>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SideEntry {
    /// An adjective, as in "German B2".
    name: Field<String>,
    /// How many cards of each rank it has, up to 200 in all.
    deck: Field<BTreeMap<String, Field<u8>>>,
    /// How many cards it draws before set-up, from 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    muster: u8,
    /// The most cards that it may place at set-up, from 0 to 12.
    #[schemars(range(min = 0, max = 12))]
    set_up_limit: u8,
    /// The hand that it draws up to, from 1 to 12.
    #[schemars(range(min = 1, max = 12))]
    hand: u8,
    /// Its orders in each turn, from 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    orders: u8,
    /// Its orders on day 1, if they differ.
    #[schemars(range(min = 1, max = 9))]
    first_day_orders: Option<u8>,
    /// What its wire adds to a defence, from 0 to 20, by where the line stands.
    wire: Wire,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Wire {
    /// Where it has gained ground.
    #[schemars(range(min = 0, max = 20))]
    advanced: u8,
    /// Where the line is at 0.
    #[schemars(range(min = 0, max = 20))]
    level: u8,
    /// Where it has been pushed back one step.
    #[schemars(range(min = 0, max = 20))]
    back_one: u8,
    /// Where it has been pushed back two.
    #[schemars(range(min = 0, max = 20))]
    back_two: u8,
}

impl File {
    pub fn load(&self, problems: &mut Problems) -> Option<Trenches> {
        let kinds: Vec<Kind> = self.cards.iter().map(|card| card.load(problems)).collect();
        distinct(self.cards.iter().map(|card| &card.rank), problems);

        let sectors = exactly(
            &self.sectors,
            "three sectors (TR-12)",
            problems,
            |sector, problems| Ground {
                name: problems.name(&sector.name),
                value: sector.value,
            },
        );
        distinct(
            self.sectors.iter().take(3).map(|sector| &sector.name),
            problems,
        );

        let armies = exactly(
            &self.sides,
            "two sides (TR-1)",
            problems,
            |side, problems| side.load(&kinds, problems),
        );
        distinct(self.sides.iter().take(2).map(|side| &side.name), problems);

        Some(Trenches {
            days: self.days,
            par: self.par,
            kinds,
            sectors: sectors?,
            armies: armies?,
        })
    }
}

/// Loads a list that must have exactly `N` entries.
fn exactly<E, T, const N: usize>(
    entries: &Field<Vec<E>>,
    what: &str,
    problems: &mut Problems,
    load: impl Fn(&E, &mut Problems) -> T,
) -> Option<[T; N]> {
    let loaded: Vec<T> = entries
        .iter()
        .take(N + 1)
        .map(|entry| load(entry, problems))
        .collect();
    let wrong = |_| format!("There must be {what}, and the file has {}.", entries.len());
    problems.check(entries.span(), loaded.try_into().map_err(wrong))
}

fn distinct<'a>(names: impl Iterator<Item = &'a Field<String>> + Clone, problems: &mut Problems) {
    for (index, name) in names.clone().enumerate() {
        if names
            .clone()
            .take(index)
            .any(|earlier| words::same(earlier, name))
        {
            problems.add(name.span(), "This is used twice. Make each one different.");
        }
    }
}

impl CardEntry {
    fn load(&self, problems: &mut Problems) -> Kind {
        let rank = self.rank.to_ascii_uppercase();
        if !(1..=2).contains(&rank.len()) || !rank.bytes().all(|sign| sign.is_ascii_alphanumeric())
        {
            problems.add(
                self.rank.span(),
                "A rank is one or two letters or digits, like \"10\" or \"K\".",
            );
        }

        let (strength, size) = match (self.role.digs_in(), self.strength, self.size) {
            (true, Some(strength), Some(size)) => (strength, size),
            (false, None, None) => (0, 0),
            (digs_in, ..) => {
                let advice = if digs_in {
                    "A trench card needs both a strength and a size (TR-9)."
                } else {
                    "A recon or barrage card has no strength or size (TR-9). Leave them out."
                };
                problems.add(self.rank.span(), advice);
                (0, 0)
            }
        };

        let usual = match self.role {
            Role::Battalion => Icon::BrodieHelmet,
            Role::Wild => Icon::GasMask,
            Role::Mortar => Icon::Mortar,
            Role::MachineGuns => Icon::MachineGun,
            Role::Recon => Icon::Biplane,
            Role::Barrage => Icon::ArtilleryShell,
        };
        Kind {
            rank,
            name: problems.name(&self.name),
            role: self.role,
            strength,
            size,
            icon: self.icon.unwrap_or(usual),
        }
    }
}

impl SideEntry {
    fn load(&self, kinds: &[Kind], problems: &mut Problems) -> Army {
        let Wire {
            advanced,
            level,
            back_one,
            back_two,
        } = self.wire;
        Army {
            name: problems.name(&self.name),
            deck: self.deck(kinds, problems),
            muster: self.muster,
            set_up_limit: self.set_up_limit,
            hand: self.hand,
            orders: self.orders,
            first_day_orders: self.first_day_orders.unwrap_or(self.orders),
            wire: [advanced, level, back_one, back_two],
        }
    }

    /// TR-3: the make-up of a deck is the scenario's.
    fn deck(&self, kinds: &[Kind], problems: &mut Problems) -> Pile {
        let total: usize = self.deck.values().map(|count| usize::from(**count)).sum();
        let least = usize::from(self.muster).clamp(1, 20);
        if !(least..=MOST_CARDS).contains(&total) {
            let fault = format!(
                "This deck has {total} cards. With its muster it needs from {least} to {MOST_CARDS}."
            );
            problems.add(self.deck.span(), fault);
        }

        let mut cards = Vec::new();
        for (rank, count) in self.deck.iter() {
            match kinds
                .iter()
                .position(|kind| kind.rank.eq_ignore_ascii_case(rank))
            {
                Some(kind) => {
                    cards.extend(std::iter::repeat_n(Rank(kind as u8), usize::from(**count)))
                }
                None => problems.add(
                    count.span(),
                    "No card has this rank. Add it to `cards`, or take it out of the deck.",
                ),
            }
        }
        cards.into_iter().take(MOST_CARDS).collect()
    }
}
