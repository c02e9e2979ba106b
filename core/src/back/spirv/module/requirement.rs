//! What an instruction asks of the module and of the target.

use spirv::Capability;

use super::instruction::Id;
use crate::source::Span;

/// Something that a module must declare, or the reason why it cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Capability(Capability),
    /// A capability that is newer than the crate `spirv`.
    RawCapability(u32),
    /// An extension that the shader names, as an `OpString`.
    NamedExtension(Id),
    /// An extension that brings no capability.
    Extension(&'static str),
    /// At least this minor version of SPIR-V 1.
    Version(u8),
    /// Something that the target does not have, as a noun in the plural.
    Missing(&'static str),
}

/// An instruction has at most 65,535 words.
pub const TOO_LARGE: Need = Need::Missing("constructors, copies or `switch` statements of more than 65,000 words");

impl Need {
    /// The least minor version of SPIR-V 1 that it asks for.
    pub fn minor_version(self) -> u8 {
        if let Need::Version(minor) = self { minor } else { 0 }
    }
}

impl From<Capability> for Need {
    fn from(capability: Capability) -> Need {
        Need::Capability(capability)
    }
}

/// A need, and the first place in the source that has it.
#[derive(Clone, Copy)]
pub struct Requirement {
    pub need: Need,
    pub span: Span,
}
