//! A module's names, constants, code and reflection.

use glasswing::reflect::Stage;
use glasswing::{Module, Target, VariantKey, include_shader, shader};
use glasswing_core::reflect::Leak;
use glasswing_core::{Linkage, NoIncludes, Options, Source, compile};

include_shader!(mod names, "names.vert");

#[test]
fn glsl_names_become_rust_names() {
    let uniforms = names::Uniforms {
        view_proj_2: 1.0,
        view_proj: 2.0,
        mvp_matrix: 3.0,
        main_tex: 4.0,
        r#type: 5.0,
        self_: 6.0,
        tex2d: 7.0,
        v1: 8.0,
        anonymous: names::Anonymous { x: 9.0 },
        shaded: names::ShaderStruct { x: 10.0 },
    };
    assert_eq!(uniforms.shaded.x, 10.0);
    let source_name = |field: glasswing::Field<names::Uniforms, f32>| field.variable().name;
    assert_eq!([names::Uniforms::VIEW_PROJ, names::Uniforms::VIEW_PROJ_2].map(source_name), ["view_proj", "viewProj"]);
    assert_eq!([names::Uniforms::TYPE, names::Uniforms::SELF_].map(source_name), ["type", "self"]);
}

#[test]
fn a_block_may_have_the_name_of_a_rust_item() {
    assert_eq!(size_of_val(&names::Vertex { r#fn: [0.0; 2] }), 8);
    assert_eq!(names::VertexBlock { a: 0.0 }.to_bytes(), names::Option { b: 0.0 }.to_bytes());
    assert_eq!(names::Default::default(), names::Default { c: 0.0 });
    assert_eq!(names::SelfBlock::default(), names::SelfBlock { d: 0.0 });
}

#[test]
fn constants_and_numeric_macros_are_rust_constants() {
    const LIGHTS: [u8; names::MAX_LIGHTS as usize] = [0; 8];
    assert_eq!((LIGHTS.len(), names::VERTEX_2, names::LOWEST, names::GOLDEN_RATIO), (8, 1, i32::MIN, 1.618));
    assert_eq!(names::RAYS, [names::Ray { origin: [1.0, -2.0], hit: true }]);
}

#[test]
fn the_constant_reflection_is_the_librarys() {
    let options = Options { linkage: Linkage::Module, ..Options::default() };
    let output = compile(&[Source::new("names.vert", include_str!("names.vert"))], &options, &mut NoIncludes).unwrap();
    assert_eq!(*names::REFLECTION, output.reflection.leak_fixed());
    const LOCATION: Option<u32> = names::REFLECTION.attribute("fn").unwrap().location;
    assert_eq!(LOCATION, Some(0));
    assert_eq!(names::Shader::code(())[0].glsl(Stage::Vertex), Some(names::VERTEX));
}

shader! {
    mod many,
    vertex = "#version 300 es\nvoid main() { gl_Position = vec4(0); }",
    fragment = r"
        #version 300 es
        precision highp float;
        out vec4 color;
        #ifdef SHADOWS
        uniform float shade;
        #else
        const float shade = 1.0;
        #endif
        void main() { color = vec4(shade, LEVEL, 0, 0); }
    ",
    variants = { SHADOWS, LEVEL = [7, -3, 0.25] },
    target = ["330", webgl2],
}

#[test]
fn a_typed_key_chooses_the_code_in_a_const() {
    const KEY: many::Variant = many::Variant { shadows: true, level: many::Level::Minus3 };
    const CODE: many::Code = many::code(KEY, many::Target::WebGl2);
    assert!(
        CODE.fragment.starts_with("#version 300 es") && CODE.fragment.contains("shade") && CODE.fragment.contains("-3")
    );

    let plain = many::code(many::Variant::default(), many::Target::Glsl330);
    assert!(plain.fragment.starts_with("#version 330") && !plain.fragment.contains("uniform"));
    assert_eq!((KEY.index(), many::Variant { shadows: false, level: many::Level::V0_25 }.index()), (4, 2));
    assert_eq!(
        Vec::from_iter(many::Shader::code(KEY).iter().map(|code| code.target)),
        [Target::Desktop(330), Target::WebGl2]
    );
    assert_eq!(many::Uniforms::default(), many::Uniforms { shade: 0.0 });
}

shader! {
    mod both,
    compute = "#version 450\nlayout(local_size_x = 1) in; void main() {}",
    target = [spirv, "450"],
}

#[test]
fn spirv_is_words() {
    const WORDS: &[u32] =
        shader!(compute = "#version 450\nlayout(local_size_x = 1) in; void main() {}", target = spirv);
    assert_eq!(WORDS[0], 0x0723_0203);
    assert_eq!(both::code(both::Target::Spirv).compute, glasswing::StageCode::Spirv(WORDS));
}
