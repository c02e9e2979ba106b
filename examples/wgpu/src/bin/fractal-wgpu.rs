//! Runs a compute shader, and writes its results to `fractal.png`.

use glasswing_example_wgpu::{fractal, gpu::Gpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (area, picture) = fractal::draw(&Gpu::new()?)?;
    println!("The set's area is about {area:.2}");
    picture.save("fractal.png")
}
