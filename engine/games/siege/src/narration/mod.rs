//! Events in an umpire's words. The dice of attacks are told in `tally`.

pub mod tally;

use sandtable_core::{
    BySide, Point, Report, Side, prose,
    report::{Actor, Airing, Upshot},
    scene::{At, Ink, Mark},
};

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        event::{Deed, Event, Fate},
        fortress::Kind,
        order::Declaration,
        planning::Entry,
        unit::{Gear, Stance, Unit},
    },
};

impl Siege {
    fn actor(&self, unit: &Unit) -> Actor {
        Actor::new(unit.side, self.name(unit))
    }

    /// Notes that the attackers have a way in.
    fn opening(&self, report: Report) -> Report {
        let attackers = Actor::new(ATTACKER, self.side_name(ATTACKER));
        report.fact(attackers.key(true), Upshot::Gained)
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        match event {
            &Event::Began { stage, round } => Report::heading(self.caption(stage, round)),
            Event::Picked {
                side,
                option,
                breaches,
            } => Report::new(format!(
                "Your secret pick is {}.",
                self.pick_words(*side, *option, breaches)
            ))
            .under("SI-72"),
            Event::Committed(side) => {
                let whose = prose::possessive(self.side_name(*side));
                Report::minor(format!("{whose} secret pick is in.")).under("SI-12")
            }
            Event::PicksShown { picks, breaches } => self.picks_shown(*picks, breaches),
            Event::RallyChosen(at) => {
                Report::new(format!("Your secret rally point is {at}.")).under("SI-16")
            }
            Event::RallyShown(at) => {
                let whose = prose::possessive(self.side_name(DEFENDER));
                Report::major(format!("{whose} rally point is {at}.")).under("SI-73")
            }
            Event::Placed(unit) => {
                Report::minor(format!("{} deploy at {}.", self.name(unit), unit.at)).under("SI-14")
            }
            Event::Equipped(unit) => {
                let gear = unit.gear.map(|gear| format!("a {}", gear.name()));
                let gear = gear.as_deref().unwrap_or("nothing");
                Report::minor(format!("{} will carry {gear}.", self.name(unit))).under("SI-14")
            }
            Event::Stances(units, stance) => {
                let who = match units.as_slice() {
                    many if many.len() > 6 => format!("{} units", many.len()),
                    few => prose::list(few.iter().map(|unit| self.name(unit)), "and"),
                };
                Report::minor(format!("{who} {}.", stance_words(*stance))).under("SI-36")
            }
            Event::Deployed(side) => {
                let whose = prose::possessive(self.side_name(*side));
                Report::minor(format!("{whose} units are in position."))
            }
            Event::Preferred { unit, target } => {
                let target = target.map(|target| self.name(&target));
                let text = match target {
                    Some(target) => format!("will aim at {target} whenever they can"),
                    None => "will choose their own targets".to_owned(),
                };
                Report::new(format!("{} {text}.", self.name(unit))).under("SI-70")
            }
            Event::Temper {
                unit,
                die,
                quarrels,
            } => match (self.name(unit), quarrels) {
                (name, true) => Report::major(format!(
                    "{name} roll {die} and fight among themselves: 1 lost, and they are idle."
                ))
                .gist(format!(
                    "{name} fight among themselves, lose 1 and are idle"
                ))
                .fact(self.actor(unit), Upshot::Hurt(1)),
                (name, false) => Report::minor(format!(
                    "{name} are rebellious, but roll {die} and keep order."
                )),
            }
            .under("SI-20"),
            Event::Ordered(deed) => self.deed(deed),
            Event::Volley {
                shooter,
                target,
                missile,
                strike,
            } => self.volley_report(shooter, target, *missile, strike),
            Event::Fought { melee, strikes } => self.melee_report(melee, strikes),
            Event::Lapsed {
                unit,
                declaration,
                why,
            } => {
                let (what, clause) = match declaration {
                    Declaration::Assault { .. } => ("assault on", "SI-44"),
                    Declaration::Batter { .. } => ("battering of", "SI-55"),
                };
                let (name, at) = (self.name(unit), declaration.at());
                Report::new(format!("The {what} {at} by {name} lapses: {why}.")).under(clause)
            }
            Event::Advanced { unit, to, kind } => {
                let into = if kind.is_high() { "onto" } else { "into" };
                let (name, kind) = (self.name(unit), kind.name());
                Report::new(format!("{name} advance {into} the {kind} at {to}."))
                    .under("SI-54")
                    .mark(arrow(unit, &[*to]))
            }
            Event::Battered {
                unit,
                at,
                kind,
                throw,
                left,
            } => self.ram_report(unit, *at, *kind, throw, *left),
            Event::Broken { at, kind } => self.opening(match kind {
                Kind::Gate => Report::major(format!("The gate at {at} bursts open!")).under("SI-7"),
                _ => Report::major(format!(
                    "The {} at {at} collapses into a breach!",
                    kind.name()
                ))
                .under("SI-57"),
            }),
            Event::Crushed { unit, throw } => self.fall_report(unit, throw),
            Event::Unbarred(unit) => {
                let (name, at) = (self.name(unit), unit.at);
                Report::major(format!("{name} throw open the gate at {at}!"))
                    .under("SI-7")
                    .fact(self.actor(unit).key(true), Upshot::Gained)
            }
            Event::GearLost { gear, at } => {
                Report::new(format!("The {} at {at} is destroyed.", gear.name())).under("SI-25")
            }
            Event::Tested {
                unit,
                cause,
                test,
                dice,
            } => self.test_report(unit, *cause, *test, *dice),
            Event::Fled { unit, path } => Report::new(format!(
                "{} flee to {}.",
                self.name(unit),
                end_of(unit, path)
            ))
            .under("SI-65")
            .mark(arrow(unit, path))
            .fact(self.actor(unit), Upshot::Moved),
            Event::Removed { unit, fate } => self.removal(unit, *fate),
            Event::Adjusted(unit) => Report::new(format!(
                "{} now stand at {} with {}.",
                self.title(unit),
                unit.at,
                prose::count(unit.models, "model", "models")
            ))
            .aired(Airing::Always),
            Event::Ended(ending) => {
                Report::major(self.verdict(*ending).reason).under(ending.clause())
            }
        }
    }

    /// "Battery, aimed at F6 and H6".
    pub(crate) fn pick_words(&self, side: Side, option: u8, breaches: &[Point]) -> String {
        let name = self
            .picks
            .as_ref()
            .map_or("", |grid| grid.name(side, option));
        match breaches {
            [] => name.to_owned(),
            _ => format!("{name}, aimed at {}", prose::list(breaches, "and")),
        }
    }

    fn picks_shown(&self, picks: BySide<u8>, breaches: &[Point]) -> Report {
        let [attack, defence] = Side::BOTH.map(|side| self.pick_words(side, picks[side], &[]));
        let gains = self
            .picks
            .as_ref()
            .map(|grid| grid.entry(picks).to_string());
        let mut text = format!(
            "{attack} meets {defence}, which gives {} {}.",
            self.side_name(ATTACKER),
            gains.unwrap_or_default()
        );
        if !breaches.is_empty() {
            text += &format!(" The wall falls at {}.", prose::list(breaches, "and"));
        }
        Report::major(text).under("SI-12")
    }

    fn deed(&self, deed: &Deed) -> Report {
        let (unit, end) = (&deed.unit, end_of(&deed.unit, &deed.path));
        let mut parts: Vec<String> = Vec::new();
        parts.extend(
            deed.discarded
                .map(|gear| format!("drop their {}", gear.name())),
        );
        parts.extend((end != unit.at).then(|| format!("move to {end}")));
        parts.extend(deed.stance.map(|stance| stance_words(stance).to_owned()));
        parts.extend(
            deed.placed
                .map(|gear| format!("raise their {}", gear.name())),
        );
        parts.extend(deed.declared.map(|(declaration, kind, enemy)| {
            let (at, kind) = (declaration.at(), kind.name());
            match (declaration, enemy) {
                (Declaration::Batter { .. }, _) => format!("set their ram to the {kind} at {at}"),
                (_, Some(enemy)) => format!("close on {} at {at}", self.name(&enemy)),
                (_, None) => format!("make for the empty {kind} at {at}"),
            }
        }));

        let name = self.name(unit);
        let mut report = match parts.as_slice() {
            [] => Report::minor(format!("{name} hold at {end}.")),
            _ if deed.declared.is_some() => {
                Report::new(format!("{name} {}.", prose::list(parts, "and")))
            }
            _ => Report::minor(format!("{name} {}.", prose::list(parts, "and"))),
        };
        report
            .marks
            .extend((end != unit.at).then(|| arrow(unit, &deed.path)));
        if end != unit.at && deed.declared.is_none() {
            report = report.fact(self.actor(unit), Upshot::Moved);
        }
        report.under("SI-21")
    }

    fn removal(&self, unit: &Unit, fate: Fate) -> Report {
        let (what, clause) = match fate {
            Fate::WipedOut => ("are wiped out", "SI-10"),
            Fate::Overrun => ("are caught in flight and cut down", "SI-47"),
            Fate::CutOff => ("have nowhere to run, and are lost", "SI-65"),
            Fate::Deserted => ("quit the field", "SI-66"),
            Fate::Ruling => ("are taken off the board", "SI-10"),
        };
        let loss = Mark::Loss {
            at: unit.at.into(),
            ink: unit.side.into(),
        };
        Report::major(format!("{} {what}.", self.title(unit)))
            .under(clause)
            .mark(loss)
            .fact(self.actor(unit), Upshot::Lost)
    }
}

/// "1 ram, 1 ladder and 2 breaches".
impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut gains = Gear::tally(&self.gear);
        gains
            .extend((self.breaches > 0).then(|| prose::count(self.breaches, "breach", "breaches")));
        if gains.is_empty() {
            return f.write_str("nothing");
        }
        f.write_str(&prose::list(gains, "and"))
    }
}

pub fn stance_words(stance: Stance) -> &'static str {
    match stance {
        Stance::Up => "stand up",
        Stance::FullCover => "take Full Cover",
    }
}

fn end_of(unit: &Unit, path: &[Point]) -> Point {
    path.last().copied().unwrap_or(unit.at)
}

fn arrow(unit: &Unit, path: &[Point]) -> Mark {
    let cells = std::iter::once(&unit.at).chain(path);
    Mark::Move {
        path: cells.map(|&at| At::from(at)).collect(),
        ink: Ink::Side(unit.side),
    }
}
