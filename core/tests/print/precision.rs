//! Default precisions.

use crate::{assert_has, assert_lacks, print, simple, vulkan};

fn es_fragment(declarations: &str, color: &str) -> String {
    print("a.frag", &format!("#version 100\n{declarations}\nvoid main() {{ gl_FragColor = {color}; }}"), &simple())
}

const MANY: &str = "uniform mediump float a; uniform mediump vec2 b; uniform mediump vec3 c; varying mediump vec4 d;";

#[test]
fn the_commonest_precision_is_the_default() {
    let text = es_fragment(&format!("precision highp float; {MANY} uniform float e;"), "vec4(a, c) * b.x * d * e");
    assert_has(&text, &["precision mediump float;", "uniform highp float e;", "uniform float a;"]);
}

#[test]
fn a_default_that_does_not_pay_is_left_out() {
    let text = es_fragment("precision mediump float; precision highp int; uniform vec4 tint;", "tint");
    assert_eq!(text, "#version 100\nuniform mediump vec4 tint;void main(){gl_FragColor=tint;}");
}

#[test]
fn an_operation_that_takes_the_default_keeps_it() {
    let color = "float(p) * 1e6 > 1e5 ? d : vec4(a, c) * b.x";
    assert_has(
        &es_fragment(&format!("precision highp float; uniform bool p; {MANY}"), color),
        &["precision highp float;"],
    );
}

#[test]
fn samplers_keep_their_precision() {
    let source = "#version 300 es\nprecision mediump float; precision highp sampler3D;\n\
        uniform sampler2D plain; uniform highp sampler2D fine; uniform sampler3D volume; in vec3 at; out vec4 color;\n\
        void main() { color = texture(plain, at.xy) + texture(fine, at.xy) + texture(volume, at); }";
    let text = print("a.frag", source, &simple());
    assert_has(&text, &["uniform sampler2D plain;", "highp sampler2D fine;", "highp sampler3D volume;"]);
}

#[test]
fn only_desktop_opengl_ignores_precision() {
    let source = "#version 450\nlayout(location = 0) in mediump vec4 a; layout(location = 0) out highp vec4 b;\n\
        void main() { b = a; }";
    assert_lacks(&print("a.frag", source, &simple()), &["mediump", "highp"]);
    assert_has(&print("a.frag", source, &vulkan()), &["in mediump vec4", "out vec4"]);
}
