//! What is stored for a channel apart from its games.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Deck, FirstDeck};
use crate::model::vote::Vote;

/// What is stored for a channel, in the column `kit`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ChannelState {
    /// The latest interactions that were acted on.
    pub interactions: VecDeque<u64>,
    #[serde(default)]
    pub deck: Option<Deck>,
    /// A deck in format 1, which becomes `deck` when it is next used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<FirstDeck>,
    /// On what to play, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub votes: Vec<Vote>,
}
