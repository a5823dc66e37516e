//! Tells each attack in one line: its dice, hits, saves and losses.

use sandtable_core::{
    PieceId, Point, Report,
    prose::{self, count, join},
    report::{Fact, Upshot, Weight},
    scene::{Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Squads,
    rules::{
        Method,
        duel::Duel,
        event::{Bail, Damage, Die, Drift, Harm, Knock, Scatter, Tally, Volley},
        vehicles::Location,
    },
};

/// The most characters for an attack's dice and for its losses, so that the line fits a report.
const DICE_LIMIT: usize = 280;
const TOLL_LIMIT: usize = 150;
/// The most dice in one row of a picture.
const ROW_LIMIT: usize = 14;
/// The radius of the ring that shows a template.
const BURST_RADIUS: f32 = 1.5;

pub fn faces(dice: &[Die]) -> String {
    join(dice.iter().map(|die| die.face), " ")
}

fn passes(dice: &[Die]) -> usize {
    dice.iter().filter(|die| die.passed).count()
}

fn scatter(Scatter { dice, drift }: &Scatter) -> String {
    let dice = join(dice, " ");
    match drift {
        Drift::OnTarget => format!("on target ({dice})"),
        Drift::Wide(steps, dir) => format!("scatters {steps}\" {} ({dice})", dir.name()),
        Drift::Dud => format!("a dud ({dice})"),
        Drift::Misfire => format!("a misfire ({dice})"),
    }
}

/// "tracks destroyed".
fn damage(knock: &Knock) -> String {
    let location = match Location::of(knock.dice[0]) {
        Location::Tracks => "tracks",
        Location::Hull => "hull",
        Location::Gun => "gun",
    };
    let damage = match knock.damage {
        Damage::AlreadyDestroyed => "already destroyed",
        Damage::Bounced => "not penetrated",
        Damage::ControlLost => "rattled",
        Damage::TracksDestroyed | Damage::GunDestroyed => "destroyed",
        Damage::DriverKilled => "holed and driver killed",
        Damage::SeatEmpty => "holed by the empty driver's seat",
        Damage::CrewKilled => "holed and last of the crew killed",
        Damage::Wrecked => "torn open",
        Damage::GunJammed => "jammed",
    };
    format!("{location} {damage}")
}

fn knock(knock: &Knock) -> String {
    let adrift = if knock.adrift { ", out of control" } else { "" };
    format!("{} ({}){adrift}", damage(knock), join(&knock.dice, " "))
}

impl Squads {
    fn bail(&self, bail: &Bail) -> String {
        let rolls = [("doom", &bail.doom), ("saves", &bail.saves)];
        let rolled = rolls.iter().filter(|(_, dice)| !dice.is_empty());
        let dice = match join(
            rolled.map(|(what, dice)| format!("{what} {}", faces(dice))),
            ", ",
        ) {
            none if none.is_empty() => none,
            dice => format!(" ({dice})"),
        };
        format!(
            "{} of {} out alive{dice}",
            bail.survivors, self[bail.unit].name
        )
    }

    /// "3 hits (4 5 1 6), 2 wounds (4 2 6), 1 saved (5 2)".
    fn dice(&self, tally: &Tally) -> String {
        let mut parts = Vec::new();
        if let Some(call) = tally.call.first() {
            let answer = if call.passed { "answered" } else { "no answer" };
            parts.push(format!("{answer} ({})", call.face));
        }
        let mut shots = faces(&tally.to_hit);
        if !tally.sustained.is_empty() {
            shots += &format!(", sustained {}", join(&tally.sustained, " "));
        }
        // A template makes hits of its own, so the dice are then told apart from their number.
        if !shots.is_empty() && tally.scatters.len() + tally.bursts.len() > 0 {
            parts.push(format!("to hit {}", std::mem::take(&mut shots)));
        }
        parts.extend(tally.scatters.iter().map(scatter));
        if !tally.bursts.is_empty() {
            let place = |&at: &Point| match self.terrain.grid.contains(at) {
                true => format!("on {at}"),
                false => "off the board".to_owned(),
            };
            parts.push(format!(
                "template {}",
                prose::list(tally.bursts.iter().map(place), "and")
            ));
        }
        if tally.skipped > 0 {
            parts.push(count(
                tally.skipped,
                "shot held for a friend's sake",
                "shots held for friends' sake",
            ));
        }

        let hits = count(tally.hits, "hit", "hits");
        parts.push(if shots.is_empty() {
            hits
        } else {
            format!("{hits} ({shots})")
        });
        if !tally.to_wound.is_empty() {
            let wounds = count(passes(&tally.to_wound), "wound", "wounds");
            parts.push(format!("{wounds} ({})", faces(&tally.to_wound)));
        }
        if !tally.saves.is_empty() {
            parts.push(format!(
                "{} saved ({})",
                passes(&tally.saves),
                faces(&tally.saves)
            ));
        }
        for hit in &tally.knocks {
            parts.push(knock(hit));
            parts.extend(hit.bail.iter().map(|bail| self.bail(bail)));
        }
        if !tally.jams.is_empty() {
            let weapons = tally
                .jams
                .iter()
                .filter_map(|&figure| self[figure].weapon.as_ref());
            let names = weapons.map(|weapon| weapon.name.to_lowercase());
            parts.push(format!("{} jammed", prose::list(names, "and")));
        }
        prose::clip(&parts.join(", "), DICE_LIMIT)
    }

    /// "Stalkers 12 lose 2." for each unit that was harmed.
    fn toll(&self, harm: &[Harm]) -> String {
        let sentence = |unit: PieceId| {
            let suffered = || harm.iter().filter(|harm| self[harm.figure].unit == unit);
            let latest = suffered().next_back()?;
            let lost = suffered().filter(|harm| harm.wounds_left == 0).count();
            let what = match self[unit].figures.len() {
                _ if self[unit].is_vehicle() => format!("{} wrecked", self.does(unit, "are")),
                _ if lost == 0 => {
                    let left = count(latest.wounds_left, "Wound", "Wounds");
                    format!("{} has {left} left", self.figure_name(latest.figure))
                }
                1 => format!("{} killed", self.does(unit, "are")),
                _ if latest.last => format!("{} wiped out", self.does(unit, "are")),
                _ => format!("{} {lost}", self.does(unit, "lose")),
            };
            Some(format!("{what}."))
        };
        prose::clip(
            &join(self.all_units().filter_map(sentence), " "),
            TOLL_LIMIT,
        )
    }

    /// Adds the losses to a report's words, marks and facts. `by` is the unit that caused them.
    pub(crate) fn with_toll(
        &self,
        mut report: Report,
        by: Option<PieceId>,
        harm: &[Harm],
    ) -> Report {
        if !harm.is_empty() {
            report.text = format!("{} {}", report.text, self.toll(harm));
            report.weight = Weight::Normal;
            let toll = self.toll(harm);
            let toll = toll.trim_end_matches('.');
            report.gist = Some(match by {
                Some(by) if harm.iter().all(|it| self[it.figure].unit != by) => {
                    format!("{toll}, hit by {}", self[by].name)
                }
                _ => toll.to_owned(),
            });
        }
        for unit in self.all_units() {
            let suffered = harm.iter().filter(|harm| self[harm.figure].unit == unit);
            let upshot = match suffered.clone().count() {
                0 => continue,
                _ if suffered.clone().any(|harm| harm.last) => Upshot::Lost,
                wounds => Upshot::Hurt(wounds as u8),
            };
            let by = by.filter(|&by| by != unit).map(|by| self.actor(by));
            report.facts.push(Fact {
                piece: self.actor(unit),
                upshot,
                by,
            });
        }
        for lost in harm.iter().filter(|harm| harm.wounds_left == 0) {
            let ink = self.unit_of(lost.figure).side.into();
            report = report.weighing(Weight::Major).mark(Mark::Loss {
                at: lost.at.into(),
                ink,
            });
        }
        report
    }

    fn strip(&self, title: String, mut rows: Vec<Row>, tally: &Tally) -> Strip {
        let plain = |faces: &[u8]| {
            faces
                .iter()
                .map(|&face| Die { face, passed: true })
                .collect()
        };
        let knocks: Vec<u8> = tally
            .knocks
            .iter()
            .flat_map(|knock| knock.dice.clone())
            .collect();
        let scatters: Vec<u8> = tally
            .scatters
            .iter()
            .flat_map(|scatter| scatter.dice.iter().take(2))
            .copied()
            .collect();
        let stages: [(&str, Vec<Die>); 7] = [
            ("Call", tally.call.clone()),
            ("To hit", tally.to_hit.clone()),
            ("Sustained", plain(&tally.sustained)),
            ("Scatter", plain(&scatters)),
            ("To wound", tally.to_wound.clone()),
            ("Saves", tally.saves.clone()),
            ("Armour", plain(&knocks)),
        ];
        let rolled = stages.into_iter().filter(|(_, dice)| !dice.is_empty());
        rows.extend(rolled.map(|(label, dice)| row(label.to_owned(), dice)));
        let footer = match self.toll(&tally.harm) {
            none if none.is_empty() => "No losses".to_owned(),
            toll => toll,
        };
        Strip {
            title,
            rows,
            footer,
        }
    }

    /// A Fire or a Lob, after the words that say who shot at what.
    pub(crate) fn shooting_report(
        &self,
        opening: String,
        volley: &Volley,
        target: Option<PieceId>,
    ) -> Report {
        let Volley {
            unit,
            from,
            to,
            tally,
        } = volley;
        let mut report =
            Report::new(format!("{opening}: {}.", self.dice(tally))).mark(Mark::Shot {
                from: (*from).into(),
                to: (*to).into(),
                ink: self[*unit].side.into(),
                hit: tally.hits > 0,
            });
        for &centre in &tally.bursts {
            report = report.mark(Mark::Ring {
                at: centre.into(),
                radius: BURST_RADIUS,
                ink: Ink::Harm,
            });
        }
        let aim = target.map_or(to.to_string(), |target| self[target].name.clone());
        let title = format!("{} at {aim}", self.does(*unit, "fire"));
        let strip = self.strip(title, Vec::new(), tally);
        report.strip = (!strip.rows.is_empty()).then_some(strip);
        if tally.harm.is_empty() {
            let knocks = tally.knocks.iter().filter(|it| it.damage > Damage::Bounced);
            report = match (knocks.max_by_key(|it| it.damage), target) {
                (Some(worst), _) => report
                    .gist(format!(
                        "{} {}: {}",
                        self.does(*unit, "hit"),
                        self[worst.vehicle].name,
                        damage(worst)
                    ))
                    .deed(
                        self.actor(*unit),
                        Upshot::Hurt(1),
                        self.actor(worst.vehicle),
                    ),
                (None, Some(target)) => report.gist(format!("{opening}: no losses")).deed(
                    self.actor(*unit),
                    Upshot::Missed,
                    self.actor(target),
                ),
                (None, None) => report.gist(format!("{opening}: no losses")),
            };
        }
        self.with_toll(report, Some(*unit), &tally.harm)
    }

    /// "Stalker 12.1 (2 + 9 = 11) beats Lancer 6.1 (4 + 5 = 9): 2 hits, …".
    pub(crate) fn duel_report(&self, duel: &Duel, places: [Point; 2], tally: &Tally) -> Report {
        let names = duel
            .fighters
            .map(|fighter| self.figure_name(fighter.figure));
        let sums = [0, 1].map(|own| {
            let best = duel.hands[own].faces().next().unwrap_or(0) as i8;
            match duel.scores[own] {
                score if score == best => score.to_string(),
                score => format!("{best}{} = {score}", prose::term(score - best)),
            }
        });
        let scored = |own: usize| {
            let [thrown, kept] =
                [duel.thrown[own], duel.hands[own]].map(|hand| join(hand.faces(), " "));
            let dice = match self.method {
                Method::Accelerated => String::new(),
                Method::Classic if duel.thrown[own] == duel.hands[own] => format!("{kept}: "),
                Method::Classic => format!("{thrown} parried to {kept}: "),
            };
            format!("{} ({dice}{})", names[own], sums[own])
        };

        let is_free = duel.fighters[1].leaving;
        let text = match duel.blow {
            Some((winner, _)) => {
                let reflex = if duel.scores[0] == duel.scores[1] {
                    " on Reflex"
                } else {
                    ""
                };
                format!(
                    "{} beats {}{reflex}: {}.",
                    scored(winner),
                    scored(1 - winner),
                    self.dice(tally)
                )
            }
            None if is_free => format!("{} misses {}.", scored(0), scored(1)),
            None => format!("{} and {} are evenly matched.", scored(0), scored(1)),
        };
        let rows = [0, 1].map(|own| {
            let unit = self.unit_of(duel.fighters[own].figure);
            let die = |(index, face)| Die {
                face,
                passed: index == 0 || face == 6,
            };
            Row {
                ink: unit.side.into(),
                icon: Some(unit.kind.icon),
                note: sums[own].clone(),
                ..row(
                    names[own].clone(),
                    duel.hands[own].faces().enumerate().map(die).collect(),
                )
            }
        });

        let (title, report) = match is_free {
            true => (
                "Free strike",
                Report::new(format!("Free strike: {text}")).under("SQ-59"),
            ),
            false => ("Close combat", Report::new(text).under("SQ-52")),
        };
        let [from, to] = places.map(Into::into);
        let report = report
            .weighing(Weight::Minor)
            .mark(Mark::Clash { from, to })
            .strip(self.strip(title.to_owned(), rows.into(), tally));
        let winner = duel.blow.map_or(0, |(winner, _)| winner);
        let [by, target] = [winner, 1 - winner].map(|own| self[duel.fighters[own].figure].unit);
        match tally.harm.is_empty() {
            true => report
                .gist(format!(
                    "{} {}: no losses",
                    self.does(by, "fight"),
                    self[target].name
                ))
                .deed(self.actor(by), Upshot::Missed, self.actor(target)),
            false => self.with_toll(report, Some(by), &tally.harm),
        }
    }
}

fn row(label: String, dice: Vec<Die>) -> Row {
    let item = |die: &Die| Item {
        face: Face::Die(die.face),
        counts: die.passed,
    };
    Row {
        label,
        items: dice.iter().take(ROW_LIMIT).map(item).collect(),
        note: match dice.len().saturating_sub(ROW_LIMIT) {
            0 => String::new(),
            more => format!("and {more} more"),
        },
        ..Row::default()
    }
}
