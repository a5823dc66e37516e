//! A server's uploads, and what can be done with them.

use std::fmt;

use crate::{Button, File, FileKind, Person, Style};

/// A kind of file. Its number is stored, and it is displayed as the name of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UploadKind {
    Scenario = 0,
    Campaign = 1,
}

impl fmt::Display for UploadKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file_kind().name())
    }
}

impl UploadKind {
    pub(crate) fn file_kind(self) -> FileKind {
        match self {
            UploadKind::Scenario => FileKind::Scenario,
            UploadKind::Campaign => FileKind::Campaign,
        }
    }
}

/// Something done with the files of one kind. A name is an id or a title, as typed.
#[derive(Clone, Debug)]
pub enum UploadAct {
    /// Adds a file, or replaces the caller's own of the same title.
    Upload {
        file: File,
        /// What lies under its map.
        image: Option<File>,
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

impl UploadAct {
    pub(crate) fn destroy_button(kind: UploadKind, id: &str) -> Button {
        Button {
            label: "Delete it".to_owned(),
            id: format!("!delete {kind} {id}"),
            style: Style::Danger,
        }
    }

    pub(crate) fn of_control(control: &str) -> Option<(UploadKind, UploadAct)> {
        let (name, id) = control.strip_prefix("!delete ")?.split_once(' ')?;
        let mut kinds = [UploadKind::Scenario, UploadKind::Campaign].into_iter();
        let kind = kinds.find(|kind| kind.to_string() == name)?;
        Some((kind, UploadAct::Destroy(id.to_owned())))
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
