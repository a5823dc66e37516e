//! Reads any file that a user wrote: a scenario, a warband or a campaign.
//!
//! [`text`] turns its bytes into TOML, and [`read`] turns that into a type, guided by the type's
//! own JSON Schema. A key or a listed word may then be in any letter case, with spaces, hyphens or
//! underscores, and every unknown key, missing key and wrong type is reported at once.
//!
//! The fixed limits of a number or a list are `#[schemars(range(…))]` and `#[schemars(length(…))]`
//! on its key. Editors are then told of them, and a loader never sees a value outside them.
//!
//! ```
//! use sandtable_core::reader;
//!
//! #[derive(serde::Deserialize, schemars::JsonSchema)]
//! #[serde(deny_unknown_fields)]
//! struct Figure {
//!     name: String,
//!     #[schemars(range(min = 0, max = 5))]
//!     dead_shot: u8,
//! }
//!
//! let text = reader::text("Name = “Ulf”\r\nDead shot = 2".as_bytes()).unwrap();
//! let figure: Figure = reader::read(&text).unwrap();
//! assert_eq!((figure.name.as_str(), figure.dead_shot), ("Ulf", 2));
//! ```

mod cure;
mod guide;
mod syntax;
#[cfg(test)]
mod tests;
mod typography;

use schemars::{JsonSchema, Schema};
use serde::{Serialize, de::DeserializeOwned};
use toml::{
    Spanned,
    de::{DeTable, Deserializer},
};

use crate::{Refusal, file::Problems, scenario::MAX_FILE, words};

/// How deeply keys, tables and lists may nest. No key of any file is half as deep.
const MAX_DEPTH: usize = 16;
/// The most keys and lists, each of which can cost a kilobyte. No sound file has a third as many.
const MAX_KEYS: usize = 10_000;

/// Refuses a file of this many bytes if it is past the limit.
pub fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > MAX_FILE {
        return Err(Refusal::new(format!(
            "The file is larger than the limit of {} KiB.",
            MAX_FILE / 1024
        )));
    }
    Ok(())
}

/// A file's text, without what Notepad or a phone did to it. Every line keeps its number.
pub fn text(bytes: &[u8]) -> Result<String, Refusal> {
    check_size(bytes.len())?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Refusal::new(
            "The file is not UTF-8 text. Save it again as plain text, with the encoding set to UTF-8.",
        ));
    }

    let lines = text.replace("\r\n", "\n");
    let lines: Vec<&str> = lines.split(['\n', '\r']).map(str::trim_end).collect();
    let text = lines.join("\n");
    // Good TOML is never second-guessed.
    Ok(match syntax::faults(&text).is_empty() {
        true => text,
        false => typography::straighten(&text),
    })
}

/// Whether a line gives this key or heading. It tells kinds of file apart, however faulty they are.
pub fn has_key(text: &str, key: &str) -> bool {
    text.lines().any(|line| {
        let line = line.trim_start();
        let end = if line.starts_with('[') { ']' } else { '=' };
        (line.split_once(end)).is_some_and(|(own, _)| !own.contains('#') && words::same(own, key))
    })
}

/// Reads a file as a `T`. Keys that `T` lacks are faults if it has `deny_unknown_fields`.
pub fn read<T: DeserializeOwned + JsonSchema>(text: &str) -> Result<T, Problems> {
    convert(document(text, &schemars::schema_for!(T))?)
}

/// A file that [`read`] takes back.
pub fn write<T: Serialize>(value: &T) -> String {
    toml::to_string(value).expect("a file's type is a table of plain values")
}

/// A file's keys and values, which fit the schema and are spelt as it spells them.
pub(crate) fn document<'t>(
    text: &'t str,
    schema: &Schema,
) -> Result<Spanned<DeTable<'t>>, Problems> {
    let mut problems = Problems::default();
    if problems.check(0..0, check_size(text.len())).is_none() {
        return Err(problems);
    }

    // After a slip of syntax the tables would be guesses, and their faults would mislead.
    problems = syntax::faults(text);
    if !problems.is_empty() {
        return Err(problems);
    }
    let (mut table, errors) = DeTable::parse_recoverable(text);
    if !errors.is_empty() {
        let errors = errors.iter().take(syntax::MAX_ERRORS);
        let errors = errors.map(|error| (error.span().unwrap_or(0..0), error.message().to_owned()));
        return Err(syntax::explained(text, errors.collect()));
    }

    guide::conform(table.get_mut(), schema.as_value(), &mut problems);
    if problems.is_empty() {
        Ok(table)
    } else {
        Err(problems)
    }
}

pub(crate) fn convert<T: DeserializeOwned>(table: Spanned<DeTable<'_>>) -> Result<T, Problems> {
    Ok(T::deserialize(Deserializer::from(table))?)
}
