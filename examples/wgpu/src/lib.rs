//! The examples' shaders on wgpu.

pub mod fractal;
pub mod gpu;
pub mod scene;
#[cfg(target_family = "wasm")]
mod web;
