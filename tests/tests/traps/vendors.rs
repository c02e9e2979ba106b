//! Forms that are legal, and that a vendor's driver refuses or miscompiles. No such driver runs here, so the tests
//! read the output.

use glasswing_core::{Api, Options, Target};
use glasswing_tests::{Mesa, Uniform};

use crate::{assert_in_order, fragment, optimized, optimized_body, optimized_for, output_with};

fn minified(version: &str, globals: &str, body: &str) -> String {
    output_with("a.frag", &fragment(version, globals, body), Options::default())
}

fn retargeted(text: &str, target: &str) -> String {
    output_with("a.frag", text, Options { targets: vec![target.parse().unwrap()], ..Options::default() })
}

#[test]
fn nothing_leans_on_an_implicit_conversion() {
    let globals = "uniform uint n; float f(float a) { for (int k = 0; k < i; k++) a *= a; return a > y ? 2. : a; }";
    let body = "float level = i; vec2 ends = vec2(x, 3.); uint m = n * 3u; \
                O = vec4(clamp(x, 0., 1.), smoothstep(0., 1., y), max(level, x), f(2.) + f(x) * 4.) + float(m * m); \
                O.xy *= ends + ends.yx;";
    let text = minified("450", globals, body);
    assert_in_order(&text, &["clamp(x,0.,1.)", "smoothstep(0.,1.,y)", "max(float(i),x)", "(2.)", "*4."]);
    // ES has no implicit conversions, so it takes the same text only if there are none.
    let as_es =
        text.replace("#version 450\n", "#version 300 es\nprecision highp float;").replace("={x,3.}", "=vec2(x,3)");
    output_with("a.frag", &as_es, Options::default());
}

#[test]
fn the_count_of_a_shift_keeps_its_type() {
    let body = "uvec2 w = bits >> uvec2(3u); w <<= uvec2(bits.x); O = vec4(bits.x >> 24u, i >> 2, w);";
    assert_in_order(&minified("330", "uniform uvec2 bits;", body), &[">>24u", ">>2,", ">>uvec2(3)", "<<bits.xx"]);
    let polyfill =
        retargeted("#version 450\nuniform uint n; out vec4 O; void main() { O = unpackUnorm2x16(n).xyxy; }", "330");
    assert_in_order(&polyfill, &["n>>16u"]);
}

#[test]
fn no_conjunction_comes_ahead_of_a_discard_or_under_a_negation() {
    for body in [
        "O = v; if (x > 1.) if (y > 2.) discard;",
        "O = v; bool both = x > 1. && y > 2.; if (both) discard;",
        "O = v; if (x > 1.) { if (y > 2.) leave(); } leave_if(p);",
        "O = v; bool both = x > 1. && y > 2.; if (both) { { discard; } }",
        "O = v; bool both = x > 1. && y > 2.; if (both == true) { if (true) discard; }",
    ] {
        let text = optimized_body("void leave() { O.x = x; discard; } void leave_if(bool b) { if (b) leave(); }", body);
        assert!(!text.contains("&&y>2.0)"), "{text}");
    }
    for body in [
        "O = v; if (x > 1. && y > 2.) {} else O = -v;",
        "O = v; if (x > 1. && y > 2.) return; O = -v;",
        "bool both = x > 1. && y > 2.; O = vec4(!both);",
        "O = vec4((x > 1. && y > 2.) == false, flip(x > 2. && p), flip(p), 0);",
        "O = v; while (true) { if (O.x > 1. && y > 2.) break; O += v; }",
    ] {
        let text = optimized_body("bool flip(bool b) { return !b; }", body);
        assert!(!text.contains("!("), "{text}");
    }
}

#[test]
fn a_case_that_declares_has_braces_and_the_last_has_its_break() {
    let body = "O = v; switch (i) { case 0: { float a = sin(x); O *= a + a * a; } break; \
                case 1: O += twice(y); break; default: O = -O; break; }";
    let text = minified("300 es", "float twice(float a) { float b = cos(a); return b * b + b; }", body);
    assert_in_order(&text, &["case 0:{float", "}break;case 1:{float", "}break;default:O=-O;break;}"]);
}

#[test]
fn a_constructor_of_an_array_of_floats_has_a_default_precision() {
    let text = "#version 300 es\nprecision mediump float; uniform int i; out lowp vec4 O;\n\
                void main() { highp float a[] = float[](1., 2., 3.); O = vec4(a[i]); }";
    assert_in_order(&output_with("a.frag", text, Options::default()), &["precision ", "p float;", "float[]("]);
}

#[test]
fn an_output_of_a_control_shader_keeps_its_size() {
    let text = "#version 400\nlayout(vertices = 3) out; out vec4 tint[3]; out Corner { vec2 uv; } corners[3];\n\
                void main() { tint[gl_InvocationID] = vec4(1); corners[gl_InvocationID].uv = vec2(2); }";
    assert_in_order(&optimized("a.tesc", text), &["tint[3];", "corners[3];"]);
}

#[test]
fn highp_that_a_target_adds_is_only_for_devices_that_have_it() {
    let text = "#version 330\nuniform sampler2D t; uniform int n; in vec2 uv; out vec4 O;\n\
                void main() { O = texture(t, uv * gl_FragCoord.x) * n; }";
    let code = retargeted(text, "100");
    let (guarded, rest) = code.split_once("#else").unwrap();
    assert_in_order(guarded, &["#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp"]);
    assert!(!rest.contains("highp"), "{code}");

    let extensions = vec![("GL_FRAGMENT_PRECISION_HIGH".into(), true)];
    let stated =
        output_with("a.frag", text, Options { targets: vec![Target::WebGl1], extensions, ..Options::default() });
    assert!(stated.contains("highp") && !stated.contains("#if"), "{stated}");
}

#[test]
fn no_name_is_a_built_in_function_its_own_function_or_a_layout_word() {
    let text = "#version 120\nuniform vec4 inverse, distance; void main() { gl_FragColor = inverse + distance; }";
    assert_in_order(&retargeted(text, "300 es"), &["inverse_+distance_"]);
    assert_in_order(&retargeted(text, "330"), &["inverse_+distance"]);

    let globals = "float f(float a) { for (int k = 0; k < i; k++) a *= a + a * a; return a; }";
    let code = minified("330", globals, "O = vec4(f(x), f(y), f(v.x), f(v.y)) + f(v.z) + f(v.w);");
    let (before, after) = code.split_once("(float ").unwrap();
    assert_ne!(before.chars().last(), after.chars().next(), "{code}");

    let many = String::from_iter((0..3400).map(|index| format!("float g{index} = x; ")));
    let uses = String::from_iter((0..3400).map(|index| format!("g{index} += O.x; O += g{index};")));
    let code = minified("330", &format!("{many} void f() {{ {uses} }}"), "O = v; f(); f();");
    let words = Vec::from_iter(code.split(|c: char| !c.is_ascii_alphanumeric()));
    assert!(words.contains(&"r7") && !words.contains(&"r8") && !words.contains(&"cw"));
}

#[test]
#[ignore = "needs Mesa"]
fn no_constant_carries_the_only_highp_of_a_value() {
    let text = "#version 300 es\nprecision highp float; uniform sampler2D t; uniform float x; out vec4 O;\n\
                void main() { vec3 weights = vec3(1048576, 1024, 1); O = vec4(dot(texture(t, vec2(x)).xyz, weights)); }";
    assert!(!optimized_for(Api::Gl, "a.frag", text).contains("constvec3"));
    let mesa = Mesa::es();
    mesa.bind_texture(0, 1, &[[1.0, 0.5, 0.25, 0.0]]);
    let code = output_with("a.frag", text, Options::default());
    assert_eq!(mesa.shade(&code, &[("x", Uniform::Floats(&[0.5]))]).unwrap()[0], 1_049_088.0 + 0.25);
}

#[test]
#[ignore = "needs Mesa"]
fn the_swizzle_of_a_member_is_not_indexed() {
    let text = "#version 330\nlayout(std140) uniform B { vec4 member; }; uniform int i; out vec4 O;\n\
                void main() { vec2 pair = member.zy; O = vec4(pair[i]); }";
    let mesa = Mesa::desktop();
    mesa.bind(glow::UNIFORM_BUFFER, 0, bytemuck::cast_slice(&[1f32, 2., 3., 4.]));
    assert_eq!(mesa.shade(&output_with("a.frag", text, Options::default()), &[]).unwrap()[0], 3.0);
}

#[test]
#[ignore = "needs Mesa"]
fn no_assignment_carries_the_only_highp_of_a_value() {
    let mesa = Mesa::es();
    let first_channel = |code: &str| mesa.shade(code, &[("m", Uniform::Floats(&[512.0]))]).unwrap()[0];
    // Each product is beyond half precision.
    let bodies = [
        "float s = (g = m); O = vec4(s * 256.);",
        "float s = m; O = vec4((g = s) * 256.);",
        "float s = -(g = m); O = vec4(s * -256.);",
        "float s = (g = 256.); O = vec4(s * m);",
        "float s = (g = h = m); O = vec4(s * 256.);",
        "float s = m; O = vec4((g = m) * s * .5);",
        "O = vec4(scaled(g = m));",
    ];
    let globals = "uniform mediump float m; float g, h; float scaled(float a) { return a * 256.; }";
    let is_changed = |body: &&str| {
        let text = fragment("300 es", globals, &format!("{body} O.yz = vec2(g, h) * x;"));
        assert_eq!(first_channel(&text), 131_072.0, "{body}");
        first_channel(&output_with("a.frag", &text, Options::default())) != 131_072.0
    };
    assert_eq!(Vec::from_iter(bodies.into_iter().filter(is_changed)), [""; 0]);
}
