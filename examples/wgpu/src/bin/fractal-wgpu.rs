//! Runs a compute shader, and writes its results to `fractal.png`.

use glasswing_example_wgpu::{fractal, gpu::Gpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (area, picture) = pollster::block_on(async { fractal::draw(&Gpu::new().await?).await })?;
    println!("The set's area is about {area:.2}");
    picture.save("fractal.png")
}
