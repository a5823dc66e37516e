//! What is said when notes are shared (FO-61).

use sandtable_core::{Report, Seat, prose, report::Airing};

use crate::{Forest, rules::notes::Bearing};

/// How many bearings are spelt out. The notes have the rest.
const TOLD: usize = 4;

impl Forest {
    pub(super) fn shared(&self, seat: Seat) -> Report {
        let whom = match self.dark {
            true => "any party that is within two tiles",
            false => "the other parties",
        };
        let who = self.party_does(seat, "shares", "share");
        Report::new(format!("{who} notes and bearings with {whom}.")).under("FO-61")
    }

    pub(super) fn heard(
        &self,
        seat: Seat,
        from: Seat,
        edges: usize,
        bearings: &[Bearing],
    ) -> Report {
        let map = (edges > 0).then(|| prose::count(edges, "edge for the map", "edges for the map"));
        let newest = bearings.iter().rev().take(TOLD).map(|&it| self.dated(it));
        let older = (bearings.len() > TOLD)
            .then(|| prose::count(bearings.len() - TOLD, "older bearing", "older bearings"));
        Report::new(format!(
            "For {}, from {}: {}.",
            self.party_name(seat),
            self.party_name(from),
            prose::join(map.into_iter().chain(newest).chain(older), "; ")
        ))
        .under("FO-61")
        .aired(Airing::Always)
    }
}
