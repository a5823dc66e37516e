//! `/me`: a user's own settings.

use sandtable_umpire::{Preferences, Request};

use super::{Command, Context, Outcome, ask, privacy, suggest};

pub fn group() -> Command {
    super::group(
        "me",
        "Your own settings, for all your games",
        [show(), set(), privacy::forget()],
    )
}

/// See your settings
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Me(Preferences::default())).await
}

/// Change your time zone, quiet hours, away dates, DMs or pictures
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "Where you live, like Europe/London"]
    #[autocomplete = "suggest::time_zone"]
    time_zone: Option<String>,
    #[description = "When not to ping you, like 22:00-08:00, or off"] quiet_hours: Option<String>,
    #[description = "When you cannot play, like 2027-03-01 to 2027-03-09, or off"] away: Option<
        String,
    >,
    #[description = "Whether your panels come by DM"] dms: Option<bool>,
    #[description = "Whether your boards come as text instead of pictures"] text_only: Option<bool>,
) -> Outcome {
    ask(
        ctx,
        Request::Me(Preferences {
            time_zone,
            quiet_hours,
            away,
            dms,
            text_only,
        }),
    )
    .await
}
