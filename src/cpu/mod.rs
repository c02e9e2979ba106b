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

#[doc(hidden)]
pub mod operations;
mod texels;
mod texture;

pub use texels::{Channel, Texel, Texels};
pub use texture::{Compare, Filter, Image, Sampler, Texture, Wrap};
