//! The same pictures in a browser, which takes the WGSL as it is: there is no naga in this build. Build it with
//!
//! ```text
//! cargo build --lib --release --target wasm32-unknown-unknown
//! wasm-bindgen --target web --out-dir . target/wasm32-unknown-unknown/release/glasswing_example_wgpu.wasm
//! ```
//!
//! and serve this folder.

use std::error::Error;

use glasswing_example_glow::picture::Picture;
use wasm_bindgen::prelude::*;

use crate::gpu::Gpu;
use crate::{fractal, scene};

/// The pixels of `"scene"` or of `"fractal"`, top row first.
#[wasm_bindgen]
pub async fn draw(name: String) -> Result<Vec<u8>, JsError> {
    picture(&name).await.map(|picture| picture.bytes).map_err(|error| JsError::new(&error.to_string()))
}

async fn picture(name: &str) -> Result<Picture, Box<dyn Error>> {
    let gpu = Gpu::new().await?;
    if name == "scene" { scene::draw(&gpu).await } else { Ok(fractal::draw(&gpu).await?.1) }
}
