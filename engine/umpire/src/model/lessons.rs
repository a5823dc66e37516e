//! Which of the menus' lessons a player has had.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{game::Game, record::Member};

/// The most that are remembered of one player in one game.
const REMEMBERED: usize = 64;

/// A lesson, known by a digest of its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lesson([u8; 4]);

impl Lesson {
    pub fn of(words: &str) -> Option<Lesson> {
        let digest = (!words.is_empty()).then(|| Sha256::digest(words))?;
        digest.first_chunk().copied().map(Lesson)
    }
}

impl Game {
    /// A number that rises with each order for any of a member's seats.
    pub fn progress(&self, member: &Member) -> u32 {
        let seats = member.seats.iter();
        seats
            .map(|seat| self.record.seats[seat.index()].revision)
            .sum()
    }

    /// A lesson stays until its player has given an order after seeing it.
    pub fn teaches(&self, member: &Member, lesson: Lesson) -> bool {
        let shown = member.lessons.iter().find(|(known, _)| *known == lesson);
        shown.is_none_or(|&(_, progress)| progress == self.progress(member))
    }
}

impl Member {
    pub fn is_new_to(&self, lesson: Lesson) -> bool {
        self.lessons.len() < REMEMBERED && self.lessons.iter().all(|(known, _)| *known != lesson)
    }
}
