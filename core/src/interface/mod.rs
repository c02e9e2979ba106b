//! What the graphics API sees of a program: its names, locations and bindings, and the reflection that describes them.
//!
//! `reflect` only reads the shaders. The other files change them to agree with the reflection.

mod gl_resources;
mod pin_layouts;
mod private_names;
pub mod reflect;
mod renames;

pub use pin_layouts::pin_layouts;
pub use private_names::PrivateNames;

use crate::context::{Context, Outcome};
use crate::ir::Shader;
use crate::language::Api;
use crate::options::Target;

/// Whether a target of the compile reserves some name of `program`.
pub fn has_reserved_names(context: &mut Context, program: &[Shader]) -> bool {
    !renames::reserved_names(context, program).is_empty()
}

/// Gives a program the names and bindings that the reflection states for a GLSL target.
pub fn assign(context: &mut Context, program: &mut [Shader], target: Target) -> Outcome<()> {
    context.step(|context| {
        renames::rename(context, program);
        if program.iter().any(|shader| shader.language.api == Api::Vulkan && target.is_other_glsl(&shader.language)) {
            gl_resources::unify(context, program);
        }
    })
}
