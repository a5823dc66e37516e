//! Raising, splitting and merging armies, and naming what is new.

use sandtable_core::{Point, Side, file::MAX_NAME, grid::column_name, prose, words};

use crate::{
    Campaign,
    rules::{
        event::Note,
        state::{Army, Faction, Piece, Stance},
    },
};

const ORDINALS: [&str; 12] = [
    "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth",
    "Eleventh", "Twelfth",
];

impl Faction {
    pub fn garrison(&self, at: Point) -> Option<&Army> {
        (self.armies.iter()).find(|army| army.at == at && army.stance == Stance::Garrison)
    }

    /// The first of some names that is sound and new, or else `last` with letters after it.
    fn fresh_name(&self, wishes: impl Iterator<Item = String>, last: &str) -> String {
        let is_free = |name: &String| {
            let pieces = self.pieces().chain(&self.fallen).map(|piece| &piece.name);
            let mut taken = pieces.chain(self.armies.iter().map(|army| &army.name));
            prose::width(name) <= MAX_NAME
                && name.split(' ').count() <= 4
                && !words::parts(name).concat().contains(char::is_numeric)
                && !taken.any(|other| words::same(other, name))
        };
        let lettered = (0..).map(|nth| format!("{last} {}", column_name(nth)));
        (wishes.chain(lettered).find(is_free)).expect("letters go on further than recruits")
    }

    /// Puts a new army on the map, and gives its number. There is room for it.
    fn found(&mut self, wish: Option<String>, at: Point, pieces: Vec<Piece>) -> u8 {
        let number = (1..).find(|&number| self.army(number).is_none());
        let number = number.expect("numbers go on further than armies");
        let plain = format!("{} Army", ORDINALS[usize::from(number) - 1]);
        let name = self.fresh_name(wish.into_iter().chain([plain]), "Army");
        self.armies.push(Army::new(number, name, at, pieces));
        self.armies.sort_by_key(|army| army.number);
        number
    }

    /// CA-5: moves pieces of one army to another in their cell, or to a new one, and gives its number.
    fn transfer(&mut self, names: &[String], to: Option<u8>, wish: Option<String>) -> u8 {
        let at = self.army_of(&names[0]).expect("it was checked").at;
        let pieces = names.iter().map(|name| self.detach(name)).collect();
        match to {
            Some(number) => {
                self.army_mut(number).pieces.extend::<Vec<_>>(pieces);
                number
            }
            None => self.found(wish, at, pieces),
        }
    }

    pub fn split(&mut self, names: Vec<String>, to: Option<u8>) -> Note {
        let number = self.transfer(&names, to, None);
        Note::Joined(names, self.army_mut(number).name.clone())
    }

    pub fn stand(&mut self, number: u8, stance: Stance) -> Note {
        let army = self.army_mut(number);
        army.stance = stance;
        if stance == Stance::Garrison {
            army.route.clear();
        }
        Note::Stands(army.name.clone(), stance)
    }

    /// Adds a piece to the army in a cell, a marching one before a garrison, or founds one there.
    /// Gives that army's name.
    pub fn enlist(&mut self, piece: Piece, at: Point) -> String {
        let there = self.armies.iter().filter(|army| army.at == at);
        let first = there.min_by_key(|army| army.stance == Stance::Garrison);
        let number = match first.map(|army| army.number) {
            Some(number) => number,
            None => self.found(None, at, Vec::new()),
        };
        let army = self.army_mut(number);
        army.pieces.push(piece);
        army.name.clone()
    }
}

impl Campaign {
    /// CA-5: leaves pieces as the garrison of their place.
    pub(super) fn leave(&self, faction: &mut Faction, names: Vec<String>) -> Note {
        let at = faction.army_of(&names[0]).expect("it was checked").at;
        let garrison = faction.garrison(at).map(|army| army.number);
        let wish = format!("{} Garrison", self.spot(at));
        let number = faction.transfer(&names, garrison, Some(wish));
        faction.stand(number, Stance::Garrison);
        Note::Joined(names, faction.army_mut(number).name.clone())
    }

    /// CA-6: a new piece, with the next of its faction's names or else one for where it is raised.
    pub(crate) fn raise(&self, side: Side, faction: &Faction, troop: u8, at: Point) -> Piece {
        let kind = &self.troops[usize::from(troop)].name;
        let local = format!("{} {kind}", self.spot(at));
        let nth = |of: String| ORDINALS.iter().map(move |nth| format!("{nth} {of}"));
        let wishes = (self.houses[side.index()].names.iter().cloned())
            .chain([local.clone()])
            .chain(nth(local).skip(1))
            .chain(nth(kind.clone()));
        Piece::new(faction.fresh_name(wishes, kind), troop)
    }
}
