//! The computer's judgement of orders, with no look ahead.
//!
//! [`stakes`] prices every unit, [`threats`] finds what each enemy could do next turn, and
//! [`outlook`] weighs one unit's place by both. [`manoeuvres`] finds the places to weigh, and the
//! instinct has the last word among them.

mod forecast;
mod lore;
mod manoeuvres;
mod outlook;
mod portents;
mod stakes;
mod standing;
mod threats;
mod weights;

use std::sync::LazyLock;

pub use forecast::margin_chance;
pub use lore::Lore;
use sandtable_core::{PieceId, Rng, Ruleset, Side, weights::Weights};
use sandtable_opponent::instinct::{Instinct, Portents, Schooled, Slate, squash};
pub use weights::Doctrine;

use self::{manoeuvres::Scheme, outlook::Outlook, stakes::Stakes, threats::Threats};
use crate::{
    Squads,
    rules::{
        board::{Board, Phase},
        order::{Action, Manoeuvre, Order},
        view::{State, View},
    },
};

impl Schooled for Squads {
    fn instinct() -> &'static Instinct {
        static INSTINCT: LazyLock<Instinct> =
            LazyLock::new(|| Instinct::from_bytes(include_bytes!("../../../instinct.msgpack")));
        &INSTINCT
    }

    /// The orders worth giving to the next unit.
    fn slate(&self, view: &View, doctrine: &Doctrine, rng: &mut Rng) -> Slate<Order> {
        let board = &view.board;
        let units = self
            .awaited(board)
            .filter(|&unit| board.phase != Phase::Deployment || board[unit].anchor.is_none());
        let Some(unit) = units.min_by_key(|&unit| self.precedence(board, unit)) else {
            return Slate::only(self.default_order(view));
        };
        if board.phase == Phase::Shooting {
            let action = self.best_action(board, doctrine, unit);
            return Slate::only(action.unwrap_or(self.default_order(view)));
        }

        let threats = Threats::new(self, board, doctrine, unit);
        // Passengers who would rather charge must do so before their transport moves.
        if let Some(riders) = self.passengers(board, unit)
            && board.phase == Phase::Movement
            && self.awaits_order(board, riders)
            && let outlook = Outlook::new(&threats, riders)
            && !outlook.charges().is_empty()
            && let schemes = outlook.manoeuvres(rng)
            && let Some(Order::Move(_, Manoeuvre::Charge { .. })) =
                best(&schemes).map(|it| it.order)
        {
            return outlook.slate(&schemes);
        }
        let outlook = Outlook::new(&threats, unit);
        let schemes = match board.phase {
            Phase::Deployment => outlook.anchors(rng),
            _ => outlook.manoeuvres(rng),
        };
        match schemes.is_empty() {
            true => Slate::only(self.default_order(view)),
            false => outlook.slate(&schemes),
        }
    }

    fn portents(&self, state: &State, side: Side) -> Portents {
        Stakes::new(self, &state.board, &Doctrine::TUNED).portents(side)
    }
}

fn best(schemes: &[Scheme]) -> Option<&Scheme> {
    (schemes.iter()).max_by(|a, b| a.weighing.worth.total_cmp(&b.weighing.worth))
}

impl Outlook<'_> {
    fn slate(&self, schemes: &[Scheme]) -> Slate<Order> {
        let Threats { rules, stakes, .. } = self.threats;
        let standings = stakes.standings();
        let portents = stakes.table_facts(rules[self.unit].side, &standings);
        let (unit, duty) = (stakes.unit_facts(self.unit), self.duty_facts());
        let standing = stakes.standing_facts(self.unit, &standings[usize::from(self.unit.0)]);
        let top = best(schemes).map_or(0.0, |it| it.weighing.worth);
        let mut slate = Slate::default();
        for scheme in schemes {
            let regret = top - scheme.weighing.worth;
            let facts = [
                &portents[..],
                &unit,
                &duty,
                &[squash(regret, 0.5)],
                &self.facts(scheme),
                &standing,
            ];
            slate.offer(scheme.order, -4.0 * (3.0 * regret).ln_1p(), &facts);
        }
        slate
    }
}

impl Squads {
    /// Lower goes first. Fights are settled before others count on shooting into them, characters
    /// follow their squads, passengers their transports, and smoke is laid after the fire that it would block.
    fn precedence(&self, board: &Board, unit: PieceId) -> u8 {
        match board.phase {
            Phase::Shooting => board[unit].smoke.into(),
            _ if self.is_engaged(board, unit) => 0,
            _ if self[unit].is_vehicle() => 1,
            _ if board[unit].aboard => 4,
            _ if self[unit].kind.character => 3,
            _ => 2,
        }
    }

    fn best_action(&self, board: &Board, doctrine: &Doctrine, unit: PieceId) -> Option<Order> {
        let intents = self.intents(board, unit);
        let stakes = Stakes::new(self, board, doctrine);
        let worth = |order| match order {
            Order::Act(_, Action::Fire(class)) => {
                self.target(board, unit, class).map_or(0.0, |target| {
                    let wounds = self.fire_wounds(board, unit, target.unit);
                    stakes.of(target.unit).toll(wounds).cost
                })
            }
            Order::Act(_, Action::Lob(aim)) => {
                let aim = self.shifted(board, unit, aim);
                let cost = |victim: PieceId| {
                    let wounds = self.lob_wounds(board, unit, aim, victim);
                    let is_enemy = self[victim].side != self[unit].side;
                    stakes.of(victim).toll(wounds).cost * if is_enemy { 1.0 } else { -1.0 }
                };
                self.all_units().map(cost).sum()
            }
            Order::Act(_, Action::Smoke(centre)) => {
                let mut screened = board.clone();
                screened.smoke.push((self[unit].side, centre));
                let [before, after] =
                    [board, &screened].map(|board| Threats::peril(self, board, doctrine, unit));
                SMOKE_TRUST * (before - after) - SMOKE_KEPT
            }
            _ => 0.0,
        };
        let rated = intents.into_iter().map(|(order, _)| (worth(order), order));
        let (_, best) = rated.min_by(|a, b| b.0.total_cmp(&a.0))?;
        Some(best)
    }
}

/// How much of the fire that smoke would stop is counted, since the enemy may move round it.
const SMOKE_TRUST: f32 = 0.75;
/// What it is worth to keep smoke for a later turn.
const SMOKE_KEPT: f32 = 0.05;
