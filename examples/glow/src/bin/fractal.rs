//! Runs a compute shader, reads its results back, and writes them to `fractal.png`.

use glasswing::glow::{Buffer, Program};
use glasswing_example_glow::headless;
use glasswing_example_glow::picture::Picture;
use glow::HasContext;

glasswing::include_shader! {
    mod fractal,
    "../../../shaders/fractal.comp",
    api = vulkan,
    target = "430",
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let view = fractal::View { center: [-0.7, 0.0], pixel_size: 0.008, size: [384, 320] };
    let count = view.size[0] * view.size[1];
    let gl = headless::context([1, 1])?;
    // SAFETY: the context is current, and makes every object here.
    let (head, pixels) = unsafe {
        let program = Program::<fractal::Shader>::new(&gl)?;
        let picture = Buffer::with_elements(&gl, &fractal::Picture::default(), &vec![0; count as usize])?;
        let active = program.activate(&gl);
        active.bind(fractal::Shader::VIEW, &Buffer::new(&gl, &view)?);
        active.bind(fractal::Shader::PICTURE, &picture);
        gl.dispatch_compute(count.div_ceil(64), 1, 1);
        (picture.read(&gl), picture.read_elements(&gl))
    };
    println!("The set's area is about {:.2}", head.inside as f32 * view.pixel_size.powi(2));
    Picture { size: view.size, bytes: pixels.into_iter().flat_map(u32::to_le_bytes).collect() }.save("fractal.png")
}
