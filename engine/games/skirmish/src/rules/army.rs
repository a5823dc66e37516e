//! The two armies as a scenario gives them: their kinds of figure, their costs and how they arrive.

use sandtable_core::{Icon, Point, Side, prose, roster::Entry};

use crate::{
    Skirmish,
    rules::{
        armoury::{Armour, Blade, Missile},
        board::{Figure, Who},
        terrain::Spots,
    },
};

/// The figures of one entry in the roster.
pub type Kind = Entry<Profile>;

/// What the figures of one kind have in common.
#[derive(Clone, Debug)]
pub struct Profile {
    pub icon: Icon,
    /// The names of its weapons and armour.
    pub kit: Vec<String>,
    pub blade: Blade,
    pub missile: Option<(String, Missile)>,
    pub armour: Armour,
    pub leader: u8,
    pub bruiser: u8,
    pub tough: u8,
    pub dead_shot: u8,
    /// The most moves that it may make in a phase.
    pub moves: u8,
    /// Its side loses if it becomes a casualty.
    pub vital: bool,
    /// Its side wins when it stands on one of these.
    pub goal: Vec<Point>,
    /// Where each figure stands in the listed set-up.
    pub listed: Vec<Point>,
}

impl Profile {
    /// SK-18: what one figure costs, with its traits priced by SK-19.
    pub fn points(&self, motivation: u8) -> u16 {
        let missile = self.missile.as_ref().map_or(0, |(_, missile)| missile.cost);
        let traits = self.bruiser + self.tough + self.dead_shot + 2 * self.leader;
        u16::from(1 + motivation + self.blade.modifier + missile + self.armour.cost + traits)
    }

    /// Its kit and traits, in words.
    pub fn outfit(&self) -> impl Iterator<Item = String> {
        let traits = [
            ("Leader", self.leader),
            ("Bruiser", self.bruiser),
            ("Tough", self.tough),
            ("Dead Shot", self.dead_shot),
        ];
        let traits = traits.into_iter().filter(|&(_, rating)| rating > 0);
        let traits = traits.map(|(name, rating)| format!("{name} {rating}"));
        self.kit.iter().cloned().chain(traits)
    }

    /// SK-23: a shield is no help in melee to a figure with both hands on its weapon.
    pub fn melee_defence(&self) -> u8 {
        let slung = self.blade.two_handed && self.armour.shield;
        self.armour.defence.saturating_sub(slung.into())
    }

    pub fn has_bow_or_sling(&self) -> bool {
        self.missile
            .as_ref()
            .is_some_and(|(_, missile)| missile.shots.is_none())
    }
}

/// How an army comes to the table.
#[derive(Clone, Debug)]
pub enum Arrival {
    /// It stands where the scenario lists it.
    Placed,
    /// SK-87: it deploys in secret, hidden on these points of cover.
    Hidden { zone: Vec<Point> },
    /// SK-88: it waits off the table, and enters in a secret order of march.
    Marching {
        entries: Vec<Point>,
        /// The whole edge that the entry points are on.
        edge: Vec<Point>,
        /// The kinds of the listed march.
        listed: Vec<u8>,
    },
}

#[derive(Clone, Debug)]
pub struct Army {
    pub name: String,
    pub motivation: u8,
    pub arrival: Arrival,
    /// It loses on having so many casualties.
    pub breaks_at: Option<u8>,
    /// It wins a game that is undecided after the last turn.
    pub wins_on_time: bool,
    /// The most points of a warband that may take its place.
    pub warband_points: Option<u16>,
}

impl Army {
    /// The edge of the table by which it enters, if it does.
    pub fn edge(&self) -> &[Point] {
        match &self.arrival {
            Arrival::Marching { edge, .. } => edge,
            _ => &[],
        }
    }

    pub fn entries(&self) -> &[Point] {
        match &self.arrival {
            Arrival::Marching { entries, .. } => entries,
            _ => &[],
        }
    }

    pub fn zone(&self) -> &[Point] {
        match &self.arrival {
            Arrival::Hidden { zone } => zone,
            _ => &[],
        }
    }
}

/// Ground that decides the game when time runs out.
#[derive(Clone, Debug)]
pub struct Objective {
    pub name: String,
    pub area: Vec<Point>,
    points: Spots,
}

impl Objective {
    pub fn new(name: String, area: Vec<Point>) -> Objective {
        let points = area.iter().copied().collect();
        Objective { name, area, points }
    }

    pub fn holds(&self, point: Point) -> bool {
        self.points.contains(point)
    }
}

impl Skirmish {
    pub(crate) fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }

    pub(crate) fn kind(&self, who: Who) -> &Kind {
        self.roster.entry(who.label())
    }

    /// A side's kinds of figure with their numbers, in roster order (SK-4).
    pub(crate) fn kinds_of(&self, side: Side) -> impl Iterator<Item = (u8, &Kind)> + Clone {
        self.roster.entries_of(side)
    }

    pub(crate) fn points(&self, who: Who) -> u16 {
        self.kind(who).points(self.army(who.side).motivation)
    }

    /// The bought missile weapon, while it has a shot left. Thrown ones are never recovered (SK-27).
    pub(crate) fn missile(&self, figure: &Figure) -> Option<Missile> {
        let (_, missile) = self.kind(figure.who).missile.as_ref()?;
        missile
            .shots
            .is_none_or(|shots| figure.thrown < shots)
            .then_some(*missile)
    }

    /// SK-26: the best melee weapon that a figure holds, which may be one it has not thrown (SK-25).
    pub(crate) fn blade(&self, figure: &Figure) -> Blade {
        let own = self.kind(figure.who).blade;
        match self.missile(figure) {
            Some(Missile {
                modifier,
                reach: Some(reach),
                ..
            }) => own.max(Blade {
                modifier,
                reach,
                two_handed: false,
            }),
            _ => own,
        }
    }

    /// What orders call a figure: "Hearthguard 2".
    pub(crate) fn name(&self, who: Who) -> String {
        self.roster.name(who.label())
    }

    /// A figure's name with its side's: "Viking Hearthguard 2".
    pub(crate) fn full_name(&self, who: Who) -> String {
        let [own, other] = [who.side, who.side.enemy()].map(|side| &self.army(side).name);
        let singular = own.strip_suffix('s').filter(|short| short != other);
        format!("{} {}", singular.unwrap_or(own), self.name(who))
    }

    /// A side as the subject of a sentence: "The Vikings".
    pub(crate) fn subject(&self, side: Side) -> String {
        prose::capitalised(&prose::definite(&self.army(side).name))
    }

    /// What reports call a figure: its side is named only if the enemy has a namesake.
    pub(crate) fn title(&self, who: Who) -> String {
        let name = &self.kind(who).name;
        let mut enemies = self.kinds_of(who.side.enemy());
        if enemies.any(|(_, kind)| kind.name.eq_ignore_ascii_case(name)) {
            self.full_name(who)
        } else {
            self.name(who)
        }
    }
}
