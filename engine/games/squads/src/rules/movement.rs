//! The orders of the Movement Phase, and the overwatch fire that they draw.

use sandtable_core::{PieceId, Point};

use crate::{
    Squads,
    file::Packs,
    rules::{
        area::{Footing, within},
        board::{Board, March, Stance},
        event::{Event, Movement, roll},
        order::{Manoeuvre, Trigger},
        placement::{Aim, Allowance, Stride},
        play::Play,
        troops::FigureId,
        view::Watch,
    },
};

impl Stride {
    /// The points that the figure steps on. SQ-13: a jump is a single step.
    fn steps(&self, footing: &Footing, allowance: Allowance) -> Vec<Point> {
        match (self.to.filter(|&to| to != self.from), allowance) {
            (None, _) => Vec::new(),
            (Some(to), Allowance::Path(inches)) => footing.path(self.from, to, inches),
            (Some(to), _) => vec![to],
        }
    }

    fn moves(&self) -> bool {
        self.to.is_some_and(|to| to != self.from)
    }
}

impl Squads {
    /// The path of the first figure that moves in these strides, which is empty if none does.
    pub(crate) fn trace(
        &self,
        board: &Board,
        unit: PieceId,
        strides: &[Stride],
        allowance: Allowance,
    ) -> Vec<Point> {
        let Some(lead) = strides.iter().find(|stride| stride.moves()) else {
            return Vec::new();
        };
        let footing = self.surroundings(board, unit).footing;
        [vec![lead.from], lead.steps(&footing, allowance)].concat()
    }
}

impl Play<'_, '_> {
    pub fn manoeuvre(&mut self, unit: PieceId, manoeuvre: Manoeuvre) {
        let (rules, board) = (self.rules, &mut self.state.board);
        board[unit].turn.stance = Some(manoeuvre.stance());
        match manoeuvre {
            Manoeuvre::Hold => self.step.announce(Event::Held(unit)),
            Manoeuvre::Overwatch(trigger) => self.set_watch(unit, trigger),
            Manoeuvre::Go(pace, goal) => {
                self.march(
                    unit,
                    manoeuvre.stance(),
                    rules.allowance(unit, pace),
                    Aim::Point(goal),
                );
            }
            Manoeuvre::Charge { target, on_foot } => {
                let allowance = rules.charge_allowance(board, unit, on_foot);
                self.march(unit, Stance::Charge, allowance, Aim::Contact(&[target]));
            }
            Manoeuvre::Press => self.press(unit),
            Manoeuvre::Withdraw => {
                // SQ-58: Withdraw breaks the whole unit without a test.
                self.step.announce(Event::Withdrew(unit));
                self.rout(unit);
            }
        }
        self.distract_watchers();
    }

    /// SQ-40: the unit gives up moving and shooting, to fire in the enemy's next Movement Phase.
    fn set_watch(&mut self, unit: PieceId, trigger: Trigger) {
        let round = self.state.board.round;
        self.state.board[unit].watching = true;
        self.state.watches.push(Watch {
            unit,
            round,
            trigger,
        });
        // SQ-77, SQ-78: everyone knows the watcher, and only its owner the standing order.
        self.step.confide(
            self.rules[unit].side.seat(),
            Event::Watching(unit, Some(trigger)),
            Event::Watching(unit, None),
        );
    }

    /// SQ-19: figures that touch an enemy stay, and the others close with the units that theirs is
    /// fighting.
    fn press(&mut self, unit: PieceId) {
        let (rules, board) = (self.rules, &self.state.board);
        let (mut staying, mut enemies) = (Vec::new(), Vec::new());
        for figure in rules.living(board, unit) {
            for enemy in rules.touching(board, figure) {
                staying.push(figure);
                enemies.push(rules[enemy].unit);
            }
        }
        enemies.sort();
        enemies.dedup();

        let allowance = Allowance::Path(rules[unit].kind.movement);
        let strides = rules.place(board, unit, allowance, Aim::Contact(&enemies), &staying);
        self.step.announce(Event::Moved(Movement {
            unit,
            stance: Stance::Press,
            target: None,
            jumped: false,
            alighted: false,
            path: self.trace(unit, &strides, allowance),
        }));
        rules.finish(&mut self.state.board, &strides);
    }

    /// The path to draw for a move that is about to be made, if anyone will see it.
    pub fn trace(&self, unit: PieceId, strides: &[Stride], allowance: Allowance) -> Vec<Point> {
        match self.step.is_heard() {
            true => self
                .rules
                .trace(&self.state.board, unit, strides, allowance),
            false => Vec::new(),
        }
    }

    /// An Advance, Run, Jump, Charge or Drive.
    fn march(&mut self, unit: PieceId, stance: Stance, allowance: Allowance, aim: Aim) {
        let rules = self.rules;
        let jumped = allowance == Allowance::Jump;
        let grounded = match rules[unit].packs {
            Some(Packs::Crude) if jumped => self.test_packs(unit),
            _ => Vec::new(),
        };
        let strides = rules.place(&self.state.board, unit, allowance, aim, &grounded);
        if strides.is_empty() {
            return;
        }
        self.step.announce(Event::Moved(Movement {
            unit,
            stance,
            target: match aim {
                Aim::Point(_) => None,
                Aim::Contact(targets) => targets.first().copied(),
            },
            jumped,
            alighted: self.state.board[unit].aboard,
            path: self.trace(unit, &strides, allowance),
        }));

        let board = &mut self.state.board;
        if stance == Stance::Drive && strides[0].moves() {
            // SQ-71: a vehicle is under way from the first step of a Drive.
            board[unit].hull.under_way = true;
            rules.jolt_passengers(board, unit);
        }
        let enemies = &rules[rules[unit].side.enemy()].units;
        if enemies.iter().any(|&enemy| board[enemy].watching) {
            self.run_the_gauntlet(unit, stance, allowance, &strides);
        } else {
            board[unit].aboard = false;
            rules.finish(board, &strides);
        }
    }

    /// SQ-14: each crude pack malfunctions on a 1. SQ-15: its wearer is then removed on 1 or 2, and
    /// otherwise stays. Returns those who stay.
    fn test_packs(&mut self, unit: PieceId) -> Vec<FigureId> {
        let (rules, board) = (self.rules, &mut self.state.board);
        let luck = &mut self.step.public().high_for(rules[unit].side);
        let (mut dice, mut second, mut harm) = (Vec::new(), Vec::new(), Vec::new());
        let figures = rules.living(board, unit);
        let mut failed: Vec<FigureId> = figures.filter(|_| !roll(2, luck, &mut dice)).collect();
        failed.retain(|&figure| {
            let survives = roll(3, luck, &mut second);
            if !survives {
                harm.push(rules.remove(board, figure));
            }
            survives
        });
        self.step.announce(Event::Packs {
            unit,
            dice,
            second,
            harm,
        });
        failed
    }

    /// SQ-42: the figures move together on fixed paths, and watchers may fire after each step.
    fn run_the_gauntlet(
        &mut self,
        unit: PieceId,
        stance: Stance,
        allowance: Allowance,
        strides: &[Stride],
    ) {
        let (rules, board) = (self.rules, &mut self.state.board);
        let footing = rules.surroundings(board, unit).footing;
        let paths: Vec<_> = strides
            .iter()
            .map(|stride| stride.steps(&footing, allowance))
            .collect();
        // SQ-22, SQ-65: a passenger's Charge begins at its transport's point.
        let from_cover = strides
            .iter()
            .filter(|stride| stance == Stance::Charge && rules.terrain.cover.has(stride.from));
        let ends = strides.iter().filter_map(|stride| stride.to);
        board[unit].aboard = false;
        board.march = Some(March {
            unit,
            reserved: ends.filter(|_| stance != Stance::Drive).collect(),
            from_cover: from_cover.map(|stride| stride.figure).collect(),
        });

        for index in 0..paths.iter().map(Vec::len).max().unwrap_or(0) {
            let board = &mut self.state.board;
            // SQ-71: a loss of control stops a Drive. So do survivors who spill into its way.
            let is_blocked = |next| rules.standing(board).any(|other| board[other].at == next);
            if stance == Stance::Drive && (board[unit].hull.adrift || is_blocked(paths[0][index])) {
                break;
            }
            for (stride, path) in strides.iter().zip(&paths) {
                if let Some(&next) = path.get(index)
                    && board[stride.figure].wounds > 0
                {
                    rules.put(board, stride.figure, next);
                }
            }
            self.watchers_fire(Some(unit));
        }
        self.state.board.march = None;
    }

    /// Each watcher Fires if its target is within its trigger distance and, during a move, is the
    /// mover. SQ-41: the usual targeting lets a nearer unit draw the fire away.
    fn watchers_fire(&mut self, mover: Option<PieceId>) {
        let rules = self.rules;
        for &unit in &rules[self.state.board.active.enemy()].units {
            let board = &self.state.board;
            if let Some(watch) = self.state.watch(unit)
                && mover.is_none_or(|mover| rules.shortest_line(board, unit, mover).is_some())
                && let Some(target) = rules.target(board, unit, watch.trigger.class)
                && mover.is_none_or(|mover| mover == target.unit)
                && (watch.trigger.within)
                    .is_none_or(|inches| within(target.from, target.to, inches))
            {
                self.state.board[unit].watching = false;
                self.state.watches.retain(|other| *other != watch);
                self.fire(unit, target, Some(watch.trigger));
                self.step.surprise();
            }
        }
    }

    /// SQ-43: each remaining watcher Fires if it can, and then all overwatch ends.
    pub fn last_watch(&mut self) {
        self.watchers_fire(None);
        let board = &mut self.state.board;
        for &unit in &self.rules[board.active.enemy()].units {
            if std::mem::take(&mut board[unit].watching) {
                self.step.announce(Event::WatchEnded(unit));
            }
        }
    }

    /// SQ-43: overwatch ends when the unit is engaged.
    pub fn distract_watchers(&mut self) {
        let board = &mut self.state.board;
        for unit in self.rules.all_units() {
            if board[unit].watching && self.rules.is_engaged(board, unit) {
                board[unit].watching = false;
                self.step.announce(Event::WatchEnded(unit));
            }
        }
    }
}
