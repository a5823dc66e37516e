//! Legal orders at random.

use sandtable_core::{Chance, Point, Rng};

use crate::{
    Squads,
    rules::{
        board::{Board, Phase},
        order::{Action, Class, Manoeuvre, Order, Pace, Trigger},
    },
};

pub fn any_trigger(rng: &mut Rng) -> Trigger {
    Trigger {
        class: [Class::Any, Class::Any, Class::Infantry, Class::Vehicle][rng.below(4) as usize],
        within: (rng.below(2) == 0).then(|| 2 * rng.die(8)),
    }
}

impl Squads {
    /// A legal order for a unit at random, or none to end the turn or the set-up.
    pub(crate) fn any_order(&self, board: &Board, rng: &mut Rng) -> Option<Order> {
        let (side, grid) = (board.active, self.terrain.grid);
        let unit = *rng.pick(&self.awaited(board).collect::<Vec<_>>())?;
        let foe = *rng.pick(&self[side.enemy()].units)?;
        let mut anywhere = Point::new(
            rng.below(grid.width as u32) as i16,
            rng.below(grid.height as u32) as i16,
        );

        match (board.phase, rng.below(40)) {
            (_, 0) => None,
            (_, 1) if rng.below(4) == 0 => Some(Order::Shift(!board.shifts[side])),
            (Phase::Deployment, ..10) => None,
            (Phase::Deployment, ..20) if self.may_command(unit).is_ok() => {
                Some(Order::Appoint(unit))
            }
            (Phase::Deployment, _) => Some(Order::Deploy(unit, self[side].zone.nearest(anywhere)?)),
            (Phase::Movement, 1) => Some(Order::Shoot),
            (Phase::Movement, 2) if self.may_act(board, unit, Action::Fire(Class::Any)).is_ok() => {
                Some(Order::Act(unit, Action::Fire(Class::Any)))
            }
            (Phase::Movement, pick) => {
                if pick % 2 == 0 {
                    anywhere = *rng.pick(&self.terrain.objectives).unwrap_or(&anywhere);
                }
                let target = self
                    .nearest_enemy(board, unit, self.lead(board, unit))
                    .unwrap_or(foe);
                let go = |pace| Manoeuvre::Go(pace, anywhere);
                let first = match pick {
                    ..6 => Manoeuvre::Withdraw,
                    6..12 => Manoeuvre::Overwatch(any_trigger(rng)),
                    12..15 => Manoeuvre::Hold,
                    15..20 => go(Pace::Advance),
                    _ => Manoeuvre::Charge {
                        target,
                        on_foot: pick < 24,
                    },
                };
                let fast = go(if pick % 3 == 0 { Pace::Run } else { Pace::Jump });
                let manoeuvres = [
                    first,
                    fast,
                    go(Pace::Drive),
                    go(Pace::Advance),
                    Manoeuvre::Press,
                    Manoeuvre::Hold,
                ];
                let legal = manoeuvres
                    .into_iter()
                    .find(|&go| self.may_move(board, unit, go).is_ok())?;
                Some(Order::Move(unit, legal))
            }
            (_, pick) => {
                let first = match pick {
                    ..3 => Action::Pass,
                    3..8 => Action::Smoke(self.lead(board, unit)),
                    8..24 => Action::Lob(self.lead(board, foe)),
                    _ => Action::Fire(Class::ALL[pick as usize % 3]),
                };
                let actions = [first, Action::Fire(Class::Any), Action::Pass];
                let legal = actions
                    .into_iter()
                    .find(|&action| self.may_act(board, unit, action).is_ok())?;
                Some(Order::Act(unit, legal))
            }
        }
    }
}
