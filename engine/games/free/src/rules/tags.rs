//! The pieces that a viewer knows of, and the tag by which that viewer knows each.

use sandtable_core::{Point, Viewer, roster::sighting_tag};

use crate::{
    Free,
    rules::{army::Id, state::Piece, view::View},
};

#[derive(Clone, Copy, Debug)]
pub enum Knowledge<'v> {
    /// It is the viewer's own, or the viewer is the umpire.
    Full(&'v Piece),
    InSight,
    /// Only its marker, from this turn.
    LastSeen(u16),
}

#[derive(Clone, Debug)]
pub struct Tagged<'v> {
    pub id: Id,
    pub at: Point,
    pub tag: String,
    pub knowledge: Knowledge<'v>,
}

impl Free {
    /// Those that the viewer knows in full, and then its sightings in the order of their tags.
    pub(crate) fn tagged<'v>(&self, view: &'v View) -> Vec<Tagged<'v>> {
        let pieces = view.pieces.iter();
        let tags: Vec<String> = pieces.map(|it| self.roster.tag(it.id.label())).collect();
        let known = |(place, piece): (usize, &'v Piece)| Tagged {
            id: piece.id,
            at: piece.at,
            // FR-22: each side's tags are made apart, so the umpire may see one twice.
            tag: match tags.iter().filter(|&tag| *tag == tags[place]).count() {
                1 => tags[place].clone(),
                _ => format!("#{}", place + 1),
            },
            knowledge: Knowledge::Full(piece),
        };
        let standing = view.pieces.iter().enumerate().filter(|(_, it)| !it.lost);
        standing.map(known).chain(sightings(view)).collect()
    }
}

/// FR-22: an enemy's own tag, or its place in a list, would hint at the rest of its side.
fn sightings<'v>(view: &View) -> Vec<Tagged<'v>> {
    let mut seen: Vec<(u8, Id, Point, Knowledge)> = Vec::new();
    if let Ok((_, staff)) = view.command() {
        for (&id, sighting) in &staff.sightings {
            let knowledge = match sighting.in_sight {
                true => Knowledge::InSight,
                false => Knowledge::LastSeen(sighting.turn),
            };
            seen.push((staff.number_of(id), id, sighting.at, knowledge));
        }
        seen.sort_by_key(|&(number, ..)| number);
    } else if view.viewer != Viewer::Umpire {
        let shown = (1..).zip(&view.shown);
        seen.extend(shown.map(|(number, &(id, at))| (number, id, at, Knowledge::InSight)));
    }
    let tagged = |(number, id, at, knowledge)| Tagged {
        id,
        at,
        tag: sighting_tag(number),
        knowledge,
    };
    seen.into_iter().map(tagged).collect()
}
