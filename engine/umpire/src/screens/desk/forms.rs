//! The forms of the desk.

use sandtable_core::{Refusal, prose};

use super::{back_to_desk, button};
use crate::{
    Desk, DeskForm, Field, Form, Screen, Style,
    model::{
        desk::{LETTER_LIMIT, Letter, REASON_LIMIT},
        game::Game,
    },
    screens::titled,
};

/// The most that a chat's form takes in one box.
const BOX_LIMIT: usize = 4000;
const NAME_LIMIT: usize = 60;

fn field(label: &str, hint: impl Into<String>, limit: usize) -> Field {
    Field {
        label: label.to_owned(),
        hint: hint.into(),
        text: String::new(),
        limit,
        is_optional: true,
    }
}

fn required(field: Field) -> Field {
    Field {
        is_optional: false,
        ..field
    }
}

fn holding(text: impl ToString, field: Field) -> Field {
    let text = text.to_string();
    Field { text, ..field }
}

/// "all, Heth, Union or Confederacy".
fn parties(game: &Game) -> String {
    let parties = game.parties_among(game.lineup().all_seats());
    let names = parties.map(|party| game.party_name(party));
    prose::list(std::iter::once("all").chain(names), "or")
}

/// A form, with these entries in place of what its first boxes would hold.
pub(crate) fn desk_form(
    game: &Game,
    form: DeskForm,
    entries: &[String],
) -> Result<Screen, Refusal> {
    let (title, mut fields) = match form {
        DeskForm::Rulings => {
            let verbs = game.rules.rulings().iter();
            let verbs = verbs.filter_map(|(example, _)| example.split(' ').next());
            let common = ["move … to …", "wound … by …", "remove"].into_iter();
            let hint = prose::join(common.chain(verbs), ", ");
            let fields = vec![
                required(field("Rulings, one to a line", hint, BOX_LIMIT / 2)),
                field(
                    "Reason",
                    "It is logged, and listed when the game ends.",
                    REASON_LIMIT,
                ),
                field("Tell the reason now to", parties(game), NAME_LIMIT),
            ];
            ("Rulings".to_owned(), fields)
        }
        DeskForm::Whisper => {
            let to = holding("all", field("To", parties(game), NAME_LIMIT));
            let words = field("Words", "The channel is not told.", LETTER_LIMIT);
            ("A whisper".to_owned(), vec![required(to), required(words)])
        }
        DeskForm::Fight(number) => {
            let (fight, mut fields) = (game.fight(number)?, Vec::new());
            for entry in fight.form {
                fields.push(holding(
                    entry.text,
                    field(entry.label, entry.hint, BOX_LIMIT),
                ));
            }
            (format!("Fight {number}. {}", fight.title), fields)
        }
        DeskForm::Letter(number) => (
            format!("Letter {number}"),
            letter(game, game.letter(number)?),
        ),
    };
    for (field, entry) in fields.iter_mut().zip(entries) {
        field.text.clone_from(entry);
    }
    for field in &mut fields {
        field.text = prose::clip(&field.text, field.limit);
    }

    let write = button(game, "Write", Style::Main, Desk::Form(form, Vec::new()));
    let screen = titled(game, &title, "Press Write to open the form.".into());
    Ok(Screen {
        form: Some(Form { title, fields }),
        ..screen.with([write, back_to_desk(game)])
    })
}

fn letter(game: &Game, letter: &Letter) -> Vec<Field> {
    let Some(reader) = letter.taken_by.or(letter.addressee()) else {
        return vec![required(field("Your answer", &letter.text, LETTER_LIMIT))];
    };
    let when = match letter.due.zip(game.truth.courier_turn()) {
        Some((due, turn)) => {
            let label = format!("Arrives in turn ({turn} is now)");
            holding(due, field(&label, "", 3))
        }
        None => holding(0, field("Arrives in so many minutes", "", 5)),
    };
    let seats = game.lineup().all_seats();
    let enemies = game
        .parties_among(seats)
        .filter(|it| it.side != letter.from);
    let enemies = prose::list(enemies.map(|it| game.party_name(it)), "or");
    let to = field("Goes to (name an enemy to capture it)", enemies, NAME_LIMIT);
    vec![
        holding(&letter.text, field("Its words", "", LETTER_LIMIT)),
        when,
        holding(game.party_name(reader), to),
    ]
}

/// The refusal of a form, with the way back to what was written in it.
pub(crate) fn mend(game: &Game, refusal: Refusal, form: DeskForm, entries: Vec<String>) -> Screen {
    let again = button(game, "Mend it…", Style::Main, Desk::Draft(form, entries));
    Screen::from(refusal).with([again])
}
