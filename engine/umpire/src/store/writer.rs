//! The one connection that writes. It commits all the batches that are waiting together, so many
//! games share each wait for the disk.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};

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
        tokio::spawn(serve(connection, jobs));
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

async fn serve(mut connection: SqliteConnection, mut jobs: mpsc::UnboundedReceiver<Job>) {
    let (mut waiting, mut closers) = (Vec::new(), Vec::new());
    while jobs.recv_many(&mut waiting, GROUP).await > 0 {
        let (mut batches, mut answers) = (Vec::new(), Vec::new());
        for (batch, answer) in waiting.drain(..) {
            if let Some(batch) = batch {
                batches.push(batch);
                answers.push(answer);
            } else {
                closers.push(answer);
                jobs.close();
            }
        }

        let together = commit(&mut connection, &batches).await;
        for (batch, answer) in batches.chunks(1).zip(answers) {
            // One game's bad write must not fail the others'.
            let result = match &together {
                Err(_) if batches.len() > 1 => commit(&mut connection, batch).await,
                _ => together.clone(),
            };
            let _ = answer.send(result);
        }
    }
    if let Err(error) = connection.close().await {
        tracing::warn!(%error, "the database did not close cleanly");
    }
    drop(closers);
}

/// Each batch is one call to the connection's thread, with BEGIN and COMMIT riding on the first and last.
async fn commit(connection: &mut SqliteConnection, batches: &[Batch]) -> Result<(), Fault> {
    for (index, batch) in batches.iter().enumerate() {
        let begin = if index == 0 { "BEGIN IMMEDIATE;" } else { "" };
        let end = if index + 1 == batches.len() {
            "COMMIT;"
        } else {
            ""
        };
        // A batch's text is made only of `&'static str`s. Values travel as arguments.
        let sql = AssertSqlSafe([begin, &batch.sql, end].concat());
        let run = async {
            sqlx::query_with(sql, arguments(&batch.values)?)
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
