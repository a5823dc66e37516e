//! The pieces that a viewer knows of, and the tag by which that viewer knows each.

use sandtable_core::{Point, roster::sighting_tag};

use crate::{
    Free,
    rules::{
        state::Piece,
        tracks::{Guise, Sighted},
        view::View,
    },
};

#[derive(Clone, Copy, Debug)]
pub enum Knowledge<'v> {
    /// It is of the viewer's circle, or the viewer is the umpire.
    Full(&'v Piece),
    InSight,
    /// Only its marker, from this turn.
    LastSeen(u16),
}

#[derive(Clone, Debug)]
pub struct Tagged<'v> {
    pub guise: Guise,
    pub at: Point,
    pub tag: String,
    pub knowledge: Knowledge<'v>,
}

impl Free {
    /// Those that the viewer knows in full, and then their sightings.
    pub fn tagged<'v>(&self, view: &'v View) -> Vec<Tagged<'v>> {
        let tags: Vec<String> = view.pieces.iter().map(|it| self.tag(it)).collect();
        let known = |(place, piece): (usize, &'v Piece)| Tagged {
            guise: self.guise(piece, true),
            at: piece.at,
            // FR-22: each side's tags are made apart, so the umpire may see one twice.
            tag: match tags.iter().filter(|&tag| *tag == tags[place]).count() {
                1 => tags[place].clone(),
                _ => spare_tag(place + 1),
            },
            knowledge: Knowledge::Full(piece),
        };
        // FR-22: an enemy's own tag, or its place in a list, would hint at the rest of its side.
        let sighted = |it: &Sighted| Tagged {
            guise: it.guise.clone(),
            at: it.at,
            tag: sighting_tag(it.number),
            knowledge: match it.in_sight {
                true => Knowledge::InSight,
                false => Knowledge::LastSeen(it.turn),
            },
        };
        let standing = view.pieces.iter().enumerate().filter(|(_, it)| !it.lost);
        let sightings = view.sightings.iter().map(sighted);
        standing.map(known).chain(sightings).collect()
    }
}

/// "#7", or "#A7" for the 107th, since a tag has three characters.
fn spare_tag(number: usize) -> String {
    match number.checked_sub(100) {
        None => format!("#{number}"),
        Some(past) => format!("#{}{}", char::from(b'A' + (past / 10) as u8), past % 10),
    }
}
