//! `/umpire`: the desk of a game's human umpire.

use sandtable_core::Refusal;
use sandtable_umpire::{Act, Desk};
use serenity::all::User;

use super::{Command, Context, Outcome, act, human, in_game, page_index, rulings, suggest};

pub fn group() -> Command {
    let looking = [inbox(), see(), log()];
    let running = [end(), rewind(), extend(), order(), handover()];
    let letters = [whisper(), answer(), deliver(), lose()];
    let reports = [hold(), preview(), amend(), publish()];
    let all = looking
        .into_iter()
        .chain(rulings::all())
        .chain(running)
        .chain(letters)
        .chain(reports);
    super::group("umpire", "The desk, for a game's umpire", all.map(in_game))
}

pub async fn at_desk(ctx: Context<'_>, desk: Desk) -> Outcome {
    act(ctx, Act::Desk(desk)).await
}

/// Open the desk: missing orders, fights, letters and held reports
#[poise::command(slash_command)]
async fn inbox(ctx: Context<'_>) -> Outcome {
    at_desk(ctx, Desk::Inbox).await
}

/// See the truth, or exactly what a seat sees
#[poise::command(slash_command)]
async fn see(
    ctx: Context<'_>,
    #[description = "A seat, or spectators. Leave it out for the truth"]
    #[autocomplete = "suggest::seat"]
    seat: Option<String>,
) -> Outcome {
    at_desk(ctx, Desk::See(seat)).await
}

/// Read the numbered steps of the game
#[poise::command(slash_command)]
async fn log(
    ctx: Context<'_>,
    #[description = "Which page; 1 is the latest"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    at_desk(ctx, Desk::Log(page_index(page))).await
}

/// End the game now
#[poise::command(slash_command)]
async fn end(
    ctx: Context<'_>,
    #[description = "The side that wins. Leave it out for a draw"]
    #[autocomplete = "suggest::side"]
    winner: Option<String>,
) -> Outcome {
    at_desk(ctx, Desk::End { winner }).await
}

/// Go back to an earlier step, with fresh luck. Everyone is told
#[poise::command(slash_command)]
async fn rewind(
    ctx: Context<'_>,
    #[description = "The step's number in /umpire log"] step: u32,
) -> Outcome {
    at_desk(ctx, Desk::Rewind { step }).await
}

/// Give more time
#[poise::command(slash_command)]
async fn extend(
    ctx: Context<'_>,
    #[description = "How much; a day is 1440"]
    #[min = 1]
    minutes: u32,
    #[description = "For which seat. Leave it out for all that are due"]
    #[autocomplete = "suggest::seat"]
    seat: Option<String>,
) -> Outcome {
    at_desk(ctx, Desk::Extend { seat, minutes }).await
}

/// Enter orders for a seat. They are logged as yours
#[poise::command(slash_command)]
async fn order(
    ctx: Context<'_>,
    #[description = "For which seat"]
    #[autocomplete = "suggest::seat"]
    seat: String,
    #[description = "An order, or several separated by ;"]
    #[autocomplete = "suggest::order"]
    orders: String,
) -> Outcome {
    at_desk(ctx, Desk::Order { seat, orders }).await
}

/// Offer the desk to someone else, share it with them, or leave it to the other umpires
#[poise::command(slash_command)]
async fn handover(
    ctx: Context<'_>,
    #[description = "Someone who is not playing. Leave it out to leave a shared desk"] user: Option<
        User,
    >,
    #[description = "True keeps you at the desk beside them"] share: Option<bool>,
) -> Outcome {
    let desk = match (user, share.unwrap_or(false)) {
        (Some(user), false) => Desk::HandOver(human(ctx, &user)?),
        (Some(user), true) => Desk::Share(human(ctx, &user)?),
        (None, false) => Desk::StepDown,
        (None, true) => return Err(Refusal::new("Name the user who is to share the desk.")),
    };
    at_desk(ctx, desk).await
}

/// Tell a side, a commander or all the players something in private
#[poise::command(slash_command)]
async fn whisper(
    ctx: Context<'_>,
    #[description = "A side, a commander, or all"]
    #[autocomplete = "suggest::party"]
    side: String,
    #[description = "What to tell them"] text: String,
) -> Outcome {
    at_desk(ctx, Desk::Whisper { side, text }).await
}

/// Answer a player's question
#[poise::command(slash_command)]
async fn answer(
    ctx: Context<'_>,
    #[description = "The question's number in your inbox"] number: u32,
    #[description = "Your answer"] text: String,
) -> Outcome {
    at_desk(
        ctx,
        Desk::Answer {
            letter: number,
            text,
        },
    )
    .await
}

/// Let a dispatch through, altered or delayed if you like
#[poise::command(slash_command)]
async fn deliver(
    ctx: Context<'_>,
    #[description = "The dispatch's number in your inbox"] number: u32,
    #[description = "Other words to deliver in its place"] text: Option<String>,
    #[description = "How long to delay it"] minutes: Option<u32>,
) -> Outcome {
    let desk = Desk::Deliver {
        letter: number,
        text,
        minutes: minutes.unwrap_or(0),
    };
    at_desk(ctx, desk).await
}

/// Lose a dispatch, or drop a question
#[poise::command(slash_command)]
async fn lose(
    ctx: Context<'_>,
    #[description = "Its number in your inbox"] number: u32,
) -> Outcome {
    at_desk(ctx, Desk::Lose { letter: number }).await
}

/// Hold your rulings and each phase's reports until you publish them
#[poise::command(slash_command)]
async fn hold(
    ctx: Context<'_>,
    #[description = "False lets reports go out by themselves"] on: bool,
) -> Outcome {
    at_desk(ctx, Desk::Hold(on)).await
}

/// Read what each side will be told of the held reports
#[poise::command(slash_command)]
async fn preview(
    ctx: Context<'_>,
    #[description = "Which page"]
    #[min = 1]
    page: Option<u16>,
    #[description = "See this seat's report and picture as they will go out"]
    #[autocomplete = "suggest::seat"]
    seat: Option<String>,
) -> Outcome {
    at_desk(
        ctx,
        seat.map_or(Desk::Preview(page_index(page)), Desk::Outgoing),
    )
    .await
}

/// Reword or strike out a line of a held report
#[poise::command(slash_command)]
async fn amend(
    ctx: Context<'_>,
    #[description = "The line's number in /umpire preview"] line: u16,
    #[description = "Its new words. Leave them out to strike the line"] text: Option<String>,
) -> Outcome {
    at_desk(ctx, Desk::Amend { line, text }).await
}

/// Send out the held reports
#[poise::command(slash_command)]
async fn publish(ctx: Context<'_>) -> Outcome {
    at_desk(ctx, Desk::Publish).await
}
