//! The files that users attach to commands, and the host that serves them.

use std::net::SocketAddr;

use axum::{
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
};
use serde_json::{Value, json};

use super::{Shared, World};

pub struct Attachment {
    bytes: Vec<u8>,
    /// Where the bot is told that it is.
    pub host: SocketAddr,
    /// How big the bot is told that it is.
    pub size: usize,
    pub fetches: u32,
}

impl World {
    /// Makes a file that a command can attach by its name.
    pub fn attach(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> &mut Attachment {
        let bytes = bytes.into();
        let attachment = Attachment {
            host: self.address,
            size: bytes.len(),
            bytes,
            fetches: 0,
        };
        let entry = self.attachments.entry(name.to_owned());
        entry.insert_entry(attachment).into_mut()
    }

    pub(super) fn attachment_json(&self, id: u64, name: &str) -> Value {
        let Attachment { host, size, .. } = self.attachments[name];
        let url = format!("http://{host}/attachments/{name}");
        json!({ "id": id.to_string(), "filename": name, "size": size, "url": url, "proxy_url": url })
    }
}

pub async fn serve(
    State(shared): State<Shared>,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Result<Vec<u8>, StatusCode> {
    let mut world = shared.lock();
    if headers.contains_key("authorization") {
        world.violations.push("a download carried the token".into());
    }
    let attachment = world
        .attachments
        .get_mut(&name)
        .ok_or(StatusCode::NOT_FOUND)?;
    attachment.fetches += 1;
    Ok(attachment.bytes.clone())
}
