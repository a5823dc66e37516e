//! Why a unit is not offered what a player would expect.

use sandtable_core::PieceId;

use crate::rules::{
    board::{Errand, Stage},
    hitch::{Hitch, Ruled},
    position::Position,
};

impl Position<'_> {
    pub(super) fn hindrances(self, id: PieceId) -> Vec<String> {
        let is_its_turn =
            self.board.stage != Stage::Deployment && self.board.active == self.side(id);
        if !is_its_turn || self.board.ending.is_some() {
            return Vec::new();
        }
        let line = |what: &str, hitch| format!("No {what}: {}.", self.reason(id, hitch).1);
        let errand = self.errand(id);

        let charge = match errand {
            Err(hitch) => Some(line("move", hitch)),
            Ok(Errand::Arrival) => Some(line("charge", Hitch::Arriving)),
            Ok(_) => {
                let mover = self.hopeful_mover(id);
                let hitch = self.chief_hitch(id, |enemy| mover.shortest_charge(enemy).map(drop));
                hitch.map(|hitch| line("charge", hitch))
            }
        };
        let shot = match self.can_loose(id) {
            Ok(()) => self.chief_hitch(id, |enemy| self.line_of_fire(id, enemy).map(drop)),
            Err(Hitch::Unarmed | Hitch::Absent(_)) => None,
            Err(Hitch::Busy(_)) if errand.is_ok() => Some(Hitch::HasMoved),
            Err(hitch) => Some(hitch).filter(|&hitch| errand != Err(hitch)),
        };
        let weapon = if self.troop(id).is_caster() {
            "spell"
        } else {
            "shot"
        };
        let shot = shot.map(|hitch| line(weapon, hitch));
        charge.into_iter().chain(shot).collect()
    }

    /// What stops an attack on the nearest enemy that is close enough to invite one. If every enemy
    /// is too far off, it is that.
    fn chief_hitch(self, id: PieceId, attack: impl Fn(PieceId) -> Ruled) -> Option<Hitch> {
        let mut enemies: Vec<PieceId> = self.enemies(id).collect();
        enemies.sort_by_key(|&enemy| self.at(id).d2(self.at(enemy)));
        let tries: Vec<Ruled> = enemies.into_iter().map(attack).collect();

        let is_far = |hitch: &Hitch| matches!(hitch, Hitch::OutOfReach(_) | Hitch::OutOfRange(_));
        let mut hitches = tries.iter().filter_map(|it| it.err());
        let nearest = hitches.clone().next();
        (hitches.find(|hitch| !is_far(hitch)))
            .or(nearest.filter(|_| tries.iter().all(Result::is_err)))
    }
}
