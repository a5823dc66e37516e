//! Fair shares of the machine's time, so that no user or server can starve the rest.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::umpire::lock;
use crate::{Clock, Rates, ServerId, UserId};

const HOUR: f64 = 3600.0;

/// The time that may be spent at a stretch. It comes back evenly over an hour.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub user: Duration,
    pub server: Duration,
}

impl Quota {
    pub const fn minutes(user: u64, server: u64) -> Quota {
        Quota {
            user: Duration::from_mins(user),
            server: Duration::from_mins(server),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Quotas {
    /// For checking uploads and playing their trial games.
    pub trials: Quota,
    pub rates: Rates,
}

impl Default for Quotas {
    fn default() -> Quotas {
        Quotas {
            trials: Quota::minutes(3, 10),
            rates: Rates::default(),
        }
    }
}

/// Whom some work is done for. Work for nobody, as in a terminal, has no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Client {
    pub user: Option<UserId>,
    pub server: Option<ServerId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    User(UserId),
    Server(ServerId),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Denied {
    /// The user's or the server's quota is used up.
    Spent,
    /// No place came free in time.
    Busy,
}

/// So many places for slow work. A user has one place in the queue for them and a server a few, so
/// those who ask for much wait behind their own work and not in front of everyone else's.
pub(crate) struct Pool {
    clock: Clock,
    quota: Quota,
    places: Arc<Semaphore>,
    server_places: usize,
    accounts: Mutex<HashMap<Holder, Arc<Account>>>,
}

struct Account {
    /// In seconds, as is the debt.
    hourly: f64,
    /// The debt, and when it was reckoned.
    owed: Mutex<(f64, i64)>,
    queue: Arc<Semaphore>,
}

impl Account {
    fn reckon(&self, spent: Duration, now: i64) -> f64 {
        let mut owed = lock(&self.owed);
        let repaid = self.hourly * (now - owed.1).max(0) as f64 / HOUR;
        *owed = ((owed.0 - repaid).max(0.0) + spent.as_secs_f64(), now);
        owed.0
    }

    fn debt(&self, now: i64) -> f64 {
        self.reckon(Duration::ZERO, now)
    }
}

/// A place in a pool. The time until it is dropped is charged to its client.
pub(crate) struct Shift {
    clock: Clock,
    start: Instant,
    accounts: Vec<Arc<Account>>,
    _places: Vec<OwnedSemaphorePermit>,
}

impl Drop for Shift {
    fn drop(&mut self) {
        for account in &self.accounts {
            account.reckon(self.start.elapsed(), self.clock.steady_seconds());
        }
    }
}

impl Pool {
    pub fn new(clock: &Clock, quota: Quota, places: usize, server_places: usize) -> Pool {
        Pool {
            clock: clock.clone(),
            quota,
            places: Arc::new(Semaphore::new(places)),
            server_places,
            accounts: Mutex::default(),
        }
    }

    pub async fn shift(&self, client: Client, patience: Duration) -> Result<Shift, Denied> {
        let user = client.user.map(Holder::User).into_iter();
        let holders = user.chain(client.server.map(Holder::Server));
        let accounts: Vec<Arc<Account>> = holders.map(|holder| self.account(holder)).collect();
        let require_credit = || {
            let now = self.clock.steady_seconds();
            let has_credit = |account: &Arc<Account>| account.debt(now) < account.hourly;
            (accounts.iter().all(has_credit).then_some(())).ok_or(Denied::Spent)
        };

        let mut queues: Vec<_> = accounts.iter().map(|own| own.queue.clone()).collect();
        queues.push(self.places.clone());
        let wait = async {
            let mut places = Vec::new();
            for queue in queues {
                // The work that went before may have used up what was left.
                require_credit()?;
                places.push(queue.acquire_owned().await.map_err(|_| Denied::Busy)?);
            }
            Ok(places)
        };
        let places = timeout(patience, wait).await.unwrap_or(Err(Denied::Busy))?;
        Ok(Shift {
            clock: self.clock.clone(),
            start: Instant::now(),
            accounts,
            _places: places,
        })
    }

    /// Drops the accounts that are idle and paid up, and with them the ids of their holders.
    pub fn tidy(&self) {
        let now = self.clock.steady_seconds();
        lock(&self.accounts)
            .retain(|_, account| Arc::strong_count(account) > 1 || account.debt(now) > 0.0);
    }

    fn account(&self, holder: Holder) -> Arc<Account> {
        let (hourly, places) = match holder {
            Holder::User(_) => (self.quota.user, 1),
            Holder::Server(_) => (self.quota.server, self.server_places),
        };
        let open = || Account {
            hourly: hourly.as_secs_f64(),
            owed: Mutex::default(),
            queue: Arc::new(Semaphore::new(places)),
        };
        let mut accounts = lock(&self.accounts);
        (accounts.entry(holder).or_insert_with(|| open().into())).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    fn client(user: u64, server: u64) -> Client {
        Client {
            user: Some(UserId(user)),
            server: Some(ServerId(server)),
        }
    }

    #[tokio::test]
    async fn a_crowd_of_requests_waits_behind_its_own_work() {
        let quota = Quota::minutes(1, 1);
        let pool = Arc::new(Pool::new(&Clock::fake(0), quota, 1, 1));
        let first = pool.shift(client(1, 1), LONG).await;
        let late = pool.shift(client(4, 4), Duration::from_millis(5)).await;
        assert_eq!(late.err(), Some(Denied::Busy));

        let (served, mut tasks) = (Arc::new(Mutex::new(Vec::new())), Vec::new());
        for (user, server) in [(1, 1), (1, 1), (2, 1), (3, 2)] {
            let (pool, served) = (pool.clone(), served.clone());
            tasks.push(tokio::spawn(async move {
                let _shift = pool.shift(client(user, server), LONG).await.unwrap();
                lock(&served).push(user);
            }));
            tokio::task::yield_now().await;
        }
        drop(first);
        for task in tasks {
            task.await.unwrap();
        }
        assert_eq!(*lock(&served), [3, 2, 1, 1]);
    }
}
