//! Each attack and test in one line, with its dice, hits, Saves and losses.

use sandtable_core::{
    Point, Report, prose,
    report::{Upshot, Weight},
    scene::{Face, Item, Mark, Row, Strip},
};

use crate::{
    Siege,
    rules::{
        dice::{Strike, Throw},
        fortress::Kind,
        melee::{self, Frontage, Melee, Score},
        missiles::Missile,
        morale::{Cause, Test},
        unit::Unit,
    },
};

impl Throw {
    /// "6 5 1 (5+)".
    fn words(&self) -> String {
        match self.need {
            ..=6 => format!("{} ({}+)", prose::join(&self.faces, " "), self.need),
            _ => "no dice".to_owned(),
        }
    }
}

impl Strike {
    fn upshot(&self) -> Upshot {
        match self.lost {
            0 => Upshot::Missed,
            lost => Upshot::Hurt(lost),
        }
    }

    /// "3 hits, halved to 2".
    fn hit_words(&self) -> String {
        match self.to_hit.successes {
            0 => "no hits".to_owned(),
            hits if hits == self.hits => prose::count(hits, "hit", "hits"),
            hits => format!("{hits} hits, halved to {}", self.hits),
        }
    }

    /// "6 6 1 (4+), 2 hits, saves 5 2 (5+), 1 slain".
    fn words(&self) -> String {
        let hits = format!("{}, {}", self.to_hit.words(), self.hit_words());
        match (self.hits, self.saves.faces.is_empty()) {
            (0, _) => hits,
            (_, true) => format!("{hits}, no save, {} slain", self.lost),
            (_, false) => format!("{hits}, saves {}, {} slain", self.saves.words(), self.lost),
        }
    }
}

impl Siege {
    fn row(&self, unit: &Unit, deed: &str, throw: &Throw, note: String) -> Row {
        let die = |&face: &u8| Item {
            face: Face::Die(face),
            counts: face >= throw.need,
        };
        Row {
            ink: unit.side.into(),
            icon: Some(self.troop(unit).icon),
            label: format!("{} {deed} on {}+", self.name(unit), throw.need),
            items: throw.faces.iter().map(die).collect(),
            note,
        }
    }

    fn rows(&self, striker: &Unit, target: &Unit, strike: &Strike) -> Vec<Row> {
        let lost = format!("{} slain", strike.lost);
        let mut rows = vec![
            self.row(striker, "hit", &strike.to_hit, strike.hit_words()),
            self.row(target, "save", &strike.saves, lost),
        ];
        rows.retain(|row| !row.items.is_empty());
        rows
    }

    pub(crate) fn volley_report(
        &self,
        shooter: &Unit,
        target: &Unit,
        missile: Missile,
        strike: &Strike,
    ) -> Report {
        let (verb, clause, moved, cover) = match missile {
            Missile::Bombardment => ("bombard", "SI-43", false, false),
            Missile::Bows { moved, heavy_cover } => ("shoot at", "SI-28", moved, heavy_cover),
        };
        let deed = format!(
            "{}{} {verb} {}{}",
            self.title(shooter),
            if moved { ", on the move," } else { "" },
            self.name(target),
            if cover { " in heavy cover" } else { "" },
        );
        let left = format!("{} left", target.models - strike.lost);
        let text = match strike.lost {
            0 => format!("{deed}: {}.", strike.words()),
            _ => format!("{deed}: {}, {left}.", strike.words()),
        };

        let shot = Mark::Shot {
            from: shooter.at.into(),
            to: target.at.into(),
            ink: shooter.side.into(),
            hit: strike.lost > 0,
        };
        let toll = match strike.lost {
            0 => "no losses".to_owned(),
            lost => format!("{lost} slain, {left}"),
        };
        let gist = format!(
            "{} {verb} {}: {toll}",
            self.name(shooter),
            self.name(target)
        );
        Report::new(text)
            .under(clause)
            .mark(shot)
            .gist(gist)
            .deed(self.actor(shooter), strike.upshot(), self.actor(target))
            .strip(Strip {
                title: deed,
                rows: self.rows(shooter, target, strike),
                footer: prose::capitalised(&toll),
            })
    }

    pub(crate) fn melee_report(&self, melee: &Melee, strikes: &[Strike; 2]) -> Report {
        let [assaulter, target] = &melee.units;
        let how = match melee.frontage {
            Frontage::Ladder => "by ladder",
            Frontage::SiegeTower => "from a siege tower",
            Frontage::Doorway => "in the doorway",
            Frontage::Parapet => "on the wall",
            Frontage::Open => "in the open",
        };
        let title = format!(
            "{} assault {} {how}",
            self.name(assaulter),
            self.name(target)
        );
        let footer = self.score_words(melee, melee.score(melee::removed(strikes)));
        let text = format!(
            "{title}: {}. In reply: {}. {footer}.",
            strikes[0].words(),
            strikes[1].words()
        );

        let clash = Mark::Clash {
            from: assaulter.at.into(),
            to: target.at.into(),
        };
        let mut rows = self.rows(assaulter, target, &strikes[0]);
        rows.extend(self.rows(target, assaulter, &strikes[1]));
        let gist = format!(
            "{title}, slay {} and lose {}",
            strikes[0].lost, strikes[1].lost
        );
        let mut report = Report::new(text).deed(
            self.actor(assaulter),
            strikes[0].upshot(),
            self.actor(target),
        );
        if strikes[1].lost > 0 {
            report = report.deed(
                self.actor(target),
                strikes[1].upshot(),
                self.actor(assaulter),
            );
        }
        report.gist(gist).under("SI-48").mark(clash).strip(Strip {
            title,
            rows,
            footer,
        })
    }

    /// "Mob 6 win by 3 (2 for ranks) to 2".
    fn score_words(&self, melee: &Melee, score: Score) -> String {
        let total = |unit: usize| match score.outranking[unit] {
            0 => score.totals[unit].to_string(),
            bonus => format!("{} ({bonus} for ranks)", score.totals[unit]),
        };
        match score.beaten() {
            Some((loser, _)) => {
                let winner = self.name(&melee.units[1 - loser]);
                format!("{winner} win by {} to {}", total(1 - loser), total(loser))
            }
            None if score.left.contains(&0) => "It is a fight to the last".to_owned(),
            None => format!("A draw, {} to {}", total(0), total(1)),
        }
    }

    pub(crate) fn ram_report(
        &self,
        unit: &Unit,
        at: Point,
        kind: Kind,
        throw: &Throw,
        left: u8,
    ) -> Report {
        let title = format!("{} batter the {} at {at}", self.name(unit), kind.name());
        let blows = prose::count(throw.successes, "telling blow", "telling blows");
        let footer = strength_words(kind, left) + " left";
        let clash = Mark::Clash {
            from: unit.at.into(),
            to: at.into(),
        };
        Report::new(format!("{title}: {}, {blows}, {footer}.", throw.words()))
            .under("SI-55")
            .gist(format!("{title}: {footer}"))
            .mark(clash)
            .strip(Strip {
                title,
                rows: vec![self.row(unit, "batter", throw, blows)],
                footer,
            })
    }

    pub(crate) fn fall_report(&self, unit: &Unit, throw: &Throw) -> Report {
        let title = format!("{} fall with the masonry", self.title(unit));
        let slain = format!("{} slain", throw.successes);
        let footer = format!("{slain}, {} left", unit.models - throw.successes);
        Report::new(format!("{title}: {}, {footer}.", throw.words()))
            .under("SI-57")
            .gist(format!("{title}: {footer}"))
            .fact(self.actor(unit), Upshot::Hurt(throw.successes))
            .strip(Strip {
                title,
                rows: vec![self.row(unit, "die", throw, slain)],
                footer,
            })
    }

    pub(crate) fn test_report(
        &self,
        unit: &Unit,
        cause: Cause,
        test: Test,
        dice: [u8; 2],
    ) -> Report {
        let modifiers = [
            (-i32::from(test.beaten_by), "beaten"),
            (i32::from(test.defending), "defending"),
            (-i32::from(test.under_half), "under half"),
        ];
        let terms = modifiers.into_iter().filter(|&(value, _)| value != 0);
        let terms: String = terms
            .map(|(value, why)| format!("{} {why}", prose::term(value)))
            .collect();
        let ([one, two], total) = (dice, test.total(dice));
        let sum = format!("{one} + {two}{terms} = {total}, needing {}", test.morale);

        let name = self.name(unit);
        let told = |gist: String| Report::new(format!("{gist}: {sum}.")).gist(gist);
        match (cause, test.passes(dice)) {
            (Cause::Rally, true) => told(format!("{name} rally")).under("SI-66"),
            (Cause::Rally, false) => told(format!("{name} fail to rally")).under("SI-66"),
            (_, true) => told(format!("{name} stand firm"))
                .weighing(Weight::Minor)
                .under("SI-58"),
            (_, false) => told(format!("{} rout", self.title(unit)))
                .weighing(Weight::Major)
                .under("SI-58")
                .fact(self.actor(unit), Upshot::Shaken),
        }
    }
}

/// "2 doors" of a gate, or "Strength 3" of masonry.
pub fn strength_words(kind: Kind, strength: u8) -> String {
    match kind {
        Kind::Gate => prose::count(strength, "door", "doors"),
        _ => format!("Strength {strength}"),
    }
}
