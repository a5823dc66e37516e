//! Discord's rate limits: what it has told us to wait for, and the pace that it allows in all.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use reqwest::{Method, StatusCode, header::HeaderMap};
use tokio::time::{Instant, sleep_until};

/// A burst of ten and then forty a second keeps within Discord's fifty in any second.
const SPACING: Duration = Duration::from_millis(25);
const BURST: Duration = Duration::from_millis(250);
/// What a 401, 403 or 429 adds to its call's share of time. Discord bans an address that gets
/// 10,000 of them in ten minutes, and this allows 6,000.
const PENALTY: Duration = Duration::from_millis(75);
/// The longest wait that is believed.
const LONGEST: f64 = 24.0 * 60.0 * 60.0;

#[derive(Default)]
pub struct Limits(Mutex<Waits>);

#[derive(Default)]
struct Waits {
    /// The bucket that Discord has named for each endpoint. Several may share one.
    buckets: HashMap<String, String>,
    /// When each spent bucket opens again, for one channel or server.
    spent: HashMap<(String, String), Instant>,
    /// When the next call would be made if all were evenly spaced.
    next: Option<Instant>,
}

/// What a call's limit is kept under.
pub struct Route {
    /// Its method and path, without the ids.
    endpoint: String,
    /// The channel or server, each of which has limits of its own. It may be empty.
    resource: String,
}

impl Route {
    pub fn of(method: &Method, path: &str) -> Route {
        let path = path.split('?').next().unwrap_or_default();
        let resource = match path.split('/').collect::<Vec<_>>()[..] {
            ["", "channels" | "guilds", id, ..] => id,
            _ => "",
        };
        Route {
            endpoint: format!("{method} {}", path.replace(char::is_numeric, "")),
            resource: resource.to_owned(),
        }
    }
}

impl Waits {
    /// Until Discord names its bucket, an endpoint is taken to have one to itself.
    fn key(&self, route: &Route) -> (String, String) {
        let bucket = self.buckets.get(&route.endpoint).unwrap_or(&route.endpoint);
        (bucket.clone(), route.resource.clone())
    }

    fn opens(&self, route: &Route) -> Option<Instant> {
        self.spent.get(&self.key(route)).copied()
    }
}

impl Limits {
    /// Waits until a call may be made on this route.
    pub async fn turn(&self, route: &Route) {
        let opens = self.waits().opens(route);
        if let Some(opens) = opens {
            sleep_until(opens).await;
        }

        let (slot, now) = (self.take_slot(), Instant::now());
        if slot > now + BURST {
            sleep_until(slot - BURST).await;
        }
    }

    fn take_slot(&self) -> Instant {
        let (mut waits, now) = (self.waits(), Instant::now());
        let slot = waits.next.map_or(now, |next| next.max(now));
        waits.next = Some(slot + SPACING);
        slot
    }

    /// Notes what a response says of its route, and of all routes.
    pub fn learn(&self, route: &Route, status: StatusCode, headers: &HeaderMap) {
        let (mut waits, now) = (self.waits(), Instant::now());
        if matches!(status.as_u16(), 401 | 403 | 429) {
            waits.next = waits.next.max(Some(now)).map(|next| next + PENALTY);
        }
        if let Some(Ok(bucket)) = headers.get("x-ratelimit-bucket").map(|name| name.to_str()) {
            waits.buckets.insert(route.endpoint.clone(), bucket.into());
        }
        if headers
            .get("x-ratelimit-remaining")
            .is_some_and(|left| left == "0")
            && let Some(wait) = header_wait(headers, "x-ratelimit-reset-after")
        {
            let key = waits.key(route);
            waits.spent.retain(|_, opens| *opens > now);
            waits.spent.insert(key, now + wait);
        }
        if headers.contains_key("x-ratelimit-global")
            && let Some(wait) = header_wait(headers, "retry-after")
        {
            waits.next = waits.next.max(Some(now + wait + BURST));
        }
    }

    fn waits(&self) -> MutexGuard<'_, Waits> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn header_wait(headers: &HeaderMap, name: &str) -> Option<Duration> {
    wait_of(headers.get(name)?.to_str().ok()?.parse().ok()?)
}

pub fn wait_of(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST)).ok()
}

/// Waits that double, up to a length that keeps a retry within Discord's memory of its nonce.
pub fn back_off() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(Duration::from_millis(100)), |&wait| {
        Some((wait * 2).min(Duration::from_secs(30)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        let pairs = pairs
            .iter()
            .map(|&(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        pairs.collect()
    }

    fn posts_in(channel: u64) -> Route {
        Route::of(&Method::POST, &format!("/channels/{channel}/messages"))
    }

    #[tokio::test]
    async fn a_spent_route_waits_and_others_do_not() {
        let (limits, spent, other) = (Limits::default(), posts_in(1), posts_in(2));
        limits.learn(
            &spent,
            StatusCode::OK,
            &headers(&[
                ("x-ratelimit-remaining", "0"),
                ("x-ratelimit-reset-after", "60"),
            ]),
        );

        let soon = |route| tokio::time::timeout(Duration::from_millis(20), limits.turn(route));
        assert!(soon(&spent).await.is_err());
        assert!(soon(&other).await.is_ok());

        limits.learn(
            &spent,
            StatusCode::TOO_MANY_REQUESTS,
            &headers(&[("x-ratelimit-global", "true"), ("retry-after", "60")]),
        );
        assert!(soon(&other).await.is_err());
    }

    #[test]
    fn no_second_holds_more_than_fifty_calls() {
        let (limits, start) = (Limits::default(), Instant::now());
        let fifty_first = (0..51).map(|_| limits.take_slot()).max().unwrap();
        assert!(fifty_first - BURST >= start + Duration::from_secs(1));
    }

    #[test]
    fn no_ten_minutes_hold_enough_refusals_for_a_ban() {
        let (limits, start) = (Limits::default(), Instant::now());
        for _ in 0..10_000 {
            limits.take_slot();
            limits.learn(&posts_in(1), StatusCode::FORBIDDEN, &HeaderMap::new());
        }
        assert!(limits.take_slot() - BURST > start + Duration::from_secs(600));
    }

    #[test]
    fn absurd_waits_are_bounded() {
        assert_eq!(wait_of(f64::NAN), None);
        assert_eq!(wait_of(-1.0), Some(Duration::ZERO));
        assert_eq!(wait_of(f64::INFINITY), wait_of(LONGEST));
    }
}
