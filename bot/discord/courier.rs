//! Empties the outbox: one courier for each lane that has posts, each at its own pace.

use std::{collections::HashMap, sync::Arc, time::Duration};

use sandtable_umpire::{Fault, Lane, Route};
use tokio::{
    sync::{mpsc::UnboundedReceiver, oneshot, watch},
    task::{self, JoinSet},
    time::{Instant, sleep_until},
};
use tracing::error;

use super::{Bot, delivery, limits};

/// The least time between two routine edits in a lane.
const EDIT_SPACING: Duration = Duration::from_secs(1);

/// Sends out a courier for each lane that is named, until `recalled`. Then it waits while each
/// finishes the post in its hand.
pub async fn dispatch(
    bot: Arc<Bot>,
    mut lanes: UnboundedReceiver<Lane>,
    mut recalled: oneshot::Receiver<()>,
) {
    let mut couriers: JoinSet<Courier> = JoinSet::new();
    let mut out: HashMap<Lane, (task::Id, watch::Sender<()>)> = HashMap::new();
    loop {
        let lane = tokio::select! {
            _ = &mut recalled => break,
            Some(lane) = lanes.recv() => lane,
            Some(returned) = couriers.join_next() => match returned {
                Ok(courier) => {
                    let missed_news = courier.news.has_changed().unwrap_or(false);
                    out.remove(&courier.lane);
                    if !missed_news {
                        continue;
                    }
                    courier.lane
                }
                Err(fault) => {
                    error!("A courier failed. Its lane resumes with its next post.");
                    out.retain(|_, (task, _)| *task != fault.id());
                    continue;
                }
            },
        };

        if let Some((_, bell)) = out.get(&lane) {
            bell.send_replace(());
        } else {
            let (bell, news) = watch::channel(());
            let courier = Courier {
                bot: bot.clone(),
                lane,
                news,
                next_edit: Instant::now(),
            };
            out.insert(lane, (couriers.spawn(courier.round()).id(), bell));
        }
    }

    drop(out);
    while couriers.join_next().await.is_some() {}
}

struct Courier {
    bot: Arc<Bot>,
    lane: Lane,
    /// Changes when the lane gets another post, and closes when the bot is stopping.
    news: watch::Receiver<()>,
    /// When a routine edit may next be made.
    next_edit: Instant,
}

enum Next {
    Post,
    /// Nothing can go before this, unless there is news.
    Wait(Instant),
    Home,
}

impl Courier {
    async fn round(mut self) -> Courier {
        let mut waits = limits::back_off();
        while self.news.has_changed().is_ok() {
            self.news.mark_unchanged();
            let until = match self.carry_one().await {
                Ok(Next::Post) => continue,
                Ok(Next::Wait(until)) => until,
                Ok(Next::Home) => break,
                Err(fault) => {
                    error!("The outbox of {:?} is held up: {fault}", self.lane);
                    Instant::now() + waits.next().unwrap_or_default()
                }
            };
            tokio::select! {
                () = sleep_until(until) => {}
                _ = self.news.changed() => {}
            }
        }
        self
    }

    async fn carry_one(&mut self) -> Result<Next, Fault> {
        let post = self.bot.umpire.next_post(self.lane).await?;
        let is_routine = post
            .as_ref()
            .is_some_and(|post| matches!(post.route, Route::Edit { routine: true, .. }));

        // An idle courier stays until its next edit is due, or a new one would not know to wait.
        if (is_routine || post.is_none()) && Instant::now() < self.next_edit {
            return Ok(Next::Wait(self.next_edit));
        }
        let Some(post) = post else {
            return Ok(Next::Home);
        };

        let delivery = delivery::deliver(&self.bot, &post).await;
        if is_routine {
            self.next_edit = Instant::now() + EDIT_SPACING;
        }
        self.bot.umpire.settle(post, delivery).await?;
        Ok(Next::Post)
    }
}
