//! Sets the armies out in secret (HA-132).

use sandtable_core::{
    BySide, Chance, Dir, PieceId, Point, Side,
    refusal::{Ruled, require},
};

use crate::{
    Hammer,
    rules::{
        board::Board,
        event::Event,
        play::Play,
        state::{Damage, Field, Place, Unit},
        troops::{Kind, Units},
    },
};

impl Hammer {
    pub(crate) fn empty_field(&self) -> Field {
        let unit = |id: PieceId| {
            let profile = &self[id];
            Unit::new(
                profile.mount.map_or(Place::Reserve, Place::Aboard),
                self.army(profile.side).home.opposite(),
                profile.sp,
            )
        };
        Field {
            turn: 0,
            units: self.starters().iter().map(unit).collect(),
            recruits: Units::default(),
            damage: Damage::new(),
            fires: Vec::new(),
            clouds: Vec::new(),
            rangings: Vec::new(),
            exhausted: BySide::default(),
        }
    }

    /// Sets a side out: sensibly and at random if given luck, or else in the standard way of HA-130.
    /// It fails with the first unit for which there is no room.
    pub(crate) fn deploy(
        &self,
        field: &mut Field,
        side: Side,
        mut chance: Option<&mut dyn Chance>,
    ) -> Result<(), PieceId> {
        let mut units: Vec<PieceId> = self.on(field).deployers(side).collect();
        units
            .iter()
            .for_each(|&id| field[id].place = Place::Reserve);
        if chance.is_some() {
            units.sort_by_key(|&id| (self[id].kind.is_character(), !self[id].kind.is_artillery()));
        }

        let facing = self.army(side.enemy()).home;
        for id in units {
            let board = self.on(field);
            let legal = self
                .army(side)
                .zone
                .iter()
                .copied()
                .filter(|&area| board.may_deploy(id, area).is_ok());
            let area = match &mut chance {
                None => legal
                    .filter(|&area| board.standing(area).next().is_none())
                    .min_by_key(|&area| self.depth(side.enemy(), area)),
                Some(chance) => {
                    let mut areas: Vec<Point> =
                        legal.filter(|&area| board.has_room(id, area)).collect();
                    chance.shuffle(&mut areas);
                    areas.sort_by_key(|&area| board.unfitness(id, area));
                    let choices = if self[id].kind.is_character() { 3 } else { 5 };
                    let is_close = |area: &Point| {
                        areas.first().is_some_and(|&best| {
                            board.unfitness(id, *area) <= board.unfitness(id, best) + 2
                        })
                    };
                    let good: Vec<Point> = areas
                        .iter()
                        .copied()
                        .take(choices)
                        .filter(is_close)
                        .collect();
                    chance.pick(&good).copied()
                }
            };
            (field[id].place, field[id].facing) = (Place::At(area.ok_or(id)?), facing);
        }
        Ok(())
    }

    pub(crate) fn deploy_at_random(&self, field: &mut Field, side: Side, chance: &mut dyn Chance) {
        // In a tight zone, luck may give away an area that a later unit needed.
        let before = field.units.clone();
        if self.deploy(field, side, Some(chance)).is_err() {
            field.units = before;
            self.deploy_as_standard(field, side);
        }
    }

    pub(crate) fn deploy_as_standard(&self, field: &mut Field, side: Side) {
        // Loading tried this, but an umpire may since have added more than it has room for.
        let before = field.units.clone();
        if self.deploy(field, side, None).is_err() {
            field.units = before;
        }
    }
}

impl<'a> Board<'a> {
    /// A side's units that begin on the board.
    pub fn deployers(self, side: Side) -> impl Iterator<Item = PieceId> + Clone + use<'a> {
        self.army(side).iter().filter(move |&id| {
            let profile = &self.rules[id];
            !profile.kind.is_flier() && profile.mount.is_none() && !self.field[id].is_gone()
        })
    }

    pub fn may_deploy(self, id: PieceId, area: Point) -> Ruled<()> {
        require(
            self.rules.army(self.rules[id].side).zone.contains(&area),
            "HA-128",
            "that is outside your deployment zone.",
        )?;
        require(
            self.may_enter(id, area, false),
            "HA-27",
            "it cannot stand in that terrain.",
        )
    }

    /// The unit that would have to change places with one put in this area.
    pub fn displaced(self, id: PieceId, area: Point) -> Option<PieceId> {
        self.body(area)
            .filter(|&other| other != id && !self.rules[id].kind.is_character())
    }

    pub fn may_place(self, id: PieceId, area: Point) -> Ruled<()> {
        let from = self.field[id].at();
        require(
            !self.field[id].is_gone(),
            "HA-128",
            "it is out of the battle.",
        )?;
        require(
            from.is_some(),
            "HA-94",
            "fliers and their riders start in reserve.",
        )?;
        self.may_deploy(id, area)?;
        let can_swap = self
            .displaced(id, area)
            .zip(from)
            .is_none_or(|(other, from)| self.may_deploy(other, from).is_ok());
        require(
            can_swap,
            "HA-23",
            "the unit in that area cannot change places with it. Move that one first.",
        )
    }

    /// How poor a place an area is for a unit to begin: lower is better.
    fn unfitness(self, id: PieceId, area: Point) -> i16 {
        let (rules, profile) = (self.rules, &self.rules[id]);
        let objective = rules
            .objectives
            .iter()
            .map(|&objective| rules.distance(objective, area))
            .min()
            .unwrap_or(0);
        let exposure = 2 * rules.depth(profile.side.enemy(), area) + i16::from(objective);
        let terrain = self.terrain(area);
        match profile.kind {
            kind if kind.is_character() => {
                let is_good_company = self.body(area).is_some_and(|unit| {
                    rules[unit].sp > 1
                        && !rules[unit].kind.is_creature()
                        && !rules[unit].kind.is_fixed()
                });
                exposure
                    + 20 * i16::from(!is_good_company)
                    + 6 * i16::from(!self.characters(area).is_empty())
            }
            Kind::Bombard | Kind::WarMachine => {
                exposure + 2 * i16::from(terrain.conceals()) - 2 * i16::from(terrain.is_high())
            }
            _ => exposure - i16::from(terrain.is_cover()),
        }
    }
}

impl Play<'_, '_> {
    pub fn deploy(&mut self, side: Side, standard: bool) {
        match standard {
            true => self.rules.deploy_as_standard(&mut self.state.field, side),
            false => self.rules.deploy_at_random(
                &mut self.state.field,
                side,
                self.step.secret(3 + side.0),
            ),
        }
        self.whisper(side, Event::Deployed(side));
    }

    pub fn place(&mut self, unit: PieceId, at: Point, facing: Dir) {
        let side = self.rules[unit].side;
        if let (Some(other), Some(from)) = (self.board().displaced(unit, at), self.unit(unit).at())
        {
            self.state.field[other].place = Place::At(from);
            self.whisper(
                side,
                Event::Placed {
                    unit: other,
                    at: from,
                    facing: self.unit(other).facing,
                },
            );
        }
        (self.state.field[unit].place, self.state.field[unit].facing) = (Place::At(at), facing);
        self.whisper(side, Event::Placed { unit, at, facing });
    }
}
