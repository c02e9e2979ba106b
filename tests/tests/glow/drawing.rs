//! What Rust sets is what the shader sees, for every target, variant and interface.

use glasswing::glow::{Buffer, Error, Program, VertexBuffer};
use glasswing::{Module, Target};
use glasswing_tests::Mesa;
use glow::HasContext;

use crate::shade;

macro_rules! painted {
    ($($module:ident($($options:tt)*);)*) => {$(
        mod $module {
            use super::*;

            glasswing::include_shader! { mod paint, "shaders/paint.vert", "shaders/paint.frag", $($options)* }

            #[test]
            #[ignore = "needs Mesa"]
            fn blocks_uniforms_and_textures_reach_the_pixel() {
                let mesa = Mesa::desktop();
                let gl = &mesa.gl;
                mesa.bind_texture(0, 1, &[[0.0, 0.0, 0.0, 100.0]]);
                let texture = unsafe { gl.get_parameter_texture(glow::TEXTURE_BINDING_2D) }.unwrap();
                let palette = paint::Palette { is_lit: true, base: [1.0, 2.0, 3.0], turn: [[0.0, 1.0], [2.0, 0.0]] };
                let mut buffer = unsafe { Buffer::new(gl, &palette) }.unwrap();
                let lamps = [paint::Lamp { power: 10.0, is_on: false }, paint::Lamp { power: 20.0, is_on: true }];
                let uniforms = paint::Uniforms { lamps, picture: texture.into(), ..Default::default() };
                for code in paint::Shader::CODE[0] {
                    let program = unsafe { Program::<paint::Shader>::with_target(gl, (), code.target) }.unwrap();
                    unsafe { buffer.write(gl, &palette) };
                    let pixel = shade(&mesa, &program, |active| {
                        active.set_uniforms(&uniforms);
                        active.bind(paint::Shader::PALETTE, &buffer);
                    });
                    assert_eq!(pixel, [4.0, 1.0, 23.0, 50.0], "{:?}", code.target);

                    unsafe { buffer.write_field(gl, paint::Palette::IS_LIT, &false) };
                    let pixel = shade(&mesa, &program, |active| {
                        active.set(paint::Uniforms::GAIN, &3.0);
                        active.bind(paint::Shader::PALETTE, &buffer);
                    });
                    assert_eq!(pixel, [4.0, 1.0, 3.0, 300.0], "{:?}", code.target);
                }
            }
        }
    )*};
}

painted! {
    as_written(opt = none);
    optimized();
    private_interface(interface = private);
    retargeted(target = ["120", "460", "100", "300 es", webgl1, webgl2]);
    private_and_retargeted(interface = private, target = ["120", "330", webgl1]);
}

glasswing::shader! {
    mod points,
    vertex = r"
        #version 300 es
        in vec4 paint; in float column; in uint row;
        flat out vec4 tint;
        void main() {
            tint = paint * float(QUALITY);
        #ifdef SWAPPED
            tint = tint.wzyx;
        #endif
            gl_PointSize = 1.0;
            gl_Position = vec4(column - 0.5, float(row) - 0.5, 0, 1);
        }
    ",
    fragment = "#version 300 es\nflat in highp vec4 tint; out highp vec4 color; void main() { color = tint; }",
    attributes = { paint = { format = unorm8x4 }, row = per_instance },
    variants = { SWAPPED, QUALITY = [1, 2] },
    target = ["300 es", "330"],
}

#[test]
#[ignore = "needs Mesa"]
fn vertices_and_instances_are_drawn_by_the_variant_and_the_target_that_fit() {
    for (context, target) in [(Mesa::desktop as fn() -> Mesa, Target::Desktop(330)), (Mesa::es, Target::Es(300))] {
        let mesa = context();
        let variant = points::Variant { swapped: true, quality: points::Quality::V2 };
        let pixels = mesa.render([2, 2], |gl| unsafe {
            assert_eq!(Program::<points::Shader>::with_variant(gl, variant).unwrap().target(), target);
            let array = gl.create_vertex_array().unwrap();
            let vertices =
                [([255, 0, 0, 0], 0.0), ([0, 255, 0, 0], 1.0)].map(|(paint, column)| points::Vertex { paint, column });
            VertexBuffer::new(gl, &vertices).unwrap().attach(gl, array);
            VertexBuffer::new(gl, &[points::Instance { row: 1 }]).unwrap().attach(gl, array);
            gl.draw_arrays_instanced(glow::POINTS, 0, 2, 1);
        });
        assert_eq!(pixels, [[0.0; 4], [0.0; 4], [0.0, 0.0, 0.0, 2.0], [0.0, 0.0, 2.0, 0.0]]);
    }
}

glasswing::shader! { mod desktop_only, vertex = "#version 330\nvoid main() { gl_Position = vec4(0); }" }

glasswing::shader! {
    mod exotic,
    vertex = "#version 330\n#extension GL_ACME_magic : require\nvoid main() { gl_Position = vec4(0); }",
    extensions = { GL_ACME_magic },
}

#[test]
#[ignore = "needs Mesa"]
fn a_refusal_says_why() {
    let error = unsafe { Program::<desktop_only::Shader>::new(&Mesa::es().gl) }.unwrap_err();
    assert_eq!(error, Error::NoCode { wanted: Target::Es(320), embedded: vec![Target::Desktop(330)] });
    let error = unsafe { Program::<exotic::Shader>::new(&Mesa::desktop().gl) }.unwrap_err();
    assert!(matches!(&error, Error::Compile { log, .. } if log.contains("GL_ACME_magic")), "{error}");
}
