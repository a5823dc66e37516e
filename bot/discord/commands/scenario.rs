//! `/scenario`: the scenarios that a server's members write.

use sandtable_umpire::{Request, UploadAct, UploadKind};
use serenity::all::Attachment;

use super::{Command, Context, Outcome, ask, ask_to_upload, page_index, suggest};

pub fn group() -> Command {
    let subcommands = [upload(), list(), show(), export(), delete()];
    super::group(
        "scenario",
        "Browse scenarios, and add your own",
        subcommands,
    )
}

fn request(act: UploadAct) -> Request {
    Request::Uploads(UploadKind::Scenario, act)
}

/// Add a scenario to this server, or replace yours of the same title
#[poise::command(slash_command)]
async fn upload(
    ctx: Context<'_>,
    #[description = "A scenario file. /scenario export gives one to start from"] file: Attachment,
    #[description = "Your own map, as a PNG, JPEG or WebP of up to 10 MiB"] image: Option<
        Attachment,
    >,
    #[description = "True lets others open games of it and export the file, with any secrets in it"]
    share: Option<bool>,
) -> Outcome {
    ask_to_upload(
        ctx,
        UploadKind::Scenario,
        (file, image),
        share.unwrap_or(false),
    )
    .await
}

/// List this server's scenarios and the built-in ones
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Which page"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    ask(ctx, request(UploadAct::List(page_index(page)))).await
}

/// See a scenario's briefing and map
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which scenario"]
    #[autocomplete = "suggest::scenario"]
    scenario: String,
) -> Outcome {
    ask(ctx, request(UploadAct::Show(scenario))).await
}

/// Get a scenario's file, to start your own from
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "A built-in scenario, one of yours, or a shared one"]
    #[autocomplete = "suggest::scenario"]
    scenario: String,
) -> Outcome {
    ask(ctx, request(UploadAct::Export(scenario))).await
}

/// Delete a scenario of yours. Games of it go on
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "Which scenario"]
    #[autocomplete = "suggest::own_scenario"]
    scenario: String,
) -> Outcome {
    ask(ctx, request(UploadAct::Delete(scenario))).await
}
