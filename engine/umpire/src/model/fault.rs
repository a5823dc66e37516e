//! What can go wrong: a fault is ours and is logged, and a refusal is the user's and is explained.

use std::{path::PathBuf, sync::Arc};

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
    #[error(
        "The file {0} is not a Sandtable database, and has been left untouched. Set DATABASE_URL to another file or, if it once was one, restore a copy, as docs/hosting.md describes."
    )]
    Foreign(String),
    #[error(
        "The database {url} is damaged ({cause}). Stop the bot and restore a copy, as docs/hosting.md describes."
    )]
    Corrupt { url: String, cause: String },
    #[error(
        "The database {url} is missing or empty, but its copy {} holds {games}. Restore that, as docs/hosting.md describes under Restoring. To start afresh instead, move the folder {} elsewhere.",
        .copy.display(),
        .folder.display()
    )]
    Lost {
        url: String,
        copy: PathBuf,
        games: String,
        folder: PathBuf,
    },
    #[error(
        "The database {0} is a restored copy, but the -wal and -shm files beside it are the old database's, and would ruin it. Move those two elsewhere."
    )]
    StaleWal(String),
    #[error("the database failed: {0}")]
    Database(Arc<sqlx::Error>),
    #[error(
        "the database's disk is full or failing ({0}). Free some space: nothing is lost, and no restart is needed"
    )]
    Disk(Arc<sqlx::Error>),
    #[error(
        "the database is read-only, or another program has locked it ({0}). No clock runs until it can be written"
    )]
    Locked(Arc<sqlx::Error>),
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
        matches!(self, Fault::Database(_) | Fault::Closed) || self.stops_every_write()
    }

    pub(crate) fn stops_every_write(&self) -> bool {
        matches!(self, Fault::Disk(_) | Fault::Locked(_))
    }

    /// What is said to the user whose request it spoilt.
    pub(crate) fn apology(&self) -> &'static str {
        match self {
            Fault::Disk(_) => {
                "I cannot save anything just now, because my disk is full or failing. Your game is as it was, and no clock is running. Tell whoever runs this bot, and try again once they have made room."
            }
            Fault::Locked(_) => {
                "I cannot save anything just now, because my database is locked. Your game is as it was, and no clock is running. Try again soon, and tell whoever runs this bot if it lasts."
            }
            Fault::Unreadable(_) => {
                "Sorry, what I have stored for that is damaged on my side. Tell whoever runs this bot, who may have a sound copy. Otherwise someone who manages the server can delete a damaged game or campaign with /server end."
            }
            _ => {
                "Sorry, something went wrong on my side. Your game is as it was. Please try again, and tell whoever runs this bot if it keeps happening."
            }
        }
    }
}

const SQLITE_BUSY: u8 = 5;
const SQLITE_READONLY: u8 = 8;
/// A quota gives this, and not the code for a full disk.
const SQLITE_IOERR: u8 = 10;
pub(crate) const SQLITE_CORRUPT: u8 = 11;
const SQLITE_FULL: u8 = 13;
pub(crate) const SQLITE_NOTADB: u8 = 26;

/// SQLite's result code, which is the low byte of its extended one.
pub(crate) fn sqlite_code(error: &sqlx::Error) -> Option<u8> {
    let extended: u32 = error.as_database_error()?.code()?.parse().ok()?;
    Some(extended as u8)
}

impl From<sqlx::Error> for Fault {
    fn from(error: sqlx::Error) -> Fault {
        match sqlite_code(&error) {
            Some(SQLITE_IOERR | SQLITE_FULL) => Fault::Disk(Arc::new(error)),
            Some(SQLITE_BUSY | SQLITE_READONLY) => Fault::Locked(Arc::new(error)),
            _ if matches!(error, sqlx::Error::ColumnDecode { .. }) => Fault::Unreadable("text"),
            _ => Fault::Database(Arc::new(error)),
        }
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
    ($template:literal $($values:tt)*) => {
        return Err(sandtable_core::Refusal {
            template: $template,
            ..sandtable_core::Refusal::new(format!($template $($values)*))
        }
        .into())
    };
}
pub(crate) use refuse;
