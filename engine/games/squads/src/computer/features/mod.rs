//! What an order is rated by. [`stakes`] prices every unit, [`threats`] finds what each enemy could
//! do next turn, and [`outlook`] weighs one unit's place by both.

pub mod forecast;
pub mod lore;
pub mod outlook;
pub mod stakes;
pub mod threats;
