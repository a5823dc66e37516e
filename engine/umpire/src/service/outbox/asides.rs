//! Rows of the outbox that belong to no game.

use crate::{
    Delivery, Fault, Post, Queue, Route, Screen, Span, Umpire, UserId,
    model::{
        outbox::{OutboxRow, Purpose, Subject, Ticket},
        screen::text,
    },
    store::{Batch, Queued},
};

impl Umpire {
    /// `None` if it is a DM for someone who takes none.
    pub(crate) async fn aside(&self, queue: Queue, row: &Queued) -> Result<Option<Post>, Fault> {
        let Some(OutboxRow::Aside {
            mut screen,
            author,
            ping,
        }) = row.content.clone()
        else {
            return Err(Fault::Unreadable("post"));
        };
        let route = match queue {
            Queue::Channel(channel) => Route::Send { channel, ping },
            Queue::User(user) => {
                let (profile, now) = (self.profile(user).await?, self.now().unix);
                if profile.no_dms {
                    return Ok(None);
                }
                screen.text_only = profile.text_only;
                Route::Dm {
                    user,
                    channel: self.store().dm_channel(user).await?,
                    silent: profile.next_free(now) > now,
                }
            }
            Queue::Game(_) => return Err(Fault::Unreadable("post")),
        };
        Ok(Some(Post {
            route,
            screen,
            nonce: row.nonce.clone(),
            ticket: Ticket {
                queue,
                row: row.id,
                subject: Subject::Author(author),
                purpose: Purpose::Other,
            },
        }))
    }

    pub(crate) async fn settle_aside(
        &self,
        post: &Post,
        author: UserId,
        delivery: &Delivery,
    ) -> Result<(), Fault> {
        let (mut batch, mut queues) = (Batch::default(), Vec::new());
        if !batch.note_dm_channel(&post.route, delivery) {
            batch.dequeue(post.ticket.queue, post.ticket.row);
        }

        // The author has had their answer, and would otherwise think that everyone had seen it.
        if let Route::Send { channel, .. } = post.route
            && !matches!(delivery, Delivery::Done { .. })
        {
            let cure = match delivery {
                Delivery::Refused(reason) => reason,
                _ => "Give me View Channel there.",
            };
            let screen = Screen::saying(text![
                "I could not post your dice, cards or campaign news in ",
                Span::Channel(channel),
                format!(". {cure}")
            ]);
            queues.push(Queue::User(author));
            batch.enqueue(Queue::User(author), None, &OutboxRow::aside(screen, author));
        }
        self.write(batch, queues).await
    }
}
