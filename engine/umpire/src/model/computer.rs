//! The part that the computer has in a game.

use sandtable_games::{Player, Think};

use super::game::Game;

/// The ruleset's tuned judgement, with no search.
pub(crate) const AT_ONCE: Think = Think::playouts(0);

impl Game {
    /// Whether the computer would be an opponent here, and so has a level.
    pub fn has_levels(&self) -> bool {
        self.rules.is_searchable() && self.sides().count() > 1
    }

    /// Hints are for games in which nobody plays against a person.
    pub fn has_hints(&self) -> bool {
        let members = &self.record.members;
        self.rules.is_searchable() && members.iter().all(|member| member.side == members[0].side)
    }

    /// Who plays the seats that no person holds. A team-mate plays predictably, and at once.
    pub fn computer(&self) -> Player {
        if self.sides().count() > 1 {
            self.record.level.player()
        } else {
            Player::Computer(AT_ONCE)
        }
    }
}
