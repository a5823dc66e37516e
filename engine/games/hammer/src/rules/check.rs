//! Accepts or refuses an order, from its sender's view alone (HA-134).

use sandtable_core::{
    Bar, PieceId, Refusal,
    refusal::{Ruled, require},
};

use crate::{
    Hammer,
    rules::{
        flight::Height,
        order::{Order, Plan},
        state::Stage,
        view::View,
    },
};

impl Hammer {
    pub(crate) fn plan(&self, view: &View, order: &Order) -> Ruled<Plan> {
        let side = view
            .side()
            .ok_or(Bar("HA-128", "only a player can give orders."))?;
        let (board, sequence) = (self.on(&view.field), &view.sequence);
        require(
            !matches!(sequence.stage, Stage::Over(_)),
            "HA-127",
            "the battle is over.",
        )?;
        require(
            order.unit().is_none_or(|id| self[id].side == side),
            "HA-128",
            "that is not your unit.",
        )?;
        require(
            sequence.is_due(side) || matches!(order, Order::Stand(..)),
            "HA-14",
            "it is not your move. You can change your standing orders while you wait.",
        )?;
        let deploying = || {
            require(
                sequence.is_deploying(),
                "HA-128",
                "deployment is over. Use move.",
            )
        };

        Ok(match *order {
            Order::Deploy { standard } => deploying().map(|()| Plan::Deploy { side, standard })?,
            Order::Place { unit, at, facing } => {
                let facing = facing.unwrap_or(view.field[unit].facing);
                deploying()
                    .and(board.may_place(unit, at))
                    .and(board.is_edge(facing))?;
                Plan::Place { unit, at, facing }
            }
            Order::End if sequence.is_deploying() => Plan::Ready(side),
            Order::End => Plan::End,
            Order::Act(id, ref act) => {
                require(
                    !sequence.is_deploying(),
                    "HA-128",
                    "the battle has not begun. Place your units, and then say ready.",
                )?;
                Plan::Act(board.plan(view, id, act)?)
            }
            Order::Lodge(id, ref barrage) => board
                .may_lodge(id, barrage)
                .map(|()| Plan::Lodge(id, barrage.clone()))?,
            Order::Stand(unit, setting) => {
                let units = unit.map_or(board.army(side), |id| [id].into_iter().collect());
                Plan::Stand {
                    side,
                    units,
                    setting,
                }
            }
        })
    }

    pub(crate) fn refusal(&self, order: &Order, bar: Bar) -> Refusal {
        match order.unit() {
            Some(id) => bar.after(format!("{}:", self[id].name)),
            None => bar.into(),
        }
    }

    /// Whether a plan can neither draw luck nor test a secret.
    pub(crate) fn is_harmless(&self, view: &View, plan: &Plan) -> bool {
        let board = self.on(&view.field);
        match plan {
            Plan::Place { .. }
            | Plan::Lodge(..)
            | Plan::Stand { .. }
            | Plan::Deploy { standard: true, .. } => true,
            Plan::Deploy { .. } | Plan::Ready(_) | Plan::End => false,
            Plan::Act(action) => {
                let open = &action.activation;
                let meets_mist = action
                    .march
                    .iter()
                    .flat_map(|march| &march.path)
                    .any(|&area| board.is_misty(area));
                // Withdrawing ends an activation, and perhaps the step with it.
                let end = open
                    .flight
                    .and_then(|flight| board.fly(open.unit, flight, &action.flight));
                !self.fog
                    && action.deed.is_none()
                    && !meets_mist
                    && end.is_none_or(|end| end.height != Height::Away)
            }
        }
    }
}

impl Order {
    /// The unit that is being given the order.
    pub fn unit(&self) -> Option<PieceId> {
        match *self {
            Order::Place { unit, .. } | Order::Act(unit, _) | Order::Lodge(unit, _) => Some(unit),
            Order::Stand(unit, _) => unit,
            Order::Deploy { .. } | Order::End => None,
        }
    }
}
