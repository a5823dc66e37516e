//! A user's warband, and what can be done with it.

use sandtable_core::{
    Refusal, prose,
    warband::{Recruiting, Review},
};
use serde::{Deserialize, Serialize};

use super::fault::refuse;
use crate::{Button, File, Style};

/// Opens the id of a button that carries a [`WarbandAct`].
const MARK: char = '+';

/// Something done with the caller's own warbands. Buttons carry these, so a released variant must
/// stay readable. A warband is named by its id, or as typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WarbandAct {
    List,
    /// With no ruleset, it is the first that has warbands.
    New {
        name: String,
        limit: u16,
        ruleset: Option<String>,
    },
    /// Adds a file, or replaces the warband of the same name.
    Upload(File),
    /// A page of a warband's menu for a draft.
    Open(String, String, u16),
    Change(String, String),
    Export(String),
    Delete(String),
}

impl WarbandAct {
    pub(crate) fn button(&self, label: impl AsRef<str>, style: Style) -> Button {
        let act = serde_json::to_string(self).expect("an act is plain data");
        Button {
            label: prose::clip(label.as_ref(), 80),
            id: format!("{MARK}{act}"),
            style,
        }
    }

    pub(crate) fn of_control(id: &str) -> Option<WarbandAct> {
        serde_json::from_str(id.strip_prefix(MARK)?).ok()
    }
}

/// A stored warband.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub id: String,
    pub text: String,
}

impl Kept {
    /// For an old button, which must not reach another warband with a like name.
    pub fn with_id(all: Vec<Kept>, id: &str) -> Result<Kept, Refusal> {
        match all.into_iter().find(|kept| kept.id == id) {
            Some(kept) => Ok(kept),
            None => refuse!("You no longer have that warband. /warband list shows yours."),
        }
    }
}

/// A warband's file as its ruleset reads it.
pub(crate) struct Reviewed {
    pub ruleset: &'static str,
    pub recruiting: Recruiting,
    pub review: Review,
}

impl Reviewed {
    pub fn of(text: &str) -> Result<Reviewed, sandtable_core::file::Problems> {
        let (ruleset, recruiting) = sandtable_games::recruiting(text)?;
        Ok(Reviewed {
            ruleset,
            recruiting,
            review: (recruiting.review)(text)?,
        })
    }

    /// "Wolves, 38 points".
    pub fn label(&self) -> String {
        let points = prose::count(self.review.points, "point", "points");
        format!("{}, {points}", self.review.name)
    }
}
