//! The computer's thinking, for its own seats and for hints. No game is locked while it thinks, so
//! no tap waits for it, and nothing is stored until it has done.

use sandtable_core::{Seat, Viewer};
use sandtable_games::{Level, Player, Think};

use crate::{
    Fault, GameId, Problem, Screen, Umpire, UserId, fault::refuse, game::Game, screens,
    umpire::lock,
};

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
            Player::Greedy
        }
    }
}

impl Umpire {
    /// The order that a player would give for a due seat, knowing what `viewer` knows.
    pub(crate) async fn think(
        &self,
        game: &Game,
        seat: Seat,
        viewer: Viewer,
        player: Player,
    ) -> Result<String, Fault> {
        let player = player.thinking(|think| {
            let rigging = lock(&self.0.rigging);
            // A seed promises the same game, which a limit of time would not give.
            let counted = rigging.seed.map(|_| Think::playouts(think.playouts));
            rigging.think.or(counted).unwrap_or(think)
        });
        let view = game.seen_by(viewer);
        let mut rng = self.generator(game.record.seats[seat.index()].revision)?;

        let _thinking = self.0.thinkers.acquire().await.map_err(|_| Fault::Closed)?;
        Ok(tokio::task::spawn_blocking(move || view.decide(player, &mut rng)).await?)
    }

    /// A suggested order, or `None` if the user has no decision to make for that seat.
    pub(crate) async fn hint(
        &self,
        user: UserId,
        id: GameId,
        seat: Seat,
    ) -> Result<Option<Screen>, Problem> {
        let game = self.game(id).await?;
        let record = &game.record;
        let holder = record.member(user).filter(|member| {
            record.is_moving()
                && (member.seats.iter())
                    .any(|held| held == seat && record.deciding().contains(held))
        });
        let Some(member) = holder else {
            return Ok(None);
        };
        if !game.has_hints() {
            refuse!("Hints are only for games against the computer.");
        }

        let adviser = record.level.max(Level::Normal).player();
        let order = self
            .think(&game, seat, member.viewer(seat), adviser)
            .await?;
        Ok(Some(screens::hint(&game, member, seat, order)))
    }
}
