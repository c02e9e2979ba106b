//! The typed, structured tree that every step after the checker works on.
//!
//! Invariants, for a shader that was checked without an error:
//! - Nodes live in arenas and are named by ids. Each expression and body has one parent. A node that nothing
//!   reaches from [`Shader::items`] is garbage, and stays in its arena.
//! - Names are resolved. Two symbols may share a name, in one scope too; the printer keeps them apart.
//! - Every expression has its type. Implicit conversions are explicit [`ExprKind::Convert`] nodes.
//! - Defaults are resolved: each declaration carries the precision and the layout that apply to it.
//! - Structs and prototypes are global, wherever they were written.

mod array;
mod build;
mod builtin_variable;
mod captures;
mod connection;
mod constancy;
mod copy;
mod declaration;
pub mod dump;
pub mod eval;
mod expression;
#[cfg(any(feature = "cpu", feature = "wgsl"))]
#[cfg_attr(not(feature = "wgsl"), expect(dead_code))]
mod functions;
mod generic;
mod global;
mod ids;
mod intrinsic;
pub mod memory;
mod output_names;
mod precision;
mod shader;
mod shapes;
mod statement;
mod symbols;
mod type_queries;
#[cfg(feature = "validate")]
mod validate;
mod walk;

pub use array::{Array, Length};
pub use build::Builder;
pub use captures::Capture;
pub use connection::{Connection, neighbours};
pub use copy::Copier;
pub use declaration::*;
pub use expression::*;
#[cfg_attr(not(feature = "spirv"), expect(unused_imports))]
pub use generic::MatrixShape;
pub use glasswing_reflect::vocabulary::ImageFormat;
pub use global::{Global, GlobalKey};
pub use ids::{BodyId, ExprId, VariableId};
pub use intrinsic::{Intrinsic, IntrinsicOperand};
pub use output_names::OutputNames;
pub use shader::*;
pub use shapes::{adopt_names, move_members, same_shape};
pub use statement::*;
pub use symbols::{SymbolRef, SymbolWalk};

pub use crate::arena::{Arena, List, Pool};
pub use crate::language::layout::*;
pub use crate::language::qualifiers::*;
pub use crate::language::types::*;
#[cfg(feature = "validate")]
pub use validate::assert_valid;

/// What [`assert_valid`] checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// All live code.
    Whole,
    /// The same but for precisions, which retargeting settles last.
    Unqualified,
    /// The same but for the order of the items too, which means nothing in WGSL.
    Unordered,
    /// One function.
    Function(FunctionId),
}

/// Without the feature `validate`, the validator costs a user's build nothing.
#[cfg(not(feature = "validate"))]
pub fn assert_valid(_: &Shader, _: Subject, _: &str) {}
