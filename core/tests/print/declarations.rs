//! Qualifiers, merging, order and directives.

use crate::{assert_has, assert_lacks, print, simple, vulkan};

#[test]
fn like_declarations_merge_across_others() {
    let source = "#version 120\nuniform float a; varying vec4 v; uniform vec2 b; uniform float c[2];\n\
        void main() { gl_FragColor = v * vec4(a, b, c[1]); }";
    assert_has(&print("a.frag", source, &simple()), &["uniform float a,c[2];", "varying vec4 v;"]);
}

#[test]
fn attributes_keep_their_order() {
    let source = "#version 120\nattribute vec3 a; attribute vec2 b; attribute vec3 c;\n\
        void main() { gl_Position = vec4(a + c, b.x); }";
    assert_has(&print("a.vert", source, &simple()), &["attribute vec3 a;attribute vec2 b;attribute vec3 c;"]);
}

#[test]
fn declarations_with_a_binding_do_not_merge() {
    let source = "#version 430\nlayout(binding = 1) uniform sampler2D a; layout(binding = 1) uniform sampler2D b;\n\
        out vec4 c; void main() { c = texture(a, vec2(0)) + texture(b, vec2(0)); }";
    assert_has(&print("a.frag", source, &simple()), &["sampler2D a;layout(binding=1)uniform sampler2D b;"]);
}

#[test]
fn a_variable_that_hides_a_builtin_stays_after_its_calls() {
    let source = "#version 330\nin float x; out float c; float edge() { return step(0.5, x); }\n\
        uniform float step; void main() { c = edge() * step; }";
    assert_has(&print("a.frag", source, &simple()), &["}uniform float step;"]);
}

#[test]
fn definitions_are_ordered_so_that_prototypes_can_go() {
    let source = "#version 330\nin float x; out float c; float f(float a);\n\
        void main() { c = f(x); } float f(float a) { return sin(a); }";
    let text = print("a.frag", source, &simple());
    assert!(text.ends_with("(x);}"), "{text}");
    assert_eq!(text.matches("(float ").count(), 1, "{text}");
}

#[test]
fn directives_stay_ahead_of_the_code() {
    let source = "#version 100\n#extension GL_OES_standard_derivatives : require\n#pragma optimize(off)\n\
        varying mediump vec4 v; void main() { gl_FragColor = dFdx(v); }";
    let header = "#version 100\n#extension GL_OES_standard_derivatives:require\n#pragma optimize(off)\n";
    assert!(print("a.frag", source, &simple()).starts_with(header));
}

#[test]
fn vulkans_defaults_are_left_out() {
    let source = "#version 450\nlayout(local_size_x = 8, local_size_y = 1) in;\n\
        layout(set = 0, binding = 0, std140) uniform A { float a[2]; };\n\
        layout(set = 1, binding = 1, std430) buffer B { float b[]; };\n\
        layout(binding = 2, std140) buffer C { float c[]; };\n\
        void main() { b[0] = a[1] + c[1]; }";
    let text = print("a.comp", source, &vulkan());
    assert_has(
        &text,
        &["(local_size_x=8)in;", "(binding=0)uniform", "(binding=1,set=1)buffer", "(binding=2,std140)buffer"],
    );
}

#[test]
fn a_length_that_belongs_to_the_device_stays_a_name() {
    let source = "#version 330\nuniform vec4 all[gl_MaxDrawBuffers + 1]; uniform int i; out vec4 c;\n\
        void main() { c = all[i]; }";
    assert_has(&print("a.frag", source, &simple()), &["all[gl_MaxDrawBuffers+1]"]);
}

#[test]
fn lists_replace_constructors_only_where_they_exist() {
    let body = "in vec2 v; uniform int i; out vec4 c;\n\
        void main() { vec2 ends[2] = vec2[2](vec2(v.y, 1.0), v); c = ends[i].xyxy; }";
    assert_has(&print("a.frag", &format!("#version 420\n{body}"), &simple()), &["[]={{v.y,1.},v};"]);
    let older = print("a.frag", &format!("#version 410\n{body}"), &simple());
    assert_has(&older, &["[]=vec2[](vec2(v.y,1),v);"]);
    assert_lacks(&older, &["={"]);
}
