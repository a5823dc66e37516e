//! Deployment: cells, stances and gear. Units start in the scenario's cells and are rearranged.

use sandtable_core::{BySide, Point, Refusal, Side, prose};

use crate::rules::{
    ATTACKER, DEFENDER,
    board::{Position, Stage},
    event::Event,
    order::{Command, Order, Plan},
    play::Play,
    unit::{Gear, Stance, Unit, UnitId},
};

/// SI-14: where units may deploy.
#[derive(Debug, Default)]
pub struct Zones {
    /// Empty for a side whose cells are fixed.
    pub cells: BySide<Vec<Point>>,
    pub sally: Vec<Point>,
    pub sally_units: usize,
}

impl<'a> Position<'a> {
    pub fn check_deploying(self, side: Side, order: &Order) -> Result<Plan, Refusal> {
        match *order {
            Order::Ready => Ok(Plan::Deployed(side)),
            Order::Rally(at) => self.check_rally(side, at),
            Order::Place { unit, to } => self.check_place(self.unit_of(side, unit)?, to),
            Order::Equip { unit, gear, from } => {
                self.check_equip(self.unit_of(side, unit)?, gear, from)
            }
            Order::All(stance) => match self.could_take(side, stance) {
                units if units.is_empty() => Err(Refusal::under(
                    "SI-36",
                    "No unit of yours can change to that stance.",
                )),
                units => Ok(Plan::Stances(units, stance)),
            },
            Order::Command(
                command @ Command {
                    unit,
                    stance: Some(stance),
                    ..
                },
            ) if command == Command::stance(unit, stance) => {
                self.check_stance(self.unit_of(side, unit)?, stance)?;
                Ok(Plan::Stances(vec![unit], stance))
            }
            _ => Err(Refusal::under(
                "SI-14",
                "You are deploying. Use \"place\", \"give\", \"up\" or \"cover\", then say \"ready\".",
            )),
        }
    }

    /// A side's units on battlements that are in the other stance.
    pub fn could_take(self, side: Side, stance: Stance) -> Vec<UnitId> {
        let could = |unit: &&Unit| unit.stance != stance && self.footing(unit).is_battlemented();
        let units = self.board.army(side).filter(could);
        units.map(|unit| unit.id).collect()
    }

    /// SI-14: the field cells that defenders may deploy in, and how many of them may.
    pub fn sally(self) -> Option<(&'a [Point], usize)> {
        let (grid, zones) = (self.siege.picks.as_ref()?, &self.siege.zones);
        let defence = self.board.picks?[DEFENDER];
        grid.sallies[usize::from(defence)].then_some((&zones.sally, zones.sally_units))
    }

    /// SI-14: every cell that a side may deploy in.
    pub fn zone(self, side: Side) -> Vec<Point> {
        let mut cells = self.siege.zones.cells[side].clone();
        if side == DEFENDER {
            cells.extend(self.sally().into_iter().flat_map(|(cells, _)| cells));
            cells.sort_unstable();
        }
        cells
    }

    /// The cells of its zone that a unit may be placed in. It changes places with a friend there.
    pub fn placings(self, unit: &Unit) -> Vec<Point> {
        let is_outside = |unit: &Unit| !self.kind(unit.at).is_within();
        let outside = self.board.army(DEFENDER).filter(|unit| is_outside(unit));
        let room = self.sally().is_some_and(|(_, most)| outside.count() < most);
        let may_leave = unit.side == ATTACKER || room || is_outside(unit);

        let mut cells = self.zone(unit.side);
        cells.retain(|&at| match self.board.unit_at(at) {
            Some(other) => other.side == unit.side && other.id != unit.id,
            None => may_leave || self.kind(at).is_within(),
        });
        cells
    }

    fn check_place(self, unit: &Unit, to: Point) -> Result<Plan, Refusal> {
        if self.placings(unit).contains(&to) {
            return Ok(Plan::Place { unit: unit.id, to });
        }
        let zone = self.zone(unit.side);
        let has_own_zone = unit.side == ATTACKER || self.kind(to).is_within();
        let reason = match (zone.as_slice(), self.board.unit_at(to), self.sally()) {
            ([], ..) => "The cells are fixed in this scenario.".to_owned(),
            (_, Some(other), _) if zone.contains(&to) => {
                format!("{} are already in {to}.", self.siege.name(other))
            }
            ([first, .., last], ..) if has_own_zone => {
                format!("Deploy in your zone, which runs from {first} to {last}.")
            }
            ([only], ..) if has_own_zone => format!("Your zone is only {only}."),
            (_, _, Some((_, most))) => format!(
                "Deploy within the walls, with at most {} in the sally zone.",
                prose::count(most, "unit", "units")
            ),
            _ => "Deploy within the walls.".to_owned(),
        };
        Err(Refusal::under("SI-14", reason))
    }

    /// How many items of a kind the attacker has not given out.
    pub fn spare(self, gear: Gear) -> usize {
        let carried = |units: &[Unit]| units.iter().filter(|unit| unit.gear == Some(gear)).count();
        let stock = match (&self.siege.picks, self.board.picks) {
            (Some(grid), Some(picks)) => {
                let items = grid.entry(picks).gear.iter();
                items.filter(|&&item| item == gear).count()
            }
            _ => carried(&self.siege.starters),
        };
        stock.saturating_sub(carried(&self.board.units))
    }

    /// SI-14: one item at most to a unit. With none to spare, it is exchanged with a carrier's.
    pub fn check_equip(
        self,
        unit: &Unit,
        gear: Option<Gear>,
        from: Option<UnitId>,
    ) -> Result<Plan, Refusal> {
        let refuse = |reason: String| Refusal::under("SI-14", reason);
        if unit.side != ATTACKER || self.kind(unit.at).is_within() {
            return Err(refuse("Only attackers in the field carry gear.".to_owned()));
        }

        let from = match gear {
            Some(item) if from.is_some() || unit.gear != gear && self.spare(item) == 0 => {
                let gives = |other: &&Unit| {
                    other.id != unit.id
                        && other.gear == gear
                        && from.is_none_or(|id| id == other.id)
                };
                let giver = self.board.army(ATTACKER).filter(gives).last();
                let missing = || refuse(format!("There is no {} to take.", item.name()));
                Some(giver.ok_or_else(missing)?.id)
            }
            _ => None,
        };
        Ok(Plan::Equip {
            unit: unit.id,
            gear,
            from,
        })
    }
}

impl Play<'_, '_> {
    pub fn place(&mut self, id: UnitId, to: Point) {
        let displaced = self
            .board
            .unit_at(to)
            .map(|other| (other.id, self.board[id].at));
        for (id, at) in std::iter::once((id, to)).chain(displaced) {
            // SI-36: a unit starts in Full Cover unless its owner has stood it up.
            if !self.position().footing(&self.board[id]).is_battlemented() {
                self.board[id].stance = Stance::FullCover;
            }
            self.come_to_rest(id, at);
            self.step.announce(Event::Placed(self.board[id]));
        }
    }

    pub fn equip(&mut self, id: UnitId, gear: Option<Gear>, from: Option<UnitId>) {
        let exchanged = from.map(|giver| (giver, self.board[id].gear));
        for (id, gear) in std::iter::once((id, gear)).chain(exchanged) {
            self.board[id].gear = gear;
            self.step.announce(Event::Equipped(self.board[id]));
        }
    }

    pub fn deploy_stances(&mut self, units: &[UnitId], stance: Stance) {
        for &id in units {
            self.board[id].stance = stance;
        }
        let units = units.iter().map(|&id| self.board[id]).collect();
        self.step.announce(Event::Stances(units, stance));
    }

    /// SI-14: the attacker deploys second, if the scenario leaves anything to choose.
    pub fn finish_deploying(&mut self, side: Side) {
        self.ensure_rally();
        self.step.surprise();
        self.step.announce(Event::Deployed(side));
        let has_choice = !self.siege.zones.cells[ATTACKER].is_empty() || self.siege.picks.is_some();
        if side == DEFENDER && has_choice {
            self.begin(Stage::Deploying(ATTACKER));
        } else {
            self.begin_turn(ATTACKER);
        }
    }
}
