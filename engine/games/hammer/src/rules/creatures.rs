//! War Beasts and Monsters that stampede or are routed by fire.

use sandtable_core::{PieceId, Point, Side, favour::Want};

use crate::rules::{
    board::Board,
    dice::{Modifier, Modifiers},
    event::{Fate, Feat, Fight, Gait, Harm, Reaction},
    play::Play,
    state::Flag,
    terrain::Terrain,
    troops::{Kind, Profile, Units},
};

/// HA-49 and HA-51.
pub const BOLT: u8 = 3;

impl Profile {
    /// HA-48.
    pub fn stampede_modifiers(&self) -> Modifiers {
        Modifiers::default().with(Modifier::Monster, self.kind == Kind::Monster)
    }
}

impl Board<'_> {
    /// HA-52: whether an area destroys a creature that bolts into it.
    pub fn is_fatal(self, area: Point) -> bool {
        let terrain = self.terrain(area);
        terrain == Terrain::River || terrain.is_fortification() || self.is_burning(area)
    }
}

impl Play<'_, '_> {
    /// HA-48, HA-49 and HA-50.
    pub fn hit_creature(&mut self, id: PieceId) {
        let need = self.rules[id].quality.stampedes_on();
        let modifiers = self.rules[id].stampede_modifiers();
        let sum = self.roll_wanting(id, Some(Want::Low), modifiers, &[need]);
        let stampedes = sum.score() >= need && self.unit(id).sp > 1;
        self.tell(
            id,
            Fight::Hit {
                unit: id,
                sum,
                result: if stampedes {
                    Reaction::Stampede
                } else {
                    Reaction::Endure
                },
            },
        );
        self.wound(id, 1, Harm::Hit, false);
        if stampedes {
            self.state.field[id].facing = self.unit(id).facing.opposite();
            self.begin_bolting(id, Flag::Stampeding);
            self.bolt(id, 1);
        }
    }

    /// HA-51.
    pub fn rout(&mut self, id: PieceId) {
        (self.state.field[id].facing, self.state.field[id].tries) =
            (self.rules.army(self.rules[id].side).home, 0);
        self.begin_bolting(id, Flag::Routed);
        self.bolt(id, BOLT);
    }

    fn begin_bolting(&mut self, id: PieceId, how: Flag) {
        self.flag(id, how, true);
        self.flag(id, Flag::Bolted, true);
        self.flag(id, Flag::Petrified, false);
        self.state
            .sequence
            .activation
            .take_if(|open| open.unit == id);
    }

    /// HA-49, HA-85 and HA-86: the creatures that began to bolt in an earlier turn run on.
    pub fn bolt_all(&mut self, side: Side) {
        for id in self.board().army(side).iter() {
            let unit = self.unit(id);
            if !unit.is_bolting() || unit.is(Flag::Bolted) {
                continue;
            }
            if unit.is(Flag::Routed)
                && self.rules[id].kind == Kind::WarBeast
                && self.orders(id).control
            {
                self.state.field[id].tries += 1;
                if self.effort(id, Feat::Control, unit.tries) {
                    self.flag(id, Flag::Routed, false);
                    continue;
                }
            }
            self.bolt(id, BOLT);
        }
    }

    /// HA-50, HA-51 and HA-52: runs straight on, alone.
    fn bolt(&mut self, id: PieceId, areas: u8) {
        let Some(mut at) = self.unit(id).at() else {
            return;
        };
        let tramples = self.unit(id).is(Flag::Stampeding);
        let gait = if tramples { Gait::Stampede } else { Gait::Rout };
        let mut trail = self.trail(id);
        for step in 1.. {
            at = self.rules.grid.neighbour(at, self.unit(id).facing);
            if let Some(fate) = self.bolting_fate(at) {
                self.tell_move(id, Units::default(), gait, &trail);
                return self.remove(id, fate);
            }
            let met: Units = self.board().standing(at).collect();
            self.shift(id, Units::default(), at, &mut trail);
            if !met.is_empty() {
                self.tell_move(id, Units::default(), gait, &trail);
                met.iter().for_each(|other| {
                    if tramples {
                        self.remove(other, Fate::Trampled)
                    } else {
                        self.petrify(other)
                    }
                });
                trail = self.trail(id);
            }
            if step >= areas && (tramples || met.is_empty()) {
                break;
            }
        }
        self.tell_move(id, Units::default(), gait, &trail);
    }

    /// HA-52: what becomes of a creature whose next area is this, if it cannot enter.
    fn bolting_fate(&self, area: Point) -> Option<Fate> {
        if !self.rules.grid.contains(area) {
            return Some(Fate::BoltedOff);
        }
        self.board().is_fatal(area).then_some(Fate::Crashed)
    }
}
