//! What the examples share: a world to draw, its renderer on glow, and a way to draw with no window.

#[cfg(feature = "headless")]
pub mod headless;
pub mod picture;
pub mod scene;
pub mod world;
