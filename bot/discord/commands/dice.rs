//! `/roll`: dice for any channel.

use sandtable_umpire::{Request, Roll};

use super::{Context, Outcome, ask, option};

/// Roll dice for all to see, in private, or in secret for your game's umpire
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Like 3d6+2, 10d6 4+, 2d6>=8, 4d6kh3, 10d6ro1, d66, 6x3d6 or 2d6 morale"]
    dice: String,
    #[description = "What the roll is for"] reason: Option<String>,
    #[description = "Whether only you and your game's umpire learn of it"] secret: Option<bool>,
    #[description = "Whether only you learn of it"] private: Option<bool>,
) -> Outcome {
    let roll = Roll {
        dice,
        reason,
        secret: secret.unwrap_or(false),
        private: private.unwrap_or(false),
        game: option(ctx, "game"),
    };
    ask(ctx, Request::Roll(roll)).await
}
