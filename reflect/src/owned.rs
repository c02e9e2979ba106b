//! The tables in the form that the compiler fills, and the two ways from there to the fixed form.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

pub use self::tables::*;
pub use crate::vocabulary::*;

/// A name.
pub type Text = String;
/// Entries in order.
pub type List<T> = Vec<T>;

const fn text(text: &Text) -> &str {
    text.as_str()
}

const fn items<T>(list: &List<T>) -> &[T] {
    list.as_slice()
}

/// A table, or a value in one, that can be written as Rust.
pub trait Literal {
    /// Appends an expression for the fixed form, in a scope that has imported all of [`fixed`](crate::fixed).
    fn write_rust(&self, out: &mut String);
}

/// A table, or a value in one, that can take the fixed form at run time.
pub trait Leak {
    /// The fixed form.
    type Fixed: 'static;

    /// The fixed form, whose memory is never freed.
    fn leak_fixed(self) -> Self::Fixed;
}

macro_rules! leaks_as_itself {
    ($($ty:ty),*) => {$(
        impl crate::owned::Leak for $ty {
            type Fixed = $ty;

            fn leak_fixed(self) -> $ty {
                self
            }
        }
    )*};
}

pub(crate) use leaks_as_itself;

leaks_as_itself!(bool, u32, [u32; 2], [u32; 3], Stages, Type, Number);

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

macro_rules! written_as_debugged {
    ($($ty:ty),*) => {$(
        impl Literal for $ty {
            fn write_rust(&self, out: &mut String) {
                _ = write!(out, "{self:?}");
            }
        }
    )*};
}

written_as_debugged!(bool, u32, [u32; 2], [u32; 3], String);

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

impl Literal for Stages {
    fn write_rust(&self, out: &mut String) {
        _ = write!(out, "Stages({})", self.0);
    }
}

impl Literal for Number {
    fn write_rust(&self, out: &mut String) {
        _ = match self {
            Number::Float(value) if !value.is_finite() => {
                write!(out, "Number::Float(f64::from_bits({}))", value.to_bits())
            }
            _ => write!(out, "Number::{self:?}"),
        };
    }
}

impl Literal for Type {
    fn write_rust(&self, out: &mut String) {
        _ = match self {
            Type::Scalar(scalar) => write!(out, "Type::Scalar(Scalar::{scalar:?})"),
            Type::Vector(scalar, size) => write!(out, "Type::Vector(Scalar::{scalar:?},{size})"),
            Type::Matrix(scalar, columns, rows) => write!(out, "Type::Matrix(Scalar::{scalar:?},{columns},{rows})"),
            Type::Image(Image { class, scalar, dimension, array, multisample, shadow }) => write!(
                out,
                "Type::Image(Image{{class:ImageClass::{class:?},scalar:Scalar::{scalar:?},\
                 dimension:Dimension::{dimension:?},array:{array},multisample:{multisample},shadow:{shadow}}})"
            ),
            plain => write!(out, "Type::{plain:?}"),
        };
    }
}

macro_rules! records {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
        }

        impl super::Literal for $name {
            fn write_rust(&self, out: &mut Text) {
                let empty = $name::default();
                out.push_str(concat!(stringify!($name), "{"));
                $(if self.$field != empty.$field {
                    out.push_str(concat!(stringify!($field), ":"));
                    self.$field.write_rust(out);
                    out.push(',');
                })*
                let is_whole = true $(&& self.$field != empty.$field)*;
                out.push_str(if is_whole { "}" } else { concat!("..", stringify!($name), "::EMPTY}") });
            }
        }

        impl super::Leak for $name {
            type Fixed = crate::fixed::$name;

            fn leak_fixed(self) -> Self::Fixed {
                crate::fixed::$name { $($field: self.$field.leak_fixed(),)* }
            }
        }
    )*};
}

#[path = "tables.rs"]
mod tables;
