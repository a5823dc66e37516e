//! Users' and servers' settings, channels' decks, and the bot's own uptime.

use serde::de::DeserializeOwned;

use super::{Batch, Store, pack, unpack, values};
use crate::{
    Caller, ChannelId, Fault, Lane, ServerId, UserId,
    channel::Kit,
    clock::{Moment, Now},
    profile::Profile,
    server::Settings,
};

/// What a row holds, and whether it is damaged. The default stands in for a missing row and for a
/// damaged one, which would otherwise stop everyone who shares a game or a channel with it.
fn or_default<T: DeserializeOwned + Default>(
    row: Option<(Vec<u8>,)>,
    what: &'static str,
) -> (T, bool) {
    let read = row.map_or_else(|| Ok(T::default()), |(blob,)| unpack(&blob, what));
    if let Err(fault) = &read {
        tracing::error!(%fault, "the usual one stands in, and sandtable doctor says whose it is");
    }
    let damaged = read.is_err();
    (read.unwrap_or_default(), damaged)
}

impl Store {
    pub async fn profile(&self, user: UserId) -> Result<Profile, Fault> {
        let row: Option<(Vec<u8>,)> = self
            .row(
                "SELECT settings FROM users WHERE id = ? AND settings IS NOT NULL",
                values![user],
            )
            .await?;
        let (profile, damaged) = or_default(row, "profile");
        Ok(Profile { damaged, ..profile })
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
        let (settings, damaged) = or_default(row, "server's settings");
        Ok(Settings {
            damaged,
            ..settings
        })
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
        Ok(or_default(row, "deck").0)
    }

    /// The games' time when the bot was last known to be up.
    pub async fn uptime(&self) -> Result<Option<Moment>, Fault> {
        let row = self.row("SELECT pulse - down FROM uptime", values![]);
        Ok(row.await?.map(|(moment,)| Moment(moment)))
    }

    /// It also tries the tables that an order writes to, so that it fails whenever orders would.
    pub async fn save_uptime(&self, now: Now) -> Result<(), Fault> {
        let mut batch = Batch::default();
        batch.add(
            "INSERT OR REPLACE INTO uptime VALUES (1, ?, ?)",
            values![now.unix, now.unix - now.moment.0],
        );
        for trial in [
            "INSERT INTO history VALUES (-1, x'', x'')",
            "DELETE FROM history WHERE id = -1",
            "INSERT INTO outbox (id, lane, errand) VALUES (-1, 0, x'')",
            "DELETE FROM outbox WHERE id = -1",
        ] {
            batch.add(trial, values![]);
        }
        self.write(batch).await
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
