//! Checks the values of a file that a user wrote, and points at the line of each fault.

pub mod image;
mod map;

use std::{
    borrow::Cow,
    fmt::Display,
    ops::{Deref, DerefMut, Range, RangeInclusive},
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{Dir, Grid, Point, prose, words};

/// The longest name of a side, piece or place.
pub const MAX_NAME: usize = 28;
/// The most problems that are kept of one file.
pub const MAX_PROBLEMS: usize = 30;
/// The most bytes of a word that are compared with others. It is far more than any name has.
const MAX_COMPARED: usize = 256;

/// A value that remembers where in its file it was written. It cannot be used inside serde's
/// `flatten` or `untagged`, which lose positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Field<T>(toml::Spanned<T>);

impl<T> Field<T> {
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }

    /// Another value, whose faults are shown at this one.
    pub fn with<U>(&self, value: U) -> Field<U> {
        Field(toml::Spanned::new(self.span(), value))
    }

    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}

/// A value that was in no file.
impl<T> From<T> for Field<T> {
    fn from(value: T) -> Field<T> {
        Field(toml::Spanned::new(0..0, value))
    }
}

impl<T> Deref for Field<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get_ref()
    }
}

impl<T> DerefMut for Field<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }
}

impl<T: JsonSchema> JsonSchema for Field<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub span: Range<usize>,
    /// Whole sentences: the cause, then the likely fix.
    pub message: String,
}

/// Which checks a file is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    /// It is being uploaded, or read from a disk.
    New,
    /// It was accepted once, perhaps by a release that checked less.
    Stored,
}

/// All that is wrong with a file. Each check records its fault and lets the loading go on, so that
/// the author sees every fault at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    list: Vec<Problem>,
    /// Others were found after the list was full.
    has_more: bool,
    /// Faults that an earlier release let pass, so that a stored file may have them.
    if_new: Vec<Problem>,
}

impl From<toml::de::Error> for Problems {
    fn from(error: toml::de::Error) -> Problems {
        let mut problems = Problems::default();
        problems.add(error.span().unwrap_or(0..0), error.message());
        problems
    }
}

impl Problems {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether there is no use in looking for more.
    pub fn is_full(&self) -> bool {
        self.has_more
    }

    pub fn list(&self) -> &[Problem] {
        &self.list
    }

    pub fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        let message = message.into();
        let problem = Problem { span, message };
        if self.list.len() == MAX_PROBLEMS {
            self.has_more = true;
        } else if !self.list.contains(&problem) {
            self.list.push(problem);
        }
    }

    /// Records a fault that counts only in a new file. What is stored must always open, so every
    /// check that is stricter than a release's goes through here.
    pub fn add_if_new(&mut self, span: Range<usize>, message: impl Into<String>) {
        if self.if_new.len() < MAX_PROBLEMS {
            let message = message.into();
            self.if_new.push(Problem { span, message });
        }
    }

    /// What was loaded from a file, unless it has a fault that counts at its age.
    pub fn verdict<T>(mut self, loaded: Option<T>, age: Age) -> Result<T, Problems> {
        if age == Age::New {
            for Problem { span, message } in std::mem::take(&mut self.if_new) {
                self.add(span, message);
            }
        }
        loaded.filter(|_| self.is_empty()).ok_or(self)
    }

    /// Records the error of a result, if it is one.
    pub fn check<T>(&mut self, span: Range<usize>, result: Result<T, impl Display>) -> Option<T> {
        result
            .map_err(|error| self.add(span, error.to_string()))
            .ok()
    }

    /// The first few problems' words alone, for a reader who does not have the file.
    pub fn summary(&self) -> String {
        prose::join(
            self.list.iter().take(3).map(|problem| &problem.message),
            " ",
        )
    }

    /// The problems as a compiler would show them, each with its line of the file.
    pub fn explain(&self, path: &str, text: &str) -> String {
        let mut problems: Vec<&Problem> = self.list.iter().collect();
        problems.sort_by_key(|problem| problem.span.start);
        let show = |problem: &&Problem| {
            // A whole table or map would bury the message, so only its first line is shown.
            let start = text.floor_char_boundary(problem.span.start);
            let end = text.floor_char_boundary(problem.span.end).max(start);
            let end = text[start..end]
                .find(['\r', '\n'])
                .map_or(end, |length| start + length);
            let (line, excerpt) = excerpt(text, start);
            let (start, end) = (start - excerpt.start, end.min(excerpt.end) - excerpt.start);
            let snippet = Snippet::source(&text[excerpt])
                .line_start(line)
                .path(path)
                .annotation(AnnotationKind::Primary.span(start..end));
            Renderer::plain().render(&[Level::ERROR
                .primary_title(problem.message.as_str())
                .element(snippet)])
        };
        let mut shown: Vec<String> = problems.iter().map(show).collect();
        shown.extend(self.has_more.then(|| "There are more.".to_owned()));
        shown.join("\n\n")
    }

    /// A number within limits that depend on other keys. One outside them is recorded, and the
    /// nearer limit is returned. Fixed limits belong in the schema: see [`crate::reader`].
    pub fn within<T: Copy + Ord + Display>(
        &mut self,
        field: &Field<T>,
        what: &str,
        limits: RangeInclusive<T>,
    ) -> T {
        let (low, high) = limits.into_inner();
        if !(low..=high).contains(field) {
            self.add(
                field.span(),
                format!(
                    "The {what} must be from {low} to {high}, and is {}.",
                    **field
                ),
            );
        }
        (**field).clamp(low, high)
    }

    /// A text that is not empty or too long, without its outer spaces.
    pub fn text(&mut self, field: &Field<String>, what: &str, limit: usize) -> String {
        let text = field.trim();
        if text.is_empty() || prose::width(text) > limit {
            self.add(
                field.span(),
                format!("The {what} must have from 1 to {limit} characters."),
            );
        }
        prose::clip(text, limit)
    }

    /// A [name](Problems::name) that nothing else has taken.
    pub fn fresh_name(&mut self, field: &Field<String>, taken: &mut Vec<String>) -> String {
        let name = self.name(field);
        if taken.iter().any(|other| words::same(other, &name)) {
            let fault = format!("The name {name} is taken. Choose another.");
            self.add(field.span(), fault);
        }
        taken.push(name.clone());
        name
    }

    /// A name that orders can use, with single spaces.
    pub fn name(&mut self, field: &Field<String>) -> String {
        let name = prose::join(self.text(field, "name", MAX_NAME).split_whitespace(), " ");
        if !name.is_empty()
            && (words::parts(&name).is_empty()
                || name.contains([';', ','])
                || name.split(' ').count() > 4)
        {
            self.add(
                field.span(),
                "A name needs a letter or digit, at most four words, and no comma or semicolon.",
            );
        }
        name
    }

    /// The value that a word stands for. `what` names the list: "a melee weapon".
    pub fn one_of<T, N: AsRef<str>>(
        &mut self,
        field: &Field<String>,
        what: &str,
        known: impl IntoIterator<Item = (N, T)>,
    ) -> Option<T> {
        if self.is_full() {
            return None;
        }
        let mut known: Vec<(N, T)> = known.into_iter().collect();
        if let Some(index) = known
            .iter()
            .position(|(name, _)| words::same(opening(name.as_ref()), opening(field)))
        {
            return Some(known.swap_remove(index).1);
        }
        let names = || known.iter().map(|(name, _)| opening(name.as_ref()));
        let advice = match words::nearest(field, names()) {
            Some(name) => format!("Did you mean \"{name}\"?"),
            None if known.is_empty() => "The file lists none.".to_owned(),
            None => format!(
                "Write {}.",
                prose::list(names().map(|name| format!("\"{name}\"")), "or")
            ),
        };
        self.add(
            field.span(),
            format!("\"{}\" is not {what}. {advice}", prose::clip(field, 40)),
        );
        None
    }

    pub fn dir(&mut self, field: &Field<String>) -> Option<Dir> {
        self.check(field.span(), field.parse::<Dir>())
    }

    pub fn point(&mut self, field: &Field<String>, grid: Grid) -> Option<Point> {
        self.check(field.span(), point_on(field, grid))
    }

    /// The points of a list of points and rectangles, such as "C3-E5, J7", in reading order.
    pub fn area(&mut self, field: &Field<String>, grid: Grid) -> Vec<Point> {
        // A bit for each column, so that a rectangle costs only its height.
        let mut rows = vec![0u128; grid.height as usize];
        for part in field.split(',').filter(|part| !part.trim().is_empty()) {
            let (from, to) = part
                .split_once(['-', '–', '—', ':'])
                .unwrap_or((part, part));
            let corners = point_on(from, grid).and_then(|from| Ok((from, point_on(to, grid)?)));
            if let Some((a, b)) = self.check(field.span(), corners) {
                let columns = (2 << a.x.max(b.x)) - (1 << a.x.min(b.x));
                for y in a.y.min(b.y)..=a.y.max(b.y) {
                    rows[y as usize] |= columns;
                }
            }
        }
        if field.trim_matches([' ', ',']).is_empty() {
            self.add(
                field.span(),
                "Give a place like C7, or a rectangle like C3-E5.",
            );
        }
        let is_inside = |point: &Point| rows[point.y as usize] >> point.x & 1 == 1;
        grid.points().filter(is_inside).collect()
    }
}

fn opening(word: &str) -> &str {
    &word[..word.floor_char_boundary(MAX_COMPARED)]
}

/// The number of the line that holds a byte, and as much of that line as is worth showing.
fn excerpt(text: &str, at: usize) -> (usize, Range<usize>) {
    const MARGIN: usize = 1000;
    let (before, after) = text.split_at(at);
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let end = at + after.find('\n').map_or(after.len(), |at| at + 1);
    let start = start.max(text.ceil_char_boundary(at.saturating_sub(MARGIN)));
    let end = end.min(text.floor_char_boundary(at + MARGIN));
    (before.matches('\n').count() + 1, start..end)
}

fn point_on(text: &str, grid: Grid) -> Result<Point, String> {
    let point: Point = prose::clip(text, 40).parse()?;
    if !grid.contains(point) {
        return Err(format!(
            "{point} is off the map, which runs from A1 to {}.",
            grid.last()
        ));
    }
    Ok(point)
}
