//! Which orders may be given. It reads only the public board, so (SQ-78) no refusal can depend on
//! a watcher's standing order.

use sandtable_core::{
    Bar, PieceId, Point, Refusal, Side,
    grid::column_name,
    refusal::{Ruled, require},
};

use crate::{
    Squads,
    file::WeaponKind,
    rules::{
        area::within,
        board::{Board, Driver, Phase, Stance},
        order::{Action, Class, Manoeuvre, Order, Pace, Plan, Spot},
        placement::Aim,
        view::View,
    },
};

/// SQ-37: how far a unit throws smoke.
pub const SMOKE_RANGE: u8 = 6;

impl Squads {
    /// SQ-8: an illegal order is refused, and may be replaced.
    pub(crate) fn accept(&self, view: &View, order: Order) -> Result<Plan, Refusal> {
        let board = &view.board;
        let seat = view.viewer.seat();
        let side = seat
            .ok_or_else(|| Refusal::new("Only a player can give orders."))?
            .side();
        self.check_timing(board, side, order)?;

        let refusal = |unit: PieceId, verb: &str, bar: Bar| {
            bar.after(format_args!("{} cannot {verb}:", self[unit].name))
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
            Order::Deploy(unit, _) | Order::Appoint(unit) if !self.is_alive(board, unit) => {
                Err(refusal(unit, "be set up", GONE))
            }
            Order::Deploy(unit, anchor) => self.check_anchor(board, unit, anchor),
            Order::Appoint(unit) => self
                .may_command(unit)
                .map_err(|bar| refusal(unit, "command", bar)),
            Order::Move(unit, manoeuvre) => self
                .may_move(board, unit, manoeuvre)
                .map_err(|bar| refusal(unit, manoeuvre.stance().verb(), bar)),
            Order::Act(unit, action) => self.may_act(board, unit, action).map_err(|bar| {
                let why = match action {
                    Action::Fire(class) if bar == NO_TARGET => {
                        self.why_no_target(board, unit, class)
                    }
                    _ => None,
                };
                let name = &self[unit].name;
                why.map_or(refusal(unit, action.verb(), bar), |why| {
                    Refusal::under(bar.0, format!("{name} cannot fire: {why}."))
                })
            }),
            Order::Shift(on) if board.shifts[side] == on => {
                Err(Refusal::new("That is already your standing order."))
            }
            Order::Measure(from, to) => [from, to].into_iter().try_for_each(|end| match end {
                Spot::Unit(unit) => (self.is_alive(board, unit).then_some(()))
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

    fn check_timing(&self, board: &Board, side: Side, order: Order) -> Result<(), Refusal> {
        let sets_up = matches!(order, Order::Deploy(..) | Order::Appoint(_) | Order::Ready);
        let (clause, reason) = match (order, board.phase) {
            (_, Phase::Over) => ("SQ-80", "The game is over."),
            // SQ-4, SQ-75: nothing can forbid measuring.
            (Order::Shift(_) | Order::Measure(..) | Order::Ask(_), _) => return Ok(()),
            _ if board.active != side => {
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

    fn check_anchor(&self, board: &Board, unit: PieceId, anchor: Point) -> Result<(), Refusal> {
        if board[unit].aboard {
            let start = self.does(unit, "start");
            let reason = format!("{start} aboard a transport. Deploy that instead.");
            return Err(Refusal::under("SQ-79", reason));
        }
        self.check_home(self[unit].side, anchor)
    }

    /// SQ-79: a side sets up within four columns of its edge, unless its casting gives it a zone.
    pub(crate) fn check_home(&self, side: Side, at: Point) -> Result<(), Refusal> {
        let reason = if self[side].home.has(at) {
            return Ok(());
        } else if self.roster.zone(side, self.terrain.grid).is_some() {
            format!("{at} is outside the deployment zone, which is tinted on the board.")
        } else {
            let edge = column_name(self[side].edge);
            format!("{at} is too far forward. Deploy within four columns of your edge, {edge}.")
        };
        Err(Refusal::under("SQ-79", reason))
    }

    pub(crate) fn may_command(&self, unit: PieceId) -> Ruled<()> {
        let appointed = self[self[unit].side].appointed;
        require(self[unit].kind.character, "SQ-6", "choose a character.")?;
        require(
            appointed.is_none_or(|commander| commander == unit),
            "SQ-6",
            "your force has a strict hierarchy, and keeps its appointed commander.",
        )
    }

    /// What stops a unit from doing anything at all.
    fn may_obey(&self, board: &Board, unit: PieceId) -> Ruled<()> {
        if !self.is_alive(board, unit) {
            return Err(GONE);
        }
        require(
            !board[unit].broken,
            "SQ-61",
            "the unit is broken, and must rally first.",
        )?;
        require(
            board[unit].turn.stance != Some(Stance::Lurch),
            "SQ-71",
            "it is out of control until next turn.",
        )
    }

    /// Whether a unit has a choice of order still to make in this Movement Phase.
    pub(crate) fn awaits_order(&self, board: &Board, unit: PieceId) -> bool {
        let turn = board[unit].turn;
        turn.stance.is_none() && !turn.rallied && self.may_obey(board, unit).is_ok()
    }

    /// SQ-9: each unbroken unit takes one order from the table.
    pub(crate) fn may_move(&self, board: &Board, unit: PieceId, manoeuvre: Manoeuvre) -> Ruled<()> {
        let (state, stance) = (&board[unit], manoeuvre.stance());
        self.may_obey(board, unit)?;
        require(
            state.turn.stance.is_none(),
            "SQ-9",
            "the unit has had its order this turn.",
        )?;
        require(
            !state.turn.rallied || matches!(stance, Stance::Hold | Stance::Press),
            "SQ-61",
            "a unit that has just rallied must Hold, or Press if engaged.",
        )?;
        // SQ-18: not even the figures that touch nobody may walk away.
        match (self.is_engaged(board, unit), stance) {
            (true, Stance::Press | Stance::Withdraw) | (false, Stance::Hold) => Ok(()),
            (true, _) => Err(Bar("SQ-9", "an engaged unit can only Press or Withdraw.")),
            (false, Stance::Press | Stance::Withdraw) => {
                Err(Bar("SQ-9", "the unit is not engaged."))
            }
            (false, _) if self[unit].is_vehicle() => self.may_drive(board, unit, stance),
            (false, _) => self.may_march(board, unit, manoeuvre),
        }
    }

    fn may_drive(&self, board: &Board, unit: PieceId, stance: Stance) -> Ruled<()> {
        let hull = board[unit].hull;
        if stance == Stance::Overwatch {
            return Ok(());
        }
        require(
            stance == Stance::Drive,
            "SQ-9",
            "a vehicle can Drive, Hold or go on Overwatch.",
        )?;
        require(!hull.trackless, "SQ-71", "its tracks are destroyed.")?;
        require(
            hull.driver == Driver::Seated,
            "SQ-73",
            "it has no driver this turn.",
        )
    }

    fn may_march(&self, board: &Board, unit: PieceId, manoeuvre: Manoeuvre) -> Ruled<()> {
        let (state, stance) = (&board[unit], manoeuvre.stance());
        require(stance != Stance::Drive, "SQ-9", "infantry Advance or Run.")?;
        require(
            stance != Stance::Jump || self[unit].packs.is_some(),
            "SQ-9",
            "the unit has no packs. Advance or Run.",
        )?;
        require(
            !state.turn.carried || stance == Stance::Advance,
            if stance == Stance::Charge {
                "SQ-64"
            } else {
                "SQ-63"
            },
            "after their transport has moved, passengers may only Advance.",
        )?;
        require(
            !(state.aboard && matches!(stance, Stance::Overwatch | Stance::Jump)),
            "SQ-63",
            "passengers must first leave by an Advance, Run or Charge.",
        )?;

        let targets;
        let (allowance, aim) = match manoeuvre {
            Manoeuvre::Go(pace, goal) => (self.allowance(unit, pace), Aim::Point(goal)),
            Manoeuvre::Charge { target, on_foot } => {
                let is_enemy =
                    self[target].side != self[unit].side && self.is_afield(board, target);
                require(
                    is_enemy && !self[target].is_vehicle(),
                    "SQ-9",
                    "the target must be enemy infantry on the board.",
                )?;
                let allowance = self.charge_allowance(board, unit, on_foot);
                require(
                    self.can_reach(board, unit, target, allowance),
                    "SQ-17",
                    "the target is out of its reach. Get closer first.",
                )?;
                targets = [target];
                (allowance, Aim::Contact(&targets))
            }
            _ => return Ok(()),
        };
        let is_stranded = || {
            let strides = self.place(board, unit, allowance, aim, &[]);
            strides.iter().any(|stride| stride.to.is_none())
        };
        require(
            !(state.aboard && is_stranded()),
            "SQ-63",
            "there is no room for all the passengers. Move the transport first.",
        )
    }

    /// The paces at which a unit that awaits its order may go.
    pub(crate) fn paces(&self, board: &Board, unit: PieceId) -> impl Iterator<Item = Pace> {
        let here = self.lead(board, unit);
        let may = move |&pace: &Pace| {
            self.may_move(board, unit, Manoeuvre::Go(pace, here))
                .is_ok()
        };
        Pace::ALL.into_iter().filter(may)
    }

    /// SQ-20: a unit that may shoot takes one action. One with no order yet will Hold.
    pub(crate) fn may_shoot(&self, board: &Board, unit: PieceId) -> Ruled<()> {
        let state = &board[unit];
        self.may_obey(board, unit)?;
        require(
            !state.turn.acted,
            "SQ-20",
            "the unit has taken its action this turn.",
        )?;
        require(
            !state.aboard,
            "SQ-63",
            "passengers must leave their transport first.",
        )?;
        require(
            !matches!(
                state.turn.stance,
                Some(Stance::Overwatch | Stance::Run | Stance::Charge | Stance::Press)
            ),
            "SQ-9",
            "a unit that Runs, Charges, Presses or goes on Overwatch does not shoot that turn.",
        )?;
        require(
            !self.is_engaged(board, unit),
            "SQ-9",
            "an engaged unit does not shoot.",
        )
    }

    pub(crate) fn may_act(&self, board: &Board, unit: PieceId, action: Action) -> Ruled<()> {
        self.may_shoot(board, unit)?;
        self.may_aim(board, unit, action)
    }

    /// What stops one action of a unit that may shoot.
    pub(crate) fn may_aim(&self, board: &Board, unit: PieceId, action: Action) -> Ruled<()> {
        match action {
            Action::Pass => Ok(()),
            Action::Fire(class) => {
                require(
                    board[unit].hull.crew != 1,
                    "SQ-73",
                    "its last crew member has to drive.",
                )?;
                self.target(board, unit, class).map(drop).ok_or(NO_TARGET)
            }
            Action::Lob(point) => self.may_lob(board, unit, point),
            Action::Smoke(point) => {
                let mut figures = self.living(board, unit);
                require(board[unit].smoke, "SQ-37", "the unit has none.")?;
                require(
                    figures.any(|figure| within(board[figure].at, point, SMOKE_RANGE)),
                    "SQ-37",
                    "name a point within 6 inches of one of its figures.",
                )
            }
        }
    }

    pub(crate) fn may_lob(&self, board: &Board, unit: PieceId, point: Point) -> Ruled<()> {
        let (figure, weapon) = self.lobber(board, unit).ok_or(Bar(
            "SQ-33",
            "it has no mortar or comlink that it can use this turn.",
        ))?;
        // SQ-32: any point will do.
        let from = board[figure].at;
        require(
            within(from, point, weapon.range),
            "SQ-33",
            "that point is out of range.",
        )?;
        require(
            weapon.kind != WeaponKind::Comlink || self.sees(board, from, point),
            "SQ-33",
            "a comlink must see the point.",
        )
    }

    /// Whether a unit has anything but a pass open to it in this Shooting Phase.
    pub(crate) fn awaits_action(&self, board: &Board, unit: PieceId) -> bool {
        self.may_shoot(board, unit).is_ok()
            && (board[unit].smoke
                || self.lobber(board, unit).is_some_and(|(figure, _)| {
                    self.may_act(board, unit, Action::Lob(board[figure].at))
                        .is_ok()
                })
                || self.target(board, unit, Class::Any).is_some())
    }

    /// The active side's units that have a choice to make in this phase.
    pub(crate) fn awaited<'b>(&'b self, board: &'b Board) -> impl Iterator<Item = PieceId> {
        let units = self[board.active].units.iter().copied();
        units.filter(|&unit| self.is_awaited(board, unit))
    }

    /// Whether one of the active side's units has a choice to make in this phase.
    pub(crate) fn is_awaited(&self, board: &Board, unit: PieceId) -> bool {
        match board.phase {
            Phase::Deployment => self.is_afield(board, unit),
            Phase::Movement => self.awaits_order(board, unit),
            Phase::Shooting => self.awaits_action(board, unit),
            Phase::Over => false,
        }
    }
}

const NO_TARGET: Bar = Bar("SQ-20", "it has no target.");
const GONE: Bar = Bar("SQ-8", "the unit has been destroyed. Name another.");
const NEVER_ENGAGED: Bar = Bar("SQ-62", "a vehicle is never engaged. Name infantry.");
