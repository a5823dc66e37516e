//! The computer's choices, for its own seats and for hints. No game is locked while it chooses, so
//! no tap waits for it, and nothing is stored until it has done.

use sandtable_core::{Rng, Seat};
use sandtable_games::Perspective;

use crate::{
    Fault, GameId, Problem, Screen, Umpire, UserId,
    model::{fault::refuse, game::Game},
    screens,
};

impl Umpire {
    /// The order for a due seat that no person holds.
    pub(crate) async fn computer_order(&self, game: &Game, seat: Seat) -> Result<String, Fault> {
        let player = game.computer();
        let decide = move |view: &dyn Perspective, rng: &mut Rng| view.decide(player, rng);
        self.consult(game, seat, game.seen_by(game.viewer_at(seat)), decide)
            .await
    }

    /// Asks the computer about a due seat, from one view of it.
    async fn consult<T: Send + 'static>(
        &self,
        game: &Game,
        seat: Seat,
        view: Box<dyn Perspective>,
        ask: impl FnOnce(&dyn Perspective, &mut Rng) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let _place = self.0.computers.acquire().await;
        let mut rng = self.generator(game.record.seats[seat.index()].revision)?;
        Ok(tokio::task::spawn_blocking(move || ask(&*view, &mut rng)).await?)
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

        let hint = self.consult(&game, seat, game.command_view(member, seat), |view, rng| {
            view.hint(rng)
        });
        Ok(Some(screens::hint(&game, member, seat, hint.await?)))
    }
}
