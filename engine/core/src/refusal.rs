//! A player's mistake, and what to do instead.

use std::fmt;

/// Why an order was not accepted. It is shown to its sender alone, and nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Whole sentences: what is wrong, then what to try.
    pub reason: String,
    /// The rule that forbids it, such as "SK-46".
    pub clause: Option<&'static str>,
    /// The format string that made the reason, which tells our words from a user's. It may be empty.
    pub template: &'static str,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal {
            reason: reason.into(),
            clause: None,
            template: "",
        }
    }

    /// A refusal with nothing of a user's in it.
    pub fn own(reason: &'static str) -> Refusal {
        Refusal {
            template: reason,
            ..Refusal::new(reason)
        }
    }

    pub fn under(clause: &'static str, reason: impl Into<String>) -> Refusal {
        Refusal {
            clause: Some(clause),
            ..Refusal::new(reason)
        }
    }
}

/// A refusal that costs nothing to make, for rules that menus and the computer ask far more often
/// than players do: a clause, and words that follow the name of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar(pub &'static str, pub &'static str);

pub type Ruled<T> = Result<T, Bar>;

#[inline]
pub fn require(condition: bool, clause: &'static str, reason: &'static str) -> Ruled<()> {
    condition.then_some(()).ok_or(Bar(clause, reason))
}

impl Bar {
    /// Its first sentence alone, with no advice and no full stop.
    pub fn why(self) -> &'static str {
        let (first, _) = self.1.split_once(". ").unwrap_or((self.1, ""));
        first.trim_end_matches('.')
    }

    /// The refusal, as a sentence that opens with these words.
    pub fn after(self, subject: impl fmt::Display) -> Refusal {
        Refusal::under(self.0, format!("{subject} {}", self.1))
    }
}

/// The reason as a sentence by itself.
impl From<Bar> for Refusal {
    fn from(Bar(clause, reason): Bar) -> Refusal {
        let mut refusal = Refusal::under(clause, reason);
        if let Some(first) = refusal.reason.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        refusal
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal::new(reason)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.clause
            .map_or(Ok(()), |clause| write!(f, " ({clause})"))
    }
}

impl std::error::Error for Refusal {}
