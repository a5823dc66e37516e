//! Who commands what in a team, and what team-mates say to each other.

use sandtable_core::{
    Scene, Seat, Sighting, prose,
    scene::{Ink, Look, Mark},
};

use super::{about, framing, titled};
use crate::{
    Act, Button, Entry, Field, Form, List, Screen, Style, TeamAct, Text,
    model::{
        game::Game,
        record::Member,
        screen::{bold, text},
        team::{MESSAGE_LIMIT, TeamMessage},
    },
};

/// The most entries of a list.
const ENTRIES: usize = 25;
/// The most characters of one player's pieces.
const NAMES_LIMIT: usize = 350;

/// A seat's players, each with a letter of their name that no earlier one has, or else a number.
pub(super) fn initials(game: &Game, seat: Seat) -> Vec<(&Member, char)> {
    let mut players: Vec<(&Member, char)> = Vec::new();
    for member in game.record.holders(seat) {
        let letters = member.person.name.chars().filter(char::is_ascii_alphabetic);
        let mut signs = letters.map(|it| it.to_ascii_uppercase()).chain('1'..='9');
        let sign = signs.find(|&sign| players.iter().all(|&(_, taken)| taken != sign));
        players.push((member, sign.unwrap_or('?')));
    }
    players
}

/// Puts each player's initial on their counters.
pub(super) fn show_commands(scene: &mut Scene, game: &Game, viewer: &Member, seat: Seat) {
    let players = initials(game, seat);
    let boards = scene.boards.iter_mut().take(usize::from(players.len() > 1));
    for counter in boards.flat_map(|board| &mut board.counters) {
        let commands =
            |(member, _): &&(&Member, char)| member.command(seat).pieces.contains(&counter.tag);
        let look = players
            .iter()
            .find(commands)
            .map(|&(member, by)| Look::Commanded {
                by,
                is_viewer: member.person.id == viewer.person.id,
            });
        counter.states.extend(look);
    }
}

impl TeamMessage {
    pub(super) fn words(&self, limit: usize) -> Text {
        let mark = self.mark.as_ref();
        let mut words = text![&self.from];
        words.push(mark.map_or(String::new(), |(_, name)| format!(" points to {name}")));
        words.push(match self.text.as_str() {
            "" => ".".to_owned(),
            said => format!(": {}", prose::clip(said, limit)),
        });
        words
    }

    /// Rings its place for a reader who sees the same board as its sender.
    pub(super) fn draw(&self, scene: &mut Scene, game: &Game, reader: &Member) -> bool {
        let sender = game.record.member(self.from.id);
        let shares = sender.is_some_and(|it| it.seats.meets(reader.seats));
        let mark = self.mark.as_ref().filter(|_| shares);
        let Some((board, &(at, _))) = scene.boards.first_mut().zip(mark) else {
            return false;
        };
        let ring = |radius| Mark::Ring {
            at,
            radius,
            ink: Ink::Choice,
        };
        board.marks.extend([0.9, 1.4].map(ring));
        true
    }
}

pub(super) fn tell_button(game: &Game, label: &str) -> Button {
    let (text, mark) = Default::default();
    let act = Act::Team(TeamAct::Tell { text, mark });
    game.id.button(label, Style::Plain, act)
}

/// A message as it comes by DM.
pub(crate) fn team_message(game: &Game, reader: &Member, message: &TeamMessage) -> Screen {
    let mut scene = game.seen_by(game.viewer_for(reader.person.id)).scene();
    let is_drawn = message.draw(&mut scene, game, reader);
    let picture = (message.mark.as_ref().filter(|_| is_drawn)).map(|&(at, _)| {
        framing::seen_by(&mut scene, Some(reader.side));
        framing::close_up(&mut scene, at, Vec::new());
        scene
    });
    let screen = Screen {
        picture,
        ..titled(game, "From your team", message.words(MESSAGE_LIMIT))
    };
    screen.with([
        tell_button(game, "Reply"),
        game.id.button("Play", Style::Main, Act::Play),
    ])
}

/// The form for a message.
pub(crate) fn tell_team(game: &Game) -> Screen {
    let field = |label: &str, hint: &str, limit| Field {
        label: label.to_owned(),
        hint: hint.to_owned(),
        text: String::new(),
        limit,
        is_optional: true,
    };
    let hint = "Only your team-mates see it.";
    let fields = vec![
        field("Your words", hint, MESSAGE_LIMIT),
        field(
            "A piece or place to mark",
            "A name, a tag or a cell such as K12",
            60,
        ),
    ];
    let back = game.id.button("Back", Style::Plain, Act::Play);
    let title = game.name();
    Screen {
        form: Some(Form { title, fields }),
        ..titled(game, "Tell team", hint.into()).with([tell_button(game, "Write"), back])
    }
}

pub(crate) struct TeamPage<'a> {
    game: &'a Game,
    member: &'a Member,
    seat: Seat,
}

impl<'a> TeamPage<'a> {
    pub fn of(game: &'a Game, member: &'a Member, seat: Seat) -> TeamPage<'a> {
        TeamPage { game, member, seat }
    }

    fn button(&self, label: impl AsRef<str>, act: TeamAct) -> Button {
        self.game.id.button(label, Style::Plain, Act::Team(act))
    }

    fn picture(&self) -> Option<Scene> {
        let mut scene = self.game.seen_by(self.member.viewer(self.seat)).scene();
        framing::seen_by(&mut scene, Some(self.member.side));
        show_commands(&mut scene, self.game, self.member, self.seat);
        Some(scene)
    }

    pub fn screen(&self) -> Screen {
        let (game, seat) = (self.game, self.seat);
        let mut pieces = game.pieces_to_deal(seat);
        let names = |pieces: Vec<Sighting>| {
            let names = prose::join(pieces.iter().map(|piece| &piece.name), ", ");
            prose::clip(&names, NAMES_LIMIT)
        };
        let (mut text, are_dealt) = (Text::default(), !pieces.is_empty());
        for (member, initial) in initials(game, seat) {
            let tags = &member.command(seat).pieces;
            let own = names(pieces.extract_if(.., |it| tags.contains(&it.tag)).collect());
            text.line(match (are_dealt, own.is_empty()) {
                (false, _) => text![&member.person],
                (true, true) => text![&member.person, " has no pieces."],
                (true, false) => text![bold(initial), " ", &member.person, format!(": {own}.")],
            });
        }
        if !pieces.is_empty() {
            text.line(format!("Anyone may order {}.", names(pieces)));
        }
        text.paragraph("You all choose at the same time, and the turn ends once everyone is ready. An order that would cut a team-mate short, or spend their share, waits for them.");
        let messages = self.member.messages.iter();
        text.paragraph(Text::joined(
            messages.map(|it| it.words(MESSAGE_LIMIT)),
            "\n",
        ));

        let can_give = !game.pieces_to_hand_over(self.member, seat).is_empty();
        let give = |mate: &Member| {
            let label = format!("Hand pieces to {}", prose::clip(&mate.person.name, 23));
            self.button(label, TeamAct::Give(seat, mate.person.id, Vec::new()))
        };
        let share = self.button("Take a share", TeamAct::TakeShare(seat));
        let back = game
            .id
            .button("Back", Style::Main, Act::Menu(seat, String::new(), 0));
        let screen = Screen {
            picture: self.picture(),
            ..titled(game, "Your team", text)
        };
        screen
            .with(game.mates(self.member, seat).filter(|_| can_give).map(give))
            .with((!game.has_share(self.member, seat)).then_some(share))
            .with([tell_button(game, "Tell team"), back])
    }

    /// A list of the pieces that can be handed to a team-mate.
    pub fn offer(&self, mate: &Member, pieces: &[Sighting]) -> Screen {
        let entry = |piece: &Sighting| Entry {
            value: piece.tag.clone(),
            label: piece.label(),
            about: String::new(),
            picked: false,
        };
        let give = Act::Team(TeamAct::Give(self.seat, mate.person.id, Vec::new()));
        let list = (!pieces.is_empty()).then(|| List {
            id: self.game.id.control(&give),
            placeholder: "Pick pieces".to_owned(),
            entries: pieces.iter().take(ENTRIES).map(entry).collect(),
        });
        let screen = Screen {
            list,
            picture: self.picture(),
            ..about(
                self.game,
                text!["Which pieces does ", &mate.person, " take over?"],
            )
        };
        screen.with([self.button("Back", TeamAct::Show(Some(self.seat)))])
    }
}
