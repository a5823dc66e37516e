//! Tunes the computer's weights for this ruleset. See docs/computer.md.

fn main() {
    sandtable_suite::coach::<sandtable_battle::Battle>();
}
