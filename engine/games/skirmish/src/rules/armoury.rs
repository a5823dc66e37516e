//! The weapons and armour that every scenario can name.

use crate::rules::terrain::{ADJACENT, within};

/// A weapon as it is used in melee. The better one has the higher modifier, and then the longer
/// reach (SK-26).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blade {
    /// SK-20: it is also the weapon's cost.
    pub modifier: u8,
    /// The greatest D2 that it reaches.
    pub reach: i32,
    pub two_handed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    pub cost: u8,
    /// `None` for a bow or sling, which never runs out.
    pub shots: Option<u8>,
    /// In inches, or `None` for no limit.
    pub range: Option<u8>,
    pub modifier: u8,
    /// SK-25: how far it reaches in melee, if it serves there until it is thrown.
    pub reach: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Armour {
    pub cost: u8,
    pub defence: u8,
    /// The length of a move in inches.
    pub pace: u8,
    pub shield: bool,
    pub cavalry: bool,
}

const fn blade(modifier: u8, reach: i32) -> Blade {
    Blade {
        modifier,
        reach,
        two_handed: false,
    }
}

pub const UNARMED: Blade = blade(0, ADJACENT);

/// SK-21.
pub const BLADES: [(&str, Blade); 9] = [
    ("unarmed", UNARMED),
    ("improvised", UNARMED),
    ("knife", blade(1, ADJACENT)),
    ("hand axe", blade(1, ADJACENT)),
    ("sword", blade(1, within(1))),
    ("short spear", blade(1, within(1))),
    ("heavy hand weapon", blade(2, within(1))),
    ("long spear", blade(2, within(2))),
    (
        "two-handed axe",
        Blade {
            two_handed: true,
            ..blade(3, within(2))
        },
    ),
];

const fn launcher(cost: u8, range: Option<u8>, modifier: u8) -> Missile {
    Missile {
        cost,
        shots: None,
        range,
        modifier,
        reach: None,
    }
}

const fn thrown(cost: u8, shots: u8, range: u8, modifier: u8, reach: i32) -> Missile {
    Missile {
        shots: Some(shots),
        reach: Some(reach),
        ..launcher(cost, Some(range), modifier)
    }
}

/// SK-24: a rock is picked up, never bought.
pub const ROCK: Missile = Missile {
    shots: Some(1),
    ..launcher(0, Some(8), 0)
};

/// SK-24, with the reaches of SK-26.
pub const MISSILES: [(&str, Missile); 8] = [
    ("throwing axe", thrown(1, 1, 8, 1, ADJACENT)),
    ("javelin", thrown(2, 3, 24, 1, within(1))),
    ("heavy javelin", thrown(2, 1, 12, 2, within(1))),
    ("pilum", thrown(2, 1, 12, 2, within(1))),
    ("sling", launcher(2, None, 1)),
    ("self bow", launcher(1, Some(24), 1)),
    ("composite bow", launcher(3, None, 2)),
    ("longbow", launcher(4, None, 3)),
];

const fn foot(cost: u8, defence: u8, pace: u8) -> Armour {
    Armour {
        cost,
        defence,
        pace,
        shield: false,
        cavalry: false,
    }
}

const fn shielded(cost: u8, defence: u8, pace: u8) -> Armour {
    Armour {
        shield: true,
        ..foot(cost, defence, pace)
    }
}

const fn horse(cost: u8, defence: u8, pace: u8) -> Armour {
    Armour {
        cavalry: true,
        ..foot(cost, defence, pace)
    }
}

pub const NO_ARMOUR: Armour = foot(0, 0, 8);

/// SK-22.
pub const ARMOURS: [(&str, Armour); 10] = [
    ("none", NO_ARMOUR),
    ("light armour", foot(1, 1, 8)),
    ("leather", foot(1, 1, 8)),
    ("shield", shielded(1, 1, 8)),
    ("light armour and shield", shielded(2, 2, 6)),
    ("leather and shield", shielded(2, 2, 6)),
    ("mail", foot(2, 2, 6)),
    ("mail and shield", shielded(3, 3, 5)),
    ("light cavalry", horse(3, 2, 12)),
    ("heavy cavalry", horse(4, 3, 10)),
];

impl Missile {
    /// The greatest D2 at which it can be shot.
    pub fn limit(self) -> i32 {
        self.range.map_or(i32::MAX, within)
    }
}
