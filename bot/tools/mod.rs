//! The tools of the command line.

mod catalogue;
mod odds;
mod render;
mod schema;
mod simulate;
mod source;

pub(crate) use catalogue::{Check, scenarios};
pub(crate) use odds::Odds;
pub(crate) use render::Render;
pub(crate) use schema::Schema;
pub(crate) use simulate::Simulate;
pub(crate) use source::{Setting, Source};

/// A tool's answer, in both of the forms that can be asked for.
pub(crate) struct Output {
    pub text: String,
    pub json: serde_json::Value,
}
