//! Checks what an activated ground unit is told to do.

use sandtable_core::{
    Bar, Dir, PieceId, Point, Side,
    refusal::{Ruled, require},
};

use crate::rules::{
    board::{Board, Spot},
    order::{Act, Action, Deed},
    set::Set,
    state::{Activation, Done, Flag, Place, Sequence},
    troops::{Kind, Spell, Units},
    view::View,
};

impl Board<'_> {
    /// Whether a unit could begin an activation, if its side has one to spare.
    pub fn is_ready(self, id: PieceId) -> Ruled<()> {
        let unit = &self.field[id];
        require(!unit.is_gone(), "HA-12", "it is out of the battle.")?;
        require(
            !matches!(unit.place, Place::Aboard(_)),
            "HA-110",
            "he goes where the flier goes. Give it the order.",
        )?;
        require(
            !unit.is_bolting(),
            "HA-52",
            "a bolting creature takes no orders.",
        )?;
        require(
            !unit.is(Flag::Activated),
            "HA-20",
            "it has had its activation this turn, or lost it to magic or mist. Pick another unit.",
        )
    }

    pub fn ready(self, side: Side) -> impl Iterator<Item = PieceId> {
        self.army(side)
            .iter()
            .filter(move |&id| self.is_ready(id).is_ok())
    }

    /// The unit's activation: the one under way, or a new one.
    pub fn activation(self, sequence: &Sequence, id: PieceId) -> Ruled<Activation> {
        if let Some(open) = sequence.activation.as_ref().filter(|open| open.unit == id) {
            return Ok(open.clone());
        }
        self.is_ready(id)?;
        require(
            sequence.left() > 0,
            "HA-16",
            "your activations are used up. End your turn.",
        )?;

        // HA-20: characters not yet activated may go along.
        let kind = self.rules[id].kind;
        let is_free = |&other: &PieceId| kind.is_troops() && !self.field[other].is(Flag::Activated);
        Ok(Activation {
            unit: id,
            escort: self.companions(id).iter().filter(is_free).collect(),
            done: Set::default(),
            vacated: None,
            flight: kind.is_flier().then(|| self.take_wing(id)),
            path: self.field[id]
                .at()
                .filter(|_| self.field[id].is(Flag::Airborne))
                .into_iter()
                .collect(),
        })
    }

    /// An enemy that an order of this unit may name.
    pub fn quarry(self, id: PieceId, target: PieceId) -> Ruled<Spot> {
        require(
            self.rules[target].side != self.rules[id].side,
            "HA-28",
            "the target must be an enemy.",
        )?;
        self.target(target).ok_or(match self.field[target].place {
            Place::At(_) | Place::Aboard(_) => Bar(
                "HA-11",
                "that target is with another unit. Aim at the unit.",
            ),
            _ => Bar(
                "HA-118",
                "that enemy is not to be seen on the board. Pick another.",
            ),
        })
    }

    pub fn plan(self, view: &View, id: PieceId, act: &Act) -> Ruled<Action> {
        if let Act::Fireball(target) = *act {
            return self.plan_fireball(&view.sequence, id, target);
        }
        let mut action = Action::of(self.activation(&view.sequence, id)?);
        require(
            !action.activation.done.has(Done::Over),
            "HA-19",
            "its activation is over. Pick another unit.",
        )?;
        if let Some(flight) = action.activation.flight {
            return self.plan_sortie(action, flight, act, view.bearers.has(id));
        }

        let at = self.field[id]
            .at()
            .ok_or(Bar("HA-12", "it is not on the board."))?;
        match *act {
            Act::Move {
                to,
                ref via,
                facing,
                without,
            } => self.plan_move(&mut action, at, to, via, facing, without)?,
            Act::Face(dir) => {
                require(
                    dir != self.field[id].facing,
                    "HA-25",
                    "it faces that way already.",
                )?;
                self.may_turn(&action.activation, at, dir)?;
                action.face = Some(dir);
            }
            Act::Shoot { target, moving } => self.plan_shot(&mut action, at, target, moving)?,
            Act::Attack { target, from } => self.plan_attack(&mut action, at, target, from)?,
            Act::Advance => {
                let vacated = action
                    .activation
                    .vacated
                    .filter(|&area| self.may_advance(id, area));
                let reason =
                    "it can advance only just after driving an enemy off without being hit.";
                action.deed = Some(Deed::Advance(vacated.ok_or(Bar("HA-36", reason))?));
            }
            Act::Recover => {
                self.may_recover(id, at)?;
                action.deed = Some(Deed::Recover);
            }
            _ => {
                return Err(Bar(
                    "HA-90",
                    "only a flier can do that. Try move, shoot or attack.",
                ));
            }
        }
        Ok(action)
    }

    pub fn may_march(self, activation: &Activation) -> Ruled<()> {
        require(
            !activation.done.has(Done::Marched),
            "HA-19",
            "it has made its move.",
        )?;
        require(
            !activation.done.has(Done::Fought),
            "HA-19",
            "it has fought, and can only advance.",
        )?;
        self.may_move(activation.unit)
    }

    fn plan_move(
        self,
        action: &mut Action,
        at: Point,
        to: Point,
        via: &[Point],
        facing: Option<Dir>,
        without: Units,
    ) -> Ruled<()> {
        let id = action.activation.unit;
        self.may_march(&action.activation)?;
        require(
            without.minus(self.companions(id)).is_empty(),
            "HA-20",
            "only a character in its area can be left behind.",
        )?;
        action.activation.escort = action.activation.escort.minus(without);

        let march = match via {
            [] => self.route(id, at, to)?,
            _ => self.walk(id, at, via.iter().copied().chain([to]).collect())?,
        };
        let (_, heading) = march.arrival(self, at);
        let facing = facing.unwrap_or_else(|| self.usual_facing(id, to, heading));
        self.is_edge(facing)?;
        self.may_face_after(id, to, heading, facing)?;
        (action.march, action.face) = (Some(march), Some(facing));
        Ok(())
    }

    pub fn is_edge(self, dir: Dir) -> Ruled<()> {
        let advice = match self.rules.is_hexed() {
            true => "a unit faces an edge: E, NE, NW, W, SW or SE.",
            false => "a unit faces an edge: N, E, S or W.",
        };
        require(self.rules.grid.edges().contains(&dir), "HA-1", advice)
    }

    /// HA-25: turning on the spot is free.
    fn may_turn(self, activation: &Activation, at: Point, dir: Dir) -> Ruled<()> {
        let (id, done) = (activation.unit, activation.done);
        if dir == self.field[id].facing {
            return Ok(());
        }
        self.is_edge(dir)?;
        require(
            !self.field[id].is(Flag::Petrified),
            "HA-43",
            "a petrified unit cannot turn.",
        )?;
        require(
            !done.has(Done::Fought) || done.has(Done::Advanced) && !done.has(Done::FoughtAgain),
            "HA-19",
            "it cannot turn after fighting.",
        )?;
        if done.has(Done::Marched) || done.has(Done::Advanced) {
            self.may_face_after(id, at, self.field[id].facing, dir)?;
        }
        Ok(())
    }

    /// HA-28. The unit turns to its target if it must and may.
    fn plan_shot(self, action: &mut Action, at: Point, target: PieceId, moving: bool) -> Ruled<()> {
        let (id, done) = (action.activation.unit, action.activation.done);
        let (profile, unit) = (&self.rules[id], &self.field[id]);
        require(
            !profile.kind.is_artillery(),
            "HA-53",
            "artillery shoots in the barrage. Use aim.",
        )?;
        require(
            profile.shoots(),
            "HA-28",
            "it has nothing to shoot with. Try attack.",
        )?;
        require(
            self.occupant(at) == Some(id),
            "HA-11",
            "a character with a unit does not fight separately.",
        )?;
        require(!unit.is(Flag::Shot), "HA-20", "it has shot this turn.")?;
        require(
            !done.has(Done::Fought),
            "HA-19",
            "it cannot shoot after close combat.",
        )?;
        require(
            !done.has(Done::Spent),
            "HA-20",
            "a shot costs 1 of its move, and it has none left.",
        )?;

        let spot = self.quarry(id, target)?;
        require(
            !spot.airborne || profile.shoots_upwards(),
            "HA-113",
            "only bows and javelins can shoot at a flier in the air.",
        )?;
        self.has_shot(Spot::ground(at), spot, profile.range)?;
        if !self.rules.in_arc(id, at, unit.facing, spot) {
            let best = self.rules.towards(at, spot.at, unit.facing);
            let serves = |&dir: &Dir| {
                self.rules.in_arc(id, at, dir, spot)
                    && self.may_turn(&action.activation, at, dir).is_ok()
            };
            let turn = [best]
                .iter()
                .chain(self.rules.grid.edges())
                .copied()
                .find(serves);
            action.face = Some(turn.ok_or(Bar(
                "HA-28",
                "the target is outside its arc, and it cannot turn that way now.",
            ))?);
        }
        action.deed = Some(Deed::Shoot(
            target,
            self.shot_modifiers(id, at, target, spot, !moving),
        ));
        Ok(())
    }

    pub fn has_shot(self, from: Spot, target: Spot, range: u8) -> Ruled<()> {
        require(
            self.rules.distance(from.at, target.at) <= range,
            "HA-9",
            "the target is out of range.",
        )?;
        require(
            self.sees(from, target),
            "HA-7",
            "terrain, troops or mist block its line of sight.",
        )
    }

    /// Whether a ground unit is fit to start close combat.
    pub fn may_attack(self, id: PieceId) -> Ruled<()> {
        let kind = self.rules[id].kind;
        require(
            !kind.is_artillery() && !matches!(kind, Kind::Commander | Kind::Mage),
            "HA-29",
            "artillery, Commanders and Mages never start close combat.",
        )?;
        require(
            !self.is_exhausted(id),
            "HA-126",
            "an exhausted side cannot start close combat.",
        )?;
        require(
            !self.field[id].is(Flag::Petrified),
            "HA-40",
            "a petrified unit cannot start close combat.",
        )
    }

    /// HA-31, with a charge first if the enemy is not yet adjacent.
    fn plan_attack(
        self,
        action: &mut Action,
        at: Point,
        target: PieceId,
        from: Option<Point>,
    ) -> Ruled<()> {
        let (id, done) = (action.activation.unit, action.activation.done);
        let kind = self.rules[id].kind;
        self.may_attack(id)?;
        require(
            !done.has(Done::ShotAdjacent),
            "HA-29",
            "it has shot at an adjacent enemy, so it cannot also attack.",
        )?;
        require(
            !done.has(Done::Fought) || done.has(Done::Advanced) && !done.has(Done::FoughtAgain),
            "HA-36",
            "it fights a second combat only after advancing, and never a third.",
        )?;
        let spot = self.quarry(id, target)?;
        require(
            !spot.airborne,
            "HA-31",
            "a flier in the air is out of reach. Shoot at it.",
        )?;
        action.deed = Some(Deed::Melee(target));

        let is_alone = |area| {
            !kind.is_character()
                || !self
                    .standing(area)
                    .any(|other| self.rules[other].kind.is_troops())
        };
        if let Some(dir) = self
            .rules
            .edge_to(at, spot.at)
            .filter(|_| from.is_none_or(|from| from == at))
        {
            require(
                is_alone(at),
                "HA-11",
                "a character with a unit does not fight separately. Attack with the unit.",
            )?;
            action.face = Some(dir);
            return self.may_turn(&action.activation, at, dir);
        }

        self.may_march(&action.activation)?;
        let charge = |area: Point| {
            let march = self.route(id, at, area).ok()?;
            let dir = self.rules.edge_to(area, spot.at)?;
            self.may_face_after(id, area, march.arrival(self, at).1, dir)
                .ok()?;
            Some((
                self.melee_modifiers(id, Spot::ground(area), target, false)[0].total(),
                march,
                dir,
            ))
        };
        let (_, march, dir) = (self.rules.grid.neighbours(spot.at))
            .filter(|&area| {
                from.is_none_or(|from| from == area) && is_alone(area) && !self.is_misty(area)
            })
            .filter_map(charge)
            .max_by_key(|(bonus, march, _)| (*bonus, march.spare))
            .ok_or(Bar(
                "HA-31",
                "it cannot reach an area from which to face that enemy. Move closer first.",
            ))?;
        (action.march, action.face) = (Some(march), Some(dir));
        Ok(())
    }

    /// HA-35 and HA-36.
    pub fn may_advance(self, id: PieceId, area: Point) -> bool {
        !self.rules[id].kind.is_flier()
            && !self.is_exhausted(id)
            && self.may_move(id).is_ok()
            && self.may_enter(id, area, true)
            && self.standing(area).next().is_none()
    }

    /// HA-42 and HA-43.
    pub fn may_recover(self, id: PieceId, at: Point) -> Ruled<()> {
        let unit = &self.field[id];
        require(unit.is(Flag::Petrified), "HA-42", "it is not petrified.")?;
        require(
            !unit.is(Flag::Burning),
            "HA-86",
            "a burning tree cannot recover.",
        )?;
        require(
            !self.is_engaged(self.rules[id].side, at),
            "HA-42",
            "it cannot recover with an enemy beside it.",
        )?;
        require(
            !unit.is(Flag::Shot),
            "HA-43",
            "it has shot this turn, so it cannot try to recover.",
        )
    }

    /// HA-79 and HA-81: at the end of the Mage's or his unit's activation, or in his mount's flight.
    fn plan_fireball(self, sequence: &Sequence, mage: PieceId, target: PieceId) -> Ruled<Action> {
        let (_, modifiers) = self.aim_spell(mage, Spell::Fireball, target)?;
        let with_unit = sequence
            .activation
            .as_ref()
            .map(|open| open.unit)
            .filter(|&unit| self.rules[unit].kind.is_troops() && self.companions(unit).has(mage));
        let activation = self.activation(
            sequence,
            self.rules[mage].mount.or(with_unit).unwrap_or(mage),
        )?;
        Ok(Action {
            deed: Some(Deed::Fireball {
                mage,
                target,
                modifiers,
            }),
            ..Action::of(activation)
        })
    }
}

impl Action {
    pub fn of(activation: Activation) -> Action {
        Action {
            activation,
            march: None,
            flight: Vec::new(),
            face: None,
            deed: None,
        }
    }
}
