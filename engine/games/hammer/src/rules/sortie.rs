//! Checks what an activated flier is told to do, and works out the flight that does it.

use sandtable_core::{
    Bar, PieceId, Point,
    refusal::{Ruled, require},
};

use crate::rules::{
    board::{Board, Spot},
    flight::{
        Flight, Height,
        Manoeuvre::{self, Ahead, Hold, Land, TakeOff, Turn},
    },
    order::{Act, Action, Deed},
    state::{Activation, Done, Flag},
    troops::Kind,
};

/// HA-119.
pub const SEARCH_RANGE: u8 = 2;

const TOO_FAR: Bar = Bar(
    "HA-90",
    "it has too few points left to get into position for that. Fly closer first.",
);

impl Board<'_> {
    pub fn plan_sortie(
        self,
        mut action: Action,
        start: Flight,
        act: &Act,
        has_record: bool,
    ) -> Ruled<Action> {
        let (activation, rules) = (&action.activation, self.rules);
        let id = activation.unit;
        let exactly = |manoeuvres: Vec<Manoeuvre>, reason| {
            let end = self
                .fly(id, start, &manoeuvres)
                .filter(|end| end.height != Height::Away);
            end.map(|_| (manoeuvres, None)).ok_or(Bar("HA-92", reason))
        };
        let until = |near: &dyn Fn(Point) -> bool,
                     endings: &[&[Manoeuvre]],
                     serves: &dyn Fn(&Flight) -> bool| {
            self.fly_until(id, start, near, endings, serves)
                .ok_or(TOO_FAR)
        };

        (action.flight, action.deed) = match *act {
            Act::Face(dir) => {
                self.is_edge(dir)?;
                exactly(
                    vec![Turn(dir)],
                    "it must be on the board, facing another way, with the points to turn and then fly.",
                )?
            }
            Act::Ahead(areas) => {
                require(areas > 0, "HA-92", "say how many areas to fly, from 1 up.")?;
                let reason = "it must be in the air, have the points, and stop on the board in an area with no other flier.";
                exactly(vec![Ahead; areas.into()], reason)?
            }
            Act::Hold => exactly(
                vec![Hold],
                "it must be in the air, with 2 points to hover, or as many as an area has sides to circle.",
            )?,
            Act::TakeOff => exactly(
                vec![TakeOff],
                "it must be on the ground with the points to fly, and no flier overhead.",
            )?,
            Act::Move {
                to,
                ref via,
                facing,
                without,
            } => {
                require(
                    via.is_empty() && without.is_empty(),
                    "HA-92",
                    "a flier takes no via or without. Steer it with ahead and face.",
                )?;
                require(
                    self.field[id].at() != Some(to),
                    "HA-92",
                    "it is there already. Try hover, circle or face.",
                )?;
                require(
                    self.has_airspace(id, to),
                    "HA-91",
                    "it cannot stop in another flier's area.",
                )?;
                facing.map_or(Ok(()), |dir| self.is_edge(dir))?;
                (
                    until(&|at| at == to, &[&[]], &|end| {
                        facing.is_none_or(|dir| dir == end.facing)
                    })?,
                    None,
                )
            }
            Act::Land(area) => {
                let area = area
                    .or(self.field[id].at())
                    .ok_or(Bar("HA-94", "it is in reserve. Say where it is to land."))?;
                require(
                    self.field[id].ground() != Some(area),
                    "HA-106",
                    "it has landed there already.",
                )?;
                require(
                    self.may_land(id, area),
                    "HA-106",
                    "it cannot land on a unit, river, woods, wall, gate or fire.",
                )?;
                (until(&|at| at == area, &[&[Land]], &|_| true)?, None)
            }
            Act::Withdraw => {
                require(
                    start.height != Height::Reserve,
                    "HA-94",
                    "it is still in reserve.",
                )?;
                (
                    until(&|_| true, &[&[Ahead]], &|end| end.height == Height::Away)?,
                    None,
                )
            }
            Act::Search(area) => {
                require(
                    self.may_search(id),
                    "HA-119",
                    "only Spies and characters who ride a flier can search.",
                )?;
                require(
                    !has_record,
                    "HA-120",
                    "it must deliver its record first. Use report.",
                )?;
                let near = |at| rules.distance(at, area) <= SEARCH_RANGE;
                (
                    until(&near, &[&[], &[Hold]], &|end| end.held)?,
                    Some(Deed::Search(area)),
                )
            }
            Act::Report => {
                require(
                    has_record,
                    "HA-120",
                    "it has no record to deliver. Search first.",
                )?;
                let near = |at| {
                    self.grounded(rules[id].side)
                        .any(|(_, friend)| rules.distance(at, friend) <= 1)
                };
                let delivers = |end: &Flight| *end != start && self.delivers(id, end);
                (until(&near, &[&[Hold], &[Land]], &delivers)?, None)
            }
            Act::Rescue(character) => (
                self.plan_rescue(activation, start, character)?,
                Some(Deed::Rescue(character)),
            ),
            Act::Advance | Act::Recover | Act::Fireball(_) => {
                return Err(Bar(
                    "HA-93",
                    "a flier never advances and is never petrified.",
                ));
            }
            Act::Shoot { target, .. }
            | Act::Attack { target, .. }
            | Act::Swoop(target)
            | Act::Breathe(target)
            | Act::Terrify(target) => {
                let at = self.field[target].at();
                let (flight, deed) =
                    self.plan_strike(activation, start, act, target, |reach, endings, serves| {
                        let near = |area| at.is_some_and(|at| rules.distance(area, at) <= reach);
                        self.fly_until(id, start, near, endings, serves)
                    })?;
                (flight, Some(deed))
            }
        };
        Ok(action)
    }

    /// HA-119 and HA-121.
    pub fn may_search(self, id: PieceId) -> bool {
        self.rules[id].kind == Kind::Spies
            || self.rules[id].kind.is_mount() && self.passenger(id).is_some()
    }

    /// HA-120, HA-121 and HA-122: whether a searcher who has just held position or landed delivers.
    pub fn delivers(self, id: PieceId, flight: &Flight) -> bool {
        let has_landed = flight.height == Height::Ground;
        let receives = |(friend, at): (PieceId, Point)| match self.rules[id].kind {
            Kind::Spies => at == flight.at && self.rules[friend].kind.is_character(),
            _ => friend != id && self.rules.distance(at, flight.at) == u8::from(has_landed),
        };
        (flight.held || has_landed) && self.grounded(self.rules[id].side).any(receives)
    }

    /// HA-114 and HA-116.
    fn plan_rescue(
        self,
        activation: &Activation,
        start: Flight,
        character: PieceId,
    ) -> Ruled<Vec<Manoeuvre>> {
        let (id, rules) = (activation.unit, self.rules);
        require(
            rules[id].kind == Kind::GiantEagles,
            "HA-114",
            "only Giant Eagles can rescue.",
        )?;
        require(
            !self.is_laden(id) && !activation.done.has(Done::Snatched),
            "HA-116",
            "Eagles carry one character, and try once in an activation.",
        )?;
        let is_friend =
            rules[character].kind.is_character() && rules[character].side == rules[id].side;
        let area = self.field[character]
            .at()
            .filter(|_| is_friend)
            .ok_or(Bar("HA-116", "name one of your characters on the ground."))?;

        let has_passed =
            |end: &Flight| end.run >= 2 && end.wake[0] == Some(area) && end.is_airborne();
        self.fly_until(
            id,
            start,
            |at| rules.distance(at, area) <= 1,
            &[&[], &[Ahead], &[Ahead, Ahead]],
            has_passed,
        )
        .ok_or(TOO_FAR)
    }

    /// The flight to an attack of any kind. `find` looks for one that comes within so many areas of
    /// the target and closes with one of some endings, so as to pass a test.
    pub fn plan_strike(
        self,
        activation: &Activation,
        start: Flight,
        act: &Act,
        target: PieceId,
        find: impl Fn(u8, &[&[Manoeuvre]], &dyn Fn(&Flight) -> bool) -> Option<Vec<Manoeuvre>>,
    ) -> Ruled<(Vec<Manoeuvre>, Deed)> {
        let (id, rules) = (activation.unit, self.rules);
        let (profile, kind) = (&rules[id], rules[id].kind);
        require(kind != Kind::Spies, "HA-89", "Spies cannot attack.")?;
        require(
            !self.is_laden(id),
            "HA-116",
            "laden Eagles cannot attack. Land to set him down.",
        )?;
        let spot = self.quarry(id, target)?;
        let gap = |at| rules.distance(at, spot.at);
        let until = |reach: u8, endings: &[&[Manoeuvre]], serves: &dyn Fn(&Flight) -> bool| {
            require(
                start.height == Height::Reserve || gap(start.at) <= start.points + reach,
                TOO_FAR.0,
                TOO_FAR.1,
            )?;
            find(reach, endings, serves).ok_or(TOO_FAR)
        };
        let is_ahead = |end: &Flight| rules.grid.neighbour(end.at, end.facing) == spot.at;
        let has_flown = |end: &Flight| end.is_airborne() && end.flown;
        let bears = |end: &Flight, range: u8, beneath: bool| {
            end.is_airborne()
                && (rules.in_arc(id, end.at, end.facing, spot) || beneath && end.at == spot.at)
                && self.has_shot(Spot::air(end.at), spot, range).is_ok()
        };
        if matches!(act, Act::Attack { .. } | Act::Swoop(_)) {
            require(
                !self.is_exhausted(id),
                "HA-126",
                "an exhausted side cannot start close combat or swoop.",
            )?;
        }

        Ok(match *act {
            // HA-109 and HA-110.
            Act::Shoot { .. } => {
                let range = profile
                    .rider_range()
                    .ok_or(Bar("HA-109", "it has no rider with a bow or javelins."))?;
                require(
                    !self.field[id].is(Flag::Shot),
                    "HA-109",
                    "its rider has shot this turn.",
                )?;
                (
                    until(range, &[&[]], &|end| bears(end, range, true))?,
                    Deed::Shoot(target, self.air_shot_modifiers(spot)),
                )
            }
            // HA-101 and HA-102.
            Act::Breathe(_) => {
                require(
                    kind == Kind::Dragon,
                    "HA-101",
                    "only a Dragon can breathe fire.",
                )?;
                require(
                    !activation.done.has(Done::Breathed),
                    "HA-102",
                    "it has breathed this turn.",
                )?;
                let has_closed = |end: &Flight| {
                    end.run >= 2
                        && matches!(end.wake, [Some(last), Some(first)] if gap(end.at) < gap(last) && gap(last) < gap(first))
                };
                let serves = |end: &Flight| {
                    (spot.airborne || end.held || has_closed(end))
                        && bears(end, profile.range, end.held)
                };
                (
                    until(
                        profile.range + 2,
                        &[&[], &[Ahead], &[Ahead, Ahead], &[Hold]],
                        &serves,
                    )?,
                    Deed::Breathe(target),
                )
            }
            // HA-107 and HA-108.
            Act::Terrify(_) => {
                require(kind == Kind::Nazgul, "HA-107", "only a Nazgul can terrify.")?;
                require(
                    !activation.done.has(Done::Terrified),
                    "HA-108",
                    "it terrifies one enemy in an activation.",
                )?;
                require(
                    !spot.airborne && self.can_be_cowed(target),
                    "HA-107",
                    "the target must be a ground unit that can feel fear.",
                )?;
                let flight = match start.is_airborne() && activation.path.contains(&spot.at) {
                    true => Vec::new(),
                    false => until(1, &[&[], &[Hold], &[Ahead]], &|end| {
                        end.is_airborne()
                            && (end.at == spot.at
                                || end.wake[0] == Some(spot.at)
                                || end.held && gap(end.at) == 1)
                    })?,
                };
                (flight, Deed::Terrify(target))
            }
            // HA-99.
            Act::Swoop(_) => {
                require(
                    kind != Kind::Nazgul,
                    "HA-99",
                    "a Nazgul must land to fight. Use attack.",
                )?;
                require(
                    !spot.airborne,
                    "HA-99",
                    "a swoop is at a ground unit. Use attack against a flier.",
                )?;
                let serves = |end: &Flight| {
                    has_flown(end)
                        && (end.at == spot.at || kind == Kind::FlyingFighters && is_ahead(end))
                };
                (
                    until(1, &[&[], &[Ahead], &[Hold]], &serves)?,
                    Deed::Swoop(target),
                )
            }
            // HA-97 and HA-98, or else HA-105.
            _ => {
                let from = if let Act::Attack { from, .. } = *act {
                    from
                } else {
                    None
                };
                let is_beside =
                    |end: &Flight| gap(end.at) == 1 && from.is_none_or(|from| from == end.at);
                let flight = match spot.airborne {
                    true => until(1, &[&[], &[Hold]], &|end| {
                        has_flown(end) && is_beside(end) && (kind == Kind::Dragon || is_ahead(end))
                    })?,
                    false => until(1, &[&[], &[Land]], &|end| {
                        end.height == Height::Ground
                            && is_beside(end)
                            && self.standing(end.at).all(|other| other == id)
                    })?,
                };
                (flight, Deed::Melee(target))
            }
        })
    }
}
