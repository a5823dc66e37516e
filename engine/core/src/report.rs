//! An event as its audience is told it.

use serde::{Deserialize, Serialize};

use crate::{
    Seat, Side,
    scene::{Mark, Strip},
};

/// How much an event matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    /// Routine, which a recap leaves to the ledger.
    Minor,
    Normal,
    /// A loss, a discovery: shown in bold.
    Major,
    /// Opens a new phase. A public heading closes the recap of all that came before it, and any
    /// heading gives each seat that hears it, and is due, a new decision with a new deadline.
    Heading,
}

/// Whether a summary of the news has a report. The ledger has them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Airing {
    /// If it is among those that matter most.
    #[default]
    OnMerit,
    /// Word for word: a whisper, a briefing, an order that lapsed.
    Always,
    /// Never, since the prompt or the picture says the same.
    Never,
}

/// A piece or a side, as a report names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    /// `None` for an enemy that the umpire runs.
    pub side: Option<Side>,
    /// No other of its side has it.
    pub name: String,
    /// A leader, or another piece on which the game may turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_key: bool,
}

impl Actor {
    pub fn new(side: impl Into<Option<Side>>, name: impl Into<String>) -> Actor {
        Actor {
            side: side.into(),
            name: name.into(),
            is_key: false,
        }
    }

    pub fn key(self, is_key: bool) -> Actor {
        Actor { is_key, ..self }
    }
}

/// What became of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upshot {
    Moved,
    /// It was sighted. The gist is then an item for a list: "Archer 2 at J17".
    Seen,
    /// It was attacked, and took no harm.
    Missed,
    /// It was attacked, and a later report says what that cost.
    Hit,
    /// It lost so much of its strength.
    Hurt(u8),
    /// It is still in play, but downed, routed or captured.
    Shaken,
    Lost,
    /// It won something for its side: a point, a breach, a rescue.
    Gained,
}

/// Who did what to whom. It says no more than its report's text does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub piece: Actor,
    pub upshot: Upshot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Actor>,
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
    /// The sightings that a ruling has unmade: each seat is not told the held reports that sight
    /// that piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strikes: Vec<(Seat, String)>,
    /// The text in a few words, with no sums and no full stop: "Huscarl cuts down Thrall 1".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gist: Option<String>,
    /// What recaps and honours are chosen by. A report stored in format 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub airing: Airing,
}

fn is_default(airing: &Airing) -> bool {
    *airing == Airing::default()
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
            strikes: Vec::new(),
            gist: None,
            facts: Vec::new(),
            airing: Airing::OnMerit,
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

    pub fn gist(self, gist: impl Into<String>) -> Report {
        Report {
            gist: Some(gist.into()),
            ..self
        }
    }

    /// Notes what became of a piece, where the text blames nobody.
    pub fn fact(mut self, piece: Actor, upshot: Upshot) -> Report {
        let by = None;
        self.facts.push(Fact { piece, upshot, by });
        self
    }

    /// Notes what one piece did to another.
    pub fn deed(mut self, by: Actor, upshot: Upshot, piece: Actor) -> Report {
        let by = Some(by);
        self.facts.push(Fact { piece, upshot, by });
        self
    }

    pub fn aired(self, airing: Airing) -> Report {
        Report { airing, ..self }
    }
}
