//! `/server`: for those who manage a server. The umpire checks that they do.

use sandtable_core::Refusal;
use sandtable_umpire::{ChannelId, Request, RoleId, ServerAct, Uploaders};
use serenity::all::{self as discord, InteractionContext, Permissions, User};

use super::{Command, Context, Outcome, ask, human, pace::Tempo, page_index, suggest};

pub fn group() -> Command {
    let subcommands = [
        show(),
        channel(),
        pace(),
        uploads(),
        games(),
        end(),
        umpire(),
    ];
    Command {
        default_member_permissions: Permissions::MANAGE_GUILD,
        interaction_context: Some(vec![InteractionContext::Guild]),
        ..super::group("server", "This server's settings and games", subcommands)
    }
}

async fn manage(ctx: Context<'_>, act: ServerAct) -> Outcome {
    ask(ctx, Request::Server(act)).await
}

#[derive(poise::ChoiceParameter)]
enum Who {
    #[name = "everyone"]
    Everyone,
    #[name = "role"]
    Role,
    #[name = "managers"]
    Managers,
}

/// See this server's settings
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Outcome {
    manage(ctx, ServerAct::Show).await
}

/// List a channel for games, or take it off. With none listed, any will do
#[poise::command(slash_command)]
async fn channel(
    ctx: Context<'_>,
    #[description = "Which channel"]
    #[channel_types("Text", "News", "Forum", "Voice")]
    channel: discord::ChannelId,
    #[description = "False takes it off the list"] allowed: Option<bool>,
) -> Outcome {
    let (channel, allowed) = (ChannelId(channel.get()), allowed.unwrap_or(true));
    manage(ctx, ServerAct::Channel { channel, allowed }).await
}

/// Set the pace that new games start with
#[poise::command(slash_command)]
async fn pace(
    ctx: Context<'_>,
    #[description = "live: minutes a turn. post: a day or more a turn"] pace: Tempo,
    #[description = "Time for a turn: minutes if live, days if by post"]
    #[min = 1]
    clock: Option<u16>,
) -> Outcome {
    manage(ctx, ServerAct::Pace(pace.pace(clock))).await
}

/// Say who may upload scenarios
#[poise::command(slash_command)]
async fn uploads(
    ctx: Context<'_>,
    #[description = "Everyone, one role, or only those who manage the server"] who: Who,
    #[description = "Which role, if you chose role"] role: Option<discord::RoleId>,
) -> Outcome {
    // No member lists the @everyone role, which has the server's own id.
    let everyone = ctx
        .interaction
        .guild_id
        .map(|server| server.everyone_role());
    let uploaders = match (who, role) {
        (Who::Everyone, None) => Uploaders::Everyone,
        (Who::Managers, None) => Uploaders::Nobody,
        (Who::Role, Some(_)) if role == everyone => Uploaders::Everyone,
        (Who::Role, Some(role)) => Uploaders::Role(RoleId(role.get())),
        _ => {
            return Err(Refusal::new(
                "Choose role and name one, or choose everyone or managers and name none.",
            ));
        }
    };
    manage(ctx, ServerAct::Uploads(uploaders)).await
}

/// List this server's games and results
#[poise::command(slash_command)]
async fn games(
    ctx: Context<'_>,
    #[description = "Which page; 1 is the latest"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    manage(ctx, ServerAct::Games(page_index(page))).await
}

/// End an abandoned game. Its players are told who did
#[poise::command(slash_command)]
async fn end(
    ctx: Context<'_>,
    #[description = "Which of this server's games"]
    #[autocomplete = "suggest::server_game"]
    game: String,
) -> Outcome {
    manage(ctx, ServerAct::End { code: game }).await
}

/// Offer an absent umpire's desk to someone. They and the players must accept
#[poise::command(slash_command)]
async fn umpire(
    ctx: Context<'_>,
    #[description = "Which of this server's games"]
    #[autocomplete = "suggest::server_game"]
    game: String,
    #[description = "The new umpire, who must not be playing in it"] user: User,
) -> Outcome {
    let successor = human(ctx, &user)?;
    manage(
        ctx,
        ServerAct::Umpire {
            code: game,
            successor,
        },
    )
    .await
}
