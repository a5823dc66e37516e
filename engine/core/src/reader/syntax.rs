//! Finds where a file is not TOML, or is too deep or too crowded, before any tree is built from it.

use std::ops::Range;

use toml_parser::{
    ParseError, Source,
    parser::{self, Event, EventKind, RecursionGuard, ValidateWhitespace},
};

use super::{MAX_DEPTH, MAX_KEYS, cure};
use crate::file::{MAX_PROBLEMS, Problems};

/// One slip can draw several errors from the parser.
pub(super) const MAX_ERRORS: usize = 10 * MAX_PROBLEMS;

/// An error of the parser's: where it is, and what the parser calls it.
pub(super) type Error = (Range<usize>, String);

/// Follows how deep the parser is. Each part of a heading or key is a level, and so is each list.
#[derive(Default)]
struct Depth {
    heading: usize,
    /// The depth of each open list and inline table.
    open: Vec<usize>,
    /// The parts of the key that is being read.
    key: usize,
}

impl Depth {
    fn after(&mut self, kind: EventKind) -> usize {
        match kind {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => *self = Depth::default(),
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                self.heading = std::mem::take(&mut self.key);
            }
            EventKind::SimpleKey => self.key += 1,
            EventKind::ArrayOpen | EventKind::InlineTableOpen => {
                self.open
                    .push(self.now() + usize::from(kind == EventKind::ArrayOpen));
                self.key = 0;
            }
            EventKind::ArrayClose | EventKind::InlineTableClose => {
                self.open.pop();
                self.key = 0;
            }
            EventKind::Scalar | EventKind::ValueSep => self.key = 0,
            EventKind::Newline if self.open.is_empty() => self.key = 0,
            _ => {}
        }
        self.now()
    }

    fn now(&self) -> usize {
        self.open.last().unwrap_or(&self.heading) + self.key
    }
}

/// The faults of a text's syntax. If there are none, it is safe to parse and to walk.
pub(super) fn faults(text: &str) -> Problems {
    let source = Source::new(text);
    let (mut errors, mut bad_values) = (Vec::new(), Vec::new());
    let (mut depth, mut keys, mut excess) = (Depth::default(), 0, None);
    let mut follow = |event: Event| {
        let span = event.span().start()..event.span().end();
        keys += usize::from([EventKind::SimpleKey, EventKind::ArrayOpen].contains(&event.kind()));
        if depth.after(event.kind()) > MAX_DEPTH {
            excess.get_or_insert_with(|| (span, format!("This nests deeper than the limit of {MAX_DEPTH} levels, counting each list and each part of a key or heading.")));
        } else if keys > MAX_KEYS {
            excess.get_or_insert_with(|| {
                (
                    span,
                    format!("Here the file passes the limit of {MAX_KEYS} keys and lists."),
                )
            });
        }
        let Some(raw) = source.get(event) else { return };
        let mut sink = |error| keep(&mut bad_values, &error);
        match event.kind() {
            EventKind::SimpleKey => raw.decode_key(&mut (), &mut sink),
            EventKind::Scalar => drop(raw.decode_scalar(&mut (), &mut sink)),
            _ => {}
        }
    };
    // The parser calls itself for each bracket, until the guard stops it.
    let mut checked = ValidateWhitespace::new(&mut follow, source);
    let mut guarded = RecursionGuard::new(&mut checked, MAX_DEPTH as u32 + 1);
    let mut sink = |error| keep(&mut errors, &error);
    parser::parse_document(&source.lex().into_vec(), &mut guarded, &mut sink);
    errors.append(&mut bad_values);

    // After an earlier slip the depth is a guess: prose and maps are full of dots.
    let is_first = |(at, _): &Error| errors.iter().all(|(span, _)| span.start >= at.start);
    let Some((span, fault)) = excess.filter(is_first) else {
        return explained(text, errors);
    };
    let mut problems = Problems::default();
    problems.add(span, fault);
    problems
}

fn keep(errors: &mut Vec<Error>, error: &ParseError) {
    if errors.len() < MAX_ERRORS {
        let span = error.unexpected().or(error.context()).unwrap_or_default();
        errors.push((span.start()..span.end(), error.description().to_owned()));
    }
}

/// The line that holds a byte, without its end.
fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    start..before.len() + after.find('\n').unwrap_or(after.len())
}

/// One problem for each slip, since the later errors of its lines only echo its first.
pub(super) fn explained(text: &str, mut errors: Vec<Error>) -> Problems {
    errors.sort_by_key(|(span, _)| span.start);
    let (mut problems, mut next) = (Problems::default(), 0);
    let unclosed = (!errors.is_empty()).then(|| cure::unclosed(text)).flatten();
    for (span, cause) in errors {
        if let Some((opening, message)) = &unclosed
            && (next..=span.start).contains(&opening.start)
        {
            // All that follows is read as if it were inside.
            problems.add(opening.clone(), message);
            break;
        } else if span.start >= next && !problems.is_full() {
            let line = line_around(text, span.start);
            let slip = cure::diagnose(text, line, span, &cause);
            next = slip.reaches + 1;
            problems.add(slip.span, slip.message);
        }
    }
    problems
}
