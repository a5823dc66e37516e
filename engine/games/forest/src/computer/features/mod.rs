//! What a party's way is chosen by.

pub mod route;
