//! Makes a plan of an order, or refuses it.

use sandtable_core::{Refusal, Side};

use crate::rules::{
    board::{Position, Stage},
    order::{Order, Plan},
    unit::{Unit, UnitId},
};

impl<'a> Position<'a> {
    pub fn check(self, side: Side, order: &Order) -> Result<Plan, Refusal> {
        match (self.board.stage, order) {
            (Stage::Over(_), _) => Err(Refusal::new("The game is over.")),
            (_, &Order::Target { unit, target }) => {
                self.unit_of(side, unit)?;
                if let Some(target) = target {
                    self.unit_of(side.enemy(), target)?;
                }
                Ok(Plan::Target { unit, target })
            }
            _ if !self.board.due().contains(side.seat()) => Err(Refusal::under(
                "SI-71",
                format!(
                    "The game is waiting for {}. Meanwhile you can set missile targets.",
                    self.siege.side_name(side.enemy())
                ),
            )),
            (Stage::Planning { .. }, _) => self.check_planning(side, order),
            (Stage::Deploying(_), _) => self.check_deploying(side, order),
            (Stage::Turn(_), Order::Command(command)) => self.check_command(side, command),
            (Stage::Turn(_), Order::End) => Ok(Plan::End(side)),
            (Stage::Turn(_), Order::Equip { .. }) => Err(Refusal::under(
                "SI-14",
                "Gear is never handed over or picked up once the battle has begun.",
            )),
            (Stage::Turn(_), _) => Err(Refusal::under(
                "SI-21",
                "Set-up is over. Give one unit its order, or say \"end\" to end your turn.",
            )),
        }
    }

    /// A unit of this side that is still on the board.
    pub fn unit_of(self, side: Side, id: UnitId) -> Result<&'a Unit, Refusal> {
        self.board
            .army(side)
            .find(|unit| unit.id == id)
            .ok_or_else(|| {
                let side = self.siege.side_name(side);
                Refusal::new(format!("No unit {id} of {side} is on the board."))
            })
    }
}
