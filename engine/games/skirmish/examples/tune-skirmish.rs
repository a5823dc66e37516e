//! Measures or tunes the computer's weights for this ruleset. See docs/computer.md.

fn main() {
    sandtable_suite::tuner::<sandtable_skirmish::Skirmish>();
}
