//! The kinds of terrain and their effects (HA-27).

use sandtable_core::scene::Ground;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Road,
    Hill,
    Woods,
    BuiltUp,
    River,
    Ford,
    Wall,
    Gate,
    Rubble,
}

impl Terrain {
    pub const SIGNS: [(char, Terrain); 10] = [
        ('.', Terrain::Open),
        ('=', Terrain::Road),
        ('h', Terrain::Hill),
        ('w', Terrain::Woods),
        ('b', Terrain::BuiltUp),
        ('~', Terrain::River),
        ('f', Terrain::Ford),
        ('#', Terrain::Wall),
        ('G', Terrain::Gate),
        ('r', Terrain::Rubble),
    ];

    pub fn stops(self) -> bool {
        matches!(
            self,
            Terrain::Woods | Terrain::Ford | Terrain::Rubble | Terrain::Wall
        )
    }

    pub fn is_fortification(self) -> bool {
        self.structure() > 0
    }

    /// HA-62.
    pub fn structure(self) -> u8 {
        match self {
            Terrain::Wall => 3,
            Terrain::Gate => 2,
            _ => 0,
        }
    }

    /// HA-117: a unit here is seen only from the next area.
    pub fn conceals(self) -> bool {
        matches!(self, Terrain::Woods | Terrain::BuiltUp)
    }

    /// The three terrains of HA-57.
    pub fn is_close(self) -> bool {
        self.conceals() || self.is_fortification()
    }

    pub fn blocks_sight(self) -> bool {
        self.is_close() || self == Terrain::Hill
    }

    pub fn is_cover(self) -> bool {
        self.is_close() || self == Terrain::Rubble
    }

    /// HA-8: from here, or to here, sight passes over units.
    pub fn is_high(self) -> bool {
        self.is_fortification() || self == Terrain::Hill
    }

    pub fn name(self) -> &'static str {
        self.looks().0
    }

    pub fn ground(self) -> Ground {
        self.looks().1
    }

    fn looks(self) -> (&'static str, Ground) {
        match self {
            Terrain::Open => ("open ground", Ground::Open),
            Terrain::Road => ("road", Ground::Road),
            Terrain::Hill => ("hill", Ground::Hill),
            Terrain::Woods => ("woods", Ground::Woods),
            Terrain::BuiltUp => ("buildings", Ground::Town),
            Terrain::River => ("river", Ground::River),
            Terrain::Ford => ("ford", Ground::Ford),
            Terrain::Wall => ("wall", Ground::Wall),
            Terrain::Gate => ("gate", Ground::Gate),
            Terrain::Rubble => ("rubble", Ground::Rubble),
        }
    }
}
