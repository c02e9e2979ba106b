//! The Glasswing compiler, for build scripts and tools: GLSL text in, diagnostics, reflection and code out.
//!
//! [`compile`] takes [`Source`]s, [`Options`] and a [`Resolver`] for includes. [`check`] gives only the verdict.
//! [`FileResolver`] reads from disk and lists what it read, for `cargo::rerun-if-changed`.
//!
//! ```
//! use glasswing_core::{NoIncludes, Options, Source, Target, compile};
//!
//! let source = Source::new("red.frag", "#version 330\nout vec4 color; void main() { color = vec4(1.0, 0.0, 0.0, 1.0); }");
//! let options = Options { targets: vec![Target::WebGl1], ..Options::default() };
//! let output = compile(&[source], &options, &mut NoIncludes)?;
//! let code = output.programs[0].stages[0].code.glsl().unwrap();
//! assert!(code.contains("gl_FragColor=vec4(1,0,0,1);"));
//! assert_eq!(output.reflection.outputs[0].name, "color");
//! # Ok::<(), glasswing_core::Error>(())
//! ```

#![forbid(unsafe_code)]
// The tree has cases that only the files behind this feature make.
#![cfg_attr(not(feature = "spirv"), allow(dead_code))]

mod arena;
mod back;
mod compile;
mod context;
pub mod diagnostics;
mod front;
mod interface;
mod ir;
mod language;
pub mod limits;
mod lower;
#[cfg(test)]
mod manual;
mod optimize;
pub mod options;
#[cfg(feature = "validate")]
#[doc(hidden)]
pub mod samples;
mod slices;
mod source;

#[cfg(feature = "cpu")]
#[doc(hidden)]
pub use compile::functions;
pub use compile::{Artifact, Dump, Error, Output, Part, Program, StageCode, check, compile, compile_together, dump};
pub use diagnostics::{Code, Color, Diagnostic, Level};
#[doc(inline)]
pub use interface::reflect;
pub use language::{Api, Limits, Profile, Stage, Version};
pub use options::{Coordinates, Interface, Linkage, Opt, Options, Style, Target, Variant, Wanted};
#[doc(hidden)]
pub use source::shown_path;
pub use source::{File, FileResolver, Include, Location, NoIncludes, Resolver, Source};
