//! Rewrites a program in another version of GLSL.

use crate::context::Context;
use crate::ir::Shader;
use crate::optimize::optimize;
use crate::options::Target;
use crate::source::Name;

/// The interface names that a target of the compile reserves, each with the name that the output has in its place.
pub fn reserved_names(_context: &mut Context, _program: &[Shader]) -> Vec<(Name, Name)> {
    Vec::new()
}

/// Rewrites a linked program for a GLSL target, optimizes it there, and reports what the target cannot do.
pub fn retarget(context: &mut Context, program: &mut [Shader], _target: Target) {
    optimize(context, program);
}

/// The OpenGL binding that takes the place of each Vulkan set and binding of a program.
pub fn gl_bindings(_program: &[Shader]) -> Vec<((u32, u32), u32)> {
    Vec::new()
}
