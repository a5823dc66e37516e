//! Finds the piece that some words name, in an order, a ruling or a question about the odds.

use super::{Known, Label, PieceId, Roster};
use crate::{Refusal, Side, Words, prose, words};

impl<P> Roster<P> {
    /// A name after each form of its side's: "Saxons", "Saxon" and "Saxons'".
    fn titles(&self, side: Side, name: &str) -> [String; 3] {
        let side = self.side_name(side);
        let singular = side.strip_suffix('s').unwrap_or(side);
        [side, singular, &prose::possessive(side)].map(|side| format!("{side} {name}"))
    }

    fn by_name<T: Copy>(&self, among: &[Known<T>]) -> impl Iterator<Item = (Known<T>, String)> {
        let names = |it: &Known<T>| [self.name(it.label), self.tag(it.label)];
        (among.iter()).flat_map(move |it| names(it).map(|name| (*it, name)))
    }

    fn by_title<T: Copy>(&self, among: &[Known<T>]) -> impl Iterator<Item = (Known<T>, String)> {
        let titles = |it: &Known<T>| self.titles(self.entry(it.label).side, &self.name(it.label));
        (among.iter()).flat_map(move |it| titles(it).map(|title| (*it, title)))
    }

    /// Reads a piece in an order, by name or tag, or with its side's name first. It is one of a
    /// side's, or with `None` of any side's.
    pub fn read<T: Copy + PartialEq>(
        &self,
        words: &mut Words,
        what: &str,
        side: impl Into<Option<Side>>,
        mut among: Vec<Known<T>>,
    ) -> Result<T, Refusal> {
        let side = side.into();
        let is_meant = |other: Side| side.is_none_or(|side| side == other);
        among.retain(|it| is_meant(self.entry(it.label).side));
        let mut named = *words;
        let mut best = (named.name(what, self.by_name(&among)), named);
        let mut start = *words;
        let has_filler = start.take(&["the", "unit"]);
        let mut past_side = start;
        let sides = self.sides().filter(|&side| is_meant(side));
        let sides = sides.flat_map(|side| self.titles(side, "").map(|name| ((), name)));
        let has_side = past_side.name("", sides).is_ok();

        // "The", "unit" or the side's name may come first, if the reading then goes farther.
        if has_filler {
            let mut after = start;
            let piece = after.name(what, self.by_name(&among));
            if after.left() < best.1.left() {
                best = (piece, after);
            }
        }
        if has_side {
            let mut after = start;
            let piece = after.name(what, self.by_title(&among));
            if piece.is_ok() && after.left() < best.1.left().min(past_side.left()) {
                best = (piece, after);
            }
        }
        *words = best.1;
        best.0.map(|piece| piece.id)
    }

    /// The piece of any side that a whole text names.
    pub fn find<T: Copy + PartialEq>(
        &self,
        text: &str,
        what: &str,
        among: &[Known<T>],
    ) -> Result<Known<T>, Refusal> {
        words::find(text, what, self.by_title(among).chain(self.by_name(among)))
    }

    pub fn find_side(&self, text: &str) -> Result<Side, Refusal> {
        let sides = self.sides().map(|side| (side, self.side_name(side)));
        words::find(text, "a side", sides)
    }

    /// The first piece of the entry that a text names, by its own name or one of its pieces'.
    pub fn find_entry(&self, text: &str, sides: &[Side]) -> Result<PieceId, Refusal> {
        let pieces = || self.pieces().filter(|(_, it)| sides.contains(&it.side));
        let kind = |label: Label| &self.entry(label).name;
        let names = pieces().flat_map(|(id, piece)| {
            let name = kind(piece.label);
            let alike = pieces().find(|(_, it)| it.side == piece.side && kind(it.label) == name);
            let first = alike.map_or(id, |(first, _)| first);
            // Numbered units of one name may be armed differently.
            let is_numbered = self.entry(piece.label).is_numbered;
            let names = [
                (first, name.clone()),
                (first, format!("{name}s")),
                (if is_numbered { id } else { first }, piece.name.clone()),
            ];
            let titled =
                |(id, name): (_, String)| self.titles(piece.side, &name).map(|it| (id, it));
            names.clone().map(titled).into_iter().flatten().chain(names)
        });
        words::find(text, "a piece of this scenario", names)
    }

    /// Two entries that are to fight. A name that both sides use is settled by the other's side.
    pub fn find_opponents(&self, one: &str, other: &str) -> Result<[PieceId; 2], Refusal> {
        let sides: Vec<Side> = self.sides().collect();
        let find = |text: &str, against: &str| {
            self.find_entry(text, &sides).or_else(|refusal| {
                let enemy = self.find_entry(against, &sides).map_err(|_| refusal)?;
                let mut others = sides.clone();
                others.retain(|&side| side != self[enemy].side);
                self.find_entry(text, &others)
            })
        };
        Ok([find(one, other)?, find(other, one)?])
    }
}
