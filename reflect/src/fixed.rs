//! The tables in the form that can be a `const`.

pub use self::tables::*;
pub use crate::vocabulary::*;

/// A name.
pub type Text = &'static str;
/// Entries in order.
pub type List<T> = &'static [T];

const fn text(text: &Text) -> &str {
    text
}

#[inline]
const fn items<T>(list: &List<T>) -> &[T] {
    list
}

/// The value that a generated table leaves out. It is the `Default` of the owned form.
pub(crate) trait Empty {
    const EMPTY: Self;
}

macro_rules! empty {
    ($($ty:ty = $value:expr),*) => {$(
        impl Empty for $ty {
            const EMPTY: Self = $value;
        }
    )*};
}

empty!(bool = false, u32 = 0, Text = "", Stages = Stages(0), Type = Type::Struct);

impl<T> Empty for &[T] {
    const EMPTY: Self = &[];
}

impl<T> Empty for Option<T> {
    const EMPTY: Self = None;
}

macro_rules! records {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
        }

        impl $name {
            /// The table with nothing in it.
            pub const EMPTY: $name = $name { $($field: super::Empty::EMPTY,)* };
        }
    )*};
}

#[path = "tables.rs"]
mod tables;
