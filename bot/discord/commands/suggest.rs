//! Suggestions for an option that is being typed.

use std::time::Duration;

use sandtable_core::prose::{clip, width};
use sandtable_umpire::{CampaignTyping, Typing, UploadKind};
use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse};
use tokio::time::timeout_at;

use super::{Context, Invocation, option};
use crate::discord::{
    interaction::Kind,
    message::{ENTRIES, ENTRY},
};

/// Suggestions cannot be deferred, so after this none are better than an error.
const PATIENCE: Duration = Duration::from_secs(2);

/// Makes a function for `#[autocomplete]` from what it says is being typed.
macro_rules! suggestions {
    ($($name:ident($ctx:ident) => $typing:expr;)*) => {$(
        pub async fn $name($ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            suggest($ctx, $typing, typed).await
        }
    )*};
}

suggestions! {
    scenario(ctx) => Typing::Scenario;
    own_scenario(ctx) => Typing::OwnUpload(UploadKind::Scenario);
    warband(ctx) => Typing::Warband;
    warband_ruleset(ctx) => Typing::WarbandRuleset;
    campaign_file(ctx) => Typing::Campaign(CampaignTyping::File);
    own_campaign(ctx) => Typing::OwnUpload(UploadKind::Campaign);
    campaign(ctx) => Typing::Campaign(CampaignTyping::Campaign);
    campaign_side(ctx) => Typing::Campaign(CampaignTyping::Side(option(ctx, "campaign")));
    winner(ctx) => Typing::Campaign(CampaignTyping::Winner(option(ctx, "campaign")));
    fallen(ctx) => Typing::Campaign(CampaignTyping::Fallen(option(ctx, "campaign")));
    game(ctx) => Typing::Game;
    server_game(ctx) => Typing::ServerGame;
    order(ctx) => Typing::Order { code: option(ctx, "game"), seat: option(ctx, "seat") };
    side(ctx) => Typing::Side { code: option(ctx, "game") };
    party(ctx) => Typing::Party { code: option(ctx, "game") };
    seat(ctx) => Typing::Seat { code: option(ctx, "game") };
    piece(ctx) => Typing::Piece { code: option(ctx, "game") };
    known_piece(ctx) => Typing::Sight { code: option(ctx, "game"), with_places: false };
    sight(ctx) => Typing::Sight { code: option(ctx, "game"), with_places: true };
    ruleset(ctx) => Typing::Ruleset;
    topic(ctx) => Typing::Topic { ruleset: option(ctx, "ruleset") };
    time_zone(ctx) => Typing::TimeZone;
}

async fn suggest(ctx: Context<'_>, typing: Typing, typed: &str) -> CreateAutocompleteResponse {
    let Invocation { bot, interaction } = ctx.data();
    // An order is its own label, and suggesting some is too slow to do before each that is given.
    if interaction.kind == Kind::Command && matches!(typing, Typing::Order { .. }) {
        return CreateAutocompleteResponse::new();
    }
    let (caller, until) = (interaction.caller(), interaction.arrived + PATIENCE);
    let found = timeout_at(until, bot.umpire.suggest(&caller, typing, typed)).await;
    let found = found.inspect_err(|_| tracing::warn!("Suggestions took too long to find."));

    // A value that was cut short would mean something else, so it is left out.
    let whole = found
        .unwrap_or_default()
        .into_iter()
        .filter(|found| (1..=ENTRY).contains(&width(&found.value)));
    let choices = whole
        .take(ENTRIES)
        .map(|found| AutocompleteChoice::new(clip(&found.label, ENTRY), found.value));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}
