//! What a host wants to play, and which scenarios suit that best.

use sandtable_games::Estimate;
use serde::{Deserialize, Serialize};

use super::summary::{QUICK_MINUTES, Summary, keywords};
use crate::{Button, Person, Style};

/// How many scenarios are offered at once.
pub(crate) const OFFERS: usize = 3;
/// Opens the id of each of the chooser's buttons.
const PREFIX: &str = "!new ";

/// The answers so far. They travel in the buttons, so nothing is stored for a host who walks away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wish {
    #[serde(rename = "n", skip_serializing_if = "Option::is_none")]
    pub players: Option<u8>,
    #[serde(rename = "t", skip_serializing_if = "Option::is_none")]
    pub length: Option<Length>,
    /// What was typed in place of a scenario's name. No questions are asked after it.
    #[serde(rename = "w", skip_serializing_if = "String::is_empty")]
    pub words: String,
    #[serde(rename = "v", skip_serializing_if = "Option::is_none")]
    pub against: Option<Person>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Length {
    /// As short and as simple as there is, for a newcomer.
    First,
    Quick,
    Hour,
    Evening,
    Post,
}

/// A button of the chooser or of a vote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Choice {
    /// The next question or, with none left, a page of offers.
    Ask(Wish, u16),
    /// The same for someone who has seen the first games, and wants another kind.
    AskLength(Wish),
    Play(Wish, String),
    /// Puts a page of offers to the channel.
    Poll(Wish, u16),
    /// A vote's id, and the place of an offer in it.
    Vote(u64, usize),
    Close(u64),
}

impl Choice {
    pub fn button(&self, label: impl Into<String>, style: Style) -> Button {
        let json = serde_json::to_string(self).expect("a choice is plain data");
        Button {
            label: label.into(),
            id: format!("{PREFIX}{json}"),
            style,
        }
    }

    pub fn of_control(id: &str) -> Option<Choice> {
        serde_json::from_str(id.strip_prefix(PREFIX)?).ok()
    }
}

/// A scenario that the host could open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub id: String,
    pub title: String,
    pub ruleset: String,
    pub summary: Summary,
}

impl Wish {
    /// The scenarios that fit, the best first, with the rulesets taking turns.
    pub fn rank(&self, offers: Vec<Offer>) -> Vec<Offer> {
        let fits = |offer: &Offer, estimate: &Estimate| {
            self.players.is_none_or(|players| estimate.suits(players))
                && keywords(&self.words).all(|word| offer.summary.answers_to(word))
        };
        let rated = offers.into_iter().filter_map(|offer| {
            let estimate = offer.summary.estimate.filter(|it| fits(&offer, it))?;
            Some((self.misfit(&offer.summary, &estimate), offer))
        });
        let mut rated: Vec<(f64, Offer)> = rated.collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        for place in 0..rated.len() {
            let earlier = rated[..place].iter();
            let alike = earlier.filter(|(_, it)| it.ruleset == rated[place].1.ruleset);
            rated[place].0 += 0.5 * alike.count() as f64;
        }
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.into_iter().map(|(_, offer)| offer).collect()
    }

    /// How badly a scenario suits, where 1 is as bad as lasting half the time that there is.
    fn misfit(&self, summary: &Summary, estimate: &Estimate) -> f64 {
        let against = |takes: u32, has: u32| match f64::from(takes) / f64::from(has) {
            // Running over is much worse than finishing early.
            share if share > 1.0 => 2.0 + 4.0 * share.log2(),
            share => -share.log2(),
        };
        let time = match self.length {
            Some(Length::First) => f64::from(estimate.minutes) / f64::from(QUICK_MINUTES),
            Some(Length::Quick) => against(estimate.minutes, QUICK_MINUTES),
            Some(Length::Hour) => against(estimate.minutes, 75),
            Some(Length::Evening) => against(estimate.minutes, 180),
            Some(Length::Post) => against(estimate.days, 21),
            None => 0.0,
        };
        let is_uneven = !estimate.cooperative && self.players.is_some_and(|n| n > 1 && n % 2 == 1);
        let is_too_hard = self.length == Some(Length::First) && !summary.is_for_beginners();
        time + 0.5 * f64::from(is_uneven) + 4.0 * f64::from(is_too_hard)
    }
}
