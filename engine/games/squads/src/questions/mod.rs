//! What a player can ask about a unit: its card, its reach, its dangers and its part in an order.

mod card;
mod hindrances;
mod threats;

use sandtable_core::{
    PieceId, Point, Questions, Sighting,
    questions::{Demand, Details, Part, Preview, Threat},
};

use crate::{
    Squads,
    rules::{
        area::Area,
        board::{Board, Driver, Phase, Stance, ThisTurn},
        order::{Action, Manoeuvre, Order, Pace},
        placement::{Aim, Allowance},
        troops::FigureId,
        view::View,
    },
};

impl Squads {
    pub(crate) fn sighting(&self, view: &View, unit: PieceId) -> Sighting {
        let (board, side) = (&view.board, self[unit].side);
        let is_own = view.viewer.seat() == Some(side.seat());
        Sighting {
            tag: self[unit].tag.clone(),
            name: self[unit].name.clone(),
            side: Some(side),
            at: Some(self.lead(board, unit).into()),
            is_own,
            can_act: is_own && side == board.active && self.is_awaited(board, unit),
        }
    }

    pub(crate) fn tagged(&self, board: &Board, tag: &str) -> Option<PieceId> {
        self.all_units()
            .find(|&unit| self[unit].tag == tag && self.is_alive(board, unit))
    }

    /// The board as a unit would find it in its next Movement Phase, if nothing else changed and it
    /// passed any test to rally.
    fn next_turn(&self, board: &Board, unit: PieceId) -> Board {
        let mut board = board.clone();
        board.smoke.retain(|&(owner, _)| owner != self[unit].side);
        let state = &mut board[unit];
        state.turn = ThisTurn {
            stance: state.hull.adrift.then_some(Stance::Lurch),
            rallied: std::mem::take(&mut state.broken),
            ..ThisTurn::default()
        };
        if state.hull.driver == Driver::BeforeNextMovement {
            state.hull.driver = Driver::Seated;
        }
        board
    }

    /// The points that some figure of a unit sees.
    pub(crate) fn sight_of(&self, board: &Board, unit: PieceId) -> Vec<Point> {
        let eyes = self.living(board, unit).map(|it| (board[it].at, u8::MAX));
        let seen = self.under_fire(board, eyes, &self.terrain.open);
        seen.points().collect()
    }

    /// The path of a unit that is placed so.
    fn path(&self, board: &Board, unit: PieceId, allowance: Allowance, aim: Aim) -> Vec<Point> {
        let strides = self.place(board, unit, allowance, aim, &[]);
        self.trace(board, unit, &strides, allowance)
    }

    fn part(&self, board: &Board, order: Order) -> Option<Part> {
        let (unit, path, target) = match order {
            Order::Deploy(unit, at) => (unit, vec![self.lead(board, unit), at], None),
            Order::Move(unit, Manoeuvre::Go(pace, goal)) => {
                let allowance = self.allowance(unit, pace);
                (
                    unit,
                    self.path(board, unit, allowance, Aim::Point(goal)),
                    None,
                )
            }
            Order::Move(unit, Manoeuvre::Charge { target, on_foot }) => {
                let allowance = self.charge_allowance(board, unit, on_foot);
                let path = self.path(board, unit, allowance, Aim::Contact(&[target]));
                (unit, path, Some(target))
            }
            Order::Act(unit, Action::Fire(class)) => {
                let target = self.target(board, unit, class);
                (unit, Vec::new(), target.map(|it| it.unit))
            }
            Order::Act(unit, Action::Lob(aim)) => {
                let mut units = self.under(board, aim).map(|figure| self[figure].unit);
                let enemy = units.find(|&other| self[other].side != self[unit].side);
                (unit, Vec::new(), enemy)
            }
            Order::Appoint(unit) | Order::Move(unit, _) | Order::Act(unit, _) => {
                (unit, Vec::new(), None)
            }
            _ => return None,
        };
        Some(Part {
            piece: self[unit].tag.clone(),
            path,
            target: target.map(|target| self[target].tag.clone()),
        })
    }

    /// What an order costs its own side that its button has no room to say.
    fn warning(&self, board: &Board, order: Order) -> Option<String> {
        match order {
            // SQ-58, SQ-60.
            Order::Move(unit, Manoeuvre::Withdraw) => Some(format!(
                "Each enemy that touches {} strikes it freely. It then runs for home, and takes no \
                 orders until it rallies.",
                self[unit].name
            )),
            // SQ-29.
            Order::Act(unit, Action::Lob(aim)) => {
                let mut units = self.under(board, aim).map(|figure| self[figure].unit);
                let friend = units.find(|&other| self[other].side == self[unit].side)?;
                Some(format!(
                    "The burst would cover your own {}.",
                    self[friend].name
                ))
            }
            // SQ-63.
            Order::Move(unit, Manoeuvre::Go(Pace::Drive, _)) => {
                let riders = self.passengers(board, unit)?;
                let mut enemies = self.fielded(board, self[unit].side.enemy());
                let charge = |target| Manoeuvre::Charge {
                    target,
                    on_foot: false,
                };
                let target =
                    enemies.find(|&it| self.may_move(board, riders, charge(it)).is_ok())?;
                Some(format!(
                    "{} could charge {} now, but not once the transport has moved.",
                    self[riders].name, self[target].name
                ))
            }
            _ => None,
        }
    }
}

impl Questions for Squads {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let units = self.all_units();
        let living = units.filter(|&unit| self.is_alive(&view.board, unit));
        living.map(|unit| self.sighting(view, unit)).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let unit = self.tagged(&view.board, tag)?;
        let is_to_move = view.board.phase == Phase::Movement && self.sighting(view, unit).can_act;
        let later = self.next_turn(&view.board, unit);
        let board = if is_to_move { &view.board } else { &later };

        let reach = |pace| self.destinations(board, unit, self.allowance(unit, pace));
        let moves = (self.paces(board, unit)).fold(Area::EMPTY, |all, pace| all.or(&reach(pace)));
        let mut details = Details {
            lines: self.card(view, unit),
            moves: moves.points().collect(),
            ..Details::default()
        };
        if !board[unit].aboard {
            let mut now = later.clone();
            now.smoke.clone_from(&view.board.smoke);
            let gun = |figure: FigureId| Some((now[figure].at, self.usable(&now, figure)?.range));
            let guns = self[unit].figures().filter_map(gun);
            let seen = self.under_fire(&now, guns, &self.terrain.open);
            let is_covered = |&to: &Point| seen.has(to) || self.may_lob(&now, unit, to).is_ok();
            details.strikes = self.terrain.open.points().filter(is_covered).collect();
            details.sees = self.sight_of(&now, unit);
        }
        Some(details)
    }

    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let unit = self.tagged(&view.board, tag);
        unit.map_or(Vec::new(), |unit| self.dangers(view, unit, cells))
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let is_due = |&unit: &PieceId| {
            view.viewer.seat() == Some(self[unit].side.seat())
                && view.board.active == self[unit].side
        };
        let unit = self.tagged(&view.board, tag).filter(is_due);
        unit.map_or(Vec::new(), |unit| self.obstacles(&view.board, unit))
    }

    /// SQ-8: the first shot closes the Movement Phase.
    fn demand(&self, view: &View, order: &Order) -> Demand {
        let is_shot = matches!(order, Order::Shoot | Order::Act(..));
        match order {
            Order::End | Order::Ready => Demand::FINISH,
            _ => Demand {
                closes: u8::from(is_shot && view.board.phase == Phase::Movement),
                ..Demand::default()
            },
        }
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        Preview {
            parts: self.part(&view.board, *order).into_iter().collect(),
            warnings: self.warning(&view.board, *order).into_iter().collect(),
            ..Preview::default()
        }
    }
}
