//! The files that users keep: each server's uploads, and each user's warbands.

use sqlx::{FromRow, Row, query, query_as, query_scalar, sqlite::SqliteRow};

use super::{Batch, Store};
use crate::{
    Fault, Person, ServerId, UploadKind, UserId,
    model::{image::Image, upload::Upload, warband::Kept},
};

/// A damaged file must still be read, to be listed and deleted.
fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl FromRow<'_, SqliteRow> for Upload {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Upload> {
        Ok(Upload {
            id: row.try_get("id")?,
            title: row.try_get("title")?,
            ruleset: row.try_get("ruleset")?,
            author: Person {
                id: row.try_get("author")?,
                name: row.try_get("author_name")?,
            },
            shared: row.try_get("shared")?,
        })
    }
}

impl Store {
    /// A server's uploads of one kind, by id.
    pub async fn uploads(&self, server: ServerId, kind: UploadKind) -> Result<Vec<Upload>, Fault> {
        let sql = "SELECT id, title, ruleset, author, author_name, shared FROM uploads WHERE server = ? AND genre = ? ORDER BY id";
        let read = query_as(sql).bind(server).bind(kind);
        Ok(read.fetch_all(&self.readers).await?)
    }

    /// An upload's file, unless it has been deleted or replaced by another's since it was listed.
    pub async fn upload_text(
        &self,
        server: ServerId,
        kind: UploadKind,
        upload: &Upload,
    ) -> Result<Option<String>, Fault> {
        let sql = "SELECT CAST(text AS BLOB) FROM uploads WHERE server = ? AND genre = ? AND id = ? AND author = ? AND shared = ?";
        let read = query_scalar(sql)
            .bind(server)
            .bind(kind)
            .bind(&upload.id)
            .bind(upload.author.id)
            .bind(upload.shared);
        let bytes: Option<Vec<u8>> = read.fetch_optional(&self.readers).await?;
        Ok(bytes.map(|bytes| text_of(&bytes)))
    }

    pub async fn save_upload(
        &self,
        server: ServerId,
        kind: UploadKind,
        upload: Upload,
        text: String,
        image: Option<Image>,
    ) -> Result<(), Fault> {
        let mut batch = Batch::default();
        if let Some(image) = image {
            batch.save_image(image, Some((server, upload.author.id)));
        }
        let sql = "INSERT OR REPLACE INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let insert = query(sql)
            .bind(server)
            .bind(kind)
            .bind(upload.id)
            .bind(upload.title)
            .bind(upload.ruleset)
            .bind(upload.author.id)
            .bind(upload.author.name)
            .bind(upload.shared)
            .bind(text);
        batch.add(insert);
        batch.release_images(server);
        self.write(batch).await
    }

    pub async fn delete_upload(
        &self,
        server: ServerId,
        kind: UploadKind,
        id: &str,
    ) -> Result<(), Fault> {
        let sql = "DELETE FROM uploads WHERE server = ? AND genre = ? AND id = ?";
        let mut batch = Batch::default();
        batch.add(query(sql).bind(server).bind(kind).bind(id));
        batch.release_images(server);
        self.write(batch).await
    }

    /// A user's warbands, by id.
    pub async fn warbands(&self, user: UserId) -> Result<Vec<Kept>, Fault> {
        let sql = "SELECT id, CAST(text AS BLOB) FROM warbands WHERE user = ? ORDER BY id";
        let read = query_as(sql).bind(user);
        let rows: Vec<(String, Vec<u8>)> = read.fetch_all(&self.readers).await?;
        Ok(rows
            .into_iter()
            .map(|(id, bytes)| Kept {
                id,
                text: text_of(&bytes),
            })
            .collect())
    }

    pub async fn save_warband(&self, user: UserId, kept: Kept) -> Result<(), Fault> {
        let sql = "INSERT OR REPLACE INTO warbands VALUES (?, ?, ?)";
        self.write_one(query(sql).bind(user).bind(kept.id).bind(kept.text))
            .await
    }

    pub async fn delete_warband(&self, user: UserId, id: &str) -> Result<(), Fault> {
        let sql = "DELETE FROM warbands WHERE user = ? AND id = ?";
        self.write_one(query(sql).bind(user).bind(id)).await
    }
}
