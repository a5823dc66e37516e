//! The stored form of a value: MessagePack with field names, so that a later version can add a
//! field with a default and still read what an earlier one wrote.

use serde::{Serialize, de::DeserializeOwned};

pub use rmp_serde::decode::Error;

pub fn write<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    rmp_serde::from_slice(bytes)
}
