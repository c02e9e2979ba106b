//! What may be read unset stays unset, and apart. WebGL makes it zero, and shaders that ship rely on that.

use glasswing_core::{Api, Options};

use crate::{assert_in_order, fragment, optimized_for, output_with};

fn optimized(globals: &str, body: &str) -> String {
    optimized_for(Api::WebGl, "a.frag", &fragment("300 es", globals, body))
}

#[test]
fn an_out_parameter_that_may_stay_unset_does_not_see_its_argument() {
    for function in [
        "void paint(out vec4 c) { c.rgb = vec3(x); }",
        "void paint(out vec4 c) { if (p) c = v; }",
        "void paint(out vec4 c) { if (p) return; c = v; }",
        "void paint(out vec4 c) { c += v; }",
        "void paint(out vec4 c) { for (int k = 0; k < i; k++) c = v; }",
        "void paint(out vec4 c) {}",
    ] {
        for calls in ["paint(c);", "paint(c); O = c; c = vec4(77); paint(c);"] {
            let text = optimized(function, &format!("vec4 c = vec4(77); {calls} O += c;"));
            // Inlined, the parameter starts unset, and the 77 is dead. Called, it is still an `out` parameter.
            assert!(text.contains("(outvec4") || !text.contains("77"), "{text}");
            assert!(!text.contains("inout"), "{text}");
        }
    }
}

#[test]
fn an_out_parameter_that_is_always_set_is_passed_in_place() {
    let text = optimized("void paint(out vec4 c) { if (p) c.xy = v.zw; else c.yx = v.xy; c.zw = v.xx; }", "paint(O);");
    assert_in_order(&text, &["O.xy=v.zw", "O.yx=v.xy", "O.zw=v.xx"]);
}

#[test]
fn a_variable_that_may_be_read_unset_lends_its_storage_to_no_other() {
    let body = "O = v; for (int k = 0; k < i; k++) { float a; if (k == j) a = x; O += a * a; float b = sin(O.x); O *= b * b; }";
    let text = output_with("a.frag", &fragment("300 es", "", body), Options { api: Api::WebGl, ..Options::default() });
    let name_before = |value: &str| text.split_once(value).unwrap().0.chars().last();
    assert_ne!(name_before("=x;"), name_before("=sin("), "{text}");
}
