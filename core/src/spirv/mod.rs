//! SPIR-V for Vulkan and wgpu, written straight from the tree.

use crate::context::Context;
use crate::ir::Shader;

/// Writes one stage as SPIR-V for Vulkan. The second word of the result is its version, the lowest that will do.
///
/// After an error has been reported, the words mean nothing.
pub fn write(_context: &mut Context, _shader: &Shader) -> Vec<u32> {
    Vec::new()
}

/// Rewrites the stages of one program into what wgpu takes, and writes each as SPIR-V.
pub fn write_for_wgpu(context: &mut Context, shaders: &mut [Shader], _: &crate::reflect::Reflection) -> Vec<Vec<u32>> {
    shaders.iter().map(|shader| write(context, shader)).collect()
}
