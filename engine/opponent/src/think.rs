//! How long the computer may think over one order.

use std::{str::FromStr, time::Duration};

use sandtable_core::Refusal;

const MOST_PLAYOUTS: u32 = 1_000_000;
const MOST_MILLISECONDS: u32 = 60_000;

/// The search stops at whichever limit it reaches first, or sooner if the choice is clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Think {
    pub playouts: u32,
    /// With none, the same view and generator always give the same order.
    pub time: Option<Duration>,
}

impl Think {
    pub const fn playouts(playouts: u32) -> Think {
        Think {
            playouts,
            time: None,
        }
    }
}

impl FromStr for Think {
    type Err = Refusal;

    /// Reads "200ms", "200" or "300p".
    fn from_str(text: &str) -> Result<Think, Refusal> {
        let text = text.trim().to_lowercase();
        let number = |digits: &str, most| digits.trim().parse().ok().filter(|&n: &u32| n <= most);
        let timed = |milliseconds: u32| Think {
            playouts: MOST_PLAYOUTS,
            time: Some(Duration::from_millis(milliseconds.into())),
        };
        let think = match text.strip_suffix('p') {
            Some(count) => number(count, MOST_PLAYOUTS).map(Think::playouts),
            None => number(text.strip_suffix("ms").unwrap_or(&text), MOST_MILLISECONDS).map(timed),
        };
        think.ok_or_else(|| {
            Refusal::new(format!(
                "Give milliseconds, as in 200ms (up to {MOST_MILLISECONDS}), or playouts, as in 300p (up to {MOST_PLAYOUTS})."
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_is_milliseconds_or_playouts() {
        let time = |text: &str| text.parse::<Think>().unwrap().time;
        assert_eq!(time("200"), Some(Duration::from_millis(200)));
        assert_eq!(time("200 MS"), time("200"));
        assert_eq!("300p".parse(), Ok(Think::playouts(300)));
        for text in ["", "p", "-1", "1.5", "2s", "60001", "1000001p", "5msp"] {
            assert!(text.parse::<Think>().is_err(), "{text}");
        }
    }
}
