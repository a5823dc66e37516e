//! The ruleset's tests.

mod contract;
