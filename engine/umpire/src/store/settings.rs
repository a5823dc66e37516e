//! Users' and servers' settings, channels' decks, and the bot's own uptime.

use super::{Batch, Store, pack, unpack, values};
use crate::{
    Caller, ChannelId, Fault, Lane, ServerId, UserId, kit::Kit, profile::Profile, server::Settings,
};

impl Store {
    pub async fn profile(&self, user: UserId) -> Result<Profile, Fault> {
        let row: Option<(Vec<u8>,)> = self
            .row(
                "SELECT settings FROM users WHERE id = ? AND settings IS NOT NULL",
                values![user],
            )
            .await?;
        row.map_or_else(
            || Ok(Profile::default()),
            |(settings,)| unpack(&settings, "profile"),
        )
    }

    pub async fn save_profile(&self, user: UserId, profile: &Profile) -> Result<(), Fault> {
        let upsert = "INSERT INTO users (id, settings) VALUES (?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings";
        self.write_one(upsert, values![user, pack(profile)]).await
    }

    /// Whether a user has changed a setting, or has had a DM that they asked for.
    pub async fn knows(&self, user: UserId) -> Result<bool, Fault> {
        let row = self.row::<(i64,)>("SELECT 1 FROM users WHERE id = ?", values![user]);
        Ok(row.await?.is_some())
    }

    pub async fn dm_channel(&self, user: UserId) -> Result<Option<ChannelId>, Fault> {
        let row: Option<(Option<u64>,)> = self
            .row("SELECT dm_channel FROM users WHERE id = ?", values![user])
            .await?;
        Ok(row.and_then(|(channel,)| channel).map(ChannelId))
    }

    pub async fn settings(&self, server: ServerId) -> Result<Settings, Fault> {
        let row: Option<(Vec<u8>,)> = self
            .row("SELECT settings FROM servers WHERE id = ?", values![server])
            .await?;
        row.map_or_else(
            || Ok(Settings::default()),
            |(settings,)| unpack(&settings, "server's settings"),
        )
    }

    pub async fn save_settings(&self, server: ServerId, settings: &Settings) -> Result<(), Fault> {
        self.write_one(
            "INSERT OR REPLACE INTO servers VALUES (?, ?)",
            values![server, pack(settings)],
        )
        .await
    }

    pub async fn kit(&self, channel: ChannelId) -> Result<Kit, Fault> {
        let row: Option<(Vec<u8>,)> = self
            .row("SELECT kit FROM channels WHERE id = ?", values![channel])
            .await?;
        row.map_or_else(|| Ok(Kit::default()), |(kit,)| unpack(&kit, "deck"))
    }

    /// When the bot was last known to be up, and its downtime until then.
    pub async fn uptime(&self) -> Result<Option<(i64, i64)>, Fault> {
        self.row("SELECT pulse, down FROM uptime", values![]).await
    }

    pub async fn save_uptime(&self, pulse: i64, down: i64) -> Result<(), Fault> {
        self.write_one(
            "INSERT OR REPLACE INTO uptime VALUES (1, ?, ?)",
            values![pulse, down],
        )
        .await
    }
}

impl Batch {
    /// The kit of the caller's channel, which is a server's or else the caller's own DMs.
    pub fn save_kit(&mut self, caller: &Caller, kit: &Kit) {
        let user = caller.server.is_none().then_some(caller.person.id);
        self.add(
            "INSERT OR REPLACE INTO channels VALUES (?, ?, ?, ?)",
            values![caller.channel, caller.server, user, pack(kit)],
        );
    }

    pub fn rewrite_kit(&mut self, channel: ChannelId, kit: &Kit) {
        self.add(
            "UPDATE channels SET kit = ? WHERE id = ?",
            values![pack(kit), channel],
        );
    }

    /// It must come before the DM leaves the outbox. If it has already gone, its user was forgotten
    /// while it was on its way, and must stay so.
    pub fn set_dm_channel(&mut self, user: UserId, channel: Option<ChannelId>) {
        let upsert = "INSERT INTO users (id, dm_channel) SELECT ?, ? WHERE EXISTS (SELECT 1 FROM outbox WHERE lane = ?) ON CONFLICT DO UPDATE SET dm_channel = excluded.dm_channel";
        self.add(upsert, values![user, channel, Lane::User(user)]);
    }
}
