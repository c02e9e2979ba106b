//! Numbers.

use glasswing_core::{Api, Options};

use crate::{assert_in_order, assert_same, fragment, optimized, optimized_body, optimized_for, output_with};

#[test]
#[ignore = "needs Mesa"]
fn constants_are_folded_in_their_own_width_and_printed_to_the_bit() {
    assert_same(&[
        ("", "float big = 16777216.; O = vec4(big + 1. - big, 1. / 3., .1 + .2, 1e-30 * 3.);"),
        (
            "",
            "int most = 2147483647; uint all = 0u - 1u; O = vec4((most + 1) / (i + 3), (all + 2u) * 3u, all >> j, 1);",
        ),
        ("", "float zero = -0.; O = vec4(floatBitsToUint(p ? zero : x) >> 31, 1, 1, 1);"),
        ("", "float big = 3e38; O = vec4(isinf(p ? big * 2. : x), 1, 1, 1);"),
    ]);
}

#[test]
fn undefined_results_are_left_to_the_device() {
    for (value, kept) in [
        ("7 / (n - 1)", "/0"),
        ("-7 % (n + 2)", "%3"),
        ("n << 40", "<<40"),
        ("pow(-2., float(n + 2))", "pow("),
        ("int(3e10 * float(n))", "int("),
    ] {
        assert_in_order(&optimized_body("", &format!("int n = 1; O = vec4({value});")), &["main", kept]);
    }
}

#[test]
fn floats_are_not_taken_for_real_numbers() {
    for (value, kept) in [
        ("x * 0.", "*"),
        ("x - x", "x-x"),
        ("x / x", "x/x"),
        ("!(x < y)", "x<y"),
        ("(x + 1e7) - 1e7", "-1"),
        ("x * (y * v.x)", "(y*v.x)"),
        ("x * 3. * 5.", "3.0*5"),
    ] {
        assert_in_order(&optimized_body("", &format!("O = vec4({value});")), &["main", kept]);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn identities_keep_the_type() {
    assert_same(&[
        ("", "O = vec4(length(x * vec4(1)), length(y + vec4(0)), (x / vec2(1)).y, 1);"),
        ("", "mat2 m = mat2(v); O = vec4((m + mat2(1))[0], (m / mat2(1, 1, 1, 1) * mat2(1, 1, 1, 1))[1]);"),
        ("", "O = vec4(mat2(x, x, x, x)[0], mat2(2, 2, 2, 2)[i & 1]);"),
        ("", "mat2 m = mat2(v); vec2 a = v.zw; for (int k = 0; k < 2; k++) a = m * a; O = a.xyxy;"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_float_literal_becomes_an_integer_only_where_nothing_changes() {
    let overloads = "float f(int a) { return 5.; } float f(float a) { for (int k = 0; k < j; k++) a += y; return a; }";
    assert_same(&[
        (overloads, "O = vec4(f(1.), f(2.), f(i), f(x));"),
        ("", "O = vec4(1. / float(i + 2), float(j) / 2., (p ? 1. : 3.) / 2., max(float(i), 1.) / 2.);"),
    ]);
    let open_unit = "#version 450\nfloat f(int a); float f(float a); float g() { return f(1.); }";
    assert_in_order(&output_with("a.frag", open_unit, Options::default()), &["f(1.)"]);
}

#[test]
fn precision_is_never_lowered() {
    let es = |globals: &str, body: &str| {
        optimized("a.frag", &fragment("300 es", &format!("uniform mediump float a, b; {globals}"), body))
    };
    for (globals, body) in [
        ("", "highp float wide = a; O = vec4(wide * b);"),
        ("float square(highp float wide) { return wide * wide; }", "O = vec4(square(a));"),
        ("highp float widen(mediump float narrow) { return narrow; }", "O = vec4(widen(a) * b);"),
        ("const highp float wide = 1000.;", "O = vec4(a * wide);"),
    ] {
        let text = es(globals, body);
        assert!(["(a*b)", "(a*a)", "(a*1000.0)"].iter().all(|narrow| !text.contains(narrow)), "{text}");
    }
    let narrow = "#version 100\nuniform lowp float a; mediump float f(mediump float b) { return b * b; }\n\
                  void main() { gl_FragColor = vec4(f(a + .5) * f(a)); }";
    assert!(!optimized("a.frag", narrow).contains("highp"));
}

#[test]
fn what_flows_into_an_invariant_or_precise_value_is_left_as_written() {
    for qualified in ["invariant gl_Position;", "precise gl_Position;"] {
        let text = format!(
            "#version 450\nin vec4 a, b; {qualified} void main() {{ vec4 product = a * b; gl_Position = product * 1. + a; }}"
        );
        assert_in_order(&optimized("a.vert", &text), &["product=a*b", "product*1"]);
    }
}

#[test]
fn constants_of_the_device_and_the_pipeline_stay() {
    assert_in_order(&optimized_body("", "if (gl_MaxDrawBuffers > 2) O = v;"), &["gl_MaxDrawBuffers>2"]);
    let text = "#version 450\nlayout(constant_id = 0) const int used = 2; layout(constant_id = 1) const int unused = 3;\n\
                layout(location = 0) out int O; void main() { O = used * 2; }";
    assert_in_order(&optimized_for(Api::Vulkan, "a.frag", text), &["unused=3", "used*2"]);
}
