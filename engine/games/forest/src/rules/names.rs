//! What figures, bands and the goal are called, and the tags on their counters.

use sandtable_core::{PieceId, Seat, prose, roster::sighting_tag};

use crate::{
    Forest,
    rules::{
        figures::{Goal, Group, Kind},
        state::{Band, Label},
        view::View,
    },
};

impl Forest {
    pub(crate) fn name(&self, who: PieceId) -> &str {
        &self.profile(who).name
    }

    pub(crate) fn tag(&self, who: PieceId) -> String {
        self.tags.tag(who.index(), None)
    }

    /// What each of a group answers to, for a look-up: its name, and then its tag.
    pub(crate) fn aliases(
        &self,
        group: impl Iterator<Item = PieceId>,
    ) -> impl Iterator<Item = (PieceId, String)> {
        group.flat_map(|who| [self.name(who).to_owned(), self.tag(who)].map(|name| (who, name)))
    }

    pub(crate) fn names(&self, group: Group) -> String {
        prose::list(group.iter().map(|who| self.name(who)), "and")
    }

    pub(crate) fn party_name(&self, seat: Seat) -> String {
        self.names(self.parties[seat.index()])
    }

    /// "the Boats".
    pub(crate) fn the_haven(&self) -> String {
        prose::definite(self.haven_name())
    }

    pub(crate) fn haven_name(&self) -> &str {
        &self.landmarks[self.haven].name
    }

    /// "Uruks 2", as orders name a band.
    pub(crate) fn band_name(&self, label: Label) -> String {
        let name = &self.foe(label.kind).profile.name;
        match label.number {
            0 => name.clone(),
            number => format!("{name} {number}"),
        }
    }

    /// "2Ur".
    pub(crate) fn band_tag(&self, Label { kind, number }: Label) -> String {
        let entry = self.roster.len() + usize::from(kind.0);
        self.tags.tag(entry, (number > 0).then_some(number))
    }

    /// A band's tag in one view. FO-50: in the dark, bands on two tiles may be labelled alike, and
    /// then only the one that the viewer's orders can name keeps its own.
    pub(crate) fn seen_tag(&self, view: &View, band: &Band) -> String {
        let bands = view.layout.bands.iter();
        let is_near = view.own().is_some_and(|own| own.at.tile == band.at.tile);
        if is_near || bands.clone().filter(|it| it.label == band.label).count() == 1 {
            return self.band_tag(band.label);
        }
        sighting_tag(bands.take_while(|&other| other != band).count() as u8 + 1)
    }

    /// The hero whose tag a party's counter has.
    pub(crate) fn leader(&self, view: &View, seat: Seat) -> PieceId {
        let heroes = self.parties[seat.index()];
        let standing = view.layout.members(seat).among(heroes);
        (standing.iter().chain(heroes.iter()).next()).expect("a party has a hero")
    }

    /// The same as [`Forest::aliases`], for one band.
    pub(crate) fn band_aliases(&self, label: Label) -> [String; 2] {
        [self.band_name(label), self.band_tag(label)]
    }

    /// "4 Uruks", "1 Uruk" or "Gollum".
    pub(crate) fn headcount(&self, kind: Kind, size: u8) -> String {
        let foe = self.foe(kind);
        match foe.count {
            1 => foe.profile.name.clone(),
            _ => prose::count(size, &foe.one, &foe.profile.name),
        }
    }

    /// "3 of Frodo, Sam, Merry and Pippin aboard at the Boats, Frodo among them".
    pub(crate) fn goal_words(&self) -> String {
        let Goal { named, count } = self.goal;
        let end = format!("{} at {}", self.aboard, self.the_haven());
        let wards = self.names(self.wards);
        if count == self.wards.len() {
            format!("{wards} {end}")
        } else if named.is_empty() {
            format!("any {count} of {wards} {end}")
        } else {
            format!("{count} of {wards} {end}, {} among them", self.names(named))
        }
    }
}
