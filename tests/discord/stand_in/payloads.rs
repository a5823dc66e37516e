//! Users, members, channels and messages as Discord sends them: with fields that are null, and
//! fields that no documentation has yet.

use serde_json::{Value, json};

use super::{
    Kind, Message, World,
    message::{items, text},
    world::{APPLICATION, CATEGORY, SERVER},
};

const MANAGE_SERVER: u64 = 1 << 5;

impl World {
    pub(super) fn user_json(&self, id: u64) -> Value {
        let mut user = json!({
            "id": id.to_string(), "username": format!("user{id}"), "global_name": self.users[&id],
            "bot": id == APPLICATION, "discriminator": "0", "avatar": null, "public_flags": 1 << 22,
            "avatar_decoration_data": null, "collectibles": null, "primary_guild": null,
            "next_years_field": { "list": [null, 1.5] },
        });
        if self.decorated.contains(&id) {
            user["avatar_decoration_data"] = json!({ "asset": "a_1", "sku_id": null });
            user["collectibles"] = json!({
                "nameplate": { "sku_id": null, "asset": "sky/", "label": "", "palette": "sky" },
            });
        }
        user
    }

    pub(super) fn member_json(&self, id: u64) -> Value {
        let permissions = MANAGE_SERVER * u64::from(self.users[&id] == "admin");
        json!({
            "user": self.user_json(id), "permissions": permissions.to_string(), "nick": null,
            "roles": [], "deaf": false, "mute": false, "flags": 0, "pending": false,
            "joined_at": "2026-01-01T00:00:00.000000+00:00", "premium_since": null, "avatar": null,
            "banner": null, "communication_disabled_until": null, "next_years_field": true,
        })
    }

    pub(super) fn channel_json(&self, id: u64) -> Value {
        let (kind, parent) = match self.channels[&id] {
            Kind::Text => (0, Some(CATEGORY)),
            Kind::Thread { parent, .. } if self.private_threads.contains(&id) => (12, Some(parent)),
            Kind::Thread { parent, .. } => (11, Some(parent)),
            Kind::Dm { .. } => (1, None),
        };
        json!({
            "id": id.to_string(), "type": kind, "parent_id": parent.map(|parent| parent.to_string()),
            "guild_id": parent.map(|_| SERVER.to_string()), "topic": null, "last_message_id": null,
        })
    }

    /// A file that an embed shows is not among the attachments, and has an address on the CDN.
    pub(super) fn message_json(&self, message: &Message) -> Value {
        let mut embeds = items(&message.body["embeds"]).to_vec();
        for image in embeds.iter_mut().filter_map(|embed| embed.get_mut("image")) {
            let folder = format!("/attachments/{}/{}/", message.channel, message.attachment());
            let path = text(&image["url"]).replace("attachment://", &folder);
            image["url"] = json!(format!("http://{}{path}?ex=1&is=2&hm=3", self.address));
        }
        json!({
            "id": message.id.to_string(),
            "channel_id": message.channel.to_string(),
            "author": self.user_json(APPLICATION),
            "flags": if message.ephemeral { 64 } else { 0 },
            "type": 0, "content": "", "timestamp": "2026-01-01T00:00:00Z", "edited_timestamp": null,
            "tts": false, "pinned": false, "mention_everyone": false,
            "mentions": [], "mention_roles": [], "attachments": [], "embeds": embeds,
            "components": message.body["components"].as_array().unwrap_or(&Vec::new()),
        })
    }
}
