//! Why a unit cannot do something. The reasons are cheap to make, since menus and the computer
//! player meet thousands, and are put into words only when an order is refused.

use sandtable_core::{PieceId, Point, Refusal};

use crate::rules::{
    board::{Pending, Place},
    geometry::{Arc, BASE, distance, hides},
    position::Position,
    troops::RANGE,
};

pub type Ruled<T = ()> = Result<T, Hitch>;

pub fn require(holds: bool, otherwise: Hitch) -> Ruled {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hitch {
    Absent(PieceId),
    Busy(Pending),
    TooLate,
    Engaged,
    NoActivation,
    HasMoved,
    HasShot,
    HasStruck,
    HasCommanded,
    NotReinforcement,
    NotDue(u8),
    NoEntry,
    NotEntry(Point),
    OffCentre(Point),
    Impassable(Point),
    Overlap(PieceId),
    Contact(PieceId),
    HeavyGoing(Point),
    TooFar(Point),
    OutOfReach(PieceId),
    SecondEnemy(PieceId),
    Unrolled,
    Arriving,
    NotTouching(PieceId),
    OutsideFront(PieceId),
    WrongArc,
    ArcTaken(PieceId),
    Unseen(PieceId),
    OutOfRange(PieceId),
    Unarmed,
    NotInFront(PieceId),
    NoTurn,
    NoHealing,
    HealsItself,
    Unhurt(PieceId),
    NoRally,
    NoOrders,
    NobodyToOrder,
    Unpickable(PieceId),
}

impl Hitch {
    /// What to try, where the reason does not make that plain.
    fn advice(self) -> &'static str {
        match self {
            Hitch::Busy(Pending::Move(_)) => "Finish it, or say stay.",
            Hitch::Busy(Pending::Picks { .. }) => "Pick the units, or say pick none.",
            Hitch::Busy(Pending::Offer(_)) => "Move it, or say stay.",
            Hitch::TooLate => "Moves come first, then shots, then melee.",
            Hitch::NoActivation => "End the turn.",
            Hitch::Absent(_)
            | Hitch::HasMoved
            | Hitch::HasShot
            | Hitch::HasStruck
            | Hitch::Unhurt(_) => "Choose another unit.",
            Hitch::Impassable(_) => "Go round.",
            Hitch::Overlap(_) | Hitch::Contact(_) => "Give it more room.",
            Hitch::TooFar(_) => "Choose a nearer point, or move toward it.",
            Hitch::OutOfReach(_) => "Advance on it instead.",
            Hitch::Unrolled => "Say roll and its name, or leave out the point.",
            Hitch::OutsideFront(_) => "A charge goes only forward, so wheel or advance first.",
            Hitch::ArcTaken(_) => "Go round to another.",
            Hitch::Unarmed => "Charge instead.",
            Hitch::NotInFront(_) => "A unit attacks only to its front.",
            Hitch::NoTurn => "Say wheel and a direction.",
            _ => "",
        }
    }
}

impl Position<'_> {
    /// Why a unit cannot do what `verb` says, and what to try.
    pub fn refusal(self, id: PieceId, verb: &str, hitch: Hitch) -> Refusal {
        let ((clause, reason), name) = (self.reason(id, hitch), self.name(id));
        let words = format!("{name} cannot {verb}: {reason}. {}", hitch.advice());
        Refusal::under(clause, words.trim_end())
    }

    /// Where another unit lies: "is behind it".
    fn bearing(self, id: PieceId, other: PieceId) -> String {
        match self.stance(id).arc_of(self.at(other)) {
            Arc::Front => "is too far round to one side".to_owned(),
            Arc::Rear => "is behind it".to_owned(),
            flank => format!("is on its {}", flank.name()),
        }
    }

    /// What hides another unit: "the hill".
    fn hider(self, id: PieceId, other: PieceId) -> String {
        let point = self.screen(id, self.at(other), Some(other));
        let point = point.unwrap_or(self.at(other));
        match (self.others(id)).find(|&third| third != other && hides(self.at(third), point)) {
            Some(third) => self.name_to(self.side(id), third),
            None => format!("the {}", self.rules.field.terrain[point].name()),
        }
    }

    /// The gap between two bases, in inches, rounded up.
    fn gap(self, id: PieceId, other: PieceId) -> i16 {
        distance(self.at(id), self.at(other)).ceil() as i16 - BASE
    }

    /// The clause that stops a unit, and a few words on how.
    pub fn reason(self, id: PieceId, hitch: Hitch) -> (&'static str, String) {
        let (field, on) = (&self.rules.field, &self.rules.on);
        let fixed = |clause, reason: &str| (clause, reason.to_owned());
        let name = |other| self.name_to(self.side(id), other);
        let about = |clause, other, reason: &str| (clause, format!("{} {reason}", name(other)));
        match hitch {
            Hitch::Absent(other) if self.board[other].place == Place::Lost => {
                about("BA-15", other, "has been eliminated")
            }
            Hitch::Absent(other) => about("BA-39", other, "has not arrived yet"),
            Hitch::Busy(Pending::Move(commitment)) => {
                about("BA-79", commitment.unit, "is in the middle of a move")
            }
            Hitch::Busy(Pending::Picks { general, .. }) => {
                about("BA-76", general, "is giving an order")
            }
            Hitch::Busy(Pending::Offer(other)) => about("BA-76", other, "has an order to move"),
            Hitch::TooLate => fixed("BA-23", "it is too late in the turn"),
            Hitch::Engaged => fixed(
                "BA-37",
                "it is locked in melee until one side falls or runs",
            ),
            Hitch::NoActivation => fixed("BA-67", "you have no activations left"),
            Hitch::HasMoved => fixed("BA-23", "it has moved this turn"),
            Hitch::HasShot => fixed("BA-23", "it has shot or cast this turn"),
            Hitch::HasStruck => fixed("BA-44", "it has struck this turn"),
            Hitch::HasCommanded => fixed("BA-71", "it has given its one command this turn"),
            Hitch::NotReinforcement => fixed("BA-39", "it is not waiting to arrive"),
            Hitch::NotDue(turn) => ("BA-39", format!("it arrives from turn {turn}")),
            Hitch::NoEntry => fixed("BA-39", "none of its entry points is free, so it must wait"),
            Hitch::NotEntry(point) => {
                let arrival = self.entry(id).arrival.iter();
                let points = field.outline(arrival.flat_map(|arrival| arrival.points.clone()));
                (
                    "BA-39",
                    format!("{point} is not an entry point. Try {points}"),
                )
            }
            Hitch::OffCentre(point) => {
                let (first, last) = field.centres();
                (
                    "BA-5",
                    format!("{point} is too near the edge. Keep within {first}–{last}"),
                )
            }
            Hitch::Impassable(point) => {
                let terrain = field.terrain[point].name();
                (
                    "BA-13",
                    format!("it may not enter the {terrain} at {point}"),
                )
            }
            Hitch::Overlap(other) => about("BA-29", other, "is in the way"),
            Hitch::Contact(other) => {
                about("BA-29", other, "would be touched, which takes a charge")
            }
            Hitch::HeavyGoing(point) => (
                "BA-83",
                format!(
                    "it is Heavy, and must stop at {point}, at the edge of the difficult ground"
                ),
            ),
            Hitch::TooFar(point) => ("BA-28", format!("{point} is too far")),
            Hitch::OutOfReach(other) => {
                let gap = self.gap(id, other);
                about("BA-28", other, &format!("is out of reach, {gap}″ away"))
            }
            Hitch::SecondEnemy(other) => about(
                "BA-35",
                other,
                "would be touched on the way, and a charge may touch only its target",
            ),
            Hitch::Unrolled => fixed("BA-79", "its movement die comes first"),
            Hitch::Arriving => fixed("BA-39", "a reinforcement's first move is never a charge"),
            Hitch::NotTouching(other) => about("BA-6", other, "would not be touching it"),
            Hitch::OutsideFront(other) => about("BA-35", other, &self.bearing(id, other)),
            Hitch::WrongArc => fixed(
                "BA-36",
                "a charge must hit the side of the target that it starts on",
            ),
            Hitch::ArcTaken(other) => about(
                "BA-36",
                other,
                "is already fighting on that side of the target",
            ),
            Hitch::Unseen(other) => {
                let hider = self.hider(id, other);
                about("BA-14", other, &format!("is out of sight, behind {hider}"))
            }
            Hitch::OutOfRange(other) => {
                let (gap, range) = (self.gap(id, other), on.scaled(RANGE));
                about(
                    "BA-7",
                    other,
                    &format!("is {gap}″ away, and the range is {range}″"),
                )
            }
            Hitch::Unarmed => fixed("BA-16", "it has nothing to shoot with"),
            Hitch::NotInFront(other) => about("BA-9", other, &self.bearing(id, other)),
            Hitch::NoTurn => fixed(
                "BA-38",
                "only a unit that is fought from the flank or rear turns to an enemy",
            ),
            Hitch::NoHealing if !on.healing => fixed("BA-60", "this game has no healing"),
            Hitch::NoHealing => fixed("BA-60", "only a Caster can"),
            Hitch::HealsItself => fixed("BA-61", "a Caster heals only others"),
            Hitch::Unhurt(other) => about("BA-61", other, "has no damage"),
            Hitch::NoRally if !on.general_rally => fixed("BA-73", "this game has no rallies"),
            Hitch::NoRally => fixed("BA-73", "only a General can"),
            Hitch::NoOrders if !on.general_orders => fixed("BA-75", "this game has no extra moves"),
            Hitch::NoOrders => fixed("BA-75", "only a General can"),
            Hitch::NobodyToOrder => fixed(
                "BA-75",
                "no unengaged friend is in range and free to be picked",
            ),
            Hitch::Unpickable(other) => about(
                "BA-76",
                other,
                "must be another unit, unengaged and not yet picked this turn",
            ),
        }
    }
}
