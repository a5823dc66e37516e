//! Asking for other people's agreement, and telling them of delay.

use sandtable_core::{Seat, Seats, prose};

use super::{about, public_names, table::public_places};
use crate::{
    Act, Button, Motion, Person, Screen, Style, Text,
    model::{
        clock::duration,
        consent::Proposal,
        game::Game,
        record::{Member, Stage},
        screen::{bold, text},
    },
};

/// The question for those who must agree to what someone has proposed.
pub(crate) fn proposal(game: &Game, by: &Person, proposal: &Proposal) -> Screen {
    let (record, motion) = (&game.record, proposal.motion);
    let nominee = proposal.nominee.as_ref().unwrap_or(by);
    let name = prose::clip(&nominee.name, 32);
    let answers = |text: Text, yes: &str, no: &str| {
        about(game, text).with([
            game.id.button(yes, Style::Go, Act::Agree(motion)),
            game.id.button(no, Style::Danger, Act::Decline(motion)),
        ])
    };
    let turn_away = format!("Turn {name} away");

    match motion {
        Motion::Join(_, side) => answers(
            text![
                nominee,
                " asks to play for ",
                bold(game.side_name(side)),
                ", and would share that side's secrets."
            ],
            &format!("Let {name} in"),
            &turn_away,
        ),
        Motion::Umpire(_) if record.stage == Stage::Lobby => answers(
            text![
                nominee,
                " asks to be the umpire, who sees everything and can overrule anything. ",
                &record.opener,
                " decides."
            ],
            &format!("Let {name} umpire"),
            &turn_away,
        ),
        Motion::Umpire(_) => {
            let mut text = text![by, " offers the umpire's desk to ", nominee, ". "];
            text.push(if record.is_umpire(by.id) {
                "Accepting turns on its DMs."
            } else {
                "An umpire sees everything, so they and a player of each side must accept."
            });
            answers(text, "Accept", "Decline")
        }
        Motion::Assist(_) if record.stage == Stage::Lobby => answers(
            text![
                nominee,
                " asks to share the umpire's desk, and would see everything. Its umpire and ",
                &record.opener,
                " decide."
            ],
            &format!("Let {name} umpire"),
            &turn_away,
        ),
        Motion::Assist(_) => answers(
            text![
                by,
                " invites ",
                nominee,
                " to share the umpire's desk. Accepting turns on its DMs."
            ],
            "Accept",
            "Decline",
        ),
        Motion::Replace(leaver) => {
            let leaver = record.member(leaver).map_or(by, |member| &member.person);
            let text = text![
                leaver,
                " has been taken out of the campaign, but plays out this battle unless a player of that side agrees."
            ];
            match proposal.nominee {
                Some(_) => answers(text, &format!("Let {name} take over"), "Play it out"),
                None => answers(text, "Give up the seat", "Play it out"),
            }
        }
        Motion::Concede(_) => about(game, wavering(game, proposal)).with([
            game.id.button("Play", Style::Main, Act::Play),
            game.id.button("Concede", Style::Danger, Act::Concede),
        ]),
        Motion::Pace(pace) => answers(
            text![
                by,
                " would like to play ",
                bold(pace.to_string()),
                ". It happens once every player agrees."
            ],
            "Agree",
            "Decline",
        ),
        Motion::Void => answers(
            text![
                by,
                " would like to void the game, since it was restored from a copy. It ends with no result once a player of each side agrees."
            ],
            "Agree",
            "Decline",
        ),
        Motion::Draw => about(game, text![by, " offers a draw. Playing on declines it."]).with([
            game.id
                .button("Agree to a draw", Style::Danger, Act::Agree(motion)),
            game.id
                .button("Play on", Style::Plain, Act::Decline(motion)),
        ]),
        Motion::Delay(public) => claim(game, game.seats_behind(public).first().unwrap_or(public)),
    }
}

pub(crate) fn declined(by: &Person, proposal: &Proposal) -> Text {
    match (proposal.motion, &proposal.nominee) {
        (Motion::Pace(pace), _) => text![by, format!(" would rather not play {pace}.")],
        (Motion::Draw, _) => text![by, " would rather play on than draw."],
        (Motion::Replace(_), _) => text![by, " keeps the seat as it is for this battle."],
        (_, Some(nominee)) if nominee.id != by.id => text![by, " has said no to ", nominee, "."],
        _ => text![by, " has declined."],
    }
}

/// Who on a side would give up. It is for that side's eyes only.
pub(super) fn wavering(game: &Game, proposal: &Proposal) -> Text {
    let voters = (proposal.agreed.iter()).filter_map(|&user| game.record.member(user));
    let mut text = Text::joined(voters.map(|member| &member.person), ", ");
    text.push(" would concede. It takes more than half of your side, and the enemy is not told until then.");
    text
}

/// What a member has left of their allowance of delay, if there is anyone to keep waiting.
pub(crate) fn delay_left(game: &Game, member: &Member) -> Text {
    let left = member.seats.iter().filter_map(|it| game.delay_left(it));
    let Some(left) = left.min() else {
        return Text::default();
    };
    let remedy = match game.sides().count() {
        1 => "go on without them",
        _ => "claim the game",
    };
    text![
        &member.person,
        format!(
            " has {} left for delay that the others have not agreed to. After that, the others can {remedy}.",
            duration(left)
        )
    ]
}

pub(super) fn claim_button(game: &Game) -> Button {
    let label = match game.sides().count() {
        1 => "Go on without them",
        _ => "Claim the game",
    };
    game.id.button(label, Style::Danger, Act::Claim)
}

/// The news that a seat has spent its allowance of delay.
pub(crate) fn claim(game: &Game, seat: Seat) -> Screen {
    let mut text = public_places(game, seat.into());
    text.push(" has held the game up for the whole allowance of delay. The others can act on that, or wait, which gives a fresh allowance.");
    let wait = Act::Agree(Motion::Delay(game.public_seat(seat)));
    about(game, text).with([
        game.id.button("Wait for them", Style::Plain, wait),
        claim_button(game),
    ])
}

pub(crate) fn delay_agreed(game: &Game, seats: Seats) -> Text {
    let names = public_names(game, seats);
    text!["The others have agreed to wait for ", bold(names), "."]
}
