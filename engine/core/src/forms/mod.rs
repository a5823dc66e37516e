//! A ruleset's typed orders as one table, which reads them, writes them, explains them and
//! completes them.
//!
//! A row is made with [`form!`](crate::form), from a template, a [`Slot`] for each `{}` in it, and
//! the order that they stand for:
//!
//! ```text
//! form!("shoot|throw {unit} [at|on] {target}", unit = Own, target = Enemy => Order::Shoot(unit, target))
//!     .help("shoot Archer 1 at Bondi 2", "Shoot, moving first if need be.")
//! ```
//!
//! | In a template | Is typed | Is written |
//! |---|---|---|
//! | `shoot\|throw`, first | one of them, or its beginning | the first |
//! | `with\|by` | one of them | the first |
//! | `[at\|on]` | one of them, or none | the first |
//! | `(a\|the)` | one of them, or none | never |
//!
//! The first row that makes sense of a whole text reads it, and the first that fits an order writes
//! it. A [`Form::shorthand`] may open with a slot, and then reads orders that open with no verb.

mod reading;
mod slots;
mod template;

pub use reading::{complete, parse};
pub use slots::{Anyone, Direction, Enemy, Keyword, Many, Number, Optional, Or, Own, Place, Slot};
pub use template::{Reader, Writer};

use crate::{Refusal, Ruleset};

type Read<R> = fn(&mut Reader<R>) -> Result<<R as Ruleset>::Order, Refusal>;
/// Writes an order's slots, and says whether the order is one of this form.
type Write<R> = fn(&mut Writer<R>, &<R as Ruleset>::Order) -> bool;

/// One way to type an order.
pub struct Form<R: Ruleset> {
    template: &'static str,
    read: Read<R>,
    write: Write<R>,
    is_written: fn(&R, &R::Order) -> bool,
    help: Option<(&'static str, &'static str)>,
}

/// A [`Form`] whose order is both built from its slots and taken apart into them.
#[macro_export]
macro_rules! form {
    ($template:literal $(, $name:ident = $slot:expr)* => $($order:tt)+) => {
        $crate::forms::Form::new(
            $template,
            |_reader| {
                $(let $name = _reader.slot(&$slot)?;)*
                Ok($($order)+)
            },
            |_writer, order| {
                let $($order)+ = Clone::clone(order) else {
                    return false;
                };
                $(_writer.slot(&$slot, &$name);)*
                true
            },
        )
    };
}

impl<R: Ruleset> Form<R> {
    /// An odd form, which is read and written by hand.
    pub const fn new(template: &'static str, read: Read<R>, write: Write<R>) -> Form<R> {
        Form {
            template,
            read,
            write,
            is_written: |_, _| true,
            help: None,
        }
    }

    /// A short way to type orders that other forms write.
    pub const fn shorthand(template: &'static str, read: Read<R>) -> Form<R> {
        Form::new(template, read, |_, _| false)
    }

    /// The same form, read by hand because its meaning depends on the position.
    pub const fn read_by(self, read: Read<R>) -> Form<R> {
        Form { read, ..self }
    }

    /// The same form, leaving some of its orders to be written by a later one.
    pub const fn written_if(self, is_written: fn(&R, &R::Order) -> bool) -> Form<R> {
        Form { is_written, ..self }
    }

    /// Lists it in `/help`, by an example and what that does.
    pub const fn help(self, example: &'static str, does: &'static str) -> Form<R> {
        Form {
            help: Some((example, does)),
            ..self
        }
    }

    fn verbs(&self) -> impl Iterator<Item = &'static str> + use<R> {
        let first = self.template.split(' ').next().filter(|_| self.has_verb());
        first.into_iter().flat_map(|verbs| verbs.split('|'))
    }

    fn has_verb(&self) -> bool {
        !self.template.starts_with('{')
    }
}

/// Writes an order with its names in quotes.
pub fn print<R: Ruleset>(rules: &R, view: &R::View, order: &R::Order) -> String {
    let written = R::FORMS.iter().find_map(|form| {
        let mut writer = Writer::new(rules, view, form.template);
        ((form.is_written)(rules, order) && (form.write)(&mut writer, order)).then_some(writer)
    });
    written.expect("every order has a form").finish()
}

/// An example of each form, and what it does.
pub fn help<R: Ruleset>() -> Vec<(&'static str, &'static str)> {
    R::FORMS.iter().filter_map(|form| form.help).collect()
}
