//! Walks a generated struct beside its table, without allocating.
//!
//! Fields come in the order of the table, and an array of structs element by element. An array of numbers, however
//! many dimensions it has, is one visit. Everything here is inlined, so that the look-ups in the `const` tables fold
//! away and a walk costs what the same calls written by hand would. With debug assertions, this crate's own visitors
//! are called instead, since a copy of one for each field is slow to build.

mod leaves;
mod members;
pub(crate) mod value;
mod visitor;

pub use value::{Fields, Value, Walk};
pub(crate) use visitor::Components;
pub use visitor::{Numbers, Visitor};
