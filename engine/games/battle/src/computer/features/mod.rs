//! What an order is rated by: the melees and shots to come, and what the objective asks.

pub mod appraisal;
pub mod fighter;
mod mission;
pub mod threats;
