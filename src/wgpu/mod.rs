//! Shader modules, layouts and bind groups on [`wgpu`](https://docs.rs/wgpu), for a module with `target = wgpu`.

mod bind_group;
mod buffer;
mod layout;
mod program;
#[cfg(feature = "reload")]
mod reload;
mod specialization;
mod vertex;

pub use bind_group::BindGroupBuilder;
pub use buffer::Buffer;
pub use layout::{features, immediate_size, layout_entries};
pub use program::Program;
pub use vertex::vertex_layout;
pub use wgpu;
