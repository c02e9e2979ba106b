//! Braces and commas.

use crate::{assert_bodies, assert_has, print, simple};

#[test]
fn a_body_of_expressions_needs_no_braces() {
    assert_bodies(
        "300 es",
        &[
            ("if (p) { F = x; } else { I = i; U = u; }", "if(p)F=x;else I=i,U=u;"),
            ("if (p) { F = x; discard; }", "if(p){F=x;discard;}"),
            ("do { F += x; } while (F < y);", "do F+=x;while(F<y);"),
        ],
    );
}

#[test]
fn an_else_stays_with_its_if() {
    assert_bodies(
        "300 es",
        &[
            ("if (p) { if (q) F = x; } else I = i;", "if(p){if(q)F=x;}else I=i;"),
            ("if (p) { while (F < x) { if (q) F++; } } else I = i;", "if(p)while(F<x){if(q)F++;}else I=i;"),
            ("if (p) { if (q) F = x; else if (x < y) F = y; } else I = i;", "if(p)if(q)F=x;else{if(x<y)F=y;}else I=i;"),
        ],
    );
}

#[test]
fn the_last_label_has_a_statement() {
    let body = "switch (i) { case -1: F = x; default: ; }";
    assert_bodies("300 es", &[(body, "switch(i){case-1:F=x;default:break;}")]);
}

#[test]
fn webgl_gets_no_comma_on_void_or_arrays() {
    let source = "#version 300 es\nuniform bool p; uniform float a[2], b[2]; uniform int i; float c[2];\n\
        void bump() { gl_PointSize += 1.0; }\n\
        void main() { if (p) { bump(); bump(); } if (p) { c = a; gl_PointSize += c[i]; } gl_Position.x = c[i]; }";
    let text = print("a.vert", source, &simple());
    assert_has(&text, &["();}if(p){", "=a;gl_PointSize"]);
}

#[test]
fn loops_keep_the_form_that_es_100_asks_for() {
    let source = "uniform mediump vec4 v[4];\n\
        void main() { for (int i = 0; i < 4; i++) { gl_FragColor += v[i]; } }";
    let text = print("a.frag", &format!("#version 100\n{source}"), &simple());
    assert_has(&text, &["for(int e=0;e<4;e++)gl_FragColor+=v[e];"]);
}
