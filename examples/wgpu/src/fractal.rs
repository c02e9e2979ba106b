//! A compute shader whose results are read back.

use std::error::Error;

use glasswing::wgpu::{Buffer, Program};
use glasswing::{Block, RuntimeArray};
use glasswing_example_glow::picture::Picture;

use crate::gpu::Gpu;

glasswing::include_shader! {
    mod shader,
    "../../shaders/fractal.comp",
    target = wgpu,
}

/// The area of the Mandelbrot set, and a picture of it.
pub async fn draw(gpu: &Gpu) -> Result<(f32, Picture), Box<dyn Error>> {
    let view = shader::View { center: [-0.7, 0.0], pixel_size: 0.008, size: [384, 320] };
    let count = view.size[0] * view.size[1];
    let program = Program::<shader::Shader>::new(&gpu.device);
    let uniforms = Buffer::uniform(&gpu.device, &view);
    let picture = Buffer::storage_with(&gpu.device, &shader::Picture::default(), &vec![0; count as usize]);
    let group =
        program.bind_group(0).block(shader::Shader::VIEW, &uniforms).block(shader::Shader::PICTURE, &picture).finish();
    let bytes = gpu
        .run(picture.raw().size(), |encoder, results| {
            let [x, y, z] = program.work_groups([count, 1, 1]);
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&program.compute_pipeline());
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(x, y, z);
            drop(pass);
            encoder.copy_buffer_to_buffer(picture.raw(), 0, results, 0, None);
        })
        .await?;
    let area = shader::Picture::from_bytes(&bytes).inside as f32 * view.pixel_size.powi(2);
    let pixels = shader::Picture::read_elements(&bytes[shader::Picture::BYTE_SIZE..]);
    Ok((area, Picture { size: view.size, bytes: pixels.flat_map(u32::to_le_bytes).collect() }))
}
