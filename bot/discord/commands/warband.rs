//! `/warband`: the forces that a player builds and keeps.

use sandtable_umpire::{Request, WarbandAct};
use serenity::all::Attachment;

use super::{Command, Context, Outcome, ask, ask_with_file, suggest};

pub fn group() -> Command {
    let subcommands = [new(), list(), edit(), upload(), export(), delete()];
    super::group("warband", "Build and keep forces of your own", subcommands)
}

async fn recruit(ctx: Context<'_>, act: WarbandAct) -> Outcome {
    ask(ctx, Request::Warband(act)).await
}

/// Build a warband by buttons
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "What to call it"] name: String,
    #[description = "The most points that it may cost"]
    #[min = 1]
    points: u16,
    #[description = "Which rules it is for"]
    #[autocomplete = "suggest::warband_ruleset"]
    ruleset: Option<String>,
) -> Outcome {
    recruit(
        ctx,
        WarbandAct::New {
            name,
            limit: points,
            ruleset,
        },
    )
    .await
}

/// List your warbands
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Outcome {
    recruit(ctx, WarbandAct::List).await
}

/// See or change a warband
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "Which warband"]
    #[autocomplete = "suggest::warband"]
    warband: String,
) -> Outcome {
    recruit(ctx, WarbandAct::Open(warband, String::new(), 0)).await
}

/// Add a warband from a file, or replace yours of the same name
#[poise::command(slash_command)]
async fn upload(
    ctx: Context<'_>,
    #[description = "A warband file. /warband export gives one to start from"] file: Attachment,
) -> Outcome {
    ask_with_file(ctx, &file, |file| {
        Request::Warband(WarbandAct::Upload(file))
    })
    .await
}

/// Get a warband's file
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "Which warband"]
    #[autocomplete = "suggest::warband"]
    warband: String,
) -> Outcome {
    recruit(ctx, WarbandAct::Export(warband)).await
}

/// Delete a warband. Games that it is in go on
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "Which warband"]
    #[autocomplete = "suggest::warband"]
    warband: String,
) -> Outcome {
    recruit(ctx, WarbandAct::Delete(warband)).await
}
