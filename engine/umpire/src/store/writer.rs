//! The one connection that writes. It commits all the batches that are waiting together, so many
//! games share each wait for the disk.

use sqlx::{Connection, SqliteConnection};
use tokio::{
    runtime::Handle,
    sync::{mpsc, oneshot},
    task::spawn_blocking,
};

use super::Batch;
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
        let worker = Worker {
            connection,
            jobs,
            waiting: Vec::new(),
            closers: Vec::new(),
        };
        tokio::spawn(worker.serve());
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

struct Worker {
    connection: SqliteConnection,
    jobs: mpsc::UnboundedReceiver<Job>,
    waiting: Vec<Job>,
    /// They are answered when it has closed.
    closers: Vec<Answer>,
}

impl Worker {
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
                Ok(worker) => self = worker,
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

/// After a failure the transaction is dropped, which rolls it back.
async fn commit(connection: &mut SqliteConnection, batches: &[Batch]) -> Result<(), Fault> {
    // A lone statement is a transaction already.
    if let [batch] = batches
        && batch.is_one_statement()
    {
        return Ok(batch.run(connection).await?);
    }
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    for batch in batches {
        batch.run(&mut transaction).await?;
    }
    Ok(transaction.commit().await?)
}

#[cfg(test)]
mod tests {
    use sqlx::{query, query_scalar};

    use super::*;

    const INSERT: &str = "INSERT INTO numbers VALUES (?, ?)";

    /// Writes batches as one group, and gives which of them succeeded and the values stored.
    async fn write_together(batches: Vec<Batch>) -> (Vec<bool>, Vec<Option<i64>>) {
        let mut connection = SqliteConnection::connect("sqlite::memory:").await.unwrap();
        let table = query("CREATE TABLE numbers (id INTEGER PRIMARY KEY, value INTEGER)");
        table.execute(&mut connection).await.unwrap();
        let job = |batch| {
            let (answer, answered) = oneshot::channel();
            ((Some(batch), answer), answered)
        };
        let (waiting, answers): (_, Vec<_>) = batches.into_iter().map(job).unzip();
        let mut worker = Worker {
            connection,
            jobs: mpsc::unbounded_channel().1,
            waiting,
            closers: Vec::new(),
        };
        worker.write_waiting().await;

        let succeeded = answers
            .into_iter()
            .map(|mut answer| answer.try_recv().unwrap().is_ok());
        let read = query_scalar("SELECT value FROM numbers ORDER BY id");
        let values = read.fetch_all(&mut worker.connection).await.unwrap();
        (succeeded.collect(), values)
    }

    /// Stores ten times `id`, if its statements run in order.
    fn sound_batch(id: i64) -> Batch {
        let mut batch = Batch::default();
        batch.add(query(INSERT).bind(id).bind(id));
        batch.add(query("UPDATE numbers SET value = value * 10 WHERE id = ?").bind(id));
        batch
    }

    #[tokio::test]
    async fn a_batch_that_fails_leaves_nothing_and_fails_no_other() {
        // After the second, as after a full disk, SQLite has itself ended the transaction.
        for clash in [
            "INSERT INTO numbers VALUES (2, 0)",
            "INSERT OR ROLLBACK INTO numbers VALUES (2, 0)",
        ] {
            let mut failing = sound_batch(2);
            failing.add(query(clash));
            failing.add(query(INSERT).bind(4).bind(4));
            let (succeeded, values) =
                write_together(vec![sound_batch(1), failing, sound_batch(3)]).await;
            assert_eq!(succeeded, [true, false, true], "{clash}");
            assert_eq!(values, [Some(10), Some(30)], "{clash}");
        }
    }

    #[tokio::test]
    async fn a_missing_argument_shifts_no_other_statements() {
        let mut short = Batch::default();
        short.add(query(INSERT).bind(1));
        short.add(query(INSERT).bind(2).bind(20));
        let (_, values) = write_together(vec![short, sound_batch(3)]).await;
        assert_eq!(values, [None, Some(20), Some(30)]);
    }
}
