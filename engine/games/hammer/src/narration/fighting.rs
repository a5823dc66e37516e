//! Shots, combats, spells and their results in an umpire's words.

use sandtable_core::{
    PieceId, Point, Report, prose,
    report::{Upshot, Weight},
    scene::{Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Hammer,
    rules::{
        dice::Sum,
        event::{Fate, Feat, Fight, Harm, Missile, Reaction, Told},
        troops::Spell,
    },
};

fn verdict(hits: bool) -> &'static str {
    if hits { "a hit" } else { "a miss" }
}

/// What a hit costs is told afterwards.
fn upshot(hits: bool) -> Upshot {
    if hits { Upshot::Hit } else { Upshot::Missed }
}

impl Hammer {
    fn row(&self, id: PieceId, items: Vec<Item>, note: String) -> Row {
        Row {
            ink: self[id].side.into(),
            icon: Some(self[id].icon),
            label: self[id].name.clone(),
            items,
            note,
        }
    }

    fn dice_row(&self, id: PieceId, sum: Sum) -> Row {
        let die = Item {
            face: Face::Die(sum.die),
            counts: sum.hits(),
        };
        let result = if sum.hits() { "hit" } else { "miss" };
        let note = format!(
            "{}{}: {result}",
            sum.die,
            prose::term(sum.modifiers.total())
        );
        self.row(id, vec![die], note)
    }

    /// Anything thrown from one area at another. `deed` says what the unit did.
    fn missile(
        &self,
        id: PieceId,
        deed: &str,
        [from, to]: [Point; 2],
        sum: Sum,
        ink: Ink,
    ) -> Report {
        let title = format!("{} {deed}", self.who(id));
        Report::new(format!("{title}: {sum}, {}.", verdict(sum.hits())))
            .gist(format!("{title}: {}", verdict(sum.hits())))
            .mark(Mark::Shot {
                from: from.into(),
                to: to.into(),
                ink,
                hit: sum.hits(),
            })
            .strip(Strip {
                title,
                rows: vec![self.dice_row(id, sum)],
                footer: String::new(),
            })
    }

    fn melee(
        &self,
        units: [PieceId; 2],
        areas: [Point; 2],
        rolls: [Option<Told>; 2],
        swoop: bool,
    ) -> Report {
        let title = format!(
            "{} {} {} at {}",
            self.who(units[0]),
            if swoop { "swooped on" } else { "attacked" },
            self.who(units[1]),
            areas[1]
        );
        let (mut text, mut rows) = (format!("{title}."), Vec::new());
        for ((part, id), roll) in ["Attack", "Defence"].into_iter().zip(units).zip(rolls) {
            match roll {
                Some(Told::Sum(sum)) => {
                    text += &format!(" {part}: {sum}, {}.", verdict(sum.hits()));
                    rows.push(self.dice_row(id, sum));
                }
                Some(Told::Result(hits)) => {
                    text += &format!(" {part}: {}, rolled in secret.", verdict(hits));
                    rows.push(self.row(id, Vec::new(), verdict(hits).to_owned()));
                }
                None => {}
            }
        }
        let hits = |part: usize| match rolls[part] {
            Some(Told::Sum(sum)) => sum.hits(),
            Some(Told::Result(hits)) => hits,
            None => false,
        };
        // A summary gives this gist only if no harm followed.
        let [attacker, defender] = units.map(|id| self.actor(id));
        let mut report =
            Report::new(text).deed(attacker.clone(), upshot(hits(0)), defender.clone());
        if hits(1) {
            report = report.deed(defender, Upshot::Hit, attacker);
        }
        report
            .gist(format!("{title}: no losses"))
            .under(if swoop { "HA-99" } else { "HA-31" })
            .mark(Mark::Clash {
                from: areas[0].into(),
                to: areas[1].into(),
            })
            .strip(Strip {
                title,
                rows,
                footer: String::new(),
            })
    }

    fn removal(&self, id: PieceId, at: Option<Point>, fate: Fate) -> Report {
        let (words, clause) = match fate {
            Fate::Destroyed => (": destroyed", "HA-12"),
            Fate::Killed => (": killed", "HA-44"),
            Fate::Trampled => (": trampled to death", "HA-50"),
            Fate::BlownUp => (" blew up", "HA-87"),
            Fate::BoltedOff => (" bolted off the field", "HA-49"),
            Fate::Crashed => (" ran headlong into an obstacle and died", "HA-52"),
            Fate::Fled => (" fled the battle", "HA-94"),
            Fate::Neglected => (" had no orders in the air, and fled", "HA-93"),
            Fate::Withdrew => (" withdrew from the battle", "HA-94"),
            Fate::Tired => (" could stay no longer, and withdrew", "HA-95"),
            Fate::Overruled => (" left the battle by the umpire's ruling", "HA-12"),
        };
        let mut report = Report::major(format!("{}{words}.", self.who(id))).under(clause);
        if matches!(fate, Fate::Destroyed | Fate::Killed) {
            report = report.gist(format!("{} fell", self.who(id)));
        }
        // A flier that has had its time is no loss.
        if !matches!(fate, Fate::Withdrew | Fate::Tired) {
            report = report.fact(self.actor(id), Upshot::Lost);
        }
        at.into_iter().fold(report, |report, at| {
            report.mark(Mark::Loss {
                at: at.into(),
                ink: self[id].side.into(),
            })
        })
    }

    fn effort(&self, id: PieceId, feat: Feat, die: u8, added: u8, sp: u8) -> Report {
        let (aim, success, failure, clause) = match feat {
            Feat::Energy(Spell::Fireball) => (
                "for energy",
                "the Fireball forms",
                "no more Fireballs this battle",
                "HA-80",
            ),
            Feat::Energy(_) => (
                "for energy",
                "the spell forms",
                "the spell fizzles",
                "HA-67",
            ),
            Feat::Save => (
                "to ward off death",
                "saved, and the loss to any unit with him is cancelled",
                "the ward fails",
                "HA-45",
            ),
            Feat::Control => ("for control", "the crew halt it", "it runs on", "HA-85"),
            Feat::Snatch => (
                "to snatch him up",
                "the talons close",
                "they miss him",
                "HA-114",
            ),
            Feat::Cling => (
                "to hold on",
                "he is carried aloft",
                "he drops back",
                "HA-114",
            ),
        };
        let succeeds = die + added < sp;
        let text = format!(
            "{} rolled {die}{} {aim}, needing under {sp}: {}.",
            self.who(id),
            prose::term(added),
            if succeeds { success } else { failure }
        );
        if succeeds && matches!(feat, Feat::Energy(_)) {
            Report::minor(text)
        } else {
            Report::new(text)
        }
        .under(clause)
    }

    pub(super) fn fight(&self, fight: &Fight) -> Report {
        let who = |id: PieceId| self.who(id);
        match *fight {
            Fight::Shot {
                unit,
                target,
                missile,
                from,
                to,
                sum,
            } => {
                let (verb, clause) = match missile {
                    Missile::Volley => ("shot at", "HA-28"),
                    Missile::Skyward => ("shot up at", "HA-112"),
                    Missile::Reaction => ("shot first at", "HA-103"),
                    Missile::Rider => ("shot from the saddle at", "HA-109"),
                    Missile::Breath => ("breathed fire at", "HA-101"),
                };
                let ink = if missile == Missile::Breath {
                    Ink::Harm
                } else {
                    self[unit].side.into()
                };
                self.missile(
                    unit,
                    &format!("{verb} {}", who(target)),
                    [from, to],
                    sum,
                    ink,
                )
                .under(clause)
                .deed(self.actor(unit), upshot(sum.hits()), self.actor(target))
            }
            Fight::Melee {
                units,
                areas,
                rolls,
                swoop,
            } => self.melee(units, areas, rolls, swoop),
            Fight::Reckoned(unit, sum) => {
                Report::minor(format!("In secret, {} rolled {sum}.", who(unit))).under("HA-133")
            }
            Fight::Bombarded {
                unit,
                from,
                at,
                sum,
                fire,
            } => {
                let (verb, ink) = if fire {
                    ("hurled Greek fire at", Ink::Harm)
                } else {
                    ("shot at", self[unit].side.into())
                };
                self.missile(unit, &format!("{verb} {at}"), [from, at], sum, ink)
                    .under("HA-58")
            }
            Fight::Malfunction(unit) => Report::major(format!(
                "{} malfunctioned, and will never shoot again.",
                who(unit)
            ))
            .under("HA-59"),
            Fight::Damaged { at, left: 0 } => Report::major(format!(
                "The {} at {at} collapsed into rubble.",
                self.terrain[at].name()
            ))
            .under("HA-62"),
            Fight::Damaged { at, left } => Report::new(format!(
                "The {} at {at} cracked, with {left} structure left.",
                self.terrain[at].name()
            ))
            .under("HA-62"),
            Fight::Ignited(at) => {
                Report::major(format!("The buildings at {at} caught fire.")).under("HA-65")
            }
            Fight::BurntOut(at) => {
                Report::new(format!("The fire at {at} burnt out, leaving rubble.")).under("HA-65")
            }

            Fight::Hit { unit, sum, result } => {
                let result = match result {
                    Reaction::Loss => "a loss",
                    Reaction::Retreat => "a retreat",
                    Reaction::Endure => "a wound",
                    Reaction::Stampede => "a wound and a stampede",
                };
                Report::minor(format!("{} rolled {sum} for the hit: {result}.", who(unit)))
                    .under("HA-37")
            }
            Fight::Cornered(unit) => Report::minor(format!(
                "{} did not give ground, and took a loss instead.",
                who(unit)
            ))
            .under("HA-37"),
            Fight::Wounded {
                unit,
                lost,
                left,
                harm,
                petrified,
            } => {
                let (cause, clause) = match harm {
                    Harm::Hit => ("", "HA-37"),
                    Harm::Fireball => (" to the blast", "HA-82"),
                    Harm::Fire => (" to the fire", "HA-65"),
                    Harm::Save => (" to the effort", "HA-45"),
                };
                let fear = if petrified {
                    ", and became petrified"
                } else {
                    ""
                };
                Report::new(format!(
                    "{} lost {lost} SP{cause} ({left} left){fear}.",
                    who(unit)
                ))
                .under(clause)
                .fact(self.actor(unit), Upshot::Hurt(lost))
            }
            Fight::Petrified(unit) => Report::new(format!("{} became petrified.", who(unit)))
                .under("HA-40")
                .fact(self.actor(unit), Upshot::Shaken),
            Fight::Removed { unit, at, fate } => self.removal(unit, at, fate),
            Fight::CasualtyTest {
                character,
                die,
                lone,
            } => {
                let result = match (die, lone) {
                    (6, _) => "a mortal blow",
                    (_, true) => "he lives",
                    (_, false) => "he lives, and the loss is cancelled",
                };
                Report::new(format!(
                    "Casualty test on {}: {die}, {result}.",
                    who(character)
                ))
                .under(if lone { "HA-47" } else { "HA-44" })
                // His death has a report of its own.
                .weighing(if die == 6 {
                    Weight::Minor
                } else {
                    Weight::Normal
                })
            }
            Fight::Nerve {
                unit,
                sum,
                passed,
                recovering,
            } => {
                let result = match (recovering, passed) {
                    (true, true) => "recovered",
                    (true, false) => "stayed petrified",
                    (false, true) => "stood firm",
                    (false, false) => "gave way to fear",
                };
                Report::new(format!(
                    "{} rolled {sum} for nerve, needing {}, and {result}.",
                    who(unit),
                    self[unit].quality.steady_on()
                ))
                .under("HA-43")
                .gist(format!("{} {result}", who(unit)))
            }
            Fight::Evasion { unit, die, evaded } => Report::new(format!(
                "{} rolled {die} and {} the hit.",
                who(unit),
                if evaded { "evaded" } else { "failed to evade" }
            ))
            .under("HA-96"),
            Fight::Effort {
                unit,
                feat,
                die,
                added,
                sp,
            } => self.effort(unit, feat, die, added, sp),

            Fight::Cast {
                mage,
                spell,
                target,
                from,
                to,
                sum,
            } => {
                let deed = format!("cast {} at {}", spell.name(), who(target));
                match sum {
                    Some(sum) => self
                        .missile(mage, &deed, [from, to], sum, Ink::Magic)
                        .under("HA-70")
                        .deed(self.actor(mage), upshot(sum.hits()), self.actor(target)),
                    None => Report::new(format!("{} {deed}.", who(mage)))
                        .under("HA-68")
                        .deed(self.actor(mage), Upshot::Hit, self.actor(target))
                        .mark(Mark::Shot {
                            from: from.into(),
                            to: to.into(),
                            ink: Ink::Magic,
                            hit: true,
                        }),
                }
            }
            Fight::Kindled(unit) => Report::major(format!(
                "{} caught fire, and will burn where it stands.",
                who(unit)
            ))
            .under("HA-84"),
            Fight::Cloud { at, die } => {
                let result = match die {
                    None => "thinned away".to_owned(),
                    Some(1) => "rolled 1 and vanished".to_owned(),
                    Some(die @ (2 | 3)) => format!("rolled {die} and will stay where it is"),
                    Some(die) => format!("rolled {die} and will cling to whoever is in it"),
                };
                Report::new(format!("The mist at {at} {result}.")).under("HA-71")
            }
            Fight::Wandered { unit, die } => Report::new(format!(
                "{} lost all bearings in the mist, and rolled {die}.",
                who(unit)
            ))
            .under("HA-73"),
            Fight::Terror { unit, target, at } => Report::new(format!(
                "The shadow of {} fell on {}.",
                who(unit),
                who(target)
            ))
            .under("HA-107")
            .mark(Mark::Ring {
                at: at.into(),
                radius: 0.55,
                ink: Ink::Magic,
            }),
        }
    }
}
