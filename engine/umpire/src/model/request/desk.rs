//! What an umpire can ask for.

use sandtable_core::Ruling;
use serde::{Deserialize, Serialize};

use crate::Person;

/// What only a game's umpire may do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Desk {
    /// Missing orders, fights, letters and held reports.
    Inbox,
    /// The truth, or exactly what a seat or "spectators" see.
    See(Option<String>),
    /// A page of the numbered steps, 0 being the latest.
    Log(u16),
    Rule(Ruling),
    /// Ends the game. With no winner it is a draw.
    End {
        winner: Option<String>,
    },
    Rewind {
        step: u32,
    },
    /// Gives a seat, or every seat that is due, more time.
    Extend {
        seat: Option<String>,
        minutes: u32,
    },
    /// Enters typed orders for a seat.
    Order {
        seat: String,
        orders: String,
    },
    HandOver(Person),
    /// To a side, a commander or "all".
    Whisper {
        side: String,
        text: String,
    },
    /// Answers the question with this number in the inbox.
    Answer {
        letter: u32,
        text: String,
    },
    /// Lets a dispatch through, in other words if `text` is given, after so many minutes.
    Deliver {
        letter: u32,
        text: Option<String>,
        minutes: u32,
    },
    /// Loses a dispatch, or drops a question.
    Lose {
        letter: u32,
    },
    /// Whether rulings and each phase's reports wait for the umpire.
    Hold(bool),
    /// A page of the held reports, in numbered lines, with who will be told each. 0 is the first.
    Preview(u16),
    /// Rewords a held line, or with no text strikes it out.
    Amend {
        line: u16,
        text: Option<String>,
    },
    Publish,
    /// The answer to "Are you sure?", which is asked before whatever cannot be undone.
    Sure(Box<Desk>),
    /// A page of the inbox, 0 being the first.
    Page(u16),
    /// A page of all that is known of a fight.
    Fight(u32, u16),
    /// Settles a fight, or every one, as the rules propose.
    Accept(Option<u32>),
    /// Publishes, unless the game has gone past this step since the button was made.
    Release(u32),
    /// A seat's panel as it would be if the reports were published now.
    Outgoing(String),
    /// Makes any ruling, and shows a page of those that would change what this seat believes.
    Sightings(String, u16, Option<Ruling>),
    /// Does what a form's entries say. With none, it opens the form.
    Form(DeskForm, Vec<String>),
    /// Opens a form with these entries in it.
    Draft(DeskForm, Vec<String>),
    /// Offers someone a place at the desk.
    Share(Person),
    /// Leaves the desk to the other umpires.
    StepDown,
}

/// The forms of the desk, and the entries of each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DeskForm {
    /// Rulings, their reason, and whom to tell it.
    Rulings,
    /// To whom, and what.
    Whisper,
    /// Those that the rules give it.
    Fight(u32),
    /// A question's answer. For a dispatch: its words, when it arrives and who gets it, each of
    /// which stays as it is if it is blank.
    Letter(u32),
}
