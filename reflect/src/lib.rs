//! What Glasswing knows of a shader's interface.
//!
//! The tables are defined once and come in two forms with the same fields and methods: [`fixed`] borrows for
//! `'static`, so that it can be a `const`, and `owned` holds `String`s and `Vec`s, so that the compiler can fill it.
//! Use them through `glasswing::reflect` and `glasswing_core::reflect`.

#![no_std]
#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "`tables.rs` is read once for each form")]

#[cfg(feature = "owned")]
extern crate alloc;

#[cfg(feature = "owned")]
mod convert;
mod empty;
pub mod fixed;
#[cfg(feature = "formulas")]
#[doc(hidden)]
#[allow(missing_docs, reason = "each is the built-in function of its name")]
pub mod formulas;
#[cfg(feature = "owned")]
pub mod owned;
pub mod vocabulary;

/// Whether two strings are equal, in a `const` too.
pub const fn same_text(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    let mut index = 0;
    while index < a.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len()
}
