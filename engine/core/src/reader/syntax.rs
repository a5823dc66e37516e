//! Finds where a file is not TOML, or nests too deeply, before any tree is built from it.

use std::ops::Range;

use toml_parser::{
    ParseError, Source,
    parser::{self, Event, EventKind, RecursionGuard, ValidateWhitespace},
};

use super::{MAX_DEPTH, cure};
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
    let (mut depth, mut too_deep) = (Depth::default(), None);
    let mut follow = |event: Event| {
        if too_deep.is_none() && depth.after(event.kind()) > MAX_DEPTH {
            too_deep = Some(event.span().start()..event.span().end());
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
    let line_start = |span: &Range<usize>| line_around(text, span.start).start;
    let too_deep = too_deep.filter(|deep| {
        let line = line_start(deep);
        errors.iter().all(|(span, _)| span.start >= line)
    });
    let Some(span) = too_deep else {
        return explained(text, errors);
    };
    let mut problems = Problems::default();
    problems.add(span, format!("This nests deeper than the limit of {MAX_DEPTH} levels, counting each list and each part of a key or heading. Look for a bracket that is never closed."));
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
    for (span, cause) in errors {
        if span.start >= next && !problems.is_full() {
            let line = line_around(text, span.start);
            let slip = cure::diagnose(text, line, span, &cause);
            next = slip.reaches + 1;
            problems.add(slip.span, slip.message);
        }
    }
    problems
}
