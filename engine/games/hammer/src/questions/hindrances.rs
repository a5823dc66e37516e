//! Why a unit lacks an option that its player would expect.

use sandtable_core::{Bar, PieceId};

use crate::rules::{
    magic::SPELL_RANGE,
    options::Staff,
    order::{Act, Target},
    state::Flag,
    troops::{Kind, Spell},
};

impl Staff<'_> {
    pub(super) fn hindrances(self, id: PieceId) -> Vec<String> {
        if self.view.sequence.active() != Some(self.side) {
            return Vec::new();
        }
        let (profile, board) = (&self.rules[id], self.board);
        let refusal = |act: Act| board.plan(self.view, id, &act).err();
        let mut lines = Vec::new();
        if profile.kind.is_artillery() && board.gunners(self.side).any(|it| it == id) {
            let bar = |target| board.aim(id, Target::Unit(target), false, true).err();
            lines.extend(self.missing_shot(id, "shot", profile.range, bar));
        }
        let Some(open) = self.activation(id) else {
            return lines;
        };

        if self.view.field[id].is(Flag::Petrified) {
            lines.extend(refusal(Act::Recover).map(|bar| no("recovery", bar)));
        }
        if profile.shoots() {
            let moving = false;
            let bar = |target| refusal(Act::Shoot { target, moving });
            lines.extend(self.missing_shot(id, "shot", profile.range, bar));
        }
        if profile.spells.contains(&Spell::Fireball) {
            lines.extend(match board.may_cast(id, Spell::Fireball) {
                Err(bar) => Some(no("Fireball", bar)),
                Ok(_) => self.missing_shot(id, "Fireball", SPELL_RANGE, |target| {
                    refusal(Act::Fireball(target))
                }),
            });
        }

        // Nobody expects a charge of those who never make one, until the enemy is upon them.
        let is_peaceful = profile.kind.is_artillery()
            || matches!(profile.kind, Kind::Commander | Kind::Mage | Kind::Spies);
        let reach = 1 + if is_peaceful { 0 } else { profile.pace };
        lines.extend(self.missing(id, "attack on", reach, |target| {
            let swoops = profile.kind.is_flier() && refusal(Act::Swoop(target)).is_none();
            refusal(Act::Attack { target, from: None }).filter(|_| !swoops)
        }));

        if open.flight.is_none() && !profile.kind.is_fixed() {
            match board.may_march(&open) {
                Err(bar) => lines.push(no("move", bar)),
                Ok(()) if self.destinations(id).is_empty() => {
                    lines.push("No move: it is hemmed in".to_owned());
                }
                Ok(()) => {
                    let left = board.companions(id).minus(open.escort);
                    lines.extend(left.iter().filter(|_| profile.kind.is_troops()).map(|it| {
                        let name = &self.rules[it].name;
                        format!("{name} cannot go along: he has had his activation")
                    }));
                }
            }
        }
        lines
    }

    /// The enemies within so many areas of a unit, the nearest first.
    fn within(self, id: PieceId, reach: u8) -> Vec<PieceId> {
        let Some(from) = self.board.spot(id) else {
            return Vec::new();
        };
        let targets = self.board.targets(self.side);
        let mut near: Vec<(u8, PieceId)> = targets
            .map(|(enemy, spot)| (self.rules.distance(from.at, spot.at), enemy))
            .filter(|&(gap, _)| gap <= reach)
            .collect();
        near.sort_unstable();
        near.into_iter().map(|(_, enemy)| enemy).collect()
    }

    /// Why the nearest enemy that looks to be within reach cannot be attacked.
    fn missing(
        self,
        id: PieceId,
        what: &str,
        reach: u8,
        bar: impl Fn(PieceId) -> Option<Bar>,
    ) -> Option<String> {
        self.within(id, reach).into_iter().find_map(|enemy| {
            let (bar, name) = (bar(enemy)?, &self.rules[enemy].name);
            Some(no(&format!("{what} {name}"), bar))
        })
    }

    fn missing_shot(
        self,
        id: PieceId,
        what: &str,
        range: u8,
        bar: impl Fn(PieceId) -> Option<Bar>,
    ) -> Option<String> {
        let seen = if self.rules.fog { " seen" } else { "" };
        match self.within(id, range).is_empty() {
            true => Some(format!(
                "No {what}: no{seen} enemy is within its range of {range}"
            )),
            false => self.missing(id, &format!("{what} at"), range, bar),
        }
    }
}

fn no(what: &str, bar: Bar) -> String {
    format!("No {what}: {}", bar.why())
}
