//! A server's uploads, and what can be done with them.

use std::fmt;

use crate::{Button, File, FileKind, Person, Style};

/// A kind of file. Its number is stored, and it is displayed as the name of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Scenario = 0,
    Campaign = 1,
}

impl fmt::Display for Genre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind().name())
    }
}

impl Genre {
    pub(crate) fn kind(self) -> FileKind {
        match self {
            Genre::Scenario => FileKind::Scenario,
            Genre::Campaign => FileKind::Campaign,
        }
    }
}

/// Something done with the files of one genre. A name is an id or a title, as typed.
#[derive(Clone, Debug)]
pub enum ShelfAct {
    /// Adds a file, or replaces the caller's own of the same title.
    Upload {
        file: File,
        /// Whether others may export it, and open games of it.
        shared: bool,
    },
    /// A page of the list, 0 being the first.
    List(u16),
    Show(String),
    Export(String),
    Delete(String),
    /// Deletes the upload with this id, having asked again.
    Destroy(String),
}

impl ShelfAct {
    pub(crate) fn destroy_button(genre: Genre, id: &str) -> Button {
        Button {
            label: "Delete it".to_owned(),
            id: format!("!delete {genre} {id}"),
            style: Style::Danger,
        }
    }

    pub(crate) fn of_control(control: &str) -> Option<(Genre, ShelfAct)> {
        let (name, id) = control.strip_prefix("!delete ")?.split_once(' ')?;
        let mut genres = [Genre::Scenario, Genre::Campaign].into_iter();
        let genre = genres.find(|genre| genre.to_string() == name)?;
        Some((genre, ShelfAct::Destroy(id.to_owned())))
    }
}

/// An upload, without its text.
#[derive(Clone, Debug)]
pub(crate) struct Upload {
    pub id: String,
    pub title: String,
    pub ruleset: String,
    pub author: Person,
    pub shared: bool,
}
