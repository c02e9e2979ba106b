//! Which GLSL a unit is written in, and the data that says what each one allows.

pub mod conversion;
mod extension;
pub mod feature;
mod gate;
pub mod keyword;
mod limits;
mod stage;
mod string;
mod version;

pub use extension::{Extension, ExtensionSet};
pub use gate::Gate;
pub use limits::{Limits, STREAMS, WORK_GROUP_SIZE};
pub use stage::{Stage, Stages};
pub use string::unescape;
pub use version::{Profile, Version};

/// Whose rules a source is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Api {
    /// OpenGL, or OpenGL ES for an ES `#version`.
    #[default]
    Gl,
    /// WebGL 1 or 2.
    WebGl,
    /// Vulkan.
    Vulkan,
}

/// Everything that decides what a unit may say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    /// The API.
    pub api: Api,
    /// The `#version`.
    pub version: Version,
    /// The stage.
    pub stage: Stage,
    /// The extensions that are on, with those that they imply.
    pub extensions: ExtensionSet,
}

impl Language {
    /// Whether this is GLSL ES.
    #[inline(always)]
    pub fn is_es(&self) -> bool {
        matches!(self.version.profile, Profile::Es)
    }

    /// Whether what `gate` guards can be used.
    pub fn allows(&self, gate: &Gate) -> bool {
        gate.is_open(self)
    }

    /// Whether `extension` is on.
    pub fn has(&self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }
}
