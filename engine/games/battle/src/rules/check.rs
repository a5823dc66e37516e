//! Whether an order is legal.

use sandtable_core::{PieceId, Point, Refusal, Side, prose};

use crate::{
    Battle,
    rules::{
        board::{Errand, Pending, Place, Stage},
        geometry::touches,
        hitch::{Hitch, Ruled, require},
        order::{Action, Aim, Order},
        position::Position,
        view::View,
    },
};

/// An accepted order, and whose it is.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) side: Side,
    pub(crate) order: Order,
}

impl Battle {
    /// BA-25: an illegal order is refused whole, before anything is rolled or spent.
    pub(crate) fn accept(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        let (board, side) = (&view.board, view.side());
        if board.ending.is_some() {
            return Err(Refusal::under("BA-26", "The battle is over."));
        }
        if view.viewer.seat().is_none() {
            return Err(Refusal::new("Only a player can give orders."));
        }

        match (order, board.stage == Stage::Deployment) {
            (Order::Deploy(deploy), true) => self.check_deployment(view, *deploy)?,
            (Order::Deploy(_), false) => {
                return Err(Refusal::under(
                    "BA-99",
                    "Deployment is over. Move, shoot or end the turn.",
                ));
            }
            (Order::Act(_), true) => {
                return Err(Refusal::under(
                    "BA-99",
                    "The armies are still deploying. Place your units, or say ready.",
                ));
            }
            (Order::Act(_), false) if side != board.active => {
                let whose = prose::possessive(self.roster.side_name(board.active));
                return Err(Refusal::under(
                    "BA-20",
                    format!("It is {whose} turn. Wait for yours."),
                ));
            }
            (Order::Act(action), false) => self.read(board).check(action)?,
        }
        let order = order.clone();
        Ok(Plan { side, order })
    }
}

impl Position<'_> {
    /// BA-113: the units of a group order.
    pub fn group(self, units: &[PieceId]) -> Vec<PieceId> {
        match units {
            [] => self.board.on_table(self.board.active).collect(),
            _ => units.to_vec(),
        }
    }

    pub fn check(self, action: &Action) -> Result<(), Refusal> {
        let (unit, verb, ruled) = match *action {
            Action::End => return Ok(()),
            Action::Stay if self.board.pending.is_some() => return Ok(()),
            Action::Stay => {
                return Err(Refusal::under(
                    "BA-79",
                    "No unit is about to move. Say end to end the turn.",
                ));
            }
            Action::Pick(ref units) => return self.check_picks(units),
            Action::Move { ref units, aim, .. } => return self.check_move(units, aim),
            Action::Shoot { ref units, target } => {
                return self.check_group(units, "shoot", |id| self.shot(id, target).map(drop));
            }
            Action::Turn { unit, enemy } => (unit, "turn", self.can_turn(unit, enemy)),
            Action::Roll { unit, entry } => (unit, "move", self.can_roll(unit, entry)),
            Action::Rally { general, target } => {
                (general, "rally", self.can_rally(general, target))
            }
            Action::Command { general } => (general, "give orders", self.can_order(general)),
            Action::Heal { caster, target } => (caster, "heal", self.can_heal(caster, target)),
            Action::Strike { unit, target } => (unit, "strike", self.can_strike(unit, target)),
        };
        ruled.map_err(|hitch| self.refusal(unit, verb, hitch))
    }

    /// BA-113: a group order stands if any of its units can obey it.
    fn check_group(
        self,
        units: &[PieceId],
        verb: &str,
        can: impl Fn(PieceId) -> Ruled,
    ) -> Result<(), Refusal> {
        match units.first() {
            _ if self.group(units).into_iter().any(|id| can(id).is_ok()) => Ok(()),
            Some(&first) => can(first).map_err(|hitch| self.refusal(first, verb, hitch)),
            None => {
                let reason =
                    format!("None of your units can {verb} like that now. Name one to see why.");
                Err(Refusal::under("BA-113", reason))
            }
        }
    }

    fn check_move(self, units: &[PieceId], aim: Aim) -> Result<(), Refusal> {
        let verb = if matches!(aim, Aim::Charge(..)) {
            "charge"
        } else {
            "move"
        };
        if let [unit] = *units {
            let ruled = self.can_march(unit, aim, false);
            return ruled
                .map(drop)
                .map_err(|hitch| self.refusal(unit, verb, hitch));
        }
        if matches!(aim, Aim::Charge(_, Some(_))) {
            return Err(Refusal::under(
                "BA-113",
                "Only one unit can charge to a given point.",
            ));
        }
        self.check_group(units, verb, |id| {
            require(self.is_on_table(id), Hitch::Absent(id))?;
            // Those that cannot charge may follow, but someone must be able to.
            let loosely = !matches!(aim, Aim::Charge(..));
            self.can_march(id, aim, loosely).map(drop)
        })
    }

    /// The kind of move by which a unit may follow an aim. BA-79, BA-112: once it is committed it
    /// must be able to get there, unless it is `loosely` sent as one of a group.
    pub fn can_march(self, id: PieceId, aim: Aim, loosely: bool) -> Ruled<Errand> {
        let errand = self.errand(id)?;
        if let Aim::Near(enemy) | Aim::Charge(enemy, _) = aim {
            require(self.is_on_table(enemy), Hitch::Absent(enemy))?;
        }
        let committed = self.commitment(id).filter(|_| !loosely);
        match (
            aim,
            committed.map(|commitment| self.mover(id, commitment.die)),
        ) {
            (Aim::Charge(..), _) if errand == Errand::Arrival => return Err(Hitch::Arriving),
            (Aim::Here, _) => require(self.is_on_table(id), Hitch::Absent(id))?,
            (Aim::Charge(enemy, Some(end)), _) => {
                self.known_mover(id)
                    .ok_or(Hitch::Unrolled)?
                    .can_charge(enemy, end)?;
            }
            (Aim::Charge(enemy, None), Some(mover)) => mover.shortest_charge(enemy).map(drop)?,
            // BA-112: before its die, a charge must be one that the best die would make.
            (Aim::Charge(enemy, None), None) if !loosely => {
                self.hopeful_mover(id).shortest_charge(enemy)?;
            }
            (Aim::To(end), Some(mover)) => mover.can_move(end)?,
            _ => {}
        }
        Ok(errand)
    }

    pub fn can_roll(self, id: PieceId, entry: Option<Point>) -> Ruled {
        if let Some(commitment) = self.commitment(id) {
            return Err(Hitch::Busy(Pending::Move(commitment)));
        }
        self.errand(id)?;

        let Some(point) = entry else { return Ok(()) };
        let is_waiting = self.board[id].place == Place::Waiting;
        let arrival = self.entry(id).arrival.as_ref().filter(|_| is_waiting);
        let points = &arrival.ok_or(Hitch::NotReinforcement)?.points;
        require(points.contains(&point), Hitch::NotEntry(point))?;
        self.can_rest(id, point, None)
    }

    /// BA-38.
    fn can_turn(self, id: PieceId, enemy: PieceId) -> Ruled {
        require(self.is_turning(id), Hitch::NoTurn)?;
        require(self.is_on_table(enemy), Hitch::Absent(enemy))?;
        require(
            touches(self.at(id), self.at(enemy)),
            Hitch::NotTouching(enemy),
        )
    }

    fn check_picks(self, units: &[PieceId]) -> Result<(), Refusal> {
        let Some(Pending::Picks { general, most }) = self.board.pending else {
            return Err(Refusal::under(
                "BA-75",
                "No General is giving an order. Say order and a General's name first.",
            ));
        };
        if units.len() > most.into() {
            let most = prose::count(most, "unit", "units");
            return Err(Refusal::under(
                "BA-75",
                format!("The order reaches only {most}. Pick fewer."),
            ));
        }
        let ruled = units
            .iter()
            .try_for_each(|&unit| self.can_pick(general, unit));
        ruled.map_err(|hitch| self.refusal(general, "order that", hitch))
    }
}
