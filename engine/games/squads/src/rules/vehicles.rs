//! Damage to vehicles, their wrecks and passengers, and what they do when out of control.

use sandtable_core::{Chance, PieceId};

use crate::{
    Squads,
    rules::{
        area::block,
        board::{Board, Driver, Gun, Stance},
        event::{Bail, Damage, Event, Harm, Knock, Tally, roll},
        play::Play,
        shooting::direction,
        troops::FigureId,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Location {
    Tracks,
    Hull,
    Gun,
}

impl Location {
    /// SQ-66: the rows of the damage table.
    pub fn of(face: u8) -> Location {
        match face {
            1 | 2 => Location::Tracks,
            3..=5 => Location::Hull,
            _ => Location::Gun,
        }
    }
}

/// Which of a wreck's passengers are doomed.
#[derive(Clone, Copy)]
pub enum Doom {
    Nobody,
    OnFourPlus,
    All,
}

impl Squads {
    /// SQ-66: a location, then penetration, and only then damage.
    pub(crate) fn hit_vehicle(
        &self,
        board: &mut Board,
        vehicle: PieceId,
        strength: u8,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) {
        let mut knock = Knock {
            vehicle,
            dice: vec![dice.for_nobody().d6()],
            damage: Damage::AlreadyDestroyed,
            adrift: false,
            bail: None,
        };
        let location = Location::of(knock.dice[0]);
        // SQ-67: no further die is rolled for a location that is already destroyed.
        let is_destroyed = match location {
            Location::Tracks => board[vehicle].hull.trackless,
            Location::Hull => false,
            Location::Gun => board[self[vehicle].first()].gun == Gun::Gone,
        };
        if !is_destroyed {
            let armour = self[vehicle]
                .kind
                .chassis
                .map_or(0, |chassis| chassis.armour);
            let (enemy, need) = (self[vehicle].side.enemy(), armour.saturating_sub(strength));
            let penetration = dice.high_for(enemy).successes(1, need);
            knock.dice.extend(penetration.dice);
            knock.damage = Damage::Bounced;
            if penetration.successes == 1 {
                self.damage(board, location, &mut knock, dice, &mut tally.harm);
            }
        }
        tally.knocks.push(knock);
    }

    fn damage(
        &self,
        board: &mut Board,
        location: Location,
        knock: &mut Knock,
        dice: &mut dyn Chance,
        harm: &mut Vec<Harm>,
    ) {
        let vehicle = knock.vehicle;
        let face = dice.high_for(self[vehicle].side.enemy()).d6();
        let hull = &mut board[vehicle].hull;
        knock.dice.push(face);
        knock.damage = match (location, face) {
            (Location::Tracks, 1..=3) => Damage::ControlLost,
            (Location::Tracks, _) => Damage::TracksDestroyed,
            // SQ-73: nothing happens while the seat is empty, and with no crew it is wrecked.
            (Location::Hull, 1..=3) if hull.driver != Driver::Seated => Damage::SeatEmpty,
            (Location::Hull, 1..=3) if hull.crew == 1 => Damage::CrewKilled,
            (Location::Hull, 1..=3) => Damage::DriverKilled,
            (Location::Hull, _) => Damage::Wrecked,
            (Location::Gun, 1..=3) => Damage::GunJammed,
            (Location::Gun, _) => Damage::GunDestroyed,
        };

        // SQ-70: only a vehicle that is under way moves out of control.
        knock.adrift = hull.under_way
            && matches!(
                knock.damage,
                Damage::ControlLost | Damage::TracksDestroyed | Damage::DriverKilled
            );
        hull.adrift |= knock.adrift;
        match knock.damage {
            Damage::TracksDestroyed => hull.trackless = true,
            Damage::DriverKilled => {
                hull.crew -= 1;
                // SQ-72: when another crew member takes over.
                hull.driver = match hull.under_way {
                    true => Driver::AfterNextMovement,
                    false => Driver::BeforeNextMovement,
                };
            }
            Damage::CrewKilled => knock.bail = self.wreck(board, vehicle, Doom::Nobody, dice, harm),
            Damage::Wrecked => {
                let doom = if face == 6 {
                    Doom::All
                } else {
                    Doom::OnFourPlus
                };
                knock.bail = self.wreck(board, vehicle, doom, dice, harm);
            }
            Damage::GunJammed => self.jam(board, self[vehicle].first()),
            Damage::GunDestroyed => board[self[vehicle].first()].gun = Gun::Gone,
            _ => {}
        }
    }

    /// SQ-68, SQ-69: the wreck's point becomes solid, all dice for doom come before the Saves, and
    /// the survivors are placed beside it.
    pub(crate) fn wreck(
        &self,
        board: &mut Board,
        vehicle: PieceId,
        doom: Doom,
        dice: &mut dyn Chance,
        harm: &mut Vec<Harm>,
    ) -> Option<Bail> {
        let at = self.lead(board, vehicle);
        harm.push(self.remove(board, self[vehicle].first()));
        board.wrecks.push(at);

        let unit = self.passengers(board, vehicle)?;
        let mut bail = Bail {
            unit,
            doom: Vec::new(),
            saves: Vec::new(),
            survivors: 0,
        };
        let side = self[unit].side;
        let is_doomed = |_: &FigureId| match doom {
            Doom::Nobody => false,
            Doom::OnFourPlus => roll(4, &mut dice.high_for(side.enemy()), &mut bail.doom),
            Doom::All => true,
        };
        let doomed: Vec<FigureId> = self.living(board, unit).filter(is_doomed).collect();
        for figure in doomed {
            if !self[unit]
                .kind
                .saves(0, &mut dice.high_for(side), &mut bail.saves)
            {
                harm.push(self.remove(board, figure));
            }
        }

        let around = self.surroundings(board, unit);
        let free = around
            .footing
            .open
            .without(&around.occupied)
            .without(&around.contact);
        let mut room = block(at).filter(|&point| free.has(point));
        board[unit].aboard = false;
        for figure in self.living(board, unit).collect::<Vec<_>>() {
            match room.next() {
                Some(point) => {
                    board[figure].at = point;
                    bail.survivors += 1;
                }
                None => harm.push(self.remove(board, figure)),
            }
        }
        Some(bail)
    }

    /// SQ-63, SQ-64: notes that the passengers' transport has moved this turn.
    pub(crate) fn jolt_passengers(&self, board: &mut Board, vehicle: PieceId) {
        if let Some(unit) = self.passengers(board, vehicle) {
            board[unit].turn.carried = true;
        }
    }
}

impl Play<'_, '_> {
    /// SQ-71, SQ-72: what the active side's vehicles do as its Movement Phase begins.
    pub fn start_engines(&mut self) {
        let rules = self.rules;
        for &unit in &rules[self.state.board.active].units {
            if !rules.is_alive(&self.state.board, unit) {
                continue;
            }
            let hull = &mut self.state.board[unit].hull;
            hull.under_way = false;
            if hull.driver == Driver::AfterNextMovement {
                hull.driver = Driver::AfterThisMovement;
            }
            if std::mem::take(&mut hull.adrift) {
                self.lurch(unit);
            }
        }
        self.seat_drivers(Driver::BeforeNextMovement);
    }

    /// SQ-72: a vehicle that was under way gets its new driver after the Movement Phase.
    pub fn relieve_drivers(&mut self) {
        self.seat_drivers(Driver::AfterThisMovement);
    }

    fn seat_drivers(&mut self, due: Driver) {
        let board = &mut self.state.board;
        for &unit in &self.rules[board.active].units {
            if board[unit].hull.driver == due && self.rules.is_alive(board, unit) {
                board[unit].hull.driver = Driver::Seated;
                self.step.announce(Event::Relieved(unit));
            }
        }
    }

    /// SQ-71: a d8 direction for d6 steps, halting harmlessly before an illegal step or the edge.
    fn lurch(&mut self, unit: PieceId) {
        let (rules, board, dice) = (self.rules, &mut self.state.board, self.step.public());
        let (dir, steps) = (direction(dice), dice.for_nobody().d6());
        let footing = rules.surroundings(board, unit).footing;
        let next = |&at: &_| footing.allows(at, dir).then(|| at.step(dir));
        let path: Vec<_> = std::iter::successors(Some(rules.lead(board, unit)), next)
            .take(usize::from(steps) + 1)
            .collect();

        rules.put(board, rules[unit].first(), path[path.len() - 1]);
        rules.jolt_passengers(board, unit);
        board[unit].turn.stance = Some(Stance::Lurch);
        self.step.announce(Event::Lurched {
            unit,
            dir,
            steps,
            path,
        });
    }
}
