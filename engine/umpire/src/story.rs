//! What happened in one step, as history keeps it.

use sandtable_core::{
    Audience, Report, Seat, Seats, Viewer,
    luck::{Drawn, Positions},
    report::Weight,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Story {
    pub cause: Cause,
    pub reports: Vec<(Audience, Report)>,
    /// Which of the game's seeds was in use.
    pub seed: usize,
    pub drawn: Vec<(u16, Drawn)>,
    /// Its luck was typed in, and is not in `drawn`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub given: bool,
    /// Where the streams stood afterwards.
    pub positions: Positions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Start,
    Order {
        seat: Seat,
        held: Seats,
        by: Hand,
        text: String,
    },
    Ruling(String),
    /// Words alone, which leave the position as it was.
    Note,
    /// A note that is also sent by DM: a whisper, an answer or a dispatch.
    Letter,
}

/// Who gave a seat's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hand {
    Player,
    Computer,
    /// Its time ran out.
    Default,
    Umpire,
}

impl Story {
    pub fn heard_by(&self, viewer: Viewer) -> impl Iterator<Item = &Report> {
        self.reports
            .iter()
            .filter(move |(audience, _)| viewer.hears(*audience))
            .map(|(_, report)| report)
    }

    pub fn opens_phase_for(&self, viewer: Viewer) -> bool {
        self.heard_by(viewer)
            .any(|report| report.weight == Weight::Heading)
    }
}
