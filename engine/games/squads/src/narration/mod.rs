//! Puts events into an umpire's words.

mod attacks;

use sandtable_core::{
    PieceId, Point, Report, Side, odds,
    prose::{self, possessive},
    report::{Actor, Airing, Upshot},
    scene::Mark,
};

use crate::{
    Squads,
    narration::attacks::faces,
    rules::{
        Method,
        area::inches,
        board::Stance,
        event::{Die, Event, Movement, Tenure, Test},
        order::{Question, Spot, Trigger},
    },
};

impl Squads {
    fn actor(&self, unit: PieceId) -> Actor {
        let piece = &self[unit];
        Actor::new(piece.side, &piece.name).key(piece.kind.character || piece.is_vehicle())
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let name = |side: Side| &self[side].name;
        let does = |unit: &PieceId, verb| self.does(*unit, verb);
        match event {
            Event::Deploying(side) => {
                Report::heading(format!("{} set-up", possessive(name(*side)))).under("SQ-79")
            }
            Event::Deployed(unit, at) => {
                Report::minor(format!("{} at {at}.", does(unit, "deploy"))).under("SQ-79")
            }
            Event::Appointed(unit) => Report::new(format!(
                "{} {}.",
                does(unit, "command"),
                name(self[*unit].side)
            ))
            .under("SQ-6"),
            Event::Turn { round, side } => {
                let side = possessive(name(*side));
                Report::heading(format!("Round {round} of {} · {side} turn", self.rounds))
                    .under("SQ-8")
            }
            Event::SmokeCleared(side) => {
                Report::minor(format!("{} smoke clears.", possessive(name(*side)))).under("SQ-38")
            }
            Event::Held(unit) => Report::minor(format!("{}.", does(unit, "hold"))).under("SQ-9"),
            Event::Watching(unit, trigger) => {
                let secret =
                    trigger.map(|trigger| format!(", secretly for {}", trigger.describe()));
                Report::new(format!(
                    "{} on overwatch{}.",
                    does(unit, "go"),
                    secret.unwrap_or_default()
                ))
                .under("SQ-40")
            }
            Event::WatchEnded(unit) => {
                Report::minor(format!("{} overwatch without firing.", does(unit, "leave")))
                    .under("SQ-43")
            }
            Event::Packs {
                unit,
                dice,
                second,
                harm,
            } => self.with_toll(self.packs_report(*unit, dice, second), None, harm),
            Event::Moved(movement) => self.movement_report(movement),
            Event::Lurched {
                unit,
                dir,
                steps,
                path,
            } => {
                let text = format!(
                    "{} {} out of control ({} {steps}), and stops on {}.",
                    does(unit, "lurch"),
                    dir.name(),
                    *dir as u8 + 1,
                    path[path.len() - 1]
                );
                self.along(Report::new(text).under("SQ-71"), *unit, path)
            }
            Event::Relieved(unit) => {
                Report::new(format!("{} has a new driver.", self[*unit].name)).under("SQ-72")
            }
            Event::Fired {
                volley,
                target,
                trigger,
            } => {
                let fire = format!("{} at {}", does(&volley.unit, "fire"), self[*target].name);
                match trigger {
                    // SQ-78: firing discloses the standing order.
                    Some(trigger) => {
                        let limits = (*trigger != Trigger::default())
                            .then(|| format!(" for {}", trigger.describe()));
                        let opening = format!(
                            "Overwatch{}! {fire} on {}",
                            limits.unwrap_or_default(),
                            volley.to
                        );
                        self.shooting_report(opening, volley, Some(*target))
                            .under("SQ-42")
                    }
                    None => self
                        .shooting_report(fire, volley, Some(*target))
                        .under("SQ-22"),
                }
            }
            Event::Lobbed {
                volley,
                shifted_from,
            } => {
                let weapon = self
                    .weapons(volley.unit)
                    .last()
                    .map(|weapon| weapon.name.to_lowercase());
                let aim = match shifted_from {
                    Some(aim) => format!("{aim}, shifted to {}", volley.to),
                    None => volley.to.to_string(),
                };
                let opening = format!(
                    "{} the {} at {aim}",
                    does(&volley.unit, "aim"),
                    weapon.unwrap_or_default()
                );
                self.shooting_report(opening, volley, None).under("SQ-33")
            }
            Event::Smoked(unit, at) => {
                Report::new(format!("{} smoke on {at}.", does(unit, "lay"))).under("SQ-37")
            }
            Event::Passed(unit) => {
                Report::minor(format!("{} fire.", does(unit, "hold"))).under("SQ-20")
            }
            Event::Forestalled(unit, why) => Report::new(format!(
                "After all that, {} cannot shoot as ordered: {}",
                self[*unit].name, why.1
            ))
            .under("SQ-43"),
            Event::Fought {
                duel,
                places,
                tally,
            } => self.duel_report(duel, *places, tally),
            Event::Tested(test) if test.is_passed() => {
                Report::minor(self.tested(test, "stand", " firm")).under("SQ-57")
            }
            Event::Tested(test) => Report::major(self.tested(test, "break", ""))
                .under("SQ-57")
                .gist(does(&test.unit, "break"))
                .fact(self.actor(test.unit), Upshot::Shaken),
            Event::Rallying(test) if test.is_passed() => {
                Report::new(self.tested(test, "rally", ""))
                    .under("SQ-61")
                    .gist(does(&test.unit, "rally"))
            }
            Event::Rallying(test) => Report::new(self.tested(test, "fail", " to rally"))
                .under("SQ-61")
                .gist(does(&test.unit, "fail") + " to rally"),
            Event::Withdrew(unit) => Report::new(format!(
                "{} from the fight, broken.",
                does(unit, "withdraw")
            ))
            .under("SQ-58"),
            Event::Retreated {
                unit,
                dice: [one, two],
                path,
            } => {
                let end = path
                    .last()
                    .map_or(", with nowhere to go".to_owned(), |end| {
                        format!(" to {end}")
                    });
                let text = format!(
                    "{} ({one} + {two} = {}\"){end}.",
                    does(unit, "retreat"),
                    one + two
                );
                self.along(Report::new(text).under("SQ-60"), *unit, path)
                    .fact(self.actor(*unit), Upshot::Moved)
            }
            Event::Fled(unit, gone) => Report {
                text: format!("{} the field.", does(unit, "flee")),
                gist: None,
                ..self.with_toll(Report::new("").under("SQ-61"), None, gone)
            },
            Event::Shifting(side, on) => {
                let will = if *on { "will" } else { "will not" };
                let side = possessive(name(*side));
                Report::minor(format!(
                    "Lobs {will} be shifted off {side} characters and specialists."
                ))
                .under("SQ-34")
            }
            Event::Measured {
                ends,
                points: [from, to],
                seen,
            } => {
                let [start, end] = ends.map(|end| match end {
                    Spot::Point(point) => point.to_string(),
                    Spot::Unit(unit) => self[unit].name.clone(),
                });
                let sight = if *seen { "clear" } else { "blocked" };
                let distance = inches(*from, *to);
                Report::new(format!(
                    "{start} to {end} is {distance:.2}\". Sight from {from} to {to} is {sight}."
                ))
                .under("SQ-4")
            }
            Event::Answered(question) => self.answer(*question),
            Event::Ruled(text) => Report::major(text).aired(Airing::Always),
            &Event::Objective(at, tenure) => self.objective_report(at, tenure).under("SQ-80"),
            Event::Scored([west, east]) => Report::major(format!(
                "Final score: {} {west}, {} {east}.",
                name(Side(0)),
                name(Side(1))
            ))
            .under("SQ-80")
            .aired(Airing::Never),
        }
    }

    fn objective_report(&self, at: Point, tenure: Tenure) -> Report {
        let (side, words) = match tenure {
            Tenure::Taken(side) => (side, "falls to"),
            Tenure::Contested(side) => (side, "is contested by"),
            Tenure::Lost(side) => (side, "is no longer held by"),
        };
        let name = &self[side].name;
        let text = format!("The {at} flag {words} {name}.");
        match tenure {
            Tenure::Lost(_) => Report::new(text),
            _ => Report::major(text).fact(Actor::new(side, name), Upshot::Gained),
        }
    }

    /// Draws a unit's path on a report.
    fn along(&self, report: Report, unit: PieceId, path: &[Point]) -> Report {
        if path.len() < 2 {
            return report;
        }
        report.mark(Mark::Move {
            path: path.iter().map(|&point| point.into()).collect(),
            ink: self[unit].side.into(),
        })
    }

    fn movement_report(&self, movement: &Movement) -> Report {
        let Movement {
            unit, stance, path, ..
        } = movement;
        let does = self.does(*unit, stance.verb());
        let end = path.last().map(|end| format!(" to {end}"));
        let out = if movement.alighted {
            " out of the transport"
        } else {
            ""
        };
        let report = match (movement.target, stance, end) {
            (Some(target), ..) => {
                let packs = if movement.jumped { " by jump pack" } else { "" };
                Report::new(format!("{does}{out} at {}{packs}.", self[target].name)).under("SQ-17")
            }
            (_, Stance::Press, _) => Report::minor(format!("{does} the fight.")).under("SQ-19"),
            (_, _, Some(end)) if movement.alighted => {
                Report::new(format!("{does}{out}{end}.")).under("SQ-63")
            }
            (_, _, Some(end)) => {
                Report::new(format!("{does} from {}{end}.", path[0])).under("SQ-11")
            }
            (_, _, None) => {
                Report::minor(format!("{does}, and nobody gets anywhere.")).under("SQ-11")
            }
        };
        let report = self.along(report, *unit, path);
        match movement.target {
            None if path.len() > 1 => report.fact(self.actor(*unit), Upshot::Moved),
            _ => report,
        }
    }

    fn packs_report(&self, unit: PieceId, dice: &[Die], second: &[Die]) -> Report {
        let packs = format!("{} crude packs ({})", self.does(unit, "light"), faces(dice));
        if second.is_empty() {
            return Report::minor(format!("{packs}: all work.")).under("SQ-14");
        }
        let failures = prose::count(second.len(), "malfunctions", "malfunction");
        Report::new(format!("{packs}: {failures} ({}).", faces(second))).under("SQ-15")
    }

    fn tested(&self, test: &Test, verb: &str, rest: &str) -> String {
        let Test {
            unit,
            dice: [one, two],
            nerve,
        } = *test;
        format!(
            "{}{rest}: {one} + {two} = {} against Nerve {nerve}.",
            self.does(unit, verb),
            one + two
        )
    }

    /// SQ-56: both methods, with no roll.
    fn answer(&self, question: Question) -> Report {
        let chances = |method| {
            let [higher, equal, lower] = self
                .duel_chances(method, question.fighters())
                .map(|chance| format!("{} ({chance})", odds::percent(&chance)));
            format!("higher {higher}, equal {equal}, lower {lower}")
        };
        let text = format!(
            "One figure of {}. Accelerated: {}. Classic: {}.",
            self.write_question(question, str::to_owned),
            chances(Method::Accelerated),
            chances(Method::Classic)
        );
        Report::new(text).under("SQ-56")
    }
}
