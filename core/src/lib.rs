//! The Glasswing compiler: GLSL text in, diagnostics, reflection and code out.

#![forbid(unsafe_code)]

pub mod builtins;
mod check;
mod compile;
pub mod context;
pub mod diagnostics;
pub mod eval;
pub mod ir;
pub mod language;
pub mod layout;
pub mod limits;
pub mod link;
pub mod lint;
pub mod optimize;
pub mod options;
mod parse;
pub mod preprocess;
pub mod print;
pub mod reflect;
pub mod retarget;
mod sort;
pub mod source;
#[cfg(feature = "spirv")]
pub mod spirv;

pub use compile::{Artifact, Dump, Error, Output, Program, StageCode, check, compile, dump};
pub use diagnostics::{Code, Color, Diagnostic, Level};
pub use language::{Api, Stage, Version};
pub use options::{Interface, Linkage, Opt, Options, Style, Target, Variant};
pub use source::{File, FileResolver, Include, Location, NoIncludes, Resolver, Source};
