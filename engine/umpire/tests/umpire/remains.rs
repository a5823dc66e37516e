//! What is left in a club's database, read without the umpire's help.

use std::{collections::BTreeSet, fs};

use sqlx::{AssertSqlSafe, Row, SqlitePool};

use crate::club::{Club, url};

pub fn holds(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|some| some == wanted)
}

impl Club {
    /// Every value of every row, with its "table.column". Blobs are decompressed, and numbers are
    /// in decimal.
    pub async fn cells(&self) -> Vec<(String, Vec<u8>)> {
        let pool = SqlitePool::connect(&url(self.folder.path())).await.unwrap();
        let columns = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.name NOT IN ('_sqlx_migrations', 'uptime')";
        let columns: Vec<(String, String)> =
            sqlx::query_as(columns).fetch_all(&pool).await.unwrap();

        let mut cells = Vec::new();
        for (table, column) in columns {
            let query = format!(
                "SELECT CAST({column} AS BLOB), typeof({column}) FROM {table} WHERE {column} IS NOT NULL"
            );
            let rows = sqlx::query(AssertSqlSafe(query)).fetch_all(&pool).await;
            for row in rows.unwrap() {
                let mut bytes: Vec<u8> = row.get(0);
                if row.get::<&str, _>(1) == "blob" && column != "hash" && column != "scenario" {
                    bytes = lz4_flex::block::decompress_size_prepended(&bytes).unwrap();
                }
                cells.push((format!("{table}.{column}"), bytes));
            }
        }
        pool.close().await;
        cells
    }

    /// The columns in which any of these is found.
    pub async fn columns_holding(&self, wanted: &[Vec<u8>]) -> BTreeSet<String> {
        let cells = self.cells().await.into_iter();
        let found = cells.filter(|(_, bytes)| wanted.iter().any(|one| holds(bytes, one)));
        found.map(|(column, _)| column).collect()
    }

    /// The bytes of the database and its WAL, as someone with the disk would see them.
    pub fn files(&self) -> Vec<u8> {
        let read = |name| fs::read(self.folder.path().join(name)).unwrap_or_default();
        [read("games.db"), read("games.db-wal")].concat()
    }
}
