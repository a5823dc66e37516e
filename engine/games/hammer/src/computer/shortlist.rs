//! The best few orders found so far, which tells the judgement what it need not work out.

use sandtable_core::Rng;

use crate::rules::{options::Staff, order::Order};

/// The most that chance adds to a value, so that equal orders are not always settled alike.
const WHIM: f32 = 0.01;
/// The most orders for one unit.
const EACH: usize = 5;

pub struct Shortlist<'a> {
    staff: Staff<'a>,
    rng: &'a mut Rng,
    places: usize,
    /// An order needs more than this value.
    floor: f32,
    /// Best first.
    orders: Vec<(f32, Order)>,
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
                .map_or(self.floor, |&(last, _)| last)
    }

    /// Takes an order if it is good enough, and legal.
    pub fn offer(&mut self, value: f32, order: Order) {
        if self.wants(value) && self.staff.allows(&order) {
            self.add(value, order);
        }
    }

    /// The same for an order that is known to be legal.
    pub fn add(&mut self, value: f32, order: Order) {
        if !self.wants(value) || self.orders.iter().any(|(_, other)| *other == order) {
            return;
        }
        let (value, unit) = (value + WHIM * self.rng.fraction(), order.unit());
        let place = self.orders.partition_point(|&(other, _)| other >= value);
        self.orders.insert(place, (value, order));

        let mut alike = 0;
        self.orders.retain(|(_, other)| {
            alike += usize::from(other.unit() == unit);
            other.unit() != unit || alike <= EACH
        });
        self.orders.truncate(self.places);
    }

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty()
    }

    pub fn best(&self) -> f32 {
        self.orders.first().map_or(self.floor, |&(value, _)| value)
    }

    pub fn into_orders(self) -> Vec<(f32, Order)> {
        self.orders
    }
}
