//! The slash commands. Each is a function that makes a [`Request`] and passes it to [`ask`]; its
//! doc comment is the description that Discord shows. A new one is listed in [`all`] or in its group.

mod campaign;
mod deck;
mod desk;
mod dice;
mod game;
mod invocation;
mod me;
mod pace;
mod plan;
mod privacy;
mod reference;
pub mod registration;
mod rulings;
mod scenario;
mod server;
mod suggest;
mod warband;

use sandtable_core::{Refusal, file::image::check_image_size, reader};
use sandtable_umpire::{Act, File, Person, Request, Screen, UploadAct, UploadKind, UserId};
use serenity::all::{Attachment, InstallationContext, InteractionContext, User};
use tokio::sync::Semaphore;

pub use self::{
    invocation::{Invocation, Serenity},
    privacy::policy,
};
use super::{attachment, permissions};

type Context<'a> = poise::ApplicationContext<'a, Invocation, Refusal>;
type Command = poise::Command<Invocation, Refusal>;
/// A refusal is shown to the caller alone.
type Outcome = Result<(), Refusal>;

fn all() -> Vec<Command> {
    let mut commands = vec![
        game::group(),
        in_game(game::order()),
        in_game(plan::plan()),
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
    ask_when_made(ctx, async { Ok(request) }).await
}

/// The same for a request that is made from an attached file.
async fn ask_with_file(
    ctx: Context<'_>,
    attached: &Attachment,
    request: impl FnOnce(File) -> Request,
) -> Outcome {
    let download = attachment::download(&ctx.data().bot.api, attached, reader::check_size);
    ask_when_made(ctx, async { download.await.map(request) }).await
}

/// Uploads a scenario or a campaign, with any image for its map.
async fn ask_to_upload(
    ctx: Context<'_>,
    kind: UploadKind,
    (file, image): (Attachment, Option<Attachment>),
    shared: bool,
) -> Outcome {
    /// An image may be 10 MiB, so only a few are in hand at once.
    static IMAGES: Semaphore = Semaphore::const_new(2);

    let (api, mut _place) = (&ctx.data().bot.api, None);
    let request = async {
        let file = attachment::download(api, &file, reader::check_size).await?;
        let image = match &image {
            Some(image) => {
                check_image_size(image.size as usize)?;
                _place = Some(IMAGES.acquire().await);
                Some(attachment::download(api, image, check_image_size).await?)
            }
            None => None,
        };
        Ok(Request::Uploads(
            kind,
            UploadAct::Upload {
                file,
                image,
                shared,
            },
        ))
    };
    ask_when_made(ctx, request).await
}

/// Making and checking the request is part of the answer, which is deferred if they are slow.
async fn ask_when_made(
    ctx: Context<'_>,
    request: impl Future<Output = Result<Request, Refusal>>,
) -> Outcome {
    let Invocation { bot, interaction } = ctx.data();
    let screen = async {
        let request = request.await?;
        permissions::check(&bot.api, interaction, &request).await?;
        Ok::<_, Refusal>(bot.umpire.handle(&interaction.caller(), request).await)
    };
    let screen = async { screen.await.unwrap_or_else(Screen::from) };
    ctx.data().answer(screen).await;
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
    let text = ctx.data().interaction.data.text_of(name)?;
    (!text.trim().is_empty()).then(|| text.to_owned())
}

/// The person named by an option, unless it is a bot.
fn human(ctx: Context<'_>, user: &User) -> Result<Person, Refusal> {
    if user.bot || user.system {
        return Err(Refusal::new(
            "A bot cannot play or umpire, so name a person. The computer takes any seat that is empty at the start.",
        ));
    }
    let member = ctx.interaction.data.resolved.members.get(&user.id);
    let nickname = member.and_then(|member| member.nick.as_deref());
    Ok(Person {
        id: UserId(user.id.get()),
        name: nickname.unwrap_or(user.display_name()).to_owned(),
    })
}

/// Users count pages from 1, and the umpire from 0.
fn page_index(page: Option<u16>) -> u16 {
    page.unwrap_or(1).saturating_sub(1)
}

const OUT_OF_DATE: &str =
    "That command has changed, or a number in it is out of range. Type it afresh, or try /help.";
