//! The typed, structured tree that every step after the checker works on.
//!
//! Invariants, for a shader that was checked without an error:
//! - Nodes live in arenas and are named by ids. Each expression and body has one parent. A node that nothing
//!   reaches from [`Shader::items`] is garbage, and stays in its arena.
//! - Names are resolved. Two symbols may share a name, in one scope too; the printer keeps them apart.
//! - Every expression has its type. Implicit conversions are explicit [`ExprKind::Convert`] nodes.
//! - Defaults are resolved: each declaration carries the precision and the layout that apply to it.
//! - Structs and prototypes are global, wherever they were written.

mod arena;
mod build;
mod constancy;
mod declaration;
mod expression;
mod layout;
mod number;
mod precision;
mod qualifiers;
mod shader;
mod statement;
mod types;
#[cfg(feature = "validate")]
mod validate;

pub use arena::{Arena, Id, List, Pool};
pub use build::Builder;
pub use declaration::*;
pub use expression::*;
pub use layout::*;
pub use number::Number;
pub use qualifiers::*;
pub use shader::*;
pub use statement::*;
pub use types::*;
#[cfg(feature = "validate")]
pub use validate::assert_valid;

/// What [`assert_valid`] checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// All live code.
    Whole,
    /// The same but for precisions, which retargeting settles last.
    Unqualified,
    /// One function.
    Function(FunctionId),
}

/// Without the feature `validate`, the validator costs a user's build nothing.
#[cfg(not(feature = "validate"))]
pub fn assert_valid(_: &Shader, _: Subject, _: &str) {}
