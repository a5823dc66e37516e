//! The changes that a player can make to a plan, and how they are typed.

use sandtable_core::{
    Grid, Point, Refusal, Sighting, Words,
    missions::{Task, Verb},
    prose, words,
};
use sandtable_games::Perspective;
use serde::{Deserialize, Serialize};

use crate::{Alarms, Plan, find};

/// The longest text that is read.
pub const TYPED_LIMIT: usize = 1000;
const MOST_STOPS: usize = 8;
const MOST_QUEUED: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Gives a piece a mission, or takes its mission away.
    Set(String, Option<Task>),
    /// Adds a place to the end of a piece's march.
    Then(String, Point),
    /// Replaces the queue.
    Queue(Vec<String>),
    /// A choice for [`Alarms::choose`].
    Wake(String),
    CarryOn,
    /// Switches the plan on, with the phase in hand if there is one.
    Start,
    /// Switches it off, and keeps its missions.
    Stop,
    Clear,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Task(Verb),
    Drop,
    Queue,
    Wake,
    Carry,
    Start,
    Stop,
}

const WORDS: [(&str, Word); 14] = [
    ("go", Word::Task(Verb::Go)),
    ("move", Word::Task(Verb::Go)),
    ("hold", Word::Task(Verb::Hold)),
    ("attack", Word::Task(Verb::Attack)),
    ("follow", Word::Task(Verb::Follow)),
    ("assault", Word::Task(Verb::Assault)),
    ("walk", Word::Task(Verb::Walk)),
    ("drop", Word::Drop),
    ("queue", Word::Queue),
    ("wake", Word::Wake),
    ("carry", Word::Carry),
    ("start", Word::Start),
    ("stop", Word::Stop),
    ("off", Word::Stop),
];

pub(crate) fn grid(view: &dyn Perspective) -> Grid {
    let board = view.scene().boards.into_iter().next();
    board.map_or(Grid::squares(1, 1), |board| board.map.grid())
}

impl Edit {
    /// Reads changes that are separated by `;`. All that follows "queue" is the queue.
    pub fn read(view: &dyn Perspective, text: &str) -> Result<Vec<Edit>, Refusal> {
        if prose::width(text) > TYPED_LIMIT {
            return Err(
                format!("That is more than {TYPED_LIMIT} characters. Send it in parts.").into(),
            );
        }
        let parts = text.split([';', '\n']).map(str::trim);
        let mut parts = parts.filter(|part| !part.is_empty());
        let reader = Reader {
            pieces: view.pieces(),
            grid: grid(view),
        };
        let mut edits = Vec::new();
        while let Some(part) = parts.next() {
            let mut words = Words::new(part);
            if words.take(&["queue"]) {
                edits.push(queue(view, [words.rest()].into_iter().chain(&mut parts))?);
            } else {
                edits.extend(words::read(part, |words| reader.edits(words))?);
            }
        }
        Ok(edits)
    }
}

/// Orders are kept as they were typed, since what they mean may depend on when they are given.
fn queue<'t>(
    view: &dyn Perspective,
    orders: impl Iterator<Item = &'t str>,
) -> Result<Edit, Refusal> {
    let orders: Vec<String> = orders.filter(|it| !it.is_empty()).map(From::from).collect();
    if orders.len() > MOST_QUEUED {
        return Err(format!("A queue holds at most {MOST_QUEUED} orders.").into());
    }
    (orders.iter()).try_for_each(|order| view.read(order).map(drop))?;
    Ok(Edit::Queue(orders))
}

struct Reader {
    pieces: Vec<Sighting>,
    grid: Grid,
}

impl Reader {
    fn piece(
        &self,
        words: &mut Words,
        what: &str,
        fits: impl Fn(&Sighting) -> bool,
    ) -> Result<String, Refusal> {
        let pieces = self.pieces.iter().filter(|piece| fits(piece));
        let names = pieces.flat_map(|it| [(&it.tag, &it.name), (&it.tag, &it.tag)]);
        words.name(what, names).cloned()
    }

    /// "all", or names with "and" between them.
    fn own(&self, words: &mut Words) -> Result<Vec<String>, Refusal> {
        let one = |words: &mut Words| self.piece(words, "one of your pieces", |it| it.is_own);
        let Some(first) = words.word_or(&["all"], one)? else {
            return Ok(self.all());
        };
        let mut tags = vec![first];
        while words.take(&["and"]) {
            tags.push(one(words)?);
        }
        Ok(tags)
    }

    fn all(&self) -> Vec<String> {
        let own = self.pieces.iter().filter(|piece| piece.is_own);
        own.map(|piece| piece.tag.clone()).collect()
    }

    /// The pieces may come before the verb or after it.
    fn edits(&self, words: &mut Words) -> Result<Vec<Edit>, Refusal> {
        let verb = |words: &mut Words| words.keyword("a word of a plan", &WORDS);
        let inverted = words.attempt(|words| Ok((self.own(words)?, verb(words)?)));
        let (named, word) = match inverted {
            Some((tags, word)) => (Some(tags), word),
            None => (None, verb(words)?),
        };
        let mut subjects = |words: &mut Words| named.clone().map_or_else(|| self.own(words), Ok);
        let edit = match word {
            Word::Task(verb) => return self.missions(words, verb, &mut subjects),
            Word::Drop if named.is_none() && (words.take(&["all"]) || words.is_empty()) => {
                Edit::Clear
            }
            Word::Drop => {
                let tags = subjects(words)?.into_iter();
                return Ok(tags.map(|tag| Edit::Set(tag, None)).collect());
            }
            Word::Queue => return Err(Refusal::own("Write queue in full, and then the orders.")),
            Word::Wake => {
                let choice = words.rest();
                Alarms::default().choose(choice)?;
                Edit::Wake(choice.to_owned())
            }
            Word::Carry => {
                words.take(&["on"]);
                Edit::CarryOn
            }
            Word::Start => Edit::Start,
            Word::Stop => Edit::Stop,
        };
        Ok(vec![edit])
    }

    fn missions(
        &self,
        words: &mut Words,
        verb: Verb,
        subjects: &mut dyn FnMut(&mut Words) -> Result<Vec<String>, Refusal>,
    ) -> Result<Vec<Edit>, Refusal> {
        let mut tags = match verb {
            Verb::Walk => words.attempt(subjects).unwrap_or_else(|| self.all()),
            _ => subjects(words)?,
        };
        words.take(&["to", "on", "at", "behind"]);
        let side = tags.first().and_then(|it| find(&self.pieces, it)?.side);
        let task = match verb {
            Verb::Go => {
                let stops = self.places(words)?;
                let via = words.take(&["via"]).then(|| self.places(words));
                Task::Go([via.transpose()?.unwrap_or_default(), stops].concat())
            }
            Verb::Hold => Task::Hold,
            Verb::Attack => {
                let is_target = |it: &Sighting| it.side != side && it.at.is_some();
                Task::Attack(self.piece(words, "an enemy in sight", is_target)?)
            }
            Verb::Follow => {
                let leader = self.piece(words, "a piece of your side", |it| it.side == side)?;
                if tags.len() > 1 {
                    tags.retain(|tag| *tag != leader);
                }
                Task::Follow(leader)
            }
            Verb::Assault => Task::Assault(words.point(self.grid)?),
            Verb::Walk => Task::Walk(words.dir()?),
        };
        let set = |tag| Edit::Set(tag, Some(task.clone()));
        Ok(tags.into_iter().map(set).collect())
    }

    fn places(&self, words: &mut Words) -> Result<Vec<Point>, Refusal> {
        let mut places = vec![words.point(self.grid)?];
        loop {
            words.take(&["then"]);
            if words.is_empty() || { *words }.take(&["via"]) {
                return Ok(places);
            }
            places.push(words.point(self.grid)?);
        }
    }
}

impl Plan {
    /// Gives one of the viewer's pieces a mission of the player's own, or takes its mission away.
    pub fn set(
        &mut self,
        view: &dyn Perspective,
        tag: &str,
        task: Option<Task>,
    ) -> Result<(), Refusal> {
        let (pieces, verbs) = (view.pieces(), view.drill().verbs);
        let is_known = |tag: &str| find(&pieces, tag).is_some();
        let reason = match &task {
            _ if verbs.is_empty() => "These rules have no missions. Queue orders instead.",
            _ if find(&pieces, tag).is_none_or(|piece| !piece.is_own) => {
                "That piece is no longer yours to order."
            }
            Some(task) if !verbs.contains(&task.verb()) => {
                "These rules have no such mission. The Missions button shows those that they have."
            }
            Some(Task::Go(stops)) if stops.len() > MOST_STOPS => {
                return Err(format!("A march goes by at most {MOST_STOPS} places.").into());
            }
            Some(Task::Follow(leader)) if leader == tag => "A piece cannot follow itself.",
            Some(Task::Attack(other) | Task::Follow(other)) if !is_known(other) => {
                "That piece is no longer in play. Choose another."
            }
            Some(Task::Walk(dir)) if dir.is_diagonal() => "Walk north, east, south or west.",
            Some(Task::Walk(_)) => {
                let party = pieces.iter().filter(|piece| piece.is_own);
                party.for_each(|piece| self.assign(&piece.tag, task.clone(), false));
                return Ok(());
            }
            _ => {
                self.assign(tag, task, false);
                return Ok(());
            }
        };
        Err(Refusal::own(reason))
    }

    /// Has a piece go on to a place, after any to which it is going.
    pub fn extend(&mut self, view: &dyn Perspective, tag: &str, at: Point) -> Result<(), Refusal> {
        let mut stops = match self.mission(tag).map(|mission| &mission.task) {
            Some(Task::Go(stops)) => stops.clone(),
            _ => Vec::new(),
        };
        stops.push(at);
        self.set(view, tag, Some(Task::Go(stops)))
    }

    /// Drops every mission.
    pub fn clear(&mut self) {
        self.missions.clear();
    }
}
