//! The sequence of play, from an accepted order to the next decision.

use sandtable_core::{Audience, PieceId, Point, Side, Step};

use crate::{
    Squads,
    file::Packs,
    rules::{
        board::{Board, Gun, Phase, ThisTurn},
        event::{Event, Tenure},
        order::{Action, Class, Manoeuvre, Order, Pace, Plan, Spot},
        placement::Allowance,
        view::{State, View},
    },
};

/// One step of a game, as the umpire plays it out.
pub struct Play<'a, 's> {
    pub rules: &'a Squads,
    pub state: &'a mut State,
    pub step: &'a mut Step<'s, Event>,
    /// Who held each objective when that was last told.
    holders: Vec<Option<Side>>,
}

impl<'a, 's> Play<'a, 's> {
    pub fn new(rules: &'a Squads, state: &'a mut State, step: &'a mut Step<'s, Event>) -> Self {
        let objectives = rules.terrain.objectives.iter();
        let holders = objectives.map(|&at| rules.holder(&state.board, at));
        Play {
            holders: holders.collect(),
            rules,
            state,
            step,
        }
    }

    /// SQ-80: tells of each objective that has changed hands.
    fn tell_holders(&mut self) {
        let (rules, board) = (self.rules, &self.state.board);
        for (&at, told) in rules.terrain.objectives.iter().zip(&mut self.holders) {
            let holder = rules.holder(board, at);
            let tenure = match (std::mem::replace(told, holder), holder) {
                (was, Some(side)) if was != holder => Tenure::Taken(side),
                (Some(side), None) if rules.is_claimed(board, side, at) => {
                    Tenure::Contested(side.enemy())
                }
                (Some(side), None) => Tenure::Lost(side),
                _ => continue,
            };
            if board.phase != Phase::Deployment {
                self.step.announce(Event::Objective(at, tenure));
            }
        }
    }

    /// SQ-8: each order is resolved as it is given.
    pub fn carry_out(&mut self, Plan { side, order }: Plan) {
        let (rules, board) = (self.rules, &mut self.state.board);
        match order {
            Order::Deploy(unit, anchor) => {
                board[unit].anchor = Some(anchor);
                rules.deploy(board, side);
                self.step
                    .announce(Event::Deployed(unit, rules.lead(board, unit)));
            }
            Order::Appoint(unit) => board.commanders[side] = Some(unit),
            Order::Ready => self.ready(side),
            Order::Move(unit, manoeuvre) => self.manoeuvre(unit, manoeuvre),
            Order::Shoot => self.close_movement(),
            Order::Act(unit, action) => self.act_after_moving(unit, action),
            Order::End => self.end_turn(),
            Order::Shift(on) => {
                board.shifts[side] = on;
                self.step.announce(Event::Shifting(side, on));
            }
            Order::Measure(from, to) => {
                let ends = [from, to];
                let (points, seen) = rules.measure(board, ends);
                let answer = Event::Measured { ends, points, seen };
                self.step.tell(Audience::only(side.seat()), answer);
            }
            Order::Ask(question) => {
                self.step
                    .tell(Audience::only(side.seat()), Event::Answered(question));
            }
        }
        self.run_on();
    }

    /// Plays on through each phase in which nobody has a choice to make.
    pub fn run_on(&mut self) {
        while !self.is_over() && self.rules.awaited(&self.state.board).next().is_none() {
            match self.state.board.phase {
                Phase::Movement => self.close_movement(),
                _ => self.end_turn(),
            }
        }
        self.tell_holders();
    }

    /// SQ-80: the game ends at once when a side has no units.
    pub fn is_over(&mut self) -> bool {
        let board = &self.state.board;
        let is_wiped_out = |side| self.rules.is_wiped_out(board, side);
        if board.phase != Phase::Over && Side::BOTH.into_iter().any(is_wiped_out) {
            self.end_game();
        }
        self.state.board.phase == Phase::Over
    }

    fn end_game(&mut self) {
        self.tell_holders();
        let board = &mut self.state.board;
        board.phase = Phase::Over;
        self.step.announce(Event::Scored(self.rules.scores(board)));
    }

    /// SQ-79: West and then East sets up.
    fn ready(&mut self, side: Side) {
        if let Some(commander) = self.state.board.commanders[side]
            && self.rules.is_alive(&self.state.board, commander)
        {
            self.step.announce(Event::Appointed(commander));
        }
        if side == Side(0) {
            self.state.board.active = side.enemy();
            self.step.announce(Event::Deploying(side.enemy()));
        } else {
            self.begin_turn(side.enemy());
        }
    }

    /// SQ-8: the Start Phase, and the beginning of the Movement Phase.
    fn begin_turn(&mut self, side: Side) {
        self.tell_holders();
        let board = &mut self.state.board;
        (board.active, board.phase) = (side, Phase::Movement);
        let round = board.round;
        self.step.announce(Event::Turn { round, side });

        // SQ-38: smoke clears at the start of the next turn of the player who laid it.
        if board.smoke.iter().any(|&(owner, _)| owner == side) {
            board.smoke.retain(|&(owner, _)| owner != side);
            self.step.announce(Event::SmokeCleared(side));
        }
        self.rally();
        self.break_tests();
        self.start_engines();
    }

    /// Gives the default orders, lets the remaining watchers fire, and tests morale.
    fn close_movement(&mut self) {
        let rules = self.rules;
        for &unit in &rules[self.state.board.active].units {
            let board = &self.state.board;
            if rules.may_move(board, unit, Manoeuvre::Press).is_ok() {
                self.manoeuvre(unit, Manoeuvre::Press);
            }
        }
        self.last_watch();
        self.break_tests();
        self.relieve_drivers();
        self.state.board.phase = Phase::Shooting;
    }

    /// A shooting action closes the Movement Phase, which stays closed even if overwatch fire then
    /// makes the action illegal.
    fn act_after_moving(&mut self, unit: PieceId, action: Action) {
        if self.state.board.phase == Phase::Movement {
            self.close_movement();
            if self.is_over() {
                return;
            }
            if let Err(why) = self.rules.may_act(&self.state.board, unit, action) {
                self.step.announce(Event::Forestalled(unit, why));
                return self.step.surprise();
            }
        }
        self.act(unit, action);
    }

    /// Plays what is left of the turn, with each unit's default, and begins the next.
    fn end_turn(&mut self) {
        let (rules, side) = (self.rules, self.state.board.active);
        self.step.surprise();
        if self.state.board.phase == Phase::Movement {
            self.close_movement();
        }
        for &unit in &rules[side].units {
            let fire = Action::Fire(Class::Any);
            if rules.may_act(&self.state.board, unit, fire).is_ok() {
                self.act(unit, fire);
            }
        }
        for stage in [Play::break_tests, Play::close_combat, Play::break_tests] {
            if self.is_over() {
                return;
            }
            stage(self);
        }
        if self.is_over() {
            return;
        }

        let board = &mut self.state.board;
        for &unit in &rules[side].units {
            board[unit].turn = ThisTurn::default();
            for figure in rules[unit].figures() {
                board[figure].gun = match board[figure].gun {
                    Gun::Jammed(1) => Gun::Ready,
                    Gun::Jammed(turns) => Gun::Jammed(turns - 1),
                    gun => gun,
                };
            }
        }
        // SQ-8: a round is West's turn and then East's.
        if side == Side(1) {
            if board.round == rules.rounds {
                return self.end_game();
            }
            board.round += 1;
        }
        self.begin_turn(side.enemy());
    }
}

impl Squads {
    /// SQ-4: the shortest line between two points or units, and whether there is sight along it.
    pub(crate) fn measure(&self, board: &Board, ends: [Spot; 2]) -> ([Point; 2], bool) {
        let [starts, finishes] = ends.map(|end| match end {
            Spot::Point(point) => vec![point],
            Spot::Unit(unit) => self
                .living(board, unit)
                .map(|figure| board[figure].at)
                .collect(),
        });
        let lines = starts
            .iter()
            .flat_map(|&from| finishes.iter().map(move |&to| [from, to]));
        let points = lines
            .min_by_key(|[from, to]| from.d2(*to))
            .expect("only units with figures are measured");
        (points, self.sees(board, points[0], points[1]))
    }

    /// SQ-78: an order stands once it could have rolled a die or drawn a watcher's fire.
    pub(crate) fn can_take_back(&self, view: &View, Plan { side, order }: Plan) -> bool {
        let board = &view.board;
        // The last order of a phase runs on into the next.
        let is_last = |unit| self.awaited(board).all(|other| other == unit);
        match order {
            Order::Deploy(..) | Order::Appoint(_) | Order::Shift(_) => true,
            Order::Measure(..) | Order::Ask(_) => true,
            Order::Move(unit, _) | Order::Act(unit, _) if is_last(unit) => false,
            Order::Move(unit, manoeuvre) => {
                let is_watched = self[side.enemy()]
                    .units
                    .iter()
                    .any(|&unit| board[unit].watching);
                let jumps = match manoeuvre {
                    Manoeuvre::Hold | Manoeuvre::Overwatch(_) | Manoeuvre::Press => return true,
                    Manoeuvre::Withdraw => return false,
                    Manoeuvre::Go(pace, _) => pace == Pace::Jump,
                    Manoeuvre::Charge { on_foot, .. } => {
                        self.charge_allowance(board, unit, on_foot) == Allowance::Jump
                    }
                };
                !(is_watched || jumps && self[unit].packs == Some(Packs::Crude))
            }
            Order::Act(_, Action::Pass) => board.phase == Phase::Shooting,
            _ => false,
        }
    }
}
