//! The examples' shaders on wgpu.

pub mod fractal;
pub mod gpu;
pub mod scene;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/vulkan.md")]
mod manual {}
