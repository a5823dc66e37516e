//! The ids of people, places and games.

use std::{fmt, str::FromStr};

use sandtable_core::Refusal;
use serde::{Deserialize, Serialize};

macro_rules! chat_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u64);
    };
}

chat_id!(UserId);
chat_id!(ServerId);
chat_id!(RoleId);
chat_id!(
    /// A channel, thread or DM.
    ChannelId
);
chat_id!(MessageId);

/// Where games are played. Those of one realm are never seen from the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Realm {
    Chat,
    /// One machine's own games, which have no clocks and no outbox.
    Terminal,
}

/// A game's code, such as K7Q2MX. It is random, so it says nothing of other games.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub(crate) u32);

/// Digits and letters that are not mistaken for each other.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

impl GameId {
    pub(crate) const LENGTH: usize = 6;

    /// Reads a code, or a suggestion's label, which ends in one and arrives when it is pasted or edited.
    pub(crate) fn named(text: &str) -> Result<GameId, Refusal> {
        text.split_whitespace().last().unwrap_or_default().parse()
    }

    pub(crate) fn from_bits(bits: u32) -> GameId {
        GameId(bits >> (32 - 5 * GameId::LENGTH))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |place: usize| char::from(ALPHABET[(self.0 >> (5 * place)) as usize % 32]);
        (0..GameId::LENGTH)
            .rev()
            .try_for_each(|place| write!(f, "{}", digit(place)))
    }
}

impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for GameId {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<GameId, Refusal> {
        let code = text
            .trim()
            .to_ascii_uppercase()
            .replace('O', "0")
            .replace(['I', 'L'], "1");
        let digit = |letter: u8| ALPHABET.iter().position(|&known| known == letter);
        let bits = code.bytes().try_fold(0, |bits: u32, letter| {
            Some(bits << 5 | digit(letter)? as u32)
        });
        bits.filter(|_| code.len() == GameId::LENGTH)
            .map(GameId)
            .ok_or_else(|| {
                Refusal::own("A game's code has six letters and digits. /game list shows yours.")
            })
    }
}

impl UserId {
    /// Whoever has been forgotten. No real id will be as high for decades.
    pub(crate) const ANONYMOUS: UserId = UserId(i64::MAX as u64);
}
