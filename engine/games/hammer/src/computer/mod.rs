//! What the computer player needs: sensible orders, random ones, and an estimate of who is winning.

mod danger;
mod greedy;
mod gunnery;
mod harm;
mod judgement;
mod manoeuvres;
mod outlook;
mod portents;
mod posts;
mod shortlist;
mod slate;
mod sorties;
mod standing;
mod taste;
mod whim;

pub use self::taste::Taste;
