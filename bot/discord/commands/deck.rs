//! `/deck`: cards for any channel.

use sandtable_core::Refusal;
use sandtable_umpire::{Cards, DeckAct, Depth, NewDeck, Request};
use serenity::all::User;

use super::{Command, Context, Outcome, ask, human};

pub fn group() -> Command {
    super::group(
        "deck",
        "A deck of cards for this channel",
        [
            new(),
            deal(),
            hand(),
            play(),
            discard(),
            discards(),
            pass(),
            show(),
            peek(),
            put_back(),
            shuffle(),
        ],
    )
}

async fn act(ctx: Context<'_>, act: DeckAct) -> Outcome {
    ask(ctx, Request::Deck(act)).await
}

fn which(cards: Option<String>, random: Option<u32>) -> Result<Cards, Refusal> {
    match (cards, random) {
        (Some(cards), None) => Ok(Cards::Named(cards)),
        (None, Some(count)) => Ok(Cards::Random(count)),
        _ => Err(Refusal::new(
            "Give either cards, like 9S QH, or random, for so many at random.",
        )),
    }
}

/// Open a new deck in this channel
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "Whether each pack has two jokers"] jokers: Option<bool>,
    #[description = "How many packs are shuffled together: 1 unless you say"]
    #[min = 1]
    packs: Option<u32>,
    #[description = "Cards of your own, like Advance x4, Hold x2, Tea break"] cards: Option<String>,
) -> Outcome {
    let new = NewDeck {
        jokers: jokers.unwrap_or(false),
        packs,
        cards,
    };
    act(ctx, DeckAct::New(new)).await
}

/// Deal cards in private, or turn them face up
#[poise::command(slash_command)]
async fn deal(
    ctx: Context<'_>,
    #[description = "How many: 1 unless you say"]
    #[min = 1]
    count: Option<u32>,
    #[description = "To whom: yourself unless you say, or the table if face up"] user: Option<User>,
    #[description = "Whether everyone sees them"] face_up: Option<bool>,
) -> Outcome {
    let count = count.unwrap_or(1);
    let to = user.map(|user| human(ctx, &user)).transpose()?;
    match face_up {
        Some(true) => act(ctx, DeckAct::DealFaceUp { count, to }).await,
        _ => act(ctx, DeckAct::Deal { count, to }).await,
    }
}

/// See your cards, in private
#[poise::command(slash_command)]
async fn hand(ctx: Context<'_>) -> Outcome {
    act(ctx, DeckAct::Hand).await
}

/// Play cards from your hand, face up
#[poise::command(slash_command)]
async fn play(
    ctx: Context<'_>,
    #[description = "Which, like 9S QH, or all"] cards: Option<String>,
    #[description = "Or how many, at random"]
    #[min = 1]
    random: Option<u32>,
) -> Outcome {
    act(ctx, DeckAct::Play(which(cards, random)?)).await
}

/// Discard cards from your hand, face down
#[poise::command(slash_command)]
async fn discard(
    ctx: Context<'_>,
    #[description = "Which, like 9S QH, or all"] cards: Option<String>,
    #[description = "Or how many, at random"]
    #[min = 1]
    random: Option<u32>,
) -> Outcome {
    act(ctx, DeckAct::Discard(which(cards, random)?)).await
}

/// List the discards that lie face up
#[poise::command(slash_command)]
async fn discards(ctx: Context<'_>) -> Outcome {
    act(ctx, DeckAct::Discards).await
}

/// Pass cards from your hand to someone else's, face down
#[poise::command(slash_command)]
async fn pass(
    ctx: Context<'_>,
    #[description = "To whom"] user: User,
    #[description = "Which, like 9S QH, or all"] cards: Option<String>,
    #[description = "Or how many, at random"]
    #[min = 1]
    random: Option<u32>,
) -> Outcome {
    act(
        ctx,
        DeckAct::Pass(which(cards, random)?, human(ctx, &user)?),
    )
    .await
}

/// Show cards and keep them
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which, like 9S QH, or all"] cards: Option<String>,
    #[description = "To whom: everyone unless you say"] user: Option<User>,
    #[description = "Or how many, at random"]
    #[min = 1]
    random: Option<u32>,
) -> Outcome {
    let to = user.map(|user| human(ctx, &user)).transpose()?;
    act(ctx, DeckAct::Show(which(cards, random)?, to)).await
}

/// Look at the top of the deck. The channel is told that you did
#[poise::command(slash_command)]
async fn peek(
    ctx: Context<'_>,
    #[description = "At how many cards: 1 unless you say"]
    #[min = 1]
    count: Option<u32>,
) -> Outcome {
    let count = count.unwrap_or(1);
    act(ctx, DeckAct::Peek { count }).await
}

#[derive(poise::ChoiceParameter)]
enum Place {
    #[name = "top"]
    Top,
    #[name = "bottom"]
    Bottom,
    #[name = "anywhere"]
    Anywhere,
}

/// Put cards from your hand back in the deck
#[poise::command(slash_command, rename = "return")]
async fn put_back(
    ctx: Context<'_>,
    #[description = "Which, like 9S QH, or all"] cards: Option<String>,
    #[description = "Where: anywhere, at random, unless you say"] to: Option<Place>,
    #[description = "Or how many, at random"]
    #[min = 1]
    random: Option<u32>,
) -> Outcome {
    let depth = match to {
        Some(Place::Top) => Depth::Top,
        Some(Place::Bottom) => Depth::Bottom,
        Some(Place::Anywhere) | None => Depth::Anywhere,
    };
    act(ctx, DeckAct::Return(which(cards, random)?, depth)).await
}

/// Shuffle the discards back into the deck
#[poise::command(slash_command)]
async fn shuffle(
    ctx: Context<'_>,
    #[description = "Whether everyone's hands go back too"] hands: Option<bool>,
) -> Outcome {
    let hands = hands.unwrap_or(false);
    act(ctx, DeckAct::Shuffle { hands }).await
}
