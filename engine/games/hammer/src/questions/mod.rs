//! What a player can ask about a piece.

use sandtable_core::{Questions, Sighting, questions::Details};

impl Questions for crate::Hammer {
    fn pieces(&self, _view: &Self::View) -> Vec<Sighting> {
        Vec::new()
    }

    fn details(&self, _view: &Self::View, _tag: &str) -> Option<Details> {
        None
    }
}
