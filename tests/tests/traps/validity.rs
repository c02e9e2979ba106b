//! Rewrites that would leave a shader which computes the same, and which a compiler refuses.

use glasswing_core::{Api, Opt, Options, Stage, Style};
use glasswing_tests::{Mesa, references};

use crate::{fragment, output_with};

/// Asserts that glslang takes the output for a fragment shader, and so does Mesa if that is for OpenGL.
#[track_caller]
fn assert_accepted(text: &str, options: &Options) {
    let mesa = Mesa::desktop();
    for style in [Style::Minified, Style::Readable] {
        let code = output_with("a.frag", text, Options { style, ..options.clone() });
        let verdict = match (options.api, options.targets.is_empty()) {
            (Api::Vulkan, true) => references::glslang(Stage::Fragment, &code).map(drop),
            _ => references::glslang_verdict(Stage::Fragment, &code).and(mesa.compile(Stage::Fragment, &code)),
        };
        verdict.unwrap_or_else(|log| panic!("{log}\n{code}"));
    }
}

fn for_target(api: Api, target: &str) -> Options {
    Options { api, targets: vec![target.parse().unwrap()], ..Options::default() }
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn an_index_that_becomes_constant_is_in_range() {
    for index in ["(k - 1) % 4", "4 / k", "k + 9", "k + gl_MaxDrawBuffers", "1 << k + 40"] {
        let globals = format!("uniform float ring[4]; float at(int k) {{ return ring[{index}] + v[{index}]; }}");
        assert_accepted(&fragment("330", &globals, "O = v; if (x > 5.) O.x = at(0);"), &Options::default());
    }
}

#[test]
fn an_index_is_not_held_to_the_default_of_a_specialized_length() {
    let text = "#version 450\nlayout(constant_id = 0) const int N = 2; layout(location = 0) out float O;\n\
                layout(binding = 0) buffer B { float items[N]; }; void main() { int k = 5; O = items[k]; }";
    let code = output_with("a.frag", text, Options { api: Api::Vulkan, ..Options::default() });
    assert!(code.contains("-1:5]"), "{code}");
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn a_function_with_a_result_keeps_a_return() {
    let globals = "const bool KEEP = false; struct S { float a[2]; };\n\
                   float pick(float a) { if (KEEP) return a; discard; } S make() { if (KEEP) { S s; return s; } discard; }";
    let body = "O = v; if (x > 5.) O.x = pick(x) + make().a[i]; if (y > 5.) O.y = pick(y) + make().a[j];";
    assert_accepted(&fragment("330", globals, body), &Options::default());
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn a_literal_within_a_constant_argument_is_not_shared() {
    let body =
        "O = textureOffset(t, v.xy, ivec2(smoothstep(1., 0., K) * 2.)) + v * K + sin(v * K) + cos(v + K) + exp(v / K);";
    assert_accepted(&fragment("330", "#define K 0.123456\n", body), &Options::default());
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn a_specialization_constant_is_in_no_list() {
    let text = "#version 450\nlayout(constant_id = 0) const float R = .5; const vec3 TINT = vec3(R, .25, 1.);\n\
                layout(location = 0) out vec4 O; void main() { O = vec4(TINT, 1); }";
    assert_accepted(text, &Options { api: Api::Vulkan, ..Options::default() });
}

#[test]
fn a_loop_of_webgl_1_keeps_a_counter_that_only_the_device_knows() {
    let text = "precision mediump float; uniform vec4 a[9];\n\
                void main() { for (int i = gl_MaxDrawBuffers - 1; i < 9; i++) { gl_FragColor = a[i] * a[i / 2] + float(i * i); break; } }";
    assert!(output_with("a.frag", text, Options { api: Api::WebGl, ..Options::default() }).contains("for(int"));
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn no_name_is_one_that_a_compiler_of_the_target_reserves() {
    for (name, target) in [
        ("packed", "330"),
        ("row_major", "330"),
        ("shared", "410"),
        ("precise", "310 es"),
        ("fma", "310 es"),
        ("fma", "320 es"),
    ] {
        let text = format!(
            "#version 100\nprecision highp float; uniform vec4 {name}_; void main() {{ gl_FragColor = {name}_; }}"
        );
        let (text, api) = match name {
            "packed" => {
                let block =
                    "#version 450\nlayout(binding = 0) uniform U { vec4 packed; }; layout(location = 0) out vec4 O;";
                (format!("{block} void main() {{ O = packed; }}"), Api::Vulkan)
            }
            _ => (text.replace(&format!("{name}_"), name), Api::Gl),
        };
        assert_accepted(&text, &for_target(api, target));
    }
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn a_constant_whose_value_is_left_open_stays_a_constant() {
    let text =
        fragment("330", "", "const float r = round(4.5); const int m = -7 % 3; O = v * r * r + round(x) + float(m);");
    assert_accepted(&text, &for_target(Api::Gl, "100"));
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn the_block_of_vertex_outputs_is_declared_only_where_it_can_be() {
    let text = "#version 450\nin int i; out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[2]; };\n\
                void main() { gl_Position = vec4(1); gl_ClipDistance[i] = 2.; }";
    for (target, has_block) in [("150", false), ("330", false), ("410", true)] {
        let code = output_with("a.vert", text, for_target(Api::Gl, target));
        assert_eq!((code.contains("gl_PerVertex"), code.contains("invariant")), (has_block, true), "{code}");
        references::glslang_verdict(Stage::Vertex, &code).and(Mesa::desktop().compile(Stage::Vertex, &code)).unwrap();
    }
}

#[test]
#[ignore = "needs glslang"]
fn a_vertex_shader_of_old_glsl_picks_a_level_as_glslang_wants() {
    let text = "#version 100\nuniform sampler2D t; void main() { gl_Position = texture2DLod(t, vec2(.5), 1.); }";
    let code = output_with("a.vert", text, for_target(Api::Gl, "120"));
    references::glslang_verdict(Stage::Vertex, &code).unwrap_or_else(|log| panic!("{log}\n{code}"));
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn no_readable_global_of_es_has_the_name_of_a_built_in_function() {
    let text = "#version 120\nfloat inverse; struct round { float a; }; uniform float x;\n\
                void step_on() { for (float k = 0.; k < x; k++) inverse += k; }\n\
                void main() { round r = round(x); step_on(); step_on(); gl_FragColor = vec4(inverse, r.a, 0, 1); }";
    assert_accepted(text, &Options { opt: Opt::None, ..for_target(Api::Gl, "300 es") });
}

#[test]
fn an_index_from_a_limit_of_the_device_stays_as_written() {
    let text = "#version 120\nvoid main() { gl_FragData[gl_MaxDrawBuffers - 1] = vec4(1); }";
    assert!(output_with("a.frag", text, Options::default()).contains("gl_FragData[gl_MaxDrawBuffers-1]="));
    let body = format!("O = ring[{}];", ["gl_MaxDrawBuffers"; 18].join(" + "));
    let code = output_with("a.frag", &fragment("330", "uniform vec4 ring[400];", &body), Options::default());
    assert!(!code.contains("144"), "{code}");
}

#[test]
fn a_shared_variable_keeps_its_empty_braces() {
    let text = "#version 450\n#extension GL_EXT_null_initializer : require\nlayout(local_size_x = 1) in;\n\
                layout(binding = 0) buffer B { int o; }; shared int s = {}; void main() { o = s; }";
    assert!(output_with("a.comp", text, Options { api: Api::Vulkan, ..Options::default() }).contains("={};"));
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn what_can_only_be_converted_or_indexed_is_not_swizzled_or_copied() {
    let text = "#version 460\n#extension GL_EXT_shader_16bit_storage : require\n\
                layout(constant_id = 0) const int N = 3; layout(binding = 0) buffer B { f16vec4 half4; float items[9]; };\n\
                float sum(float a[N]) { float r = 0.; for (int i = 0; i < a.length(); i++) r += a[i]; return r; }\n\
                layout(location = 0) out vec3 O;\n\
                void main() { float a[N]; for (int i = 0; i < N; i++) a[i] = items[i]; O = vec3(vec4(half4).zx, sum(a)); }";
    assert_accepted(text, &Options { api: Api::Vulkan, ..Options::default() });
}

#[test]
#[ignore = "needs Mesa and glslang"]
fn no_name_has_a_form_that_the_target_reserves() {
    let text = "#version 330\nuniform vec4 light__dir, GL_ES; out vec4 O; void main() { O = light__dir + GL_ES; }";
    assert_accepted(text, &for_target(Api::Gl, "100"));
}
