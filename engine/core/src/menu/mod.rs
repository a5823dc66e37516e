//! The next choices of an order that is being built by taps.

mod labels;
mod pages;

pub use labels::{Badge, CLOSES, DANGER, LABEL_LIMIT, labels};
pub use pages::{decode, draft, encode, open};

use crate::{
    Point,
    scene::{At, Mark},
};

pub const PROMPT_LIMIT: usize = 900;

/// One screen of buttons. The umpire pages long ones and adds Back, Undo and Concede.
///
/// `P` is a ruleset's type of page, which [`open`] writes as a draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu<O, P = String> {
    /// What is being asked, with the facts of the moment that bear on it.
    pub prompt: String,
    /// What a newcomer must be taught in order to answer. Its words never vary, and a player who
    /// has had it a few times is not shown it again.
    pub lesson: String,
    /// The tag of the piece that is being given its order. The picture closes in on it, and the
    /// panel says what it cannot do and marks the destinations at which it could be attacked.
    pub piece: Option<String>,
    /// The likeliest first.
    pub choices: Vec<Choice<O, P>>,
    /// The order that ends the phase, in rules that would wait for it with nothing left to do. It
    /// can follow any order of this page in the same tap.
    pub closing: Option<O>,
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
    /// Its fullest wording.
    pub label: String,
    /// Other wordings, the best first, for when the odds leave too little room.
    pub shorter: Vec<String>,
    pub action: Action<O, P>,
    pub tone: Tone,
    /// Where the choice is on the board. A place gets a letter there and on its button.
    pub spot: Option<At>,
    /// The tag of the piece that it picks or attacks, which then needs no letter.
    pub piece: Option<String>,
    /// Where it would move the menu's piece to.
    pub destination: Option<Point>,
    /// It leaves nothing to do, so the menu's closing order follows unless the player says not.
    pub is_last: bool,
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
    /// An attack, or the thing that most players will want. One with poor odds is shown plain.
    Main,
    /// Pass, End turn or Ready. It stays in sight on every page.
    Finish,
}

impl<O, P> Menu<O, P> {
    pub fn new(prompt: impl Into<String>, choices: Vec<Choice<O, P>>) -> Self {
        Menu {
            prompt: prompt.into(),
            lesson: String::new(),
            piece: None,
            closing: None,
            choices,
            back: String::new(),
            marks: Vec::new(),
            focus: Vec::new(),
            points: Vec::new(),
        }
    }

    pub fn teaching(self, lesson: impl Into<String>) -> Self {
        Menu {
            lesson: lesson.into(),
            ..self
        }
    }

    pub fn about(self, tag: impl Into<String>) -> Self {
        Menu {
            piece: Some(tag.into()),
            ..self
        }
    }

    /// The same menu with its orders in another form.
    pub fn map<N>(self, order: impl FnMut(O) -> N) -> Menu<N, P> {
        self.convert(order, |page| page)
    }

    fn convert<N, Q>(self, mut order: impl FnMut(O) -> N, page: impl Fn(P) -> Q) -> Menu<N, Q> {
        let closing = self.closing.map(&mut order);
        let choices = self.choices.into_iter().map(|choice| Choice {
            label: choice.label,
            shorter: choice.shorter,
            action: match choice.action {
                Action::Order(own) => Action::Order(order(own)),
                Action::Draft(own) => Action::Draft(page(own)),
            },
            tone: choice.tone,
            spot: choice.spot,
            piece: choice.piece,
            destination: choice.destination,
            is_last: choice.is_last,
        });
        Menu {
            prompt: self.prompt,
            lesson: self.lesson,
            piece: self.piece,
            closing,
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
    fn new(label: String, action: Action<O, P>) -> Self {
        Choice {
            label,
            shorter: Vec::new(),
            action,
            tone: Tone::Plain,
            spot: None,
            piece: None,
            destination: None,
            is_last: false,
        }
    }

    pub fn order(label: impl Into<String>, order: O) -> Self {
        Choice::new(label.into(), Action::Order(order))
    }

    pub fn page(label: impl Into<String>, page: P) -> Self {
        Choice::new(label.into(), Action::Draft(page))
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

    pub fn last_if(self, is_last: bool) -> Self {
        Choice { is_last, ..self }
    }

    /// It moves the menu's piece to this place.
    pub fn to(self, destination: Point) -> Self {
        Choice {
            destination: Some(destination),
            ..self.at(destination)
        }
    }
}
