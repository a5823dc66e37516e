//! The slash commands. Each is a function that makes a [`Request`] and passes it to [`ask`]; its
//! doc comment is the description that Discord shows. A new one is listed in [`all`] or in its group.

mod campaign;
mod deck;
mod desk;
mod dice;
mod game;
mod me;
mod pace;
mod privacy;
mod reference;
mod rulings;
mod scenario;
mod server;
mod suggest;
mod warband;

use std::sync::Arc;

use poise::{FrameworkError, FrameworkOptions, PrefixFrameworkOptions};
use reqwest::Method;
use sandtable_core::Refusal;
use sandtable_umpire::{Act, File, Person, Request, Screen};
use serde_json::json;
use serenity::all::{
    ApplicationId, Attachment, CommandInteraction, FullEvent, InstallationContext, Interaction,
    InteractionContext, ResolvedValue, User,
};
use tracing::{error, info};

pub use self::privacy::policy;
use super::{Bot, answer::Answer, api::Call, attachment, interaction, permissions};

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Refusal>;
type Command = poise::Command<Arc<Bot>, Refusal>;
/// A refusal is shown to the caller alone.
type Outcome = Result<(), Refusal>;

fn all() -> Vec<Command> {
    let mut commands = vec![
        game::group(),
        in_game(game::order()),
        in_game(game::odds()),
        campaign::group(),
        reference::rules(),
        reference::help(),
        scenario::group(),
        warband::group(),
        me::group(),
        privacy::privacy(),
        server::group(),
        desk::group(),
        in_game(dice::roll()),
        deck::group(),
    ];
    for command in &mut commands {
        command.install_context = Some(vec![InstallationContext::Guild]);
        command
            .interaction_context
            .get_or_insert(vec![InteractionContext::Guild, InteractionContext::BotDm]);
    }
    commands
}

/// Passes a request to the umpire, and shows its answer to the caller alone.
async fn ask(ctx: Context<'_>, request: Request) -> Outcome {
    let (bot, caller) = (ctx.data(), interaction::caller(ctx.interaction));
    Answer::to(ctx.interaction)
        .give(bot, bot.umpire.handle(&caller, request))
        .await;
    Ok(())
}

/// The same for a request that is made from an attached file.
async fn ask_with_file(
    ctx: Context<'_>,
    attached: &Attachment,
    request: impl FnOnce(File) -> Request,
) -> Outcome {
    let (bot, caller) = (ctx.data(), interaction::caller(ctx.interaction));
    // The download is part of the answer, which is deferred if it is slow.
    let screen = async {
        match attachment::download(&bot.api, attached).await {
            Ok(file) => bot.umpire.handle(&caller, request(file)).await,
            Err(refusal) => Screen::refusing(refusal.to_string()),
        }
    };
    Answer::to(ctx.interaction).give(bot, screen).await;
    Ok(())
}

/// Does something in the game that is meant. The command must be listed with [`in_game`].
async fn act(ctx: Context<'_>, act: Act) -> Outcome {
    ask(
        ctx,
        Request::Game {
            code: option(ctx, "game"),
            act,
        },
    )
    .await
}

/// Gives a command the `game` option, as its last.
fn in_game(mut command: Command) -> Command {
    command.parameters.extend(template().parameters);
    command
}

fn group(
    name: &'static str,
    description: &'static str,
    subcommands: impl IntoIterator<Item = Command>,
) -> Command {
    Command {
        name: name.into(),
        description: Some(description.into()),
        subcommands: subcommands.into_iter().collect(),
        parameters: Vec::new(),
        ..template()
    }
}

/// Never registered: it lends [`in_game`] its option, and [`group`] the rest.
#[poise::command(slash_command)]
async fn template(
    _ctx: Context<'_>,
    #[rename = "game"]
    #[description = "Which game, if you have several and are not in its thread"]
    #[autocomplete = "suggest::game"]
    _game: Option<String>,
) -> Outcome {
    Err(Refusal::new(OUT_OF_DATE))
}

/// What has been typed for a text option of the command, if anything.
fn option(ctx: Context<'_>, name: &str) -> Option<String> {
    ctx.args.iter().find_map(|option| match option.value {
        ResolvedValue::String(text) if option.name == name && !text.trim().is_empty() => {
            Some(text.to_owned())
        }
        _ => None,
    })
}

/// The person named by an option, unless it is a bot.
fn human(ctx: Context<'_>, user: &User) -> Result<Person, Refusal> {
    if user.bot || user.system {
        return Err(Refusal::new(
            "A bot cannot play or umpire, so name a person. The computer takes any seat that is empty at the start.",
        ));
    }
    let member = ctx.interaction.data.resolved.members.get(&user.id);
    Ok(interaction::person(
        user,
        member.and_then(|member| member.nick.as_deref()),
    ))
}

/// Users count pages from 1, and the umpire from 0.
fn page_index(page: Option<u16>) -> u16 {
    page.unwrap_or(1).saturating_sub(1)
}

const OUT_OF_DATE: &str =
    "That command has changed, or a number in it is out of range. Type it afresh, or try /help.";

pub fn framework(bot: Arc<Bot>) -> poise::Framework<Arc<Bot>, Refusal> {
    let options = FrameworkOptions {
        commands: all(),
        on_error: |error| Box::pin(refuse(error)),
        event_handler: |framework, event| {
            Box::pin(async move {
                if let FullEvent::InteractionCreate {
                    interaction: Interaction::Component(tap),
                } = event
                {
                    match privacy::is_consent(tap) {
                        true => privacy::consent(framework.user_data, tap).await,
                        false => interaction::tap(framework.user_data, tap).await,
                    }
                }
                Ok(())
            })
        },
        prefix_options: PrefixFrameworkOptions {
            mention_as_prefix: false,
            ..Default::default()
        },
        initialize_owners: false,
        manual_cooldowns: true,
        ..Default::default()
    };
    poise::Framework::new(options, |_, ready, _| {
        // Events wait for this, and taps need not wait for the commands to be registered.
        tokio::spawn(register(bot.clone(), ready.application.id));
        Box::pin(async { Ok(bot) })
    })
}

async fn register(bot: Arc<Bot>, application: ApplicationId) {
    info!(
        "Invite the bot to a server with {}",
        permissions::invite_link(application)
    );
    let commands = json!(poise::builtins::create_application_commands(&all()));
    let call = Call::new(
        Method::PUT,
        format!("/applications/{application}/commands"),
        commands,
    );
    match bot.api.insist(&call, None).await {
        Ok(_) => info!("The slash commands are registered."),
        Err(failure) => error!(
            "Discord refused the slash commands ({failure}). Any that it had before still work."
        ),
    }
}

/// Answers a command that never reached the umpire. Poise would echo its input in public.
async fn refuse(error: FrameworkError<'_, Arc<Bot>, Refusal>) {
    let (bot, command, reason): (&Bot, &CommandInteraction, String) = match (&error, error.ctx()) {
        (
            FrameworkError::UnknownInteraction {
                framework,
                interaction,
                ..
            },
            _,
        ) => (framework.user_data, interaction, OUT_OF_DATE.into()),
        (_, Some(poise::Context::Application(ctx))) => {
            let reason = match &error {
                FrameworkError::Command { error: refusal, .. } => refusal.to_string(),
                FrameworkError::CommandPanic { .. } => {
                    error!("/{} failed.", ctx.command().qualified_name);
                    "Something went wrong on my side. /game play shows where you stand.".into()
                }
                _ => OUT_OF_DATE.into(),
            };
            (ctx.data(), ctx.interaction, reason)
        }
        _ => return,
    };
    // A request for suggestions cannot be answered with a message.
    if command.data.autocomplete().is_none() {
        Answer::to(command)
            .give(bot, async { Screen::refusing(reason) })
            .await;
    }
}
