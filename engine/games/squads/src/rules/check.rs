//! Which orders may be given. It reads only the public battle, so (SQ-78) no refusal can depend on
//! a watcher's standing order.

use sandtable_core::{Point, Refusal, Side, grid::column_name};

use crate::{
    area::within,
    battle::{Battle, Driver, Phase, Stance, View},
    file::WeaponKind,
    load::is_home,
    order::{Action, Class, Manoeuvre, Order, Pace, Plan, Spot},
    placement::Aim,
    roster::{Squads, UnitId},
};

/// SQ-37: how far a unit throws smoke.
pub const SMOKE_RANGE: u8 = 6;

/// A clause, and why it stops a unit. It costs nothing until it is worded as a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar(pub &'static str, pub &'static str);

fn unless(barred: bool, clause: &'static str, why: &'static str) -> Result<(), Bar> {
    if barred {
        Err(Bar(clause, why))
    } else {
        Ok(())
    }
}

impl Squads {
    /// SQ-8: an illegal order is refused, and may be replaced.
    pub(crate) fn accept(&self, view: &View, order: Order) -> Result<Plan, Refusal> {
        let battle = &view.battle;
        let seat = view.viewer.seat();
        let side = seat
            .ok_or_else(|| Refusal::new("Only a player can give orders."))?
            .side();
        self.check_timing(battle, side, order)?;

        let refusal = |unit: UnitId, verb: &str, Bar(clause, why)| {
            Refusal::under(clause, format!("{} cannot {verb}: {why}", self[unit].name))
        };
        match order {
            Order::Deploy(unit, _)
            | Order::Appoint(unit)
            | Order::Move(unit, _)
            | Order::Act(unit, _)
                if self[unit].side != side =>
            {
                let name = &self[unit].name;
                Err(Refusal::new(format!(
                    "{name} is the enemy's. Name one of your units."
                )))
            }
            Order::Deploy(unit, anchor) => self.check_anchor(battle, unit, anchor),
            Order::Appoint(unit) => self
                .may_command(unit)
                .map_err(|bar| refusal(unit, "command", bar)),
            Order::Move(unit, manoeuvre) => self
                .may_move(battle, unit, manoeuvre)
                .map_err(|bar| refusal(unit, manoeuvre.stance().verb(), bar)),
            Order::Act(unit, action) => self
                .may_act(battle, unit, action)
                .map_err(|bar| refusal(unit, action.verb(), bar)),
            Order::Shift(on) if battle.shifts[side.index()] == on => {
                Err(Refusal::new("That is already your standing order."))
            }
            Order::Measure(from, to) => [from, to].into_iter().try_for_each(|end| match end {
                Spot::Unit(unit) => (self.is_alive(battle, unit).then_some(()))
                    .ok_or_else(|| refusal(unit, "be measured", GONE)),
                Spot::Point(_) => Ok(()),
            }),
            Order::Ask(question) => [question.starter, question.opponent]
                .into_iter()
                .find(|&figure| self.unit_of(figure).is_vehicle())
                .map_or(Ok(()), |figure| {
                    Err(refusal(self[figure].unit, "duel", NEVER_ENGAGED))
                }),
            Order::Ready | Order::Shoot | Order::End | Order::Shift(_) => Ok(()),
        }?;
        Ok(Plan { side, order })
    }

    fn check_timing(&self, battle: &Battle, side: Side, order: Order) -> Result<(), Refusal> {
        let sets_up = matches!(order, Order::Deploy(..) | Order::Appoint(_) | Order::Ready);
        let (clause, reason) = match (order, battle.phase) {
            (_, Phase::Over) => ("SQ-80", "The game is over."),
            // SQ-4, SQ-75: nothing can forbid measuring.
            (Order::Shift(_) | Order::Measure(..) | Order::Ask(_), _) => return Ok(()),
            _ if battle.active != side => {
                ("SQ-8", "It is not your turn. You will be told when it is.")
            }
            (_, Phase::Deployment) if !sets_up => (
                "SQ-79",
                "The battle has not begun. Deploy your units, then say \"ready\".",
            ),
            (_, Phase::Movement | Phase::Shooting) if sets_up => (
                "SQ-79",
                "Set-up is over. Give your units orders, or say \"end\".",
            ),
            (Order::Move(..) | Order::Shoot, Phase::Shooting) => (
                "SQ-8",
                "Your Movement Phase is closed. Fire, or say \"end\".",
            ),
            _ => return Ok(()),
        };
        Err(Refusal::under(clause, reason))
    }

    fn check_anchor(&self, battle: &Battle, unit: UnitId, anchor: Point) -> Result<(), Refusal> {
        let edge = self[self[unit].side].edge;
        let reason = if battle[unit].aboard {
            format!(
                "{} aboard a transport. Deploy that instead.",
                self.does(unit, "start")
            )
        } else if !is_home(edge, anchor) {
            let edge = column_name(edge);
            format!("{anchor} is too far forward. Deploy within four columns of your edge, {edge}.")
        } else {
            return Ok(());
        };
        Err(Refusal::under("SQ-79", reason))
    }

    pub(crate) fn may_command(&self, unit: UnitId) -> Result<(), Bar> {
        let appointed = self[self[unit].side].appointed;
        unless(!self[unit].profile.character, "SQ-6", "choose a character.")?;
        unless(
            appointed.is_some_and(|commander| commander != unit),
            "SQ-6",
            "your force has a strict hierarchy, and keeps its appointed commander.",
        )
    }

    /// What stops a unit from doing anything at all.
    fn may_obey(&self, battle: &Battle, unit: UnitId) -> Result<(), Bar> {
        if !self.is_alive(battle, unit) {
            return Err(GONE);
        }
        unless(
            battle[unit].broken,
            "SQ-61",
            "the unit is broken, and must rally first.",
        )?;
        unless(
            battle[unit].turn.stance == Some(Stance::Lurch),
            "SQ-71",
            "it is out of control until next turn.",
        )
    }

    /// Whether a unit has a choice of order still to make in this Movement Phase.
    pub(crate) fn awaits_order(&self, battle: &Battle, unit: UnitId) -> bool {
        let turn = battle[unit].turn;
        turn.stance.is_none() && !turn.rallied && self.may_obey(battle, unit).is_ok()
    }

    /// SQ-9: each unbroken unit takes one order from the table.
    pub(crate) fn may_move(
        &self,
        battle: &Battle,
        unit: UnitId,
        manoeuvre: Manoeuvre,
    ) -> Result<(), Bar> {
        let (state, stance) = (&battle[unit], manoeuvre.stance());
        self.may_obey(battle, unit)?;
        unless(
            state.turn.stance.is_some(),
            "SQ-9",
            "the unit has had its order this turn.",
        )?;
        unless(
            state.turn.rallied && !matches!(stance, Stance::Hold | Stance::Press),
            "SQ-61",
            "a unit that has just rallied must Hold, or Press if engaged.",
        )?;
        // SQ-18: not even the figures that touch nobody may walk away.
        match (self.is_engaged(battle, unit), stance) {
            (true, Stance::Press | Stance::Withdraw) | (false, Stance::Hold) => Ok(()),
            (true, _) => Err(Bar("SQ-9", "an engaged unit can only Press or Withdraw.")),
            (false, Stance::Press | Stance::Withdraw) => {
                Err(Bar("SQ-9", "the unit is not engaged."))
            }
            (false, _) if self[unit].is_vehicle() => self.may_drive(battle, unit, stance),
            (false, _) => self.may_march(battle, unit, manoeuvre),
        }
    }

    fn may_drive(&self, battle: &Battle, unit: UnitId, stance: Stance) -> Result<(), Bar> {
        let hull = battle[unit].hull;
        if stance == Stance::Overwatch {
            return Ok(());
        }
        unless(
            stance != Stance::Drive,
            "SQ-9",
            "a vehicle can Drive, Hold or go on Overwatch.",
        )?;
        unless(hull.trackless, "SQ-71", "its tracks are destroyed.")?;
        unless(
            hull.driver != Driver::Seated,
            "SQ-73",
            "it has no driver this turn.",
        )
    }

    fn may_march(&self, battle: &Battle, unit: UnitId, manoeuvre: Manoeuvre) -> Result<(), Bar> {
        let (state, stance) = (&battle[unit], manoeuvre.stance());
        unless(stance == Stance::Drive, "SQ-9", "infantry Advance or Run.")?;
        unless(
            stance == Stance::Jump && self[unit].packs.is_none(),
            "SQ-9",
            "the unit has no packs. Advance or Run.",
        )?;
        unless(
            state.turn.carried && stance != Stance::Advance,
            if stance == Stance::Charge {
                "SQ-64"
            } else {
                "SQ-63"
            },
            "after their transport has moved, passengers may only Advance.",
        )?;
        unless(
            state.aboard && matches!(stance, Stance::Overwatch | Stance::Jump),
            "SQ-63",
            "passengers must first leave by an Advance, Run or Charge.",
        )?;

        let targets;
        let (allowance, aim) = match manoeuvre {
            Manoeuvre::Go(pace, goal) => (self.allowance(unit, pace), Aim::Point(goal)),
            Manoeuvre::Charge { target, on_foot } => {
                let is_enemy =
                    self[target].side != self[unit].side && self.is_afield(battle, target);
                unless(
                    !is_enemy || self[target].is_vehicle(),
                    "SQ-9",
                    "the target must be enemy infantry on the board.",
                )?;
                let allowance = self.charge_allowance(battle, unit, on_foot);
                unless(
                    !self.can_reach(battle, unit, target, allowance),
                    "SQ-17",
                    "no figure can reach an empty point touching the target. Get closer first.",
                )?;
                targets = [target];
                (allowance, Aim::Contact(&targets))
            }
            _ => return Ok(()),
        };
        let is_stranded = || {
            let strides = self.place(battle, unit, allowance, aim, &[]);
            strides.iter().any(|stride| stride.to.is_none())
        };
        unless(
            state.aboard && is_stranded(),
            "SQ-63",
            "there is no room for all the passengers. Move the transport first.",
        )
    }

    /// The paces at which a unit that awaits its order may go.
    pub(crate) fn paces(&self, battle: &Battle, unit: UnitId) -> impl Iterator<Item = Pace> {
        let here = self.lead(battle, unit);
        let may = move |&pace: &Pace| {
            self.may_move(battle, unit, Manoeuvre::Go(pace, here))
                .is_ok()
        };
        Pace::ALL.into_iter().filter(may)
    }

    /// SQ-20: a unit that may shoot takes one action. One with no order yet will Hold.
    pub(crate) fn may_shoot(&self, battle: &Battle, unit: UnitId) -> Result<(), Bar> {
        let state = &battle[unit];
        self.may_obey(battle, unit)?;
        unless(
            state.turn.acted,
            "SQ-20",
            "the unit has taken its action this turn.",
        )?;
        unless(
            state.aboard,
            "SQ-63",
            "passengers must leave their transport first.",
        )?;
        unless(
            matches!(
                state.turn.stance,
                Some(Stance::Overwatch | Stance::Run | Stance::Charge | Stance::Press)
            ),
            "SQ-9",
            "a unit that Runs, Charges, Presses or goes on Overwatch does not shoot that turn.",
        )?;
        unless(
            self.is_engaged(battle, unit),
            "SQ-9",
            "an engaged unit does not shoot.",
        )
    }

    pub(crate) fn may_act(&self, battle: &Battle, unit: UnitId, action: Action) -> Result<(), Bar> {
        self.may_shoot(battle, unit)?;
        self.may_aim(battle, unit, action)
    }

    /// What stops one action of a unit that may shoot.
    pub(crate) fn may_aim(&self, battle: &Battle, unit: UnitId, action: Action) -> Result<(), Bar> {
        match action {
            Action::Pass => Ok(()),
            Action::Fire(class) => {
                unless(
                    battle[unit].hull.crew == 1,
                    "SQ-73",
                    "its last crew member has to drive.",
                )?;
                unless(
                    self.target(battle, unit, class).is_none(),
                    "SQ-20",
                    "it has no target. A weapon that is not jammed, nor heavy after a move, needs \
                     an unengaged enemy that it can harm, in sight and in range.",
                )
            }
            Action::Lob(point) => {
                let (figure, weapon) = self.lobber(battle, unit).ok_or(Bar(
                    "SQ-33",
                    "it needs a guess weapon that is not jammed or spent, nor heavy after a move.",
                ))?;
                // SQ-32: any point will do.
                let from = battle[figure].at;
                unless(
                    !within(from, point, weapon.range),
                    "SQ-33",
                    "that point is out of range.",
                )?;
                unless(
                    weapon.kind == WeaponKind::Comlink && !self.sees(battle, from, point),
                    "SQ-33",
                    "a comlink must see the point.",
                )
            }
            Action::Smoke(point) => {
                let mut figures = self.living(battle, unit);
                unless(!battle[unit].smoke, "SQ-37", "the unit has none.")?;
                unless(
                    !figures.any(|figure| within(battle[figure].at, point, SMOKE_RANGE)),
                    "SQ-37",
                    "name a point within 6 inches of one of its figures.",
                )
            }
        }
    }

    /// Whether a unit has anything but a pass open to it in this Shooting Phase.
    pub(crate) fn awaits_action(&self, battle: &Battle, unit: UnitId) -> bool {
        self.may_shoot(battle, unit).is_ok()
            && (battle[unit].smoke
                || self.lobber(battle, unit).is_some_and(|(figure, _)| {
                    self.may_act(battle, unit, Action::Lob(battle[figure].at))
                        .is_ok()
                })
                || self.target(battle, unit, Class::Any).is_some())
    }

    /// The active side's units that have a choice to make in this phase.
    pub(crate) fn awaited<'b>(&'b self, battle: &'b Battle) -> impl Iterator<Item = UnitId> {
        let units = self[battle.active].units.iter().copied();
        units.filter(|&unit| match battle.phase {
            Phase::Deployment => !battle[unit].aboard,
            Phase::Movement => self.awaits_order(battle, unit),
            Phase::Shooting => self.awaits_action(battle, unit),
            Phase::Over => false,
        })
    }
}

const GONE: Bar = Bar("SQ-8", "the unit has been destroyed. Name another.");
const NEVER_ENGAGED: Bar = Bar("SQ-62", "a vehicle is never engaged. Name infantry.");
