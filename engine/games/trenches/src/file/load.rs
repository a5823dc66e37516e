//! Checks a scenario file, and makes the rules of it.

use sandtable_core::{
    BySide, Icon,
    file::{Field, Problems},
    words,
};

use super::{CardEntry, File, SectorEntry, SideEntry, Wire};
use crate::{
    Trenches,
    rules::{
        Army, Ground,
        cards::{Kind, Pile, Rank, Role},
        front::SECTORS,
    },
};

const MOST_CARDS: usize = 200;

impl File {
    pub fn load(&self, problems: &mut Problems) -> Option<Trenches> {
        let kinds: Vec<Kind> = self.cards.iter().map(|card| card.load(problems)).collect();
        distinct(self.cards.iter().map(|card| &card.rank), problems);

        let sectors = self.sectors(problems);
        distinct(
            self.sectors.iter().take(3).map(|sector| &sector.name),
            problems,
        );

        // TR-1.
        let armies = BySide::listed(&self.sides, problems)
            .map(|sides| BySide::from_fn(|side| sides[side].load(&kinds, problems)));
        distinct(self.sides.iter().take(2).map(|side| &side.name), problems);

        Some(Trenches {
            days: self.days,
            par: self.par,
            kinds,
            sectors: sectors?,
            armies: armies?,
        })
    }

    fn sectors(&self, problems: &mut Problems) -> Option<[Ground; SECTORS]> {
        let Ok(entries) = <&[SectorEntry; SECTORS]>::try_from(&self.sectors[..]) else {
            let fault = format!(
                "There must be three sectors (TR-12), and the file has {}.",
                self.sectors.len()
            );
            problems.add(self.sectors.span(), fault);
            return None;
        };
        Some(entries.each_ref().map(|sector| Ground {
            name: problems.name(&sector.name),
            value: sector.value,
        }))
    }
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
