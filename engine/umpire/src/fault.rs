//! What can go wrong: a fault is ours and is logged, and a refusal is the user's and is explained.

use std::sync::Arc;

use sandtable_core::Refusal;

/// A failure that is not the user's doing. Its words hold no secret of any game.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "Cannot open the database {url}: {cause}. Set DATABASE_URL to sqlite://PATH, with a path in a folder that exists and that this user can write to."
    )]
    Open { url: String, cause: String },
    #[error(
        "Another Sandtable bot is using the database {0}. Stop it first, or set DATABASE_URL to another file."
    )]
    InUse(String),
    #[error(
        "The database {0} was written by a newer Sandtable, and has been left untouched. Run that version or a later one."
    )]
    Newer(String),
    #[error("An older Sandtable bot is using the database {0}. Upgrade and restart the bot first.")]
    OlderBot(String),
    #[error("the database failed: {0}")]
    Database(Arc<sqlx::Error>),
    #[error(
        "the database's disk is full or failing ({0}). Free some space: nothing is lost, and no restart is needed"
    )]
    Disk(Arc<sqlx::Error>),
    #[error("the database has been closed")]
    Closed,
    #[error("a stored {0} cannot be read")]
    Unreadable(&'static str),
    #[error("the system has no randomness to give")]
    Entropy,
    #[error("the rules refused an order of their own")]
    OwnOrder,
    #[error("the rules panicked")]
    Panic,
}

impl Fault {
    /// Whether it is the database's trouble, so that the same work may succeed later.
    pub fn may_pass(&self) -> bool {
        matches!(self, Fault::Database(_) | Fault::Disk(_) | Fault::Closed)
    }
}

/// SQLite's result codes, which are the low byte of its extended ones. A quota gives the first.
const SQLITE_IOERR: u8 = 10;
const SQLITE_FULL: u8 = 13;

impl From<sqlx::Error> for Fault {
    fn from(error: sqlx::Error) -> Fault {
        let code = error.as_database_error().and_then(|error| error.code());
        match code
            .and_then(|code| code.parse().ok())
            .map(|code: u32| code as u8)
        {
            Some(SQLITE_IOERR | SQLITE_FULL) => Fault::Disk(Arc::new(error)),
            _ => Fault::Database(Arc::new(error)),
        }
    }
}

impl From<tokio::task::JoinError> for Fault {
    fn from(_: tokio::task::JoinError) -> Fault {
        Fault::Panic
    }
}

/// Why a request came to nothing.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// Returns a refusal with this formatted reason.
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err(sandtable_core::Refusal::new(format!($($reason)*)).into())
    };
}
pub(crate) use refuse;
