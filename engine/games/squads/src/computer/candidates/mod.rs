//! The orders worth considering, for one unit at a time.

mod manoeuvres;

use sandtable_core::{PieceId, Rng, Ruleset};
use sandtable_opponent::{Candidate, Reason};

use self::manoeuvres::Scheme;
use super::{
    Weights,
    features::{
        outlook::{Outlook, Posture},
        stakes::Stakes,
        threats::Threats,
    },
};
use crate::{
    Squads,
    rules::{
        board::{Board, Phase},
        order::{Action, Manoeuvre, Order},
        view::View,
    },
};

/// How much of the fire that smoke would stop is counted, since the enemy may move round it.
const SMOKE_TRUST: f32 = 0.75;
/// What it is worth to keep smoke for a later turn.
const SMOKE_KEPT: f32 = 0.05;

fn best(schemes: &[Scheme]) -> Option<&Scheme> {
    (schemes.iter()).max_by(|a, b| a.weighing.worth.total_cmp(&b.weighing.worth))
}

impl Outlook<'_> {
    fn candidates(&self, schemes: &[Scheme]) -> Vec<Candidate<Order>> {
        let (board, unit) = (self.threats.board, self.unit);
        let idle = (board.phase == Phase::Movement)
            .then(|| self.weigh(&self.threats.points(unit), Posture::Running));
        let candidate = |scheme: &Scheme| {
            let reason = match (scheme.order, &idle) {
                (Order::Move(_, Manoeuvre::Press), _) => {
                    Reason::about("withdrawing would break {}", unit)
                }
                (_, Some(idle)) => scheme.weighing.reason(idle, unit, scheme.posture),
                (_, None) => Reason::about("{} would start well placed there", unit),
            };
            Candidate::new(scheme.order, scheme.weighing.worth, reason)
        };
        schemes.iter().map(candidate).collect()
    }
}

impl Squads {
    /// The orders worth giving to the next unit.
    pub(super) fn candidates(
        &self,
        view: &View,
        weights: &Weights,
        rng: &mut Rng,
    ) -> Vec<Candidate<Order>> {
        let board = &view.board;
        let finish = || {
            let reason = match board.phase {
                Phase::Deployment => Reason::DEPLOYED,
                _ => Reason::NOTHING_BETTER,
            };
            Candidate::only(self.default_order(view), reason)
        };
        let units = self
            .awaited(board)
            .filter(|&unit| board.phase != Phase::Deployment || board[unit].anchor.is_none());
        let Some(unit) = units.min_by_key(|&unit| self.precedence(board, unit)) else {
            return finish();
        };
        if board.phase == Phase::Shooting {
            let actions = self.rate_actions(board, weights, unit);
            return if actions.is_empty() {
                finish()
            } else {
                actions
            };
        }

        let threats = Threats::new(self, board, weights, unit);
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
            return outlook.candidates(&schemes);
        }
        let outlook = Outlook::new(&threats, unit);
        let schemes = match board.phase {
            Phase::Deployment => outlook.anchors(rng),
            _ => outlook.manoeuvres(rng),
        };
        match schemes.is_empty() {
            true => finish(),
            false => outlook.candidates(&schemes),
        }
    }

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

    fn rate_actions(
        &self,
        board: &Board,
        weights: &Weights,
        unit: PieceId,
    ) -> Vec<Candidate<Order>> {
        let intents = self.intents(board, unit);
        let stakes = Stakes::new(self, board, weights);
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
                    [board, &screened].map(|board| Threats::peril(self, board, weights, unit));
                SMOKE_TRUST * (before - after) - SMOKE_KEPT
            }
            _ => 0.0,
        };
        let candidate = |(order, _)| {
            let words = match order {
                Order::Act(_, Action::Smoke(_)) => "smoke from {} would spoil the enemy's fire",
                Order::Act(_, Action::Fire(_) | Action::Lob(_)) => {
                    "it is the most harm that {} can do"
                }
                _ => "{} has nothing worth firing at",
            };
            Candidate::new(order, worth(order), Reason::about(words, unit))
        };
        intents.into_iter().map(candidate).collect()
    }
}
