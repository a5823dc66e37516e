//! The ways in which Discord fails, to be dealt to the bot's calls.

use std::time::{Duration, Instant};

use super::{
    gateway::CLOSE,
    world::{Call, World},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// A 500, with nothing done.
    ServerError,
    /// A 429 that asks for this wait.
    Limited(Duration),
    /// The call is carried out, and then answered with a 502.
    LostReply,
    /// The call is carried out, and answered only after this.
    Slow(Duration),
    /// A 200 with a web page in it, from something on the way, and nothing done.
    Intercepted,
    /// A 403 with this code.
    Refused(u64),
    /// A 400 that names a field, and quotes all that was sent.
    Invalid,
}

/// Which calls meet a trouble.
#[derive(Clone, Copy, Debug)]
pub enum Calls {
    All,
    /// First responses to commands and taps.
    Answers,
    /// New messages in this channel.
    Posts(u64),
    /// New messages anywhere.
    NewMessages,
    /// Edits of this message.
    Edits(u64),
    NewThreads,
    Registrations,
}

impl Calls {
    fn include(self, Call { method, path, .. }: &Call) -> bool {
        match self {
            // When that one fails serenity chooses the real Discord, which no test may risk reaching.
            Calls::All => path != "/gateway",
            Calls::Answers => path.ends_with("/callback"),
            Calls::Posts(channel) => *path == format!("/channels/{channel}/messages"),
            Calls::NewMessages => path.ends_with("/messages"),
            Calls::Edits(message) => {
                method == "PATCH" && path.ends_with(&format!("/messages/{message}"))
            }
            Calls::NewThreads => path.ends_with("/threads"),
            Calls::Registrations => method == "PUT" && path.ends_with("/commands"),
        }
    }
}

impl World {
    /// Deals these to the next such calls, one each. `None` lets a call through.
    pub fn spoil<T: Into<Option<Trouble>> + 'static>(
        &mut self,
        calls: Calls,
        troubles: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
    ) {
        self.troubles
            .push((calls, Box::new(troubles.into_iter().map(T::into))));
    }

    pub fn calm(&mut self) {
        self.troubles.clear();
    }

    /// Lets the few minutes go by for which Discord knows a post again.
    pub fn forget_nonces(&mut self) {
        self.nonces.clear();
    }

    /// Closes the gateway with one of Discord's codes.
    pub fn close_gateway(&mut self, code: u16) {
        let gateway = self.gateway.take().expect("the bot is connected");
        gateway.send((CLOSE, code.into())).unwrap();
    }

    /// The calls of this kind so far.
    pub fn made(&self, calls: Calls) -> Vec<Call> {
        self.calls
            .iter()
            .filter(|call| calls.include(call))
            .cloned()
            .collect()
    }

    /// Records a call, and says what trouble it meets.
    pub(super) fn receive(&mut self, method: &str, path: &str) -> Option<Trouble> {
        let call = Call {
            method: method.into(),
            path: path.into(),
            at: Instant::now(),
            trouble: None,
        };
        let mut due = self
            .troubles
            .iter_mut()
            .filter(|(calls, _)| calls.include(&call));
        let trouble = due.find_map(|(_, troubles)| troubles.next().flatten());
        self.calls.push(Call { trouble, ..call });
        trouble
    }
}
