//! Cards take no missions, so a plan is only its queue of typed orders.

use sandtable_core::{
    Missions, Ruleset,
    missions::{Drill, Footing},
};

use crate::Trenches;

impl Missions for Trenches {
    const DRILL: Drill = Drill {
        verbs: &[],
        ..Drill::USUAL
    };

    /// TR-43: whether an order is refused turns on its sender's hand and face-down cards.
    fn footing(&self, public: &<Self as Ruleset>::View) -> Footing {
        Footing {
            is_phase: !public.front.is_setting_up(),
            has_secrets: true,
            points: None,
        }
    }
}
