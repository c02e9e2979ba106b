//! Each library draws the colour that the texture, the uniforms and the vertices make together.

use std::process::Command;

use glasswing::glow::{Program, VertexBuffer};
use glasswing_example_glow::{headless, picture::Picture};
use glow::HasContext;

const COLOUR: [u8; 4] = [51, 102, 153, 255];

#[test]
#[ignore = "needs Mesa and Xvfb"]
fn each_program_prints_the_colour() {
    for program in [env!("CARGO_BIN_EXE_miniquad"), env!("CARGO_BIN_EXE_macroquad"), env!("CARGO_BIN_EXE_glium")] {
        let output = Command::new("xvfb-run").args(["--auto-servernum", program]).output().unwrap();
        assert!(output.status.success(), "{program}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), format!("{COLOUR:?}"), "{program}");
    }
}

glasswing::include_shader! { mod paint, "../shaders/cover.vert", "../shaders/paint.frag" }

#[test]
#[ignore = "needs Mesa"]
fn the_older_glow_draws_it_too() {
    let gl: &glow::Context = &headless::context([1, 1]).unwrap();
    let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| paint::Vertex { position, shade: 0.5 });
    // SAFETY: the context is current, and has made every object.
    unsafe {
        let (picture, texel) = (gl.create_texture().unwrap(), glow::PixelUnpackData::Slice(Some(&[51, 0, 0, 255])));
        gl.bind_texture(glow::TEXTURE_2D, Some(picture));
        gl.tex_image_2d(glow::TEXTURE_2D, 0, glow::RGBA8 as i32, 1, 1, 0, glow::RGBA, glow::UNSIGNED_BYTE, texel);
        VertexBuffer::new(gl, &corners).unwrap().attach(gl, gl.create_vertex_array().unwrap());
        let uniforms =
            paint::Uniforms { is_lit: true, picture: picture.into(), tints: [[0.0; 2], [0.0, 0.4]], gain: 1.2 };
        Program::<paint::Shader>::new(gl).unwrap().activate(gl).set_uniforms(&uniforms);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        assert_eq!(Picture::read(gl, [1, 1]).bytes, COLOUR);
    }
}
