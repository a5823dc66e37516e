//! What an order is rated by: the harm that it does, the worth of a place, and its dangers.

mod danger;
mod harm;
pub mod outlook;
pub mod posts;
