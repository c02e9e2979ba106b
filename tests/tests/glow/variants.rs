//! Defines, variants that depend on each other, and sources that ask for their target.

use glasswing::glow::Program;
use glasswing::{Module, Target};
use glasswing_tests::Mesa;

use crate::shade;

glasswing::shader! {
    mod named,
    vertex = "in vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        out vec4 color;
        void main() {
            color = vec4(0, 0, 0, FOG && !RAIN);
        #if FOG && !RAIN
            color.x = 1.0;
        #endif
        #if MODE == PHONG
            color.y = 1.0;
        #elif PBR == MODE && MODE != PHONG
            color.z = 1.0;
        #endif
        }
    ",
    version = "330",
    defines = { FOG = true, RAIN = false },
    variants = { MODE = [PHONG, PBR] },
    opt = none,
}

#[test]
#[ignore = "needs Mesa"]
fn words_mean_in_a_condition_what_they_say() {
    let mesa = Mesa::desktop();
    let pixel =
        |variant| shade(&mesa, &unsafe { Program::<named::Shader>::with_variant(&mesa.gl, variant) }.unwrap(), |_| {});
    assert_eq!(named::Variant::ALL.map(pixel), [[1.0, 1.0, 0.0, 1.0], [1.0, 0.0, 1.0, 1.0]]);
    assert_eq!((named::Mode::Pbr.value(), named::Mode::from_value("PHONG")), ("PBR", Some(named::Mode::Phong)));
}

glasswing::include_shader! {
    mod material,
    "shaders/kept.vert",
    "shaders/material.frag",
    variants = { UVS, NORMALS, TANGENTS, COLORS, ALBEDO, CUTOUT, NORMAL_MAP, HEIGHT_MAP, LIT, SHADOWS, SOFT, FOG, EMISSIVE, DEBUG },
    only = "ALBEDO <= UVS && CUTOUT <= ALBEDO && TANGENTS <= (UVS && NORMALS) && NORMAL_MAP == TANGENTS \
        && HEIGHT_MAP <= (NORMAL_MAP && ALBEDO) && LIT <= NORMALS && SHADOWS <= LIT && SOFT <= SHADOWS \
        && !(DEBUG && FOG) && !(COLORS && ALBEDO) && !(CUTOUT && HEIGHT_MAP)",
}

#[test]
#[ignore = "needs Mesa"]
fn each_wanted_combination_of_fourteen_switches_draws() {
    use material::Variant;
    let mesa = Mesa::desktop();
    assert_eq!((Variant::ALL.len(), material::Shader::CODE.len()), (300, 300));
    assert_eq!(Variant { soft: true, ..Variant::default() }.position(), None);
    for (index, variant) in Variant::ALL.into_iter().enumerate() {
        let Variant {
            uvs,
            normals,
            tangents,
            colors,
            albedo,
            cutout,
            normal_map,
            height_map,
            lit,
            shadows,
            soft,
            fog,
            emissive,
            debug,
        } = variant;
        let switches = [
            uvs, normals, tangents, colors, albedo, cutout, normal_map, height_map, lit, shadows, soft, fog, emissive,
            debug,
        ];
        let bits = switches.into_iter().fold(0.0, |bits, is_on| bits * 2.0 + f32::from(is_on));
        let program = unsafe { Program::<material::Shader>::with_variant(&mesa.gl, variant) }.unwrap();
        assert_eq!((shade(&mesa, &program, |_| {})[0], variant.position()), (bits, Some(index)));
        unsafe { program.delete(&mesa.gl) };
    }
}

glasswing::shader! {
    mod listed,
    fragment = "#version 330\nout int level; void main() { level = LIGHTS;\n#ifdef SHADOWS\nlevel *= -1;\n#endif\n}",
    only = [{ SHADOWS, LIGHTS = 8 }, { LIGHTS = 4 }],
    variants = { SHADOWS, LIGHTS = [1, 4, 8] },
}

#[test]
fn a_list_names_the_wanted_combinations() {
    use listed::{Lights, Variant};
    assert_eq!(Variant::ALL, [Variant::default(), Variant { shadows: true, lights: Lights::V8 }]);
    assert_eq!(
        (Variant::default().lights.value(), Lights::from_value(8), Lights::from_value(2)),
        (4, Some(Lights::V8), None)
    );
    assert!(listed::code(Variant::ALL[1]).fragment.contains('8'));
    assert!(std::panic::catch_unwind(|| listed::code(Variant { shadows: true, lights: Lights::V1 })).is_err());
}

glasswing::shader! {
    mod asking,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #version 330
        out vec4 color;
        void main() {
        #if GLASSWING_ES
            color = vec4(1, GLASSWING_VERSION, __VERSION__, 0);
        #elif defined(GLASSWING_GL)
            color = vec4(2, GLASSWING_VERSION, __VERSION__, 0);
        #endif
        }
    ",
    target = ["120", "300 es", "330"],
}

glasswing::shader! {
    mod portable,
    vertex = "#if __VERSION__ < 130\nattribute\n#else\nin\n#endif\nvec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #ifdef GL_ES
        precision highp float;
        #endif
        #if __VERSION__ < 130
        #define color gl_FragColor
        #else
        out vec4 color;
        #endif
        void main() { color = vec4(__VERSION__); }
    ",
    version = ["120", "300 es", "330"],
}

#[test]
#[ignore = "needs Mesa"]
fn a_source_learns_its_target_or_is_compiled_as_each_version() {
    let cases = [(Target::Desktop(120), 2.0, 120.0), (Target::Es(300), 1.0, 300.0), (Target::Desktop(330), 2.0, 330.0)];
    for (target, kind, version) in cases {
        let mesa = if target == Target::Es(300) { Mesa::es() } else { Mesa::desktop() };
        let asking = unsafe { Program::<asking::Shader>::with_target(&mesa.gl, (), target) }.unwrap();
        assert_eq!(shade(&mesa, &asking, |_| {}), [kind, version, 330.0, 0.0]);
        let portable = unsafe { Program::<portable::Shader>::with_target(&mesa.gl, (), target) }.unwrap();
        assert_eq!(shade(&mesa, &portable, |_| {}), [version; 4]);
    }
}
