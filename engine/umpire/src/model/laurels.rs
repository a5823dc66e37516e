//! Looks back over a finished game for its turning point, its last blow and its honours.

use sandtable_core::{
    Outcome, Report, Side, Verdict, Viewer, prose,
    report::{Actor, Airing, Upshot, Weight},
    scene::Strip,
};

use super::{
    game::Game,
    incident::{NOTABLE, culprit, gist, incidents, same, swing},
    story::Story,
};

/// The fewest attacks that it is an honour to have come through.
const ORDEAL: usize = 3;
const HIGHLIGHT_LIMIT: usize = 200;

/// What a game is remembered for. Any part may be missing from a short game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Laurels {
    /// The winner's heaviest blow since they were last behind, other than the last.
    pub turning_point: Option<Highlight>,
    /// The winner's heaviest blow in the last phase, if it was heavy and the rules ended the game.
    pub last_blow: Option<Highlight>,
    /// Each is a title and whose it is: "Deadliest for Saxons", "Huscarl, with 3 felled".
    pub honours: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    /// "Turn 3 · Saxons' phase".
    pub phase: String,
    /// With no full stop.
    pub words: String,
    /// The text of its report, to find it by.
    pub text: String,
    pub strip: Option<Strip>,
}

/// An incident that helped one side or another.
struct Stroke {
    highlight: Highlight,
    /// How many phases had opened.
    phases: usize,
    gravity: u32,
    /// What it did for the winner.
    swing: i32,
}

/// What one piece did and suffered.
struct Service<'a> {
    piece: &'a Actor,
    felled: usize,
    hits: usize,
    attacked: usize,
    is_lost: bool,
    /// The place of the piece that last landed a blow on it.
    struck_by: Option<usize>,
}

impl Laurels {
    /// `stories` are all of the game's. It tells the truth, so it is only for a game that is over.
    pub(crate) fn of<'s>(
        game: &Game,
        outcome: &Outcome,
        stories: impl Iterator<Item = &'s Story>,
    ) -> Laurels {
        let steps: Vec<Vec<&Report>> = stories
            .map(|story| story.heard_by(Viewer::Umpire).collect())
            .collect();
        let winner = match outcome.verdict {
            Verdict::Won(side) => Some(side),
            Verdict::Drawn | Verdict::Lost => None,
        };
        let (mut strokes, phases) = strokes(&steps, winner);

        let is_won_by = |it: &Stroke| it.swing > 0 || outcome.verdict == Verdict::Drawn;
        let last = (0..strokes.len())
            .filter(|&it| strokes[it].phases == phases && game.truth.outcome().is_some())
            .filter(|&it| is_won_by(&strokes[it]) && strokes[it].gravity >= 2 * NOTABLE)
            .max_by_key(|&it| strokes[it].gravity);
        let (mut lead, mut since) = (0, 0);
        for (place, stroke) in strokes.iter().enumerate() {
            since = if lead < 0 { place } else { since };
            lead += stroke.swing;
        }
        let heaviest = |from: usize| {
            let theirs = (from..strokes.len()).filter(|&it| is_won_by(&strokes[it]));
            let earlier = theirs.filter(|&it| last.is_none_or(|last| it < last));
            earlier.rev().max_by_key(|&it| strokes[it].gravity)
        };
        let turning = (heaviest(since).filter(|_| winner.is_some())).or_else(|| heaviest(0));

        // The last blow is the later of the two.
        let mut take = |place: Option<usize>| Some(strokes.swap_remove(place?).highlight);
        Laurels {
            last_blow: take(last),
            turning_point: take(turning),
            honours: honours(game, &services(&steps)),
        }
    }
}

/// Every stroke in order, and how many phases there were.
fn strokes(steps: &[Vec<&Report>], winner: Option<Side>) -> (Vec<Stroke>, usize) {
    let opens = |it: &&&Report| it.weight == Weight::Heading && it.airing != Airing::Never;
    let (mut strokes, mut headings) = (Vec::new(), Vec::<&Report>::new());
    for reports in steps {
        let mut found = incidents(reports, |_| true);
        found.retain(|it| it.gravity >= NOTABLE);
        found.sort_by_key(|it| it.place());
        for incident in found {
            let swings = incident.told.iter().map(|&it| swing(reports[it], winner));
            if swings.clone().all(|swing| swing == 0) {
                continue;
            }
            let opened = reports[..incident.place()].iter().filter(opens);
            let heading = opened.clone().next_back().or(headings.last());
            strokes.push(Stroke {
                highlight: Highlight {
                    phase: heading.map_or(String::new(), |it| prose::clip(gist(it), 100)),
                    words: prose::clip(&incident.parts[incident.head], HIGHLIGHT_LIMIT),
                    text: reports[incident.place()].text.clone(),
                    strip: incident.strip(reports),
                },
                phases: headings.len() + opened.count(),
                gravity: incident.gravity,
                swing: swings.sum(),
            });
        }
        headings.extend(reports.iter().filter(opens));
    }
    (strokes, headings.len())
}

fn services<'a>(steps: &[Vec<&'a Report>]) -> Vec<Service<'a>> {
    let mut all: Vec<Service> = Vec::new();
    let enrol = |all: &mut Vec<Service<'a>>, piece: &'a Actor| {
        let known = all.iter().position(|it| same(it.piece, piece));
        known.unwrap_or_else(|| {
            all.push(Service {
                piece,
                felled: 0,
                hits: 0,
                attacked: 0,
                is_lost: false,
                struck_by: None,
            });
            all.len() - 1
        })
    };
    for fact in steps.iter().flatten().flat_map(|report| &report.facts) {
        let victim = enrol(&mut all, &fact.piece);
        all[victim].attacked += usize::from(fact.by.is_some());
        if let Some(by) = culprit(fact) {
            let by = enrol(&mut all, by);
            all[by].hits += 1;
            all[victim].struck_by = Some(by);
        }
        if fact.upshot == Upshot::Lost {
            all[victim].is_lost = true;
            let by = all[victim].struck_by.take();
            if let Some(by) = by.filter(|&by| all[by].piece.side != fact.piece.side) {
                all[by].felled += 1;
            }
        }
    }
    all
}

/// Each side's deadliest piece, and the piece that was hardest to kill. The first of equals has it.
fn honours(game: &Game, services: &[Service]) -> Vec<(String, String)> {
    let mut honours = Vec::new();
    for side in game.sides().map(Some).chain([None]) {
        let own = services.iter().filter(|it| it.piece.side == side);
        let best = own.rev().max_by_key(|it| (it.felled, it.hits));
        let Some(best) = best.filter(|it| it.felled > 0 || it.hits > 1) else {
            continue;
        };
        let title = side.map_or("Deadliest foe".to_owned(), |side| {
            format!("Deadliest for {}", game.side_name(side))
        });
        let feat = match best.felled {
            0 => format!("{} hits", best.hits),
            felled => format!("{felled} felled"),
        };
        honours.push((title, format!("{}, with {feat}", best.piece.name)));
    }

    let tried = (services.iter()).filter(|it| !it.is_lost && it.attacked >= ORDEAL);
    honours.extend(tried.rev().max_by_key(|it| it.attacked).map(|it| {
        let feat = format!("{}, alive after {} attacks", it.piece.name, it.attacked);
        ("Hardest to kill".to_owned(), feat)
    }));
    honours
}
