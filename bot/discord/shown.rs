//! The pictures that messages already show, which an edit keeps instead of uploading them again.

use quick_cache::sync::Cache;
use sandtable_umpire::MessageId;
use serde_json::Value;

/// How many of each thing are remembered. Forgetting one costs only an upload.
const REMEMBERED: usize = 2048;

/// The attachment in a message's embed.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub id: u64,
    /// Its address without the query, which ends with its file's name.
    pub path: String,
}

impl Shown {
    /// Discord leaves such a file out of `attachments`, so its id is otherwise read from its
    /// address, which is `…/CHANNEL/ID/NAME`.
    pub fn in_embeds(embeds: &Value) -> Option<Shown> {
        let image = &embeds.as_array()?.last()?["image"];
        let path = image["url"].as_str()?.split('?').next()?;
        let id = image["id"].as_str().or(path.rsplit('/').nth(1))?;
        Some(Shown {
            id: id.parse().ok()?,
            path: path.to_owned(),
        })
    }
}

pub struct Pictures {
    /// What Discord last said of each post that may be edited.
    posts: Cache<MessageId, Shown>,
    /// Attachments that an answer has replaced. The second of two quick taps may still name one.
    replaced: Cache<u64, ()>,
}

impl Pictures {
    pub fn new() -> Pictures {
        Pictures {
            posts: Cache::new(REMEMBERED),
            replaced: Cache::new(REMEMBERED),
        }
    }

    /// Notes a post as Discord has just returned it.
    pub fn note(&self, id: MessageId, post: &Value) {
        if let Some(shown) = Shown::in_embeds(&post["embeds"]) {
            self.posts.insert(id, shown);
        }
    }

    /// The picture of a post that is about to be edited, which is unknown again until it is noted.
    pub fn take(&self, id: MessageId) -> Option<Shown> {
        self.posts.remove(&id).map(|(_, shown)| shown)
    }

    pub fn is_replaced(&self, shown: &Shown) -> bool {
        self.replaced.contains_key(&shown.id)
    }

    pub fn replace(&self, shown: &Shown) {
        self.replaced.insert(shown.id, ());
    }
}
