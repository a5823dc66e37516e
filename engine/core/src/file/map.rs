//! Reads a map drawn in text, and checks the row numbers and column letters beside it.

use std::ops::Range;

use super::{Field, Problems};
use crate::{
    Cells, Grid, Point, Shape,
    grid::{MAX_EXTENT, column_name},
    prose,
};

/// A line of a map that is not blank.
struct Line<'t> {
    span: Range<usize>,
    /// The row number before it, which may be empty.
    number: &'t str,
    signs: Vec<char>,
}

impl Problems {
    /// A map drawn in text, one sign to a cell, with any spaces. It may have a first line of column
    /// letters, and a number before each row.
    pub fn map<T: Copy>(
        &mut self,
        field: &Field<String>,
        shape: Shape,
        signs: &[(char, T)],
    ) -> Option<Cells<T>> {
        let meaning = |sign: char| {
            let known = signs.iter().find(|&&(known, _)| known == sign);
            known.map(|&(_, value)| value)
        };
        let (mut letters, mut rows) = (Vec::new(), Vec::new());
        let mut lines = lines(field);
        for line in lines.by_ref() {
            if line.signs.is_empty() {
                let fault = "This row has a number and no cells. Draw it, or remove it.";
                self.add_if_new(line.span, fault);
            } else if rows.is_empty() && line.is_column_letters(|sign| meaning(sign).is_some()) {
                letters.push(line);
            } else {
                rows.push(line);
            }
            if letters.len().max(rows.len()) > MAX_EXTENT as usize {
                break;
            }
        }

        let width = rows.first().map_or(0, |row| row.signs.len());
        let height = rows.len() + lines.count();
        let extents = 2..=MAX_EXTENT as usize;
        if !extents.contains(&width) || !extents.contains(&height) {
            self.add(field.span(), format!("A map has 2 to {MAX_EXTENT} columns and rows, and this one is {width} by {height}."));
            return None;
        }

        let mut is_sound = true;
        for (y, row) in (0..).zip(&rows) {
            let fault = if row.signs.len() != width {
                let (number, cells) = (y + 1, row.signs.len());
                format!(
                    "Row {number} of the map has {cells} cells, and row 1 has {width}. Make them equal."
                )
            } else if let Some(x) = row.signs.iter().position(|&sign| meaning(sign).is_none()) {
                let known = prose::join(signs.iter().map(|(sign, _)| sign), " ");
                let (sign, at) = (row.signs[x], Point::new(x as i16, y));
                format!("\"{sign}\" at {at} is not a map sign. Use one of: {known}")
            } else {
                continue;
            };
            self.add(row.span.clone(), fault);
            is_sound = false;
        }

        let grid = Grid {
            shape,
            width: width as i16,
            height: height as i16,
        };
        self.check_numbers(&rows);
        if !is_sound {
            return None;
        }
        self.check_letters(&letters, grid.width);
        Some(Cells::from_fn(grid, |at| {
            meaning(rows[at.y as usize].signs[at.x as usize]).expect("every sign was checked")
        }))
    }

    /// Names only the first wrong number, since a missing row puts out all those after it.
    fn check_numbers(&mut self, rows: &[Line]) {
        let is_wrong = |&(place, row): &(usize, &Line)| {
            !row.number.is_empty() && row.number.parse() != Ok(place)
        };
        if let Some((place, row)) = (1..).zip(rows).find(is_wrong) {
            let number = prose::clip(row.number, 10);
            self.add_if_new(
                row.span.clone(),
                format!("This is row {place} of the map, and is numbered {number}. Look for a missing or extra row above it, or number the rows again from 1."),
            );
        }
    }

    fn check_letters(&mut self, letters: &[Line], width: i16) {
        let right = column_letters(width);
        for line in letters.iter().filter(|line| !right.contains(&line.text())) {
            self.add_if_new(
                line.span.clone(),
                format!("The map has {width} columns, so its letters are {}. Look for a missing or extra column, or correct the letters.", right[0]),
            );
        }
    }
}

fn lines(field: &Field<String>) -> impl Iterator<Item = Line<'_>> {
    // The offsets are exact for a map in triple quotes without escapes, which is how maps are written.
    let span = field.span();
    let mut offset = span.end.saturating_sub(field.len() + 3).max(span.start);
    field.split_inclusive('\n').filter_map(move |line| {
        let span = offset..offset + line.trim_end().len();
        offset += line.len();

        let line = line.trim();
        let cells = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &line[..line.len() - cells.len()];
        // Phones turn three full stops into one character.
        let cells = cells.replace('…', "...");
        let signs = cells.chars().filter(|sign| !sign.is_whitespace()).collect();
        (!line.is_empty()).then_some(Line {
            span,
            number,
            signs,
        })
    })
}

impl Line<'_> {
    fn text(&self) -> String {
        self.signs.iter().map(char::to_ascii_uppercase).collect()
    }

    /// Whether it reads "ABC…", or is letters that are mostly not signs and so were meant to.
    fn is_column_letters(&self, is_sign: impl Fn(char) -> bool) -> bool {
        let (text, count) = (self.text(), self.signs.len());
        let begins = |letters: &String| letters.starts_with(&text);
        let strangers = self.signs.iter().filter(|&&sign| !is_sign(sign)).count();
        let is_meant = self.number.is_empty()
            && self.signs.iter().all(char::is_ascii_alphabetic)
            && self.signs.windows(2).take(2).all(|pair| pair[0] != pair[1])
            && 2 * strangers > count;
        count > 1 && (is_meant || column_letters(MAX_EXTENT).iter().any(begins))
    }
}

/// The ways to letter so many columns. Past Z, each has only its last letter, or both.
fn column_letters(width: i16) -> [String; 2] {
    let names = || (0..width).map(column_name);
    [
        names().filter_map(|mut name| name.pop()).collect(),
        names().collect(),
    ]
}
