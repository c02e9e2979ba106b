//! Parses a macro call: an optional `mod` header, then sources and options.
//!
//! Nothing here needs the disk or a running compiler, so tests and the fuzzer can call it. Each entry of the list is
//! parsed alone, which lets one call report all its mistakes.

mod arguments;
mod diagnostic;
mod options;
mod parse;
mod programs;
mod string_expr;
mod syntax;
mod variants;

pub(crate) use arguments::{
    AttributeOptions, BindingOptions, Call, Define, Derive, HIT_STAGES, Header, HitGroup, MacroKind, MathLibrary,
    RustOptions, SharedStruct, SourceArg, Unit,
};
pub(crate) use diagnostic::{Diagnostic, error, error_between};
pub(crate) use string_expr::StringExpr;
pub(crate) use syntax::{is_punct, is_word};
