//! The images under uploaded maps. Files name them in their text, so that is where uses are sought.

use sqlx::{query, query_as, query_scalar};

use super::{Batch, Store};
use crate::{
    Fault, File, ServerId, UserId,
    model::image::{Image, Owner},
};

impl Store {
    pub async fn image(&self, name: &str) -> Result<Option<Image>, Fault> {
        let read = query_as("SELECT width, height, file FROM images WHERE name = ?").bind(name);
        let row: Option<(u16, u16, Vec<u8>)> = read.fetch_optional(&self.readers).await?;
        Ok(row.map(|(width, height, bytes)| Image {
            file: File {
                name: name.to_owned(),
                bytes,
            },
            size: [width, height],
        }))
    }

    /// The name and author of each of a server's images.
    pub async fn images_in(
        &self,
        server: ServerId,
    ) -> Result<Vec<(String, Option<UserId>)>, Fault> {
        let read = query_as("SELECT name, author FROM images WHERE server = ?").bind(server);
        Ok(read.fetch_all(&self.readers).await?)
    }

    /// The images that no upload names and that are due to be looked at, each with its server and
    /// whether its author has been forgotten.
    pub async fn spare_images(&self, now: i64) -> Result<Vec<(String, ServerId, bool)>, Fault> {
        let sql = "SELECT name, server, author IS NULL FROM images WHERE due <= ?";
        Ok(query_as(sql).bind(now).fetch_all(&self.readers).await?)
    }

    /// Whether an unfinished campaign names an image, or a game that is open or ended after `since`.
    pub async fn is_image_in_play(
        &self,
        name: &str,
        server: ServerId,
        since: i64,
    ) -> Result<bool, Fault> {
        let sql = "SELECT EXISTS (SELECT 1 FROM scenarios WHERE instr(text, ?) AND hash IN
            (SELECT scenario FROM games WHERE server = ? AND (ended IS NULL OR ended > ?)))";
        let read = query_scalar(sql).bind(name).bind(server).bind(since);
        if read.fetch_one(&self.readers).await? {
            return Ok(true);
        }
        for campaign in self.unfinished_campaigns_in(server).await? {
            let papers = match self.campaign(campaign).await {
                Ok(Some((_, papers))) => papers,
                Ok(None) | Err(Fault::Unreadable(_)) => continue,
                Err(fault) => return Err(fault),
            };
            if (papers.scenarios.iter().chain([&papers.text])).any(|text| text.contains(name)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn put_off_image(&self, name: &str, due: i64) -> Result<(), Fault> {
        let sql = "UPDATE images SET due = ? WHERE name = ?";
        self.write_one(query(sql).bind(due).bind(name)).await
    }

    pub async fn delete_image(&self, name: &str) -> Result<(), Fault> {
        self.write_one(query("DELETE FROM images WHERE name = ?").bind(name))
            .await
    }
}

impl Batch {
    pub fn save_image(&mut self, image: Image, owner: Owner) {
        let sql = "INSERT OR REPLACE INTO images VALUES (?, ?, ?, NULL, ?, ?, ?)";
        let ((server, author), [width, height]) = (owner.unzip(), image.size);
        let insert = query(sql).bind(image.file.name).bind(server).bind(author);
        self.add(insert.bind(width).bind(height).bind(image.file.bytes));
    }

    /// Marks those of a server's images that no upload names any more.
    pub(super) fn release_images(&mut self, server: ServerId) {
        let sql = "UPDATE images SET due = 0 WHERE server = ? AND due IS NULL AND NOT EXISTS
            (SELECT 1 FROM uploads WHERE server = images.server AND author = images.author AND instr(text, name))";
        self.add(query(sql).bind(server));
    }
}
