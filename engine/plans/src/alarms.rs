//! What a player has chosen to be woken for.

use sandtable_core::{Refusal, missions::Drill, prose, words};
use serde::{Deserialize, Serialize};

/// The most phases that a plan may play. It also bounds two plans that face each other.
pub const MOST_PHASES: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Alarms {
    pub seen: bool,
    pub lost: bool,
    pub melee: bool,
    /// A mission is done or blocked.
    pub done: bool,
    /// The phases after which the player is woken in any case.
    pub phases: u8,
    /// A phase that is dealt this many points is the player's own.
    pub points: Option<u8>,
}

impl Default for Alarms {
    fn default() -> Alarms {
        Alarms {
            seen: true,
            lost: true,
            melee: true,
            done: true,
            phases: 2,
            points: None,
        }
    }
}

impl Alarms {
    /// Those of Carry on, for a player who has chosen none.
    pub fn carrying_on(drill: Drill) -> Alarms {
        Alarms {
            points: drill.ample,
            ..Alarms::default()
        }
    }

    /// Each one that is only on or off, with its word and what it means.
    pub(crate) fn switches(&mut self) -> [(&'static str, &'static str, &mut bool); 4] {
        [
            ("seen", "an enemy is newly seen", &mut self.seen),
            ("lost", "a piece is lost", &mut self.lost),
            ("melee", "a piece is attacked hand to hand", &mut self.melee),
            ("done", "a mission is done or blocked", &mut self.done),
        ]
    }

    /// Reads one choice: "seen off", "after 3", "points 8" or "points off".
    pub fn choose(&mut self, text: &str) -> Result<(), Refusal> {
        let names = ["seen", "lost", "melee", "done", "after", "points"];
        let mut chosen = *self;
        let (name, is_on, number) = words::read(text, |words| {
            let name = words.keyword("something to wake for", &names.map(|it| (it, it)))?;
            let is_on = words.take(&["on"]) || !words.take(&["off"]);
            let counts = name == "after" || name == "points" && is_on;
            let number = counts.then(|| words.number()).transpose()?;
            words.take(&["phase", "phases"]);
            Ok((name, is_on, number))
        })?;
        let within = |number: u16, most: u8| {
            (u8::try_from(number).ok())
                .filter(|number| (1..=most).contains(number))
                .ok_or_else(|| Refusal::new(format!("Give a number from 1 to {most}.")))
        };
        match (name, number) {
            ("after", Some(phases)) => chosen.phases = within(phases, MOST_PHASES)?,
            ("points", _) => chosen.points = number.map(|it| within(it, 99)).transpose()?,
            _ => (chosen.switches().into_iter())
                .filter(|&(word, ..)| word == name)
                .for_each(|(.., switch)| *switch = is_on),
        }
        *self = chosen;
        Ok(())
    }

    /// "It wakes you after 2 phases, or when a piece is lost."
    pub fn sentence(mut self, drill: Drill) -> String {
        let dealt = (self.points.zip(drill.points))
            .map(|(least, points)| format!("you have at least {least} {points}"));
        let after = prose::count(self.phases, "phase", "phases");
        let chosen = self.switches().into_iter().filter(|(.., is_on)| **is_on);
        let events = chosen.map(|(_, event, _)| event.to_owned()).chain(dealt);
        match prose::list(events, "or").as_str() {
            "" => format!("It wakes you after {after}."),
            events => format!("It wakes you after {after}, or when {events}."),
        }
    }
}
