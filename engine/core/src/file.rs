//! Checks the values of a file that a user wrote, and points at the line of each fault.

use std::{
    borrow::Cow,
    fmt::Display,
    ops::{Deref, Range, RangeInclusive},
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{
    Cells, Dir, Grid, Point, Shape,
    grid::{MAX_EXTENT, column_name},
    prose, words,
};

/// The longest name of a side, piece or place.
pub const MAX_NAME: usize = 28;
/// The most problems that are shown at once.
const MAX_SHOWN: usize = 30;

/// A value that remembers where in its file it was written. It cannot be used inside serde's
/// `flatten` or `untagged`, which lose positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Field<T>(toml::Spanned<T>);

impl<T> Field<T> {
    pub fn span(&self) -> Range<usize> {
        self.0.span()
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

/// All that is wrong with a file. Each check records its fault and lets the loading go on, so that
/// the author sees every fault at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl From<toml::de::Error> for Problems {
    fn from(error: toml::de::Error) -> Problems {
        Problems(vec![Problem {
            span: error.span().unwrap_or(0..0),
            message: error.message().to_owned(),
        }])
    }
}

impl Problems {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn list(&self) -> &[Problem] {
        &self.0
    }

    pub fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.0.push(Problem {
            span,
            message: message.into(),
        });
    }

    /// Records the error of a result, if it is one.
    pub fn check<T>(&mut self, span: Range<usize>, result: Result<T, impl Display>) -> Option<T> {
        result
            .map_err(|error| self.add(span, error.to_string()))
            .ok()
    }

    /// The first few problems' words alone, for a reader who does not have the file.
    pub fn summary(&self) -> String {
        prose::join(self.0.iter().take(3).map(|problem| &problem.message), " ")
    }

    /// The problems as a compiler would show them, each with its line of the file.
    pub fn explain(&self, path: &str, text: &str) -> String {
        let mut problems: Vec<&Problem> = self.0.iter().collect();
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup();
        let show = |problem: &&Problem| {
            // A whole table or map would bury the message, so only its first line is shown.
            let start = text.floor_char_boundary(problem.span.start);
            let end = text.floor_char_boundary(problem.span.end).max(start);
            let end = text[start..end]
                .find(['\r', '\n'])
                .map_or(end, |length| start + length);
            let snippet = Snippet::source(text)
                .path(path)
                .annotation(AnnotationKind::Primary.span(start..end));
            Renderer::plain().render(&[Level::ERROR
                .primary_title(problem.message.as_str())
                .element(snippet)])
        };
        let mut shown: Vec<String> = problems.iter().take(MAX_SHOWN).map(show).collect();
        if problems.len() > MAX_SHOWN {
            shown.push(format!("There are {} more.", problems.len() - MAX_SHOWN));
        }
        shown.join("\n\n")
    }

    /// A number within limits. One outside them is recorded, and the nearer limit is returned.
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
        let mut known: Vec<(N, T)> = known.into_iter().collect();
        if let Some(index) = known
            .iter()
            .position(|(name, _)| words::same(name.as_ref(), field))
        {
            return Some(known.swap_remove(index).1);
        }
        let names = || known.iter().map(|(name, _)| name.as_ref());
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
        let mut inside = Cells::filled(grid, false);
        for part in field.split(',').filter(|part| !part.trim().is_empty()) {
            let (from, to) = part
                .split_once(['-', '–', '—', ':'])
                .unwrap_or((part, part));
            let corners =
                point_on(from, grid).and_then(|from| Ok(from.rectangle(point_on(to, grid)?)));
            for point in self.check(field.span(), corners).into_iter().flatten() {
                inside[point] = true;
            }
        }
        if field.trim_matches([' ', ',']).is_empty() {
            self.add(
                field.span(),
                "Give a place like C7, or a rectangle like C3-E5.",
            );
        }
        grid.points().filter(|&point| inside[point]).collect()
    }

    /// A map drawn in text, one sign to a cell. Spaces, a first line of column letters and a number
    /// before each row are for the eye, and are passed over.
    pub fn map<T: Copy>(
        &mut self,
        field: &Field<String>,
        shape: Shape,
        signs: &[(char, T)],
    ) -> Option<Cells<T>> {
        // The offsets are exact for a map in triple quotes without escapes, which is how maps are written.
        let mut offset = field
            .span()
            .end
            .saturating_sub(field.len() + 3)
            .max(field.span().start);
        let mut rows: Vec<(Range<usize>, Vec<char>)> = Vec::new();
        for line in field.split_inclusive('\n') {
            let cells = line
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit());
            // Phones turn three full stops into one character.
            let cells: String = cells.replace('…', "...").split_whitespace().collect();
            let is_letters = rows.is_empty() && cells.len() > 1 && is_column_letters(&cells);
            if !cells.is_empty() && !is_letters {
                rows.push((
                    offset..offset + line.trim_end().len(),
                    cells.chars().collect(),
                ));
            }
            offset += line.len();
        }

        let (width, height) = (rows.first().map_or(0, |(_, row)| row.len()), rows.len());
        if ![width, height]
            .iter()
            .all(|extent| (2..=MAX_EXTENT as usize).contains(extent))
        {
            self.add(field.span(), format!("A map has 2 to {MAX_EXTENT} columns and rows, and this one is {width} by {height}."));
            return None;
        }
        let before = self.0.len();
        let meaning = |sign: char| {
            signs
                .iter()
                .find(|&&(known, _)| known == sign)
                .map(|&(_, value)| value)
        };
        for (y, (span, row)) in (0..).zip(&rows) {
            if row.len() != width {
                self.add(
                    span.clone(),
                    format!(
                        "Row {} of the map has {} cells, and row 1 has {width}. Make them equal.",
                        y + 1,
                        row.len()
                    ),
                );
            } else if let Some(x) = row.iter().position(|&sign| meaning(sign).is_none()) {
                let known = prose::join(signs.iter().map(|(sign, _)| sign), " ");
                self.add(
                    span.clone(),
                    format!(
                        "\"{}\" at {} is not a map sign. Use one of: {known}",
                        row[x],
                        Point::new(x as i16, y)
                    ),
                );
            }
        }
        let grid = Grid {
            shape,
            width: width as i16,
            height: height as i16,
        };
        let cell = |point: Point| {
            meaning(rows[point.y as usize].1[point.x as usize]).expect("every sign was checked")
        };
        (self.0.len() == before).then(|| Cells::from_fn(grid, cell))
    }
}

/// Whether a line reads "ABC…". Past Z, columns may have both their letters or only the last.
fn is_column_letters(line: &str) -> bool {
    let line = line.to_ascii_uppercase();
    let names = || (0..MAX_EXTENT).map(column_name);
    names().collect::<String>().starts_with(&line)
        || names()
            .filter_map(|mut name| name.pop())
            .collect::<String>()
            .starts_with(&line)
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
