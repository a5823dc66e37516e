//! Chooses the few lines that are worth a reader's time. It is given only what that reader was told.

use std::cmp::Reverse;

use sandtable_core::{
    Report, prose,
    report::{Airing, Weight},
    scene::Strip,
};

use super::incident::{Incident, Kind, NOTABLE, incidents, toll};

pub(crate) const MOST_LINES: usize = 5;
/// The lines that notices cannot crowd out: one of losses, and one of sightings.
const VITAL_LINES: usize = 2;
const HEADLINE_LIMIT: usize = 120;

/// Some reports, from which lines are taken.
pub(crate) struct Digest<'r, 'a> {
    reports: &'r [&'a Report],
    /// Those that the rest of the screen does not say.
    unsaid: Vec<&'a Report>,
    /// The gravest first and, of equals, the latest.
    incidents: Vec<Incident<'a>>,
}

impl<'r, 'a> Digest<'r, 'a> {
    /// `said` is the rest of the screen's text.
    pub fn of(reports: &'r [&'a Report], said: &str) -> Digest<'r, 'a> {
        let is_unsaid = |report: &Report| {
            let gist = report.gist.as_deref().filter(|_| report.facts.is_empty());
            let mut words = gist.into_iter().chain([report.text.trim_end_matches('.')]);
            report.airing != Airing::Never && !words.any(|words| said.contains(words))
        };
        let mut incidents = incidents(reports, is_unsaid);
        incidents.sort_by_key(|it| Reverse((it.gravity, it.place())));
        Digest {
            reports,
            unsaid: reports.iter().copied().filter(|it| is_unsaid(it)).collect(),
            incidents,
        }
    }

    /// What mattered most, if anything did.
    pub fn decisive(&self) -> Option<&Incident<'a>> {
        let first = self.incidents.first();
        first.filter(|incident| incident.gravity >= NOTABLE)
    }

    /// The cards or dice that mattered most.
    pub fn strip(&self) -> Option<Strip> {
        (self.incidents.iter()).find_map(|incident| incident.strip(self.reports))
    }

    /// Takes what mattered most out of the lines, if it is short enough for a title.
    pub fn take_headline(&mut self) -> Option<String> {
        let head = self.decisive()?.head;
        let parts = &mut self.incidents[0].parts;
        let headline =
            (prose::width(&parts[head]) <= HEADLINE_LIMIT).then(|| parts.remove(head))?;
        self.incidents.retain(|it| !it.parts.is_empty());
        Some(headline.trim_end_matches('.').to_owned())
    }

    /// The reports word for word, if they are few enough to need no summary.
    pub fn verbatim(&self) -> Option<Vec<Report>> {
        let reports = &self.unsaid;
        let is_new = |place: usize| {
            reports[..place]
                .iter()
                .all(|it| it.text != reports[place].text)
        };
        (reports.len() <= MOST_LINES && (0..reports.len()).all(is_new))
            .then(|| reports.iter().copied().cloned().collect())
    }

    /// The last few reports word for word, for when none of them is worth a summary.
    pub fn routine(&self) -> Vec<Report> {
        let mut lines: Vec<Report> = Vec::new();
        for &report in self.unsaid.iter().filter(|it| it.weight != Weight::Heading) {
            lines.retain(|line| line.text != report.text);
            lines.push(report.clone());
        }
        lines.split_off(lines.len().saturating_sub(MOST_LINES))
    }

    /// At most [`MOST_LINES`], in the order in which they happened.
    pub fn lines(mut self) -> Vec<Report> {
        // A notice has no gravity of its own, and should not give way to a graze.
        let is_notice = |it: &Incident| it.kind == Kind::Notice;
        (self.incidents).sort_by_key(|it| it.gravity < 2 * NOTABLE && !is_notice(it));
        let kept = fitted(std::mem::take(&mut self.incidents), MOST_LINES);
        self.worded(kept)
    }

    /// The same, but with every notice, however many lines that takes.
    pub fn lines_and_notices(mut self) -> Vec<Report> {
        let (mut kept, rest): (Vec<_>, Vec<_>) = (std::mem::take(&mut self.incidents).into_iter())
            .partition(|incident| incident.kind == Kind::Notice);
        let room = MOST_LINES.saturating_sub(kept.len()).max(VITAL_LINES);
        kept.extend(fitted(rest, room));
        self.worded(kept)
    }

    fn worded(&self, mut incidents: Vec<Incident>) -> Vec<Report> {
        incidents.sort_by_key(Incident::place);
        let line = |incident: Incident| {
            if incident.kind == Kind::Notice {
                return self.reports[incident.place()].clone();
            }
            let is_grave = |&place: &usize| self.reports[place].weight == Weight::Major;
            let weight = match incident.told.iter().any(is_grave) {
                true => Weight::Major,
                false => Weight::Normal,
            };
            let words = incident.words();
            let stop = if words.ends_with('!') { "" } else { "." };
            Report::new(words + stop).weighing(weight)
        };
        incidents.into_iter().map(line).collect()
    }
}

/// The first few incidents, and among them the sightings and a line for any other losses.
fn fitted(mut kept: Vec<Incident>, room: usize) -> Vec<Incident> {
    let (mut sightings, mut harms) = (None, Vec::new());
    while kept.len() + usize::from(sightings.is_some()) + harms.len().min(1) > room
        && let Some(dropped) = kept.pop()
    {
        match dropped.kind {
            Kind::Sightings => sightings = Some(dropped),
            Kind::Harm(_) => harms.insert(0, dropped),
            Kind::Notice | Kind::Other => {}
        }
    }
    let last = kept.iter().map(Incident::place).max().unwrap_or(0);
    kept.extend(sightings);
    kept.extend(match harms.len() {
        0 | 1 => harms.pop(),
        _ => Some(the_rest(&harms, last)),
    });
    kept
}

/// "Also lost: A and B. Also hit: C", to follow the report at this place.
fn the_rest<'a>(harms: &[Incident<'a>], after: usize) -> Incident<'a> {
    let victims = harms.iter().flat_map(Incident::victims).copied();
    Incident {
        parts: toll(victims, ["Also lost", "Also hit"]),
        head: 0,
        gravity: 0,
        kind: Kind::Other,
        told: vec![harms.iter().map(Incident::place).fold(after, usize::max)],
        blow: None,
    }
}
