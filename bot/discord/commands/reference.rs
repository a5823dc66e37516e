//! `/rules` and `/help`.

use sandtable_umpire::Request;

use super::{Context, Outcome, ask, suggest};

/// Learn how to play, or look up a rule
#[poise::command(slash_command)]
pub async fn rules(
    ctx: Context<'_>,
    #[description = "Whose rules"]
    #[autocomplete = "suggest::ruleset"]
    ruleset: Option<String>,
    #[description = "A topic, or a clause's number"]
    #[autocomplete = "suggest::topic"]
    topic: Option<String>,
) -> Outcome {
    ask(ctx, Request::Rules { ruleset, topic }).await
}

/// See what Sandtable does and how to start
#[poise::command(slash_command)]
pub async fn help(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Help).await
}
