//! Acts on how a post ended, or lets it wait until the bot may post again.

use crate::{
    Delivery, Fault, Post, Problem, Queue, Route, Umpire, UserId,
    model::{
        clock::DAY,
        outbox::{OutboxRow, Purpose, Subject, Ticket},
        record::Stage,
    },
    store::Batch,
};

/// How long posts wait for a permission once nobody is playing their game.
const WAITING_DAYS: i64 = 30;

/// Runs a change in a task of its own, which cannot be cancelled in the middle of a commit. A game
/// that has been deleted meanwhile gives the default.
pub(super) async fn to_the_end<T: Default + Send + 'static>(
    change: impl Future<Output = Result<T, Problem>> + Send + 'static,
) -> Result<T, Fault> {
    match tokio::spawn(change).await? {
        Ok(done) => Ok(done),
        Err(Problem::Refused(_)) => Ok(T::default()),
        Err(Problem::Fault(fault)) => Err(fault),
    }
}

impl Umpire {
    /// A post was refused for want of a permission, which `cure` names. Says whether it stays first
    /// in its queue, to be tried again. If not, it is still to be settled.
    pub async fn postpone(&self, post: &Post, cure: &str) -> Result<bool, Fault> {
        let (ticket, cure) = (post.ticket.clone(), cure.to_owned());
        to_the_end(self.clone().postpone_now(ticket, cure)).await
    }

    async fn postpone_now(self, ticket: Ticket, cure: String) -> Result<bool, Problem> {
        let Queue::Game(game) = ticket.queue else {
            return Ok(false);
        };
        let mut place = self.store().place(game).await?;
        let mut change = self.begin(game).await?;
        let can_be_spared = match ticket.purpose {
            Purpose::Thread | Purpose::Replay => true,
            // The thread has permissions of its own.
            Purpose::Lobby => place.thread.is_some(),
            Purpose::Table | Purpose::Recap | Purpose::Call(_) | Purpose::Other => false,
        };
        let last_hope = change.game.record.touched.plus(WAITING_DAYS * DAY);
        if can_be_spared || change.now.moment > last_hope {
            return Ok(false);
        }

        if !place.warned {
            let news = format!("{cure} My posts will wait until then.");
            place.warned = true;
            change.warn_opener(&news);
            change.batch().set_place(game, place);
        }
        // A clock starts when its ping has gone, and the game must not stall behind this post.
        let profiles = self.profiles(&change.game).await?;
        let unpinged = change.game.record.members.iter().filter(|member| {
            member.call.is_some_and(|call| call.posted)
                && (member.dms_closed || profiles[&member.person.id].no_dms)
        });
        let unpinged: Vec<UserId> = unpinged.map(|member| member.person.id).collect();
        unpinged.into_iter().for_each(|user| change.tell(user));
        self.commit(change).await?;
        Ok(true)
    }

    /// Records how a post ended, and sees to what follows from that.
    pub async fn settle(&self, post: Post, delivery: Delivery) -> Result<(), Fault> {
        to_the_end(self.clone().settle_now(post, delivery)).await
    }

    async fn settle_now(self, post: Post, delivery: Delivery) -> Result<(), Problem> {
        let Ticket {
            queue,
            row,
            subject,
            purpose,
        } = post.ticket;
        let game = match subject {
            Subject::Game(game) => game,
            Subject::Vote(channel, id) => {
                return Ok(self.settle_vote(&post, channel, id, &delivery).await?);
            }
            Subject::Author(author) => {
                return Ok(self.settle_aside(&post, author, &delivery).await?);
            }
        };
        let before = self.store().place(game).await?;
        let mut change = self.begin(game).await?;
        let (mut place, mut again) = (before, false);

        match (&post.route, &delivery) {
            (Route::Dm { .. }, _) => again = change.batch().note_dm_channel(&post.route, &delivery),
            (Route::Enrol { .. }, _) => {}
            // Nothing is lost with a replay, so it is not tried again or apologised for.
            _ if purpose == Purpose::Replay => {}
            (_, &Delivery::Done { channel, message }) => {
                match purpose {
                    Purpose::Lobby => place.lobby = Some(message),
                    Purpose::Thread => place.thread = Some(channel),
                    Purpose::Table => place.table = Some(message),
                    Purpose::Recap | Purpose::Replay | Purpose::Call(..) | Purpose::Other => {}
                }
                place.warned &= !matches!(post.route, Route::Send { .. });
            }
            // Without a thread, the game is played in the channel itself.
            (Route::Thread { .. }, _) => {}
            (Route::Edit { .. }, Delivery::MessageGone) => {
                *(if purpose == Purpose::Lobby {
                    &mut place.lobby
                } else {
                    &mut place.table
                }) = None;
                again = true;
            }
            (_, Delivery::ChannelGone) if place.thread.is_some() && purpose != Purpose::Lobby => {
                (place.thread, place.table, again) = (None, None, true);
                // The lobby links to the thread, and the channel has no table yet.
                change.post(OutboxRow::Lobby);
                if change.game.record.stage == Stage::Running {
                    change.post(OutboxRow::Table);
                }
            }
            // A recap that cannot take the table's place is still worth posting.
            (Route::Edit { .. }, _) if purpose == Purpose::Recap => {
                (place.table, again) = (None, true)
            }
            (_, Delivery::MessageGone) => {}
            (_, Delivery::ChannelGone | Delivery::DmsClosed | Delivery::Refused(_)) => {
                let cause = match &delivery {
                    Delivery::Refused(reason) => reason,
                    _ => "Its channel has been deleted or locked.",
                };
                tracing::warn!(%game, cause, "a post was refused for good");
                if !place.warned {
                    place.warned = true;
                    change.warn_opener(cause);
                }
            }
        }

        if !again {
            change.batch().dequeue(queue, row);
            if purpose == Purpose::Recap {
                place.table = None;
            }
            if let Purpose::Call(ping) = purpose {
                change.called(ping, queue, &delivery);
            }
        }
        if !change.game.record.is_open() {
            change.batch().forget_controls(game);
        }
        if place != before {
            change.batch().set_place(game, place);
        }
        Ok(self.commit(change).await?)
    }
}

impl Batch {
    /// Keeps track of a user's DM channel, and says whether a DM must be tried again in a new one.
    pub(super) fn note_dm_channel(&mut self, route: &Route, delivery: &Delivery) -> bool {
        let &Route::Dm {
            user,
            channel: known,
            ..
        } = route
        else {
            return false;
        };
        let is_gone = known.is_some() && *delivery == Delivery::ChannelGone;
        match *delivery {
            Delivery::Done { channel, .. } if known != Some(channel) => {
                self.set_dm_channel(user, Some(channel))
            }
            _ if is_gone => self.set_dm_channel(user, None),
            _ => {}
        }
        is_gone
    }
}
