//! The buttons for a unit's attacks, spells and other deeds.

use sandtable_core::{PieceId, Point};

use super::{Choice, Choices};
use crate::rules::{
    options::Staff,
    order::{Act, Action, Deed, Order},
    state::Flag,
};

/// How many attacks are on a unit's first page.
pub const MOST_DEEDS: usize = 7;

impl Staff<'_> {
    fn deed_button(self, order: Order, action: &Action) -> Option<Choice> {
        let id = action.activation.unit;
        let is_aloft = |id: PieceId| self.view.field[id].is(Flag::Airborne);
        let (verb, target) = match action.deed? {
            Deed::Advance(area) => {
                return Some(Choice::order(format!("Advance to {area}"), order).at(area));
            }
            Deed::Recover => return Some(Choice::order("Try to recover", order)),
            Deed::Search(_) | Deed::Rescue(_) => return None,
            Deed::Shoot(target, _) if self.rules[id].kind.is_flier() => ("Rider shoots at", target),
            Deed::Shoot(target, _) => ("Shoot at", target),
            Deed::Melee(target) if action.march.is_some() => ("Charge", target),
            Deed::Melee(target) if !action.flight.is_empty() && !is_aloft(target) => {
                ("Land, attack", target)
            }
            Deed::Melee(target) => ("Attack", target),
            Deed::Fireball { mage, target, .. } if mage != id => {
                (&*format!("{}: Fireball at", self.rules[mage].tag), target)
            }
            Deed::Fireball { target, .. } => ("Fireball at", target),
            Deed::Swoop(target) => ("Swoop on", target),
            Deed::Breathe(target) => ("Breathe on", target),
            Deed::Terrify(target) => ("Terrify", target),
        };
        Some(Choice::order(verb, order).on(&self.piece(target)))
    }

    /// A unit's deeds, the most promising first, each with whether it is sure to fail.
    fn deed_buttons(self, id: PieceId) -> Vec<(Choice, bool)> {
        let mut deeds: Vec<_> = (self.deeds(id).into_iter())
            .map(|(order, action)| (self.deed_value(&action), order, action))
            .collect();
        deeds.sort_by(|a, b| b.0.total_cmp(&a.0));
        let button = |(_, order, action): (f32, Order, Action)| {
            let choice = self.deed_button(order, &action)?;
            Some((choice, self.board.is_hopeless(&action)))
        };
        deeds.into_iter().filter_map(button).collect()
    }

    /// The best few of the deeds that can succeed.
    pub(super) fn hopeful_deeds(self, id: PieceId, most: usize) -> Choices {
        let buttons = self.deed_buttons(id).into_iter();
        let hopeful = buttons.filter(|(_, is_hopeless)| !is_hopeless).take(most);
        hopeful.map(|(choice, _)| choice.main()).collect()
    }

    /// The attacks that did not fit on the first page, charges from a chosen area, shots before a
    /// move, and last those that cannot succeed.
    pub(super) fn other_attacks(self, id: PieceId) -> Choices {
        let mut buttons = self.deed_buttons(id);
        buttons.sort_by_key(|&(_, is_hopeless)| is_hopeless);
        let hopeful = buttons.partition_point(|(_, is_hopeless)| !is_hopeless);
        buttons.drain(..hopeful.min(MOST_DEEDS));

        let can_march = self
            .activation(id)
            .is_some_and(|open| open.flight.is_none() && self.board.may_march(&open).is_ok());
        for (target, spot) in self.board.targets(self.side).filter(|_| can_march) {
            let button = |verb: &str, act: Act, detail: &str| {
                let (act, action) = self.work_out(id, act)?;
                let choice = Choice::order(verb, Order::Act(id, act)).on(&self.piece(target));
                Some((choice.detail(detail), self.board.is_hopeless(&action)))
            };
            let moving = true;
            buttons.extend(button(
                "Shoot",
                Act::Shoot { target, moving },
                ", then move",
            ));

            let charge = |area: Point| {
                let act = Act::Attack {
                    target,
                    from: Some(area),
                };
                button(&format!("From {area} on"), act, "")
            };
            let beside = self.rules.grid.neighbours(spot.at);
            let areas = beside.filter(|&from| Some(from) != self.view.field[id].at());
            let charges: Vec<_> = areas.filter_map(charge).collect();
            if charges.len() > 1 {
                buttons.extend(charges);
            }
        }
        buttons.sort_by_key(|&(_, is_hopeless)| is_hopeless);
        buttons.into_iter().map(|(choice, _)| choice).collect()
    }
}
