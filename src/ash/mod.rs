//! What Vulkan has to be told of a module with `target = spirv`, as the structs of [`ash`](https://docs.rs/ash).
//!
//! Nothing here calls Vulkan or owns a handle, so each result can be changed before it is used.

mod layout;
mod ray_tracing;
mod specialization;
mod stages;
mod vertex;

pub use ash;

pub use self::layout::{SetLayoutBindings, push_constant_ranges, set_layout_bindings};
pub use self::ray_tracing::{BindingTable, shader_groups};
pub use self::specialization::Specialization;
pub use self::stages::{shader_modules, stage_flags};
pub use self::vertex::{VertexInput, vertex_format};
