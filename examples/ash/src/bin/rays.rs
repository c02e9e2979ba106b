//! Traces a scene to `rays.png`.

use glasswing_example_ash::gpu::{Gpu, Purpose, Validation};
use glasswing_example_ash::rays::{draw, tracer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shaders = Vec::from_iter(glasswing::ash::shader_modules::<tracer::Shader>(()));
    draw(&mut Gpu::new(Purpose::RayTracing, Validation::Off)?, &shaders, [480, 320])?.save("rays.png")
}
