//! Samplers get units that the device has, and setting them disturbs nothing else.

use std::mem::offset_of;

use glasswing::glow::Program;
use glasswing_tests::Mesa;
use glow::HasContext;

use crate::{shade, texture};

glasswing::shader! {
    mod either,
    vertex = "#version 420\nin vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #version 420
        uniform float gain;
    #ifdef NIGHT
        layout(binding = 1) uniform sampler2D night;
        #define SKY night
    #else
        layout(binding = 1) uniform sampler2D day;
        #define SKY day
    #endif
        uniform float lift;
        out vec4 color;
        void main() { color = texture(SKY, vec2(0)) * gain + lift; }
    ",
    variants = { NIGHT },
}

#[test]
#[ignore = "needs Mesa"]
fn the_sampler_of_another_variant_leaves_the_live_texture() {
    let mesa = Mesa::core();
    let program = unsafe { Program::<either::Shader>::new(&mesa.gl) }.unwrap();
    let uniforms = either::Uniforms { day: texture(&mesa, 5.0).into(), gain: 1.0, ..Default::default() };
    assert_eq!(shade(&mesa, &program, |active| active.set_uniforms(&uniforms)), [5.0; 4]);
}

#[test]
#[ignore = "needs Mesa"]
fn the_active_texture_unit_is_left_as_it_was() {
    let mesa = Mesa::core();
    let gl = &mesa.gl;
    unsafe {
        let (program, day) = (Program::<either::Shader>::new(gl).unwrap(), texture(&mesa, 5.0).into());
        let active = program.activate(gl);
        gl.active_texture(glow::TEXTURE7);
        active.set_uniforms(&either::Uniforms { day, ..Default::default() });
        assert_eq!(gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32, glow::TEXTURE7);
        active.set(either::Uniforms::DAY, &day);
        assert_eq!(gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32, glow::TEXTURE7);
    }
}

#[test]
fn numbers_lie_together_at_the_start_of_uniforms() {
    assert_eq!([offset_of!(either::Uniforms, gain), offset_of!(either::Uniforms, lift)], [0, 4]);
}

glasswing::shader! {
    mod many,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #version 330
        uniform sampler2D first, spare[300], last;
        out vec4 color;
        void main() { color = texture(first, vec2(0)) + 10.0 * texture(last, vec2(0)); }
    ",
}

#[test]
#[ignore = "needs Mesa"]
fn a_sampler_whose_unit_the_device_lacks_takes_a_free_one() {
    let mesa = Mesa::core();
    let program = unsafe { Program::<many::Shader>::new(&mesa.gl) }.unwrap();
    let (first, last) = (texture(&mesa, 1.0).into(), texture(&mesa, 2.0).into());
    let uniforms = many::Uniforms { first, last, ..Default::default() };
    assert_eq!(shade(&mesa, &program, |active| active.set_uniforms(&uniforms)), [21.0; 4]);
}

glasswing::shader! {
    mod layered,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #version 330
        uniform sampler2D base, rock[2], sand, snow;
        out vec4 color;
        void main() {
            color = texture(base, vec2(0));
        #ifdef HIGH
            color += texture(rock[0], vec2(0)) + texture(rock[1], vec2(0));
        #else
            color += texture(sand, vec2(0)) + texture(snow, vec2(0));
        #endif
        }
    ",
    variants = { HIGH },
    limits = { gl_MaxCombinedTextureImageUnits = 3 },
}

#[test]
#[ignore = "needs Mesa"]
fn variants_share_units_to_stay_within_the_stated_limit() {
    let units = Vec::from_iter(layered::REFLECTION.uniforms.iter().map(|sampler| sampler.unit.unwrap()));
    assert_eq!(units, [0, 1, 1, 2]);
    let mesa = Mesa::core();
    let [base, low, top, sand, snow] = [1.0, 2.0, 4.0, 8.0, 16.0].map(|level| texture(&mesa, level).into());
    let uniforms = layered::Uniforms { base, rock: [low, top], sand, snow };
    for (high, sum) in [(true, 7.0), (false, 25.0)] {
        let program = unsafe { Program::<layered::Shader>::with_variant(&mesa.gl, layered::Variant { high }) }.unwrap();
        assert_eq!(shade(&mesa, &program, |active| active.set_uniforms(&uniforms)), [sum; 4]);
    }
}
