//! An event as its audience is told it.

use serde::{Deserialize, Serialize};

use crate::scene::{Mark, Strip};

/// How much an event matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    /// Left out first when a recap is too long.
    Minor,
    Normal,
    /// A loss, a discovery: shown in bold.
    Major,
    /// Opens a new phase. A public heading closes the recap of all that came before it, and any
    /// heading gives each seat that hears it, and is due, a new decision with a new deadline.
    Heading,
}

/// One line of the story. The text is plain: no markdown, and nothing in it is ever interpreted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub text: String,
    pub weight: Weight,
    /// The rule behind it, such as "SK-57".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    /// What to draw on the board while this is news.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// The cards or dice of a combat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strip: Option<Strip>,
    /// The pieces whose whereabouts it discloses, for [`crate::Ruleset::overlook`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sights: Vec<String>,
}

impl Report {
    pub fn new(text: impl Into<String>) -> Report {
        Report {
            text: text.into(),
            weight: Weight::Normal,
            clause: None,
            marks: Vec::new(),
            strip: None,
            sights: Vec::new(),
        }
    }

    pub fn minor(text: impl Into<String>) -> Report {
        Report::new(text).weighing(Weight::Minor)
    }

    pub fn major(text: impl Into<String>) -> Report {
        Report::new(text).weighing(Weight::Major)
    }

    pub fn heading(text: impl Into<String>) -> Report {
        Report::new(text).weighing(Weight::Heading)
    }

    pub fn weighing(self, weight: Weight) -> Report {
        Report { weight, ..self }
    }

    pub fn under(self, clause: &str) -> Report {
        Report {
            clause: Some(clause.to_owned()),
            ..self
        }
    }

    pub fn mark(mut self, mark: Mark) -> Report {
        self.marks.push(mark);
        self
    }

    pub fn sighting(mut self, piece: impl Into<String>) -> Report {
        self.sights.push(piece.into());
        self
    }

    pub fn strip(self, strip: Strip) -> Report {
        Report {
            strip: Some(strip),
            ..self
        }
    }
}
