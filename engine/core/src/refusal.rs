//! A player's mistake, and what to do instead.

use std::fmt;

/// Why an order was not accepted. It is shown to its sender alone, and nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Whole sentences: what is wrong, then what to try.
    pub reason: String,
    /// The rule that forbids it, such as "SK-46".
    pub clause: Option<&'static str>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal {
            reason: reason.into(),
            clause: None,
        }
    }

    pub fn under(clause: &'static str, reason: impl Into<String>) -> Refusal {
        Refusal {
            reason: reason.into(),
            clause: Some(clause),
        }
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
