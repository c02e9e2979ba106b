//! Which GLSL a unit is written in, and the data that says what each one allows.

pub mod builtins;
pub mod conversion;
mod directive;
mod extension;
pub mod feature;
mod gate;
pub mod keyword;
pub mod layout;
mod layout_places;
mod limits;
mod literal;
pub mod qualifiers;
mod short_names;
mod string;
pub mod types;
mod version;

pub use directive::{Behavior, Define, Directive};
pub use extension::{Extension, ExtensionSet};
pub use gate::Gate;
pub use glasswing_reflect::vocabulary::{Stage, Stages};
pub use layout_places::{DeclarationKind, layout_gate};
pub(crate) use limits::Devices;
pub use limits::{Limits, STREAMS};
pub use literal::{Literal, read_number};
pub use short_names::ShortNames;
pub use string::unescape;
pub use version::{Profile, Version};

use qualifiers::Precision;

/// Whose rules a source is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

    /// Whether precision qualifiers mean anything. Desktop OpenGL accepts and ignores them.
    pub fn heeds_precision(&self) -> bool {
        self.is_es() || matches!(self.api, Api::Vulkan)
    }

    /// The precision of a built-in variable or result for which ES states `stated`. Desktop GLSL has them all in full.
    pub fn builtin_precision(&self, stated: Precision) -> Option<Precision> {
        self.heeds_precision().then_some(if self.is_es() { stated } else { Precision::High })
    }

    /// The version of OpenGL's GLSL that has the most, for the same stage. An error that it gives too is not due to a version.
    pub fn most_capable(self) -> Language {
        let version = Version { number: 460, profile: Profile::Compatibility };
        Language { api: Api::Gl, version, ..self }
    }

    /// The same language with `extension` on, and all that it implies.
    pub fn with(mut self, extension: Extension) -> Language {
        for &added in extension.implies().iter().chain([&extension]) {
            self.extensions.insert(added);
        }
        self
    }

    /// Whether `extension` is on.
    pub fn has(&self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }
}
