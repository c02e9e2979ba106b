//! What a version forbids or spells otherwise. The helpers check each output again under the rules of its API.

use glasswing_core::{Api, Options, Style};

use crate::{assert_in_order, compile_all, fragment, optimized, optimized_for, output_with};

fn options(api: Api, target: &str) -> Options {
    Options { api, targets: vec![target.parse().unwrap()], style: Style::Readable, ..Options::default() }
}

fn retargeted(api: Api, path: &str, text: &str, target: &str) -> String {
    output_with(path, text, options(api, target)).split_whitespace().collect()
}

#[test]
fn loops_and_indices_keep_the_forms_of_es_100() {
    let text = "precision mediump float; uniform vec4 a[40], b[40], c[40], d[40];\n\
                void main() { vec4 sum = a[0]; for (int k = 0; k < 4; k++) { sum += a[k * k * 3 + k * 2 + 1] * b[k * k * 3 + k * 2 + 1] + c[k * k * 3 + k * 2 + 1] * d[k * k * 3 + k * 2 + 1]; }\n\
                for (int k = 0; k < 4; k++) { sum *= b[k]; } gl_FragColor = sum; }";
    assert_in_order(&optimized_for(Api::WebGl, "a.frag", text), &["for(int", "a[k*k*3+k*2+1]", "for(int"]);
}

#[test]
fn webgl_has_no_choice_or_sequence_of_arrays_or_void() {
    let globals = "struct S { float a[2]; }; uniform S s, r; void f(float a) { for (int k = 0; k < i; k++) O *= a; }";
    for body in [
        "S c; if (p) c = s; else c = r; O = vec4(c.a[i], c.a[j], 0, 1);",
        "float c[2]; if (p) c = s.a; else c = r.a; O = vec4(c[i], c[j], 0, 1);",
        "O = v; if (p) { f(x); f(y); } else f(2.);",
    ] {
        assert!(!optimized_for(Api::WebGl, "a.frag", &fragment("300 es", globals, body)).contains('?'));
    }
}

#[test]
fn a_constant_expression_stays_one() {
    let globals = "const ivec2 shift = ivec2(-7, 6) + ivec2(1); const int size = gl_MaxDrawBuffers + 1; \n\
                   float h = 1234.5678; vec2 g; void grow() { h = h * 1234.5678 + x; g = g * 1234.5678 + h; }";
    let body = "float a[size]; a[i] = x; g = v.xy; grow(); grow(); O = textureOffset(t, g, shift) + textureOffset(t, g.yx, shift) * textureOffset(t, v.xy, shift) + a[j];\n\
                switch (i) { case shift.y: O.x = 1234.5678; }";
    assert_in_order(&optimized("a.frag", &fragment("300 es", globals, body)), &["textureOffset"]);
}

#[test]
fn the_old_colour_goes_to_every_draw_buffer() {
    let text = "#version 100\n#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragColor = vec4(1); }";
    let text = retargeted(Api::Gl, "a.frag", text, "300 es");
    assert!(text.matches("=").count() > 2, "{text}");
}

#[test]
fn the_instance_index_includes_the_base() {
    let text = "#version 450\nvoid main() { gl_Position = vec4(gl_InstanceIndex); }";
    assert_in_order(&retargeted(Api::Vulkan, "a.vert", text, "460"), &["gl_InstanceID+gl_BaseInstance"]);
    assert_in_order(&retargeted(Api::Vulkan, "a.vert", text, "330"), &["gl_InstanceID+glasswing_base_instance"]);
}

#[test]
fn es_gets_conversions_and_precisions_and_no_initializers() {
    let text = "#version 330\nuniform float scale = 2.; uniform int n; uniform sampler2D t; out vec4 O;\n\
                void main() { O = texture(t, vec2(0)) * (scale * n); }";
    let text = retargeted(Api::Gl, "a.frag", text, "300 es");
    assert!(["float(n)", "highpint", "highpsampler2D"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn what_a_target_cannot_spell_moves_to_the_tables() {
    let text = "#version 450\nlayout(location = 3) in vec4 a; layout(binding = 5) uniform sampler2D t;\n\
                void main() { gl_Position = textureLod(t, a.xy, 0.); }";
    let output = compile_all(&[("a.vert", text)], options(Api::Gl, "120"));
    assert!(!output.programs[0].stages[0].code.glsl().unwrap().contains("layout"));
    assert_eq!((output.reflection.attributes[0].location, output.reflection.uniforms[0].unit), (Some(3), Some(5)));
}

#[test]
fn a_variable_that_webgl_starts_at_zero_is_not_an_old_one() {
    let body = "float a = x * y; O = v * a + a; float sum; for (int k = 0; k < i; k++) sum += v[k]; O *= sum;";
    let text = output_with("a.frag", &fragment("300 es", "", body), Options { api: Api::WebGl, ..Options::default() });
    let added = text.split("+=v[").next().unwrap().chars().last().unwrap();
    assert!(!text.contains(&format!("{added}=x*y")), "{text}");
}
