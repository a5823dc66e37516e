//! What an order is rated by: the odds of an attack, the enemy's threats, and the way to win.

mod forecast;
pub mod outlook;
pub mod situation;
