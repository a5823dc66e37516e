//! What happened in one step, as history keeps it.

use sandtable_core::{
    Audience, Report, Ruling, Seat, Seats, Viewer,
    favour::Counted,
    luck::{Drawn, Positions},
    report::Weight,
};
use serde::{Deserialize, Serialize};

use super::desk::Letter;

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
    /// Its dice and cards, with whom they favoured. A step stored in format 1 has `None`.
    #[serde(default)]
    pub counted: Option<Vec<Counted>>,
    /// Where the streams stood afterwards.
    pub positions: Positions,
    /// The step before it was still held, so no player ever saw that position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_held: bool,
    /// The umpire made it in one act with the step before, and would take both back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sequel: bool,
    /// The pieces that seats are not to learn of, since the umpire struck out their reports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub struck: Vec<(Seat, String)>,
    /// The letter that it took off the desk, which a rewind puts back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub letter: Option<Letter>,
    /// The ruling that it made, to make again if an earlier one is corrected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruling: Option<Ruling>,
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
    /// The result of the battle with this number, in a map campaign.
    Battle(u16),
}

/// Who gave a seat's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hand {
    Player,
    Computer,
    /// Its time ran out.
    Default,
    Umpire,
    Plan,
}

impl Story {
    /// A step that has drawn no luck from this seed, and left its streams at these positions.
    pub fn new(
        cause: Cause,
        reports: Vec<(Audience, Report)>,
        seed: usize,
        positions: Positions,
    ) -> Story {
        Story {
            cause,
            reports,
            seed,
            drawn: Vec::new(),
            given: false,
            counted: Some(Vec::new()),
            positions,
            follows_held: false,
            is_sequel: false,
            struck: Vec::new(),
            letter: None,
            ruling: None,
        }
    }

    pub fn heard_by(&self, viewer: Viewer) -> impl Iterator<Item = &Report> {
        self.reports
            .iter()
            .filter(move |(audience, _)| viewer.hears(*audience))
            .map(|(_, report)| report)
    }

    /// The dispatch that it delivers to a seat, if it was meant for that seat.
    pub fn dispatch_to_answer(&self, seat: Seat) -> Option<&Letter> {
        let is_heard = self.heard_by(Viewer::at(seat)).next().is_some();
        (self.letter.as_ref()).filter(|it| is_heard && it.to.is_some() && it.taken_by.is_none())
    }

    pub fn luck_seen_by(&self, viewer: Viewer) -> impl Iterator<Item = &Counted> {
        let counted = self.counted.iter().flatten();
        counted.filter(move |draw| viewer.hears(draw.audience))
    }

    /// Keeps its dice and cards from the players, who are not to be told all that it did.
    pub fn hide_luck(&mut self) {
        for draw in self.counted.iter_mut().flatten() {
            draw.audience = Audience::UMPIRE;
        }
    }

    pub fn opens_phase_for(&self, viewer: Viewer) -> bool {
        self.heard_by(viewer)
            .any(|report| report.weight == Weight::Heading)
    }
}
