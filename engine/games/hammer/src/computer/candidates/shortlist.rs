//! The best few orders found so far, which shows what need not be worked out.

use sandtable_core::Rng;
use sandtable_opponent::{Candidate, Reason};

use crate::rules::{options::Staff, order::Order};

/// The most that chance adds to a value, so that equal orders are not always settled alike.
const NOISE: f32 = 0.01;
/// The most orders for one unit.
const EACH: usize = 5;

pub struct Shortlist<'a> {
    staff: Staff<'a>,
    rng: &'a mut Rng,
    places: usize,
    /// An order needs more than this value.
    floor: f32,
    /// Best first.
    orders: Vec<Candidate<Order>>,
}

impl<'a> Shortlist<'a> {
    pub fn new(staff: Staff<'a>, places: usize, floor: f32, rng: &'a mut Rng) -> Shortlist<'a> {
        Shortlist {
            staff,
            rng,
            places,
            floor,
            orders: Vec::new(),
        }
    }

    /// Whether an order of this value would get a place.
    pub fn wants(&self, value: f32) -> bool {
        value
            > self
                .orders
                .get(self.places - 1)
                .map_or(self.floor, |last| last.score)
    }

    /// Takes an order if it is good enough, and legal.
    pub fn offer(&mut self, value: f32, order: Order, reason: Reason) {
        if self.wants(value) && self.staff.allows(&order) {
            self.add(value, order, reason);
        }
    }

    /// The same for an order that is known to be legal.
    pub fn add(&mut self, value: f32, order: Order, reason: Reason) {
        if !self.wants(value) || self.orders.iter().any(|other| other.order == order) {
            return;
        }
        let (value, unit) = (value + NOISE * self.rng.fraction(), order.unit());
        let place = self.orders.partition_point(|other| other.score >= value);
        self.orders
            .insert(place, Candidate::new(order, value, reason));

        let mut alike = 0;
        self.orders.retain(|other| {
            alike += usize::from(other.order.unit() == unit);
            other.order.unit() != unit || alike <= EACH
        });
        self.orders.truncate(self.places);
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    pub fn best(&self) -> f32 {
        self.orders.first().map_or(self.floor, |best| best.score)
    }

    pub fn into_orders(self) -> Vec<Candidate<Order>> {
        self.orders
    }
}
