//! The truth while it changes: dice, who is told what, and units put on and taken off the board.

use sandtable_core::{
    Audience, Chance, PieceId, Point, Seats, Side, Step,
    favour::{Favour, Want},
};

use crate::{
    Hammer,
    rules::{
        board::Board,
        dice::{Modifiers, Sum},
        event::{Event, Fate, Feat, Fight, Gait},
        fog::PUBLIC,
        order::{Barrage, Orders},
        state::{Flag, Place, State, Unit},
        troops::Units,
    },
};

pub struct Play<'a, 's> {
    pub rules: &'a Hammer,
    pub state: &'a mut State,
    pub step: &'a mut Step<'s, Event>,
    /// True while odds are being found. A die then branches once for each thing that it can mean.
    pub reckoning: bool,
    /// The units that have done what they set out to do, for odds.
    pub scored: Units,
}

/// Whether each side, and then the public, is a witness.
pub type Witnesses = [bool; 3];

fn audience_of(witnesses: Witnesses) -> Audience {
    let seats = Side::BOTH
        .into_iter()
        .filter(|side| witnesses[side.index()])
        .map(Side::seat);
    if witnesses[PUBLIC] {
        Audience::Everyone
    } else {
        Audience::Only(seats.collect())
    }
}

/// The areas that a unit has passed through, with who saw it in each.
pub type Trail = Vec<(Point, Witnesses)>;

impl<'a, 's> Play<'a, 's> {
    pub fn new(
        rules: &'a Hammer,
        state: &'a mut State,
        step: &'a mut Step<'s, Event>,
    ) -> Play<'a, 's> {
        Play {
            rules,
            state,
            step,
            reckoning: false,
            scored: Units::default(),
        }
    }

    pub fn board(&self) -> Board<'_> {
        self.rules.on(&self.state.field)
    }

    pub fn unit(&self, id: PieceId) -> Unit {
        self.state.field[id]
    }

    pub fn orders(&self, id: PieceId) -> &Orders {
        &self.state.orders[id.index()]
    }

    pub fn flag(&mut self, id: PieceId, flag: Flag, on: bool) {
        self.state.field[id].flags.put(flag, on);
    }

    pub fn witnesses(&self, id: PieceId) -> Witnesses {
        [0, 1, PUBLIC].map(|eye| self.rules.seen(self.state, eye).has(id))
    }

    /// Rolls a die that a unit wants high.
    pub fn roll(&mut self, id: PieceId, modifiers: Modifiers, thresholds: &[i8]) -> Sum {
        self.roll_wanting(id, Some(Want::High), modifiers, thresholds)
    }

    /// Rolls a die about a unit, where only reaching each of the `thresholds` matters. The dice of
    /// units that are not in public view have streams of their own (HA-133).
    pub fn roll_wanting(
        &mut self,
        id: PieceId,
        want: Option<Want>,
        modifiers: Modifiers,
        thresholds: &[i8],
    ) -> Sum {
        self.roll_before(
            audience_of(self.witnesses(id)),
            id,
            want,
            modifiers,
            thresholds,
        )
    }

    /// The same roll, with the die shown only to this audience.
    pub fn roll_before(
        &mut self,
        audience: Audience,
        id: PieceId,
        want: Option<Want>,
        modifiers: Modifiers,
        thresholds: &[i8],
    ) -> Sum {
        let chance = match self.witnesses(id) {
            [_, _, true] => self.step.public(),
            [true, true, _] => self.step.secret(2),
            _ => self.step.secret(self.rules[id].side.0),
        };
        if !self.reckoning {
            let owner = self.rules[id].side.into();
            let favour = want.map_or(Favour::Nobody, |want| Favour::For(owner, want));
            let die = chance.favouring(favour).d6();
            self.step.show_luck(audience);
            return Sum { die, modifiers };
        }

        let mut faces = [0; 6];
        let mut lowest = 0;
        for face in 0..6 {
            if thresholds.contains(&(face as i8 + 1 + modifiers.total())) {
                lowest = face;
            }
            faces[lowest] += 1;
        }
        Sum {
            die: chance.weighted(&faces) as u8 + 1,
            modifiers,
        }
    }

    pub fn die(&mut self, id: PieceId, want: Option<Want>, thresholds: &[i8]) -> u8 {
        self.roll_wanting(id, want, Modifiers::default(), thresholds)
            .die
    }

    /// Rolls to get a die, with something added, strictly under a unit's SP.
    pub fn effort(&mut self, id: PieceId, feat: Feat, added: u8) -> bool {
        let sp = self.unit(id).sp;
        let die = self.die(id, Some(Want::Low), &[sp as i8 - added as i8]);
        self.tell(
            id,
            Fight::Effort {
                unit: id,
                feat,
                die,
                added,
                sp,
            },
        );
        die + added < sp
    }

    /// HA-133: tells those who see a unit.
    pub fn tell(&mut self, id: PieceId, event: impl Into<Event>) {
        self.tell_witnesses(self.witnesses(id), event);
    }

    pub fn tell_witnesses(&mut self, witnesses: Witnesses, event: impl Into<Event>) {
        self.step.tell(audience_of(witnesses), event.into());
    }

    /// Tells everyone of what both sides are party to.
    pub fn announce(&mut self, fight: Fight) {
        self.step.announce(fight.into());
    }

    pub fn whisper(&mut self, side: Side, event: Event) {
        self.step.tell(Audience::only(side.seat()), event);
    }

    /// Starts a trail where a unit stands.
    pub fn trail(&self, id: PieceId) -> Trail {
        let start = self.unit(id).at().filter(|_| self.step.is_heard());
        start
            .map(|at| (at, self.witnesses(id)))
            .into_iter()
            .collect()
    }

    /// Moves a ground unit one area, with some characters and any mist that clings to them (HA-69).
    pub fn shift(&mut self, id: PieceId, with: Units, to: Point, trail: &mut Trail) {
        let (movers, facing) = (with.with(id, true), self.unit(id).facing);
        for mover in movers.iter() {
            let unit = &mut self.state.field[mover];
            (unit.place, unit.facing) = (Place::At(to), facing);
            unit.flags.add(Flag::Moved);
        }
        for cloud in &mut self.state.field.clouds {
            if cloud.clings.is_some_and(|unit| movers.has(unit)) {
                cloud.at = to;
            }
        }
        self.look();
        trail.extend(self.trail(id));
    }

    /// HA-133: tells each audience the part of a move that it saw.
    pub fn tell_move(&mut self, id: PieceId, with: Units, gait: Gait, trail: &Trail) {
        if trail.len() < 2 {
            return;
        }
        let version = |eye: usize| {
            let path: Vec<Point> = trail
                .iter()
                .filter(|(_, seen)| seen[eye])
                .map(|&(area, _)| area)
                .collect();
            let vanished = trail.last().is_some_and(|(_, seen)| !seen[eye]);
            (!path.is_empty()).then_some(Event::Moved {
                unit: id,
                with,
                gait,
                path,
                vanished,
            })
        };
        let side = self.rules[id].side;
        let [own, enemy, public] = [side.index(), side.enemy().index(), PUBLIC].map(version);
        let (owner, both) = (
            Seats::from(side.seat()),
            Seats::from(side.seat()).with(side.enemy().seat()),
        );

        let versions = match (own == enemy, enemy == public) {
            (true, true) => vec![(Audience::Everyone, own)],
            (true, false) => vec![
                (Audience::Only(both), own),
                (Audience::Except(both), public),
            ],
            (false, true) => vec![
                (Audience::Only(owner), own),
                (Audience::Except(owner), public),
            ],
            (false, false) => vec![
                (Audience::Only(owner), own),
                (Audience::only(side.enemy().seat()), enemy),
                (Audience::Except(both), public),
            ],
        };
        for (audience, event) in versions {
            if let Some(event) = event {
                self.step.tell(audience, event);
            }
        }
    }

    /// Moves a ground unit one area, and tells of it.
    pub fn displace(&mut self, id: PieceId, with: Units, to: Point, gait: Gait) {
        let mut trail = self.trail(id);
        self.shift(id, with, to, &mut trail);
        self.tell_move(id, with, gait, &trail);
    }

    /// HA-72: a cloud whose unit is gone or takes off stays put.
    pub fn shed_mist(&mut self, id: PieceId) {
        for cloud in &mut self.state.field.clouds {
            cloud.clings.take_if(|unit| *unit == id);
        }
    }

    /// Takes a unit out of the battle. A character aboard shares its fate (HA-110, HA-115), and its
    /// record is lost (HA-122).
    pub fn remove(&mut self, id: PieceId, fate: Fate) {
        self.tell(
            id,
            Fight::Removed {
                unit: id,
                at: self.unit(id).at(),
                fate,
            },
        );
        if let Some(passenger) = self.board().passenger(id) {
            self.remove(
                passenger,
                if fate == Fate::Destroyed {
                    Fate::Killed
                } else {
                    fate
                },
            );
        }
        self.lift(id, matches!(fate, Fate::Withdrew | Fate::Tired));
        self.look();
    }

    /// Takes a unit off the board without a word.
    pub fn lift(&mut self, id: PieceId, is_safe: bool) {
        let Unit { facing, sp, .. } = self.unit(id);
        self.state.field[id] = if is_safe {
            Unit::new(Place::Left, facing, sp)
        } else {
            Unit::new(Place::Lost, facing, 0)
        };
        self.shed_mist(id);
        self.state.records.retain(|record| record.bearer != id);
        self.state.orders[id.index()].barrage = Barrage::Unordered;
        self.state
            .sequence
            .activation
            .take_if(|open| open.unit == id);
    }
}
