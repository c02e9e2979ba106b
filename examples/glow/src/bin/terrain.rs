//! Rolls a ball down a terrain by the shader's own `height` and `normal`, and draws both into `terrain.png`.

use glam::{Vec2, Vec3Swizzles, vec3};
use glasswing::glow::Program;
use glasswing_example_glow::headless;
use glasswing_example_glow::picture::Picture;
use glow::HasContext;

glasswing::include_shader! {
    mod terrain,
    "../../../shaders/terrain.vert",
    "../../../shaders/terrain.frag",
    functions = [height, normal],
    types = glam,
}

const SIZE: [u32; 2] = [384, 384];
const TICK: f32 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut uniforms = terrain::Uniforms::default();
    let (mut at, mut velocity) = (Vec2::new(2.0, 1.0), Vec2::ZERO);
    for _ in 0..1200 {
        velocity += (9.8 * terrain::normal(at, &uniforms).xz() - velocity) * TICK;
        at += velocity * TICK;
    }
    let (ground, up) = (vec3(at.x, terrain::height(at, &uniforms), at.y), terrain::normal(at, &uniforms));
    uniforms.ball = ground + terrain::RADIUS * up;
    println!("The ball rests at {ground:.2}, on a slope of {:.1} degrees", up.y.acos().to_degrees());

    let gl = headless::context(SIZE)?;
    // SAFETY: the context is current, and makes every object here.
    let picture = unsafe {
        let program = Program::<terrain::Shader>::new(&gl)?;
        program.activate(&gl).set_uniforms(&uniforms);
        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        Picture::read(&gl, SIZE)
    };
    picture.save("terrain.png")
}
