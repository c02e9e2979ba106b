//! What a shader's functions need when they run on the CPU, through the `functions` option.
//!
//! A sampler comes in as a [`Texture`], and an image as an [`Image`]. [`Texels`] is both, for a slice.
//!
//! ```
//! use glasswing::cpu::{Sampler, Texels, Wrap};
//!
//! glasswing::shader! {
//!     mod map,
//!     header = {
//!         #version 330
//!         uniform sampler2D heights;
//!         float height(vec2 at) { return 10.0 * texture(heights, at).r; }
//!     },
//!     functions = [height],
//! }
//!
//! let heights = Texels::new(&[0.0, 1.0], [2, 1]).with_sampler(Sampler { wrap: Wrap::Clamp, ..Sampler::default() });
//! assert_eq!(map::height([0.5, 0.5], &heights), 5.0);
//! ```

mod geometry;
mod half;
mod integers;
mod lanes;
mod lookup;
mod math;
mod scalar;
mod stored;
mod texels;
mod texture;

pub use texels::{Channel, Texel, Texels};
pub use texture::{Compare, Filter, Image, Sampler, Texture, Wrap};

/// What generated functions call. There a vector is an array, and a matrix an array of columns.
#[doc(hidden)]
pub mod __operations {
    pub use glasswing_reflect::formulas::{
        ceil, clamp, degrees, fract, max, mid3, min, mix, modulo, radians, smoothstep, trunc,
    };

    pub use super::geometry::*;
    pub use super::integers::*;
    pub use super::lanes::*;
    pub use super::lookup::*;
    pub use super::math::*;
    pub use super::scalar::*;
    pub use super::stored::*;
    pub use super::texture::{Image, Sampler};
    pub use crate::half::F16;
    pub use crate::reflect::Dimension;
}
