//! `/campaign`: battles linked into a war.

use sandtable_core::Refusal;
use sandtable_umpire::{CampaignAct, NewCampaign, Request, UploadAct, UploadKind};
use serenity::all::{Attachment, User};

use super::{
    Command, Context, OUT_OF_DATE, Outcome, ask, ask_to_upload, human, option, pace::Tempo,
    page_index, suggest,
};

pub fn group() -> Command {
    let in_a_campaign = [
        status(),
        roster(),
        chronicle(),
        join(),
        leave(),
        next(),
        record(),
        correct(),
        refight(),
        replace(),
        end(),
    ];
    let with_option = in_a_campaign.map(|mut command| {
        command.parameters.extend(which().parameters);
        command
    });
    super::group(
        "campaign",
        "Link battles into a campaign",
        [new()].into_iter().chain(with_option).chain([
            upload(),
            list(),
            show(),
            export(),
            delete(),
        ]),
    )
}

/// Never registered: it lends the others their last option.
#[poise::command(slash_command)]
async fn which(
    _ctx: Context<'_>,
    #[rename = "campaign"]
    #[description = "Which campaign, if there are several here"]
    #[autocomplete = "suggest::campaign"]
    _campaign: Option<String>,
) -> Outcome {
    Err(Refusal::new(OUT_OF_DATE))
}

async fn act(ctx: Context<'_>, act: CampaignAct) -> Outcome {
    let code = option(ctx, "campaign");
    ask(ctx, Request::Campaign { code, act }).await
}

/// Start a campaign in this channel
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "What to play"]
    #[autocomplete = "suggest::campaign_file"]
    campaign: String,
    #[description = "live: minutes a turn. post: a day or more a turn"] pace: Option<Tempo>,
    #[description = "Umpire every battle yourself, instead of playing"] umpire: Option<bool>,
) -> Outcome {
    let new = NewCampaign {
        campaign,
        pace: pace.map(|tempo| tempo.pace(None)),
        umpire: umpire.unwrap_or(false),
    };
    ask(ctx, Request::NewCampaign(new)).await
}

/// See the campaign's map, its standings and what comes next
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::Status).await
}

/// See who is fit, wounded or lost, and what they have earned
#[poise::command(slash_command)]
async fn roster(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::Roster(0)).await
}

/// Read the story of every battle so far
#[poise::command(slash_command)]
async fn chronicle(
    ctx: Context<'_>,
    #[description = "Which page; 1 is the beginning"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    act(ctx, CampaignAct::Chronicle(page_index(page))).await
}

/// Play for a side in all of the campaign's battles
#[poise::command(slash_command)]
async fn join(
    ctx: Context<'_>,
    #[description = "Which side"]
    #[autocomplete = "suggest::campaign_side"]
    side: String,
) -> Outcome {
    act(ctx, CampaignAct::Join(side)).await
}

/// Give up your place in the campaign, and in any battle that it is fighting
#[poise::command(slash_command)]
async fn leave(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::Leave).await
}

/// Open the lobby of the next battle, with everyone in their places
#[poise::command(slash_command)]
async fn next(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::Next).await
}

/// Type in the result of the next battle, fought on a real table
#[poise::command(slash_command)]
async fn record(
    ctx: Context<'_>,
    #[description = "The side that won, or draw"]
    #[autocomplete = "suggest::winner"]
    winner: String,
    #[description = "Who fell, on either side, separated by commas. On a map, Hobblers 2 is a loss of 2"]
    #[autocomplete = "suggest::fallen"]
    lost: Option<String>,
    #[description = "What happened, for the chronicle"] story: Option<String>,
    #[description = "Its number, in a map campaign where you have several battles open"]
    #[min = 1]
    battle: Option<u16>,
) -> Outcome {
    act(
        ctx,
        CampaignAct::Record {
            battle,
            winner,
            lost,
            story,
        },
    )
    .await
}

/// Change a battle's result, and all that followed from it
#[poise::command(slash_command)]
async fn correct(
    ctx: Context<'_>,
    #[description = "The side that really won, or draw"]
    #[autocomplete = "suggest::winner"]
    winner: Option<String>,
    #[description = "All who really fell, separated by commas, or none"]
    #[autocomplete = "suggest::fallen"]
    lost: Option<String>,
    #[description = "Its number in the chronicle; the latest if left out"]
    #[min = 1]
    battle: Option<u16>,
) -> Outcome {
    act(
        ctx,
        CampaignAct::Correct {
            battle,
            winner,
            lost,
        },
    )
    .await
}

/// Strike out the latest result, so that the battle is fought again
#[poise::command(slash_command)]
async fn refight(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::Refight).await
}

/// Give someone's place in the campaign to another person
#[poise::command(slash_command)]
async fn replace(
    ctx: Context<'_>,
    #[description = "Who is leaving: a player, or whoever runs the campaign"] player: User,
    #[description = "Who takes their place; the team or the computer if left out"] with: Option<
        User,
    >,
) -> Outcome {
    let (leaver, successor) = (
        human(ctx, &player)?,
        with.map(|user| human(ctx, &user)).transpose()?,
    );
    act(ctx, CampaignAct::Replace { leaver, successor }).await
}

/// End the campaign before its last battle (asks first)
#[poise::command(slash_command)]
async fn end(ctx: Context<'_>) -> Outcome {
    act(ctx, CampaignAct::End { sure: false }).await
}

fn manage_uploads(act: UploadAct) -> Request {
    Request::Uploads(UploadKind::Campaign, act)
}

/// Add a campaign file to this server, or replace yours of the same title
#[poise::command(slash_command)]
async fn upload(
    ctx: Context<'_>,
    #[description = "A campaign file. /campaign export gives one to start from"] file: Attachment,
    #[description = "Your own map, as a PNG, JPEG or WebP of up to 10 MiB"] image: Option<
        Attachment,
    >,
    #[description = "True lets others start it and export the file"] share: Option<bool>,
) -> Outcome {
    ask_to_upload(
        ctx,
        UploadKind::Campaign,
        (file, image),
        share.unwrap_or(false),
    )
    .await
}

/// List the campaigns that can be started here
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Which page"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    ask(ctx, manage_uploads(UploadAct::List(page_index(page)))).await
}

/// See a campaign's briefing and map before starting it
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which campaign"]
    #[autocomplete = "suggest::campaign_file"]
    campaign: String,
) -> Outcome {
    ask(ctx, manage_uploads(UploadAct::Show(campaign))).await
}

/// Get a campaign's file, to start your own from
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "A built-in campaign, one of yours, or a shared one"]
    #[autocomplete = "suggest::campaign_file"]
    campaign: String,
) -> Outcome {
    ask(ctx, manage_uploads(UploadAct::Export(campaign))).await
}

/// Delete a campaign file of yours. Campaigns in progress go on
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "Which campaign"]
    #[autocomplete = "suggest::own_campaign"]
    campaign: String,
) -> Outcome {
    ask(ctx, manage_uploads(UploadAct::Delete(campaign))).await
}
