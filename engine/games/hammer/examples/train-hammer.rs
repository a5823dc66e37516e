//! Trains the computer's instinct for this ruleset. See docs/computer.md.

fn main() {
    sandtable_suite::school::<sandtable_hammer::Hammer>();
}
