//! Reads and completes an order by a ruleset's forms, and the words that all rulesets share.

use std::collections::BTreeMap;

use super::{Form, Reader};
use crate::{Refusal, Ruleset, Words, words};

/// Ways to say one thing. A ruleset that knows one of them takes the others too, unless they are
/// its words for something else.
const COMMON: [&[&str]; 3] = [
    &["end", "ready", "done", "pass", "end turn", "end phase"],
    &["deploy random", "shuffle", "random"],
    &["deploy standard", "listed", "standard", "deploy listed"],
];
/// The most words of a piece's name before the verb.
const SUBJECT_WORDS: usize = 5;

pub fn parse<R: Ruleset>(rules: &R, view: &R::View, text: &str) -> Result<R::Order, Refusal> {
    let read = |text: &str| words::read(text, |words| read(rules, view, words));
    read(text).or_else(|refusal| {
        let synonyms = synonyms::<R>(text).iter().filter_map(|it| read(it).ok());
        if let Some(order) = synonyms.min_by_key(|order| rules.check(view, order).is_err()) {
            return Ok(order);
        }
        let mut turned = verb_first::<R>(text).into_iter().map(|text| read(&text));
        match turned.clone().find(Result::is_ok) {
            None if verb::<R>(&mut Words::new(text)).is_err() => turned.next(),
            found => found,
        }
        .unwrap_or(Err(refusal))
    })
}

fn is_verb<R: Ruleset>(word: &str) -> bool {
    let mut verbs = R::FORMS.iter().flat_map(Form::verbs);
    verbs.any(|verb| verb.eq_ignore_ascii_case(word))
}

fn synonyms<R: Ruleset>(text: &str) -> &'static [&'static str] {
    let has_text = |ways: &&[&str]| ways.iter().any(|way| words::same(way, text));
    let ways = COMMON.into_iter().find(has_text);
    ways.filter(|_| !is_verb::<R>(&words::parts(text).concat()))
        .unwrap_or_default()
}

/// "Archer 2 shoot at Bondi" as "shoot Archer 2 at Bondi", for each word that could be its verb.
fn verb_first<R: Ruleset>(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let places = (1..words.len().min(SUBJECT_WORDS + 1)).filter(|&at| is_verb::<R>(words[at]));
    let turn = |at: usize| [&words[at..=at], &words[..at], &words[at + 1..]].concat();
    places.map(|at| turn(at).join(" ")).collect()
}

/// Reads a verb, and gives the forms that begin with it.
fn verb<R: Ruleset>(words: &mut Words) -> Result<Vec<&'static Form<R>>, Refusal> {
    // Verbs that begin the same forms are one, so that what begins both is not in doubt.
    let (mut verbs, mut begun) = (Vec::new(), BTreeMap::<&str, u128>::new());
    for (bit, form) in R::FORMS.iter().enumerate() {
        for verb in form.verbs() {
            verbs.push(verb);
            *begun.entry(verb).or_default() |= 1 << bit;
        }
    }
    let verbs = verbs.into_iter().map(|verb| (begun[verb], verb));
    // A name would run on over mere signs, with which free text may begin.
    let mut ahead = *words;
    let is_alone = ahead.word().is_some_and(is_verb::<R>)
        && ahead.word().is_some_and(|it| words::parts(it).is_empty());
    let set = match is_alone {
        true => words::find(words.word().unwrap_or_default(), "an order", verbs)?,
        false => words.name("an order", verbs)?,
    };
    let forms = R::FORMS.iter().zip(0..);
    let forms = forms.filter_map(|(form, bit)| (set >> bit & 1 == 1).then_some(form));
    Ok(forms.collect())
}

/// Tries each form of the verb, or else each that has none. The refusal is that of the one which
/// got farthest.
fn read<R: Ruleset>(rules: &R, view: &R::View, words: &mut Words) -> Result<R::Order, Refusal> {
    let mut failures = Vec::new();
    let forms = verb::<R>(words).unwrap_or_else(|refusal| {
        failures.push(((words.left(), false), *words, refusal));
        R::FORMS.iter().filter(|form| !form.has_verb()).collect()
    });
    for form in forms {
        let mut reader = Reader::new(rules, view, form, *words);
        let order = (form.read)(&mut reader).and_then(|order| {
            reader.fixed_words()?;
            reader.words.end().map(|()| order)
        });
        match order {
            Ok(order) => {
                *words = reader.words;
                return Ok(order);
            }
            Err(refusal) => {
                let shortfall = (reader.words.left(), reader.lacks_word);
                failures.push((shortfall, reader.words, refusal));
            }
        }
    }
    let farthest = failures
        .into_iter()
        .min_by_key(|&(shortfall, ..)| shortfall);
    let (_, rest, refusal) = farthest.expect("a verb has a form");
    *words = rest;
    Err(refusal)
}

/// The ways in which a half-typed order could go on by one more part.
pub fn complete<R: Ruleset>(rules: &R, view: &R::View, typed: &str) -> Vec<String> {
    let mut words = Words::new(typed);
    let text = { words }.rest();
    let verbs = R::FORMS.iter().filter_map(|form| form.verbs().next());
    let mut offers: Vec<_> = verbs.map(|verb| (text.len(), verb.to_owned())).collect();
    for form in verb::<R>(&mut words).unwrap_or_default() {
        let mut reader = Reader::new(rules, view, form, words);
        reader.offers = Some(Vec::new());
        drop((form.read)(&mut reader));
        offers.extend(reader.offers.into_iter().flatten());
    }

    let mut completions = Vec::new();
    for (left, offer) in offers {
        let (done, begun) = text.split_at(text.len() - left);
        let completion = format!("{} {offer}", done.trim_end()).trim().to_owned();
        if words::suggests(begun, &offer) && !completions.contains(&completion) {
            completions.push(completion);
        }
    }
    completions
}
