//! Gathers reports into incidents: all that befell one piece, all that was sighted, all who moved.

use sandtable_core::{
    Report, Side, prose,
    report::{Actor, Airing, Fact, Upshot, Weight},
    scene::{Mark, Strip},
};

/// The gravity of one piece's loss, against which all else is weighed.
const LOSS: u32 = 12;
/// The least gravity that can make a headline or a turning point.
pub(crate) const NOTABLE: u32 = 4;
/// The most names in a list of those to whom nothing happened.
const ROUTINE_NAMES: usize = 4;
/// The most names in a list of losses or sightings. The picture has any others.
const VITAL_NAMES: usize = 20;

/// What one line of a summary tells.
#[derive(Clone, Debug)]
pub(crate) struct Incident<'a> {
    /// Sentences with no full stops. There is at least one.
    pub parts: Vec<String>,
    /// The place of the part that can stand as a headline.
    pub head: usize,
    pub gravity: u32,
    pub kind: Kind<'a>,
    /// The places of the reports that its words come from, oldest first. There is at least one.
    pub told: Vec<usize>,
    /// The place of the report that has its cards or dice.
    pub blow: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind<'a> {
    /// The worst that befell each of these pieces.
    Harm(Vec<&'a Fact>),
    Sightings,
    /// A report that is [`Airing::Always`].
    Notice,
    Other,
}

impl<'a> Incident<'a> {
    pub fn victims(&self) -> &[&'a Fact] {
        match &self.kind {
            Kind::Harm(victims) => victims,
            _ => &[],
        }
    }

    /// With no full stop.
    pub fn words(&self) -> String {
        prose::join(&self.parts, ". ").replace("!.", "!")
    }

    pub fn place(&self) -> usize {
        self.told[self.told.len() - 1]
    }

    pub fn strip(&self, reports: &[&Report]) -> Option<Strip> {
        reports[self.blow?].strip.clone()
    }
}

/// Whether two are one piece, which may be a key one in only some reports.
pub(crate) fn same(one: &Actor, two: &Actor) -> bool {
    one.side == two.side && one.name == two.name
}

fn is_harm(fact: &Fact) -> bool {
    matches!(fact.upshot, Upshot::Hurt(_) | Upshot::Shaken | Upshot::Lost)
}

/// Who is to blame, if it is a blow that landed.
pub(crate) fn culprit(fact: &Fact) -> Option<&Actor> {
    (fact.by.as_ref()).filter(|_| is_harm(fact) || fact.upshot == Upshot::Hit)
}

fn weigh(fact: &Fact) -> u32 {
    let key = u32::from(fact.piece.is_key);
    let plain = match fact.upshot {
        Upshot::Moved => return 1,
        Upshot::Missed | Upshot::Hit => return NOTABLE - 1,
        Upshot::Seen => return NOTABLE + 1,
        // A leader's graze must not outweigh another's mauling.
        Upshot::Hurt(amount) => {
            return NOTABLE + key + (u32::from(amount.min(10)) << key) / 2;
        }
        Upshot::Shaken => LOSS / 2,
        Upshot::Gained => LOSS - 1,
        Upshot::Lost => LOSS,
    };
    plain << key
}

/// The sides that a report with no facts, such as one from format 1, marks as losing a piece.
fn marked_losses(report: &Report) -> impl Iterator<Item = Option<Side>> {
    let marks = report.marks.iter().filter(|_| report.facts.is_empty());
    marks.filter_map(|mark| match mark {
        Mark::Loss { ink, .. } => Some(ink.side()),
        _ => None,
    })
}

/// How much a report has done for a side, or for the umpire's enemy, or else against it.
pub(crate) fn swing(report: &Report, side: Option<Side>) -> i32 {
    let signed = |gravity: u32, is_good: bool| gravity as i32 * if is_good { 1 } else { -1 };
    let facts = report.facts.iter().map(|fact| match fact.upshot {
        Upshot::Gained => signed(weigh(fact), fact.piece.side == side),
        _ if is_harm(fact) => signed(weigh(fact), fact.piece.side != side),
        _ => 0,
    });
    let marks = marked_losses(report).map(|loser| signed(LOSS, loser != side));
    facts.chain(marks).sum()
}

fn gravity(report: &Report) -> u32 {
    let mut weights: Vec<u32> = report.facts.iter().map(weigh).collect();
    weights.extend(marked_losses(report).map(|_| LOSS));
    match (weights.iter().max(), report.weight) {
        (Some(&most), _) if most < NOTABLE => most,
        (Some(_), _) => weights.iter().filter(|&&it| it >= NOTABLE).sum(),
        (None, Weight::Major) => LOSS / 2 + 1,
        (None, _) if !report.sights.is_empty() => NOTABLE + 1,
        (None, Weight::Normal) => 2,
        (None, Weight::Minor | Weight::Heading) => 0,
    }
}

/// A report in its fewest words.
pub(crate) fn gist(report: &Report) -> &str {
    (report.gist.as_deref()).unwrap_or_else(|| sentence(report))
}

fn sentence(report: &Report) -> &str {
    report.text.strip_suffix('.').unwrap_or(&report.text)
}

/// "A, B and 3 more", naming each once.
fn roll_call<'n>(names: impl IntoIterator<Item = &'n str>, most: usize) -> String {
    let mut unique: Vec<String> = Vec::new();
    for name in names {
        if !unique.iter().any(|other| other == name) {
            unique.push(name.to_owned());
        }
    }
    if unique.len() > most {
        let more = unique.split_off(most - 1).len();
        unique.push(format!("{more} more"));
    }
    prose::list(unique, "and")
}

/// "Lost: A and B" and "Hit: C", after these two leads, leaving out an empty list.
pub(crate) fn toll<'f>(victims: impl Iterator<Item = &'f Fact>, leads: [&str; 2]) -> Vec<String> {
    let (lost, hit): (Vec<&Fact>, Vec<&Fact>) = victims.partition(|it| it.upshot == Upshot::Lost);
    let lists = leads.into_iter().zip([lost, hit]);
    let worded = lists
        .filter(|(_, facts)| !facts.is_empty())
        .map(|(lead, facts)| {
            let names = facts.iter().map(|fact| fact.piece.name.as_str());
            format!("{lead}: {}", roll_call(names, VITAL_NAMES))
        });
    worded.collect()
}

/// The incidents of all the reports that are `heeded`, in no order.
pub(crate) fn incidents<'a>(
    reports: &[&'a Report],
    heeded: impl Fn(&Report) -> bool,
) -> Vec<Incident<'a>> {
    let mut gathering = Gathering {
        reports,
        facts: Vec::new(),
        incidents: Vec::new(),
    };
    let places = (0..reports.len()).filter(|&place| heeded(reports[place]));
    let (notices, mut rest): (Vec<_>, Vec<_>) =
        places.partition(|&place| reports[place].airing == Airing::Always);
    for place in notices {
        let notice = gathering.of(Kind::Notice, reports[place].text.clone(), vec![place]);
        gathering.incidents.push(notice);
    }
    for &place in &rest {
        (gathering.facts).extend(reports[place].facts.iter().map(|fact| (place, fact)));
    }

    gathering.harms();
    gathering.sightings();
    gathering.misses();
    gathering.moves();
    rest.retain(|&place| {
        let (report, mut told) = (reports[place], gathering.incidents.iter());
        let stands_alone = report.facts.iter().all(|it| it.upshot == Upshot::Gained);
        stands_alone && gravity(report) > 0 && !told.any(|it| it.told.contains(&place))
    });
    for place in rest {
        let words = gist(reports[place]).to_owned();
        gathering.incidents.retain(|it| it.words() != words);
        let incident = gathering.of(Kind::Other, words, vec![place]);
        gathering.incidents.push(incident);
    }
    gathering.incidents
}

struct Gathering<'r, 'a> {
    reports: &'r [&'a Report],
    /// Each with the place of its report.
    facts: Vec<(usize, &'a Fact)>,
    incidents: Vec<Incident<'a>>,
}

impl<'a> Gathering<'_, 'a> {
    fn of(&self, kind: Kind<'a>, words: String, told: Vec<usize>) -> Incident<'a> {
        let gravities = told.iter().map(|&place| gravity(self.reports[place]));
        Incident {
            parts: vec![words],
            head: 0,
            gravity: gravities.max().unwrap_or(0),
            kind,
            blow: self.last_with_strip(told.iter().copied()),
            told,
        }
    }

    fn last_with_strip(&self, places: impl Iterator<Item = usize>) -> Option<usize> {
        places.filter(|&it| self.reports[it].strip.is_some()).max()
    }

    fn having(&self, test: impl Fn(&Fact) -> bool) -> Vec<(usize, &'a Fact)> {
        let facts = self.facts.iter().copied();
        facts.filter(|(_, fact)| test(fact)).collect()
    }

    /// A piece's loss stands for all that led to it, and its latest hurt for the earlier ones.
    fn harms(&mut self) {
        let mut harms = self.having(is_harm);
        harms.sort_by_key(|(_, fact)| (fact.upshot == Upshot::Lost, weigh(fact)));
        while let Some((_, worst)) = harms.pop() {
            harms.retain(|(_, fact)| !same(&fact.piece, &worst.piece));
            let own = self.having(|fact| same(&fact.piece, &worst.piece));
            let latest = |test: fn(Upshot) -> bool| {
                let mut facts = own.iter().copied();
                facts.rfind(|(_, fact)| test(fact.upshot))
            };
            let mut told: Vec<(usize, &Fact)> = match latest(|it| it == Upshot::Lost) {
                Some(loss) => vec![loss],
                None => (latest(|it| matches!(it, Upshot::Hurt(_))).into_iter())
                    .chain(latest(|it| it == Upshot::Shaken))
                    .collect(),
            };
            told.sort_by_key(|&(place, _)| place);

            // One report may tell of several pieces.
            for other in &mut self.incidents {
                let before = told.len();
                told.retain(|(place, _)| !other.told.contains(place));
                if let (Kind::Harm(victims), true) = (&mut other.kind, told.len() < before) {
                    victims.push(worst);
                }
            }
            if let Some(&(last, _)) = told.last() {
                let places = told.iter().map(|&(place, _)| place).collect();
                let head = (0..told.len()).max_by_key(|&it| weigh(told[it].1));
                let blows = own.iter().filter(|(_, fact)| culprit(fact).is_some());
                let blows = blows.map(|&(place, _)| place).filter(|&it| it <= last);
                let mut incident = Incident {
                    parts: self.harm_words(&told, &own),
                    head: head.unwrap_or(0),
                    ..self.of(Kind::Harm(vec![worst]), String::new(), places)
                };
                incident.blow = incident.blow.or(self.last_with_strip(blows));
                self.incidents.push(incident);
            }
        }

        for incident in &mut self.incidents {
            let words = incident.words();
            let unnamed = incident
                .victims()
                .iter()
                .filter(|it| !words.contains(&it.piece.name));
            let toll = toll(unnamed.copied(), ["Lost", "Hit"]);
            incident.parts.extend(toll);
        }
    }

    /// `told` are some of `own`, which are all the facts about one piece.
    fn harm_words(&self, told: &[(usize, &Fact)], own: &[(usize, &Fact)]) -> Vec<String> {
        let is_hurt = |fact: &Fact| matches!(fact.upshot, Upshot::Hurt(_));
        let sentences = told.iter().enumerate().map(|(nth, &(place, fact))| {
            let (report, earlier) = (self.reports[place], own.iter().filter(|it| it.0 < place));
            let mut words = gist(report).to_owned();
            let culprits = earlier.filter_map(|(_, it)| Some(culprit(it)?.name.as_str()));
            let culprits = roll_call(culprits, ROUTINE_NAMES);
            let hurts = own.iter().filter(|(_, fact)| is_hurt(fact)).count();
            if report.facts.len() > 1 {
                return words;
            }
            if nth == 0 && fact.by.is_none() && !culprits.is_empty() && !words.ends_with('!') {
                words += &format!(", hit by {culprits}");
            } else if is_hurt(fact) && hurts > 1 {
                words += &format!(" (the last of {hurts} hits)");
            }
            words
        });
        sentences.collect()
    }

    fn sightings(&mut self) {
        let mut seen = self.having(|fact| fact.upshot == Upshot::Seen);
        let all = seen.clone();
        seen.retain(|&(place, fact)| {
            !(all.iter()).any(|&(later, other)| later > place && same(&other.piece, &fact.piece))
        });
        let told: Vec<usize> = seen.iter().map(|&(place, _)| place).collect();
        let words = match *told.as_slice() {
            [] => return,
            [only] => sentence(self.reports[only]).to_owned(),
            _ => {
                let items = told.iter().map(|&place| gist(self.reports[place]));
                format!("Sighted: {}", roll_call(items, VITAL_NAMES))
            }
        };
        self.incidents.push(self.of(Kind::Sightings, words, told));
    }

    /// Each side's attacks on pieces that came to no harm.
    fn misses(&mut self) {
        let harms = self.having(is_harm);
        let is_harmed = |fact: &Fact| harms.iter().any(|(_, it)| same(&it.piece, &fact.piece));
        let mut misses = self.having(|fact| matches!(fact.upshot, Upshot::Missed | Upshot::Hit));
        misses.retain(|&(place, _)| !self.reports[place].facts.iter().any(is_harmed));
        misses.dedup_by_key(|&mut (place, _)| place);
        while let Some(&(_, first)) = misses.first() {
            let alike = misses.extract_if(.., |(_, fact)| fact.piece.side == first.piece.side);
            let (told, facts): (Vec<usize>, Vec<&Fact>) = alike.unzip();
            let attackers = facts.iter().filter_map(|it| Some(&*it.by.as_ref()?.name));
            let targets = facts.iter().map(|fact| fact.piece.name.as_str());
            let words = match *told.as_slice() {
                [only] => gist(self.reports[only]).to_owned(),
                _ => format!(
                    "No harm to {} from {}",
                    roll_call(targets, ROUTINE_NAMES),
                    roll_call(attackers, ROUTINE_NAMES)
                ),
            };
            self.incidents.push(self.of(Kind::Other, words, told));
        }
    }

    fn moves(&mut self) {
        let moves = self.having(|fact| fact.upshot == Upshot::Moved);
        let mut told: Vec<usize> = moves.iter().map(|&(place, _)| place).collect();
        told.dedup();
        let is_alone = moves
            .iter()
            .all(|(_, it)| same(&it.piece, &moves[0].1.piece));
        let names = moves.iter().map(|(_, fact)| fact.piece.name.as_str());
        let words = match *told.as_slice() {
            [] => return,
            [.., last] if told.len() == 1 || is_alone => gist(self.reports[last]).to_owned(),
            _ => format!("On the move: {}", roll_call(names, ROUTINE_NAMES)),
        };
        self.incidents.push(self.of(Kind::Other, words, told));
    }
}
