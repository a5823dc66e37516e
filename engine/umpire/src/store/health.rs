//! Examines a database for whoever hosts it, and changes nothing.

use std::fs::File;

use sandtable_core::prose;
use sqlx::{Connection, SqliteConnection, migrate::Migrator};

use super::{
    Database,
    copies::MEGABYTE,
    damage::all_damage,
    file::{folder_of, latest_format},
};
use crate::Fault;

/// The free space that the WAL and a few days of games may need, besides a copy's.
const HEADROOM: u64 = 50 * MEGABYTE;

/// The result of one check, in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Sound(String),
    /// Worth knowing, though nothing fails by it.
    Note(String),
    /// What is wrong, and its cure.
    Flaw(String),
}

impl Database {
    pub async fn examine(&self, migrations: &Migrator) -> Vec<Finding> {
        let (path, folder) = (self.path().display(), folder_of(self.path()));
        let inspection = async {
            self.require_own_wal()?;
            self.inspect_against_copies().await
        };
        let stored = match inspection.await {
            Ok(inspection) => inspection.format,
            Err(fault) => return vec![Finding::Flaw(fault.to_string())],
        };
        let exists = self.path().exists();
        let writable = tempfile::tempfile_in(folder).and_then(|file| match exists {
            true => File::options().write(true).open(self.path()),
            false => Ok(file),
        });
        if let Err(error) = writable {
            return vec![Finding::Flaw(self.failed(error).to_string())];
        }
        if !exists {
            return vec![Finding::Note(format!(
                "There is no database {path} yet, and the bot will create it. If you expected one, check DATABASE_URL and the folder that you are in."
            ))];
        }

        let contents = async {
            let mut connection = self.read().await?;
            // A running bot goes on writing, and all must be read at one instant.
            let mut reading = connection.begin().await?;
            let findings = self.contents(&mut reading, stored, migrations).await;
            drop(reading);
            connection.close().await?;
            findings
        };
        let unreadable = |fault| vec![Finding::Flaw(self.corrupt(fault).to_string())];
        let mut findings = contents.await.unwrap_or_else(unreadable);
        findings.extend([self.usage(), self.latest_copy().await]);
        findings.extend(self.privacy().into_iter().chain(self.space()));
        findings
    }

    async fn contents(
        &self,
        connection: &mut SqliteConnection,
        stored: Option<i64>,
        migrations: &Migrator,
    ) -> Result<Vec<Finding>, Fault> {
        let (path, ours) = (self.path().display(), latest_format(migrations));
        let flaw = |fault: Fault| Ok(vec![Finding::Flaw(fault.to_string())]);
        if stored.is_none() {
            let note = format!("{path} is empty, and the bot will set it up.");
            return Ok(vec![Finding::Note(note)]);
        }
        if stored > ours {
            return flaw(Fault::Newer(self.url.clone()));
        }
        let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)")
            .fetch_one(&mut *connection)
            .await?;
        if verdict != "ok" {
            return flaw(self.corrupt(prose::join(verdict.lines(), " ")));
        }

        let applied: Vec<Vec<u8>> =
            sqlx::query_scalar("SELECT checksum FROM _sqlx_migrations ORDER BY version")
                .fetch_all(&mut *connection)
                .await?;
        let known = migrations.iter().map(|migration| &*migration.checksum);
        if !known.take(applied.len()).eq(&applied) {
            return Ok(vec![Finding::Flaw(format!(
                "{path} was made by a build with another schema. Run that build, or set DATABASE_URL to a new file."
            ))]);
        }
        let damage = all_damage(connection).await?;
        if !damage.is_empty() {
            return Ok(damage.into_iter().map(Finding::Flaw).collect());
        }

        let count = "SELECT count(*), count(*) - count(ended) FROM games";
        let (games, open): (i64, i64) = sqlx::query_as(count).fetch_one(connection).await?;
        let games = prose::count(games, "game", "games");
        let sound = format!("{path} is sound. It holds {games}, with {open} open.");
        Ok(vec![match stored < ours {
            true => Finding::Note(sound + " This version will migrate it when it next starts."),
            false => Finding::Sound(sound),
        }])
    }

    fn usage(&self) -> Finding {
        let lock = File::open(self.lock_path());
        Finding::Sound(match lock.is_ok_and(|lock| lock.try_lock().is_err()) {
            true => "A bot is running on it.".to_owned(),
            false => "No bot is running on it.".to_owned(),
        })
    }

    fn privacy(&self) -> Option<Finding> {
        let exposed = self.exposed();
        let files = prose::join(exposed.iter().map(|(path, _)| path.display()), " ");
        (!exposed.is_empty()).then(|| {
            Finding::Flaw(format!(
                "Other users of this machine may read every game's secrets. Run: chmod go= {files}"
            ))
        })
    }

    fn space(&self) -> Option<Finding> {
        let free = fs4::available_space(folder_of(self.path())).ok()?;
        let needed = self.room_for_copy().ok()? + HEADROOM;
        (free < needed).then(|| {
            Finding::Flaw(format!(
                "Its disk has {} MB free. Make that at least {} MB, for the games and their next copy.",
                free / MEGABYTE,
                needed.div_ceil(MEGABYTE)
            ))
        })
    }

    async fn latest_copy(&self) -> Finding {
        match self.copies().first() {
            Some((_, path)) if self.inspect_copy(path).await.is_none() => Finding::Flaw(format!(
                "Its latest copy, {}, cannot be read. Delete it, and the bot will make another.",
                path.display()
            )),
            Some((_, path)) => Finding::Sound(format!("Its latest copy is {}.", path.display())),
            None => Finding::Note(format!(
                "{} has no copy yet. The bot makes one a day, unless BACKUP_DAYS is 0, and logs any failure.",
                self.copies_folder().display()
            )),
        }
    }
}
