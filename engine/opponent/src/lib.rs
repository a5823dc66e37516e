//! The computer player. It is given a seat's view and nothing else, so it cannot cheat.

mod level;
mod opponent;
mod player;
mod playout;
mod reason;
mod tuning;
mod weights;

pub use level::Level;
pub use opponent::{Candidate, Opponent};
pub use player::Player;
pub use playout::{Played, play_by, play_out, play_watched};
pub use reason::Reason;
pub use tuning::tune;
pub use weights::{Tunable, Weight};
