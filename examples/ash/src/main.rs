//! Runs a compute shader on Vulkan, and writes its results to `fractal.png`.

use glasswing_example_ash::gpu::{Gpu, Purpose, Validation};
use glasswing_example_ash::{draw, fractal};
use glasswing_example_glow::picture::Picture;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let view = fractal::View { center: [-0.7, 0.0], pixel_size: 0.008, size: [384, 320] };
    let (inside, pixels) = draw(&mut Gpu::new(Purpose::Compute, Validation::Off)?, &view, 500)?;
    println!("The set's area is about {:.2}", inside as f32 * view.pixel_size.powi(2));
    Picture { size: view.size, bytes: pixels.into_iter().flat_map(u32::to_le_bytes).collect() }.save("fractal.png")
}
