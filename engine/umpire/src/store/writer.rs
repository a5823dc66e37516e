//! The one connection that writes. It commits all the batches that are waiting together, so many
//! games share each wait for the disk.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
    task::spawn_blocking,
};

use super::{Batch, arguments};
use crate::Fault;

/// The most batches in one transaction.
const GROUP: usize = 128;

type Answer = oneshot::Sender<Result<(), Fault>>;

/// A batch to write or, with none, the word to close.
type Job = (Option<Batch>, Answer);

pub(super) struct Writer(mpsc::UnboundedSender<Job>);

impl Writer {
    pub fn spawn(connection: SqliteConnection) -> Writer {
        let (sender, jobs) = mpsc::unbounded_channel();
        let scribe = Scribe {
            connection,
            jobs,
            waiting: Vec::new(),
            closers: Vec::new(),
        };
        tokio::spawn(scribe.serve());
        Writer(sender)
    }

    pub async fn write(&self, batch: Batch) -> Result<(), Fault> {
        self.ask(Some(batch)).await
    }

    /// Writes what is waiting, and closes the connection.
    pub async fn close(&self) {
        // Closing twice is no fault.
        let _ = self.ask(None).await;
    }

    async fn ask(&self, batch: Option<Batch>) -> Result<(), Fault> {
        let (answer, answered) = oneshot::channel();
        self.0.send((batch, answer)).map_err(|_| Fault::Closed)?;
        answered.await.unwrap_or(Err(Fault::Closed))
    }
}

struct Scribe {
    connection: SqliteConnection,
    jobs: mpsc::UnboundedReceiver<Job>,
    waiting: Vec<Job>,
    /// They are answered when it has closed.
    closers: Vec<Answer>,
}

impl Scribe {
    async fn serve(mut self) {
        while self.jobs.recv_many(&mut self.waiting, GROUP).await > 0 {
            if self.waiting.len() == 1 {
                self.write_waiting().await;
                continue;
            }
            // At each step a task would queue behind every busy game, so a rush has a thread.
            let runtime = Handle::current();
            let rush = move || {
                runtime.block_on(self.write_while_any_wait());
                self
            };
            match spawn_blocking(rush).await {
                Ok(scribe) => self = scribe,
                Err(_) => return,
            }
        }
        if let Err(error) = self.connection.close().await {
            tracing::warn!(%error, "the database did not close cleanly");
        }
    }

    async fn write_while_any_wait(&mut self) {
        self.write_waiting().await;
        while !self.jobs.is_empty() {
            self.jobs.recv_many(&mut self.waiting, GROUP).await;
            self.write_waiting().await;
        }
    }

    async fn write_waiting(&mut self) {
        let (mut batches, mut answers) = (Vec::new(), Vec::new());
        for (batch, answer) in self.waiting.drain(..) {
            if let Some(batch) = batch {
                batches.push(batch);
                answers.push(answer);
            } else {
                self.closers.push(answer);
                self.jobs.close();
            }
        }

        let together = commit(&mut self.connection, &batches).await;
        for (batch, answer) in batches.chunks(1).zip(answers) {
            // One game's bad write must not fail the others'.
            let result = match &together {
                // Each would wait for the same lock again.
                Err(Fault::Locked(_)) => together.clone(),
                Err(_) if batches.len() > 1 => commit(&mut self.connection, batch).await,
                _ => together.clone(),
            };
            let _ = answer.send(result);
        }
    }
}

async fn commit(connection: &mut SqliteConnection, batches: &[Batch]) -> Result<(), Fault> {
    for (sql, batches) in calls(batches) {
        let values = batches.iter().flat_map(|batch| &batch.values);
        let run = async {
            // A batch's text is made only of `&'static str`s. Values travel as arguments.
            sqlx::query_with(AssertSqlSafe(sql), arguments(values)?)
                .execute(&mut *connection)
                .await
        };
        if let Err(error) = run.await {
            // SQLite has already rolled back after some errors, and then this fails harmlessly.
            let _ = sqlx::query("ROLLBACK").execute(&mut *connection).await;
            return Err(error.into());
        }
    }
    Ok(())
}

/// One transaction, as the text of each call to the connection's thread and the batches in it.
///
/// A call costs more than its statements do, so batches with the same text share one. They may go in
/// any order, since none was made in the knowledge of another. Calls come in few sizes, so that all
/// stay prepared.
fn calls(batches: &[Batch]) -> Vec<(String, Vec<&Batch>)> {
    const BEGIN: &str = "BEGIN IMMEDIATE;";
    const COMMIT: &str = "COMMIT;";
    if let [batch] = batches {
        return vec![([BEGIN, &batch.sql, COMMIT].concat(), vec![batch])];
    }

    let mut batches = Vec::from_iter(batches);
    batches.sort_by_key(|batch| &batch.sql);
    let mut calls = vec![(BEGIN.to_owned(), Vec::new())];
    for mut alike in batches.chunk_by(|a, b| a.sql == b.sql) {
        for size in [16, 4, 1] {
            while let Some(call) = alike.split_off(..size) {
                calls.push((call[0].sql.repeat(size), call.to_vec()));
            }
        }
    }
    calls.push((COMMIT.to_owned(), Vec::new()));
    calls
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::values;

    #[tokio::test]
    async fn batches_that_share_a_call_keep_their_own_values_and_their_own_order() {
        let mut connection = SqliteConnection::connect("sqlite::memory:").await.unwrap();
        let table = sqlx::query("CREATE TABLE numbers (id INTEGER PRIMARY KEY, value INTEGER)");
        table.execute(&mut connection).await.unwrap();
        let batch = |id: i64| {
            let mut batch = Batch::default();
            batch.add("INSERT INTO numbers VALUES (?, 0)", values![id]);
            if id % 3 > 0 {
                batch.add(
                    "UPDATE numbers SET value = ? WHERE id = ?",
                    values![-id, id],
                );
            }
            batch
        };
        let batches = Vec::from_iter((0..35).map(batch));
        assert!(calls(&batches).len() < 15);
        commit(&mut connection, &batches).await.unwrap();

        let read = sqlx::query_scalar("SELECT value FROM numbers ORDER BY id");
        let values: Vec<i64> = read.fetch_all(&mut connection).await.unwrap();
        assert_eq!(
            values,
            Vec::from_iter((0..35).map(|id| if id % 3 > 0 { -id } else { 0 }))
        );
    }
}
