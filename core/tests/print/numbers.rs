//! Literals and constants.

use proptest::prelude::*;

use crate::{assert_bodies, assert_has, fragment, print, readable, simple, vulkan};

#[test]
fn floats_are_as_short_as_they_can_be() {
    assert_bodies(
        "300 es",
        &[
            ("F = 1.0;", "F=1.;"),
            ("F = 0.50;", "F=.5;"),
            ("F = 100.0;", "F=1e2;"),
            ("F = 120.0;", "F=120.;"),
            ("F = 0.001;", "F=.001;"),
            ("F = 0.0001;", "F=1e-4;"),
            ("F = 0.000025;", "F=25e-6;"),
            ("F = 3.14159265358979;", "F=3.1415927;"),
            ("F = 16777217.0;", "F=16777216.;"),
            ("F = -0.25;", "F=-.25;"),
        ],
    );
}

#[test]
fn negative_zero_keeps_its_sign() {
    assert_bodies("330", &[("F = -0.0;", "F=-0.;"), ("O = vec4(0.0, -0.0, 0.0, 0.0);", "O=vec4(0,-0.,0,0);")]);
}

#[test]
fn the_ends_of_the_integer_ranges() {
    assert_bodies(
        "300 es",
        &[
            ("I = i * int(0x80000000u);", "I=i*(-2147483647-1);"),
            ("I = 0x7fffffff;", "I=2147483647;"),
            ("U = 0xffffffffu;", "U=~0u;"),
            ("U = 0x80000000u;", "U=2147483648u;"),
        ],
    );
}

#[test]
fn infinity_has_no_literal() {
    assert_bodies("300 es", &[("F = x / 1e40;", "F=x/(1./0.);")]);
}

#[test]
fn a_float_reads_back_through_a_double_too() {
    // The shortest digits of this one, 7.038531e-26, round to its neighbour by way of a double.
    assert_bodies("300 es", &[("F = 7.03853069e-26;", "F=703853069e-34;")]);
}

#[test]
fn constructors_take_the_fewest_numbers() {
    assert_bodies(
        "300 es",
        &[
            ("O = vec4(1.0, 1.0, 1.0, 1.0);", "O=vec4(1);"),
            ("O = vec4(x, vec3(0.0));", "O=vec4(x,0,0,0);"),
            ("O = vec4(x, vec3(0.123));", "O=vec4(x,vec3(.123));"),
            ("O = vec4(x, y, vec3(1.0, 2.0, 3.0));", "O=vec4(x,y,vec3(1,2,3));"),
            ("O = vec4(1000.0, 2.0, 0.5, 70000.0);", "O=vec4(1e3,2,.5,7e4);"),
            ("O.xy = mat2(2.0, 0.0, 0.0, 2.0) * v.xy;", "O.xy=mat2(2)*v.xy;"),
            ("O.xy = mat2(2.0, 2.0, 2.0, 2.0) * v.xy;", "O.xy=mat2(2,2,2,2)*v.xy;"),
        ],
    );
}

#[test]
fn an_int_stands_for_another_number_only_in_a_constructor() {
    assert_bodies(
        "400",
        &[
            ("F = 3.0;", "F=3.;"),
            ("F = i / 3.0;", "F=float(i)/3.;"),
            ("F = clamp(x, 0.0, 1.0);", "F=clamp(x,0.,1.);"),
            ("F = (p ? 1.0 : 2.0) / 3.0;", "F=(p?1.:2.)/3.;"),
            ("U = u + 3u;", "U=u+3u;"),
            ("U = u << 3u;", "U=u<<3u;"),
            ("O = vec4(x, 2.0, 3.0, i);", "O=vec4(x,2,3,i);"),
        ],
    );
}

#[test]
fn an_argument_keeps_its_type_where_that_picks_the_overload() {
    let library = "#version 330\nfloat f(int a); float f(float a); float g() { return f(2.0); }";
    assert_has(&print("a.frag", library, &simple()), &["f(2.)"]);
    let format = "#version 450\n#extension GL_EXT_debug_printf : require\nlayout(location = 0) in float x;\n\
        void main() { debugPrintfEXT(\"%f; %f\", x, 2.0); }";
    assert_has(&print("a.frag", format, &vulkan()), &["\"%f; %f\",", ",2.)"]);
}

#[test]
fn wide_and_narrow_types_keep_their_suffixes() {
    let source = "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n\
        layout(binding = 0) buffer B { double d; int64_t l; uint64_t ul; float16_t h; int8_t b; };\n\
        void main() { d = 0.1lf; l = 5000000000l; ul = 9000000000ul; h = 0.5hf; b = int8_t(-3); }";
    assert_has(
        &print("a.comp", source, &vulkan()),
        &["=.1lf;", "=5000000000l;", "=9000000000ul;", "=.5hf;", "int8_t(-3)"],
    );
}

#[test]
fn readable_floats_have_digits_on_both_sides() {
    let text = print("a.frag", &fragment("330", "O = vec4(x, 1., .5, 25e-9);"), &readable());
    assert_has(&text, &["O = vec4(x, 1.0, 0.5, 2.5e-8);"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_float_reads_back_to_its_bits(value in prop::num::f32::NORMAL | prop::num::f32::NEGATIVE) {
        for options in [simple(), readable()] {
            let text = print("a.frag", &fragment("300 es", &format!("F = {value:e};")), &options);
            let literal = text.rsplit_once('=').unwrap().1.split_once(';').unwrap().0;
            prop_assert_eq!(literal.trim().parse::<f32>().unwrap().to_bits(), value.to_bits());
        }
    }
}
