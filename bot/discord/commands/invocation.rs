//! Runs one command, or finds the suggestions for one of its options, through poise.

use std::sync::{Arc, LazyLock, atomic::AtomicBool};

use poise::{CommandInteractionType, FrameworkContext, FrameworkError, FrameworkOptions};
use sandtable_core::Refusal;
use sandtable_umpire::{Screen, own};
use serde_json::{Value, json};
use serenity::all::{self as discord, CommandInteraction, ShardManager};
use tokio::sync::Mutex;
use tracing::{error, warn};

use super::{OUT_OF_DATE, all};
use crate::discord::{
    Bot,
    answer::Answer,
    interaction::{Interaction, Kind, Resolved},
};

static FRAMEWORK: LazyLock<FrameworkOptions<Invocation, Refusal>> =
    LazyLock::new(|| FrameworkOptions {
        commands: all(),
        manual_cooldowns: true,
        ..Default::default()
    });

/// What a command's function is given as its data.
pub struct Invocation {
    pub bot: Arc<Bot>,
    pub interaction: Interaction,
}

/// The parts of the gateway that poise must be handed.
#[derive(Clone, Copy)]
pub struct Serenity<'a> {
    pub context: &'a discord::Context,
    pub manager: &'a Arc<ShardManager>,
}

impl Invocation {
    pub async fn run(mut self, serenity: Serenity<'_>) {
        self.read_labels(serenity).await;
        if self.interaction.kind == Kind::Typing {
            let mut arguments = self.interaction.data.arguments().iter();
            let choices = match arguments.find(|argument| argument.focused) {
                Some(focused) => self.suggestions(serenity, &focused.name).await,
                None => None,
            };
            let answer = Answer::to(&self.bot, &self.interaction);
            answer.suggest(json!(choices.unwrap_or_default())).await;
        } else if let Err(refusal) = self.dispatch(serenity).await {
            self.answer(async { refusal }).await;
        }
    }

    pub async fn answer(&self, screen: impl Future<Output = Screen>) {
        Answer::to(&self.bot, &self.interaction).give(screen).await;
    }

    /// Discord's apps at times send a suggestion's label in place of its value. Such a label is
    /// found by asking for the suggestions again, so nothing has to be remembered.
    async fn read_labels(&mut self, serenity: Serenity<'_>) {
        // One option's suggestions can depend on another's value, and they come in any order.
        while let Some((index, value)) = self.find_label(serenity).await {
            let argument = &mut self.interaction.data.arguments_mut()[index];
            (argument.value, argument.is_read) = (value, true);
        }
    }

    /// An option that holds a label, and the value that the label stands for.
    async fn find_label(&self, serenity: Serenity<'_>) -> Option<(usize, Value)> {
        for (index, argument) in self.interaction.data.arguments().iter().enumerate() {
            if let Some(typed) = argument.value.as_str().map(str::trim)
                && !(argument.focused || argument.is_read)
                && let Some(choices) = self.suggestions(serenity, &argument.name).await
                && choices.iter().all(|choice| choice["value"] != typed)
                && let Some(choice) = choices.iter().find(|choice| choice["name"] == typed)
            {
                return Some((index, choice["value"].clone()));
            }
        }
        None
    }

    /// The choices for what has been typed in an option, if it is one that has suggestions.
    async fn suggestions(&self, serenity: Serenity<'_>, name: &str) -> Option<Vec<Value>> {
        let data = &self.interaction.data;
        // Half-typed options need not be valid, so poise is told only which command this is.
        let path = data
            .subcommand()
            .map(|sub| json!({ "name": sub.name, "type": 1, "options": [] }));
        let command = self.for_poise(json!(Vec::from_iter(path)))?;

        let (responded, scratch) = (AtomicBool::new(false), Mutex::new(Box::new(()) as _));
        let (options, mut tree) = (command.data.options(), Vec::new());
        let ctx = poise::extract_command_and_run_checks(
            self.framework(serenity),
            &command,
            CommandInteractionType::Autocomplete,
            &responded,
            &scratch,
            &options,
            &mut tree,
        );
        let ctx = ctx.await.ok()?;
        let parameter = ctx.command().parameters.iter().find(|it| it.name == name)?;
        let found = parameter.autocomplete_callback?(ctx, data.text_of(name)?).await;
        json!(found)["choices"].as_array().cloned()
    }

    /// Runs the command's function. The error is the answer to one that gave none.
    async fn dispatch(&self, serenity: Serenity<'_>) -> Result<(), Screen> {
        let out_of_date = || {
            warn!("A command came in a form that is not registered.");
            Screen::refusing(own(OUT_OF_DATE))
        };
        let command = self.for_poise(json!(self.interaction.data.options));
        let command = command.ok_or_else(out_of_date)?;

        let (responded, scratch) = (AtomicBool::new(false), Mutex::new(Box::new(()) as _));
        let (options, mut tree) = (command.data.options(), Vec::new());
        let outcome = poise::dispatch_interaction(
            self.framework(serenity),
            &command,
            &responded,
            &scratch,
            &options,
            &mut tree,
        );
        outcome.await.map_err(|error| match error {
            FrameworkError::Command { error: refusal, .. } => refusal.into(),
            FrameworkError::CommandPanic { ctx, .. } => {
                error!("/{} failed.", ctx.command().qualified_name);
                Screen::refusing(own(
                    "Something went wrong on my side. /game play shows where you stand.",
                ))
            }
            _ => out_of_date(),
        })
    }

    fn framework<'a>(&'a self, serenity: Serenity<'a>) -> FrameworkContext<'a, Self, Refusal> {
        FrameworkContext {
            serenity_context: serenity.context,
            bot_id: self.interaction.application_id.get().into(),
            options: &FRAMEWORK,
            user_data: self,
            shard_manager: serenity.manager,
        }
    }

    /// The command in serenity's type, with blanks for all that it requires and we do not use.
    fn for_poise(&self, options: Value) -> Option<CommandInteraction> {
        let Interaction { id, data, .. } = &self.interaction;
        let command = json!({
            "id": id,
            "application_id": self.interaction.application_id,
            "guild_id": self.interaction.guild_id,
            "channel_id": self.interaction.channel_id,
            "data": {
                "id": id, "type": 1, "name": data.name, "options": options,
                "resolved": resolved_for_poise(&data.resolved),
            },
            "token": "", "version": 1, "locale": "", "entitlements": [], "attachment_size_limit": 0,
        });
        serde_json::from_value(command).ok()
    }
}

fn resolved_for_poise(resolved: &Resolved) -> Value {
    let mut all = json!({ "users": resolved.users });
    for (id, member) in &resolved.members {
        all["members"][id] = json!({ "nick": member.nick, "roles": [] });
    }
    for id in resolved.channels.keys() {
        all["channels"][id] = json!({ "id": id, "type": 0 });
    }
    for id in resolved.roles.keys() {
        all["roles"][id] = json!({
            "id": id, "name": "", "permissions": "0", "position": 0,
            "color": 0, "colors": { "primary_color": 0 }, "hoist": false, "managed": false,
        });
    }
    for (id, file) in &resolved.attachments {
        all["attachments"][id] = json!({
            "id": id, "filename": file.filename, "size": file.size, "url": file.url, "proxy_url": "",
        });
    }
    all
}
