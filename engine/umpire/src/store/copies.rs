//! Copies of the database: on request, every day, and before a migration.

use std::{
    collections::BTreeSet,
    fs::{self, DirBuilder},
    io,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use sqlx::Connection;
use tempfile::NamedTempFile;

use super::{
    Database,
    file::{folder_of, parts_of},
    inspection::Inspection,
};
use crate::{Clock, Fault};

/// Ends the name of a copy that is still being written.
const PARTIAL: &str = ".partial";
/// Comes between the date and the format in the name of a copy that was made before a migration.
const FORMAT: &str = "-format-";
pub(super) const MEGABYTE: u64 = 1_000_000;

/// Why there is no copy. The database is as it was.
#[derive(Debug, thiserror::Error)]
#[error("no copy could be made at {}: {cause}", .path.display())]
pub struct NoCopy {
    path: PathBuf,
    cause: io::Error,
}

impl NoCopy {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> NoCopy + use<> {
        let path = path.to_owned();
        |cause| NoCopy { path, cause }
    }
}

impl Database {
    /// Copies it as it stands at one instant, while games go on. It replaces no file.
    pub async fn copy_to(&self, path: &Path) -> Result<(), NoCopy> {
        let copy = async {
            self.inspect().await.map_err(as_cause)?;
            // SQLite would take a WAL that was left there for a part of the copy.
            if let Some(part) = parts_of(path).iter().find(|part| part.exists()) {
                let cause = format!("{} exists. Choose another name", part.display());
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
            }
            let draft = self.draft_beside(path).await?;
            name(draft, path, |draft, path| draft.persist_noclobber(path)).await
        };
        copy.await.map_err(NoCopy::at(path))
    }

    /// The folder of the automatic copies.
    pub fn copies_folder(&self) -> PathBuf {
        self.path().with_added_extension("backups")
    }

    /// Makes today's copy unless there is one, and says where if it did. Only then are old ones
    /// deleted, so a run of failures never costs the last good copy.
    pub async fn copy_daily(&self, days: u16, clock: &Clock) -> Result<Option<PathBuf>, NoCopy> {
        let (folder, today) = (self.copies_folder(), today(clock));
        let path = folder.join(format!("{today}.db"));
        let live = self.inspect_against_copies().await.map_err(as_cause);
        let live = live.map_err(NoCopy::at(&path))?;
        let is_due = !path.exists();
        if is_due {
            self.clear_folder().map_err(NoCopy::at(&path))?;
            self.copy_to(&path).await?;
        }
        self.keep_newest(days.max(1).into(), today, &live).await;
        Ok(is_due.then_some(path))
    }

    /// Deletes the copies that have good ones of so many later days. They are counted and not timed,
    /// so that neither a long stop nor a wrong date deletes more than a day does.
    async fn keep_newest(&self, days: usize, today: Date, live: &Inspection) {
        let mut copies = self.copies();
        // One from the future was misdated, and would otherwise be the newest until that day came.
        copies.sort_by_key(|&(date, _)| date > today);

        let mut kept = BTreeSet::new();
        for (date, path) in copies {
            if kept.len() < days || kept.contains(&date) {
                let copy = self.inspect_copy(&path).await;
                let is_good = copy.is_some_and(|copy| !copy.is_unused() || live.is_unused());
                kept.extend(is_good.then_some(date));
            } else if let Err(error) = delete(path.clone()).await {
                tracing::warn!(%error, "the old copy {} cannot be deleted", path.display());
            }
        }
    }

    /// It replaces any copy from an earlier attempt that day, which may be of other games.
    pub(super) async fn copy_before_migration(
        &self,
        format: i64,
        clock: &Clock,
    ) -> Result<(), NoCopy> {
        let file = format!("{}{FORMAT}{format}.db", today(clock));
        let path = self.copies_folder().join(file);
        tracing::info!(
            "Copying the database to {} before migrating it.",
            path.display()
        );
        let copy = async {
            self.clear_folder()?;
            let draft = self.draft_beside(&path).await?;
            name(draft, &path, |draft, path| draft.persist(path)).await
        };
        copy.await.map_err(NoCopy::at(&path))
    }

    /// The automatic copies with their dates, latest first. Other files in their folder are the host's own.
    pub(super) fn copies(&self) -> Vec<(Date, PathBuf)> {
        let date = |path: &Path| {
            let stem = path.file_name()?.to_str()?.strip_suffix(".db")?;
            let (date, format) = stem.split_once(FORMAT).unwrap_or((stem, "0"));
            format.parse::<i64>().ok()?;
            let parsed: Date = date.parse().ok()?;
            (parsed.to_string() == date).then_some(parsed)
        };
        let files = files_in(&self.copies_folder());
        let mut copies = Vec::from_iter(files.filter_map(|path| Some((date(&path)?, path))));
        copies.sort_by(|a, b| b.cmp(a));
        copies
    }

    /// Makes the folder of copies, and empties it of what a killed bot left half written.
    fn clear_folder(&self) -> io::Result<()> {
        let (folder, mut builder) = (self.copies_folder(), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;

        let is_partial = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.trim_end_matches("-journal").ends_with(PARTIAL)
        };
        let mut partial = files_in(&folder).filter(is_partial);
        partial.try_for_each(fs::remove_file)
    }

    /// The free space that a copy needs: its own, and as much again so that it is never a copy
    /// that fills the disk under the games.
    pub(super) fn room_for_copy(&self) -> io::Result<u64> {
        Ok(2 * fs::metadata(self.path())?.len())
    }

    /// A whole copy under a passing name, which only its owner can read.
    async fn draft_beside(&self, path: &Path) -> io::Result<NamedTempFile> {
        let (folder, needed) = (folder_of(path), self.room_for_copy()?);
        if fs4::available_space(folder)? < needed {
            let cause = format!("it needs {} MB free", needed.div_ceil(MEGABYTE));
            return Err(io::Error::new(io::ErrorKind::StorageFull, cause));
        }
        let draft = tempfile::Builder::new()
            .prefix("sandtable-")
            .suffix(PARTIAL)
            .tempfile_in(folder)?;
        let target = (draft.path().to_str()).ok_or(io::ErrorKind::InvalidFilename)?;

        let vacuum = async {
            let mut connection = self.read().await?;
            let vacuum = sqlx::query("VACUUM INTO ?").bind(target);
            vacuum.execute(&mut connection).await?;
            connection.close().await
        };
        vacuum.await.map_err(io::Error::other)?;
        Ok(draft)
    }
}

/// Gives a draft its name, once all of it is on disk.
async fn name(
    draft: NamedTempFile,
    path: &Path,
    rename: fn(NamedTempFile, &Path) -> Result<fs::File, tempfile::PersistError>,
) -> io::Result<()> {
    let path = path.to_owned();
    let finish = move || {
        draft.as_file().sync_all()?;
        rename(draft, &path).map_err(|failure| failure.error)?;
        #[cfg(unix)]
        fs::File::open(folder_of(&path))?.sync_all()?;
        Ok(())
    };
    tokio::task::spawn_blocking(finish).await?
}

/// A fault's words, to go inside another sentence.
fn as_cause(fault: Fault) -> io::Error {
    io::Error::other(fault.to_string().trim_end_matches('.'))
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn today(clock: &Clock) -> Date {
    let now = Timestamp::from_second(clock.unix_seconds()).unwrap_or_default();
    TimeZone::UTC.to_datetime(now).date()
}

/// A large file can take a while to delete.
async fn delete(path: PathBuf) -> io::Result<()> {
    tokio::task::spawn_blocking(|| fs::remove_file(path)).await?
}
