//! The summaries of uploaded scenarios. Each is deleted with its upload.

use std::collections::HashMap;

use sqlx::{query, query_as, query_scalar};

use super::{Store, pack, unpack};
use crate::{Fault, ServerId, Summary, UploadKind};

impl Store {
    /// A server's summaries by id. One that is damaged is left out, and so is made again.
    pub async fn summaries(&self, server: ServerId) -> Result<HashMap<String, Summary>, Fault> {
        let read = query_as("SELECT id, summary FROM summaries WHERE server = ?").bind(server);
        let rows: Vec<(String, Vec<u8>)> = read.fetch_all(&self.readers).await?;
        let readable = |(id, blob): (String, Vec<u8>)| Some((id, unpack(&blob, "summary").ok()?));
        Ok(rows.into_iter().filter_map(readable).collect())
    }

    /// The summary of the upload with this id, if it has this text.
    pub async fn summary(
        &self,
        server: ServerId,
        id: &str,
        text: &str,
    ) -> Result<Option<Summary>, Fault> {
        let sql = "SELECT summary FROM summaries JOIN uploads USING (server, genre, id) WHERE server = ? AND genre = ? AND id = ? AND text = ?";
        let read = query_scalar(sql)
            .bind(server)
            .bind(UploadKind::Scenario)
            .bind(id)
            .bind(text);
        let blob: Option<Vec<u8>> = read.fetch_optional(&self.readers).await?;
        Ok(blob.and_then(|blob| unpack(&blob, "summary").ok()))
    }

    /// Does nothing unless the upload with this id has this text.
    pub async fn save_summary(
        &self,
        server: ServerId,
        id: &str,
        text: &str,
        summary: &Summary,
    ) -> Result<(), Fault> {
        let sql = "INSERT OR REPLACE INTO summaries SELECT server, genre, id, ? FROM uploads WHERE server = ? AND genre = ? AND id = ? AND text = ?";
        let insert = query(sql)
            .bind(pack(summary))
            .bind(server)
            .bind(UploadKind::Scenario)
            .bind(id)
            .bind(text);
        self.write_one(insert).await
    }
}
