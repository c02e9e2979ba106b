//! Draws with a module on OpenGL, OpenGL ES and WebGL, through [`glow`].
//!
//! - [`Program`] builds a module for a context. While it is [`Active`], it takes uniforms, textures and buffers.
//! - [`Part`] stands for one element or member of a uniform.
//! - [`Buffer`] holds a uniform or storage block.
//! - [`VertexBuffer`] holds a module's `Vertex` or `Instance` structs.
//!
//! Drawing and dispatching are left to glow, and so is the end of each object: call its `delete`.
//!
//! # Safety
//!
//! Every `unsafe` function here needs what glow's own do: that the context is current on this thread, and that it can
//! use the objects that it is given. A context *can use* an object that it has made, or that a context which shares
//! objects with it has made, until the object is deleted.

mod active;
mod bindings;
mod buffer;
mod context;
mod error;
mod int;
mod link;
mod part;
mod program;
mod store;
mod textures;
mod uniforms;
mod units;
mod vertex;

pub use active::Active;
pub use buffer::Buffer;
pub use error::Error;
pub use glow;
pub use link::Feedback;
pub use part::Part;
pub use program::Program;
pub use vertex::{VertexBuffer, set_attributes};
