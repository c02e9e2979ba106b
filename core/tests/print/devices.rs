//! Device macros.

use glasswing_core::Options;

use crate::{assert_has, print, readable, simple};

const OPTIONAL_DERIVATIVES: &str = "#version 100
#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#endif
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D glyphs;
uniform vec4 tint;
uniform float softness;
varying vec2 place;
varying vec3 backdrop;
void main() {
    float distance = texture2D(glyphs, place).a;
#ifdef GL_OES_standard_derivatives
    float width = fwidth(distance) * softness;
#else
    float width = softness;
#endif
    gl_FragColor = vec4(mix(backdrop, tint.rgb, smoothstep(0.5 - width, 0.5 + width, distance)), tint.a);
}";

#[test]
fn what_the_sides_share_is_printed_once() {
    for options in [simple(), readable()] {
        let text = print("a.frag", OPTIONAL_DERIVATIVES, &options);
        for shared in ["#version", "sampler2D glyphs", "vec3 backdrop", "void main", "fwidth"] {
            assert_eq!(text.matches(shared).count(), 1, "`{shared}` in:\n{text}");
        }
        assert_has(
            &text,
            &["#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;"],
        );
    }
}

#[test]
fn each_side_of_the_output_is_that_side_of_the_source() {
    let merged = print("a.frag", OPTIONAL_DERIVATIVES, &simple());
    for is_present in [true, false] {
        let device = Options { extensions: vec![("GL_OES_standard_derivatives".into(), is_present)], ..simple() };
        assert_eq!(print("a.frag", &merged, &device), print("a.frag", OPTIONAL_DERIVATIVES, &device));
    }
}

#[test]
fn a_side_that_fails_is_an_error_line() {
    let source = "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nuniform highp vec4 tint;\n#endif\n\
        void main() { gl_FragColor = tint; }";
    let text = print("a.frag", source, &simple());
    assert_has(
        &text,
        &["#version 100\n#ifndef GL_FRAGMENT_PRECISION_HIGH\n#error ", "\n#endif\nuniform highp vec4 tint;"],
    );
    assert!(!text.contains(['`', '"', '\'']), "WebGL refuses these characters even in a skipped group:\n{text}");
}

#[test]
fn sides_that_differ_within_a_statement_share_the_rest_of_it() {
    let source = "#version 100\n#extension GL_OES_standard_derivatives : enable\nprecision mediump float;\n\
        uniform sampler2D glyphs; uniform vec4 tint; varying vec2 place;\n\
        #ifdef GL_OES_standard_derivatives\n#define WIDTH fwidth(place.x)\n#else\n#define WIDTH 0.5\n#endif\n\
        void main() { gl_FragColor = mix(texture2D(glyphs, place), tint, smoothstep(0., WIDTH, place.y)); }";
    let text = print("a.frag", source, &simple());
    assert_eq!(text.matches("texture2D").count(), 1, "{text}");
    assert_has(&text, &["#ifdef GL_OES_standard_derivatives\nfwidth(place.x),\n#else\n.5,\n#endif"]);
}

#[test]
fn sides_that_differ_in_precision_share_their_declarations() {
    let source = "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\n\
        precision mediump float;\n#endif\nvarying vec2 place_in_the_atlas; varying vec4 color_of_the_vertex;\n\
        void main() { gl_FragColor = color_of_the_vertex * place_in_the_atlas.x; }";
    assert_has(&print("a.frag", source, &simple()), &["#endif\nvarying vec2 place_in_the_atlas;varying vec4"]);
}
