//! What a player can order, and the way from an order to its effect.

use sandtable_core::{Audience, Point, Refusal, Side};
use serde::{Deserialize, Serialize};

use crate::{
    ATTACKER,
    board::{Play, Stage, Survey},
    event::Event,
    planning::Commitment,
    unit::{Gear, Stance, Unit, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// A grid pick with its list of breaches. An empty list is drawn at random if one is needed.
    Pick {
        option: u8,
        breaches: Vec<Point>,
    },
    /// The first grid option, with the scenario's breach list or rally point.
    Listed,
    Rally(Point),
    Place {
        unit: UnitId,
        to: Point,
    },
    Equip {
        unit: UnitId,
        gear: Option<Gear>,
        from: Option<UnitId>,
    },
    /// Deploys every defender in this stance, where it can be.
    All(Stance),
    /// Ends a side's set-up. Whatever secret it has not chosen is drawn at random.
    Ready,
    Command(Command),
    /// The standing order of SI-70.
    Target {
        unit: UnitId,
        target: Option<UnitId>,
    },
    End,
}

/// SI-21: a unit's one order of the turn. Every part is optional.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    pub unit: UnitId,
    pub discard: bool,
    pub to: Option<Point>,
    pub stance: Option<Stance>,
    pub declare: Option<Declaration>,
}

impl Command {
    pub fn hold(unit: UnitId) -> Command {
        Command {
            unit,
            discard: false,
            to: None,
            stance: None,
            declare: None,
        }
    }

    pub fn stance(unit: UnitId, stance: Stance) -> Command {
        Command {
            stance: Some(stance),
            ..Command::hold(unit)
        }
    }

    pub fn is_hold(&self) -> bool {
        *self == Command::hold(self.unit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Declaration {
    Assault { at: Point, advance: bool },
    Batter { at: Point },
}

impl Declaration {
    /// An assault with the side's default: attackers advance and defenders stay.
    pub fn assault(side: Side, at: Point) -> Declaration {
        Declaration::Assault {
            at,
            advance: side == ATTACKER,
        }
    }

    pub fn at(self) -> Point {
        match self {
            Declaration::Assault { at, .. } | Declaration::Batter { at } => at,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Plan {
    Commit(Commitment),
    Rally(Point),
    Place {
        unit: UnitId,
        to: Point,
    },
    Equip {
        unit: UnitId,
        gear: Option<Gear>,
        from: Option<UnitId>,
    },
    Stances(Vec<UnitId>, Stance),
    Deployed(Side),
    Command {
        command: Command,
        path: Vec<Point>,
        /// No other unit awaits an order, so the rest of the turn follows.
        last: bool,
    },
    Target {
        unit: UnitId,
        target: Option<UnitId>,
    },
    End(Side),
}

impl Plan {
    pub fn is_undoable(&self) -> bool {
        !matches!(
            self,
            Plan::Commit(_) | Plan::Deployed(_) | Plan::End(_) | Plan::Command { last: true, .. }
        )
    }
}

impl<'a> Survey<'a> {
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

impl Play<'_, '_> {
    pub fn carry_out(&mut self, plan: Plan) {
        match plan {
            Plan::Commit(commitment) => self.commit(commitment),
            Plan::Rally(at) => self.choose_rally(at),
            Plan::Place { unit, to } => self.place(unit, to),
            Plan::Equip { unit, gear, from } => self.equip(unit, gear, from),
            Plan::Stances(units, stance) => self.deploy_stances(&units, stance),
            Plan::Deployed(side) => self.finish_deploying(side),
            Plan::Command { command, path, .. } => self.command(command, path),
            Plan::Target { unit, target } => self.prefer(unit, target),
            Plan::End(side) => self.finish_turn(side),
        }
        self.run_on();
    }

    /// SI-74: only the owner hears of a preferred target.
    fn prefer(&mut self, id: UnitId, target: Option<UnitId>) {
        let unit = self.board[id];
        let targets = &mut self.secrets[unit.side.index()].targets;
        targets.retain(|&(shooter, _)| shooter != id);
        targets.extend(target.map(|target| (id, target)));
        targets.sort_unstable();

        let target = target.map(|target| self.board[target]);
        let owner = Audience::only(unit.side.seat());
        self.step.tell(owner, Event::Preferred { unit, target });
    }
}
