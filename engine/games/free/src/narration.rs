//! Tells what happens. The umpire reads every side's reports, so each names its side.

use sandtable_core::{
    Point, Report, Side, prose,
    report::{Actor, Airing, Upshot},
    scene::Mark,
};

use crate::{
    Free,
    rules::{
        army::Id,
        check::Change,
        event::{Event, Fate},
    },
};

/// The longest report, which only a great crowd of contacts could pass.
const REPORT_LIMIT: usize = 600;

impl Free {
    fn actor(&self, id: Id) -> Actor {
        Actor::new(self.side_of(id), self.title(id))
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let report = match event {
            Event::Briefed(side) => Report::new(format!(
                "For {} alone: {}",
                self.roster.side_name(*side),
                self.armies[side.index()].briefing.as_deref().unwrap_or("")
            ))
            .aired(Airing::Always),
            Event::Began(turn) => Report::heading(self.caption(*turn)),
            Event::Lodged(side, change) => self.receipt(*side, change),
            Event::Played(turn) => Report::new(format!(
                "The orders of turn {turn} are carried out, and each side has its own report."
            )),
            Event::Wrote(side, note) => {
                Report::new(format!("{} wrote: “{note}”", self.roster.side_name(*side)))
                    .aired(Airing::Always)
            }
            Event::Engaged(piece, enemies) => Report::major(format!(
                "To rule on: {} at {} in {} ({}) against {}.",
                self.title(piece.id),
                piece.at,
                self.country.terrain(piece.at).name,
                self.ratings(piece),
                prose::list(enemies.iter().map(|&id| self.title(id)), "and")
            ))
            .aired(Airing::Always),
            Event::Marched { id, cells, halted } => self.marched(*id, cells, *halted),
            Event::Sighted(side, id, sighting) => Report::new(format!(
                "{} {} {} at {}.",
                self.roster.side_name(*side),
                if sighting.in_sight {
                    "sighted"
                } else {
                    "lost sight of"
                },
                self.title(*id),
                self.country.cell_name(sighting.at)
            ))
            .gist(format!(
                "{} {} {}",
                self.title(*id),
                if sighting.in_sight {
                    "at"
                } else {
                    "until it passed"
                },
                sighting.at
            ))
            .fact(self.actor(*id), Upshot::Seen)
            .sighting(self.title(*id)),
            Event::Contact(id, at, enemies) => self.contact(*id, *at, enemies),
            Event::Ruled(id, at, fate) => self.ruled(*id, *at, *fate),
        };
        Report {
            text: prose::clip(&report.text, REPORT_LIMIT),
            ..report
        }
    }

    /// The routes themselves are drawn from the view, which forgets those that are taken back.
    fn receipt(&self, side: Side, change: &Change) -> Report {
        let side = self.roster.side_name(side);
        Report::minor(match change {
            Change::Route(id, from, route) => format!(
                "Order for {}: {from} to {}.",
                self.title(*id),
                prose::join(route, ", ")
            ),
            Change::Hold(id) => format!("Order for {}: hold.", self.title(*id)),
            Change::Note(note) => format!("Note from {side} to the umpire: “{note}”"),
            Change::Erase => format!("{side} struck out this turn's notes."),
            Change::Ready => format!("{} orders are sealed.", prose::possessive(side)),
        })
    }

    fn marched(&self, id: Id, cells: &[Point], halted: bool) -> Report {
        let (name, from) = (self.title(id), cells[0]);
        let to = self.country.cell_name(cells[cells.len() - 1]);
        let mut report = if halted {
            Report::new(format!("The enemy halted {name} at {to}.")).under("FR-12")
        } else {
            Report::new(format!("{name} moved from {from} to {to}."))
                .fact(self.actor(id), Upshot::Moved)
        };
        if cells.len() > 1 {
            report = report.mark(Mark::Move {
                path: cells.iter().map(|&cell| cell.into()).collect(),
                ink: self.side_of(id).into(),
            });
        }
        report
    }

    fn contact(&self, id: Id, at: Point, enemies: &[(Id, Point)]) -> Report {
        let named = |stack: &[(Id, Point)]| {
            let titles = stack.iter().map(|&(id, _)| self.title(id));
            format!("{} at {}", prose::list(titles, "and"), stack[0].1)
        };
        let mut report = Report::major(format!(
            "Contact: {} with {}.",
            named(&[(id, at)]),
            prose::list(enemies.chunk_by(|a, b| a.1 == b.1).map(named), "and")
        ));
        for &(_, to) in enemies.iter().filter(|&&(_, to)| to != at) {
            report = report.mark(Mark::Clash {
                from: at.into(),
                to: to.into(),
            });
        }
        report.sights = enemies.iter().map(|&(id, _)| self.title(id)).collect();
        report.under("FR-11").aired(Airing::Always)
    }

    fn ruled(&self, id: Id, at: Point, fate: Fate) -> Report {
        let (name, cell) = (self.title(id), self.country.cell_name(at));
        let report = match fate {
            Fate::Moved => Report::new(format!("The umpire moved {name} to {cell}.")),
            Fate::Lapsed => Report::new(format!(
                "The order for {name} lapsed, since its route began elsewhere."
            ))
            .under("FR-19")
            .aired(Airing::Always),
            Fate::Added => Report::major(format!("{name} arrived at {cell}.")),
            Fate::Removed => Report::major(format!("{name} left the table at {cell}."))
                .fact(self.actor(id), Upshot::Lost)
                .mark(Mark::Loss {
                    at: at.into(),
                    ink: self.side_of(id).into(),
                }),
            Fate::Strength(before, after) => {
                let report =
                    Report::major(format!("{name} went from strength {before} to {after}."));
                match before.saturating_sub(after) {
                    0 => report,
                    lost => report.fact(self.actor(id), Upshot::Hurt(lost)),
                }
            }
            Fate::Hurt => Report::new(format!("{name} took losses at {cell}."))
                .fact(self.actor(id), Upshot::Hurt(1)),
            Fate::Hidden => Report::new(format!("{name} went into hiding at {cell}.")),
            Fate::Shown => Report::major(format!("The umpire showed everyone {name} at {cell}."))
                .gist(format!("{name} at {at}"))
                .fact(self.actor(id), Upshot::Seen),
        };
        match fate {
            Fate::Removed | Fate::Hurt | Fate::Shown => report.sighting(name),
            Fate::Moved | Fate::Lapsed | Fate::Added | Fate::Strength(..) | Fate::Hidden => report,
        }
    }
}
