//! Campaigns: battles of any rulesets, linked by their results.
//!
//! What is stored is a campaign's own copy of its files, who plays, and the result of each battle.
//! Rosters, points and the chronicle are worked out from those, so correcting a result corrects all
//! that followed from it.

pub(crate) mod cast;
mod check;
mod file;
mod picture;
pub(crate) mod plan;
mod progress;

pub(crate) use cast::OrderOfBattle;
pub use plan::CampaignPlan;
pub(crate) use progress::{Chapter, Health, Progress};

use crate::model::ledger::{Ledger, Papers};

/// A campaign in memory.
pub(crate) struct Campaign {
    pub ledger: Ledger,
    pub papers: Papers,
    pub plan: CampaignPlan,
}

impl Campaign {
    pub fn progress(&self) -> Progress<'_> {
        let mut progress = Progress::after(&self.plan, &self.ledger.results);
        if self.ledger.ended_by.is_some() {
            progress.next = None;
        }
        progress
    }
}
