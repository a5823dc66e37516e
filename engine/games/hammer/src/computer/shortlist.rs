//! The best few orders found so far, which tells the judgement what it need not work out.

use sandtable_core::Rng;

use crate::{options::Staff, order::Order};

/// An order must gain more than this to be given.
const WORTHWHILE: f32 = 0.02;
/// The most that chance adds to a value, so that equal orders are not always settled alike.
const WHIM: f32 = 0.01;
/// The most orders for one unit.
const EACH: usize = 3;

pub struct Shortlist<'a> {
    staff: Staff<'a>,
    rng: &'a mut Rng,
    places: usize,
    /// Best first.
    orders: Vec<(f32, Order)>,
}

impl<'a> Shortlist<'a> {
    pub fn new(staff: Staff<'a>, places: usize, rng: &'a mut Rng) -> Shortlist<'a> {
        Shortlist {
            staff,
            rng,
            places,
            orders: Vec::new(),
        }
    }

    /// Whether an order of this value would get a place.
    pub fn wants(&self, value: f32) -> bool {
        value
            > self
                .orders
                .get(self.places - 1)
                .map_or(WORTHWHILE, |&(last, _)| last)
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

    pub fn into_orders(self) -> Vec<Order> {
        self.orders.into_iter().map(|(_, order)| order).collect()
    }
}
