//! The legal orders worth offering, which menus and the computer player both choose among.

use sandtable_core::{PieceId, Point, Side};

use crate::{
    Hammer,
    rules::{
        board::Board,
        flight::Flight,
        magic::SPELL_RANGE,
        order::{Act, Action, Barrage, Order, Target},
        state::{Activation, Done, Flag},
        terrain::Terrain,
        troops::{Kind, Spell, Trait},
        view::View,
    },
};

/// A player's staff, who know what he knows and no more.
#[derive(Clone, Copy)]
pub struct Staff<'a> {
    pub rules: &'a Hammer,
    pub view: &'a View,
    pub board: Board<'a>,
    pub side: Side,
}

impl Hammer {
    pub(crate) fn advise<'a>(&'a self, view: &'a View) -> Option<Staff<'a>> {
        Some(Staff {
            rules: self,
            view,
            board: self.on(&view.field),
            side: view.side()?,
        })
    }
}

impl<'a> Staff<'a> {
    pub fn allows(self, order: &Order) -> bool {
        self.rules.plan(self.view, order).is_ok()
    }

    pub fn work_out(self, id: PieceId, act: Act) -> Option<(Act, Action)> {
        self.board
            .plan(self.view, id, &act)
            .ok()
            .map(|action| (act, action))
    }

    /// The unit whose activation is under way.
    pub fn acting(self) -> Option<PieceId> {
        self.view.sequence.activation.as_ref().map(|open| open.unit)
    }

    /// The units that could begin an activation.
    pub fn fresh(self) -> impl Iterator<Item = PieceId> + 'a {
        self.board
            .ready(self.side)
            .filter(move |_| self.view.sequence.left() > 0)
    }

    pub fn activation(self, id: PieceId) -> Option<Activation> {
        self.board
            .activation(&self.view.sequence, id)
            .ok()
            .filter(|open| !open.done.has(Done::Over))
    }

    pub fn flight(self, id: PieceId) -> Option<Flight> {
        self.activation(id)?.flight
    }

    /// The airborne fliers that will flee unless they are activated (HA-93).
    pub fn neglected(self) -> impl Iterator<Item = PieceId> + 'a {
        self.board
            .ready(self.side)
            .filter(move |&id| self.view.field[id].is(Flag::Airborne))
    }

    /// The ways in which a unit of its kind might attack an enemy.
    pub fn ways_to_strike(self, id: PieceId, target: PieceId) -> impl Iterator<Item = Act> {
        let (profile, kind) = (&self.rules[id], self.rules[id].kind);
        let is_aloft = self.view.field[target].is(Flag::Airborne);
        let ways = [
            (kind == Kind::Dragon, Act::Breathe(target)),
            (
                kind == Kind::Nazgul && !self.view.field[target].is(Flag::Petrified),
                Act::Terrify(target),
            ),
            (
                profile.shoots() || profile.rider_range().is_some(),
                Act::Shoot {
                    target,
                    moving: false,
                },
            ),
            (kind.is_flier() && !is_aloft, Act::Swoop(target)),
            (true, Act::Attack { target, from: None }),
        ];
        ways.into_iter()
            .filter_map(|(fits, act)| fits.then_some(act))
    }

    /// The Mages who could throw Fireballs in a unit's activation.
    pub fn throwers(self, id: PieceId) -> impl Iterator<Item = PieceId> + 'a {
        let is_host = self.acting() == Some(id) && self.rules[id].kind.is_troops();
        let company = self
            .board
            .companions(id)
            .iter()
            .filter(move |_| is_host)
            .chain([id])
            .chain(self.board.passenger(id));
        company.filter(move |&mage| self.board.may_cast(mage, Spell::Fireball).is_ok())
    }

    /// Everything that could be done in a unit's activation that rolls a die, and its advance.
    pub fn deeds(self, id: PieceId) -> Vec<(Order, Action)> {
        let mut acts = vec![(id, Act::Advance), (id, Act::Recover)];
        for (target, _) in self.board.targets(self.side) {
            acts.extend(self.throwers(id).map(|mage| (mage, Act::Fireball(target))));
            acts.extend(self.ways_to_strike(id, target).map(|act| (id, act)));
        }
        let legal = acts.into_iter().filter_map(|(unit, act)| {
            self.work_out(unit, act)
                .map(|(act, action)| (Order::Act(unit, act), action))
        });
        legal.collect()
    }

    /// Every area to which a unit could move or fly.
    pub fn destinations(self, id: PieceId) -> Vec<Point> {
        match (self.activation(id), self.view.field[id].at()) {
            (
                Some(Activation {
                    flight: Some(flight),
                    ..
                }),
                _,
            ) => self.board.flight_destinations(id, flight),
            (Some(open), Some(at)) if self.board.may_march(&open).is_ok() => {
                let moves = self.board.destinations(id, at);
                moves.into_iter().map(|(area, _)| area).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Where the enemy is nearest to an area: in sight, or last seen, or where he deployed.
    pub fn front(self, area: Point) -> Point {
        let nearest = |areas: &mut dyn Iterator<Item = Point>| {
            areas.min_by_key(|&other| self.rules.distance(area, other))
        };
        (self.board.nearest_foe(self.side, area))
            .or_else(|| nearest(&mut self.view.markers.iter().map(|(_, marker)| marker.at)))
            .or_else(|| nearest(&mut self.rules.army(self.side.enemy()).zone.iter().copied()))
            .unwrap_or(area)
    }

    /// The areas worth searching: objectives, and places in the enemy's half, that nobody watches.
    pub fn unknowns(self) -> impl Iterator<Item = Point> + 'a {
        let zone = &self.rules.army(self.side.enemy()).zone;
        let middle = Point::new(self.rules.grid.width / 2, self.rules.grid.height / 2);
        let areas = [self.front(middle), zone[zone.len() / 2], middle]
            .into_iter()
            .chain(self.rules.objectives.iter().copied());
        areas.filter(move |&area| self.rules.fog && !self.board.is_watched(self.side, area))
    }

    /// The barrage orders for a gun or Mage, each with where it is aimed and whether it would be
    /// legal as things stand. Enemies that are only a move away from its reach are included.
    pub fn salvos(self, id: PieceId) -> Vec<(Barrage, Point, bool)> {
        let (rules, board) = (self.rules, self.board);
        let Some(from) = board.spot(id) else {
            return Vec::new();
        };
        let is_gun = rules[id].kind.is_artillery();
        let reach = if is_gun { rules[id].range } else { SPELL_RANGE };
        let mut salvos = Vec::new();
        for (enemy, spot) in board
            .targets(self.side)
            .filter(|&(_, spot)| rules.distance(from.at, spot.at) <= reach + 3)
        {
            let target = Target::Unit(enemy);
            if is_gun && (!spot.airborne || rules[id].kind == Kind::WarMachine) {
                salvos.push((
                    Barrage::Shot(target),
                    spot.at,
                    board.aim(id, target, false, true).is_ok(),
                ));
            }
            for &spell in rules[id]
                .spells
                .iter()
                .filter(|&&spell| spell != Spell::Mist || !spot.airborne)
            {
                let is_clear = board.has_shot(from, spot, SPELL_RANGE).is_ok();
                salvos.push((Barrage::Cast(spell, vec![target]), spot.at, is_clear));
            }
        }

        for area in rules
            .grid
            .points()
            .filter(|&area| rules[id].kind.is_fixed() && rules.distance(from.at, area) <= reach)
        {
            let (terrain, target) = (board.terrain(area), Target::Area(area));
            let fire = terrain == Terrain::BuiltUp
                && rules[id].traits.has(Trait::GreekFire)
                && !board.is_burning(area);
            if (fire || terrain.is_fortification() && rules.walls != Some(self.side))
                && board.aim(id, target, fire, true).is_ok()
            {
                salvos.push((
                    if fire {
                        Barrage::GreekFire(target)
                    } else {
                        Barrage::Shot(target)
                    },
                    area,
                    true,
                ));
            }
        }
        salvos.retain(|(order, ..)| board.may_lodge(id, order).is_ok());
        salvos.sort_by_key(|&(_, at, is_clear)| (!is_clear, rules.distance(from.at, at)));
        salvos
    }
}
