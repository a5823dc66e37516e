//! What follows in a game from how one of its posts ended.

use super::change::Change;
use crate::{
    Delivery, Queue,
    model::{outbox::Ping, record::Call, screen::text},
    own, screens,
};

impl Change {
    /// Tells the opener that posts are being refused. They hear no more of it until one has gone.
    pub fn warn_opener(&mut self, cause: &str) {
        let words = text![
            format!("I could not post for this game. {cause} "),
            own("Nothing is lost, and /game list reaches it from anywhere.")
        ];
        self.dm(
            self.game.record.opener.id,
            screens::about(&self.game, words),
        );
    }

    /// A member's ping has arrived, or never will by this queue.
    pub fn called(&mut self, ping: Ping, queue: Queue, delivery: &Delivery) {
        let Ping {
            user,
            unseen,
            seeds,
        } = ping;
        // A panel that was worded before a rewind told of steps that are gone, not of their heirs.
        if seeds != self.game.record.seeds.len() {
            return;
        }
        let Some(member) = self.record().member_mut(user) else {
            return;
        };
        let by_dm = queue == Queue::User(user);
        if *delivery == Delivery::DmsClosed {
            member.dms_closed = true;
            member.call = member.call.map(|call| Call {
                posted: false,
                ..call
            });
            return;
        }
        // Only this DM was refused, so the next is still tried.
        if by_dm && !matches!(delivery, Delivery::Done { .. }) {
            return self.call_in_thread(user);
        }
        if by_dm {
            member.unseen = member.unseen.max(unseen);
        }
        // If a later decision has begun since the ping was worded, its own ping is still to come.
        if member.called < unseen && member.call.is_some_and(|call| call.posted) {
            self.tell(user);
        }
    }
}
