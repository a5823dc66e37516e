//! Puts the sides' own colours on a scene, once all its marks and strips have been added.

use std::borrow::Cow;

use super::{Face, Ink, Mark, Scene};

impl Scene {
    /// The scene as it is drawn, with each side's ink in that side's colour.
    pub fn painted(&self) -> Cow<'_, Scene> {
        if self.colours.is_usual() {
            return Cow::Borrowed(self);
        }
        let mut scene = self.clone();
        let mut inks: Vec<&mut Ink> = Vec::new();
        inks.extend(scene.banners.iter_mut().map(|banner| &mut banner.ink));
        for board in &mut scene.boards {
            inks.extend(board.counters.iter_mut().map(|counter| &mut counter.ink));
            inks.extend(board.marks.iter_mut().filter_map(Mark::ink));
        }
        for row in scene.strips.iter_mut().flat_map(|strip| &mut strip.rows) {
            inks.push(&mut row.ink);
            inks.extend(row.items.iter_mut().filter_map(|item| item.face.ink()));
        }
        for ink in inks {
            *ink = self.colours.paint(*ink);
        }
        Cow::Owned(scene)
    }
}

impl Mark {
    fn ink(&mut self) -> Option<&mut Ink> {
        match self {
            Mark::Move { ink, .. }
            | Mark::Trail { ink, .. }
            | Mark::Shot { ink, .. }
            | Mark::Loss { ink, .. }
            | Mark::Zone { ink, .. }
            | Mark::Ring { ink, .. }
            | Mark::Sign { ink, .. }
            | Mark::Label { ink, .. } => Some(ink),
            Mark::Card { face, .. } => face.ink(),
            Mark::Clash { .. }
            | Mark::Heat { .. }
            | Mark::Reach { .. }
            | Mark::Fog { .. }
            | Mark::Cloud { .. }
            | Mark::Fire { .. }
            | Mark::Letter { .. } => None,
        }
    }
}

impl Face {
    fn ink(&mut self) -> Option<&mut Ink> {
        match self {
            Face::Back(ink) | Face::Special { ink, .. } => Some(ink),
            Face::Card(_) | Face::Die(_) | Face::Slot => None,
        }
    }
}
