//! A GLSL compiler in a Rust macro: checked, typed and optimized shaders at build time.
//!
//! The macros generate plain types and `const` tables. This crate holds the behaviour that is generic over them:
//!
//! - [`Module`] gives a module's code and [`reflect`]ion.
//! - [`Block`] turns a block's struct into the exact bytes of its layout, and back. [`Field`] does so for one field,
//!   and [`RuntimeArray`] for the array that ends a storage block. [`Pod`] and [`PodElement`] are those bytes as types.
//! - [`Vertex`] gives the layout of a vertex struct.
//! - [`visit`] walks the values of a struct, for bindings that set uniforms one by one.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "glow", feature = "reload"))]
extern crate std;

#[cfg(feature = "ash")]
pub mod ash;
mod block;
mod byte_writer;
mod checks;
#[cfg(feature = "cpu")]
pub mod cpu;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod descriptors;
#[cfg(feature = "glow")]
pub mod glow;
mod half;
mod handles;
mod layout;
mod macros;
mod math;
mod module;
mod pod;
mod ray_tracing;
mod reader;
#[cfg(feature = "reload")]
pub mod reload;
pub mod texture;
mod vertex;
pub mod visit;
#[cfg(feature = "wgpu")]
pub mod wgpu;

pub use block::{Block, Bytes, Pod, PodElement, RuntimeArray};
#[doc(hidden)]
pub use glasswing_macros as __macros;
#[doc(inline)]
pub use glasswing_reflect::fixed as reflect;
pub use half::F16;
pub use handles::{BlockSlot, Field, GroupSlot, Member};
pub use module::{Code, Module, StageCode, Target, VariantKey};
pub use pod::Padded;
pub use ray_tracing::{GroupKind, ShaderGroup};
pub use vertex::{Conversion, Vertex, VertexAttribute, VertexComponent, VertexFormat, VertexLayout};

/// What generated code names, beside the public items.
#[doc(hidden)]
pub mod __runtime {
    pub use bytemuck::{Pod, Zeroable};
    #[cfg(feature = "glam")]
    pub use glam;
    #[cfg(feature = "mint")]
    pub use mint;
    #[cfg(feature = "nalgebra")]
    pub use nalgebra;

    pub use crate::checks::{assert_same_layout, assert_size, expect_field};
    pub use crate::module::{find_key, words};
    pub use crate::reader::Reader;
    pub use crate::visit::value::initial;
    pub use crate::visit::{Fields, Value, Visitor};
    pub use crate::*;
}
