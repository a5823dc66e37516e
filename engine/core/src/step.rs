//! What the rules use while they carry out one order: luck to draw, and an audience to tell.

use crate::{
    Audience, Chance, Luck, Seats,
    favour::{Counted, Ledger},
};

/// One step of a game, from an order to the next point where the game waits.
pub struct Step<'a, E> {
    ledger: Ledger<'a>,
    /// `None` in a playout, where nobody listens.
    events: Option<Vec<(Audience, E)>>,
    surprised: bool,
    is_held: bool,
}

impl<'a, E> Step<'a, E> {
    pub fn new(luck: &'a mut dyn Luck) -> Step<'a, E> {
        Step {
            ledger: Ledger::new(luck),
            events: Some(Vec::new()),
            surprised: false,
            is_held: false,
        }
    }

    /// A step of a playout, which keeps no events and counts no luck.
    pub fn silent(luck: &'a mut dyn Luck) -> Step<'a, E> {
        Step {
            ledger: Ledger::new(luck),
            events: None,
            surprised: false,
            is_held: false,
        }
    }

    pub fn held(self, is_held: bool) -> Step<'a, E> {
        Step { is_held, ..self }
    }

    /// Whether an umpire reads a phase's reports before they go out, so that its
    /// [fights](crate::Ruleset::fights) can be left for them to settle.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Luck that everyone sees drawn.
    pub fn public(&mut self) -> &mut dyn Chance {
        self.stream(0)
    }

    /// Luck that not everyone sees drawn. Draws whose number or timing is one seat's secret need a
    /// stream of their own, or they would shift what others draw. The ruleset numbers them from 0.
    pub fn secret(&mut self, stream: u8) -> &mut dyn Chance {
        self.stream(u16::from(stream) + 1)
    }

    fn stream(&mut self, number: u16) -> &mut dyn Chance {
        if self.is_heard() {
            self.ledger.open(number)
        } else {
            self.ledger.luck.stream(number)
        }
    }

    /// Says who is told of what was drawn from the latest [`Step::public`] or [`Step::secret`].
    /// Otherwise that is everyone for the one, and the umpire alone for the other.
    pub fn show_luck(&mut self, audience: Audience) {
        for counted in &mut self.ledger.counted[self.ledger.latest..] {
            counted.audience = audience;
        }
    }

    /// Every die and card drawn so far.
    pub fn counted(&self) -> &[Counted] {
        &self.ledger.counted
    }

    /// Tells an audience of an event, which must hold nothing that they may not know.
    pub fn tell(&mut self, audience: Audience, event: E) {
        if let Some(events) = &mut self.events {
            events.push((audience, event));
        }
    }

    pub fn announce(&mut self, event: E) {
        self.tell(Audience::Everyone, event);
    }

    /// Tells some seats the `full` event, and everyone else the `lesser` one.
    pub fn confide(&mut self, seats: impl Into<Seats>, full: E, lesser: E) {
        let seats = seats.into();
        self.tell(Audience::Only(seats), full);
        self.tell(Audience::Except(seats), lesser);
    }

    /// False in a playout, where building a costly event can be skipped.
    pub fn is_heard(&self) -> bool {
        self.events.is_some()
    }

    /// Notes that the player has learned something that should stop a chain of typed orders.
    pub fn surprise(&mut self) {
        self.surprised = true;
    }

    pub fn is_surprise(&self) -> bool {
        self.surprised
    }

    pub fn into_events(self) -> Vec<(Audience, E)> {
        self.events.unwrap_or_default()
    }
}
