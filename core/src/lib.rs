//! The Glasswing compiler: GLSL text in, diagnostics, reflection and code out.

#![forbid(unsafe_code)]

pub mod builtins;
pub mod check;
pub mod context;
pub mod diagnostics;
pub mod eval;
pub mod ir;
pub mod language;
pub mod layout;
pub mod link;
pub mod lint;
pub mod optimize;
pub mod options;
pub mod parse;
pub mod preprocess;
pub mod print;
pub mod reflect;
pub mod retarget;
pub mod source;
#[cfg(feature = "spirv")]
pub mod spirv;
