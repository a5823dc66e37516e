//! The ruleset contract with its types erased, as the umpire and the tools use it.

use sandtable_core::{
    About, Audience, Colours, Lineup, Luck, Menu, Options, Outcome, Point, Refusal, Report, Reveal,
    Rng, Ruling, Scene, Seat, Seats, Side, Sighting, Status, Viewer,
    casting::Role,
    favour::Counted,
    fight::Fight,
    file::{Age, Problems},
    fixture::{Aftermath, Fixture},
    missions::{Deed, Drill, Errand, Footing, Task},
    odds::Odds,
    questions::{Demand, Details, Pool, Preview, Threat},
    ruleset::Muster,
    scenario::Heading,
    scene::Mark,
    snapshot,
    warband::Recruiting,
};

use crate::{Others, Player};

type Load = fn(&str, &Options, Age) -> Result<Box<dyn Rules>, Problems>;

/// One entry of the list of rulesets.
pub struct Kind {
    pub about: About,
    /// Its fights are left to a human umpire, for whom reports are therefore held from the start.
    pub umpired: bool,
    pub(crate) load: Load,
    pub(crate) help: fn() -> Vec<(&'static str, &'static str)>,
    /// The JSON Schema of its scenario files.
    pub(crate) schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
    pub(crate) recruiting: Option<Recruiting>,
}

/// A validated scenario with its rules.
pub trait Rules: Send + Sync {
    fn about(&self) -> About;
    fn heading(&self) -> &Heading;
    fn lineup(&self) -> &Lineup;
    fn colours(&self) -> Colours;
    /// Whether a switch is on, or the scenario has a feature of this name.
    fn has(&self, feature: &str) -> bool;
    /// The most points of a warband that a side may field, if it may field one.
    fn warband_points(&self, side: Side) -> Option<u16>;
    /// The entries of a side whose pieces a casting can give out.
    fn roles(&self, side: Side) -> Vec<Role>;
    /// The picture of a game that has not begun.
    fn cover(&self) -> Scene;
    /// An example of each ruling that only these rules have, and what it does.
    fn rulings(&self) -> &'static [(&'static str, &'static str)];
    fn start(&self, luck: &mut dyn Luck) -> Moved;
    fn resume(&self, snapshot: &[u8]) -> Result<Box<dyn Position>, snapshot::Error>;
    fn matchup(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal>;
    /// Whether the computer knows these rules well enough to have levels and give hints.
    fn has_opponent(&self) -> bool;
    /// Plays a whole game with a player for each seat.
    fn simulate(&self, players: &[Player], seed: u64) -> Simulated {
        self.simulate_watched(players, seed, None)
    }
    /// The same game, with a watcher for the marks that its events would leave on the board.
    fn simulate_watched(
        &self,
        players: &[Player],
        seed: u64,
        watcher: Option<&mut dyn FnMut(&Mark)>,
    ) -> Simulated;
}

/// The truth at one step. It never changes: an order gives a new one.
pub trait Position: Send + Sync {
    fn snapshot(&self) -> Vec<u8>;
    fn due(&self) -> Seats;
    fn outcome(&self) -> Option<Outcome>;
    fn muster(&self) -> Vec<Muster>;
    /// The battles that the game waits for.
    fn fixtures(&self) -> Vec<Fixture>;
    /// How many it has opened so far, in rules that have any.
    fn battles(&self) -> Option<u16>;
    fn settle(&self, number: u16, aftermath: &Aftermath, luck: &mut dyn Luck) -> Moved;
    fn milestones(&self) -> Vec<(String, bool)>;
    fn reveal(&self) -> Reveal;
    /// Everything that is shown to a viewer comes through here.
    fn seen_by(&self, viewer: Viewer) -> Box<dyn Perspective>;
    /// Whether a viewer would see anything different in another position of the same game.
    fn differs_for(&self, other: &dyn Position, viewer: Viewer) -> bool;
    fn order(
        &self,
        seat: Seat,
        held: Seats,
        text: &str,
        luck: &mut dyn Luck,
    ) -> Result<Moved, Refusal>;
    fn rule(&self, ruling: &Ruling, luck: &mut dyn Luck) -> Result<Moved, Refusal>;
    /// The same position, for a step whose reports an umpire will read before they go out.
    fn held(&self) -> Box<dyn Position>;
    fn fights(&self) -> Vec<Fight>;
    fn knowledge_rulings(&self, seat: Seat) -> Vec<(String, Ruling)>;
    fn courier_turn(&self) -> Option<u16>;
    fn ride(&self, from: Seat, to: Seat) -> u16;
    /// The same position, but that a seat knows no more of a piece than in an earlier one.
    fn overlook(
        &self,
        earlier: &dyn Position,
        seat: Seat,
        piece: &str,
    ) -> Result<Box<dyn Position>, Refusal>;
    #[doc(hidden)]
    fn as_any(&self) -> &dyn std::any::Any;
}

/// One viewer's view, which holds no way back to the truth.
pub trait Perspective: Send + Sync {
    fn status(&self) -> Status;
    fn scene(&self) -> Scene;
    fn menu(&self, draft: &str) -> Option<Menu<String>>;
    /// A typed order in its standard form, if it would be accepted.
    fn check(&self, text: &str) -> Result<String, Refusal>;
    /// The ways in which a half-typed order could go on.
    fn complete(&self, typed: &str) -> Vec<String>;
    fn odds(&self, text: &str) -> Result<Option<Odds>, Refusal>;
    /// The same for an order from one of its own menus, which needs no check.
    fn offered_odds(&self, text: &str) -> Option<Odds>;
    fn pieces(&self) -> Vec<Sighting>;
    fn details(&self, tag: &str) -> Option<Details>;
    fn threats(&self, tag: &str, cells: &[Point]) -> Vec<Threat>;
    fn hindrances(&self, tag: &str) -> Vec<String>;
    fn preview(&self, text: &str) -> Result<Preview, Refusal>;
    /// An order with one of its pieces left out, if that would be accepted.
    fn without(&self, text: &str, tag: &str) -> Option<String>;
    fn pool(&self) -> Pool;
    /// An order that would be refused makes none.
    fn demand(&self, text: &str) -> Demand;
    /// The same view for one player of a team, who leaves some pieces to the others. Those are not
    /// its own, are left out of its menus and group orders, and are refused any other order.
    fn leaving(self: Box<Self>, others: Others) -> Box<dyn Perspective>;
    fn drill(&self) -> Drill;
    /// For a spectator only.
    fn footing(&self) -> Footing;
    /// An order that would be accepted, by which one of the viewer's pieces runs an errand.
    fn errand(&self, piece: &str, errand: Errand) -> Option<String>;
    fn chore(&self, is_last: bool) -> Option<String>;
    fn obstacle(&self, piece: &str, task: &Task) -> Option<&'static str>;
    fn objectives(&self) -> Vec<Point>;
    fn deeds(&self, text: &str) -> Vec<(String, Deed)>;
    /// A typed order in its standard form, whether or not it would be accepted now.
    fn read(&self, text: &str) -> Result<String, Refusal>;
    /// For a due seat only.
    fn default_order(&self) -> String;
    /// For a due seat only.
    fn moment(&self) -> Option<u16>;
    /// For a due seat only.
    fn decide(&self, player: Player, rng: &mut Rng) -> String;
    /// For a due seat only.
    fn hint(&self, rng: &mut Rng) -> Hint;
}

/// The order that the computer rates highest.
pub struct Hint {
    pub order: String,
    /// A clause to follow "because".
    pub reason: String,
}

/// The result of one step.
pub struct Moved {
    pub position: Box<dyn Position>,
    /// The order in its standard form. It is empty for the start and for a ruling.
    pub order: String,
    pub reports: Vec<(Audience, Report)>,
    pub counted: Vec<Counted>,
    pub undoable: bool,
    /// The player has learned something that should stop a chain of orders.
    pub surprise: bool,
}

pub struct Simulated {
    pub outcome: Outcome,
    pub orders: u64,
    /// By seat, how often its player had to come to the game.
    pub visits: Vec<u32>,
    /// The longest that a player took over one order.
    pub slowest: std::time::Duration,
    pub muster: Vec<Muster>,
    /// How many were fought, if it was a campaign.
    pub battles: Option<u16>,
    /// What the ruleset counts besides the result, and whether each happened.
    pub milestones: Vec<(String, bool)>,
}
