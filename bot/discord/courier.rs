//! Empties the outbox: one courier for each queue that has posts, each at its own pace.

use std::{collections::HashMap, pin::pin, sync::Arc, time::Duration};

use sandtable_umpire::{Delivery, Fault, Post, Queue, Route, Screen};
use tokio::{
    sync::{Semaphore, mpsc::UnboundedReceiver, oneshot, watch},
    task::{self, JoinSet},
    time::{Instant, sleep_until, timeout},
};
use tracing::{Instrument, Span, error, error_span, warn};

use super::{
    Bot,
    delivery::{self, Barred},
};

/// The least time between two routine edits in a queue, or two tries of a post that is barred.
const SPACING: Duration = Duration::from_secs(1);
/// The longest that a queue without news waits before it tries the database, or a permission, again.
const FAULT_WAIT: Duration = Duration::from_secs(30);
const PERMISSION_WAIT: Duration = Duration::from_secs(15 * 60);

/// The posts that are worded, drawn and sent at once. A backlog waits on disk, and not in memory.
static BAGS: Semaphore = Semaphore::const_new(24);
/// A post that takes longer than this gives up its bag, so that stuck queues hold up no other.
const BAG_TIME: Duration = Duration::from_secs(3);

/// Sends out a courier for each queue that is named, until `recalled`. Then it waits while each
/// finishes the post in its hand.
pub async fn dispatch(
    bot: Arc<Bot>,
    mut queues: UnboundedReceiver<Queue>,
    mut recalled: oneshot::Receiver<()>,
) {
    let mut couriers: JoinSet<Courier> = JoinSet::new();
    let mut out: HashMap<Queue, (task::Id, watch::Sender<()>)> = HashMap::new();
    loop {
        let queue = tokio::select! {
            _ = &mut recalled => break,
            Some(queue) = queues.recv() => queue,
            Some(returned) = couriers.join_next() => match returned {
                Ok(courier) => {
                    let missed_news = courier.news.has_changed().unwrap_or(false);
                    out.remove(&courier.queue);
                    if !missed_news {
                        continue;
                    }
                    courier.queue
                }
                Err(fault) => {
                    error!("A courier failed. Its queue resumes with its next post.");
                    out.retain(|_, (task, _)| *task != fault.id());
                    continue;
                }
            },
        };

        if let Some((_, bell)) = out.get(&queue) {
            bell.send_replace(());
        } else {
            let (bell, news) = watch::channel(());
            let courier = Courier {
                bot: bot.clone(),
                queue,
                news,
                next_try: Instant::now(),
                stuck: None,
            };
            let round = courier.round().instrument(span(queue));
            out.insert(queue, (couriers.spawn(round).id(), bell));
        }
    }

    drop(out);
    while couriers.join_next().await.is_some() {}
}

struct Courier {
    bot: Arc<Bot>,
    queue: Queue,
    /// Changes when the queue gets another post, and closes when the bot is stopping.
    news: watch::Receiver<()>,
    /// When a routine edit, or a post that is barred, may next be tried.
    next_try: Instant,
    /// Since when the first post has been unable to go or to be settled.
    stuck: Option<Instant>,
}

enum Next {
    Post,
    /// Nothing can go before this, unless there is news.
    Wait(Instant),
    Home,
}

impl Courier {
    async fn round(mut self) -> Courier {
        while self.is_on_duty() {
            self.news.mark_unchanged();
            let until = match self.carry_one().await {
                Ok(Next::Post) => continue,
                Ok(Next::Wait(until)) => until,
                Ok(Next::Home) => break,
                Err(fault) => self.held_up(&fault),
            };
            self.rest(until).await;
        }
        self
    }

    fn is_on_duty(&self) -> bool {
        self.news.has_changed().is_ok()
    }

    async fn rest(&mut self, until: Instant) {
        tokio::select! {
            () = sleep_until(until) => {}
            _ = self.news.changed() => {}
        }
    }

    async fn carry_one(&mut self) -> Result<Next, Fault> {
        let bag = BAGS.acquire().await;
        if !self.is_on_duty() {
            return Ok(Next::Home);
        }
        let post = self.bot.umpire.next_post(self.queue).await?;
        let is_routine = post
            .as_ref()
            .is_some_and(|post| matches!(post.route, Route::Edit { routine: true, .. }));

        // An idle courier stays until its next try is due, or a new one would not know to wait.
        let is_paced = is_routine || post.is_none() || self.stuck.is_some();
        if is_paced && Instant::now() < self.next_try {
            return Ok(Next::Wait(self.next_try));
        }
        let Some(post) = post else {
            return Ok(Next::Home);
        };

        let delivery = {
            let mut delivery = pin!(delivery::deliver(&self.bot, &post));
            let promptly = timeout(BAG_TIME, &mut delivery).await;
            drop(bag);
            match promptly {
                Ok(delivery) => delivery,
                Err(_) => delivery.await,
            }
        };
        if is_routine || delivery.is_err() {
            self.next_try = Instant::now() + SPACING;
        }
        let delivery = match delivery {
            Ok(delivery) => delivery,
            Err(Barred(cure)) if self.bot.umpire.postpone(&post, &cure).await? => {
                if self.stuck.is_none() {
                    warn!("A permission is missing, and posts will wait for it.");
                }
                return Ok(Next::Wait(self.retry_within(PERMISSION_WAIT)));
            }
            Err(Barred(cure)) => Delivery::Refused(cure),
        };
        self.settle(post, delivery).await
    }

    /// A post that has gone must not go again, so only the record of it is tried again.
    async fn settle(&mut self, mut post: Post, delivery: Delivery) -> Result<Next, Fault> {
        post.screen = Screen::default();
        loop {
            let settled = self.bot.umpire.settle(post.clone(), delivery.clone());
            match settled.await {
                Ok(()) => break,
                Err(fault) if fault.may_pass() && self.is_on_duty() => {
                    let until = self.held_up(&fault);
                    self.rest(until).await;
                }
                Err(fault) => return Err(fault),
            }
        }
        self.stuck = None;
        Ok(Next::Post)
    }

    fn held_up(&mut self, fault: &Fault) -> Instant {
        if self.stuck.is_none() {
            error!("Posts are held up: {fault}.");
        }
        self.retry_within(FAULT_WAIT)
    }

    /// When to try again. The wait grows with the trouble's age, however often news cuts it short.
    fn retry_within(&mut self, longest: Duration) -> Instant {
        let age = self.stuck.get_or_insert_with(Instant::now).elapsed();
        Instant::now() + (2 * age).clamp(SPACING, longest)
    }
}

/// What the log says of a queue. Who is sent a DM, and when, can be a secret of the game.
fn span(queue: Queue) -> Span {
    match queue {
        Queue::Game(game) => error_span!("posts", %game),
        Queue::Channel(channel) => error_span!("posts", channel = channel.0),
        Queue::User(_) => error_span!("DMs"),
    }
}
