//! The tables in the form that can be a `const`.

pub use self::tables::*;
use crate::empty::Empty;
pub use crate::vocabulary::*;

/// A name.
pub type Text = &'static str;
/// Entries in order.
pub type List<T> = &'static [T];

// `Deref` is not `const`, so the look-ups in `tables.rs` reach a `Text` or a `List` through these two.
const fn text(text: &Text) -> &str {
    text
}

#[inline]
const fn items<T>(list: &List<T>) -> &[T] {
    list
}

macro_rules! empty {
    ($($ty:ty = $value:expr),*) => {$(
        impl Empty for $ty {
            const EMPTY: Self = $value;
        }
    )*};
}

empty!(bool = false, u32 = 0, Text = "", Stages = Stages::NONE, Type = Type::Struct);

/// Declares each table of `tables.rs` as `Copy`, with an `EMPTY` for generated literals to end in.
macro_rules! records {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
            /// Later releases may add fields, so a literal or a pattern has to end in `..`.
            #[doc(hidden)]
            #[cfg_attr(feature = "serde", serde(skip))]
            pub __non_exhaustive: (),
        }

        impl $name {
            /// The table with nothing in it.
            pub const EMPTY: $name = $name { $($field: super::Empty::EMPTY,)* __non_exhaustive: () };
        }
    )*};
}

#[path = "tables.rs"]
mod tables;
