//! The writers. Each spells an optimized tree in one language, and changes nothing of what it computes.

pub mod glsl;
#[cfg(feature = "spirv")]
pub mod spirv;
