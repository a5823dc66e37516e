//! The orders worth considering, in the sequence of a step: the activation in hand, a new one,
//! standing orders, and orders for the barrage.

mod gunnery;
mod manoeuvres;
mod shortlist;
mod sorties;

use std::collections::BTreeMap;

use sandtable_core::{Chance, PieceId, Point, Rng};
use sandtable_opponent::{Candidate, Reason};

use self::shortlist::Shortlist;
use super::features::{outlook::Outlook, posts::Marks};
use crate::rules::{
    order::{Order, Setting, Stance},
    state::{Flag, Place},
    troops::{Kind, Spell},
};

/// The most acts that are candidates, and the least value that gets one a place.
const CHOICE: usize = 14;
const DOUBTFUL: f32 = -1.5;
/// An order that gains no more than this is not worth giving for its own sake.
const WORTHWHILE: f32 = 0.02;
/// While an act gains as much as this, there is no thought of ending the step.
const TEMPTING: f32 = 1.0;
/// Of so many orders in deployment, so many leave the troops as they are and one the characters too.
/// So it ends, and no two armies need be drawn up alike.
const PATIENCE: u32 = 64;
const CONTENT: u32 = 8;
/// A unit keeps the place that it was dealt unless another is better by this much.
const FUSS: f32 = 0.05;

impl Outlook<'_> {
    pub fn candidates(&self, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let staff = self.staff;
        if staff.view.sequence.is_deploying() {
            let ready = Candidate::new(Order::End, 0.0, Reason::DEPLOYED);
            return vec![self.next_place(rng).unwrap_or(ready)];
        }
        let mut shortlist = Shortlist::new(staff, CHOICE, DOUBTFUL, rng);
        // What is left of the present activation costs nothing, so it comes first.
        if let Some(id) = staff.acting() {
            self.weigh_unit(id, &mut shortlist);
        }
        if shortlist.best() <= WORTHWHILE {
            let is_pressing = staff.neglected().count() >= staff.view.sequence.left().into();
            let is_due = |&id: &PieceId| !is_pressing || staff.view.field[id].is(Flag::Airborne);
            for id in staff.fresh().filter(is_due) {
                self.weigh_unit(id, &mut shortlist);
            }
        }

        let (best, mut orders) = (shortlist.best(), shortlist.into_orders());
        if best < TEMPTING {
            let order = self.standing_order().or_else(|| self.next_salvo(rng));
            let (order, reason) = order.map_or((Order::End, Reason::NOTHING_BETTER), |it| {
                (it.order, it.reason)
            });
            orders.push(Candidate::new(order, WORTHWHILE, reason));
        }
        orders
    }

    fn next_place(&self, rng: &mut Rng) -> Option<Candidate<Order>> {
        let roll = rng.below(PATIENCE);
        let mut shortlist = Shortlist::new(self.staff, 1, WORTHWHILE, rng);
        // Characters come first, so that a change seldom leaves one behind.
        if roll > 0 {
            self.weigh_places(Kind::is_character, &mut shortlist);
        }
        if shortlist.is_empty() && roll >= CONTENT {
            self.weigh_places(Kind::is_troops, &mut shortlist);
        }
        shortlist.into_orders().pop()
    }

    fn next_salvo(&self, rng: &mut Rng) -> Option<Candidate<Order>> {
        let mut shortlist = Shortlist::new(self.staff, 1, WORTHWHILE, rng);
        self.weigh_salvos(&mut shortlist);
        shortlist.into_orders().pop()
    }

    fn weigh_unit(&self, id: PieceId, shortlist: &mut Shortlist) {
        self.weigh_fireballs(id, shortlist);
        let Some(open) = self.staff.activation(id) else {
            return;
        };
        match open.flight {
            Some(flight) => self.weigh_sorties(id, flight, shortlist),
            None => self.weigh_manoeuvres(open, shortlist),
        }
    }

    /// The first standing order that is not as the position wants it.
    fn standing_order(&self) -> Option<Candidate<Order>> {
        let (staff, board) = (self.staff, self.staff.board);
        board.grounded(staff.side).find_map(|(id, _)| {
            let (profile, orders) = (&self.rules[id], &staff.view.orders[id.index()]);
            // Petrify risks nothing, so it is cast whenever a target turns up.
            let free_spell = profile
                .spells
                .iter()
                .find(|&&spell| board.has_spell(id, spell).is_ok())
                == Some(&Spell::Petrify);
            let setting = if profile.kind == Kind::Mage && orders.at_will != free_spell {
                Setting::AtWill(free_spell)
            } else if profile.kind.is_troops()
                && !profile.kind.is_creature()
                && board.stands(id, orders.stance) != self.had_better_stand(board, id)
            {
                Setting::Stance(if self.had_better_stand(board, id) {
                    Stance::Always
                } else {
                    Stance::Never
                })
            } else {
                return None;
            };
            let words = match setting {
                Setting::AtWill(true) => "Petrify risks nothing for {}",
                Setting::AtWill(false) => "{} should keep the other spells for a good target",
                Setting::Stance(Stance::Always) => {
                    "{} would lose more by giving ground than by standing"
                }
                _ => "{} would lose more by standing than by giving ground",
            };
            Some(Candidate::new(
                Order::Stand(Some(id), setting),
                0.0,
                Reason::about(words, id),
            ))
        })
    }

    /// Improvements on the deployment that the army was dealt, for units of some kinds.
    fn weigh_places(&self, kinds: fn(Kind) -> bool, shortlist: &mut Shortlist) {
        let (rules, board) = (self.rules, self.staff.board);
        let zone = &rules.army(self.staff.side).zone;
        let mut field = self.field.clone();
        let mut worth = |id: PieceId, marks: &Marks, area: Point| {
            let unit = field[id];
            field[id].place = Place::At(area);
            let danger = self.danger(rules.on(&field), id, 0);
            field[id] = unit;
            self.post(id, area)
                + self.weights.aim * self.best_mark(marks, area).map_or(0.0, |(worth, _)| worth)
                - danger
        };

        // Each unit's gain in each area of the zone.
        let movers = board
            .grounded(self.staff.side)
            .filter(|&(id, _)| kinds(rules[id].kind));
        let mut gains: BTreeMap<(PieceId, Point), f32> = BTreeMap::new();
        for (id, from) in movers {
            let marks = self.marks(id, from);
            let par = worth(id, &marks, from);
            gains.extend(
                zone.iter()
                    .map(|&at| ((id, at), worth(id, &marks, at) - par)),
            );
        }
        for (&(unit, at), gain) in &gains {
            let swap = board.displaced(unit, at).zip(board.field[unit].at());
            if let Some(other) = swap.map_or(Some(&0.0), |swap| gains.get(&swap)) {
                shortlist.offer(
                    gain + other - FUSS,
                    Order::Place {
                        unit,
                        at,
                        facing: None,
                    },
                    Reason::about("{} is better placed there for the battle", unit),
                );
            }
        }
    }
}
