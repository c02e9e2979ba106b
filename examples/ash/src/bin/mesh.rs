//! Draws flowers with a mesh shader, to `mesh.png`.

use glasswing_example_ash::gpu::{Gpu, Purpose, Validation};
use glasswing_example_ash::mesh::{draw, flowers, spiral};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shaders = Vec::from_iter(glasswing::ash::shader_modules::<flowers::Shader>(()));
    draw(&mut Gpu::new(Purpose::MeshShading, Validation::Off)?, &shaders, &spiral(), 384)?.save("mesh.png")
}
