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
    /// SPIR-V that wgpu takes.
    Wgpu,
}

/// The back end that writes a target's code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writer {
    /// Text in this version, under the rules of this API. What the version has decides which transforms run.
    Glsl(Api, Version),
    Spirv,
}

/// The targets that have a word for a name.
const NAMED: [Target; 4] = [Target::WebGl1, Target::WebGl2, Target::Spirv, Target::Wgpu];

impl Target {
    /// The word that names it, unless a version does.
    fn word(self) -> Option<&'static str> {
        match self {
            Target::Glsl(_) => None,
            Target::WebGl1 => Some("webgl1"),
            Target::WebGl2 => Some("webgl2"),
            Target::Spirv => Some("spirv"),
            Target::Wgpu => Some("wgpu"),
        }
    }

    pub(crate) fn writer(self) -> Writer {
        match self {
            Target::Glsl(version) => Writer::Glsl(Api::Gl, version),
            Target::WebGl1 => Writer::Glsl(Api::WebGl, Version::es(100)),
            Target::WebGl2 => Writer::Glsl(Api::WebGl, Version::es(300)),
            Target::Spirv | Target::Wgpu => Writer::Spirv,
        }
    }

    /// Whether this target's code is SPIR-V.
    pub fn is_spirv(self) -> bool {
        self.writer() == Writer::Spirv
    }

    /// The language of one stage under a GLSL target, with no extension on.
    pub(crate) fn language(self, stage: Stage) -> Option<Language> {
        let Writer::Glsl(api, version) = self.writer() else { return None };
        Some(Language { api, version, stage, extensions: ExtensionSet::default() })
    }

    /// Whether this target is GLSL that a shader in `source` is not already.
    pub(crate) fn is_other_glsl(self, source: &Language) -> bool {
        matches!(self.writer(), Writer::Glsl(api, version) if (api, version) != (source.api, source.version))
    }
}

impl Api {
    /// The API that a source is held to when the user names none.
    pub fn default_for(targets: &[Target]) -> Api {
        if targets.iter().any(|target| target.is_spirv()) { Api::Vulkan } else { Api::Gl }
    }
}

/// Reads a GLSL version, as `330` or `300 es`, or `webgl1`, `webgl2`, `spirv` or `wgpu`.
impl FromStr for Target {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return text.parse().map(Target::Glsl);
        }
        choose("target", text, &NAMED.map(|target| (target.word().unwrap_or_default(), target)))
    }
}

/// Writes the text that [`FromStr`] reads.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Glsl(version) => version.fmt(f),
            named => f.write_str(named.word().unwrap_or_default()),
        }
    }
}
