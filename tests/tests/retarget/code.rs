//! Statements, operators and initializers.

use glasswing_core::{Api, Stage};
use glasswing_tests::chromium::{self, WebGl};
use glasswing_tests::{Mesa, Uniform};

use crate::{assert_same, each_level, retarget};

/// Each has the uniform `n` and the output `color`, and fits WebGL 1 once it is rewritten.
const CASES: &[&str] = &[
    // Conversions, in every place that has one.
    "float half_of(float x) { return x / 2; } float whole() { return n; }
     void main() { vec2 v = ivec2(n, 1); v += n; color = vec4(half_of(n), whole(), v / 4); }",
    // Fall-through, a default in the middle, a declaration that a later case sees, and an early `break`.
    "void main() {
        color = vec4(0);
        switch (n) {
            case 0: color.x = 1; case 1: case 2: float kept = 2; color.y = kept; break;
            default: color.z = 3;
            case 4: kept = 5; if (n == 4) break; color.w = kept;
        }
        color += .5;
    }",
    // `break` and `continue` in switches within a loop. Mesa itself loses a `continue` in the inner one.
    "void main() {
        color = vec4(1);
        for (int i = 0; i < 4; i++) {
            switch (i) {
                case 1: switch (n) { case 1: break; default: if (n > 3) break; color.x++; }
                    if (n == 0) break; else if (n == 1) continue;
                    color.y++;
                case 2: color.z++;
            }
            color.w++;
        }
    }",
    // Arrays as values.
    "const float weights[3] = float[](1, 2, 4); const float first = weights[0]; float scaled[2] = float[](n, first);
     struct Pair { float values[2]; };
     void main() {
        float a[2] = scaled; a = float[](a[1], a[0]);
        Pair pair = Pair(a), copy; copy = pair;
        float sum = 0; for (int i = 0; i < weights.length(); i++) sum += weights[i] * float[](3, 5, 7)[i];
        color = vec4(copy.values[0], copy.values[1], sum, first);
     }",
    // Globals are initialized in order, ahead of a `main` that returns early and reads its output.
    "float a = n + 1, b = a * 2; float bump() { return a++; } float c = bump();
     void main() { const float d = b + c; color = vec4(a, b, c, d); color *= 2; if (n > 1) return; color.x = 9; }",
    "void main() { int m = n; m %= 3; color = vec4(m + 7 % 4, n << 2, -n >> 1, (~n & 3) + (ivec2(n, 9) % 4).y); }",
    "void main() { float x = n; vec3 v = {1, 2, x}; color = vec4(x.xx, v.length(), v.z.x); }",
    // Names that other versions reserve.
    "struct S { float attribute_; } ; float texture2D_(float webgl_x) { float a__b = webgl_x; return a__b + 1; }
     void main() { S s = S(n); color = vec4(texture2D_(s.attribute_)); }",
];

fn shader(case: &str) -> String {
    format!("#version 450\nuniform int n; out vec4 color;\n{case}")
}

#[test]
#[ignore = "needs Mesa"]
fn later_syntax_computes_the_same_in_earlier_versions() {
    let mesa = Mesa::desktop();
    let values = [0, 1, 2, 3, 4, 5].map(|n| [n]);
    let inputs: Vec<_> = values.iter().map(|n| [("n", Uniform::Ints(n))]).collect();
    let inputs: Vec<_> = inputs.iter().map(|input| &input[..]).collect();
    for case in CASES {
        assert_same(&mesa, &shader(case), &["webgl1", "120", "300 es", "330"], &inputs);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_takes_what_is_written_for_webgl() {
    let mut programs = Vec::new();
    for (version, target) in [(WebGl::One, "webgl1"), (WebGl::Two, "webgl2")] {
        for (case, options) in CASES.iter().flat_map(|case| each_level(Api::Gl).map(|options| (case, options))) {
            let code = retarget(&[(Stage::Fragment, &shader(case))], target, &options).remove(0);
            programs.push((version, vec![(Stage::Fragment, code)]));
        }
    }
    for (verdict, program) in chromium::verdicts(&programs).into_iter().zip(&programs) {
        assert_eq!(verdict, Ok(()), "{}", program.1[0].1);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn words_that_later_versions_took_are_renamed() {
    let source = "#version 100
        precision highp float;
        uniform sampler2D texture;
        float round(float sample) { float layout = sample; return layout + 10.; }
        void main() { gl_FragColor = vec4(round(.25)) + texture2D(texture, vec2(.5)); }";
    let mesa = Mesa::desktop();
    mesa.bind_texture(0, 1, &[[1.0, 2.0, 3.0, 4.0]]);
    assert_same(&mesa, source, &["300 es", "330", "460"], &[&[]]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_loop_may_index_samplers_where_only_constants_do() {
    let source = "#version 100
        precision highp float;
        uniform sampler2D maps[2];
        void main() { vec4 sum = vec4(0); for (int i = 0; i < 2; i++) sum = sum * 10. + texture2D(maps[i], vec2(.5)); gl_FragColor = sum; }";
    let mesa = Mesa::desktop();
    mesa.bind_texture(0, 1, &[[1.0; 4]]);
    mesa.bind_texture(1, 1, &[[2.0; 4]]);
    assert_same(&mesa, source, &["300 es", "330"], &[&[("maps", Uniform::Ints(&[0, 1]))]]);
}

/// Desktop GLSL has no low precisions, and ES defaults to them for samplers and a fragment shader's integers.
#[test]
#[ignore = "needs Mesa"]
fn desktop_code_keeps_its_precision_in_es() {
    let source = "#version 330
        uniform int n; uniform sampler2D map; uniform lowp float x; out vec4 color;
        void main() { color = vec4(n * 1000 % 999, texture(map, vec2(.5)).x * 2 - 8192, x + 4096 - 4000, gl_FragCoord.x * 200002 - 1e5); }";
    let mesa = Mesa::es();
    mesa.bind_texture(0, 1, &[[4096.5; 4]]);
    for (target, options) in ["100", "300 es"].iter().flat_map(|target| each_level(Api::Gl).map(|it| (target, it))) {
        let code = &retarget(&[(Stage::Fragment, source)], target, &options)[0];
        let pixel = mesa.shade(code, &[("n", Uniform::Ints(&[100])), ("x", Uniform::Floats(&[0.5]))]);
        assert_eq!(pixel, Ok([100.0, 1.0, 96.5, 1.0]), "{code}");
    }
}

/// Mesa computes a bit field of a literal in 16 bits, unless something gives it a precision.
#[test]
#[ignore = "needs Mesa"]
fn a_bit_field_of_a_literal_keeps_its_precision_in_es() {
    let source = "#version 450
        uniform int n; out vec4 color; const uint one = 1u;
        void main() { color = vec4((bitfieldExtract(1u, n, 5) - max(one, one)) % 4093u); }";
    let mesa = Mesa::es();
    for options in each_level(Api::Gl) {
        let code = &retarget(&[(Stage::Fragment, source)], "310 es", &options)[0];
        assert_eq!(mesa.shade(code, &[("n", Uniform::Ints(&[3]))]), Ok([(u32::MAX % 4093) as f32; 4]), "{code}");
    }
}
