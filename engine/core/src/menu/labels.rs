//! Fits a choice's words, its piece and its odds on a phone's button.

use super::Choice;
use crate::{Sighting, odds::Odds, prose};

/// The most of a label that a phone shows.
pub const LABEL_LIMIT: usize = 38;
/// Marks a destination that a known enemy can attack next turn.
pub const DANGER: &str = "⚠";
/// Marks an order that ends the phase too.
pub const CLOSES: &str = "⏎";

/// What goes around a choice's own words.
#[derive(Clone, Debug, Default)]
pub struct Badge {
    pub letter: Option<char>,
    pub is_threatened: bool,
    pub odds: Option<Odds>,
    pub closes: bool,
}

fn joined(first: &str, second: &str) -> String {
    let is_tight = first.is_empty() || second.starts_with([',', ':', '…']);
    format!("{first}{}{second}", if is_tight { "" } else { " " })
}

impl<O, P> Choice<O, P> {
    fn wordings(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.label).chain(&self.shorter)
    }

    fn worded(self, mut wordings: Vec<String>) -> Self {
        Choice {
            label: wordings.remove(0),
            shorter: wordings,
            ..self
        }
    }

    /// Adds a piece to the words so far: its name and tag, or its tag alone if there is no room.
    pub fn on(self, piece: &Sighting) -> Self {
        let (tag, full) = (&piece.tag, piece.label());
        let names = [full, format!("[{tag}]"), tag.clone()];
        let each = |words: &String| names.each_ref().map(|name| joined(words, name));
        let wordings = self.wordings().flat_map(each).collect();
        Choice {
            spot: piece.at,
            piece: Some(tag.clone()),
            ..self.worded(wordings)
        }
    }

    /// Adds words that are worth more than a piece's name, and are dropped only if its tag alone
    /// leaves them no room.
    pub fn detail(self, detail: impl AsRef<str>) -> Self {
        let detail = detail.as_ref();
        if detail.is_empty() {
            return self;
        }
        let longer = self.wordings().map(|words| joined(words, detail));
        let wordings = longer.chain(self.wordings().cloned()).collect();
        self.worded(wordings)
    }

    /// Adds a wording for when none of those so far fits.
    pub fn or(mut self, shorter: impl Into<String>) -> Self {
        self.shorter.push(shorter.into());
        self
    }

    /// Whether it is a place, which a letter ties to the picture.
    pub fn is_lettered(&self) -> bool {
        self.spot.is_some() && self.piece.is_none()
    }

    fn fitted(&self, badge: &Badge, ending: &str) -> String {
        let letter = badge.letter.map(|letter| format!("{letter} · "));
        let odds = badge.odds.iter().map(|odds| odds.terse() + " · ");
        let danger = badge.is_threatened.then(|| format!("{DANGER} "));
        let lead: String = letter.into_iter().chain(odds).chain(danger).collect();

        let closes = badge.closes.then(|| format!(" {CLOSES}"));
        let ending = ending.to_owned() + &closes.unwrap_or_default();

        let room = LABEL_LIMIT.saturating_sub(prose::width(&lead) + prose::width(&ending));
        let words = self.wordings().find(|words| prose::width(words) <= room);
        let words = words.or(self.shorter.last()).unwrap_or(&self.label);
        format!("{lead}{}{ending}", prose::clip(words, room))
    }
}

/// The labels of one page's choices. Any that would be alike are numbered.
pub fn labels<'a, O: 'a>(
    page: impl IntoIterator<Item = (&'a Choice<O>, &'a Badge)>,
) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for (choice, badge) in page {
        let endings = std::iter::once(String::new()).chain((2..).map(|n| format!(" ({n})")));
        let mut tries = endings.map(|ending| choice.fitted(badge, &ending));
        labels.extend(tries.find(|label| !labels.contains(label)));
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::enumerate;

    fn piece(name: &str) -> Sighting {
        Sighting {
            tag: "2He".into(),
            name: name.into(),
            side: None,
            at: None,
            is_own: false,
            can_act: false,
        }
    }

    fn charge(name: &str) -> Choice<()> {
        Choice::order("Charge", ())
            .on(&piece(name))
            .detail("(2 AP)")
    }

    #[test]
    fn the_odds_and_the_tag_outlast_the_name_and_the_detail() {
        let die = enumerate(|chance| chance.d6());
        let odds = die.odds("to win", |&face| face > 3, u8::to_string);
        let risky = odds.clone().risking(die.of(|&face| face < 3));
        let label = |odds| {
            let badge = Badge {
                odds,
                ..Badge::default()
            };
            labels([(&charge("Hearthguard 2"), &badge)]).concat()
        };
        assert_eq!(label(None), "Charge Hearthguard 2 [2He] (2 AP)");
        assert_eq!(label(Some(odds)), "50% win · Charge [2He] (2 AP)");
        assert_eq!(label(Some(risky)), "50% win, 33% risk · Charge 2He (2 AP)");
    }

    #[test]
    fn a_tag_is_not_repeated_beside_a_name_that_shows_it() {
        let label = |tag: &str, name: &str| {
            let tag = tag.into();
            Sighting { tag, ..piece(name) }.label()
        };
        assert_eq!(label("Pe", "Pettigrew"), "Pettigrew");
        assert_eq!(label("Pg", "Pegram"), "Pegram [Pg]");
        assert_eq!(label("2", "Militia 2"), "Militia 2");
        assert_eq!(label("2", "21st Foot"), "21st Foot [2]");
    }

    #[test]
    fn a_long_shot_is_not_sensible_though_it_risks_nothing() {
        let dice = enumerate(|chance| chance.d6() + chance.d6());
        let needing = |least: u8| dice.odds("to hit", |&sum| sum >= least, u8::to_string);
        assert!(needing(10).is_sensible() && !needing(11).is_sensible());
    }

    #[test]
    fn twins_are_told_apart_within_the_limit() {
        let (long, badge) = (Choice::order("Far".repeat(30), ()), Badge::default());
        let twins = labels([(&long, &badge); 2]);
        assert!(twins[1].ends_with("… (2)"), "{twins:?}");
        assert!(twins.iter().all(|it| prose::width(it) <= LABEL_LIMIT));
    }
}
