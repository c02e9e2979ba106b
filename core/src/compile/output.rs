//! What a compile gives back.

use std::fmt;
use std::sync::Arc;

use crate::diagnostics::{Diagnostic, Level};
use crate::interface::reflect::{Declarations, Reflection};
use crate::language::{Stage, Version};
use crate::options::Target;

/// The result of a compile that found no error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// A program for each combination of variants and, within that, for each target. There is at least one,
    /// except for a header and for what parts share.
    ///
    /// The wanted combinations count up like the digits of a number, with the last variant changing fastest.
    pub programs: Vec<Program>,
    /// The interface, which covers every variant and target.
    pub reflection: Reflection,
    /// What a typed module holds beside the interface.
    pub declarations: Declarations,
    /// The Rust for [`Options::functions`](crate::Options::functions), by stage.
    #[cfg(feature = "cpu")]
    #[doc(hidden)]
    pub functions: Vec<super::functions::Functions>,
    /// The warnings.
    pub warnings: Vec<Diagnostic>,
}

/// The code and interface of one combination of variants, for one target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The case of each of [`Options::variants`](crate::Options::variants).
    pub variant: Vec<usize>,
    /// Its target. `None` is the source's own version.
    pub target: Option<Target>,
    /// Its stages, in pipeline order; or, if nothing was linked, its units in the order given.
    ///
    /// The sources of one stage are linked into one shader, except in ray tracing. There each source is a shader of its
    /// own, and those of one stage keep the order in which they were given: [`StageCode::source`] tells them apart.
    pub stages: Vec<StageCode>,
}

/// The code of one stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageCode {
    /// The stage.
    pub stage: Stage,
    /// The index of the first source that it was made from.
    pub source: usize,
    /// The block name of its shader record, if it declares one. The block is among those of the reflection.
    pub shader_record: Option<String>,
    /// What its `#version` line says, if the code is GLSL.
    pub version: Option<Version>,
    /// The code. Within one [`Output`], equal code is the same allocation.
    pub code: Arc<Artifact>,
}

/// Code that a driver takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Artifact {
    /// GLSL text, which begins with `#version`.
    Glsl(String),
    /// The words of a SPIR-V module.
    Spirv(Vec<u32>),
    /// WGSL text, whose entry point is `main`.
    Wgsl(String),
}

impl Program {
    /// The code of `stage`, if the program has that stage. Of several ray tracing shaders, it is that of the first.
    pub fn code(&self, stage: Stage) -> Option<&Artifact> {
        self.stages.iter().find(|own| own.stage == stage).map(|own| &*own.code)
    }
}

impl Artifact {
    /// The text, if this is GLSL.
    pub fn glsl(&self) -> Option<&str> {
        if let Artifact::Glsl(text) = self { Some(text) } else { None }
    }

    /// The text, if this is WGSL.
    pub fn wgsl(&self) -> Option<&str> {
        if let Artifact::Wgsl(text) = self { Some(text) } else { None }
    }

    /// The words, if this is SPIR-V.
    pub fn spirv(&self) -> Option<&[u32]> {
        if let Artifact::Spirv(words) = self { Some(words) } else { None }
    }

    /// The contents of a file that holds it. SPIR-V is little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Artifact::Glsl(text) | Artifact::Wgsl(text) => text.as_bytes().into(),
            Artifact::Spirv(words) => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
        }
    }
}

/// Why a compile was rejected. Both `Display` and `Debug` draw the diagnostics, so `?` in `main` reads well.
#[derive(Clone)]
#[non_exhaustive]
pub struct Error {
    /// The errors, of which there is at least one, and the warnings, in the order found.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The diagnostics that are errors.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the shader was rejected\n\n{self}")
    }
}

impl std::error::Error for Error {}

/// What [`dump`](crate::dump) can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dump {
    /// The preprocessed text.
    Tokens,
    /// The typed tree of each unit.
    Tree,
    /// What each stage declares, and which output feeds which input.
    Link,
}
