//! The numbers in a ruleset's rating of orders, named so that they can be tuned by playing.

/// One number, and a change in it that is big enough to alter some decisions in most games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    pub name: &'static str,
    pub value: f32,
    pub step: f32,
}

/// A set of numbers, as [`weights!`](crate::weights!) declares it.
pub trait Tunable: Sized {
    /// What the computer plays with.
    const TUNED: Self;
    const ALL: &'static [Weight];

    /// From a value for each of [`Tunable::ALL`], in that order.
    fn from_values(values: &[f32]) -> Self;
}

impl Tunable for () {
    const TUNED: () = ();
    const ALL: &'static [Weight] = &[];

    fn from_values(_: &[f32]) {}
}

/// Declares a struct of `f32` fields, each with its tuned value and its step.
///
/// ```
/// use sandtable_opponent::Tunable;
///
/// sandtable_opponent::weights! {
///     pub struct Weights {
///         /// For each point that an attack gains.
///         gain = 1.0, 0.3;
///         danger = -0.5, 0.2;
///     }
/// }
/// assert_eq!(Weights::TUNED.danger, -0.5);
/// assert_eq!(Weights::from_values(&[2.0, 3.0]).danger, 3.0);
/// ```
#[macro_export]
macro_rules! weights {
    ($(#[$about:meta])* pub struct $name:ident {
        $($(#[$doc:meta])* $field:ident = $value:literal, $step:literal;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: f32,)*
        }

        // A tuned value may happen to be close to π or the like.
        #[allow(clippy::approx_constant)]
        impl $crate::Tunable for $name {
            const TUNED: $name = $name { $($field: $value,)* };
            const ALL: &'static [$crate::Weight] = &[
                $($crate::Weight { name: stringify!($field), value: $value, step: $step },)*
            ];

            fn from_values(values: &[f32]) -> $name {
                let &[$($field,)*] = values else {
                    panic!("{} needs a value for each weight", stringify!($name));
                };
                $name { $($field,)* }
            }
        }
    };
}
