//! The Combat Phase: assaults, batterings and falling masonry.

use sandtable_core::Point;

use crate::rules::{
    dice::Handful,
    event::{Event, Fate},
    fortress::Kind,
    melee,
    morale::Cause,
    order::Declaration,
    play::Play,
    unit::Unit,
};

/// SI-55: a ram rolls 4 dice, or one for each model if fewer, and each 5+ removes one Strength.
pub fn ram(unit: &Unit) -> Handful {
    Handful {
        dice: unit.models.min(4),
        need: 5,
    }
}

impl Play<'_, '_> {
    /// SI-44: declarations are resolved in sequence, and none lasts into a later turn.
    pub fn combat_phase(&mut self) {
        for (id, declaration) in std::mem::take(&mut self.board.declared) {
            if self.board.is_over() {
                return;
            }
            let unit = self.board[id];
            match (self.hindrance(&unit, declaration), declaration) {
                (Some(why), _) => self.step.announce(Event::Lapsed {
                    unit,
                    declaration,
                    why,
                }),
                (None, Declaration::Assault { at, advance }) => self.assault(unit, at, advance),
                (None, Declaration::Batter { at }) => self.batter(unit, at),
            }
            self.settle();
        }
    }

    /// SI-44, SI-47, SI-55: why a declaration lapses, if it does.
    fn hindrance(&self, unit: &Unit, declaration: Declaration) -> Option<&'static str> {
        match declaration {
            _ if !unit.is_alive() => Some("they are wiped out"),
            _ if unit.routed => Some("they are routed"),
            Declaration::Assault { at, .. } if self.board.holds(at, unit.side) => {
                Some("a friend holds the cell")
            }
            Declaration::Assault { at, advance: false } if self.board.unit_at(at).is_none() => {
                Some("no enemy is there")
            }
            Declaration::Batter { at } if self.position().strength(at) == 0 => {
                Some("it is open already")
            }
            _ => None,
        }
    }

    fn assault(&mut self, unit: Unit, at: Point, advance: bool) {
        // SI-47: no dice are rolled against an empty cell or a routed enemy.
        match self.board.unit_at(at).copied() {
            None => {}
            Some(target) if target.routed => self.remove(target.id, Fate::Overrun),
            Some(target) => self.fight(unit, target),
        }

        // SI-54.
        let unit = self.board[unit.id];
        if advance && unit.is_steady() && self.board.unit_at(at).is_none() {
            let kind = self.position().kind(at);
            self.step.announce(Event::Advanced { unit, to: at, kind });
            self.come_to_rest(unit.id, at);
        }
    }

    fn fight(&mut self, assaulter: Unit, target: Unit) {
        let melee = self.position().melee(&assaulter, &target);
        let strikes = melee.fight(self.step.public());
        let removed = melee::removed(&strikes);
        self.step.announce(Event::Fought { melee, strikes });

        self.lose_models(target.id, removed[0]);
        self.lose_models(assaulter.id, removed[1]);
        if let Some((loser, margin)) = melee.score(removed).beaten() {
            self.test_morale(melee.units[loser].id, Cause::Beaten(margin));
        }
    }

    fn batter(&mut self, unit: Unit, at: Point) {
        let (kind, strength) = (self.position().kind(at), self.position().strength(at));
        let throw = ram(&unit).throw(&mut self.step.public().high_for(unit.side));
        let left = strength.saturating_sub(throw.successes);
        self.step.announce(Event::Battered {
            unit,
            at,
            kind,
            throw,
            left,
        });

        if left < strength {
            self.set_strength(at, left);
        }
        if left == 0 {
            self.step.announce(Event::Broken { at, kind });
            self.collapse(at, kind);
        }
    }

    /// SI-56, SI-57: a falling tower kills on 3+ and a wall on 5+. Breaking a gate harms nobody.
    fn collapse(&mut self, at: Point, kind: Kind) {
        let need = match kind {
            Kind::Tower => 3,
            Kind::Wall | Kind::PlainWall => 5,
            _ => return,
        };
        let Some(&unit) = self.board.unit_at(at) else {
            return;
        };

        let dice = unit.models;
        let throw = Handful { dice, need }.throw(&mut self.step.public().low_for(unit.side));
        let lost = throw.successes;
        self.step.announce(Event::Crushed { unit, throw });
        self.lose_models(unit.id, lost);
        if self.board[unit.id].is_steady() {
            self.test_morale(unit.id, Cause::Collapse);
        }
    }
}
