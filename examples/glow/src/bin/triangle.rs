//! Draws a triangle into `triangle.png`.

use glasswing::glow::{Program, VertexBuffer};
use glasswing_example_glow::headless;
use glasswing_example_glow::picture::Picture;
use glow::HasContext;

glasswing::shader! {
    mod triangle,
    vertex = {
        #version 330 core
        in vec2 position;
        in vec3 paint;
        out vec3 shade;
        void main() {
            shade = paint;
            gl_Position = vec4(position, 0.0, 1.0);
        }
    },
    fragment = {
        #version 330 core
        uniform float brightness;
        in vec3 shade;
        out vec4 color;
        void main() { color = vec4(brightness * shade, 1.0); }
    },
}

const SIZE: [u32; 2] = [256, 256];
const CORNERS: [triangle::Vertex; 3] = [
    triangle::Vertex { position: [-0.8, -0.7], paint: [1.0, 0.0, 0.0] },
    triangle::Vertex { position: [0.8, -0.7], paint: [0.0, 1.0, 0.0] },
    triangle::Vertex { position: [0.0, 0.8], paint: [0.0, 0.0, 1.0] },
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gl = headless::context(SIZE)?;
    // SAFETY: the context is current, and makes every object here.
    let picture = unsafe {
        let program = Program::<triangle::Shader>::new(&gl)?;
        VertexBuffer::new(&gl, &CORNERS)?.attach(&gl, gl.create_vertex_array()?);
        program.activate(&gl).set_uniforms(&triangle::Uniforms { brightness: 1.5 });
        gl.clear_color(0.1, 0.1, 0.1, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        Picture::read(&gl, SIZE)
    };
    picture.save("triangle.png")
}
