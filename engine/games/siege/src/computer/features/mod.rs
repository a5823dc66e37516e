//! What an order is rated by: the losses to expect, and the worth of each cell.

pub mod forecast;
pub mod posts;
