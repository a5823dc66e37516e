//! Users' and servers' settings, channels' decks, and the bot's own uptime.

use serde::de::DeserializeOwned;
use sqlx::{query, query_scalar};

use super::{Batch, Store, pack, unpack};
use crate::{
    Caller, ChannelId, Fault, Queue, ServerId, UserId,
    deck::channel::ChannelState,
    model::{
        clock::{Moment, Now},
        profile::Profile,
        settings::Settings,
    },
};

/// What a row holds, and whether it is damaged. The default stands in for a missing row and for a
/// damaged one, which would otherwise stop everyone who shares a game or a channel with it.
fn or_default<T: DeserializeOwned + Default>(
    blob: Option<Vec<u8>>,
    what: &'static str,
) -> (T, bool) {
    let read = blob.map_or_else(|| Ok(T::default()), |blob| unpack(&blob, what));
    if let Err(fault) = &read {
        tracing::error!(%fault, "the usual one stands in, and sandtable doctor says whose it is");
    }
    let damaged = read.is_err();
    (read.unwrap_or_default(), damaged)
}

impl Store {
    pub async fn profile(&self, user: UserId) -> Result<Profile, Fault> {
        let sql = "SELECT settings FROM users WHERE id = ? AND settings IS NOT NULL";
        let read = query_scalar(sql).bind(user);
        let blob = read.fetch_optional(&self.readers).await?;
        let (profile, damaged) = or_default(blob, "profile");
        Ok(Profile { damaged, ..profile })
    }

    pub async fn save_profile(&self, user: UserId, profile: &Profile) -> Result<(), Fault> {
        let sql = "INSERT INTO users (id, settings) VALUES (?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings";
        self.write_one(query(sql).bind(user).bind(pack(profile)))
            .await
    }

    /// Whether a user has changed a setting, or has had a DM that they asked for.
    pub async fn knows(&self, user: UserId) -> Result<bool, Fault> {
        let sql = "SELECT 1 FROM users WHERE id = ?";
        let read = query(sql).bind(user);
        Ok(read.fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn dm_channel(&self, user: UserId) -> Result<Option<ChannelId>, Fault> {
        let sql = "SELECT dm_channel FROM users WHERE id = ? AND dm_channel IS NOT NULL";
        let read = query_scalar(sql).bind(user);
        Ok(read.fetch_optional(&self.readers).await?)
    }

    pub async fn settings(&self, server: ServerId) -> Result<Settings, Fault> {
        let sql = "SELECT settings FROM servers WHERE id = ?";
        let read = query_scalar(sql).bind(server);
        let blob = read.fetch_optional(&self.readers).await?;
        let (settings, damaged) = or_default(blob, "server's settings");
        Ok(Settings {
            damaged,
            ..settings
        })
    }

    pub async fn save_settings(&self, server: ServerId, settings: &Settings) -> Result<(), Fault> {
        let sql = "INSERT OR REPLACE INTO servers VALUES (?, ?)";
        self.write_one(query(sql).bind(server).bind(pack(settings)))
            .await
    }

    pub async fn channel_state(&self, channel: ChannelId) -> Result<ChannelState, Fault> {
        let sql = "SELECT kit FROM channels WHERE id = ?";
        let read = query_scalar(sql).bind(channel);
        let blob = read.fetch_optional(&self.readers).await?;
        Ok(or_default(blob, "deck").0)
    }

    /// The games' time when the bot was last known to be up.
    pub async fn uptime(&self) -> Result<Option<Moment>, Fault> {
        let sql = "SELECT pulse - down FROM uptime";
        Ok(query_scalar(sql).fetch_optional(&self.readers).await?)
    }

    /// It also tries the tables that an order writes to, so that it fails whenever orders would.
    pub async fn save_uptime(&self, now: Now) -> Result<(), Fault> {
        let mut batch = Batch::default();
        let sql = "INSERT OR REPLACE INTO uptime VALUES (1, ?, ?)";
        batch.add(query(sql).bind(now.unix).bind(now.unix - now.moment.0));
        for trial in [
            "INSERT INTO history VALUES (-1, x'', x'')",
            "DELETE FROM history WHERE id = -1",
            "INSERT INTO outbox (id, lane, errand) VALUES (-1, 0, x'')",
            "DELETE FROM outbox WHERE id = -1",
        ] {
            batch.add(query(trial));
        }
        self.write(batch).await
    }
}

impl Batch {
    /// The state of the caller's channel, which is a server's or else the caller's own DMs.
    pub fn save_channel(&mut self, caller: &Caller, state: &ChannelState) {
        let user = caller.server.is_none().then_some(caller.person.id);
        let sql = "INSERT OR REPLACE INTO channels VALUES (?, ?, ?, ?)";
        self.add(
            query(sql)
                .bind(caller.channel)
                .bind(caller.server)
                .bind(user)
                .bind(pack(state)),
        );
    }

    pub fn rewrite_channel(&mut self, channel: ChannelId, state: &ChannelState) {
        let sql = "UPDATE channels SET kit = ? WHERE id = ?";
        self.add(query(sql).bind(pack(state)).bind(channel));
    }

    /// It must come before the DM leaves the outbox. If it has already gone, its user was forgotten
    /// while it was on its way, and must stay so.
    pub fn set_dm_channel(&mut self, user: UserId, channel: Option<ChannelId>) {
        let sql = "INSERT INTO users (id, dm_channel) SELECT ?, ? WHERE EXISTS (SELECT 1 FROM outbox WHERE lane = ?) ON CONFLICT DO UPDATE SET dm_channel = excluded.dm_channel";
        self.add(query(sql).bind(user).bind(channel).bind(Queue::User(user)));
    }
}
