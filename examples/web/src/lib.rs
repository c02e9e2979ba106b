//! The lit scene in a browser. Build it with
//!
//! ```text
//! cargo build --target wasm32-unknown-unknown
//! wasm-bindgen --target web --out-dir . target/wasm32-unknown-unknown/debug/glasswing_example_web.wasm
//! ```
//!
//! and serve this folder. `index.html?webgl` draws with WebGL 1.

#![cfg(target_family = "wasm")]

use glasswing_example_glow::picture::Picture;
use glasswing_example_glow::scene::Scene;
use glasswing_example_glow::world::SIZE;
use wasm_bindgen::prelude::*;

/// The scene on a canvas.
#[wasm_bindgen]
pub struct Viewer {
    gl: glow::Context,
    scene: Scene,
}

#[wasm_bindgen]
impl Viewer {
    /// `context` is of WebGL 2 or WebGL 1. The programs are built from the code for that one.
    #[wasm_bindgen(constructor)]
    pub fn new(context: JsValue) -> Result<Viewer, JsError> {
        let gl = match context.dyn_into() {
            Ok(second) => glow::Context::from_webgl2_context(second),
            Err(first) => glow::Context::from_webgl1_context(first.unchecked_into()),
        };
        // SAFETY: a WebGL context is always current.
        Ok(Viewer { scene: unsafe { Scene::new(&gl)? }, gl })
    }

    pub fn draw(&mut self, seconds: f32) {
        // SAFETY: the context made the scene.
        unsafe { self.scene.draw(&self.gl, seconds, SIZE) };
    }

    /// What has just been drawn, top row first.
    pub fn pixels(&self) -> Vec<u8> {
        // SAFETY: a WebGL context is always current.
        unsafe { Picture::read(&self.gl, SIZE) }.bytes
    }
}
