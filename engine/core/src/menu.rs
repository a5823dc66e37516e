//! The next choices of an order that is being built by taps.

use crate::scene::{At, Mark};

/// The longest label, which leaves room on a button for a letter and the odds.
pub const LABEL_LIMIT: usize = 56;

/// One screen of buttons. The umpire pages long ones and adds Back, Undo and Concede.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu<O> {
    /// What is being asked, and whatever a newcomer needs in order to answer.
    pub prompt: String,
    /// The likeliest first.
    pub choices: Vec<Choice<O>>,
    /// The draft that Back returns to. The empty draft is the first menu.
    pub back: String,
    /// Drawn on the board while choosing.
    pub marks: Vec<Mark>,
    /// If not empty, the picture is cropped to these places and those of the choices on show.
    pub focus: Vec<At>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice<O> {
    pub label: String,
    pub action: Action<O>,
    pub tone: Tone,
    /// Where the choice is on the board. It gets a letter there and on its button.
    pub spot: Option<At>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action<O> {
    /// Gives this order, which `check` accepts.
    Order(O),
    /// Opens the menu for this draft: a short text of the ruleset's own, with no `;` in it.
    Draft(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// An attack, or the thing that most players will want.
    Main,
    /// Pass, End turn or Ready. It stays in sight on every page.
    Finish,
}

impl<O> Menu<O> {
    pub fn new(prompt: impl Into<String>, choices: Vec<Choice<O>>) -> Menu<O> {
        Menu {
            prompt: prompt.into(),
            choices,
            back: String::new(),
            marks: Vec::new(),
            focus: Vec::new(),
        }
    }

    /// The same menu with its orders in another form.
    pub fn map<P>(self, mut change: impl FnMut(O) -> P) -> Menu<P> {
        let Menu {
            prompt,
            choices,
            back,
            marks,
            focus,
        } = self;
        let choices = choices.into_iter().map(
            |Choice {
                 label,
                 action,
                 tone,
                 spot,
             }| {
                let action = match action {
                    Action::Order(order) => Action::Order(change(order)),
                    Action::Draft(draft) => Action::Draft(draft),
                };
                Choice {
                    label,
                    action,
                    tone,
                    spot,
                }
            },
        );
        Menu {
            prompt,
            choices: choices.collect(),
            back,
            marks,
            focus,
        }
    }
}

impl<O> Choice<O> {
    pub fn order(label: impl Into<String>, order: O) -> Choice<O> {
        Choice {
            label: label.into(),
            action: Action::Order(order),
            tone: Tone::Plain,
            spot: None,
        }
    }

    pub fn draft(label: impl Into<String>, draft: impl Into<String>) -> Choice<O> {
        Choice {
            label: label.into(),
            action: Action::Draft(draft.into()),
            tone: Tone::Plain,
            spot: None,
        }
    }

    pub fn main(self) -> Choice<O> {
        Choice {
            tone: Tone::Main,
            ..self
        }
    }

    pub fn finish(self) -> Choice<O> {
        Choice {
            tone: Tone::Finish,
            ..self
        }
    }

    pub fn at(self, spot: impl Into<At>) -> Choice<O> {
        Choice {
            spot: Some(spot.into()),
            ..self
        }
    }
}
