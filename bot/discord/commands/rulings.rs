//! The `/umpire` commands that overrule the game.

use sandtable_core::Ruling;
use sandtable_umpire::{Desk, DeskForm};

use super::{Command, Context, Outcome, desk::at_desk, suggest};

pub fn all() -> [Command; 9] {
    [
        several(),
        shift(),
        add(),
        remove(),
        wound(),
        hide(),
        reveal(),
        give(),
        take(),
    ]
}

async fn rule(ctx: Context<'_>, ruling: Ruling) -> Outcome {
    at_desk(ctx, Desk::Rule(ruling)).await
}

/// Make several rulings at once, or one that only these rules have
#[poise::command(slash_command, rename = "rule")]
async fn several(
    ctx: Context<'_>,
    #[description = "Like: wound Archer by 200; move Davis to C7. Leave it out for a form"]
    rulings: Option<String>,
    #[description = "Why. It is logged, and listed when the game ends"] reason: Option<String>,
    #[description = "Whom to tell the reason now: a side, a commander, or all"]
    #[autocomplete = "suggest::party"]
    tell: Option<String>,
) -> Outcome {
    let act = if rulings.is_some() {
        Desk::Form
    } else {
        Desk::Draft
    };
    let entries = [rulings, reason, tell].map(Option::unwrap_or_default);
    at_desk(ctx, act(DeskForm::Rulings, entries.into())).await
}

/// Move a piece anywhere
#[poise::command(slash_command, rename = "move")]
async fn shift(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
    #[description = "Where to, like C7"] to: String,
) -> Outcome {
    rule(ctx, Ruling::Move { piece, to }).await
}

/// Bring on a piece like one in the scenario, or bring a lost one back
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
    #[description = "Where, like C7"] at: String,
) -> Outcome {
    rule(ctx, Ruling::Add { piece, at }).await
}

/// Take a piece off the board
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
) -> Outcome {
    rule(ctx, Ruling::Remove { piece }).await
}

/// Take strength from a piece, or give it back
#[poise::command(slash_command)]
async fn wound(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
    #[description = "How much: 1 unless you say. A negative number heals"] amount: Option<i32>,
) -> Outcome {
    let amount = amount.unwrap_or(1);
    rule(ctx, Ruling::Wound { piece, amount }).await
}

/// Hide a piece from its enemies
#[poise::command(slash_command)]
async fn hide(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
) -> Outcome {
    rule(ctx, Ruling::Hide { piece }).await
}

/// Reveal a hidden piece
#[poise::command(slash_command)]
async fn reveal(
    ctx: Context<'_>,
    #[description = "Which piece"]
    #[autocomplete = "suggest::piece"]
    piece: String,
) -> Outcome {
    rule(ctx, Ruling::Reveal { piece }).await
}

/// Put a card in a seat's hand, or back in its deck
#[poise::command(slash_command)]
async fn give(
    ctx: Context<'_>,
    #[description = "To which seat"]
    #[autocomplete = "suggest::seat"]
    seat: String,
    #[description = "Which card, like 9S"] card: String,
) -> Outcome {
    rule(ctx, Ruling::Give { seat, card }).await
}

/// Discard a card from a seat's hand or deck
#[poise::command(slash_command)]
async fn take(
    ctx: Context<'_>,
    #[description = "From which seat"]
    #[autocomplete = "suggest::seat"]
    seat: String,
    #[description = "Which card, like 9S"] card: String,
) -> Outcome {
    rule(ctx, Ruling::Take { seat, card }).await
}
