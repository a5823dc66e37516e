//! A unit's order in the Movement Phase: discard, move, set the stance and declare (SI-21).

use sandtable_core::{Bar, Point, Refusal, Side, prose};

use crate::rules::{
    ATTACKER,
    board::Position,
    event::{Deed, Event},
    fortress::{Kind, adjacent},
    movement::ANY_LENGTH,
    order::{Command, Declaration, Plan},
    play::Play,
    unit::{Activity, Gear, Stance, Unit},
};

/// What stands in the way of a declaration. It is worded only if an order is really refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    NotAdjacent,
    Friend,
    Empty,
    NoLadder,
    TooHigh,
    NoWayDown,
    NoRam,
    NoStrength,
}

impl Position<'_> {
    /// SI-21: an illegal order is refused whole.
    pub fn check_command(self, side: Side, command: &Command) -> Result<Plan, Refusal> {
        let unit = self.unit_of(side, command.unit)?;
        let refuse = |clause, what| Err(Bar(clause, what).after(self.siege.name(unit)));
        match unit.turn {
            _ if unit.routed => return refuse("SI-21", "are routed, and must rally first."),
            Activity::Fresh => {}
            Activity::Idle => return refuse("SI-20", "are idle this turn. Order another unit."),
            _ => return refuse("SI-21", "have had their order. Order another unit."),
        }
        if command.discard && unit.gear.is_none() {
            return refuse("SI-21", "carry no gear. Leave out \"drop\".");
        }

        let path = match command.to {
            Some(to) if to != unit.at => self.check_move(&unit.lightened(command.discard), to)?,
            _ => Vec::new(),
        };
        let arrived = self.after(command);
        self.check_stance(&arrived, arrived.stance)?;
        if let Some(declaration) = command.declare
            && let Some(obstacle) = self.obstacle(&arrived, declaration)
        {
            return Err(self.explain(obstacle, &arrived, declaration.at()));
        }

        Ok(Plan::Command {
            command: *command,
            path,
            last: self.board.awaiting(side).count() == 1,
        })
    }

    /// The unit as a command would leave it, but for its declaration.
    pub fn after(self, command: &Command) -> Unit {
        let mut unit = self.board[command.unit].lightened(command.discard);
        unit.turn = Activity::Stood;
        if let Some(to) = command.to.filter(|&to| to != unit.at) {
            unit = self.at_rest(&unit, to);
            unit.turn = Activity::Moved;
        }
        // SI-37, SI-38: only its own order changes a unit's stance, and that is not a move.
        unit.stance = command.stance.unwrap_or(unit.stance);
        unit
    }

    fn check_move(self, unit: &Unit, to: Point) -> Result<Vec<Point>, Refusal> {
        if let Some(other) = self.board.unit_at(to) {
            let advice = if other.side == unit.side {
                "Move them first, or choose an empty cell."
            } else {
                "Assault them from an adjacent cell."
            };
            let other = self.siege.name(other);
            return Err(Refusal::under(
                "SI-22",
                format!("{other} are in {to}. {advice}"),
            ));
        }

        self.path(unit, [to], unit.pace()).ok_or_else(|| {
            let name = self.siege.name(unit);
            let Some(path) = self.path(unit, [to], ANY_LENGTH) else {
                return Refusal::under(
                    "SI-23",
                    format!(
                        "Walls or enemies bar every way from {} to {to}. A wall is climbed by an \
                         assault with a ladder or siege tower.",
                        unit.at
                    ),
                );
            };
            let load = unit.gear.map(|gear| format!(" with their {}", gear.name()));
            Refusal::under(
                "SI-22",
                format!(
                    "{to} is {} steps away, and {name} can take {}{}. Choose a nearer cell.",
                    path.len(),
                    prose::count(unit.pace(), "step", "steps"),
                    load.unwrap_or_default(),
                ),
            )
        })
    }

    /// SI-35: Full Cover needs battlements.
    pub fn check_stance(self, unit: &Unit, stance: Stance) -> Result<(), Refusal> {
        let footing = self.footing(unit);
        if stance == Stance::FullCover && !footing.is_battlemented() {
            return Err(Refusal::under(
                "SI-35",
                format!(
                    "Full Cover needs battlements, and the {} at {} has none.",
                    footing.name(),
                    unit.at
                ),
            ));
        }
        Ok(())
    }

    /// SI-45: the ladder or siege tower by which a unit would climb from the field to a wall. One
    /// that it carries replaces one that is placed.
    pub fn climbing_gear(self, unit: &Unit, wall: Point) -> Option<Gear> {
        let climbs =
            unit.side == ATTACKER && self.footing(unit) == Kind::Field && self.kind(wall).is_wall();
        let carried = unit.gear.filter(|gear| gear.climbs());
        climbs.then(|| carried.or(self.board.placed_at(unit.at)))?
    }

    /// Why a unit that has made its move may not declare this, if it may not.
    pub fn obstacle(self, unit: &Unit, declaration: Declaration) -> Option<Obstacle> {
        let at = declaration.at();
        match declaration {
            Declaration::Batter { .. } if unit.gear != Some(Gear::Ram) => Some(Obstacle::NoRam),
            Declaration::Batter { .. } if self.strength(at) == 0 => Some(Obstacle::NoStrength),
            _ if !adjacent(unit.at, at) => Some(Obstacle::NotAdjacent),
            Declaration::Batter { .. } => None,
            Declaration::Assault { .. } => self.assault_obstacle(unit, at),
        }
    }

    /// SI-44, SI-45.
    fn assault_obstacle(self, unit: &Unit, at: Point) -> Option<Obstacle> {
        let holder = self.board.unit_at(at).filter(|other| other.id != unit.id);
        let footing = self.footing(unit);
        match holder {
            Some(other) if other.side == unit.side => Some(Obstacle::Friend),
            _ if self.climbing_gear(unit, at).is_some() => None,
            _ if self.allows_step(unit.side, footing, at) => {
                holder.is_none().then_some(Obstacle::Empty)
            }
            _ if footing.is_high() => Some(Obstacle::NoWayDown),
            _ if self.kind(at).is_wall() => Some(Obstacle::NoLadder),
            _ => Some(Obstacle::TooHigh),
        }
    }

    /// All that a unit may declare from where it is, with its side's default for advancing.
    pub fn declarations(self, unit: Unit) -> impl Iterator<Item = Declaration> {
        self.grid()
            .neighbours(unit.at)
            .flat_map(move |at| {
                [
                    Declaration::assault(unit.side, at),
                    Declaration::Batter { at },
                ]
            })
            .filter(move |&declaration| self.obstacle(&unit, declaration).is_none())
    }

    /// SI-44: nothing carries on by itself, so this is the order by which a unit that stands at the
    /// wall with its gear keeps at it. A ram goes for the weakest cell, and a climber for an empty one.
    pub fn renewal(self, unit: &Unit) -> Option<Command> {
        let uses_gear = |declaration: &Declaration| match *declaration {
            Declaration::Assault { at, .. } => self.climbing_gear(unit, at).is_some(),
            Declaration::Batter { .. } => true,
        };
        let resistance = |declaration: &Declaration| match *declaration {
            Declaration::Batter { at } => (false, self.strength(at)),
            Declaration::Assault { at, .. } => {
                (true, self.board.unit_at(at).map_or(0, |it| it.models))
            }
        };
        let declare = Some(
            self.declarations(*unit)
                .filter(uses_gear)
                .min_by_key(resistance)?,
        );
        Some(self.sparing(Command {
            declare,
            ..Command::hold(unit.id)
        }))
    }

    /// SI-45: an order that drops a carried ladder, where it would replace a placed siege tower.
    pub fn sparing(self, mut command: Command) -> Command {
        let unit = self.after(&command);
        let gear = (command.declare).and_then(|it| self.climbing_gear(&unit, it.at()));
        command.discard |=
            gear == Some(Gear::Ladder) && self.board.placed_at(unit.at) == Some(Gear::SiegeTower);
        command
    }

    fn explain(self, obstacle: Obstacle, unit: &Unit, at: Point) -> Refusal {
        let (name, place, from) = (self.siege.name(unit), self.place_name(at), unit.at);
        let (clause, reason) = match obstacle {
            Obstacle::NotAdjacent => (
                "SI-44",
                format!("{from} does not share a side with {at}. Move {name} next to it first."),
            ),
            Obstacle::Friend => (
                "SI-44",
                format!("Your own unit holds {place}. Assault an enemy."),
            ),
            Obstacle::Empty => (
                "SI-44",
                format!("There is no enemy in {place}. Move there instead."),
            ),
            Obstacle::NoLadder => (
                "SI-45",
                format!("Only attackers with a ladder or siege tower can climb {place}."),
            ),
            Obstacle::TooHigh => (
                "SI-4",
                format!("No ladder reaches {place}. Take the wall beside it, and go from there."),
            ),
            Obstacle::NoWayDown => (
                "SI-23",
                format!("There is no way down from {from} to {at}. Stand up to bombard it."),
            ),
            Obstacle::NoRam => (
                "SI-55",
                format!("{name} would have no ram at {from}. Batter with a unit that has one."),
            ),
            Obstacle::NoStrength => (
                "SI-5",
                format!("A ram can batter a wall, a tower or a closed gate, but not {place}."),
            ),
        };
        Refusal::under(clause, reason)
    }
}

impl Unit {
    /// This unit, without its gear if it discards it.
    pub fn lightened(&self, discard: bool) -> Unit {
        Unit {
            gear: self.gear.filter(|_| !discard),
            ..*self
        }
    }
}

impl Play<'_, '_> {
    pub fn command(&mut self, command: Command, path: Vec<Point>) {
        let (id, position) = (command.unit, self.position());
        let (unit, mut arrived) = (self.board[id], position.after(&command));
        let placed = match command.declare {
            Some(Declaration::Assault { at, .. })
                if position.climbing_gear(&arrived, at).is_some() =>
            {
                arrived.gear.take_if(|gear| gear.climbs())
            }
            _ => None,
        };
        let declared = command.declare.map(|declaration| {
            let holder = self.board.unit_at(declaration.at());
            let enemy = holder.filter(|other| other.side != unit.side);
            (declaration, position.kind(declaration.at()), enemy.copied())
        });
        self.step.announce(Event::Ordered(Deed {
            unit,
            discarded: unit.gear.filter(|_| command.discard),
            path,
            stance: command.stance,
            placed,
            declared,
        }));

        self.board[id] = unit.lightened(command.discard);
        self.come_to_rest(id, arrived.at);
        self.board[id] = arrived;

        // SI-45: the carried item is placed on declaring, and replaces any that is there.
        if let Some(gear) = placed {
            self.board.placed.retain(|&(cell, _)| cell != arrived.at);
            self.board.placed.push((arrived.at, gear));
        }
        if let Some(declaration) = command.declare {
            self.board[id].turn = Activity::Declared;
            self.board.declared.push((id, declaration));
        }
    }
}
