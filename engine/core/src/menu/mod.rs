//! The next choices of an order that is being built by taps.

mod pages;

pub use pages::{decode, draft, encode, open};

use crate::{
    Point,
    scene::{At, Mark},
};

/// The longest label, which leaves room on a button for a letter and the odds.
pub const LABEL_LIMIT: usize = 56;
pub const PROMPT_LIMIT: usize = 900;

/// One screen of buttons. The umpire pages long ones and adds Back, Undo and Concede.
///
/// `P` is a ruleset's type of page, which [`open`] writes as a draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu<O, P = String> {
    /// What is being asked, and whatever a newcomer needs in order to answer.
    pub prompt: String,
    /// The likeliest first.
    pub choices: Vec<Choice<O, P>>,
    /// The draft that Back returns to. The empty draft is the first menu.
    pub back: String,
    /// Drawn on the board while choosing.
    pub marks: Vec<Mark>,
    /// If not empty, the picture is cropped to these places and those of the choices on show.
    pub focus: Vec<At>,
    /// In a point picker, the points of its first choices.
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice<O, P = String> {
    pub label: String,
    pub action: Action<O, P>,
    pub tone: Tone,
    /// Where the choice is on the board. It gets a letter there and on its button.
    pub spot: Option<At>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action<O, P = String> {
    /// Gives this order, which `check` accepts.
    Order(O),
    /// Opens another page. As a draft, that is a short text with no `;` in it.
    Draft(P),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// An attack, or the thing that most players will want.
    Main,
    /// Pass, End turn or Ready. It stays in sight on every page.
    Finish,
}

impl<O, P> Menu<O, P> {
    pub fn new(prompt: impl Into<String>, choices: Vec<Choice<O, P>>) -> Self {
        Menu {
            prompt: prompt.into(),
            choices,
            back: String::new(),
            marks: Vec::new(),
            focus: Vec::new(),
            points: Vec::new(),
        }
    }

    /// The same menu with its orders in another form.
    pub fn map<N>(self, order: impl FnMut(O) -> N) -> Menu<N, P> {
        self.convert(order, |page| page)
    }

    fn convert<N, Q>(self, mut order: impl FnMut(O) -> N, page: impl Fn(P) -> Q) -> Menu<N, Q> {
        let choices = self.choices.into_iter().map(|choice| Choice {
            label: choice.label,
            action: match choice.action {
                Action::Order(own) => Action::Order(order(own)),
                Action::Draft(own) => Action::Draft(page(own)),
            },
            tone: choice.tone,
            spot: choice.spot,
        });
        Menu {
            prompt: self.prompt,
            choices: choices.collect(),
            back: self.back,
            marks: self.marks,
            focus: self.focus,
            points: self.points,
        }
    }
}

impl<O> Choice<O> {
    pub fn draft(label: impl Into<String>, draft: impl Into<String>) -> Choice<O> {
        Choice::page(label, draft.into())
    }
}

impl<O, P> Choice<O, P> {
    pub fn order(label: impl Into<String>, order: O) -> Self {
        Choice {
            label: label.into(),
            action: Action::Order(order),
            tone: Tone::Plain,
            spot: None,
        }
    }

    pub fn page(label: impl Into<String>, page: P) -> Self {
        Choice {
            label: label.into(),
            action: Action::Draft(page),
            tone: Tone::Plain,
            spot: None,
        }
    }

    pub fn main(self) -> Self {
        Choice {
            tone: Tone::Main,
            ..self
        }
    }

    pub fn finish(self) -> Self {
        Choice {
            tone: Tone::Finish,
            ..self
        }
    }

    pub fn at(self, spot: impl Into<At>) -> Self {
        Choice {
            spot: Some(spot.into()),
            ..self
        }
    }
}
