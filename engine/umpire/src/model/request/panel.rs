//! What a panel's buttons say besides their order or draft.

use serde::{Deserialize, Serialize};

/// How a page of a menu is shown. It is kept short, since a button's id holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u16, Zoom, Option<bool>)", into = "(u16, Zoom, Option<bool>)")]
pub struct Look {
    pub page: u16,
    pub zoom: Zoom,
    /// Whether an order ends the phase too. With `None`, one that leaves nothing to do does.
    pub ends: Option<bool>,
}

impl From<(u16, Zoom, Option<bool>)> for Look {
    fn from((page, zoom, ends): (u16, Zoom, Option<bool>)) -> Look {
        Look { page, zoom, ends }
    }
}

impl From<Look> for (u16, Zoom, Option<bool>) {
    fn from(look: Look) -> Self {
        (look.page, look.zoom, look.ends)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Zoom {
    /// What bears on the choice.
    #[default]
    Action,
    Whole,
    /// A close-up of one of the groups that the counters fall into.
    Group(u8),
}

/// What a tap on an order means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tap {
    /// Give it, unless it needs a preview.
    Choice,
    /// The same, for one that ends the phase.
    Finish,
    /// Only show it.
    Preview,
    /// Give it, now that it has been shown.
    Confirm,
}
