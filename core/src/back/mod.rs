//! The writers. Each spells an optimized tree in one language, and changes nothing of what it computes.

mod decimal;
pub mod glsl;
#[cfg(feature = "cpu")]
pub mod rust;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "wgsl")]
pub mod wgsl;
