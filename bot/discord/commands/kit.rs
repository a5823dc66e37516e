//! `/roll` and `/deck`: dice and cards for any channel.

use sandtable_core::Refusal;
use sandtable_umpire::{DeckAct, Request, Roll};
use serenity::all::User;

use super::{Command, Context, Outcome, ask, human, option};

/// Roll dice for all to see, or in secret for your game's umpire
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Like 3d6+2, d20, 4d6kh3, 2d6! or 10d6>=4"] dice: String,
    #[description = "What the roll is for"] reason: Option<String>,
    #[description = "Whether only you and the umpire learn of it"] secret: Option<bool>,
) -> Outcome {
    let roll = Roll {
        dice,
        reason,
        secret: secret.unwrap_or(false),
        game: option(ctx, "game"),
    };
    ask(ctx, Request::Roll(roll)).await
}

pub fn deck() -> Command {
    super::group(
        "deck",
        "A deck of playing cards for this channel",
        [new(), deal(), hand(), play(), discard(), shuffle()],
    )
}

/// Open a new deck in this channel
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "Whether it has two jokers"] jokers: Option<bool>,
) -> Outcome {
    let jokers = jokers.unwrap_or(false);
    ask(ctx, Request::Deck(DeckAct::New { jokers })).await
}

/// Deal cards by DM, or turn them face up
#[poise::command(slash_command)]
async fn deal(
    ctx: Context<'_>,
    #[description = "How many: 1 unless you say"]
    #[min = 1]
    count: Option<u32>,
    #[description = "To whom: yourself unless you say"] user: Option<User>,
    #[description = "Whether they go on the table for all to see"] face_up: Option<bool>,
) -> Outcome {
    let count = count.unwrap_or(1);
    let to = user.map(|user| human(ctx, &user)).transpose()?;
    let act = match (face_up, to) {
        (Some(true), None) => DeckAct::Turn { count },
        (Some(true), Some(_)) => {
            return Err(Refusal::new(
                "Cards that are face up go to nobody's hand. Leave out user or face_up.",
            ));
        }
        (_, to) => DeckAct::Deal { count, to },
    };
    ask(ctx, Request::Deck(act)).await
}

/// See your cards, in private
#[poise::command(slash_command)]
async fn hand(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Deck(DeckAct::Hand)).await
}

/// Play cards from your hand, face up
#[poise::command(slash_command)]
async fn play(ctx: Context<'_>, #[description = "Which, like 9S QH"] cards: String) -> Outcome {
    ask(ctx, Request::Deck(DeckAct::Play(cards))).await
}

/// Discard cards from your hand, face down
#[poise::command(slash_command)]
async fn discard(ctx: Context<'_>, #[description = "Which, like 9S QH"] cards: String) -> Outcome {
    ask(ctx, Request::Deck(DeckAct::Discard(cards))).await
}

/// Shuffle the discards back into the deck
#[poise::command(slash_command)]
async fn shuffle(
    ctx: Context<'_>,
    #[description = "Whether everyone's hands go back too"] hands: Option<bool>,
) -> Outcome {
    let hands = hands.unwrap_or(false);
    ask(ctx, Request::Deck(DeckAct::Shuffle { hands })).await
}
