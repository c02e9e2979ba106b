//! What the end-to-end tests share: real drivers to judge and run shaders on.
//!
//! Everything here panics when its driver is missing, so the tests that use it are `#[ignore]`d with the reason.

pub mod chromium;
mod mesa;

pub use mesa::{Mesa, Pixel, Uniform};
