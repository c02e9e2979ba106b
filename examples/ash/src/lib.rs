//! Runs shaders on Vulkan: a compute shader here, a ray tracer in [`rays`] and a mesh shader in [`mesh`].

mod acceleration;
pub mod gpu;
pub mod kernel;
pub mod layout;
pub mod mesh;
pub mod rays;

use std::error::Error;

use glasswing::{Block, RuntimeArray};

use crate::gpu::Gpu;
use crate::kernel::Kernel;

glasswing::include_shader! {
    pub mod fractal,
    "../../shaders/fractal.comp",
    target = spirv,
    vulkan_version = "1.1",
}

/// Draws the Mandelbrot set. Returns how many pixels lie inside it, and all the pixels.
pub fn draw(gpu: &mut Gpu, view: &fractal::View, iterations: i32) -> Result<(u32, Vec<u32>), Box<dyn Error>> {
    let shader = glasswing::ash::shader_modules::<fractal::Shader>(()).next().ok_or("the module has a stage")?;
    let constants = glasswing::ash::Specialization::new(&fractal::Specialization { iterations });
    let kernel = Kernel::new(gpu, fractal::REFLECTION, &shader, &constants.info())?;
    let count = view.size[0] * view.size[1];
    let uniforms = gpu.buffer(&view.to_bytes())?;
    let picture = gpu.buffer(&fractal::Picture::default().to_vec(&vec![0; count as usize]))?;
    kernel.dispatch(gpu, &[&uniforms, &picture], count.div_ceil(64))?;
    Ok(gpu.map(&picture, |bytes| {
        let pixels = fractal::Picture::read_elements(&bytes[fractal::Picture::BYTE_SIZE..]);
        (fractal::Picture::from_bytes(bytes).inside, pixels.collect())
    })?)
}
