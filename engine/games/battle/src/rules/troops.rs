//! The standard types of unit, and the table of random armies.

use sandtable_core::Icon;

/// BA-15.
pub const STRENGTH: u8 = 15;
/// BA-16, BA-60, BA-73, BA-75: the range of every shot, spell and command, in inches.
pub const RANGE: i16 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Ancient,
    DarkAges,
    Medieval,
}

/// Where a type comes from, which decides the switch that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Standard(Period),
    Caster,
    Custom,
}

/// The values of a type of unit. The last three are its traits (BA-17, BA-53).
#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub origin: Origin,
    pub icon: Icon,
    /// Its Move, in inches.
    pub pace: i16,
    pub melee: i8,
    pub shooting: Option<i8>,
    pub strength: u8,
    pub armoured: bool,
    pub heavy: bool,
    pub pursuer: bool,
    pub skirmishers: bool,
}

impl Troop {
    /// BA-58, BA-59: its attack spell is a shot at +2.
    pub const CASTER: Troop = Troop::new(Origin::Caster, Icon::WizardFace, 6, -2).shooting(2);

    const fn new(origin: Origin, icon: Icon, pace: i16, melee: i8) -> Troop {
        Troop {
            origin,
            icon,
            pace,
            melee,
            shooting: None,
            strength: STRENGTH,
            armoured: false,
            heavy: false,
            pursuer: false,
            skirmishers: false,
        }
    }

    const fn shooting(mut self, modifier: i8) -> Troop {
        self.shooting = Some(modifier);
        self
    }

    const fn armoured(mut self) -> Troop {
        self.armoured = true;
        self
    }

    const fn heavy(mut self) -> Troop {
        self.heavy = true;
        self
    }

    const fn pursuer(mut self) -> Troop {
        self.pursuer = true;
        self
    }

    const fn skirmishers(mut self) -> Troop {
        self.skirmishers = true;
        self
    }

    pub fn is_caster(&self) -> bool {
        self.origin == Origin::Caster
    }
}

impl Period {
    pub const ALL: [Period; 3] = [Period::Ancient, Period::DarkAges, Period::Medieval];

    pub fn name(self) -> &'static str {
        match self {
            Period::Ancient => "Ancient",
            Period::DarkAges => "Dark Ages",
            Period::Medieval => "Medieval",
        }
    }

    /// BA-16: the period's types, in the order of the columns of BA-18.
    pub fn types(self) -> [(&'static str, Troop); 4] {
        let troop = |icon, pace, melee| Troop::new(Origin::Standard(self), icon, pace, melee);
        let skirmishers = troop(Icon::Sling, 9, -2).shooting(-2).skirmishers();
        let cavalry = troop(Icon::Cavalry, 12, 0).pursuer();
        let phalanx = |icon, melee| troop(icon, 6, melee).armoured().heavy();
        match self {
            Period::Ancient => [
                ("Infantry", phalanx(Icon::SpartanHelmet, 2)),
                ("Archers", troop(Icon::Bowman, 6, 0).shooting(0)),
                ("Skirmishers", skirmishers),
                ("Cavalry", cavalry),
            ],
            Period::DarkAges => [
                ("Infantry", phalanx(Icon::RoundShield, 0)),
                ("Warband", troop(Icon::BattleAxe, 9, 2).pursuer()),
                ("Skirmishers", skirmishers),
                ("Cavalry", cavalry),
            ],
            Period::Medieval => [
                ("Knights", troop(Icon::MountedKnight, 12, 2).heavy()),
                ("Archers", troop(Icon::Bowman, 6, -2).shooting(2)),
                ("Levy", troop(Icon::Pitchfork, 6, 0)),
                ("Men-at-Arms", phalanx(Icon::VisoredHelm, 0)),
            ],
        }
    }
}

/// BA-18, BA-19: how many of each type an army of 6, 4 or 3 has, for each face of the die.
pub fn random_armies(size: u8) -> [[u8; 4]; 6] {
    let armies_of_six = [
        [3, 2, 0, 1],
        [3, 1, 2, 0],
        [3, 0, 1, 2],
        [4, 1, 0, 1],
        [4, 1, 1, 0],
        [4, 0, 1, 1],
    ];
    armies_of_six.map(|mut army| {
        if size <= 4 {
            army[0] -= 2;
        }
        if size == 3
            && let Some(last) = army.iter_mut().rfind(|count| **count > 0)
        {
            *last -= 1;
        }
        army
    })
}
