//! The bot's daily copies of its database.

use std::time::Duration;

use sandtable_umpire::{Clock, Database};
use tokio::time::sleep;
use tracing::{error, info};

/// Starting has the disk to itself for this long.
const FIRST_LOOK: Duration = Duration::from_secs(5);
const LOOKS: Duration = Duration::from_hours(1);

/// Runs for ever, unless no copies are to be kept. A copy is read on a connection and thread of
/// its own, and locks nothing that an order needs.
pub async fn keep(database: Database, days: u16) {
    if days == 0 {
        return;
    }
    sleep(FIRST_LOOK).await;
    loop {
        match database.copy_daily(days, &Clock::default()).await {
            Ok(Some(path)) => info!("Copied the database to {}.", path.display()),
            Ok(None) => {}
            Err(error) => error!("Games go on, but {error}. Trying again in an hour."),
        }
        sleep(LOOKS).await;
    }
}
