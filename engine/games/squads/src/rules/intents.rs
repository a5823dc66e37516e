//! The handful of legal orders that a unit is likely to want, for menus and for the computer.

use sandtable_core::{PieceId, Point};

use crate::{
    Squads,
    rules::{
        area::{Area, block, within},
        board::{Board, Phase},
        check::SMOKE_RANGE,
        order::{Action, Class, Manoeuvre, Order, Pace, Trigger},
        placement::Allowance,
        victory::OBJECTIVE_RANGE,
    },
};

/// How many objectives, and how many units to lob at, are offered.
const NEAREST_OBJECTIVES: usize = 2;
const LOB_TARGETS: usize = 3;
/// How many anchors are offered along the front of a deployment zone.
const ANCHORS: i16 = 5;

/// What an order is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The order speaks for itself.
    Plain,
    Objective(Point),
    Cover,
    Enemy(PieceId),
    Retire,
}

pub type Intent = (Order, Purpose);

impl Squads {
    pub(crate) fn intents(&self, board: &Board, unit: PieceId) -> Vec<Intent> {
        let mut intents: Vec<Intent> = Vec::new();
        let mut offer = |order: Order, purpose: Purpose| {
            let is_legal = || match order {
                Order::Move(unit, manoeuvre) => self.may_move(board, unit, manoeuvre).is_ok(),
                Order::Act(unit, action) => self.may_act(board, unit, action).is_ok(),
                _ => true,
            };
            if intents.iter().all(|&(known, _)| known != order) && is_legal() {
                intents.push((order, purpose));
            }
        };
        match board.phase {
            Phase::Deployment => {
                self.anchors(unit, |at, purpose| offer(Order::Deploy(unit, at), purpose))
            }
            Phase::Movement => self.manoeuvres(board, unit, |go, purpose| {
                offer(Order::Move(unit, go), purpose)
            }),
            _ => self.actions(board, unit, |action, purpose| {
                offer(Order::Act(unit, action), purpose)
            }),
        }
        intents
    }

    /// The enemy unit on the board whose lead figure is nearest to a point.
    pub(crate) fn nearest_enemy(
        &self,
        board: &Board,
        unit: PieceId,
        from: Point,
    ) -> Option<PieceId> {
        let enemies = self.fielded(board, self[unit].side.enemy());
        enemies.min_by_key(|&enemy| self.lead(board, enemy).d2(from))
    }

    /// The cover in an area that is nearest to a goal. A squad prefers cover deep enough for all.
    fn shelter(&self, unit: PieceId, area: &Area, goal: Point) -> Option<Point> {
        let cover = area.and(&self.terrain.cover);
        let is_deep = |&point: &Point| block(point).all(|near| self.terrain.cover.has(near));
        let is_squad = self[unit].figures.len() > 1;
        let deep: Area = cover
            .points()
            .filter(|_| is_squad)
            .filter(is_deep)
            .collect();
        deep.nearest(goal).or_else(|| cover.nearest(goal))
    }

    fn anchors(&self, unit: PieceId, mut offer: impl FnMut(Point, Purpose)) {
        let (zone, grid) = (&self[self[unit].side].zone, self.terrain.grid);
        for index in 0..ANCHORS {
            let front = Point::new(
                grid.width / 2,
                (2 * index + 1) * grid.height / (2 * ANCHORS),
            );
            let row: Area = zone
                .points()
                .filter(|point| (point.y - front.y).abs() <= 1)
                .collect();
            if let Some(anchor) = self.shelter(unit, &row, front) {
                offer(anchor, Purpose::Cover);
            } else if let Some(anchor) = row.nearest(front) {
                offer(anchor, Purpose::Plain);
            }
        }
    }

    fn is_armed(&self, unit: PieceId) -> bool {
        self.weapons(unit).any(|weapon| !weapon.is_guess())
    }

    /// A unit's paces, without any that another does all the work of: packs outrun feet, and a unit
    /// without guns gives up nothing by running.
    pub(crate) fn useful_paces(&self, board: &Board, unit: PieceId) -> Vec<Pace> {
        let paces: Vec<Pace> = self.paces(board, unit).collect();
        let is_useful = |pace: &Pace| match pace {
            Pace::Advance => self.is_armed(unit) || !paces.contains(&Pace::Run),
            Pace::Run => !paces.contains(&Pace::Jump),
            Pace::Jump | Pace::Drive => true,
        };
        paces.iter().copied().filter(is_useful).collect()
    }

    fn manoeuvres(&self, board: &Board, unit: PieceId, mut offer: impl FnMut(Manoeuvre, Purpose)) {
        let (side, here) = (self[unit].side, self.lead(board, unit));
        let has_choice_of_feet = self.charge_allowance(board, unit, false) == Allowance::Jump;
        for target in self.fielded(board, side.enemy()) {
            offer(
                Manoeuvre::Charge {
                    target,
                    on_foot: false,
                },
                Purpose::Plain,
            );
            if has_choice_of_feet {
                offer(
                    Manoeuvre::Charge {
                        target,
                        on_foot: true,
                    },
                    Purpose::Plain,
                );
            }
        }

        let mut objectives = self.terrain.objectives.clone();
        objectives.sort_by_key(|objective| objective.d2(here));
        objectives.truncate(NEAREST_OBJECTIVES);
        let enemy = self.nearest_enemy(board, unit, here);
        let ahead = enemy.map_or(here, |enemy| self.lead(board, enemy));

        let last_pace = self.paces(board, unit).last();
        let mut reached = Vec::new();
        for pace in self.useful_paces(board, unit) {
            let area = self.destinations(board, unit, self.allowance(unit, pace));
            let mut go = |to: Option<Point>, purpose| {
                // There is no call to run to a point that an Advance reaches.
                if let Some(to) = to.filter(|to| pace != Pace::Run || !reached.contains(to)) {
                    reached.push(to);
                    offer(Manoeuvre::Go(pace, to), purpose);
                }
            };
            for &objective in &objectives {
                let is_there = within(here, objective, OBJECTIVE_RANGE - 1) && !board[unit].aboard;
                go(
                    area.nearest(objective).filter(|_| !is_there),
                    Purpose::Objective(objective),
                );
            }
            go(self.shelter(unit, &area, ahead), Purpose::Cover);
            if let Some(enemy) = enemy {
                go(area.nearest(ahead), Purpose::Enemy(enemy));
            }
            if Some(pace) == last_pace {
                let back = area.nearest(Point::new(self[side].edge, here.y));
                go(
                    back.filter(|back| (back.x - here.x).abs() > 2),
                    Purpose::Retire,
                );
            }
        }

        if self.is_armed(unit) {
            offer(Manoeuvre::Overwatch(Trigger::default()), Purpose::Plain);
        }
        for manoeuvre in [Manoeuvre::Hold, Manoeuvre::Press, Manoeuvre::Withdraw] {
            offer(manoeuvre, Purpose::Plain);
        }
    }

    fn actions(&self, board: &Board, unit: PieceId, mut offer: impl FnMut(Action, Purpose)) {
        let mut targets = Vec::new();
        for class in Class::ALL {
            if let Some(target) = self.target(board, unit, class)
                && !targets.contains(&target.unit)
            {
                targets.push(target.unit);
                offer(Action::Fire(class), Purpose::Enemy(target.unit));
            }
        }

        if self.lobber(board, unit).is_some() {
            let densest = |enemy: PieceId| {
                let points = self.living(board, enemy).map(|figure| board[figure].at);
                let legal =
                    points.filter(|&aim| self.may_act(board, unit, Action::Lob(aim)).is_ok());
                let covered = |aim| {
                    self.under(board, aim)
                        .filter(|&figure| self[figure].unit == enemy)
                        .count()
                };
                legal.map(|aim| (covered(aim), aim, enemy)).max()
            };
            let mut aims: Vec<_> = self
                .fielded(board, self[unit].side.enemy())
                .filter_map(densest)
                .collect();
            aims.sort();
            for &(_, aim, enemy) in aims.iter().rev().take(LOB_TARGETS) {
                offer(Action::Lob(aim), Purpose::Enemy(enemy));
            }
        }

        let here = self.lead(board, unit);
        if board[unit].smoke
            && let Some(enemy) = self.nearest_enemy(board, unit, here)
            && let Some(screen) = Area::disc(here, SMOKE_RANGE - 1).nearest(self.lead(board, enemy))
        {
            offer(Action::Smoke(screen), Purpose::Enemy(enemy));
        }
        offer(Action::Pass, Purpose::Plain);
    }
}
