//! What the computer player needs: sensible orders, random ones, and an estimate of who is winning.

mod danger;
mod greedy;
mod gunnery;
mod harm;
mod judgement;
mod manoeuvres;
mod outlook;
mod posts;
mod prospects;
mod shortlist;
mod sorties;
mod taste;
mod whim;

pub use self::taste::Taste;
