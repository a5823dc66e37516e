//! What happens in a game. A card is `None` wherever the audience may not know it.

use sandtable_core::Side;

use crate::rules::{
    assault::Clash,
    cards::{Pile, Rank},
    front::{Ending, SECTORS, SLOTS, Sector, Spot, Trench, Works},
    shell::{Gun, Shot},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Opened,
    Drew {
        side: Side,
        count: u8,
        cards: Option<Pile>,
    },
    /// A set-up as it stands, for its owner.
    Arranged(Side, Works<Option<Rank>>),
    Ready(Side),
    /// How many cards a set-up put in each sector.
    Manned(Side, [usize; SECTORS]),
    Began {
        day: u8,
        side: Side,
    },
    Deployed {
        side: Side,
        spot: Spot,
        card: Option<Rank>,
        relieved: Option<Option<Rank>>,
    },
    Discarded(Side, Pile),
    Shelled {
        side: Side,
        gun: Gun,
        sector: Sector,
        shots: [Option<Shot>; SLOTS],
    },
    Patrolled {
        side: Side,
        card: Rank,
        sector: Sector,
        found: Trench,
    },
    Flew {
        side: Side,
        card: Rank,
        hand: Option<Pile>,
    },
    Charged {
        side: Side,
        sector: Sector,
        attackers: Trench,
        defenders: Trench,
        gas: Option<Rank>,
    },
    /// Every attacker fell to the mortars.
    Stopped(Side),
    CounterAttacked(Side, Rank),
    Fought {
        side: Side,
        sector: Sector,
        clash: Clash,
        line: i8,
    },
    Standing(Side, [bool; SECTORS]),
    /// What an umpire's ruling did, in words.
    Ruled(String),
    Ended(Ending),
}
