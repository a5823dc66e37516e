//! Carries out an act on a channel's stored deck.

use super::channel::fresh_luck;
use crate::{Caller, DeckAct, Problem, Screen, Umpire, deck::acts, model::fault::refuse};

impl Umpire {
    pub(crate) async fn deck(&self, caller: &Caller, act: DeckAct) -> Result<Screen, Problem> {
        if caller.server.is_none() {
            refuse!("A deck belongs to a channel of a server. Use /deck there.");
        }
        // Discord's policy allows no DM to someone who has not asked for any.
        let takes_dms = match act.recipient() {
            Some(to) if to.id != caller.person.id => {
                self.store().knows(to.id).await? && !self.profile(to.id).await?.no_dms
            }
            _ => true,
        };
        let now = self.now().unix;
        self.change_channel(caller, |state| {
            let luck = &mut fresh_luck()?;
            Ok(acts::act(
                &mut state.deck,
                caller,
                &act,
                takes_dms,
                now,
                luck,
            )?)
        })
        .await
    }
}
