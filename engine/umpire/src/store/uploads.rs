//! The files that users keep: each server's uploads, and each user's warbands.

use super::{Store, values};
use crate::{Fault, Genre, Person, ServerId, UserId, shelf::Upload, warbands::Kept};

/// A damaged file must still be read, to be listed and deleted.
fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Store {
    /// A server's uploads of one genre, by id.
    pub async fn uploads(&self, server: ServerId, genre: Genre) -> Result<Vec<Upload>, Fault> {
        let query = "SELECT id, title, ruleset, author, author_name, shared FROM uploads WHERE server = ? AND genre = ? ORDER BY id";
        let rows: Vec<(String, String, String, i64, String, bool)> =
            self.rows(query, values![server, genre as i64]).await?;
        let upload = |(id, title, ruleset, author, name, shared): (_, _, _, i64, _, _)| Upload {
            id,
            title,
            ruleset,
            author: Person {
                id: UserId(author.cast_unsigned()),
                name,
            },
            shared,
        };
        Ok(rows.into_iter().map(upload).collect())
    }

    /// An upload's file, unless it has been deleted or replaced by another's since it was listed.
    pub async fn upload_text(
        &self,
        server: ServerId,
        genre: Genre,
        upload: &Upload,
    ) -> Result<Option<String>, Fault> {
        let query = "SELECT CAST(text AS BLOB) FROM uploads WHERE server = ? AND genre = ? AND id = ? AND author = ? AND shared = ?";
        let values = values![
            server,
            genre as i64,
            upload.id.clone(),
            upload.author.id,
            i64::from(upload.shared)
        ];
        let row: Option<(Vec<u8>,)> = self.row(query, values).await?;
        Ok(row.map(|(bytes,)| text_of(&bytes)))
    }

    pub async fn save_upload(
        &self,
        server: ServerId,
        genre: Genre,
        upload: Upload,
        text: String,
    ) -> Result<(), Fault> {
        let Upload {
            id,
            title,
            ruleset,
            author,
            shared,
        } = upload;
        let values = values![
            server,
            genre as i64,
            id,
            title,
            ruleset,
            author.id,
            author.name,
            i64::from(shared),
            text
        ];
        let insert = "INSERT OR REPLACE INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.write_one(insert, values).await
    }

    pub async fn delete_upload(
        &self,
        server: ServerId,
        genre: Genre,
        id: &str,
    ) -> Result<(), Fault> {
        let delete = "DELETE FROM uploads WHERE server = ? AND genre = ? AND id = ?";
        self.write_one(delete, values![server, genre as i64, id.to_owned()])
            .await
    }

    /// A user's warbands, by id.
    pub async fn warbands(&self, user: UserId) -> Result<Vec<Kept>, Fault> {
        let query = "SELECT id, CAST(text AS BLOB) FROM warbands WHERE user = ? ORDER BY id";
        let rows: Vec<(String, Vec<u8>)> = self.rows(query, values![user]).await?;
        Ok(rows
            .into_iter()
            .map(|(id, bytes)| Kept {
                id,
                text: text_of(&bytes),
            })
            .collect())
    }

    pub async fn save_warband(&self, user: UserId, kept: Kept) -> Result<(), Fault> {
        let insert = "INSERT OR REPLACE INTO warbands VALUES (?, ?, ?)";
        self.write_one(insert, values![user, kept.id, kept.text])
            .await
    }

    pub async fn delete_warband(&self, user: UserId, id: &str) -> Result<(), Fault> {
        let delete = "DELETE FROM warbands WHERE user = ? AND id = ?";
        self.write_one(delete, values![user, id.to_owned()]).await
    }
}
