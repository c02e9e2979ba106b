//! What a user can ask of a compile.

use std::fmt;
use std::str::FromStr;

use crate::diagnostics::{Code, Level, nearest};
use crate::language::{Api, Limits, Stage, Version};

/// The settings of a compile. `Options::default()` is what the macros use when given no option.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Whose rules the source is held to.
    pub api: Api,
    /// How the sources belong together.
    pub linkage: Linkage,
    /// The version of a source that has no `#version` line. `None` is the API's own default.
    pub version: Option<Version>,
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
    /// The highest Vulkan version that SPIR-V may need, as major and minor.
    pub vulkan_version: Option<(u8, u8)>,
    /// Macros whose every combination is compiled.
    pub variants: Vec<Variant>,
    /// Extensions, by their full names, that the device is known to have (`true`) or lack.
    pub extensions: Vec<(String, bool)>,
    /// The device's limits, where they are known.
    pub limits: Limits,
    /// Locations for attributes, by name.
    pub attribute_locations: Vec<(String, u32)>,
    /// Attribute locations that are never assigned.
    pub reserved_locations: Vec<u32>,
    /// Warnings to leave out, by name.
    pub allow: Vec<String>,
    /// Warnings to report as errors, by name.
    pub deny: Vec<String>,
    /// Turns off the compiler's checks of itself, in a build that has them.
    #[doc(hidden)]
    pub skips_validation: bool,
}

/// How the sources of a compile belong together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    /// Each unit stands alone, as for `glCompileShader`: it needs no `main`.
    #[default]
    Separate,
    /// The units are a whole program, as for `glLinkProgram`.
    Program,
    /// Any set of stages, matched as in a separable program, whose blocks are pinned to a known layout.
    Module,
}

/// How far code is optimized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
pub enum Style {
    /// As short as it can be.
    #[default]
    Minified,
    /// Indented, under the author's names.
    Readable,
}

/// Whether anything outside a program names its variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    /// Every name, location and block that the graphics API can see is kept.
    #[default]
    Public,
    /// Names are shortened and unread varyings removed. Reflection gives both names.
    Private,
}

/// A language to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// GLSL for OpenGL or OpenGL ES.
    Glsl(Version),
    /// GLSL ES 1.00 within WebGL's rules.
    WebGl1,
    /// GLSL ES 3.00 within WebGL's rules.
    WebGl2,
    /// SPIR-V for Vulkan.
    Spirv,
    /// SPIR-V that wgpu takes.
    Wgpu,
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
    /// Whether the compiler checks its tree after each pass, and each text that it writes, and panics on a fault.
    pub(crate) fn validates(&self) -> bool {
        cfg!(feature = "validate") && !self.skips_validation
    }
}

impl Target {
    /// Whether this target's code is SPIR-V.
    pub fn is_spirv(self) -> bool {
        matches!(self, Target::Spirv | Target::Wgpu)
    }
}

impl Api {
    /// The API that a source is held to when the user names none.
    pub fn default_for(targets: &[Target]) -> Api {
        if targets.iter().any(|target| target.is_spirv()) { Api::Vulkan } else { Api::Gl }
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

/// The value that `word` names among `choices`. The error offers the nearest choice, or else all of them.
pub fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let names = choices.iter().map(|choice| choice.0);
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
        match nearest(word, names.clone()) {
            Some(name) => format!("unknown {what} `{word}`; did you mean `{name}`?"),
            None => format!("unknown {what} `{word}`; expected one of `{}`", names.collect::<Vec<_>>().join("`, `")),
        }
    })
}

/// Lets each type be read from the words that a macro call or the command uses.
macro_rules! read_from_words {
    ($($ty:ty, $what:literal: $choices:expr;)*) => {$(
        impl FromStr for $ty {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                choose($what, word, &$choices)
            }
        }
    )*};
}

read_from_words! {
    Api, "API": [("gl", Api::Gl), ("webgl", Api::WebGl), ("vulkan", Api::Vulkan)];
    Opt, "optimization level": [("none", Opt::None), ("simple", Opt::Simple), ("full", Opt::Full)];
    Interface, "interface": [("public", Interface::Public), ("private", Interface::Private)];
    Stage, "stage": Stage::ALL.map(|stage| (stage.key(), stage));
}

/// Reads the name of a warning, as `allow` and `deny` take it.
pub fn warning(name: &str) -> Result<Code, String> {
    if Code::all().any(|code| code.name() == name && code.level() == Level::Error) {
        return Err(format!("`{name}` is an error, not a warning"));
    }
    let warnings = Code::all().filter(|code| code.level() != Level::Error);
    choose("warning", name, &warnings.map(|code| (code.name(), code)).collect::<Vec<_>>())
}

/// Reads a Vulkan version, as `1.2`.
pub fn vulkan_version(text: &str) -> Result<(u8, u8), String> {
    let versions = [("1.0", (1, 0)), ("1.1", (1, 1)), ("1.2", (1, 2)), ("1.3", (1, 3)), ("1.4", (1, 4))];
    choose("Vulkan version", text, &versions)
}

const NAMED_TARGETS: [(&str, Target); 4] =
    [("webgl1", Target::WebGl1), ("webgl2", Target::WebGl2), ("spirv", Target::Spirv), ("wgpu", Target::Wgpu)];

/// Reads a GLSL version, as `330` or `300 es`, or `webgl1`, `webgl2`, `spirv` or `wgpu`.
impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.starts_with(|c: char| c.is_ascii_digit()) {
            true => text.parse().map(Target::Glsl),
            false => choose("target", text, &NAMED_TARGETS),
        }
    }
}

/// Writes the text that [`FromStr`] reads.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Glsl(version) => version.fmt(f),
            _ => NAMED_TARGETS.iter().filter(|named| named.1 == *self).try_for_each(|named| f.write_str(named.0)),
        }
    }
}
