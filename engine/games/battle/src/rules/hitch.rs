//! Why a unit cannot do something. The reasons are cheap to make, since menus and the computer
//! player meet thousands, and are put into words only when an order is refused.

use sandtable_core::{PieceId, Point, Refusal};

use crate::rules::{
    board::{Pending, Place},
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
    OutsideFront,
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

impl Position<'_> {
    /// Why a unit cannot do what `verb` says, and what to try.
    pub fn refusal(self, id: PieceId, verb: &str, hitch: Hitch) -> Refusal {
        let (clause, reason) = self.reason(id, hitch);
        Refusal::under(clause, format!("{} cannot {verb}: {reason}", self.name(id)))
    }

    fn reason(self, id: PieceId, hitch: Hitch) -> (&'static str, String) {
        let fixed = |clause, reason: &str| (clause, reason.to_owned());
        let about =
            |clause, other, reason: &str| (clause, format!("{} {reason}", self.name(other)));
        let field = &self.rules.field;
        match hitch {
            Hitch::Absent(other) if self.board[other].place == Place::Lost => {
                about("BA-15", other, "has been eliminated. Choose another unit.")
            }
            Hitch::Absent(other) => about("BA-39", other, "has not arrived yet."),
            Hitch::Busy(Pending::Move(commitment)) => about(
                "BA-79",
                commitment.unit,
                "is in the middle of a move. Finish it, or say stay.",
            ),
            Hitch::Busy(Pending::Picks { general, .. }) => about(
                "BA-76",
                general,
                "is giving an order. Pick the units, or say pick none.",
            ),
            Hitch::Busy(Pending::Offer(other)) => about(
                "BA-76",
                other,
                "has an order to move. Move it, or say stay.",
            ),
            Hitch::TooLate => fixed(
                "BA-23",
                "that step is over. A turn goes from moves to shots to melee.",
            ),
            Hitch::Engaged => fixed(
                "BA-37",
                "it is in melee, which ends only by elimination or rout.",
            ),
            Hitch::NoActivation => fixed("BA-67", "you have no activations left. End the turn."),
            Hitch::HasMoved => fixed("BA-23", "it has moved this turn. Choose another unit."),
            Hitch::HasShot => fixed(
                "BA-23",
                "it has shot or cast this turn. Choose another unit.",
            ),
            Hitch::HasStruck => fixed("BA-44", "it has struck this turn. Choose another unit."),
            Hitch::HasCommanded => fixed("BA-71", "it has given its one command this turn."),
            Hitch::NotReinforcement => fixed("BA-39", "it is not waiting to arrive."),
            Hitch::NotDue(turn) => ("BA-39", format!("it arrives from turn {turn}.")),
            Hitch::NoEntry => fixed(
                "BA-39",
                "none of its entry points is free, so it must wait.",
            ),
            Hitch::NotEntry(point) => {
                let arrival = self.entry(id).arrival.iter();
                let points = field.outline(arrival.flat_map(|arrival| arrival.points.clone()));
                (
                    "BA-39",
                    format!("{point} is not an entry point. Try {points}."),
                )
            }
            Hitch::OffCentre(point) => {
                let (first, last) = field.centres();
                (
                    "BA-5",
                    format!("{point} is too near the edge. Keep within {first}–{last}."),
                )
            }
            Hitch::Impassable(point) => {
                let terrain = field.terrain[point].name();
                (
                    "BA-13",
                    format!("it may not enter the {terrain} at {point}. Go round."),
                )
            }
            Hitch::Overlap(other) => {
                about("BA-29", other, "is in the way. Bases are 4 inches wide.")
            }
            Hitch::Contact(other) => about(
                "BA-29",
                other,
                "would be touched on the way. Keep 5 points from it.",
            ),
            Hitch::HeavyGoing(point) => (
                "BA-83",
                format!(
                    "it is Heavy, and must stop at {point}, at the edge of the difficult ground."
                ),
            ),
            Hitch::TooFar(point) => (
                "BA-28",
                format!("{point} is too far. Choose a nearer point, or move toward it."),
            ),
            Hitch::OutOfReach(other) => {
                about("BA-28", other, "is out of reach. Advance on it instead.")
            }
            Hitch::SecondEnemy(other) => about(
                "BA-35",
                other,
                "would be touched on the way, and a charge may touch only its target.",
            ),
            Hitch::Unrolled => fixed(
                "BA-79",
                "its movement die comes first. Say roll and its name, or leave out the point.",
            ),
            Hitch::Arriving => fixed("BA-39", "a reinforcement's first move is never a charge."),
            Hitch::NotTouching(other) => about(
                "BA-6",
                other,
                "would not be in contact. Centres must be 4 points apart.",
            ),
            Hitch::OutsideFront => fixed(
                "BA-35",
                "a charge must end in the charger's front arc. Wheel or advance first.",
            ),
            Hitch::WrongArc => fixed(
                "BA-36",
                "a charge must hit the side of the target that it starts on.",
            ),
            Hitch::ArcTaken(other) => about(
                "BA-36",
                other,
                "is already fighting on that side of the target. Go round to another.",
            ),
            Hitch::Unseen(other) => about(
                "BA-14",
                other,
                "is out of sight, behind a unit, woods, a town or a hill.",
            ),
            Hitch::OutOfRange(other) => {
                let reason = format!("is more than {} inches away.", self.rules.on.scaled(RANGE));
                about("BA-7", other, &reason)
            }
            Hitch::Unarmed => fixed("BA-16", "it has nothing to shoot with. Charge instead."),
            Hitch::NotInFront(other) => about("BA-9", other, "is not in its front arc."),
            Hitch::NoTurn => fixed(
                "BA-38",
                "only a unit that is engaged, and not to its front, turns to an enemy. Say wheel and a direction.",
            ),
            Hitch::NoHealing => fixed("BA-60", "that takes a Caster, and the healing switch."),
            Hitch::HealsItself => fixed("BA-61", "a Caster heals only others."),
            Hitch::Unhurt(other) => about("BA-61", other, "has no damage. Choose another unit."),
            Hitch::NoRally => fixed(
                "BA-73",
                "that takes a General, and the general_rally switch.",
            ),
            Hitch::NoOrders => fixed(
                "BA-75",
                "that takes a General, and the general_orders switch.",
            ),
            Hitch::NobodyToOrder => fixed(
                "BA-75",
                "no unengaged friend is in range and free to be picked.",
            ),
            Hitch::Unpickable(other) => about(
                "BA-76",
                other,
                "must be another unit, unengaged and not yet picked this turn.",
            ),
        }
    }
}
