//! Small sets of units, flags and modifiers, each held in one word.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

/// Something with a place of its own, below 64, in a [`Set`].
pub trait Member: Copy {
    fn bit(self) -> u8;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Set<T> {
    bits: u64,
    #[serde(skip)]
    member: PhantomData<T>,
}

impl<T> Default for Set<T> {
    fn default() -> Set<T> {
        Set::of_bits(0)
    }
}

impl<T> Set<T> {
    pub const ALL: Set<T> = Set::of_bits(u64::MAX);

    const fn of_bits(bits: u64) -> Set<T> {
        Set {
            bits,
            member: PhantomData,
        }
    }
}

impl<T: Member> Set<T> {
    pub fn has(self, member: T) -> bool {
        self.bits >> member.bit() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn add(&mut self, member: T) {
        self.put(member, true);
    }

    pub fn put(&mut self, member: T, present: bool) {
        self.bits = self.bits & !(1 << member.bit()) | u64::from(present) << member.bit();
    }

    /// The set with one more member, if the condition holds.
    pub fn with(self, member: T, condition: bool) -> Set<T> {
        Set::of_bits(self.bits | u64::from(condition) << member.bit())
    }

    pub fn or(self, other: Set<T>) -> Set<T> {
        Set::of_bits(self.bits | other.bits)
    }

    pub fn and(self, other: Set<T>) -> Set<T> {
        Set::of_bits(self.bits & other.bits)
    }

    pub fn minus(self, other: Set<T>) -> Set<T> {
        Set::of_bits(self.bits & !other.bits)
    }
}

impl<T: Member + From<u8>> Set<T> {
    /// Every place up to that of the last member, whether it is in the set or not.
    pub fn span(self) -> impl Iterator<Item = T> {
        (0..(u64::BITS - self.bits.leading_zeros()) as u8).map(T::from)
    }

    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let mut left = self.bits;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| T::from(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Set<T> {
        members
            .into_iter()
            .fold(Set::default(), |set, member| set.with(member, true))
    }
}
