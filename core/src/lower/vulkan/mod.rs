//! What only Vulkan GLSL has.

pub mod samplers;
pub mod specialization;
