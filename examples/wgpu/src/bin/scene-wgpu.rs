//! Draws the lit scene into `scene.png`.

use glasswing_example_wgpu::{gpu::Gpu, scene};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    pollster::block_on(async { scene::draw(&Gpu::new().await?).await })?.save("scene.png")
}
