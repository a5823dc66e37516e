//! The contract between a game's rules and everything else.
//!
//! The truth is a `State`. Whatever is shown to a player, offered to them, refused them or chosen
//! for them by the computer is computed from a `View`, and the signatures here allow nothing else.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Lineup, Menu, Options, Refusal, Report, Rng, Ruling, Scene, Seat, Seats, Side, Step, Viewer,
    casting::Role,
    fight::Fight,
    file::Problems,
    fixture::{Aftermath, Fixture},
    forms::{self, Form},
    odds::Odds,
    warband::Recruiting,
    words,
};

/// Fixed facts about a ruleset.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// What scenario files call it. Its rules are in `docs/rules/<id>.md`.
    pub id: &'static str,
    pub title: &'static str,
    /// The number of the format in which its `State` is stored.
    pub format: u16,
}

/// Where a game stands, as one viewer knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// "Turn 3 · Vikings' phase".
    pub caption: String,
    /// The seats that this viewer knows the game to be waiting for.
    pub waiting: Seats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Won(Side),
    Drawn,
    /// The players of a co-operative game have lost to the umpire.
    Lost,
}

/// How a game ended. It is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// A whole sentence: "Saxon Warlord has fallen."
    pub reason: String,
}

/// All that was hidden, for the last message of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Reveal {
    pub scene: Scene,
    pub secrets: Vec<String>,
}

/// How a side's piece stands, for statistics and campaigns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Muster {
    pub side: Side,
    /// Its own name: "Hearthguard 2".
    pub name: String,
    /// The name of its entry in the scenario: "Hearthguard".
    pub kind: String,
    pub lost: bool,
    /// What it has left, as a casting counts losses. It is 0 if it is lost.
    pub strength: u8,
}

impl Muster {
    /// What a ruling calls it: its name, after its side's if that alone could mean another piece.
    pub fn address(&self, muster: &[Muster], lineup: &Lineup) -> String {
        let title = |piece: &Muster| format!("{} {}", lineup.sides[piece.side.index()], piece.name);
        let mut others = muster.iter().filter(|&other| other != self);
        let is_taken = others.any(|other| {
            words::same(&other.name, &self.name) || words::same(&title(other), &self.name)
        });
        if is_taken {
            title(self)
        } else {
            self.name.clone()
        }
    }
}

/// A game's rules, set up for one scenario. A value of the type is the validated, unchanging part
/// of a game: its map, rosters and switches.
pub trait Ruleset: Sized + Send + Sync + 'static {
    const ABOUT: About;
    /// Its typed orders.
    const FORMS: &'static [Form<Self>];
    /// How players build warbands, if they can. [`Ruleset::load`] then fields those in its options.
    const RECRUITING: Option<Recruiting> = None;
    /// An example of each [`Ruling::Other`] that it makes, and what that does.
    const RULINGS: &'static [(&'static str, &'static str)] = &[];

    /// A scenario file as written, without the keys of [`crate::scenario::Heading`]. Its `sides`
    /// each have a `name`, and have had their `colour` taken out.
    type File: DeserializeOwned + JsonSchema;
    /// The truth, including what each side remembers.
    type State: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// What one viewer knows, and who they are. It is built up from what is known, and is never a
    /// state with parts removed.
    type View: Clone + PartialEq + Debug + Send + Sync;
    type Order: Clone + PartialEq + Debug + Send + Sync;
    /// An accepted order, worked out as far as its sender's knowledge goes.
    type Plan;
    /// Something that happened, holding only what its audience may know.
    type Event: Clone + PartialEq + Debug;

    /// Validates a scenario. Every fault is added to `problems`, and the result is used only if
    /// there are none.
    fn load(file: Self::File, options: &Options, problems: &mut Problems) -> Option<Self>;

    /// The sides, seats and lobby switches.
    fn lineup(&self) -> Lineup;

    /// Whether this game has each thing, other than a switch, that a passage of "How to play"
    /// depends on. See [`crate::rulebook::tailor`].
    fn features(&self) -> Vec<(&'static str, bool)> {
        Vec::new()
    }

    /// The picture of a game that has not begun. Without one, a spectator's first position is
    /// shown, which suits only rules in which luck has no part in that.
    fn cover(&self) -> Option<Scene> {
        None
    }

    /// The most points of a warband that may replace a side's own force, if one may.
    fn warband_points(&self, _side: Side) -> Option<u16> {
        None
    }

    /// The entries of a side whose pieces a casting can give out.
    fn roles(&self, _side: Side) -> Vec<Role> {
        Vec::new()
    }

    // The truth.

    fn start(&self, step: &mut Step<Self::Event>) -> Self::State;

    /// Carries out a plan, and runs on until someone must decide. It cannot refuse.
    fn apply(&self, state: &mut Self::State, plan: Self::Plan, step: &mut Step<Self::Event>);

    /// Carries out an umpire's ruling and tells those who would notice. The state must stay one
    /// that can be played on, in set-up too. After a refusal it is thrown away.
    fn rule(
        &self,
        state: &mut Self::State,
        ruling: &Ruling,
        step: &mut Step<Self::Event>,
    ) -> Result<(), Refusal>;

    /// Makes a seat know no more of a piece than it did in an earlier state, since the umpire has
    /// struck out a report that [sights](Report::sights) it.
    fn overlook(
        &self,
        _state: &mut Self::State,
        _earlier: &Self::State,
        _seat: Seat,
        piece: &str,
    ) -> Result<(), Refusal> {
        Err(Refusal::new(format!(
            "In these rules the board would still show {piece}. Use /umpire hide or /umpire move, or rewind."
        )))
    }

    /// The fights that an umpire has still to settle.
    fn fights(&self, _state: &Self::State) -> Vec<Fight> {
        Vec::new()
    }

    /// The rulings that would change what a seat believes, each with a label for its button.
    fn knowledge_rulings(&self, _state: &Self::State, _seat: Seat) -> Vec<(String, Ruling)> {
        Vec::new()
    }

    /// The turn in hand, in a game whose dispatches go by courier.
    fn courier_turn(&self, _state: &Self::State) -> Option<u16> {
        None
    }

    /// How many of those turns a courier would take from one seat to another, which is 1 at least.
    fn ride(&self, _state: &Self::State, _from: Seat, _to: Seat) -> u16 {
        1
    }

    /// The seats that the game is waiting for. It is empty only once the game is over, or while
    /// it waits for [`Ruleset::fixtures`].
    fn due(&self, state: &Self::State) -> Seats;

    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Every piece of the players' sides, lost or not.
    fn muster(&self, state: &Self::State) -> Vec<Muster>;

    /// The battles that a [hosted](Options::hosted) game is waiting for, which are public.
    fn fixtures(&self, _state: &Self::State) -> Vec<Fixture> {
        Vec::new()
    }

    /// How many battles have been opened so far, in rules that have any.
    fn battles(&self, _state: &Self::State) -> Option<u16> {
        None
    }

    /// Takes the result of a fixture, and runs on until someone must decide.
    fn settle(
        &self,
        _state: &mut Self::State,
        _number: u16,
        _aftermath: &Aftermath,
        _step: &mut Step<Self::Event>,
    ) {
    }

    /// Discloses everything. The game may have ended early, by concession or a ruling.
    fn reveal(&self, state: &Self::State) -> Reveal;

    fn view(&self, state: &Self::State, viewer: Viewer) -> Self::View;

    // What one viewer knows.

    fn status(&self, view: &Self::View) -> Status;

    /// The position, with no marks for past events: those come from [`Report::marks`]. The title is
    /// left empty for the scenario's.
    fn scene(&self, view: &Self::View) -> Scene;

    fn narrate(&self, event: &Self::Event) -> Report;

    /// Reads one typed order. Whether it is legal is for [`Ruleset::check`] to say.
    fn parse(&self, view: &Self::View, text: &str) -> Result<Self::Order, Refusal> {
        forms::parse(self, view, text)
    }

    /// Writes an order as [`Ruleset::parse`] reads it, with each name [`words::quoted`].
    fn print_quoted(&self, view: &Self::View, order: &Self::Order) -> String {
        forms::print(self, view, order)
    }

    /// An order as it is shown and kept. Its names stay in quotes only if it would be misread.
    fn print(&self, view: &Self::View, order: &Self::Order) -> String {
        let quoted = self.print_quoted(view, order);
        let bare = quoted.replace('"', "");
        if bare == quoted || self.parse(view, &bare).as_ref() == Ok(order) {
            bare
        } else {
            quoted
        }
    }

    fn check(&self, view: &Self::View, order: &Self::Order) -> Result<Self::Plan, Refusal>;

    /// Whether a plan could neither draw luck nor test a secret, even fruitlessly.
    fn undoable(&self, view: &Self::View, plan: &Self::Plan) -> bool;

    /// A player's choices after a draft, which is empty for the first menu. A seat that is not due
    /// is offered its standing orders. A draft that no longer makes sense gives `None`.
    /// [`crate::menu::open`] makes drafts of typed pages.
    fn menu(&self, view: &Self::View, draft: &str) -> Option<Menu<Self::Order>>;

    /// What a due seat does when its time runs out. Repeating it must soon end the decision.
    fn default_order(&self, view: &Self::View) -> Self::Order;

    /// The seconds that a live game allows a due seat, if it is only answering a question in the
    /// middle of a turn while everyone else waits.
    fn moment(&self, _view: &Self::View) -> Option<u16> {
        None
    }

    /// The odds of an order that attacks or casts a spell, from the code that resolves it.
    fn odds(&self, view: &Self::View, order: &Self::Order) -> Option<Odds>;

    /// The odds between two loosely named pieces of the scenario, fresh and in the open.
    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal>;

    // For tests and trial games.

    /// A state that could lie behind a view: it gives that same view to the same viewer.
    fn imagine(&self, view: &Self::View, rng: &mut Rng) -> Self::State;

    /// A legal order for a due seat, at random. Games of these must end, and between them reach every rule.
    fn random(&self, view: &Self::View, rng: &mut Rng) -> Self::Order;
}
