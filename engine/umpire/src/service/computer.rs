//! The computer's thinking, for its own seats and for hints. No game is locked while it thinks, so
//! no tap waits for it, and nothing is stored until it has done.

use std::time::Duration;

use sandtable_core::{Seat, Viewer};
use sandtable_games::{Player, Think};

use super::{quota::Client, umpire::lock};
use crate::{
    Fault, GameId, Problem, Realm, Screen, Umpire, UserId,
    model::{computer::AT_ONCE, fault::refuse, game::Game},
    screens,
};

/// How long a search waits for its turn before the computer does without.
const PATIENCE: Duration = Duration::from_secs(10);

struct Thought {
    order: String,
    /// It should have had a search, but the quota was spent or the queue too long.
    hurried: bool,
}

impl Umpire {
    /// The order for a due seat that no person holds. Its players take turns to bear the cost.
    pub(crate) async fn computer_order(&self, game: &Game, seat: Seat) -> Result<String, Fault> {
        let players = game.record.members.iter().map(|member| member.person.id);
        let (viewer, payer) = (game.viewer_at(seat), self.0.thinkers.thriftiest(players));
        let thought = self.think(game, seat, viewer, game.computer(), payer);
        Ok(thought.await?.order)
    }

    /// What a player would order for a due seat, knowing what `viewer` knows.
    async fn think(
        &self,
        game: &Game,
        seat: Seat,
        viewer: Viewer,
        player: Player,
        payer: Option<UserId>,
    ) -> Result<Thought, Fault> {
        let client = Client {
            user: payer.filter(|_| self.0.realm == Realm::Chat),
            server: game.record.server,
        };
        let searches = matches!(player, Player::Computer(think) if think.playouts > 0);
        let shift = match searches {
            true => self.0.thinkers.shift(client, PATIENCE).await.ok(),
            false => None,
        };
        let hurried = searches && shift.is_none();
        let (player, _judging) = match shift {
            Some(_) => (player.thinking(|think| self.overridden(think)), None),
            None => (
                player.thinking(|_| AT_ONCE),
                Some(self.0.judges.acquire().await),
            ),
        };

        let view = game.seen_by(viewer);
        let mut rng = self.generator(game.record.seats[seat.index()].revision)?;
        let decide = move || view.decide(player, &mut rng);
        let order = match shift {
            Some(_) => crate::in_background(decide).await?,
            None => tokio::task::spawn_blocking(decide).await?,
        };
        Ok(Thought { order, hurried })
    }

    fn overridden(&self, think: Think) -> Think {
        let overrides = lock(&self.0.overrides);
        // A seed promises the same game, which a limit of time would not give.
        let counted = overrides.seed.map(|_| Think::playouts(think.playouts));
        overrides.think.or(counted).unwrap_or(think)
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

        let adviser = record.level.adviser();
        let thought = self.think(&game, seat, member.viewer(seat), adviser, Some(user));
        let Thought { order, hurried } = thought.await?;
        let mut screen = screens::hint(&game, member, seat, order);
        if hurried {
            screen.text.paragraph(
                "That is its first thought. It shares its time between everyone, and has none to spare for this game just now.",
            );
        }
        Ok(Some(screen))
    }
}
