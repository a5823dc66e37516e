//! Tells what happens. The umpire reads every commander's reports, so each names its side.

use sandtable_core::{
    Point, Report, Seat, prose,
    report::{Actor, Airing, Upshot},
    scene::{Ink, Mark},
};

use crate::{
    Free,
    rules::{
        check::{Change, Leg},
        event::{Event, Fate, Hurts, Stack},
        tracks::Sighted,
    },
};

/// The longest report, which only a great crowd of contacts could pass.
const REPORT_LIMIT: usize = 600;

/// A title that a sentence runs on from, which has commas enough: "infantry (about a brigade)".
pub fn set_off(title: &str) -> String {
    match title.split_once(", ") {
        Some((kind, size)) => format!("{kind} ({size})"),
        None => title.to_owned(),
    }
}

fn ink(piece: &Actor) -> Ink {
    piece.side.map_or(Ink::Plain, Ink::from)
}

impl Free {
    pub fn report(&self, event: &Event) -> Report {
        let side_name = |side| self.roster.side_name(side);
        let report = match event {
            Event::Briefed(name, text) => {
                Report::new(format!("For {name} alone: {text}")).aired(Airing::Always)
            }
            Event::Began(turn) => Report::heading(self.caption(*turn)),
            Event::Lodged(seat, change) => self.receipt(*seat, change),
            Event::Sealed(side) => sealed(side_name(*side)),
            Event::Played(turn) => Report::new(format!(
                "The orders of turn {turn} are carried out, and each side has its own report."
            )),
            Event::Wrote(seat, note) => {
                Report::new(format!("{} wrote: “{note}”", self.commander(*seat).name))
                    .aired(Airing::Always)
            }
            Event::Engaged {
                piece,
                at,
                ground,
                ratings,
                enemies,
            } => Report::major(format!(
                "To rule on: {} at {at} in {ground} ({ratings}) against {}.",
                piece.name,
                prose::list(enemies, "and")
            ))
            .aired(Airing::Always),
            Event::Rolled(fight, words) => {
                Report::new(format!("Fight {fight}: {words}")).under("FR-35")
            }
            Event::Marched {
                piece,
                cells,
                halted,
            } => self.marched(piece, cells, *halted),
            Event::Sighted(keeper, sighted, key) => self.sighting_report(*keeper, sighted, key),
            Event::Contact(own, enemies) => self.contact(own, enemies),
            Event::BrokeOff(side, names) => Report::new(format!(
                "Meeting the enemy has ended the march of {} {}.",
                side_name(*side),
                prose::list(names, "and")
            ))
            .under("FR-39")
            .aired(Airing::Always),
            Event::Fought(at, story) => Report::major(format!(
                "The fight at {}: {story}",
                self.country.cell_name(*at)
            ))
            .aired(Airing::Always),
            Event::Ruled(piece, at, fate, key) => Report {
                sights: Vec::from_iter(key.clone()),
                ..self.ruled(piece, *at, fate)
            },
            Event::Altered(at, terrain) => Report::major(format!(
                "The ground at {} is now {}.",
                self.country.cell_name(*at),
                self.country.terrains[*terrain].name
            )),
            &Event::Allied(one, other, are_allies) => Report::major(format!(
                "{} and {} are now {}.",
                side_name(one),
                side_name(other),
                if are_allies { "allies" } else { "enemies" }
            )),
            Event::Misled(words, strikes) => Report {
                strikes: strikes.clone(),
                ..Report::new(words)
            },
        };
        Report {
            text: prose::clip(&report.text, REPORT_LIMIT),
            ..report
        }
    }

    /// The routes themselves are drawn from the view, which forgets those that are taken back.
    fn receipt(&self, seat: Seat, change: &Change) -> Report {
        let name = &self.commander(seat).name;
        let whom = |legs: &[Leg]| match legs {
            [only] => only.title.clone(),
            _ => format!("{} command", prose::possessive(name)),
        };
        Report::minor(match change {
            Change::Route(leg) => format!(
                "Order for {}: {} to {}.",
                leg.title,
                leg.from,
                prose::join(&leg.route, ", ")
            ),
            Change::March(legs, goal) => {
                let goal = self.country.cell_name(*goal);
                format!("Order for {}: march to {goal}.", whom(legs))
            }
            Change::Hold(legs) => format!("Order for {}: hold.", whom(legs)),
            Change::Transfer(leg, to) => format!(
                "Order for {}: serve under {} from the next turn.",
                leg.title,
                self.commander(*to).name
            ),
            Change::Note(note) => format!("Note from {name} to the umpire: “{note}”"),
            Change::Erase => format!("{name} struck out this turn's notes."),
            Change::Ready => return sealed(name),
        })
    }

    fn marched(&self, piece: &Actor, cells: &[Point], halted: bool) -> Report {
        let (name, from) = (&piece.name, cells[0]);
        let to = self.country.cell_name(cells[cells.len() - 1]);
        let report = if halted {
            Report::new(format!("The enemy halted {name} at {to}.")).under("FR-12")
        } else {
            Report::new(format!("{name} moved from {from} to {to}."))
                .fact(piece.clone(), Upshot::Moved)
        };
        if cells.len() == 1 {
            return report;
        }
        report.mark(Mark::Move {
            path: cells.iter().map(|&cell| cell.into()).collect(),
            ink: ink(piece),
        })
    }

    fn contact(&self, own: &Stack, enemies: &[Stack]) -> Report {
        let side = |stack: &Stack| self.roster.side_name(stack.side);
        let named = |it: &Stack| {
            format!(
                "{} {} at {}",
                side(it),
                prose::list(&it.names, "and"),
                it.at
            )
        };
        let others = prose::list(enemies.iter().map(named), "and");
        let mut report = Report::major(format!("Contact: {} with {others}.", named(own)));
        for stack in enemies {
            let titles = stack
                .names
                .iter()
                .map(|name| format!("{} {name}", side(stack)));
            report.sights.extend(titles);
            let (from, to) = (own.at.into(), stack.at.into());
            report
                .marks
                .extend((from != to).then_some(Mark::Clash { from, to }));
        }
        report.under("FR-11").aired(Airing::Always)
    }

    fn sighting_report(&self, keeper: Seat, it: &Sighted, key: &str) -> Report {
        let title = set_off(&self.guise_title(&it.guise));
        let (verb, since) = match it.in_sight {
            true => ("sighted", ""),
            false => ("lost sight of", " (now out of sight)"),
        };
        let (name, cell) = (self.circle_name(keeper), self.country.cell_name(it.at));
        let text = format!("{name} {verb} {title} at {cell}.");
        if it.guise.side == self.commander(keeper).side {
            return Report::minor(text).sighting(key).aired(Airing::Never);
        }
        let item = format!("{title} at {}", it.at);
        // Vague sightings differ only in where they are.
        let piece = if it.guise.is_exact { &title } else { &item };
        Report::new(text)
            .gist(format!("{item}{since}"))
            .fact(Actor::new(it.guise.side, piece), Upshot::Seen)
            .sighting(key)
    }

    fn ruled(&self, piece: &Actor, at: Point, fate: &Fate) -> Report {
        let (name, cell) = (set_off(&piece.name), self.country.cell_name(at));
        let befell = |report: Report, upshot| report.fact(piece.clone(), upshot);
        let notice = |text: String| Report::new(text).aired(Airing::Always);
        match fate {
            Fate::Moved => Report::new(format!("The umpire moved {name} to {cell}.")),
            Fate::Suffered(hurts) => suffered(piece, at, &cell, hurts),
            Fate::Lapsed => {
                notice(format!("The order for {name} lapsed, and it has none now.")).under("FR-19")
            }
            &Fate::Blocked(goal) => {
                let goal = self.country.cell_name(goal);
                notice(format!(
                    "{name} can get no nearer to {goal}, and has stopped at {cell}."
                ))
                .under("FR-39")
            }
            Fate::Added => {
                Report::major(format!("{name} arrived at {cell}.")).aired(Airing::Always)
            }
            Fate::Cancelled => notice(format!("{name} will not arrive.")),
            Fate::Removed => {
                let report = Report::major(format!("{name} left the table at {cell}."));
                let (at, ink) = (at.into(), ink(piece));
                befell(report, Upshot::Lost).mark(Mark::Loss { at, ink })
            }
            &Fate::Strength(before, after) => {
                let report =
                    Report::major(format!("{name} went from strength {before} to {after}."));
                match before.saturating_sub(after) {
                    0 => report,
                    lost => befell(report, Upshot::Hurt(lost.try_into().unwrap_or(u8::MAX))),
                }
            }
            Fate::Hurt => befell(
                Report::new(format!("{name} took losses at {cell}.")),
                Upshot::Hurt(1),
            ),
            Fate::Condition(Some(state)) => Report::major(format!("{name} is {state}.")),
            Fate::Condition(None) => Report::new(format!("{name} is itself again.")),
            Fate::Hidden => Report::new(format!("{name} went into hiding at {cell}.")),
            Fate::Shown => {
                let report = Report::major(format!("The umpire showed everyone {name} at {cell}."));
                befell(report.gist(format!("{name} at {at}")), Upshot::Seen)
            }
            &Fate::Transferred(from, to) => notice(format!(
                "{name} passed from {} command to {}, at {cell}.",
                prose::possessive(&self.commander(from).name),
                prose::possessive(&self.commander(to).name)
            )),
            Fate::Rated(ratings) => notice(format!("{name} now has {ratings}.")),
            Fate::Renamed(was) => notice(format!("{was} is now called {name}.")),
            Fate::Detached(parent, strength) => notice(format!(
                "{name} was detached from {parent} at {cell}, with a strength of {strength}."
            )),
            Fate::Merged(whole, strength) => notice(format!(
                "{name} joined {whole}, which now has a strength of {strength}."
            )),
        }
    }
}

fn sealed(name: &str) -> Report {
    Report::minor(format!("{} orders are sealed.", prose::possessive(name)))
}

/// All that a fight did to a piece, in a line that no summary leaves out.
fn suffered(piece: &Actor, at: Point, cell: &str, hurts: &Hurts) -> Report {
    let Hurts { loss, left, .. } = *hurts;
    let deeds = [
        (loss > 0).then(|| format!("lost {loss} ({left} left)")),
        (hurts.condition.as_ref())
            .map(|it| format!("is {}", it.as_deref().unwrap_or("itself again"))),
        (hurts.from).map(|from| format!("fell back from {from} to {cell}")),
    ];
    let deeds = prose::list(deeds.into_iter().flatten(), "and");
    let mut report = Report::new(format!("{} {deeds}.", piece.name)).aired(Airing::Always);
    if loss > 0 {
        report = report.fact(
            piece.clone(),
            Upshot::Hurt(loss.try_into().unwrap_or(u8::MAX)),
        );
    }
    let Some(from) = hurts.from else {
        return report;
    };
    let (path, ink) = (vec![from.into(), at.into()], ink(piece));
    report.mark(Mark::Move { path, ink })
}
