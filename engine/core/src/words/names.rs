//! Finds which of several things a name means.

use super::{
    excerpt, is_quote, nearest,
    spelling::{Fit, fit, plain},
};
use crate::{Refusal, prose};

/// The most names that a refusal lists.
const LISTED: usize = 12;

/// The candidate that a whole text names. A value may be listed under several names, of which the
/// first is its own. `what` names them all: "one of your units".
pub fn find<T: Copy + PartialEq, N: AsRef<str>>(
    text: &str,
    what: &str,
    candidates: impl IntoIterator<Item = (T, N)>,
) -> Result<T, Refusal> {
    let (names, text) = (Names::new(candidates), text.trim());
    match names.matching(text, |_| true) {
        Some(found) => names.only(&found, text),
        None => Err(names.unknown(text, what)),
    }
}

/// A name in quotes, which no word beside it can join or be taken for.
pub fn quoted(name: &str) -> String {
    // A colon would address the order to a seat.
    let bare = name.replace(|c| is_quote(c) || c == ':', " ");
    format!("\"{}\"", prose::join(bare.split_whitespace(), " "))
}

struct Name<T, N> {
    value: T,
    written: N,
    plain: String,
}

/// Everything that some words could mean.
pub(super) struct Names<T, N>(Vec<Name<T, N>>);

/// The names that some words fit best, by their places.
pub(super) struct Found {
    pub fit: Fit,
    places: Vec<usize>,
}

impl<T: Copy + PartialEq, N: AsRef<str>> Names<T, N> {
    pub fn new(candidates: impl IntoIterator<Item = (T, N)>) -> Self {
        let name = |(value, written): (T, N)| Name {
            value,
            plain: plain(written.as_ref()),
            written,
        };
        Names(candidates.into_iter().map(name).collect())
    }

    /// `allows` is asked of each plain name that the words only abbreviate.
    pub fn matching(&self, typed: &str, allows: impl Fn(&str) -> bool) -> Option<Found> {
        let typed = plain(typed);
        let fit_of = |name: &Name<T, N>| {
            fit(&typed, &name.plain).filter(|&fit| fit == Fit::Whole || allows(&name.plain))
        };
        let fits: Vec<Option<Fit>> = self.0.iter().map(fit_of).collect();
        let best = fits.iter().copied().max()??;
        let places = (0..fits.len()).filter(|&place| fits[place] == Some(best));
        Some(Found {
            fit: best,
            places: places.collect(),
        })
    }

    /// The one value that was found. Of whole names, a thing's own beats what another is also
    /// called, and then the very spelling beats a likeness.
    pub fn only(&self, found: &Found, typed: &str) -> Result<T, Refusal> {
        let standing = |&place: &usize| {
            let written = self.0[place].written.as_ref();
            (found.fit == Fit::Whole).then(|| {
                let is_own = self.own(place) == place;
                (is_own, written.to_lowercase() == typed.to_lowercase())
            })
        };
        let best = found.places.iter().map(standing).max();
        let places = found.places.iter().filter(|it| Some(standing(it)) == best);
        match self.owners(places.copied())[..] {
            [only] => Ok(self.0[only].value),
            ref several => Err(Refusal::new(format!(
                "\"{}\" could be {}. Say which.",
                excerpt(typed),
                self.list(several)
            ))),
        }
    }

    /// The refusal of words that fit nothing.
    pub fn unknown(&self, typed: &str, what: &str) -> Refusal {
        let owners = self.owners(0..self.0.len());
        let names = owners.iter().map(|&place| self.0[place].written.as_ref());
        let advice = match nearest(typed, names) {
            Some(name) => format!(" Did you mean {name}?"),
            None if owners.is_empty() => String::new(),
            None => format!(" Try {}.", self.list(&owners)),
        };
        Refusal::new(match typed {
            "" => format!("Name {what}.{advice}"),
            _ => format!("\"{}\" is not {what}.{advice}", excerpt(typed)),
        })
    }

    /// The place of the first name of the same value.
    fn own(&self, place: usize) -> usize {
        let is_same = |name: &Name<T, N>| name.value == self.0[place].value;
        self.0.iter().position(is_same).unwrap_or(place)
    }

    /// The places of these values' own names, once each.
    fn owners(&self, places: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut owners: Vec<usize> = places.map(|place| self.own(place)).collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }

    fn list(&self, places: &[usize]) -> String {
        let names = places.iter().map(|&place| self.0[place].written.as_ref());
        let more = (places.len() > LISTED).then_some("another");
        prose::list(names.take(LISTED).chain(more), "or")
    }
}
