//! What only Vulkan GLSL has.

pub mod resources;
pub mod samplers;
pub mod specialization;
