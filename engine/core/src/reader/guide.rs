//! Walks a file beside its JSON Schema, respelling keys and listed words as the schema has them,
//! and recording every place where the two part.

use std::{borrow::Cow, ops::Range};

use serde_json::Value;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{file::Problems, prose, words};

/// The most words that a message lists.
const LISTED: usize = 24;
/// Anything longer in quotes is no number, and may nest too deeply to be parsed in search of one.
const LONGEST_NUMBER: usize = 32;

pub(super) fn conform(table: &mut DeTable<'_>, schema: &Value, problems: &mut Problems) {
    let mut guide = Guide {
        root: schema,
        problems,
    };
    guide.table(table, 0..0, schema, None);
}

struct Guide<'s, 'p> {
    root: &'s Value,
    problems: &'p mut Problems,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A string, or the strings of a list.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    let listed = items(value).iter().filter_map(Value::as_str);
    value.as_str().into_iter().chain(listed)
}

fn keys(schema: &Value) -> Vec<&str> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.map(|(key, _)| key.as_str()).collect()
}

/// The limits that a schema gives under two keywords, either of which may be missing.
fn limits(schema: &Value, low: &str, high: &str) -> (i64, i64) {
    (
        schema[low].as_i64().unwrap_or(i64::MIN),
        schema[high].as_i64().unwrap_or(i64::MAX),
    )
}

/// The known word that differs from the typed one only in case, accents and punctuation.
fn respelt<'k>(typed: &str, known: &[&'k str]) -> Option<&'k str> {
    let exact = known.iter().find(|&&word| word == typed);
    let loose = || {
        let typed = prose::clip(typed, 100);
        known.iter().find(|word| words::same(word, &typed))
    };
    exact.or_else(loose).copied()
}

fn advice(typed: &str, known: &[&str]) -> String {
    match words::nearest(typed, known.iter().copied()) {
        Some(word) => format!("Did you mean \"{word}\"?"),
        None => {
            let quoted = known.iter().take(LISTED).map(|word| format!("\"{word}\""));
            let more = (known.len() > LISTED).then(|| "another that the manual lists".to_owned());
            format!("Write {}.", prose::list(quoted.chain(more), "or"))
        }
    }
}

/// A value's type as a schema names it.
fn type_of(value: &DeValue<'_>) -> &'static str {
    match value {
        DeValue::String(_) => "string",
        DeValue::Integer(_) => "integer",
        DeValue::Float(_) => "number",
        DeValue::Boolean(_) => "boolean",
        DeValue::Datetime(_) => "date",
        DeValue::Array(_) => "array",
        DeValue::Table(_) => "object",
    }
}

fn in_words(kind: &str) -> &'static str {
    match kind {
        "string" => "text in quotes",
        "integer" => "a whole number",
        "number" => "a decimal number",
        "boolean" => "true or false",
        "array" => "a list",
        "object" => "a table",
        _ => "a date",
    }
}

impl<'s> Guide<'s, '_> {
    /// The plain schemas that a value may fit, with references followed and choices laid out.
    fn forms(&self, schema: &'s Value) -> Vec<&'s Value> {
        if let Some(path) = schema["$ref"].as_str() {
            let target = self.root.pointer(path.trim_start_matches('#'));
            return target.map_or(Vec::new(), |target| self.forms(target));
        }
        match [items(&schema["anyOf"]), items(&schema["oneOf"])] {
            [[], []] => vec![schema],
            choices => choices
                .into_iter()
                .flatten()
                .flat_map(|choice| self.forms(choice))
                .collect(),
        }
    }

    fn value(&mut self, value: &mut Spanned<DeValue<'_>>, schema: &'s Value, key: &str) {
        if schema.is_null() || self.problems.is_full() {
            return;
        }
        let forms = self.forms(schema);
        let takes = |kind: &str| {
            let mut kinds = forms.iter().flat_map(|form| strings(&form["type"]));
            kinds.any(|wanted| wanted == kind)
        };
        // A number or a truth in quotes can mean nothing else.
        if let DeValue::String(Cow::Borrowed(quoted)) = *value.get_ref()
            && !takes("string")
            && quoted.trim().len() <= LONGEST_NUMBER
            && let Ok(bare) = DeValue::parse(quoted.trim()).map(Spanned::into_inner)
            && matches!(bare, DeValue::Integer(_) | DeValue::Boolean(_))
            && takes(type_of(&bare))
        {
            *value.get_mut() = bare;
        }

        let (span, kind) = (value.span(), type_of(value.get_ref()));
        let fits = |form: &&Value| {
            form["type"].is_null()
                || strings(&form["type"])
                    .any(|wanted| wanted == kind || (wanted, kind) == ("number", "integer"))
        };
        let fitting: Vec<&Value> = forms.iter().copied().filter(fits).collect();

        match (value.get_mut(), fitting.as_slice()) {
            (_, []) => self.wrong_type(span, &forms, kind, key),
            (DeValue::String(typed), forms) => {
                let listed = |form: &&'s Value| {
                    let (one, several) = (&form["const"], &form["enum"]);
                    strings(one).chain(strings(several)).collect::<Vec<_>>()
                };
                let lists: Vec<Vec<&str>> = forms.iter().map(listed).collect();
                if lists.iter().any(Vec::is_empty) {
                    return;
                }
                let known = lists.concat();
                match respelt(typed, &known) {
                    Some(word) => *typed = word.to_owned().into(),
                    None => self.problems.add(
                        span,
                        format!(
                            "\"{}\" is not a choice for \"{key}\". {}",
                            prose::clip(typed, 40),
                            advice(typed, &known)
                        ),
                    ),
                }
            }
            (DeValue::Integer(number), [form]) => {
                let (low, high) = limits(form, "minimum", "maximum");
                let parsed = i64::from_str_radix(number.as_str(), number.radix());
                if !parsed.is_ok_and(|number| (low..=high).contains(&number)) {
                    let number = prose::clip(&number.to_string(), 24);
                    let fault = format!("\"{key}\" must be from {low} to {high}, and is {number}.");
                    self.problems.add(span, fault);
                }
            }
            (DeValue::Array(list), [form]) => {
                let (low, high) = limits(form, "minItems", "maxItems");
                let count = list.len() as i64;
                if !(low..=high).contains(&count) {
                    let wanted = match low {
                        ..=0 => format!("at most {high}"),
                        _ if low == high => format!("exactly {low}"),
                        _ => format!("from {low} to {high}"),
                    };
                    let fault = format!("\"{key}\" must list {wanted}, and has {count}.");
                    self.problems.add(span, fault);
                }
                for item in list.iter_mut() {
                    self.value(item, &form["items"], key);
                }
            }
            (DeValue::Table(table), [form]) => self.table(table, span, form, Some(key)),
            // With several forms of one type, serde chooses.
            _ => {}
        }
    }

    fn wrong_type(&mut self, span: Range<usize>, forms: &[&'s Value], found: &str, key: &str) {
        let kinds = forms.iter().flat_map(|form| strings(&form["type"]));
        let mut wanted: Vec<&str> = kinds.filter(|&kind| kind != "null").collect();
        wanted.dedup();
        let fix = match (wanted.as_slice(), found) {
            (["array"], "object") => format!(" Head each entry with double brackets: [[{key}]]."),
            (["array"], _) => " Put it in [brackets].".to_owned(),
            _ => String::new(),
        };
        let mut wanted = prose::list(wanted.into_iter().map(in_words), "or");
        if let [form] = forms
            && form["maximum"].is_number()
        {
            let (low, high) = limits(form, "minimum", "maximum");
            wanted += &format!(" from {low} to {high}");
        }
        self.problems.add(
            span,
            format!("\"{key}\" takes {wanted}, not {}.{fix}", in_words(found)),
        );
    }

    /// `name` is the key that holds the table, or `None` for the whole file.
    fn table(
        &mut self,
        table: &mut DeTable<'_>,
        span: Range<usize>,
        schema: &'s Value,
        name: Option<&str>,
    ) {
        let (known, others) = (keys(schema), &schema["additionalProperties"]);
        let mut misspelt = Vec::new();
        for (mut key, mut value) in std::mem::take(table) {
            if self.problems.is_full() {
                return;
            }
            let typed = prose::clip(key.get_ref(), 40);
            if let Some(word) = respelt(key.get_ref(), &known) {
                if table.contains_key(word) {
                    let message = format!("\"{word}\" is given twice here. Remove one.");
                    self.problems.add(key.span(), message);
                }
                *key.get_mut() = word.to_owned().into();
                self.value(&mut value, &schema["properties"][word], word);
            } else if *others != false {
                self.value(&mut value, others, &typed);
            } else {
                let nearest = words::nearest(&typed, known.iter().copied());
                misspelt.extend(nearest);
                let place = name.map_or("this file".to_owned(), |name| format!("\"{name}\""));
                let advice = match respelt(&typed, &keys(self.root)) {
                    Some(_) if nearest.is_none() => {
                        "Move it to the top of the file, above the first [heading].".to_owned()
                    }
                    _ => advice(&typed, &known),
                };
                let message = format!("\"{typed}\" is not a key of {place}. {advice}");
                self.problems.add(key.span(), message);
            }
            table.insert(key, value);
        }

        for key in strings(&schema["required"]) {
            if !table.contains_key(key) && !misspelt.contains(&key) {
                let place = name.map_or("The file".to_owned(), |name| {
                    format!("This entry of \"{name}\"")
                });
                let about = described(&schema["properties"][key]);
                self.problems
                    .add(span.clone(), format!("{place} needs \"{key}\".{about}"));
            }
        }
    }
}

/// What the schema tells an editor about a key, as the end of a message.
fn described(schema: &Value) -> String {
    let about = schema["description"].as_str();
    about.map_or(String::new(), |about| {
        format!(" {}", about.replace('\n', " "))
    })
}
