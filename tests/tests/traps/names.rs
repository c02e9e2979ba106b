//! Names and printing.

use glasswing_core::{Interface, Options, Stage};
use glasswing_tests::Mesa;

use crate::{assert_in_order, assert_same, compile_all, fragment, optimized, output_with};

#[test]
#[ignore = "needs Mesa"]
fn inlining_and_renaming_capture_nothing() {
    assert_same(&[
        ("float f() { return x; }", "float x = y * y; O = vec4(f(), x, x, 1);"),
        ("float f(float a) { return abs(a); }", "float abs = y * x; O = vec4(f(abs), abs, abs, 1);"),
        (
            "struct S { float a[2]; }; float f() { return S(float[](x, y)).a[i & 1]; }",
            "float S = y * x; O = vec4(f(), S, S, 1);",
        ),
        ("", "float a = x * y; { float b = a + 1.; float a = b * b; O = vec4(a, a, b, 1); } O *= a;"),
    ]);
}

#[test]
fn no_local_takes_a_name_from_the_condition_of_a_do_loop() {
    let text = "#version 330\nint n; out int O;\n\
                void main() { n = 1; n *= n + n; do { int a = O; O += a * a; if (a > 0) continue; O--; } while (++n < 9); }";
    let text = output_with("a.frag", text, Options { opt: glasswing_core::Opt::Simple, ..Options::default() });
    let name_after = |start| text.split_once(start).unwrap().1.chars().next();
    assert_ne!(name_after("do{int "), name_after("while(++"), "{text}");
}

#[test]
#[ignore = "needs Mesa"]
fn new_names_are_not_reserved() {
    // Enough names to pass `do`, `if` and `in`.
    let globals: String = (0..3400).map(|at| format!("uniform float u{at};")).collect();
    let body: String = (0..3400).map(|at| format!("O.x += u{at};")).collect();
    let private = Options { interface: Interface::Private, ..Options::default() };
    Mesa::desktop()
        .compile(Stage::Fragment, &output_with("a.frag", &fragment("450", &globals, &body), private))
        .unwrap();
    let locals: String = (1..3400).map(|at| format!("float a{at} = sin(a{});", at - 1)).collect();
    let body = format!("float a0 = x; {locals} {}", body.replace('u', "a"));
    Mesa::desktop()
        .compile(Stage::Fragment, &output_with("a.frag", &fragment("450", "", &body), Options::default()))
        .unwrap();
}

#[test]
#[ignore = "needs Mesa"]
fn stages_agree_on_the_names_of_their_interface() {
    let shared =
        "#version 330\nstruct Light { float range, power; }; uniform Light light; uniform Frame { float time; } frame;";
    let vertex = format!(
        "{shared} out Data {{ float a, b; }} to; void main() {{ to.a = light.range; to.b = frame.time; gl_Position = vec4(light.range); }}"
    );
    let fragment = format!(
        "{shared} in Data {{ float a, b; }} from; out float O; void main() {{ O = from.b * from.b + from.a + light.power; }}"
    );
    let alone =
        [("a.vert", &vertex), ("a.frag", &fragment)].map(|(path, text)| output_with(path, text, Options::default()));
    assert_in_order(&alone[1], &["Light", "range", "power"]);
    assert!(alone[1].contains("Frame") && alone[1].contains("Data") && !alone[1].contains("from"), "{}", alone[1]);
    let private = Options { interface: Interface::Private, ..Options::default() };
    let together = compile_all(&[("a.vert", &vertex), ("a.frag", &fragment)], private);
    let together = [0, 1].map(|at| together.programs[0].stages[at].code.glsl().unwrap().to_owned());
    for [vertex, fragment] in [alone, together] {
        Mesa::desktop().link(&[(Stage::Vertex, &vertex), (Stage::Fragment, &fragment)]).unwrap();
    }
}

#[test]
#[ignore = "needs Mesa"]
fn short_text_parses_as_what_it_stands_for() {
    assert_same(&[
        ("", "float a = x, b = y; O.x = a + ++b; O.y = a - -b; O.z = a - --b; O.w = - -a + b;"),
        ("", "O = 1..xxxx * x + (2).x;"),
        ("", "O = v; if (p) { if (x > 5.) discard; } else { O *= 2.; return; } O += 1.;"),
        ("", "float a = x; O = vec4((a += y, a * 2.)); O.x = a;"),
        ("", "float a = x, b = y; O.x = p ? (a = 5.) : (b = 6.); O.yzw = vec3(a, b, 1);"),
        (
            "float g; float f() { return g += x; }",
            "g = y; if (p) { float a = f(); } switch (i) { case 1: { float a = f(); g *= a * a; } } O = vec4(g);",
        ),
    ]);
}

#[test]
fn directives_stay_ahead_of_the_code() {
    let text = "#version 100\n#extension GL_OES_standard_derivatives : require\n#pragma optimize(off)\n\
                varying mediump vec4 a; void main() { gl_FragColor = dFdx(a); }";
    assert_in_order(
        &optimized("a.frag", text),
        &["#extensionGL_OES_standard_derivatives", "#pragmaoptimize(off)", "dFdx"],
    );
}
