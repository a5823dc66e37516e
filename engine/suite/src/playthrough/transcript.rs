//! A game written down as its players see it.

use sandtable_core::{
    Audience, Lineup, Ruleset, Scene, Seat, Seats, Verdict, Viewer, luck::Drawn, odds::percent,
    prose,
};
use sha2::{Digest, Sha256};

use super::pages::{self, Page};
use crate::Table;

/// Opens the lines that a replay reads. It writes all the others afresh.
pub(super) const ORDER_MARK: &str = "> ";
/// The decisions, counting from 0, whose words and menus are written out as well as digested.
const SAMPLES: [usize; 3] = [0, 13, 60];

pub(super) struct Transcript {
    lineup: Lineup,
    text: String,
    decisions: usize,
}

impl Transcript {
    pub fn open<R: Ruleset>(table: &Table<R>) -> Transcript {
        let mut transcript = Transcript {
            lineup: table.rules.lineup(),
            text: String::new(),
            decisions: 0,
        };
        transcript.step(table);
        transcript
    }

    /// Gives a legal order, and writes down what its seat saw beforehand and what came of it.
    pub fn give<R: Ruleset>(&mut self, table: &mut Table<R>, seat: Seat, order: &R::Order) {
        let (rules, view) = (table.rules, table.view_of(seat));
        let pages = pages::walk(rules, &view, self.decisions);
        if SAMPLES.contains(&self.decisions) {
            self.text += &position(rules, &view);
            self.text.extend(pages.iter().map(Page::opening));
        }
        self.decisions += 1;

        let seats = self.lineup.all_seats().iter().map(Viewer::at);
        let viewers = seats.chain([Viewer::Spectator, Viewer::Umpire]);
        let words = digest(viewers.map(|viewer| position(rules, &table.view(viewer))));
        let menus = digest(pages.iter().map(Page::whole));
        self.line(format!("  ~ {words} {menus}"));

        let name = self.lineup.seat_name(seat);
        self.line(format!("{ORDER_MARK}{name}: {}", rules.print(&view, order)));
        if let Some(odds) = rules.odds(&view, order) {
            let outcomes = odds.outcomes.iter();
            let outcomes = outcomes.map(|(what, chance)| format!("{what} {}", percent(chance)));
            self.line(format!("  odds: {} ~ {}", odds.brief(), digest(outcomes)));
        }
        table.give(seat, order).expect("the order is legal");
        self.step(table);
    }

    /// Ends the text at a stored order that can no longer be given.
    pub fn break_off(mut self, line: &str, why: &str) -> String {
        self.line(format!("Refused: {line}: {why}"));
        self.text
    }

    pub fn close<R: Ruleset>(mut self, table: &Table<R>) -> String {
        let Some(outcome) = table.rules.outcome(&table.state) else {
            return self.text + "The game is not over.\n";
        };
        let verdict = match outcome.verdict {
            Verdict::Won(side) => format!("Won by {}", self.lineup.sides[side.index()]),
            Verdict::Drawn => "Drawn".to_owned(),
            Verdict::Lost => "Lost".to_owned(),
        };
        self.line(format!("{verdict}. {}", outcome.reason));

        let reveal = table.rules.reveal(&table.state);
        self.text += &words(&reveal.scene);
        for secret in reveal.secrets {
            self.line(format!("  secret: {secret}"));
        }
        self.text
    }

    /// The luck and the reports of the latest step.
    fn step<R: Ruleset>(&mut self, table: &Table<R>) {
        for draws in table.drawn().chunk_by(|one, next| one.0 == next.0) {
            let stream = match draws[0].0 {
                0 => "luck".to_owned(),
                secret => format!("secret luck {secret}"),
            };
            let draws = draws.iter().map(|(_, drawn)| match drawn {
                Drawn::Number { got, .. } => format!("#{got}"),
                Drawn::Die { got, .. } => got.to_string(),
                Drawn::Card { got, .. } => got.code(),
            });
            self.line(format!("  {stream}: {}", prose::join(draws, " ")));
        }
        for (audience, event) in &table.events {
            let audience = match *audience {
                Audience::Everyone => String::new(),
                Audience::Only(Seats::NONE) => "(umpire) ".to_owned(),
                Audience::Only(seats) => format!("({}) ", self.names(seats)),
                Audience::Except(seats) => format!("(not {}) ", self.names(seats)),
            };
            let report = table.rules.narrate(event);
            let clause = report.clause.map(|clause| format!(" [{clause}]"));
            let clause = clause.unwrap_or_default();
            self.line(format!("  {audience}{}{clause}", report.text));
        }
    }

    fn names(&self, seats: Seats) -> String {
        prose::join(seats.iter().map(|seat| self.lineup.seat_name(seat)), ", ")
    }

    fn line(&mut self, line: String) {
        self.text += &line;
        self.text.push('\n');
    }
}

/// Where the game stands for one viewer, in words.
fn position<R: Ruleset>(rules: &R, view: &R::View) -> String {
    let caption = rules.status(view).caption;
    format!("  | {caption}\n{}", words(&rules.scene(view)))
}

fn words(scene: &Scene) -> String {
    let banners = scene.banners.iter();
    let banners = banners.map(|banner| format!("{}: {}", banner.name, banner.note));
    let lines = banners.chain(scene.words.iter().cloned());
    lines.map(|line| format!("  | {line}\n")).collect()
}

/// Four digits that change when any of the texts does, all but once in 65,536 times.
fn digest(texts: impl Iterator<Item = String>) -> String {
    let hash = Sha256::digest(prose::join(texts, "\n"));
    format!("{:02x}{:02x}", hash[0], hash[1])
}
