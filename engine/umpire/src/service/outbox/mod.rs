//! Turns the outbox's rows into posts.

mod asides;
mod settling;

use std::panic::{AssertUnwindSafe, catch_unwind};

use sandtable_core::prose;
use settling::to_the_end;
use tokio::sync::mpsc;

use super::chronicle::Reader;
use crate::{
    Exhibit, Fault, Post, Problem, Queue, Route, Screen, Span, Umpire,
    model::{
        game::Game,
        outbox::{OutboxRow, Ping, Purpose, Subject, Ticket},
        screen::text,
    },
    screens::{self, Panel},
    store::{Batch, Place, Queued},
};

/// How many rows are read at once to find edits that collapse.
const LOOK_AHEAD: u32 = 16;
const REPLAY_FRAMES: usize = 60;

impl Umpire {
    /// The queues that have posts now, and then each queue whenever it gets more. Call it once.
    pub async fn queues(&self) -> Result<mpsc::UnboundedReceiver<Queue>, Fault> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.0.couriers.get_or_init(|| sender);
        self.write(Batch::default(), self.store().queues().await?)
            .await?;
        Ok(receiver)
    }

    /// A queue's first post, after collapsing edits and dropping what is out of date. Only one
    /// courier may serve a queue at a time.
    pub async fn next_post(&self, queue: Queue) -> Result<Option<Post>, Fault> {
        loop {
            let rows = self.store().queued(queue, LOOK_AHEAD).await?;
            let Some(first) = rows.first() else {
                return Ok(None);
            };
            let place = match first.game {
                Some(game) => self.store().place(game).await?,
                None => Place::default(),
            };

            // A post that creates a message is never skipped, as it may have been sent before a crash.
            let is_superseded = |pair: &[Queued]| match (&pair[0].content, &pair[1].content) {
                (Some(OutboxRow::Table), Some(OutboxRow::Table | OutboxRow::Recap(_))) => {
                    place.table.is_some()
                }
                (Some(OutboxRow::Lobby), Some(OutboxRow::Lobby)) => place.lobby.is_some(),
                _ => false,
            };
            let row = &rows[rows
                .windows(2)
                .take_while(|pair| is_superseded(pair))
                .count()];
            let last_read = rows.len() == LOOK_AHEAD as usize && row.id == rows[rows.len() - 1].id;
            let done = if last_read {
                row.id - 1
            } else {
                match self.post_for(queue, row, place).await {
                    Ok(Some(mut post)) => {
                        // A courier lets a routine edit wait, which would hold up the posts behind it.
                        if let Route::Edit { routine, .. } = &mut post.route {
                            *routine &= rows.last().is_some_and(|last| last.id == row.id);
                        }
                        return Ok(Some(post));
                    }
                    Ok(None) => {}
                    Err(Problem::Fault(fault)) if fault.may_pass() => return Err(fault),
                    Err(problem) => {
                        tracing::error!(game = ?row.game, %problem, "a post cannot be made, and is dropped")
                    }
                }
                row.id
            };
            let mut batch = Batch::default();
            batch.dequeue(queue, done);
            self.write(batch, Vec::new()).await?;
        }
    }

    async fn post_for(
        &self,
        queue: Queue,
        row: &Queued,
        place: Place,
    ) -> Result<Option<Post>, Problem> {
        if let (Queue::Channel(channel), Some(OutboxRow::Vote(id))) = (queue, &row.content) {
            return Ok(self.vote_post(channel, *id, row).await?);
        }
        let Some(id) = row.game else {
            return Ok(self.aside(queue, row).await?);
        };
        // The row is on disk a moment before the change that queued it can be seen in memory.
        let turn = self.turn(id).await;
        let (game, now) = (self.load(id).await?, self.now());
        if game.table_waits {
            self.cache(Game {
                table_waits: false,
                ..Game::clone(&game)
            });
        }
        drop(turn);
        if let Some(OutboxRow::Lobby) = row.content {
            self.estimate_later(&game);
        }
        let Some(content) = row.content.clone() else {
            to_the_end(self.clone().repost(id)).await?;
            return Err(Fault::Unreadable("post").into());
        };
        let reader = match (queue, &content) {
            (Queue::User(user), _) | (_, &OutboxRow::Call(user)) => Some(self.profile(user).await?),
            _ => None,
        };
        let silent = reader
            .as_ref()
            .is_some_and(|profile| profile.next_free(now.unix) > now.unix);

        let is_replay = matches!(content, OutboxRow::Replay);
        let planned = catch_unwind(AssertUnwindSafe(|| plan(&game, content, queue, place, now)));
        let Some((mut route, mut screen, purpose)) = planned.map_err(|_| Fault::Panic)? else {
            return Ok(None);
        };
        if is_replay {
            let chronicle = self.chronicle_for(game.id, Reader::Glance(REPLAY_FRAMES));
            screen.exhibit = Some(Exhibit::Replay(chronicle.await?.into()));
        }
        match (queue, reader, &mut route) {
            (Queue::User(_), Some(profile), _) if profile.no_dms && purpose == Purpose::Other => {
                return Ok(None);
            }
            (Queue::User(user), Some(profile), _) => {
                route = Route::Dm {
                    user,
                    channel: self.store().dm_channel(user).await?,
                    silent,
                };
                screen.text_only = profile.text_only;
                // A game's first DM can overtake the opening of its thread.
                if let Some(room) = place.thread.or(place.table.map(|_| game.record.channel)) {
                    screen
                        .text
                        .paragraph(text!["The table is in ", Span::Channel(room), "."]);
                }
            }
            (_, _, Route::Send { ping, .. }) if silent => ping.clear(),
            _ => {}
        }
        self.shorten_controls(&mut screen).await?;
        Ok(Some(Post {
            route,
            screen,
            nonce: row.nonce.clone(),
            ticket: Ticket {
                queue,
                row: row.id,
                subject: Subject::Game(id),
                purpose,
            },
        }))
    }
}

/// Where a row goes in a game's channel, and what it says. `None` means that it is out of date.
fn plan(
    game: &Game,
    content: OutboxRow,
    queue: Queue,
    place: Place,
    now: crate::model::clock::Now,
) -> Option<(Route, Screen, Purpose)> {
    let (home, room) = (
        game.record.channel,
        place.thread.unwrap_or(game.record.channel),
    );
    let send = |channel, ping| Route::Send { channel, ping };
    let replace = |channel, message: Option<_>, routine| {
        message.map_or(send(channel, Vec::new()), |message| Route::Edit {
            channel,
            message,
            routine,
        })
    };

    Some(match content {
        OutboxRow::Lobby => (
            replace(home, place.lobby, false),
            screens::lobby(game, place.thread),
            Purpose::Lobby,
        ),
        OutboxRow::Thread => {
            let route = Route::Thread {
                channel: home,
                message: place.lobby?,
                name: prose::clip(&game.name(), 100),
            };
            (route, Screen::default(), Purpose::Thread)
        }
        OutboxRow::Enrol(user) => {
            let is_party = game.record.parties().contains(&user);
            let thread = place.thread.filter(|_| is_party)?;
            (
                Route::Enrol { thread, user },
                Screen::default(),
                Purpose::Other,
            )
        }
        OutboxRow::Table => (
            replace(room, place.table, true),
            screens::table(game),
            Purpose::Table,
        ),
        OutboxRow::Recap(screen) => (replace(room, place.table, false), screen, Purpose::Recap),
        OutboxRow::ReplayPlaceholder => (
            send(room, Vec::new()),
            screens::replay(game),
            Purpose::Table,
        ),
        OutboxRow::Replay => (
            replace(room, Some(place.table?), false),
            screens::replay(game),
            Purpose::Replay,
        ),
        OutboxRow::Notice { screen, ping } => (send(room, ping), screen, Purpose::Other),
        OutboxRow::Letter(screen) => (send(room, Vec::new()), screen, Purpose::Other),
        OutboxRow::Aside { .. } | OutboxRow::Vote(_) => return None,
        OutboxRow::Call(user) => {
            let member = game.record.member(user)?;
            let call = member.call.filter(|call| call.posted)?;
            let screen = match queue {
                Queue::User(_) => Panel::of(game, member, now).calling(call).screen(),
                // A ping that has waited may have outlasted its decision, and the next may be secret.
                _ if !member.seats.meets(game.publicly_waiting()) => return None,
                Queue::Game(_) | Queue::Channel(_) => screens::ping(game, member, call, now),
            };
            (
                send(room, vec![user]),
                screen,
                Purpose::Call(Ping {
                    user,
                    unseen: game.record.published + 1,
                    seeds: game.record.seeds.len(),
                }),
            )
        }
    })
}
