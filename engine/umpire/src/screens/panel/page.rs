//! One page of a menu's choices, with their letters, odds and dangers.

use sandtable_core::{
    Action, Choice, Menu, Point, Scene, Sighting,
    menu::{Badge, DANGER, Tone},
    prose,
    questions::Threat,
    scene::{At, Ink, Look, Mark, ReachKind},
};
use sandtable_games::Perspective;

use crate::{ROW_LIMIT, Text, screens::framing::Frame};

/// The most choices that stay in sight on every page.
const FINISHERS: usize = 2;
/// The most enemies that are named as dangers, and the most things that a piece is said not to do.
const CAUTIONS: usize = 3;

pub(super) struct Page {
    /// Without its choices.
    pub menu: Menu<String>,
    pub choices: Vec<(Choice<String>, Badge)>,
    pub finishers: Vec<Choice<String>>,
    /// From 0, and out of how many.
    pub number: (usize, usize),
    pub pieces: Vec<Sighting>,
    threats: Vec<Threat>,
}

impl Page {
    pub fn new(mut menu: Menu<String>, view: &dyn Perspective, number: u16, rows: usize) -> Page {
        let mut choices = std::mem::take(&mut menu.choices);
        let finishers = choices.extract_if(.., |choice| choice.tone == Tone::Finish);
        let finishers = finishers.take(FINISHERS).collect();
        let room = rows * ROW_LIMIT - usize::from(choices.len() > rows * ROW_LIMIT);
        let count = choices.len().div_ceil(room).max(1);
        let number = usize::from(number) % count;
        let choices: Vec<_> = choices.into_iter().skip(number * room).take(room).collect();

        let threats = threats(&menu, &choices, view);
        let mut letters = 'A'..='Z';
        let badge = |choice: Choice<String>| {
            let is_at = |cell| threats.iter().any(|threat| threat.cells.contains(&cell));
            let badge = Badge {
                letter: choice.is_lettered().then(|| letters.next()).flatten(),
                is_threatened: choice.destination.is_some_and(is_at),
                odds: match &choice.action {
                    Action::Order(order) => view.offered_odds(order),
                    Action::Draft(_) => None,
                },
                ..Badge::default()
            };
            (choice, badge)
        };
        let mut choices: Vec<_> = choices.into_iter().map(badge).collect();
        choices.sort_by_key(|(_, badge)| badge.odds.as_ref().is_some_and(|it| it.is_hopeless()));
        Page {
            menu,
            choices,
            finishers,
            number: (number, count),
            pieces: view.pieces(),
            threats,
        }
    }

    fn subject(&self) -> Option<&Sighting> {
        let tag = self.menu.piece.as_ref()?;
        self.pieces.iter().find(|piece| piece.tag == *tag)
    }

    /// What the menu's piece cannot do, and who could attack it where it may go.
    pub fn cautions(&self, view: &dyn Perspective) -> Text {
        let hindrances = self.menu.piece.iter().flat_map(|tag| view.hindrances(tag));
        let sentence = |line: String| format!("{}.", prose::clip(line.trim_end_matches('.'), 200));
        let mut lines: Vec<String> = hindrances.take(CAUTIONS).map(sentence).collect();

        let places = self.choices.iter().flat_map(|(_, it)| it.letter).count();
        let danger = |threat: &Threat| {
            let is_at = |choice: &Choice<String>| {
                (choice.destination).is_some_and(|cell| threat.cells.contains(&cell))
            };
            let there = self.choices.iter().filter(|(choice, _)| is_at(choice));
            let letters: Vec<char> = there.filter_map(|(_, badge)| badge.letter).collect();
            let letters = match letters.len() == places && places > 2 {
                true => "any of these places".to_owned(),
                false => prose::list(letters, "and"),
            };
            let (name, verb) = (threat.by.label(), threat.verb);
            (!letters.is_empty()).then(|| format!("{name} can {verb} {letters}"))
        };
        let dangers = prose::join(self.threats.iter().filter_map(danger).take(CAUTIONS), "; ");
        lines.extend((!dangers.is_empty()).then(|| format!("{DANGER} Next turn {dangers}.")));
        Text::joined(lines, "\n")
    }

    /// Draws the menu's marks, the dangers and the letters, and picks out the menu's piece.
    pub fn draw(&self, scene: &mut Scene) {
        let Some(board) = scene.boards.first_mut() else {
            return;
        };
        board.marks.extend(self.menu.marks.iter().cloned());
        let mut cells: Vec<Point> = self
            .threats
            .iter()
            .flat_map(|it| it.cells.clone())
            .collect();
        cells.sort();
        cells.dedup();
        let kind = ReachKind::Danger;
        (board.marks).extend((!cells.is_empty()).then_some(Mark::Reach { cells, kind }));
        board
            .marks
            .extend(self.choices.iter().filter_map(|(choice, badge)| {
                Some(Mark::Letter {
                    at: choice.spot?,
                    letter: badge.letter?,
                    label: choice.label.clone(),
                })
            }));

        if let Some(piece) = self.subject() {
            for counter in &mut board.counters {
                counter.states.retain(|&look| look != Look::Selected);
                counter
                    .states
                    .extend((counter.tag == piece.tag).then_some(Look::Selected));
            }
        }
    }

    /// What the choice is about: the menu's piece or else all that can act, the places and pieces on
    /// the buttons, and the enemies that bear on them.
    pub fn action(&self) -> Frame {
        let spots = self.choices.iter().filter_map(|(choice, _)| choice.spot);
        let subject = self.subject();
        let actors: Vec<&Sighting> = match subject {
            Some(piece) => vec![piece],
            None if !self.menu.focus.is_empty() => Vec::new(),
            None => self.pieces.iter().filter(|piece| piece.can_act).collect(),
        };
        let is_general = subject.is_none() && self.menu.focus.is_empty();
        if is_general && (actors.is_empty() || actors.iter().any(|piece| piece.at.is_none())) {
            return Frame::default();
        }

        let nearest_enemy = |actor: &&Sighting| {
            let enemies = self.pieces.iter().filter(|other| other.side != actor.side);
            let from = actor.at?;
            let gap = |at: &At| (at.0 - from.0).hypot(at.1 - from.1);
            (enemies.filter_map(|enemy| enemy.at)).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let focus: Vec<At> = (self.menu.focus.iter().copied().chain(spots))
            .chain(actors.iter().filter_map(|piece| piece.at))
            .chain(actors.iter().filter_map(nearest_enemy))
            .chain(self.threats.iter().filter_map(|threat| threat.by.at))
            .collect();
        Frame {
            subject: subject.and_then(|piece| piece.at.or(focus.first().copied())),
            focus,
            is_general,
        }
    }
}

/// Who could attack the menu's piece on any cell that this page shows it could go to.
fn threats(menu: &Menu<String>, choices: &[Choice<String>], view: &dyn Perspective) -> Vec<Threat> {
    let mut cells: Vec<Point> = choices.iter().filter_map(|it| it.destination).collect();
    let Some(tag) = menu.piece.as_ref().filter(|_| !cells.is_empty()) else {
        return Vec::new();
    };
    for mark in &menu.marks {
        if let Mark::Zone {
            cells: zone,
            ink: Ink::Choice,
        } = mark
        {
            cells.extend(zone);
        }
    }
    cells.sort();
    cells.dedup();
    view.threats(tag, &cells)
}
