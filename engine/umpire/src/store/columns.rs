//! How ids and other small types are held in SQLite's integer columns.

use sqlx::{
    Decode, Encode, Sqlite, Type,
    encode::IsNull,
    error::BoxDynError,
    sqlite::{SqliteArgumentsBuffer, SqliteTypeInfo, SqliteValueRef},
};

use crate::{
    ChannelId, GameId, MessageId, Queue, Realm, ServerId, UploadKind, UserId, model::clock::Moment,
};

/// Lets a type be bound as an `i64` and, if it has a way back from one, be read.
macro_rules! integer_column {
    ($name:ty, $encode:expr $(, $decode:expr)?) => {
        impl Type<Sqlite> for $name {
            fn type_info() -> SqliteTypeInfo {
                <i64 as Type<Sqlite>>::type_info()
            }

            fn compatible(column: &SqliteTypeInfo) -> bool {
                <i64 as Type<Sqlite>>::compatible(column)
            }
        }

        impl Encode<'_, Sqlite> for $name {
            fn encode_by_ref(
                &self,
                buffer: &mut SqliteArgumentsBuffer,
            ) -> Result<IsNull, BoxDynError> {
                let encode: fn($name) -> i64 = $encode;
                Encode::<Sqlite>::encode(encode(*self), buffer)
            }
        }

        $(impl Decode<'_, Sqlite> for $name {
            fn decode(value: SqliteValueRef<'_>) -> Result<$name, BoxDynError> {
                let decode: fn(i64) -> Result<$name, BoxDynError> = $decode;
                decode(Decode::<Sqlite>::decode(value)?)
            }
        })?
    };
}

/// SQLite has no unsigned integers, so a chat id's top bit is stored as the sign.
macro_rules! chat_id_columns {
    ($($name:ident),*) => {
        $(integer_column!($name, |id| id.0.cast_signed(), |key| Ok($name(key.cast_unsigned())));)*
    };
}

chat_id_columns!(UserId, ServerId, ChannelId, MessageId);
integer_column!(GameId, |id| id.0.into(), |key| Ok(GameId(key.try_into()?)));
integer_column!(Moment, |moment| moment.0, |time| Ok(Moment(time)));
integer_column!(Queue, key_of, |key| Ok(lane_of(key)));
integer_column!(Realm, |realm| realm as i64);
integer_column!(UploadKind, |kind| kind as i64);

fn key_of(queue: Queue) -> i64 {
    match queue {
        Queue::Game(game) => !i64::from(game.0),
        Queue::User(user) => user.0.cast_signed(),
        Queue::Channel(channel) => channel.0.cast_signed() | i64::MIN,
    }
}

fn lane_of(key: i64) -> Queue {
    match (u64::try_from(key), u32::try_from(!key)) {
        (Ok(user), _) => Queue::User(UserId(user)),
        (_, Ok(game)) => Queue::Game(GameId(game)),
        _ => Queue::Channel(ChannelId((key & i64::MAX).cast_unsigned())),
    }
}
