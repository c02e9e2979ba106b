//! Order and effects.

use crate::{assert_in_order, assert_same, optimized, optimized_body};

const BUMP: &str = "float g = 1.0; float bump() { g += 1.0; return g; }";

#[test]
#[ignore = "needs Mesa"]
fn arguments_are_evaluated_once_and_written_back_on_return() {
    assert_same(&[
        (
            "void f(inout float a) { a = a * a + a; }",
            "float a[4] = float[](x, y, 5., 6.); int k = i; f(a[k++]); O = vec4(a[0], a[1], a[2], k);",
        ),
        ("void f(inout float a, float b) { a += 1.; a *= b; }", "float a = x; f(a, a); O = vec4(a);"),
        ("float g; void f(inout float a) { a += 1.; g = 9.; a *= y; }", "g = x; f(g); O = vec4(g);"),
        (
            "float g; void f(inout float unused) { for (int k = 0; k < j; k++) g += y; }",
            "g = x; f(g); f(g); O = vec4(g);",
        ),
        ("int k; void f(out float a) { k++; a = y; }", "k = i; vec4 a = v; f(a[k]); O = a + float(k);"),
        (
            &format!("{BUMP} float f(float a, float b) {{ return b * 10. - a * a; }}"),
            "g = x; O = vec4(f(bump(), bump()));",
        ),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_written_parameter_is_a_copy() {
    assert_same(&[
        ("float f(float a) { a *= y; return a + a; }", "float a = x + 1.; float b = f(a); O = vec4(a, b, a, b);"),
        ("float f(vec4 a) { a.y = 0.; return a[i] + a.x; }", "vec4 a = v * v; O.x = f(a); O.yzw = a.yzw;"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn lazy_operands_stay_lazy_and_others_do_not_become_so() {
    let long = "float g = 1.; bool f() { for (int k = 0; k < j; k++) g *= 2.; g += 1.; return g < 40.; }";
    assert_same(&[
        (long, "bool b = p && f(); O = vec4(b, g, 0, 1);"),
        (long, "bool b = p || f(); O = vec4(b, g, 0, 1);"),
        (long, "bool b = p ? f() : x > y; O = vec4(b, g, 0, 1);"),
        (long, "int n = 0; while (f() && n < 9) n++; O = vec4(n, g, 0, 1);"),
        (long, "for (int n = 0; n < 2; f()) n++; O = vec4(g);"),
        (BUMP, "bool b = true ^^ bump() > x; O = vec4(b, g, 0, 1);"),
        (BUMP, "O.x = mix(bump(), x, true); O.yzw = vec3(g);"),
        (BUMP, "float a = bump(); O.x = p ? a : x; O.yzw = vec3(g);"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_value_does_not_move_past_a_write_to_a_variable() {
    assert_same(&[
        ("", "vec4 a = v; float b = a[i] * x; a[j] = 9.; a.y++; O = a + b;"),
        ("", "float a = x; float b = exp2(a); modf(y, a); O = vec4(a, b, 0, 1);"),
        (
            "float g; void f() { for (int k = 0; k < j; k++) g += y; }",
            "g = x; f(); float b = g * 3.; f(); O = vec4(g, b, 0, 1);",
        ),
    ]);
}

#[test]
fn a_read_of_memory_does_not_move_past_a_write_or_a_barrier() {
    let memory = "#version 450\nlayout(local_size_x = 8) in; layout(r32i) uniform iimage2D image;\n\
                  buffer A { int a; }; buffer B { int b, result; }; shared int s;";
    for (read, effect, kept) in [
        ("a + 7", "b = 1", "b=1"),
        ("a + 7", "atomicAdd(b, 1)", "atomicAdd"),
        ("s + 7", "barrier()", "barrier()"),
        ("imageLoad(image, ivec2(0)).x + 7", "imageStore(image, ivec2(0), ivec4(1))", "imageStore"),
    ] {
        let text = format!("{memory} void main() {{ s = b; int early = {read}; {effect}; result = early; }}");
        assert_in_order(&optimized("a.comp", &text), &["+7", kept]);
    }
    let emits = "#version 330\nlayout(points) in; layout(points, max_vertices = 2) out; out float f;\n\
                 void main() { f = 1.; EmitVertex(); f = 1.; EmitVertex(); }";
    assert_in_order(&optimized("a.geom", emits), &["f=1", "EmitVertex", "f=1", "EmitVertex"]);
}

#[test]
fn derivatives_and_subgroup_operations_stay_out_of_branches() {
    for (value, call) in [("texture(t, gl_FragCoord.xy)", "texture("), ("fwidth(gl_FragCoord)", "fwidth(")] {
        for (rest, branch) in [
            ("O = v; if (gl_FragCoord.x > x) { O += a; return; } O *= y;", ">x"),
            ("if (gl_FragCoord.x > x) discard; O = a;", "discard"),
            ("O = gl_FragCoord.x > x ? a : v;", "?"),
        ] {
            assert_in_order(&optimized_body("", &format!("vec4 a = {value}; {rest}")), &[call, branch]);
        }
    }
    let subgroup = "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n\
                    in float f; out float O; void main() { float sum = subgroupAdd(f); O = f > 0. ? sum : 1.; }";
    assert_in_order(&optimized("a.frag", subgroup), &["subgroupAdd(", "?"]);
}

#[test]
fn work_is_neither_repeated_nor_moved_into_a_loop() {
    let text = optimized_body("", "float a = sin(x); O = v; for (int k = 0; k < i; k++) O *= a;");
    assert_in_order(&text, &["sin(", "for("]);
    let text =
        optimized_body("float f(float a) { return a * a; }", "O = vec4(f(sin(x)), f(texture(t, v.xy).x), 0, 1);");
    assert_eq!(["sin(", "texture("].map(|call| text.matches(call).count()), [1, 1], "{text}");
}

#[test]
#[ignore = "needs Mesa"]
fn global_initializers_run_first_and_in_order() {
    assert_same(&[
        ("float a = x * 2.; float b = a + y;", "a = 7.; O = vec4(a, b, 0, 1);"),
        ("float a = x; float b = a++; float c = a * y;", "O = vec4(c);"),
        ("float a = x; float f() { return a += y; }", "for (int k = 0; k < 3; k++) O = vec4(f());"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn jumps_keep_their_targets() {
    assert_same(&[
        ("", "O = v; for (int k = 0; k < 3; k++) { switch (1) { case 1: if (k == i) break; O += 1.; } O *= 2.; }"),
        ("", "O = v; switch (0) { case 0: O += x; case 1: O *= y; break; default: O = vec4(9); }"),
        ("", "O = v; do { if (p) continue; O += x; } while (false); O *= 2.;"),
        ("", "O = v; for (int k = 0; k < 3; k++) { if (k == i) continue; O += float(k); }"),
        ("", "O = v; for (int k = 0; k < 1; k++) { if (p) break; O += 1.; }"),
        ("void f() { for (int k = 0; k < 3; k++) { if (k == i) return; O += 1.; } O *= y; }", "O = v; f(); O.x = 5.;"),
    ]);
}

#[test]
#[ignore = "needs Mesa"]
fn an_unused_result_keeps_its_effects() {
    assert_same(&[
        ("float f() { if (p) discard; return x; }", "float unused = f(); O = v;"),
        (
            "ivec3 e = ivec3(10); bvec2 f() { bvec3 b = equal(e.zyx--, ivec3(i)); b = equal(e, e).xyz; return b.yx; }",
            "f(); O = v * e.x;",
        ),
        ("", "int k = i; float unused = v[k++]; O = vec4(k);"),
        (
            "",
            "float whole = 9.; float unused = modf(x + .5, whole); int power = 9; frexp(y, power); O = vec4(whole, power, 0, 1);",
        ),
    ]);
    let atomics = "layout(r32i) uniform iimage2D image; layout(binding = 0) uniform atomic_uint counter;";
    let text = optimized_body(
        atomics,
        "int a = imageAtomicAdd(image, ivec2(0), 1); uint b = atomicCounterIncrement(counter) * 0u;",
    );
    assert_in_order(&text, &["imageAtomicAdd(", "atomicCounterIncrement("]);
}

#[test]
fn outputs_that_others_read_or_write_are_not_private() {
    let control = "#version 400\nlayout(vertices = 3) out; out float f[]; patch out float level;\n\
                   void main() { f[gl_InvocationID] = 2.; barrier(); float early = f[0] + 7.; barrier(); level = early; }";
    assert_in_order(&optimized("a.tesc", control), &["f[gl_InvocationID]=2", "barrier", "f[0]+7", "barrier"]);
    let fetch = "#version 300 es\n#extension GL_EXT_shader_framebuffer_fetch : require\n\
                 inout highp vec4 O; void main() { highp vec4 old = O * 2.; O.x = 1.; O.y = old.x; }";
    assert_in_order(&optimized("a.frag", fetch), &["inout", "*2", "O.x=1"]);
}
