//! The options, and the values that they take.

use super::target::{Coordinates, Target};
use crate::language::{Api, Limits, Version};

/// The settings of a compile. `Options::default()` is what the macros use when given no option.
///
/// Later releases may add fields, so end a literal with `..Options::default()`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Whose rules the source is held to.
    pub api: Api,
    /// How the sources belong together.
    pub linkage: Linkage,
    /// The version of a source that has no `#version` line. `None` is the API's own default.
    pub version: Option<Version>,
    /// Whether a source with no `#version` line is compiled as each GLSL target's version, and not rewritten for it.
    pub is_portable: bool,
    /// Macros that are defined ahead of each source, as names and values.
    pub defines: Vec<(String, String)>,
    /// How far the code is optimized.
    pub opt: Opt,
    /// How optimized code is printed.
    pub style: Style,
    /// Whether anything outside the program names its variables.
    pub interface: Interface,
    /// What to write. Empty means the source's own version.
    pub targets: Vec<Target>,
    /// Whose coordinates the source assumes. A target that has others gets them converted. `None` converts nothing.
    pub coordinates: Option<Coordinates>,
    /// The highest Vulkan version that SPIR-V may need, as major and minor.
    pub vulkan_version: Option<(u8, u8)>,
    /// Macros whose combinations are compiled.
    pub variants: Vec<Variant>,
    /// Which of those combinations.
    pub only: Wanted,
    /// Extensions, by their full names, that the device is known to have (`true`) or lack.
    pub extensions: Vec<(String, bool)>,
    /// The device's limits, where they are known.
    pub limits: Limits,
    /// Locations for attributes, by name. They go into the code where its language can spell them.
    pub attribute_locations: Vec<(String, u32)>,
    /// Attribute locations that are never assigned.
    pub reserved_locations: Vec<u32>,
    /// The functions that the macro makes Rust of, by name. They need the `cpu` feature.
    pub functions: Vec<String>,
    /// Warnings to leave out, by name.
    pub allow: Vec<String>,
    /// Warnings to give that are not given by default, by name.
    pub warn: Vec<String>,
    /// Warnings to report as errors, by name.
    pub deny: Vec<String>,
    /// Turns off the compiler's checks of itself, in a build that has them.
    #[doc(hidden)]
    pub skips_validation: bool,
}

/// How the sources of a compile belong together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Linkage {
    /// Each unit stands alone, as for `glCompileShader`: it needs no `main`.
    #[default]
    Separate,
    /// The units are a whole program, as for `glLinkProgram`.
    Program,
    /// Any set of stages, matched as in a separable program, whose blocks are pinned to a known layout.
    Module,
    /// A file that shaders include. It needs no stage and no `main`, and is reflected as a module is, but not written.
    Header,
}

impl Linkage {
    pub(crate) fn is_linked(self) -> bool {
        matches!(self, Linkage::Program | Linkage::Module)
    }

    /// Whether Rust types are made of the declarations.
    pub(crate) fn is_typed(self) -> bool {
        matches!(self, Linkage::Module | Linkage::Header)
    }
}

/// The combinations of variants to compile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Every one.
    #[default]
    All,
    /// Those for which this holds. It is written as for `#if`.
    Condition(String),
    /// These, each with the case of every variant.
    List(Vec<Vec<usize>>),
}

/// How far code is optimized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Opt {
    /// The text as written, with includes, version, defines and pinned layouts put in.
    None,
    /// Constants folded and dead code removed.
    Simple,
    /// Everything.
    #[default]
    Full,
}

/// How optimized code is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// As short as it can be.
    #[default]
    Minified,
    /// Indented, under the author's names.
    Readable,
}

/// Whether anything outside a program names its variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interface {
    /// Every name, location and block that the graphics API can see is kept.
    #[default]
    Public,
    /// Names are shortened and unread varyings removed. Reflection gives both names.
    Private,
}

/// A macro that takes each of several values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The macro's name.
    pub name: String,
    /// Its values. With none it is a switch: undefined, or defined as `1`.
    pub values: Vec<String>,
}

impl Options {
    /// How many programs each combination of variants has. With no target, the source's own version is one.
    pub(crate) fn column_count(&self) -> usize {
        self.targets.len().max(1)
    }

    /// Whether the compiler checks its tree after each pass, and each text that it writes, and panics on a fault.
    pub(crate) fn validates(&self) -> bool {
        cfg!(feature = "validate") && !self.skips_validation
    }
}

impl Variant {
    /// How many cases it has. Those of a switch are off, then on.
    pub fn case_count(&self) -> usize {
        if self.values.is_empty() { 2 } else { self.values.len() }
    }

    /// The macro's value in one case, if it is defined there.
    pub fn value(&self, case: usize) -> Option<&str> {
        if self.values.is_empty() { (case != 0).then_some("1") } else { Some(&self.values[case]) }
    }
}
