//! Draws the lit scene into `scene.png`.

use glasswing_example_wgpu::{gpu::Gpu, scene};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    scene::draw(&Gpu::new()?)?.save("scene.png")
}
