//! The targets, and what each one is.

use std::fmt;
use std::str::FromStr;

use crate::diagnostics::{ParseError, choose};
use crate::language::{Api, ExtensionSet, Language, Stage, Version};

/// A language to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// GLSL for OpenGL or OpenGL ES.
    Glsl(Version),
    /// GLSL ES 1.00 within WebGL's rules.
    WebGl1,
    /// GLSL ES 3.00 within WebGL's rules.
    WebGl2,
    /// SPIR-V for Vulkan.
    Spirv,
    /// WGSL, for wgpu and WebGPU.
    Wgpu,
}

/// Which way `y` points in clip space and in a window, and the range of depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// Up in both, and from -1 to 1.
    Gl,
    /// Up in clip space and down in a window, and from 0 to 1.
    Wgpu,
    /// Down in both, and from 0 to 1.
    Vulkan,
}

/// The back end that writes a target's code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BackEndKind {
    /// Text in this version, under the rules of this API. What the version has decides which transforms run.
    Glsl(Api, Version),
    Spirv,
    Wgsl,
}

/// Declares the word for each target that no version names. The `match` makes a new target need one.
macro_rules! words {
    ($($target:ident = $word:literal),*) => {
        const WORDS: &[(&str, Target)] = &[$(($word, Target::$target)),*];

        /// Writes the text that [`FromStr`] reads.
        impl fmt::Display for Target {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    Target::Glsl(version) => version.fmt(f),
                    $(Target::$target => f.write_str($word),)*
                }
            }
        }
    };
}

words!(WebGl1 = "webgl1", WebGl2 = "webgl2", Spirv = "spirv", Wgpu = "wgpu");

impl Target {
    pub(crate) fn writer(self) -> BackEndKind {
        match self {
            Target::Glsl(version) => BackEndKind::Glsl(Api::Gl, version),
            Target::WebGl1 => BackEndKind::Glsl(Api::WebGl, Version::es(100)),
            Target::WebGl2 => BackEndKind::Glsl(Api::WebGl, Version::es(300)),
            Target::Spirv => BackEndKind::Spirv,
            Target::Wgpu => BackEndKind::Wgsl,
        }
    }

    /// The cargo feature that its writer is behind.
    pub fn feature(self) -> Option<&'static str> {
        match self.writer() {
            BackEndKind::Glsl(..) => None,
            BackEndKind::Spirv => Some("spirv"),
            BackEndKind::Wgsl => Some("wgsl"),
        }
    }

    /// Whether this build of the compiler has its writer.
    pub fn is_available(self) -> bool {
        match self.writer() {
            BackEndKind::Glsl(..) => true,
            BackEndKind::Spirv => cfg!(feature = "spirv"),
            BackEndKind::Wgsl => cfg!(feature = "wgsl"),
        }
    }

    pub(crate) fn coordinates(self) -> Coordinates {
        match self.writer() {
            BackEndKind::Glsl(..) => Coordinates::Gl,
            BackEndKind::Spirv => Coordinates::Vulkan,
            BackEndKind::Wgsl => Coordinates::Wgpu,
        }
    }

    /// Whether this target's code is GLSL. The others find a resource by its set and binding, and not by its name.
    pub fn is_glsl(self) -> bool {
        matches!(self.writer(), BackEndKind::Glsl(..))
    }

    /// Whether this target's code is SPIR-V.
    pub fn is_spirv(self) -> bool {
        self.writer() == BackEndKind::Spirv
    }

    /// The language of one stage under a GLSL target, with no extension on.
    pub(crate) fn language(self, stage: Stage) -> Option<Language> {
        let BackEndKind::Glsl(api, version) = self.writer() else { return None };
        Some(Language { api, version, stage, extensions: ExtensionSet::default() })
    }

    /// Whether this target is GLSL of another version or API than `source`.
    pub(crate) fn is_other_glsl(self, source: &Language) -> bool {
        matches!(self.writer(), BackEndKind::Glsl(api, version) if (api, version) != (source.api, source.version))
    }
}

impl Api {
    /// The API that a source is held to when the user names none.
    pub fn default_for(targets: &[Target]) -> Api {
        if targets.iter().any(|target| !target.is_glsl()) { Api::Vulkan } else { Api::Gl }
    }
}

/// Reads a GLSL version, as `330` or `300 es`, or `webgl1`, `webgl2`, `spirv` or `wgpu`.
impl FromStr for Target {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return text.parse().map(Target::Glsl);
        }
        choose("target", text, WORDS)
    }
}
