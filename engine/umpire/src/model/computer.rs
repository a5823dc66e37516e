//! The part that the computer has in a game.

use sandtable_games::Player;

use super::game::Game;

impl Game {
    /// Whether the computer would be an opponent here, and so has a level.
    pub fn has_levels(&self) -> bool {
        self.rules.has_opponent() && self.sides().count() > 1
    }

    /// Hints are for games in which nobody plays against a person.
    pub fn has_hints(&self) -> bool {
        let members = &self.record.members;
        self.rules.has_opponent() && members.iter().all(|member| member.side == members[0].side)
    }

    /// Who plays the seats that no person holds. A team-mate always plays its best.
    pub fn computer(&self) -> Player {
        if self.sides().count() > 1 {
            self.record.level.player()
        } else {
            Player::Computer
        }
    }
}
