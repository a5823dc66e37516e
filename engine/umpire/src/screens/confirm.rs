//! "Are you sure?", before whatever cannot be undone.

use super::{delay_left, titled};
use crate::{
    Act, Button, Confirmation, Desk, GameId, Person, Screen, Style, Text, UserId,
    model::{
        game::Game,
        record::Stage,
        screen::{bold, text},
    },
    own,
};

const TITLE: &str = "Are you sure?";

pub(crate) fn are_you_sure(game: &Game, user: UserId, confirmation: Confirmation) -> Screen {
    let (record, member) = (&game.record, game.record.member(user));
    let has_team = member.is_some_and(|member| record.team(member.side).count() > 1);
    let in_lobby = record.stage == Stage::Lobby;
    let (question, answers): (&str, &[(&str, Confirmation)]) = match confirmation {
        Confirmation::Concede if has_team => (
            "Your side gives up once more than half of its players have conceded, and that cannot be undone. Only your team is told until then.",
            &[("Concede", Confirmation::Concede)],
        ),
        Confirmation::Concede => (
            "Conceding gives up for your whole side, and cannot be undone.",
            &[("Concede", Confirmation::Concede)],
        ),
        Confirmation::Claim if game.sides().count() == 1 => (
            "They will be out of the game, and the computer will play for them until someone joins.",
            &[("Go on without them", Confirmation::Claim)],
        ),
        Confirmation::Claim => (
            "Their side will lose the game, and that cannot be undone.",
            &[("Claim the game", Confirmation::Claim)],
        ),
        Confirmation::Void => (
            "The game will end with no result and show every secret, which cannot be undone.",
            &[("Void the game", Confirmation::Void)],
        ),
        Confirmation::Pause => (
            "Pausing stops all orders until a player resumes. Each clock keeps the time that it has left.",
            &[("Pause", Confirmation::Pause)],
        ),
        Confirmation::Cancel | Confirmation::Abandon if in_lobby => (
            "This closes the lobby for everyone.",
            match confirmation {
                Confirmation::Cancel => &[("Cancel the game", Confirmation::Cancel)],
                _ => &[("End the game", Confirmation::Abandon)],
            },
        ),
        Confirmation::Cancel | Confirmation::Abandon => (
            "This ends the game as a draw and shows every secret, which cannot be undone.",
            &[("End the game", Confirmation::Abandon)],
        ),
        Confirmation::Leave | Confirmation::LeaveToComputer if in_lobby => (
            "You will give up your place in this lobby.",
            &[("Leave", Confirmation::Leave)],
        ),
        Confirmation::Leave | Confirmation::LeaveToComputer if has_team => (
            "The game will go on without you, and you cannot join another side. Who takes over what you alone play?",
            &[
                ("Leave it to my team", Confirmation::Leave),
                ("Leave it to the computer", Confirmation::LeaveToComputer),
            ],
        ),
        Confirmation::Leave | Confirmation::LeaveToComputer => (
            "The computer will play for you until someone joins, and you cannot join another side. To choose your successor, use /game invite first.",
            &[("Leave", Confirmation::Leave)],
        ),
    };

    let mut text = Text::from(own(question));
    if let Some(member) = member.filter(|_| confirmation == Confirmation::Pause) {
        text.paragraph(delay_left(game, member));
    }
    let answers = answers.iter().map(|&(label, confirmation)| {
        game.id
            .button(label, Style::Danger, Act::Sure(confirmation))
    });
    let back = (!in_lobby).then(|| game.id.button("Back", Style::Plain, Act::Play));
    titled(game, TITLE, text).with(answers.chain(back))
}

/// The same for the umpire, whose button then does `act`.
pub(crate) fn sure_at_desk(game: &Game, question: &str, label: &str, act: Desk) -> Screen {
    let sure = Act::Desk(Desk::Sure(Box::new(act)));
    titled(game, TITLE, question.into()).with([
        game.id.button(label, Style::Danger, sure),
        game.id.button("Back", Style::Plain, Act::Play),
    ])
}

pub(crate) fn sure_of_ruling(game: &Game, act: Desk) -> Screen {
    let question = "That ruling ends the game, which shows every secret and cannot be undone.";
    sure_at_desk(game, question, "Make the ruling", act)
}

pub(crate) fn before_discarding(id: GameId) -> Screen {
    let question = format!(
        "{id} is damaged. Whoever runs this bot may have a sound copy. Deleting it frees its players, and cannot be undone."
    );
    let screen = Screen {
        title: "Are you sure?".to_owned(),
        ..Screen::saying(question)
    };
    screen.with([id.button("Delete it", Style::Danger, Act::Discard)])
}

/// The id of the button that confirms it. It forgets whoever taps it.
pub const FORGET_ME: &str = "!forget";

/// Asks whether a user is sure. Its button's tap is for `Umpire::forget`.
pub fn before_forgetting() -> Screen {
    let mut text = text![
        "In every server, I will give your seats to your team or the computer, take you out of campaigns, and delete your settings, warbands and uploads. In games and campaigns, your name becomes ",
        bold(Person::anonymous().name),
        ". ",
        bold("It cannot be undone.")
    ];
    text.paragraph(text![
        "Save what you want first, with ",
        own("/warband export"),
        ", ",
        own("/scenario export"),
        " and ",
        own("/game report"),
        ". Messages that are already in Discord stay there. ",
        own("/privacy"),
        " has the details."
    ]);
    let screen = Screen {
        title: "Are you sure?".to_owned(),
        ..Screen::saying(text)
    };
    screen.with([Button {
        label: "Forget me".to_owned(),
        id: FORGET_ME.to_owned(),
        style: Style::Danger,
    }])
}
