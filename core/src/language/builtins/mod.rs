//! The built-in functions and variables, as static tables.
//!
//! A new built-in starts as a row of `functions.rs` or `variables.rs`. A function's row names its [`Operation`]. Functions
//! on numbers list their overloads with generic types; those on textures and images derive theirs from the type of the
//! first argument.

mod function;
mod function_row;
mod functions;
mod gates;
mod generic;
mod image;
mod index;
mod lookup;
mod operation;
mod overloads;
mod shapes;
mod signature;
#[cfg_attr(not(feature = "spirv"), path = "no_spirv_functions.rs")]
mod spirv_functions;
mod spirv_operation;
mod texture;
mod variable;
mod variables;

pub use function::Builtin;
pub use lookup::Lookup;
pub use operation::*;
pub use shapes::Shape;
pub use signature::{Parameter, ResultPrecision, Rule, Signature};
#[cfg(feature = "spirv")]
pub use spirv_operation::*;
pub use variables::{BuiltinVariable, Extent, Value, WORK_GROUP_SIZE};
