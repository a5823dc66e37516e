//! Walks a form's template, reading or writing the words between its slots.

use std::str::SplitWhitespace;

use super::{Form, Slot};
use crate::{Refusal, Ruleset, Words, prose};

/// One word of a template, with its alternatives.
struct Fixed {
    words: Vec<&'static str>,
    is_needed: bool,
    is_written: bool,
}

/// What is left of a template.
#[derive(Clone)]
struct Template(SplitWhitespace<'static>);

impl Template {
    /// Takes the words up to the next slot, and that slot.
    fn next_words(&mut self) -> impl Iterator<Item = Fixed> {
        let tokens = self.0.by_ref().take_while(|token| !token.starts_with('{'));
        tokens.map(|token| Fixed {
            words: token
                .trim_matches(['[', ']', '(', ')'])
                .split('|')
                .collect(),
            is_needed: !token.starts_with(['[', '(']),
            is_written: !token.starts_with('('),
        })
    }

    fn next_written(&mut self) -> impl Iterator<Item = String> {
        let written = self.next_words().filter(|fixed| fixed.is_written);
        written.map(|fixed| fixed.words[0].to_owned())
    }
}

/// An order that is being read, from just after its verb.
pub struct Reader<'a, 'w, R: Ruleset> {
    pub rules: &'a R,
    pub view: &'a R::View,
    pub words: Words<'w>,
    template: Template,
    /// It stopped for want of one of the template's own words.
    pub(super) lacks_word: bool,
    /// While completing: what could be typed at each slot, and how much of the text was left there.
    pub(super) offers: Option<Vec<(usize, String)>>,
}

impl<'a, 'w, R: Ruleset> Reader<'a, 'w, R> {
    pub(super) fn new(rules: &'a R, view: &'a R::View, form: &Form<R>, words: Words<'w>) -> Self {
        let mut template = form.template.split_whitespace();
        if form.has_verb() {
            template.next();
        }
        Reader {
            rules,
            view,
            words,
            template: Template(template),
            lacks_word: false,
            offers: None,
        }
    }

    /// Reads on through the template's next slot. Past its last, this reads just the value.
    pub fn slot<S: Slot<R>>(&mut self, slot: &S) -> Result<S::Value, Refusal> {
        if let Some(offers) = &mut self.offers {
            let lead: Vec<String> = self.template.clone().next_written().collect();
            let lead = |offer| prose::join(lead.iter().chain([&offer]), " ");
            let values = slot.offers(self.rules, self.view).into_iter();
            offers.extend(values.map(|offer| (self.words.left(), lead(offer))));
        }
        self.fixed_words()?;
        slot.read(self.rules, self.view, &mut self.words)
    }

    pub(super) fn fixed_words(&mut self) -> Result<(), Refusal> {
        for fixed in self.template.next_words() {
            if !self.words.take(&fixed.words) && fixed.is_needed {
                self.lacks_word = true;
                let next = fixed.words[0];
                return Err(format!("That order goes on with \"{next}\". /help shows how.").into());
            }
        }
        Ok(())
    }
}

/// An order that is being written.
pub struct Writer<'a, R: Ruleset> {
    pub rules: &'a R,
    pub view: &'a R::View,
    template: Template,
    parts: Vec<String>,
}

impl<'a, R: Ruleset> Writer<'a, R> {
    pub(super) fn new(rules: &'a R, view: &'a R::View, template: &'static str) -> Self {
        Writer {
            rules,
            view,
            template: Template(template.split_whitespace()),
            parts: Vec::new(),
        }
    }

    /// Writes on through the template's next slot. Past its last, this writes just the value.
    pub fn slot<S: Slot<R>>(&mut self, slot: &S, value: &S::Value) {
        self.parts.extend(self.template.next_written());
        self.parts.push(slot.write(self.rules, self.view, value));
    }

    pub(super) fn finish(mut self) -> String {
        self.parts.extend(self.template.next_written());
        self.parts.retain(|part| !part.is_empty());
        self.parts.join(" ")
    }
}
