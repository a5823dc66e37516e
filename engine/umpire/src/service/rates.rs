//! How often one user may ping, post or have something drawn at length. Orders are never limited.

use std::{collections::HashMap, sync::Mutex};

use sandtable_core::Refusal;

use super::umpire::lock;
use crate::{
    Act, CampaignAct, Confirmation, Desk, Request, ServerAct, TeamAct, UploadAct, UserId,
    model::{
        choosing::Choice,
        clock::{self, HOUR, Moment},
        fault::refuse,
        screen::read_control,
    },
};

/// So many at a stretch, and then one more every so many seconds.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: i64,
    pub seconds: i64,
}

/// How often one user may ping the same other, unless the two have since started a game.
const PINGS: Rate = Rate {
    burst: 3,
    seconds: 8 * HOUR,
};

#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// For what pings someone or sends them a DM.
    pub calls: Rate,
    /// For what is posted in a channel.
    pub posts: Rate,
    pub reports: Rate,
}

impl Default for Rates {
    fn default() -> Rates {
        let rate = |burst, seconds| Rate { burst, seconds };
        Rates {
            calls: rate(15, 60),
            posts: rate(30, 2),
            reports: rate(4, 30),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cost {
    Call,
    Post,
    Report,
    Ping(UserId),
}

impl Cost {
    pub fn of(request: &Request) -> Option<Cost> {
        match request {
            Request::Game { act, .. } => Cost::of_act(act),
            Request::Control { id, .. } if Choice::of_control(id).is_some() => Some(Cost::Post),
            Request::Control { id, .. } => Cost::of_act(&read_control(id)?.1),
            Request::Campaign { act, .. } => Cost::of_campaign_act(act),
            Request::Server(ServerAct::Umpire { .. }) => Some(Cost::Call),
            Request::New(_)
            | Request::NewCampaign(_)
            | Request::Roll(_)
            | Request::Deck(_)
            | Request::Uploads(_, UploadAct::Show(_)) => Some(Cost::Post),
            _ => None,
        }
    }

    fn of_act(act: &Act) -> Option<Cost> {
        match act {
            Act::Report => Some(Cost::Report),
            Act::Invite { .. }
            | Act::Ask(_)
            | Act::Dispatch { .. }
            | Act::Pace(_)
            | Act::Draw
            | Act::Team(TeamAct::Tell { .. } | TeamAct::Give(..))
            | Act::Decline(_)
            | Act::Sure(Confirmation::Pause | Confirmation::Void)
            | Act::Desk(Desk::HandOver(_) | Desk::Share(_)) => Some(Cost::Call),
            Act::Send(.., text) if !text.is_empty() => Some(Cost::Call),
            Act::Join(_)
            | Act::Preside
            | Act::Rematch
            | Act::Switches(_)
            | Act::Level(Some(_))
            | Act::Field(_)
            | Act::Desk(Desk::Whisper { .. } | Desk::Form(..) | Desk::Sure(_)) => Some(Cost::Post),
            Act::Campaign(act) => Cost::of_campaign_act(act),
            _ => None,
        }
    }

    fn of_campaign_act(act: &CampaignAct) -> Option<Cost> {
        match act {
            CampaignAct::Status | CampaignAct::Roster(_) | CampaignAct::Chronicle(_) => None,
            CampaignAct::Replace { .. } => Some(Cost::Call),
            _ => Some(Cost::Post),
        }
    }
}

pub(crate) struct Limiter {
    rates: Rates,
    /// When each user will have the whole burst again.
    rested: Mutex<HashMap<(UserId, Cost), Moment>>,
}

impl Limiter {
    pub fn new(rates: Rates) -> Limiter {
        let rested = Mutex::default();
        Limiter { rates, rested }
    }

    fn rate(&self, cost: Cost) -> Rate {
        match cost {
            Cost::Call => self.rates.calls,
            Cost::Post => self.rates.posts,
            Cost::Report => self.rates.reports,
            Cost::Ping(_) => PINGS,
        }
    }

    pub fn charge(&self, user: UserId, cost: Cost, now: Moment) -> Result<(), Refusal> {
        let (Rate { burst, seconds }, mut rested) = (self.rate(cost), lock(&self.rested));
        let at = rested.entry((user, cost)).or_insert(now);
        let next = now.max(*at).plus(seconds);
        let wait = next.0 - now.0 - burst * seconds;
        if wait > 0 {
            refuse!(
                "You have done a lot of that just now, so nothing was done. Try again in {}.",
                clock::duration(wait)
            );
        }
        *at = next;
        Ok(())
    }

    /// Gives back the charge for a request that came to nothing.
    pub fn refund(&self, user: UserId, cost: Cost) {
        if let Some(at) = lock(&self.rested).get_mut(&(user, cost)) {
            *at = at.plus(-self.rate(cost).seconds);
        }
    }

    /// Those of these users whom one may ping now, which is charged.
    pub fn pings(&self, by: UserId, mut users: Vec<UserId>, now: Moment) -> Vec<UserId> {
        users.retain(|&user| user != by && self.charge(by, Cost::Ping(user), now).is_ok());
        users
    }

    /// These users have agreed to play together, so their pings were welcome.
    pub fn welcome(&self, users: &[UserId]) {
        let mut rested = lock(&self.rested);
        for &by in users {
            for &user in users {
                rested.remove(&(by, Cost::Ping(user)));
            }
        }
    }

    /// Drops the ids of users who are rested.
    pub fn tidy(&self, now: Moment) {
        lock(&self.rested).retain(|_, at| *at > now);
    }
}
