//! The yardstick: the computer's own way of playing, with weights that are never tuned.

use super::Weights;

impl Weights {
    /// Sensible play, which is the measure of a scenario's difficulty and so is never tuned.
    pub const SENSIBLE: Weights = Weights {
        named: 4.0,
        captive: 0.0,
        claimed: 9.0,
        surplus: 0.0,
        escort: f32::INFINITY,
        gather: f32::NEG_INFINITY,
        onward: 1.5,
        rim: 2.0,
        bearing: 0.0,
        trust: f32::INFINITY,
        pressed: 2.0,
        toll: f32::INFINITY,
        black: 0.0,
    };
}
