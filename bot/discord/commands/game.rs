//! `/game`, `/order` and `/odds`: what players do.

use sandtable_umpire::{Act, NewGame, Request, TeamAct};
use serenity::all::User;

use super::{
    Command, Context, Outcome, act, ask, human, in_game, pace::Tempo, page_index, suggest,
};

pub fn group() -> Command {
    let in_a_game = [
        play(),
        board(),
        inspect(),
        history(),
        report(),
        notes(),
        team(),
        tell(),
        nudge(),
        draw(),
        concede(),
        leave(),
        pause(),
        resume(),
        pace(),
        invite(),
        question(),
        dispatch(),
    ];
    super::group(
        "game",
        "Open, find and play games",
        [new(), list()].into_iter().chain(in_a_game.map(in_game)),
    )
}

/// Choose a game, and open its lobby in this channel
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "A name, or words like 4, co-op, quick or fantasy. Leave it out for help in choosing"]
    #[autocomplete = "suggest::scenario"]
    scenario: Option<String>,
    #[description = "live: minutes a turn. post: a day or more a turn"] pace: Option<Tempo>,
    #[description = "Take the first side, and keep the second for this person"] against: Option<
        User,
    >,
) -> Outcome {
    let against = against.map(|user| human(ctx, &user)).transpose()?;
    let pace = pace.map(|tempo| tempo.pace(None));
    ask(
        ctx,
        Request::New(NewGame {
            scenario: scenario.unwrap_or_default(),
            pace,
            against,
        }),
    )
    .await
}

/// List your games, with those that wait for you first
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::List).await
}

/// Open your private panel: your board, your hand and your buttons
#[poise::command(slash_command)]
async fn play(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Play).await
}

/// See the board as you know it
#[poise::command(slash_command)]
async fn board(
    ctx: Context<'_>,
    #[description = "A piece, a place or a cell to look at closely"]
    #[autocomplete = "suggest::sight"]
    near: Option<String>,
) -> Outcome {
    act(ctx, near.map_or(Act::Board, Act::Near)).await
}

/// See a piece's card, and where it can move, strike and see
#[poise::command(slash_command)]
async fn inspect(
    ctx: Context<'_>,
    #[description = "Its name or tag. Leave it out to pick from a list"]
    #[autocomplete = "suggest::known_piece"]
    piece: Option<String>,
) -> Outcome {
    let list = Act::Pieces(None, String::new(), 0);
    act(
        ctx,
        piece.map_or(list, |piece| Act::Inspect(None, String::new(), piece)),
    )
    .await
}

/// Read all that you have been told in a game
#[poise::command(slash_command)]
async fn history(
    ctx: Context<'_>,
    #[description = "Which page; 1 is the latest"]
    #[min = 1]
    page: Option<u16>,
) -> Outcome {
    act(ctx, Act::History(page_index(page))).await
}

/// Get a battle report to step through in a browser, and at the end the luck record
#[poise::command(slash_command)]
async fn report(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Report).await
}

/// Keep notes on your panel, which nobody else sees
#[poise::command(slash_command)]
async fn notes(
    ctx: Context<'_>,
    #[description = "Your new notes. Leave it out to edit them in a form"] text: Option<String>,
) -> Outcome {
    act(ctx, Act::Notes(text.unwrap_or_default())).await
}

/// Politely remind whoever the game is waiting for
#[poise::command(slash_command)]
async fn nudge(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Nudge).await
}

/// Offer a draw, or agree to the one on offer
#[poise::command(slash_command)]
async fn draw(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Draw).await
}

/// Give up the game for your side (asks first)
#[poise::command(slash_command)]
async fn concede(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Concede).await
}

/// Give up your seat, and let the game go on without you (asks first)
#[poise::command(slash_command)]
async fn leave(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Leave).await
}

/// Stop the game and its clocks (asks first)
#[poise::command(slash_command)]
async fn pause(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Pause).await
}

/// Go on with a paused game
#[poise::command(slash_command)]
async fn resume(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Resume).await
}

/// Switch between live play and play by post
#[poise::command(slash_command)]
async fn pace(
    ctx: Context<'_>,
    #[description = "live: minutes a turn. post: a day or more a turn"] pace: Tempo,
    #[description = "Time for a turn: minutes if live, days if by post"]
    #[min = 1]
    clock: Option<u16>,
) -> Outcome {
    act(ctx, Act::Pace(pace.pace(clock))).await
}

/// Keep a place for an opponent, a team-mate or a substitute
#[poise::command(slash_command)]
async fn invite(
    ctx: Context<'_>,
    #[description = "Whom to invite"] user: User,
    #[description = "Which side they are to join"]
    #[autocomplete = "suggest::side"]
    side: Option<String>,
) -> Outcome {
    let guest = human(ctx, &user)?;
    act(ctx, Act::Invite { guest, side }).await
}

/// Ask the game's umpire a question, in private
#[poise::command(slash_command, rename = "ask")]
async fn question(
    ctx: Context<'_>,
    #[description = "What you want to know. Leave it out to write in a form"] question: Option<
        String,
    >,
) -> Outcome {
    act(ctx, Act::Ask(question.unwrap_or_default())).await
}

/// Send a commander or a side a dispatch, which an umpire may delay, alter or lose
#[poise::command(slash_command)]
async fn dispatch(
    ctx: Context<'_>,
    #[description = "Whom it is for"]
    #[autocomplete = "suggest::party"]
    to: String,
    #[description = "What it says. Leave it out to write in a form"] text: Option<String>,
) -> Outcome {
    let text = text.unwrap_or_default();
    act(ctx, Act::Dispatch { to, text }).await
}

/// Type orders instead of tapping them. Only you see the answer
#[poise::command(slash_command)]
pub async fn order(
    ctx: Context<'_>,
    #[description = "An order, or several separated by ;"]
    #[autocomplete = "suggest::order"]
    orders: String,
) -> Outcome {
    act(ctx, Act::Orders(orders)).await
}

/// See the exact odds of an attack without making it
#[poise::command(slash_command)]
pub async fn odds(
    ctx: Context<'_>,
    #[description = "The attack, as you would order it"]
    #[autocomplete = "suggest::order"]
    attack: String,
) -> Outcome {
    act(ctx, Act::Odds(attack)).await
}

/// See who commands which pieces in your team, and hand some over
#[poise::command(slash_command)]
async fn team(ctx: Context<'_>) -> Outcome {
    act(ctx, Act::Team(TeamAct::Show(None))).await
}

/// Tell your team something, or show them a piece or a place
#[poise::command(slash_command)]
async fn tell(
    ctx: Context<'_>,
    #[description = "Your words. Leave both out to write in a form"] text: Option<String>,
    #[description = "A piece or place to mark on their board"]
    #[autocomplete = "suggest::sight"]
    mark: Option<String>,
) -> Outcome {
    let (text, mark) = (text.unwrap_or_default(), mark.unwrap_or_default());
    act(ctx, Act::Team(TeamAct::Tell { text, mark })).await
}
