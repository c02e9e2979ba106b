//! The two ways from the owned form of the tables to the fixed one: as Rust text for the macro, and by leaking for hot
//! reload.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

/// A table, or a value in one, that can be written as Rust.
pub(crate) trait Literal {
    /// Whether equal values are written once and named. rustc checks a local far faster than a path or a call.
    const IS_SHARED: bool = !Self::IS_TABLE;
    /// Whether it has fields. Those use locals, so it cannot be one itself.
    const IS_TABLE: bool = false;

    /// Appends an expression for the fixed form.
    fn write_rust(&self, out: &mut Writer);
}

/// An expression that is being written, with the locals that it uses.
#[derive(Default)]
pub(crate) struct Writer {
    pub text: String,
    /// The number of the local that holds each expression.
    locals: BTreeMap<String, usize>,
}

impl Writer {
    /// Appends one field of a struct literal.
    pub fn field<T: Literal>(&mut self, name_and_colon: &str, value: &T) {
        self.text.push_str(name_and_colon);
        let start = self.text.len();
        value.write_rust(self);
        if T::IS_SHARED {
            self.name_from(start);
        }
        self.text.push(',');
    }

    /// Puts a local in the place of the text from `start` on.
    pub fn name_from(&mut self, start: usize) {
        let count = self.locals.len();
        let number = self.locals.get(&self.text[start..]).copied().unwrap_or(count);
        if number == count {
            self.locals.insert(self.text[start..].into(), number);
        }
        self.text.truncate(start);
        _ = write!(self.text, "v{number}");
    }

    /// The statements of a block whose value is a reference to `table`.
    pub fn block(table: &impl Literal) -> String {
        let (mut out, mut block) = (Writer::default(), String::new());
        table.write_rust(&mut out);
        for (value, number) in &out.locals {
            _ = write!(block, "let v{number} = {value};");
        }
        block + "&" + &out.text
    }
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
            const IS_SHARED: bool = false;

            fn write_rust(&self, out: &mut Writer) {
                _ = write!(out.text, "{self:?}");
            }
        }
    )*};
}

literal_is_debug!(bool, [u32; 2], [u32; 3], String);

impl Literal for u32 {
    const IS_SHARED: bool = false;

    fn write_rust(&self, out: &mut Writer) {
        // Many locals whose types wait for their use would take rustc quadratic time.
        _ = write!(out.text, "{self}u32");
    }
}

impl<T: Literal> Literal for Vec<T> {
    // A list lives for `'static` only within the block's last expression.
    const IS_SHARED: bool = false;

    fn write_rust(&self, out: &mut Writer) {
        out.text.push_str("&[");
        for item in self {
            item.write_rust(out);
            out.text.push(',');
        }
        out.text.push(']');
    }
}

impl<T: Literal> Literal for Option<T> {
    const IS_SHARED: bool = !T::IS_TABLE;

    fn write_rust(&self, out: &mut Writer) {
        let Some(value) = self else { return out.text.push_str("None") };
        out.text.push_str("Some(");
        value.write_rust(out);
        out.text.push(')');
    }
}
