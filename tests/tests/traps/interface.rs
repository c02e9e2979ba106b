//! What the graphics API, or a stage that is compiled elsewhere, can see.

use glasswing_core::Options;

use crate::{assert_in_order, compile_all, optimized, optimized_body};

#[test]
fn unused_resources_stay_where_the_api_can_tell() {
    for (declaration, kept) in [
        ("layout(std140) uniform Block { float unused; };", "unused"),
        ("layout(std430) buffer Block { float unused; };", "unused"),
        ("uniform Block { float unused; };", "unused"),
        ("layout(location = 9) uniform float unused;", "unused"),
        ("uniform float unused = 2.;", "unused=2"),
        ("layout(binding = 3) uniform sampler2D unused;", "binding=3"),
    ] {
        assert_in_order(&optimized_body(declaration, "O = v;"), &[kept]);
    }
    assert!(!optimized_body("uniform float unused;", "O = v;").contains("unused"));
}

#[test]
fn unread_varyings_stay() {
    let vertex = "#version 330\nin vec4 a; out vec4 captured; void main() { captured = a * a; gl_Position = a; }";
    let output = compile_all(
        &[("a.vert", vertex), ("a.frag", "#version 330\nout vec4 O; void main() { O = vec4(1); }")],
        Options::default(),
    );
    assert_in_order(output.programs[0].stages[0].code.glsl().unwrap(), &["captured=a*a"]);
    let separable = "#version 410\nin vec4 unread, read; out vec4 O; void main() { O = read; }";
    assert_in_order(&optimized("a.frag", separable), &["unread"]);
}

#[test]
fn dead_code_gives_an_array_its_size() {
    let text =
        "#version 120\nuniform float a[]; void main() { gl_FragColor = vec4(a[1]); if (false) gl_FragColor.x = a[7]; }";
    assert_in_order(&optimized("a.frag", text), &["a[7]"]);
}

#[test]
fn a_mention_turns_on_sample_shading() {
    for mention in ["gl_SampleID", "gl_SamplePosition", "each"] {
        let globals = if mention == "each" { "sample in float each;" } else { "" };
        assert_in_order(
            &optimized_body(globals, &format!("O = v; if (false) O.x = vec2({mention}).x;")),
            &["main", mention],
        );
    }
}

#[test]
fn a_subroutine_needs_no_call() {
    let globals = "subroutine float Shade(float a); subroutine uniform Shade shade;\n\
                   subroutine(Shade) float flat_shade(float unused) { return 1.; } subroutine(Shade) float twice(float a) { return a + a; }";
    assert_in_order(
        &optimized_body(globals, "O = vec4(shade(x), twice(2.), 0, 1);"),
        &["flat_shade(float", "twice(float"],
    );
}
