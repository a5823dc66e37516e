//! A unit's ratings and states in plain words. One that a switch has turned off is left out.

use sandtable_core::{PieceId, prose};

use crate::{
    narration::inches,
    rules::{
        combat::{Attack, CASTING},
        morale::SHAKEN,
        position::Position,
        troops::RANGE,
    },
};

/// "a die +2 (3 to 8 damage)".
fn dice(attack: Attack) -> String {
    let plain = Attack {
        armour: false,
        ..attack
    };
    let modifier = match attack.modifier {
        0 => String::new(),
        modifier => format!(" {modifier:+}").replace('-', "−"),
    };
    let (least, most) = (plain.damage(1), plain.damage(6));
    format!("a die{modifier} ({least} to {most} damage)")
}

impl Position<'_> {
    pub(super) fn card(self, id: PieceId) -> Vec<String> {
        [self.condition(id), self.ratings(id), self.traits(id)].concat()
    }

    fn condition(self, id: PieceId) -> Vec<String> {
        let (unit, strength) = (self.board[id], self.troop(id).strength);
        let mut lines = vec![match self.strength_left(id) {
            0 => "It has no strength left, and is gone when this turn ends.".to_owned(),
            left => format!("Strength {left} of {strength}. It fights at full effect down to 0."),
        }];
        if self.rules.on.unit_morale && (SHAKEN..strength - 1).contains(&unit.damage) {
            lines.push("Shaken: any more damage may rout it.".to_owned());
        }
        if !self.is_on_table(id) {
            lines.push(match &self.entry(id).arrival {
                Some(arrival) => format!("It may come on from turn {}.", arrival.turn),
                None => "It is not yet on the table.".to_owned(),
            });
            return lines;
        }

        lines.push(format!(
            "Faces {}. It attacks only into that quarter, and a strike on its flank or rear does double.",
            unit.stance.facing.name()
        ));
        if self.is_engaged(id) {
            let foes = self.opponents(id).map(|foe| self.name_to(unit.side, foe));
            let foes = prose::list(foes, "and");
            lines.push(format!("Locked in melee with {foes}: it can only strike."));
        } else if self.is_spent(id) {
            lines.push("It has acted this turn.".to_owned());
        }
        let terrain = self.terrain(id);
        if terrain.is_cover() {
            let name = terrain.name();
            lines.push(format!("In the {name}: it takes half damage."));
        } else if terrain.is_shelter() {
            lines.push("On a hill: it takes half damage from strikes from below.".to_owned());
        }
        lines
    }

    fn ratings(self, id: PieceId) -> Vec<String> {
        let (rules, label) = (self.rules, self.board[id].label);
        let pace = |die| inches(self.mover(id, die).movement);
        let mut lines = vec![
            match rules.on.variable_move {
                true => format!(
                    "Moves or charges about {}: a die makes it {} to {}.",
                    pace(None),
                    pace(Some(1)),
                    pace(Some(6))
                ),
                false => format!("Moves or charges {}.", pace(None)),
            },
            format!("Strikes for {}.", dice(rules.plain_strike(label, label))),
        ];

        let range = rules.on.scaled(RANGE);
        lines.extend(rules.plain_shot(label, label).map(|shot| {
            let how = match self.troop(id).is_caster() {
                true => format!("casts on a {CASTING}+,"),
                false => "shoots".to_owned(),
            };
            format!(
                "If it has not moved, it {how} up to {range}″ for {}.",
                dice(shot)
            )
        }));
        if rules.on.healing && self.troop(id).is_caster() {
            lines.push("Its spell may instead heal 1 to 3 damage on a friend in sight.".to_owned());
        }
        lines
    }

    fn traits(self, id: PieceId) -> Vec<String> {
        let (on, entry, troop) = (&self.rules.on, self.entry(id), self.troop(id));
        let traits = [
            (troop.armoured, "Armoured: it takes half damage."),
            (
                entry.hero && on.heroes && on.advantage,
                "Hero: it attacks with the better of two dice, and is attacked with the worse.",
            ),
            (
                troop.heavy,
                "Heavy: it must stop at the edge of woods or rough ground, going in or out.",
            ),
            (
                troop.skirmishers,
                "Skirmishers: it passes through friends, and they through it.",
            ),
            (!entry.enters_woods, "It cannot enter woods."),
            (
                troop.pursuer && on.pursuit && on.unit_morale,
                "Pursuer: unless badly hurt, it chases an enemy that routs from it.",
            ),
            (
                self.is_runner(id),
                "Its side wins if it reaches the objective, and loses if it falls.",
            ),
        ];
        let held = traits.into_iter().filter(|&(holds, _)| holds);
        let mut lines: Vec<String> = held.map(|(_, words)| words.to_owned()).collect();

        let commands = [
            on.general_rally.then_some("rally 1 to 3 damage off a unit"),
            on.general_orders
                .then_some("give up to 3 friends an extra move"),
        ];
        let commands = prose::list(commands.into_iter().flatten(), "or");
        if entry.general && !commands.is_empty() {
            let range = on.scaled(RANGE);
            lines.push(format!(
                "General: each turn it may also {commands}, within {range}″."
            ));
        }
        lines
    }
}
