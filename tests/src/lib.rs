//! What the end-to-end tests share: real drivers to judge and run shaders on, and random programs to run.
//!
//! The harness panics when a driver is missing, so the tests that use it are `#[ignore]`d with the reason.

pub mod chromium;
pub mod generator;
pub mod kernels;
mod lavapipe;
#[cfg(doctest)]
mod manual;
mod mesa;
pub mod programs;
pub mod references;
pub mod scratch;
#[cfg(feature = "wasm")]
pub mod wasm;
#[cfg(feature = "wgpu")]
pub mod webgpu;

pub use lavapipe::Lavapipe;
pub use mesa::{Mesa, Pixel, Uniform};
