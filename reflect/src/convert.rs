//! The two ways from the owned form of the tables to the fixed one: as Rust text for the macro, and by leaking for hot
//! reload.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

/// A table, or a value in one, that can be written as Rust.
#[doc(hidden)]
pub trait Literal {
    /// Appends an expression for the fixed form, in a scope that has imported all of [`fixed`](crate::fixed).
    fn write_rust(&self, out: &mut String);
}

/// A table, or a value in one, that can take the fixed form at run time.
#[doc(hidden)]
pub trait Leak {
    /// The fixed form.
    type Fixed: 'static;

    /// The fixed form, whose memory is never freed.
    fn leak_fixed(self) -> Self::Fixed;
}

/// Implements [`Leak`] for types that are the same in both forms.
macro_rules! leaks_as_itself {
    ($($ty:ty),*) => {$(
        impl crate::convert::Leak for $ty {
            type Fixed = $ty;

            fn leak_fixed(self) -> $ty {
                self
            }
        }
    )*};
}

pub(crate) use leaks_as_itself;

impl Leak for String {
    type Fixed = &'static str;

    fn leak_fixed(self) -> &'static str {
        self.leak()
    }
}

impl<T: Leak> Leak for Vec<T> {
    type Fixed = &'static [T::Fixed];

    fn leak_fixed(self) -> Self::Fixed {
        self.into_iter().map(T::leak_fixed).collect::<Vec<_>>().leak()
    }
}

impl<T: Leak> Leak for Option<T> {
    type Fixed = Option<T::Fixed>;

    fn leak_fixed(self) -> Self::Fixed {
        self.map(T::leak_fixed)
    }
}

/// Implements [`Literal`] for types of the standard library whose `Debug` is a Rust literal.
macro_rules! literal_is_debug {
    ($($ty:ty),*) => {$(
        impl Literal for $ty {
            fn write_rust(&self, out: &mut String) {
                _ = write!(out, "{self:?}");
            }
        }
    )*};
}

literal_is_debug!(bool, u32, [u32; 2], [u32; 3], String);

impl<T: Literal> Literal for Vec<T> {
    fn write_rust(&self, out: &mut String) {
        out.push_str("&[");
        for item in self {
            item.write_rust(out);
            out.push(',');
        }
        out.push(']');
    }
}

impl<T: Literal> Literal for Option<T> {
    fn write_rust(&self, out: &mut String) {
        let Some(value) = self else { return out.push_str("None") };
        out.push_str("Some(");
        value.write_rust(out);
        out.push(')');
    }
}
