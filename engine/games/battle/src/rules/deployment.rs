//! The start of a game: random armies, and the secret deployment of BA-99.

use sandtable_core::{
    Audience, BySide, Chance, PieceId, Point, Refusal, Side, Step, roster::Label,
};

use crate::{
    Battle,
    rules::{
        board::{Board, Deeds, Layout, Place, Stage, Unit},
        event::Event,
        geometry::{BASE, Stance, overlaps},
        hitch::{Hitch, require},
        order::Deploy,
        play::Play,
        position::Position,
        view::{State, View},
    },
};

type Placed = Vec<(PieceId, Stance)>;

impl Battle {
    /// A fresh unit that is not yet on the table.
    pub(crate) fn raise(&self, label: Label) -> Unit {
        let side = self.roster.entry(label).side;
        Unit {
            label,
            side,
            place: Place::Waiting,
            stance: Stance {
                at: self.field.centres().0,
                facing: self.army(side).forward,
            },
            damage: 0,
            deeds: Deeds::default(),
        }
    }

    /// BA-19: a side's units in roster order, for one face of its random army's die.
    fn units_of(&self, side: Side, face: usize) -> impl Iterator<Item = Unit> {
        self.roster
            .entries_of(side)
            .flat_map(move |(entry, profile)| {
                let count = profile.counts[face];
                let numbers = if count == 1 { 0..=0 } else { 1..=count };
                numbers.map(move |number| Unit {
                    damage: profile.damage,
                    ..self.raise(Label { entry, number })
                })
            })
    }

    fn opening(&self, units: Vec<Unit>) -> Board {
        Board {
            units,
            turn: 0,
            active: self.first,
            stage: Stage::Deployment,
            activations: None,
            pending: None,
            ordered: Vec::new(),
            scores: BySide::default(),
            ending: None,
        }
    }

    /// The middle of the objective, or else of the table.
    pub(crate) fn focus(&self) -> Point {
        let middle = Point::new(self.field.grid.width / 2, self.field.grid.height / 2);
        (self.objective.as_ref()).map_or(middle, |objective| objective.middle)
    }

    pub(crate) fn can_deploy(&self, side: Side, face: usize) -> bool {
        let board = self.opening(self.units_of(side, face).collect());
        self.read(&board).line_up(side, Vec::new()).is_some()
    }

    /// BA-18, BA-19: random armies are rolled before deployment.
    pub(crate) fn muster_armies(&self, step: &mut Step<Event>) -> State {
        step.announce(Event::Deployment);
        let mut units = Vec::new();
        for side in Side::BOTH {
            let is_rolled = self.roster.entries_of(side).any(|(_, it)| it.is_random);
            let die = is_rolled.then(|| step.public().for_nobody().d6());
            let roster: Vec<Unit> = self
                .units_of(side, die.map_or(0, |die| usize::from(die - 1)))
                .collect();
            if let Some(die) = die {
                let labels = roster.iter().map(|unit| unit.label);
                let army = labels
                    .filter(|&label| self.roster.entry(label).is_random)
                    .collect();
                step.announce(Event::ArmyRolled { side, die, army });
            }
            units.extend(roster);
        }
        State {
            board: self.opening(units),
            layouts: Default::default(),
        }
    }

    pub(crate) fn check_deployment(&self, view: &View, deploy: Deploy) -> Result<(), Refusal> {
        if view.layout().ready {
            return Err(Refusal::under(
                "BA-99",
                "You have deployed. The battle starts once the enemy has too.",
            ));
        }
        match deploy {
            Deploy::Place { unit, at, .. } => {
                self.check_place(&view.board, &view.layout().placed, unit, at)
            }
            _ => Ok(()),
        }
    }

    /// Whether a unit can be deployed at a point, beside those of its side that are placed.
    pub(crate) fn check_place(
        &self,
        board: &Board,
        placed: &[(PieceId, Stance)],
        unit: PieceId,
        at: Point,
    ) -> Result<(), Refusal> {
        let (position, side) = (self.read(board), board[unit].side);
        let zone = &self.army(side).zone;
        if !zone.contains(&at) {
            let zone = self.field.outline(zone.iter().copied());
            return Err(Refusal::under(
                "BA-99",
                format!("{at} is outside your zone. Choose a point in {zone}."),
            ));
        }
        let arrival = position.entry(unit).arrival.as_ref();
        arrival
            .map_or(Ok(()), |arrival| Err(Hitch::NotDue(arrival.turn)))
            .and(require(
                board[unit].place != Place::Lost,
                Hitch::Absent(unit),
            ))
            .and_then(|()| position.can_place(unit, at, placed))
            .map_err(|hitch| position.refusal(unit, "go there", hitch))?;

        let stance = Stance {
            at,
            ..position.stance(unit)
        };
        match position.line_up(side, with(placed, unit, stance)) {
            Some(_) => Ok(()),
            None => Err(Refusal::under(
                "BA-99",
                "That leaves no room for the rest of the army. Say deploy line, and move units from there.",
            )),
        }
    }

    pub(crate) fn deploy(
        &self,
        state: &mut State,
        side: Side,
        deploy: Deploy,
        step: &mut Step<Event>,
    ) {
        let position = self.read(&state.board);
        let layout = &mut state.layouts[side];
        let placed = match deploy {
            Deploy::Place { unit, at, facing } => {
                let facing = facing.unwrap_or(self.army(side).forward);
                Some(with(&layout.placed, unit, Stance { at, facing }))
            }
            Deploy::Line => position.line_up(side, Vec::new()),
            Deploy::Random => position.draw_up(side, &[], step.secret(side.0)),
            Deploy::Ready => position.draw_up(side, &layout.placed, step.secret(side.0)),
        };
        let placed = placed.expect("loading and every placement leave room for the whole army");

        let changed = placed.iter().filter(|unit| !layout.placed.contains(unit));
        let units = changed
            .map(|&(id, stance)| Unit {
                stance,
                ..state.board[id]
            })
            .collect();
        let ready = deploy == Deploy::Ready;
        *layout = Layout { placed, ready };
        step.tell(Audience::only(side.seat()), Event::Placed { units, ready });

        if state.layouts.iter().all(|layout| layout.ready) {
            self.take_the_field(state, step);
        }
    }

    fn take_the_field(&self, state: &mut State, step: &mut Step<Event>) {
        let board = &mut state.board;
        lay_out(board, &std::mem::take(&mut state.layouts));
        for side in Side::BOTH {
            let units = board.on_table(side).map(|id| board[id]).collect();
            step.announce(Event::Deployed { side, units });
        }
        step.surprise();

        let mut play = Play {
            rules: self,
            board,
            step,
        };
        play.begin_player_turn(self.first);
        play.run_on();
    }
}

/// Puts the units of these layouts on the table.
pub fn lay_out(board: &mut Board, layouts: &BySide<Layout>) {
    for &(id, stance) in layouts.iter().flat_map(|layout| &layout.placed) {
        board[id].stance = stance;
        board[id].place = Place::Table;
    }
}

/// A layout with one unit placed, or placed again.
pub fn with(placed: &[(PieceId, Stance)], unit: PieceId, stance: Stance) -> Placed {
    let others = placed.iter().copied().filter(|&(other, _)| other != unit);
    others.chain([(unit, stance)]).collect()
}

impl Position<'_> {
    /// A side's units that start on the table.
    pub fn starters(self, side: Side) -> impl Iterator<Item = PieceId> {
        self.board.roster(side).filter(move |&id| {
            self.entry(id).arrival.is_none() && self.board[id].place != Place::Lost
        })
    }

    fn can_place(self, id: PieceId, at: Point, placed: &[(PieceId, Stance)]) -> Result<(), Hitch> {
        self.can_enter(id, at)?;
        placed.iter().try_for_each(|&(other, stance)| {
            require(
                other == id || !overlaps(at, stance.at),
                Hitch::Overlap(other),
            )
        })
    }

    /// The points of its zone that are free for a unit.
    pub fn spots(self, id: PieceId, placed: &[(PieceId, Stance)]) -> impl Iterator<Item = Point> {
        let zone = self.rules.army(self.side(id)).zone.iter().copied();
        zone.filter(move |&at| self.can_place(id, at, placed).is_ok())
    }

    /// Whether a unit is Heavy, and would lose a turn in getting out of the ground at a point.
    pub fn is_mired(self, id: PieceId, at: Point) -> bool {
        self.troop(id).heavy && self.rules.field.terrain[at].is_difficult()
    }

    /// Adds the units that are not yet placed, each where `choose` says and facing the enemy's edge.
    fn complete(
        self,
        side: Side,
        mut placed: Placed,
        mut choose: impl FnMut(PieceId, &[(PieceId, Stance)]) -> Option<Point>,
    ) -> Option<Placed> {
        let facing = self.rules.army(side).forward;
        for id in self.starters(side) {
            if placed.iter().all(|&(other, _)| other != id) {
                let at = choose(id, &placed)?;
                placed.push((id, Stance { at, facing }));
            }
        }
        Some(placed)
    }

    /// BA-101: completes a layout in the plain line.
    pub fn line_up(self, side: Side, placed: Placed) -> Option<Placed> {
        self.complete(side, placed, |id, placed| self.spots(id, placed).next())
    }

    /// Completes a layout by luck: a battle line near the objective, shifted and shuffled so that
    /// the enemy cannot foresee it.
    fn draw_up(
        self,
        side: Side,
        placed: &[(PieceId, Stance)],
        chance: &mut dyn Chance,
    ) -> Option<Placed> {
        let (army, focus) = (self.rules.army(side), self.rules.focus());
        let front = army.zone.iter().min_by_key(|point| point.d2(focus))?;
        let count = self.starters(side).count() as i16;

        let shift = chance.below(9) as i16 - 4;
        let mut files: Vec<i16> = (0..count)
            .map(|file| (2 * file + 1 - count) * (BASE + 1) / 2)
            .collect();
        chance.shuffle(&mut files);

        let choose = |id, placed: &[(PieceId, Stance)]| {
            let wanted = front.offset(shift + files.pop()?, 0);
            self.spots(id, placed)
                .min_by_key(|&at| (self.is_mired(id, at), at.d2(wanted)))
        };
        self.complete(side, placed.to_vec(), choose)
            .or_else(|| self.line_up(side, placed.to_vec()))
    }
}
