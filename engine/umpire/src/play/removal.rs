//! Stops a game when the bot is removed from its server, and starts it when the bot is back.

use super::change::Change;
use crate::model::record::{Pause, Stage};

impl Change {
    /// Stops the game. Nothing is posted, since nothing can be.
    pub fn strand(&mut self) {
        if !self.game.record.is_stranded() {
            let record = self.record();
            record.pause = Some(Pause::Removed(record.pause.take().map(Box::new)));
        }
    }

    /// Puts the game back as it was, with fresh clocks.
    pub fn rescue(&mut self) {
        let Some(Pause::Removed(before)) = self.game.record.pause.clone() else {
            return;
        };
        let now = self.now.moment;
        let record = self.record();
        (record.pause, record.touched) = (before.map(|pause| *pause), now);
        if record.stage == Stage::Running && record.pause.is_none() {
            self.unpause();
            self.notice("I am back in this server, so the game goes on. Its clocks start afresh.");
        }
    }
}
