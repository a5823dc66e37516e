//! Statements that are written together or not at all.

use sqlx::{
    Execute, SqlStr, Sqlite, SqliteTransaction, query::Query, query_with, sqlite::SqliteArguments,
};

/// A statement with its arguments bound.
pub(super) type Statement = Query<'static, Sqlite, SqliteArguments>;

#[derive(Default)]
pub(crate) struct Batch {
    /// Kept in parts, since a `Query` runs only once, and a batch runs again if its group fails.
    statements: Vec<(SqlStr, SqliteArguments)>,
}

impl Batch {
    pub(super) fn add(&mut self, mut statement: Statement) {
        let arguments = statement.take_arguments();
        let arguments = arguments.expect("integers, text and blobs can always be bound");
        self.statements
            .push((statement.sql(), arguments.unwrap_or_default()));
    }

    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    /// Runs its statements in order, and stops at the first that fails.
    pub(super) async fn run(&self, transaction: &mut SqliteTransaction<'_>) -> sqlx::Result<()> {
        for (sql, arguments) in &self.statements {
            query_with(sql.clone(), arguments.clone())
                .execute(&mut **transaction)
                .await?;
        }
        Ok(())
    }
}
