//! `/privacy` and `/me forget`: what is kept about a user, and erasing it.

use sandtable_core::prose;
use sandtable_umpire::{Screen, Span, Text};

use super::{Context, Outcome};
use crate::discord::settings::Settings;

const PAGE: &str = include_str!("../../../docs/privacy.md");
/// What follows this heading is not for users.
const FOR_HOSTS: &str = "## For hosts";

/// The users' part of the page, and what this bot's host has set.
pub fn policy(settings: &Settings) -> Screen {
    let (_title, body) = PAGE.split_once('\n').unwrap_or_default();
    let body = body.split(FOR_HOSTS).next().unwrap_or_default().trim();
    let mut text = Text::from(Span::Markdown(body.to_owned()));

    text.paragraph(Span::Bold("This bot".to_owned()));
    text.line(match settings.backup_days {
        0 => "Its host has turned its daily copies off.".to_owned(),
        days => format!(
            "Its copies are kept for {}.",
            prose::count(days, "day", "days")
        ),
    });
    text.line(match &settings.contact {
        Some(contact) => format!("Its host can be reached at {contact}"),
        None => "Whoever added it to this server can tell you who hosts it.".to_owned(),
    });
    Screen {
        title: "Privacy".to_owned(),
        ..Screen::saying(text)
    }
}

async fn show(ctx: Context<'_>, screen: Screen) -> Outcome {
    ctx.data().answer(async { screen }).await;
    Ok(())
}

/// See what I keep about you, how to erase it, and whom to tell of a problem
#[poise::command(slash_command)]
pub async fn privacy(ctx: Context<'_>) -> Outcome {
    show(ctx, ctx.data().bot.policy.clone()).await
}

/// Give up all your seats and erase what I know of you. It asks again first
#[poise::command(slash_command)]
pub async fn forget(ctx: Context<'_>) -> Outcome {
    show(ctx, sandtable_umpire::before_forgetting()).await
}
