//! A unit's ratings and states in plain words. SI-74: all of them are public.

use sandtable_core::prose;

use crate::rules::{
    ATTACKER, DEFENDER,
    board::Position,
    missiles::RANGE,
    order::Declaration,
    unit::{Activity, Gear, Stance, Unit},
};

/// "hits on 4+", in the words of what is rolled for.
fn on(need: u8, does: &str, never: &str) -> String {
    match need {
        ..=6 => format!("{does} on a {need}+"),
        _ => never.to_owned(),
    }
}

impl Position<'_> {
    pub(super) fn card(self, unit: &Unit) -> Vec<String> {
        let troop = self.siege.troop(unit);
        let mut lines = vec![format!(
            "{} of {} left, in {}.",
            unit.models,
            prose::count(troop.models, "model", "models"),
            self.place_name(unit.at)
        )];
        lines.extend(self.state(unit));
        lines.extend(self.gear(unit));
        lines.extend(self.ratings(unit));
        lines
    }

    fn state(self, unit: &Unit) -> Vec<String> {
        let declared = self.board.declared.iter().find(|(id, _)| *id == unit.id);
        let doing = match (declared, unit.turn) {
            _ if unit.routed => Some(format!(
                "Routed: they take no orders, and any assault cuts them down. They may rally {}.",
                if unit.side == ATTACKER {
                    "in the field"
                } else {
                    "at the rally point"
                }
            )),
            (Some((_, Declaration::Assault { at, .. })), _) => {
                Some(format!("They assault {at} when this turn ends."))
            }
            (Some((_, Declaration::Batter { at })), _) => {
                Some(format!("They batter {at} when this turn ends."))
            }
            (None, Activity::Fresh) => None,
            (None, Activity::Idle) => Some("Idle this turn: they only fight back.".to_owned()),
            (None, _) => Some("They have had their order this turn.".to_owned()),
        };
        let footing = self.footing(unit);
        let cover = match unit.stance {
            Stance::FullCover => Some("In Full Cover: no missile can hit them, and they use none."),
            Stance::Up if footing.is_high() => {
                Some("Up on the masonry: bows are at −2 to hit them.")
            }
            Stance::Up => None,
        };
        doing.into_iter().chain(cover.map(str::to_owned)).collect()
    }

    fn gear(self, unit: &Unit) -> impl Iterator<Item = String> {
        let carried = unit.gear.map(|gear| ("They carry", gear));
        let placed = self.board.placed_at(unit.at);
        let placed = placed.map(|gear| ("They stand at", gear));
        carried.into_iter().chain(placed).map(|(how, gear)| {
            let uses = match gear {
                Gear::Ram => "it batters a gate, wall or tower with 4 dice, and each 5+ tells",
                Gear::Ladder => "it climbs a wall, but they fight with 3 dice at −1, against the defenders' 5 dice",
                Gear::SiegeTower => {
                    "it climbs a wall on equal terms. Bows are at −2 to hit them, and rocks from a wall cannot"
                }
            };
            format!("{how} a {}: {uses}.", gear.name())
        })
    }

    fn ratings(self, unit: &Unit) -> impl Iterator<Item = String> {
        let troop = self.siege.troop(unit);
        let hits = on(troop.shooting, "hit", "never hit");
        // SI-58, SI-59.
        let nerve = troop.morale + u8::from(unit.models * 2 < troop.models);
        let nerve = nerve - u8::from(unit.side == DEFENDER);
        let lines = [
            Some(format!("They move {}.", prose::count(unit.pace(), "cell", "cells"))),
            Some(format!(
                "In melee they {}. They {}.",
                on(troop.melee, "hit", "never hit"),
                on(troop.save, "shrug off a hit", "never shrug off a hit")
            )),
            troop.bows.then(|| format!(
                "Their bows reach {RANGE} cells and {hits}, at −1 after moving. Half the hits count."
            )),
            Some(format!(
                "From a wall or tower they drop rocks on anyone beneath, which {hits} and are saved at −2."
            )),
            Some(format!(
                "When beaten or badly shot up, they flee unless two dice make {nerve}, plus what they lost a melee by."
            )),
            troop.horde.then(|| {
                "Horde: on open ground, having more ranks of five counts 2 toward winning a melee, not 1.".to_owned()
            }),
            troop.rebellious.then(|| {
                "Rebellious: each turn, on a 1, they quarrel, lose a model and take no order.".to_owned()
            }),
        ];
        lines.into_iter().flatten()
    }
}
