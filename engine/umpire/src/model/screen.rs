//! What the umpire shows, in a form that a chat or a terminal can present.

use std::fmt;

use sandtable_core::{Refusal, Scene, prose, scene::Ink};
use serde::{Deserialize, Serialize};

use crate::{Act, ChannelId, Exhibit, GameId, Person, RoleId};

/// The most characters of text that the umpire puts on a screen, before any escaping.
pub const TEXT_LIMIT: usize = 3400;
pub const ROW_LIMIT: usize = 5;
pub const ID_LIMIT: usize = 100;

/// One message. It has at most five rows of controls, counting its list as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    /// Plain text, which may be empty.
    pub title: String,
    pub text: Text,
    /// Small plain text at the foot, which may be empty.
    pub footer: String,
    pub accent: Ink,
    pub picture: Option<Scene>,
    /// What is shown beneath the text, each with a picture of its own. There are at most three.
    #[serde(skip)]
    pub posters: Vec<Poster>,
    /// The reader wants the picture as text.
    pub text_only: bool,
    pub list: Option<List>,
    /// At most five buttons each. No two have the same id.
    pub rows: Vec<Vec<Button>>,
    pub files: Vec<File>,
    /// What is slow to draw. It is made afresh for each showing, and never stored.
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
    /// Opens in place of this screen where it can. What is written in it is sent as the first
    /// button's [`Request::Control`](crate::Request::Control), which with nothing opens it again.
    #[serde(skip)]
    pub form: Option<Form>,
    /// Nothing was done, so this must not replace the panel that was tapped.
    pub refused: bool,
}

/// A picture with a title and a few lines, all in plain text. The lines must do without the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Poster {
    pub title: String,
    pub text: String,
    pub picture: Option<Scene>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    /// Plain text of at most 80 characters.
    pub label: String,
    pub id: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Plain,
    Main,
    /// Start, Pass, End turn, Ready.
    Go,
    Danger,
}

/// Boxes to write in. All of it is plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub title: String,
    /// From 1 to 5.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub label: String,
    /// Shown while it is empty.
    pub hint: String,
    /// What it holds to begin with.
    pub text: String,
    /// The most characters that it takes.
    pub limit: usize,
    pub is_optional: bool,
}

/// Entries of which any number can be picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct List {
    pub id: String,
    pub placeholder: String,
    /// From 1 to 25.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub value: String,
    pub label: String,
    pub about: String,
    pub picked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Words with a little formatting. Only [`Span::Markdown`] may be interpreted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    /// It may hold line breaks.
    Plain(String),
    /// Plain words with nothing of a user's in them, so the commands that they name can be links.
    Own(String),
    Bold(String),
    /// Something to type, on one line.
    Code(String),
    /// Several lines in a fixed width.
    Block(String),
    /// The project's own pages of rules, which may hold tables.
    Markdown(String),
    /// Names a user without notifying them.
    Person(Person),
    /// A link to a channel or thread.
    Channel(ChannelId),
    /// Names a role without notifying it.
    Role(RoleId),
    /// A moment, in Unix seconds, to be shown relative to now.
    Time(i64),
}

impl From<&str> for Span {
    fn from(text: &str) -> Span {
        Span::Plain(text.to_owned())
    }
}

impl From<String> for Span {
    fn from(text: String) -> Span {
        Span::Plain(text)
    }
}

impl From<&Person> for Span {
    fn from(person: &Person) -> Span {
        Span::Person(person.clone())
    }
}

impl<T: Into<Span>> From<T> for Text {
    fn from(span: T) -> Text {
        Text(vec![span.into()])
    }
}

/// Builds a [`Text`] from spans, strings and people.
macro_rules! text {
    ($($span:expr),* $(,)?) => {
        $crate::model::screen::Text(vec![$($crate::model::screen::Span::from($span)),*])
    };
}
pub(crate) use text;

pub fn own(words: &'static str) -> Span {
    Span::Own(words.to_owned())
}

pub(crate) fn bold(text: impl Into<String>) -> Span {
    Span::Bold(text.into())
}

pub(crate) fn code(text: impl Into<String>) -> Span {
    Span::Code(text.into())
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Continues the last line.
    pub fn push(&mut self, more: impl Into<Text>) {
        self.0.extend(more.into().0);
    }

    pub fn line(&mut self, line: impl Into<Text>) {
        self.after("\n", line.into());
    }

    pub fn paragraph(&mut self, paragraph: impl Into<Text>) {
        self.after("\n\n", paragraph.into());
    }

    pub(crate) fn after(&mut self, gap: &str, more: Text) {
        if !self.is_empty() && !more.is_empty() {
            self.0.push(gap.into());
        }
        self.0.extend(more.0);
    }

    pub(crate) fn joined(parts: impl IntoIterator<Item = impl Into<Text>>, gap: &str) -> Text {
        let mut all = Text::default();
        parts
            .into_iter()
            .for_each(|part| all.after(gap, part.into()));
        all
    }

    /// Words that were made from a format string, with the parts of it that name commands marked as
    /// our own. A part that occurs twice has been copied by a user, and neither is marked.
    pub(crate) fn worded(template: &'static str, words: &str) -> Text {
        let (mut text, mut rest) = (Text::default(), words);
        for part in template.split(['{', '}']).step_by(2) {
            if part.contains('/')
                && words.find(part) == words.rfind(part)
                && let Some((before, after)) = rest.split_once(part)
            {
                text.push(text![before, own(part)]);
                rest = after;
            }
        }
        text.push(rest);
        text
    }

    pub(crate) fn width(&self) -> usize {
        prose::width(&self.to_string())
    }
}

/// The words alone.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Plain(text)
            | Span::Own(text)
            | Span::Bold(text)
            | Span::Code(text)
            | Span::Block(text)
            | Span::Markdown(text) => f.write_str(text),
            Span::Person(person) => f.write_str(&person.name),
            Span::Channel(channel) => write!(f, "#{}", channel.0),
            Span::Role(role) => write!(f, "@{}", role.0),
            Span::Time(seconds) => write!(
                f,
                "{}",
                jiff::Timestamp::from_second(*seconds).unwrap_or_default()
            ),
        })
    }
}

impl Screen {
    pub fn saying(text: impl Into<Text>) -> Screen {
        Screen {
            text: text.into(),
            ..Screen::default()
        }
    }

    pub fn refusing(text: impl Into<Text>) -> Screen {
        Screen {
            refused: true,
            accent: Ink::Harm,
            ..Screen::saying(text)
        }
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.rows.iter().flatten()
    }

    /// Adds buttons beneath the others, five to a row.
    pub(crate) fn with(mut self, buttons: impl IntoIterator<Item = Button>) -> Screen {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows
            .extend(buttons.chunks(ROW_LIMIT).map(<[Button]>::to_vec));
        self
    }
}

impl From<Refusal> for Screen {
    fn from(refusal: Refusal) -> Screen {
        Screen::refusing(Text::worded(refusal.template, &refusal.to_string()))
    }
}

impl GameId {
    /// The id of a control that does this in this game.
    pub(crate) fn control(self, act: &Act) -> String {
        format!(
            "{self}{}",
            serde_json::to_string(act).expect("an act is plain data")
        )
    }

    pub(crate) fn button(self, label: impl AsRef<str>, style: Style, act: Act) -> Button {
        Button {
            label: prose::clip(label.as_ref(), 80),
            id: self.control(&act),
            style,
        }
    }
}

/// The game and act of a control's id.
pub(crate) fn read_control(id: &str) -> Option<(GameId, Act)> {
    let (game, act) = id.split_at_checked(GameId::LENGTH)?;
    Some((game.parse().ok()?, serde_json::from_str(act).ok()?))
}

/// A user's words with single spaces, and nothing that would turn the text after them around.
pub(crate) fn one_line(typed: &str) -> String {
    let is_unseen =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    prose::join(typed.replace(is_unseen, " ").split_whitespace(), " ")
}
