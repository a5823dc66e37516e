//! Statements that are written together or not at all.

use sqlx::{
    Execute, SqlStr, Sqlite, SqliteConnection, query::Query, query_with, sqlite::SqliteArguments,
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

    /// Takes back the last statement if it is `sql`, and gives its arguments.
    pub(super) fn take_last(&mut self, sql: &str) -> Option<SqliteArguments> {
        let last = self.statements.pop_if(|(last, _)| last.as_str() == sql);
        last.map(|(_, arguments)| arguments)
    }

    /// Takes another batch's statements.
    pub fn append(&mut self, other: &mut Batch) {
        self.statements.append(&mut other.statements);
    }

    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub(super) fn is_one_statement(&self) -> bool {
        self.statements.len() == 1
    }

    /// Runs its statements in order, and stops at the first that fails.
    pub(super) async fn run(&self, connection: &mut SqliteConnection) -> sqlx::Result<()> {
        for (sql, arguments) in &self.statements {
            query_with(sql.clone(), arguments.clone())
                .execute(&mut *connection)
                .await?;
        }
        Ok(())
    }
}
