//! Tells events as an umpire would. The past tense suits both "Knights" and "Witch".

use sandtable_core::{
    Point, Report, prose,
    report::{Actor, Airing, Upshot},
    scene::{Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Battle,
    rules::{
        board::{Place, Unit},
        combat::{Attack, Blow, CASTING, Cure, Edge, Weapon},
        event::Event,
        geometry::{Arc, Stance, touches},
        morale::Test,
        movement::sixths,
        terrain::Terrain,
    },
};

/// A length in sixths of an inch: "7½″".
pub fn inches(sixths: i16) -> String {
    let fraction = ["", "⅙", "⅓", "½", "⅔", "⅚"][(sixths % 6) as usize];
    format!("{}{fraction}″", sixths / 6)
}

fn sum(test: Test) -> String {
    format!("{} + {} damage = {}", test.die, test.damage, test.total())
}

fn with_arrow(report: Report, unit: &Unit, from: Point) -> Report {
    if from == unit.stance.at {
        return report;
    }
    report.mark(Mark::Move {
        path: vec![from.into(), unit.stance.at.into()],
        ink: unit.side.into(),
    })
}

fn loss(unit: &Unit) -> Mark {
    Mark::Loss {
        at: unit.stance.at.into(),
        ink: unit.side.into(),
    }
}

fn flight(from: &Unit, to: &Unit, ink: Ink, hit: bool) -> Mark {
    let (from, to) = (from.stance.at.into(), to.stance.at.into());
    Mark::Shot { from, to, ink, hit }
}

impl Battle {
    fn actor(&self, unit: &Unit) -> Actor {
        let entry = self.roster.entry(unit.label);
        Actor::new(unit.side, self.roster.title(unit.label)).key(entry.hero || entry.general)
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let who = |unit: &Unit| self.roster.title(unit.label);
        let army = |side| self.roster.side_name(side);
        match event {
            Event::Deployment => Report::heading("The armies deploy in secret").under("BA-99"),
            Event::ArmyRolled {
                side,
                die,
                army: labels,
            } => {
                let names = prose::list(labels.iter().map(|&label| self.roster.name(label)), "and");
                Report::new(format!(
                    "{} rolled {die} for an army: {names}.",
                    army(*side)
                ))
                .under("BA-18")
            }
            Event::Placed { units, ready } => {
                let placed = (!units.is_empty())
                    .then(|| format!("Placed in secret: {}.", self.places(units)));
                let told = placed
                    .into_iter()
                    .chain(ready.then(|| "The army is ready.".to_owned()));
                let text = Some(prose::join(told, " ")).filter(|text| !text.is_empty());
                Report::new(text.unwrap_or("The units were already there.".into())).under("BA-99")
            }
            Event::Deployed { side, units } => {
                Report::new(format!("{} deployed {}.", army(*side), self.places(units)))
                    .under("BA-99")
            }
            Event::Turn { turn, side } => {
                Report::heading(self.caption(*turn, *side)).under("BA-20")
            }
            Event::Activations { side, die, limit } => Report::minor(format!(
                "{} rolled {die}, for {limit} activations.",
                army(*side)
            ))
            .under("BA-67"),
            Event::Turned { unit, enemy } => {
                Report::minor(format!("{} turned to face {}.", who(unit), who(enemy)))
                    .under("BA-38")
            }
            Event::Arrived(unit) => {
                Report::major(format!("{} arrived at {}.", who(unit), unit.stance.at))
                    .under("BA-39")
            }
            Event::Rolled { unit, die } => {
                let reach = inches(self.roster.entry(unit.label).troop.pace * sixths(*die));
                let rolled = die.map_or("set off".into(), |die| format!("rolled {die}"));
                Report::minor(format!(
                    "{} {rolled}, for a move of up to {reach}.",
                    who(unit)
                ))
                .under("BA-78")
            }
            Event::Moved { unit, from, die } => {
                let text = format!("{} {}.", self.rolling(unit, *die), self.going(unit, *from));
                with_arrow(Report::minor(text).under("BA-28"), unit, *from)
                    .fact(self.actor(unit), Upshot::Moved)
            }
            Event::Charged {
                unit,
                from,
                die,
                target,
            } => {
                let arc = match target.stance.arc_of(unit.stance.at) {
                    Arc::Front => "head on".to_owned(),
                    arc => format!("in the {}", arc.name()),
                };
                let text = format!(
                    "{} charged {} {arc}.",
                    self.rolling(unit, *die),
                    who(target)
                );
                with_arrow(Report::new(text).under("BA-35"), unit, *from).gist(format!(
                    "{} charged {} {arc}",
                    who(unit),
                    who(target)
                ))
            }
            Event::FellShort {
                unit,
                from,
                die,
                target,
            } => {
                let (mover, going) = (self.rolling(unit, *die), self.going(unit, *from));
                let text = format!("{mover} could not reach {}, so {going}.", who(target));
                with_arrow(Report::new(text).under("BA-112"), unit, *from).gist(format!(
                    "{} could not reach {}",
                    who(unit),
                    who(target)
                ))
            }
            Event::Skipped(why) => {
                Report::minor(format!("Left out of the group's order: {}", why.reason))
                    .under("BA-113")
            }
            Event::Rallied {
                general,
                target,
                rolled,
            } => {
                let whom = if general == target {
                    "its own ranks".into()
                } else {
                    who(target)
                };
                let left = self.left(target);
                Report::new(format!(
                    "{} rallied {whom}: {rolled} on a d3, back to {left}.",
                    who(general)
                ))
                .under("BA-73")
            }
            Event::Ordered { general, most } => {
                let units = prose::count(*most, "unit", "units");
                Report::new(format!(
                    "{} gave an order, and the d3 carried it to {units}.",
                    who(general)
                ))
                .under("BA-75")
            }
            Event::OrderTested { unit, test } if test.passes() => {
                Report::minor(format!("{} heard the order: {}.", who(unit), sum(*test)))
                    .under("BA-75")
            }
            Event::OrderTested { unit, test } => {
                let text = format!(
                    "{} ignored the order: {}, over {}.",
                    who(unit),
                    sum(*test),
                    test.strength
                );
                Report::new(text).under("BA-75")
            }
            Event::Attacked {
                attacker,
                target,
                attack,
                blow,
            } => self.attack_report(attacker, target, *attack, *blow),
            Event::Healed {
                caster,
                target,
                cure,
            } => self.cure_report(caster, target, *cure),
            Event::Eliminated(unit) => Report::major(format!(
                "{} took {} damage in all, and fell.",
                who(unit),
                unit.damage
            ))
            .under("BA-15")
            .gist(format!("{} fell", who(unit)))
            .fact(self.actor(unit), Upshot::Lost)
            .mark(loss(unit)),
            Event::MoraleTested { unit, test } => {
                let (verb, than) = if test.passes() {
                    ("stood firm", "not over")
                } else {
                    ("broke", "over")
                };
                Report::minor(format!(
                    "{} {verb}: {}, {than} {}.",
                    who(unit),
                    sum(*test),
                    test.strength
                ))
                .under("BA-89")
            }
            Event::Routed { unit, from } => {
                let text = format!("{} routed to {}.", who(unit), unit.stance.at);
                with_arrow(Report::major(text).under("BA-91"), unit, *from)
                    .fact(self.actor(unit), Upshot::Shaken)
            }
            Event::Cornered(unit) => {
                Report::new(format!("{} had nowhere to run, and stayed.", who(unit))).under("BA-92")
            }
            Event::Fled(unit) => Report::major(format!("{} fled off the table.", who(unit)))
                .under("BA-92")
                .mark(loss(unit))
                .fact(self.actor(unit), Upshot::Lost),
            Event::Pursued {
                unit,
                from,
                router,
                test,
            } => {
                let (deed, than) = match (test.pursues(), touches(unit.stance.at, router.stance.at))
                {
                    (true, true) => (format!("pursued and caught {}", who(router)), "under"),
                    (true, false) => (format!("pursued to {}", unit.stance.at), "under"),
                    (false, _) => (format!("let {} go", who(router)), "not under"),
                };
                let text = format!(
                    "{} {deed}: {}, {than} {}.",
                    who(unit),
                    sum(*test),
                    test.strength
                );
                with_arrow(Report::new(text).under("BA-93"), unit, *from)
                    .gist(format!("{} {deed}", who(unit)))
            }
            Event::ArmyTested {
                side,
                die,
                left,
                holds,
            } => {
                let (whose, left) = (
                    prose::possessive(army(*side)),
                    prose::count(*left, "unit", "units"),
                );
                let result = if *holds { "fought on" } else { "conceded" };
                Report::major(format!(
                    "{whose} army wavered with {left} left, rolled {die} and {result}."
                ))
                .under("BA-96")
            }
            Event::Scored { side, scores } => {
                let (ours, theirs) = (scores[*side], scores[side.enemy()]);
                let (place, enemy) = (self.objective_name(), army(side.enemy()));
                let text = format!(
                    "{0} held {place} and scored: {0} {ours}, {enemy} {theirs}.",
                    army(*side)
                );
                Report::major(text)
                    .under("BA-105")
                    .fact(Actor::new(*side, army(*side)), Upshot::Gained)
            }
            Event::Joined(unit) => {
                Report::major(format!("The umpire added {}.", who(unit))).aired(Airing::Always)
            }
            Event::Overruled(unit) => Report::major(match unit.place {
                Place::Lost => format!("The umpire removed {}.", who(unit)),
                Place::Waiting => format!("The umpire set {} to {}.", who(unit), self.left(unit)),
                Place::Table => format!(
                    "The umpire set {} at {}, with {}.",
                    who(unit),
                    unit.stance.at,
                    self.left(unit)
                ),
            })
            .aired(Airing::Always),
        }
    }

    /// "9/15".
    pub(crate) fn left(&self, unit: &Unit) -> String {
        let strength = self.roster.entry(unit.label).troop.strength;
        format!("{}/{strength}", strength.saturating_sub(unit.damage))
    }

    fn places(&self, units: &[Unit]) -> String {
        let places = units
            .iter()
            .map(|unit| format!("{} at {}", self.roster.name(unit.label), unit.stance.at));
        match units {
            [] => "nothing yet".to_owned(),
            _ => prose::clip(&prose::list(places, "and"), 540),
        }
    }

    /// The start of a sentence about a move: "Red Knights rolled 5 and".
    fn rolling(&self, unit: &Unit, die: Option<u8>) -> String {
        let name = self.roster.title(unit.label);
        match die {
            Some(die) => format!("{name} rolled {die} and"),
            None => name,
        }
    }

    fn going(&self, unit: &Unit, from: Point) -> String {
        let Stance { at, facing } = unit.stance;
        let place = match self.field.terrain[at] {
            _ if at == from => format!("stayed at {at}"),
            Terrain::Open => format!("moved to {at}"),
            terrain => format!("moved to the {} at {at}", terrain.name()),
        };
        format!("{place}, facing {}", facing.name())
    }

    fn attack_report(&self, attacker: &Unit, target: &Unit, attack: Attack, blow: Blow) -> Report {
        let (ours, theirs) = (
            self.roster.title(attacker.label),
            self.roster.title(target.label),
        );
        let hit = blow.damage > 0;
        let (deed, clause, mark) = match attack.weapon {
            Weapon::Melee => {
                let (from, to) = (attacker.stance.at.into(), target.stance.at.into());
                ("struck", "BA-43", Mark::Clash { from, to })
            }
            Weapon::Missile => (
                "shot at",
                "BA-40",
                flight(attacker, target, attacker.side.into(), hit),
            ),
            Weapon::Spell => (
                "cast at",
                "BA-58",
                flight(attacker, target, Ink::Magic, hit),
            ),
        };

        let (working, result) = match blow.kept {
            None => (format!("needed {CASTING}"), "the spell fizzled".to_owned()),
            Some(die) if hit => {
                let result = format!("{} damage, leaving {}", blow.damage, self.left(target));
                (working(attack, die, blow.dropped), result)
            }
            Some(die) => (working(attack, die, blow.dropped), "no damage".to_owned()),
        };
        let casting = blow
            .casting
            .map_or(String::new(), |die| format!(" on a {die}"));
        let text = format!("{ours} {deed} {theirs}{casting}: {result} ({working}).");

        let dice = [
            (blow.casting, blow.kept.is_some()),
            (blow.kept, true),
            (blow.dropped, false),
        ];
        let item = |(die, counts): (Option<u8>, bool)| {
            Some(Item {
                face: Face::Die(die?),
                counts,
            })
        };
        let strip = Strip {
            title: format!("{ours} {deed} {theirs}"),
            rows: vec![Row {
                ink: attacker.side.into(),
                icon: Some(self.roster.entry(attacker.label).troop.icon),
                label: self.roster.name(attacker.label),
                items: dice.into_iter().filter_map(item).collect(),
                note: factors(attack, blow),
            }],
            footer: format!("{}: {result}", self.roster.name(target.label)),
        };
        let upshot = if hit {
            Upshot::Hurt(blow.damage)
        } else {
            Upshot::Missed
        };
        Report::new(text)
            .under(clause)
            .mark(mark)
            .strip(strip)
            .gist(format!("{ours} {deed} {theirs}: {result}"))
            .deed(self.actor(attacker), upshot, self.actor(target))
    }

    fn cure_report(&self, caster: &Unit, target: &Unit, cure: Cure) -> Report {
        let (ours, theirs, die) = (
            self.roster.title(caster.label),
            self.roster.title(target.label),
            cure.casting,
        );
        let report = Report::new(match cure.healed {
            Some(healed) => format!(
                "{ours} healed {theirs} on a {die}: {healed} damage gone, back to {}.",
                self.left(target)
            ),
            None => format!(
                "{ours} tried to heal {theirs} on a {die}: the spell fizzled (needed {CASTING})."
            ),
        });
        let mark = flight(caster, target, Ink::Magic, cure.healed.is_some());
        report.under("BA-60").mark(mark)
    }
}

/// An attack's sum in words: "rolled 5 + 2, doubled in the rear, halved by armour".
fn working(attack: Attack, die: u8, dropped: Option<u8>) -> String {
    let dice = match (attack.edge, dropped) {
        (Some(Edge::Advantage(why)), Some(other)) => {
            format!("{why}, so the better of {die} and {other}: ")
        }
        (Some(Edge::Disadvantage(why)), Some(other)) => {
            format!("{why}, so the worse of {other} and {die}: ")
        }
        _ => "rolled ".to_owned(),
    };
    let parts = [
        Some(format!("{dice}{die}{}", prose::term(attack.modifier))),
        (attack.arc != Arc::Front).then(|| format!("doubled in the {}", attack.arc.name())),
        attack.armour.then(|| "halved by armour".to_owned()),
        attack.cover.map(|cover| format!("halved by the {cover}")),
    ];
    prose::join(parts.into_iter().flatten(), ", ")
}

/// An attack's sum in figures: "(5 + 2) × 2 ÷ 2 = 7".
fn factors(attack: Attack, blow: Blow) -> String {
    let Some(die) = blow.kept else {
        return format!("needs {CASTING}");
    };
    let factors = [
        (attack.arc != Arc::Front, " × 2"),
        (attack.armour, " ÷ 2"),
        (attack.cover.is_some(), " ÷ 2"),
    ];
    let factors: String = factors
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, factor)| *factor)
        .collect();
    match (prose::term(attack.modifier), factors.is_empty()) {
        (term, true) if term.is_empty() => die.to_string(),
        (term, false) if !term.is_empty() => format!("({die}{term}){factors} = {}", blow.damage),
        (term, _) => format!("{die}{term}{factors} = {}", blow.damage),
    }
}
