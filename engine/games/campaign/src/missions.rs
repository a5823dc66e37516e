//! Plans in a campaign. A march lasts by itself, so a plan is only queued orders and Ready.

use sandtable_core::{
    Missions,
    missions::{Deed, Drill, Footing},
};

use crate::{
    Campaign,
    rules::{order::Order, state::Phase, view::View},
};

impl Missions for Campaign {
    const DRILL: Drill = Drill {
        verbs: &[],
        brings_on: false,
        ..Drill::USUAL
    };

    fn footing(&self, public: &View) -> Footing {
        Footing {
            is_phase: public.common.phase == Phase::Marches,
            has_secrets: true,
            points: None,
        }
    }

    fn deeds(&self, _: &View, _: &Order) -> Vec<(String, Deed)> {
        Vec::new()
    }
}
