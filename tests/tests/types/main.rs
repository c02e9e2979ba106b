//! The Rust types of a module: their names and defaults, the bytes that they write, and what a shader reads of those.

#![allow(deprecated, reason = "these shaders declare more than they use, which the macro warns of")]

mod blocks;
mod derives;
mod libraries;
mod module;
mod pod;
mod random_blocks;
mod read_back;
mod shared;
mod vertex;

/// The floats in `bytes`.
fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect()
}
