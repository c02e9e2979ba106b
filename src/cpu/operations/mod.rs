//! What generated functions call. There a vector is an array, and a matrix an array of columns.

#![allow(missing_docs, reason = "each is the operator or built-in function of its name")]

mod geometry;
mod half;
mod integers;
mod lanes;
mod lookup;
mod math;
mod scalar;
mod stored;

pub use geometry::*;
pub use glasswing_reflect::formulas::{
    ceil, clamp, degrees, fract, max, mid3, min, mix, modulo, radians, smoothstep, trunc,
};
pub use integers::*;
pub use lanes::*;
pub use lookup::*;
pub use math::*;
pub use scalar::*;
pub use stored::*;

pub use super::texture::{Image, Sampler};
pub use crate::half::F16;
pub use crate::reflect::Dimension;
