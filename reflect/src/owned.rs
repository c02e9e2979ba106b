//! The tables in the form that the compiler fills, with their conversions to the fixed form.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

pub use self::tables::*;
pub use crate::convert::Leak;
use crate::convert::{Literal, Writer, leaks_as_itself};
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

leaks_as_itself!(bool, u32, [u32; 2], [u32; 3], Stages, Type, Number);

impl Literal for Stages {
    fn write_rust(&self, out: &mut Writer) {
        _ = write!(out.text, "Stages({})", self.0);
    }
}

impl Literal for Number {
    fn write_rust(&self, out: &mut Writer) {
        _ = match self {
            // Infinities and NaNs have no literal.
            Number::Float(value) if !value.is_finite() => {
                write!(out.text, "Number::Float(f64::from_bits({}))", value.to_bits())
            }
            // This is the shortest text that reads back as the same number, and it always has a point or an exponent.
            Number::Float(value) => write!(out.text, "Number::Float({value:?})"),
            Number::Bool(value) => write!(out.text, "Number::Bool({value})"),
            Number::Int(value) => write!(out.text, "Number::Int({value})"),
            Number::Uint(value) => write!(out.text, "Number::Uint({value})"),
        };
    }
}

impl Literal for Type {
    fn write_rust(&self, out: &mut Writer) {
        _ = match self {
            Type::Scalar(scalar) => write!(out.text, "Type::Scalar(Scalar::{})", scalar.variant_name()),
            Type::Vector(scalar, size) => write!(out.text, "Type::Vector(Scalar::{}, {size})", scalar.variant_name()),
            Type::Matrix(scalar, columns, rows) => {
                write!(out.text, "Type::Matrix(Scalar::{}, {columns}, {rows})", scalar.variant_name())
            }
            Type::Image(Image { class, scalar, dimension, array, multisample, shadow }) => write!(
                out.text,
                "Type::Image(Image {{ class: ImageClass::{}, scalar: Scalar::{}, dimension: Dimension::{}, \
                 array: {array}, multisample: {multisample}, shadow: {shadow} }})",
                class.variant_name(),
                scalar.variant_name(),
                dimension.variant_name(),
            ),
            Type::Sampler => write!(out.text, "Type::Sampler"),
            Type::ShadowSampler => write!(out.text, "Type::ShadowSampler"),
            Type::AtomicCounter => write!(out.text, "Type::AtomicCounter"),
            Type::Struct => write!(out.text, "Type::Struct"),
            Type::Block => write!(out.text, "Type::Block"),
            Type::Reference => write!(out.text, "Type::Reference"),
            Type::Subroutine => write!(out.text, "Type::Subroutine"),
            Type::AccelerationStructure => write!(out.text, "Type::AccelerationStructure"),
        };
    }
}

/// Declares each table of `tables.rs` with its two conversions.
macro_rules! records {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
            /// Later releases may add fields, so a literal or a pattern has to end in `..`.
            #[doc(hidden)]
            #[cfg_attr(feature = "serde", serde(skip))]
            pub __non_exhaustive: (),
        }

        impl $name {
            /// The statements of a block that gives a `const` a `&'static` to the fixed form. They need all of
            /// [`fixed`](crate::fixed) in scope.
            #[doc(hidden)]
            pub fn to_rust(&self) -> Text {
                super::Writer::block(self)
            }
        }

        impl super::Literal for $name {
            const IS_TABLE: bool = true;

            fn write_rust(&self, out: &mut super::Writer) {
                // Most fields have their default, and leaving those out saves rustc's time.
                let empty = $name::default();
                out.text.push_str(concat!(stringify!($name), "{"));
                $(if self.$field != empty.$field {
                    out.field(concat!(stringify!($field), ":"), &self.$field);
                })*
                // With a local in it, rustc does not promote the table, and so validates it once and not twice.
                out.text.push_str("..");
                let start = out.text.len();
                out.text.push_str(concat!(stringify!($name), "::EMPTY"));
                out.name_from(start);
                out.text.push('}');
            }
        }

        impl super::Leak for $name {
            type Fixed = crate::fixed::$name;

            fn leak_fixed(self) -> Self::Fixed {
                crate::fixed::$name { $($field: self.$field.leak_fixed(),)* __non_exhaustive: () }
            }
        }
    )*};
}

#[path = "tables.rs"]
mod tables;
