//! The built-in functions that are formulas, as the specification of GLSL gives them.
//!
//! The compiler folds constants with these, and functions on the CPU run them, so both get the same bits. Each step is
//! rounded to its type, and none is fused with another.

mod bits;
mod geometry;
#[cfg(feature = "libm")]
mod native;
mod numbers;
mod real;

pub use bits::*;
pub use geometry::*;
pub use numbers::*;
pub use real::Real;
