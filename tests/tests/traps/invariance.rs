//! What flows into an `invariant` or `precise` value stays as written, and nothing else has to.

use crate::{assert_in_order, optimized};

/// `* 1.` shows whether the code around it has been optimized.
fn vertex(globals: &str, body: &str) -> String {
    optimized("a.vert", &format!("#version 450\nin vec4 a, b; out vec4 shade; {globals} void main() {{ {body} }}"))
}

#[test]
fn the_rest_of_the_stage_is_optimized() {
    let body =
        "vec4 place = a * b; vec4 tint = b * 1.; gl_Position = place * 1. + a; shade = brighten(tint * 1. + place);";
    for qualified in ["invariant gl_Position;", "precise gl_Position;"] {
        let text = vertex(&format!("{qualified} vec4 brighten(vec4 c) {{ return c * 2.; }}"), body);
        assert_in_order(&text, &["{vec4place=a*b;gl_Position=place*1.0+a;shade=(b+place)*2.0;}"]);
    }
}

#[test]
fn the_flow_is_followed_to_its_sources() {
    for (globals, body, kept) in [
        ("vec4 f(vec4 c) { return c * 1.; }", "gl_Position = f(a * 1.);", &["c*1.0", "f(a*1.0)"][..]),
        ("void f(vec4 c) { gl_Position = c * 1.; }", "vec4 t = a * 1.; f(t);", &["c*1.0", "t=a*1.0"]),
        ("void f(out vec4 c) { c = a * 1.; }", "vec4 t; f(t); gl_Position = t;", &["c=a*1.0"]),
        ("vec4 g; void f() { g = a * 1.; }", "f(); gl_Position = g;", &["g=a*1.0", "f();"]),
        ("vec4 g = a * 1.;", "gl_Position = g;", &["g=a*1.0", "main"]),
        ("", "float t = a.x * 1.; gl_Position = a; if (t > 0.) gl_Position = b;", &["t=a.x*1.0"]),
        ("", "gl_Position = a; if (a.x * 1. > 0.) return; gl_Position = b;", &["a.x*1.0"]),
        ("", "shade = a * 1.; shade += b; gl_Position = shade;", &["shade=a*1.0;shade+=b"]),
        ("", "vec4 t = a; t.x += b.x; t.y += b.y; gl_Position = t * (a * b);", &["t.x+=b.x;t.y+=b.y", "t*(a*b)"]),
        ("buffer A { vec4 x; }; buffer B { vec4 y; };", "x = a * 1.; gl_Position = y;", &["x=a*1.0"]),
    ] {
        assert_in_order(&vertex(&format!("invariant gl_Position; {globals}"), body), kept);
    }
}

#[test]
fn anything_may_be_precise() {
    for (globals, body) in [
        ("", "precise vec4 t = a * 1.; shade = t;"),
        ("precise vec4 f() { return a * 1.; }", "shade = f();"),
        ("vec4 f(precise vec4 c) { return c; }", "shade = f(a * 1.);"),
        ("out Next { precise vec4 c; };", "c = a * 1.;"),
        ("out gl_PerVertex { invariant vec4 gl_Position; };", "gl_Position = a * 1.;"),
        ("\n#pragma STDGL invariant(all)\n", "shade = a * 1.;"),
    ] {
        assert_in_order(&vertex(globals, body), &["a*1.0"]);
    }
}
