//! The references tell good shaders from bad ones and return what they compute, so the tests that use them can fail.

use glasswing_core::Stage;
use glasswing_tests::chromium::{self, WebGl};
use glasswing_tests::{Mesa, Uniform};

#[test]
#[ignore = "needs Mesa"]
fn mesa_judges_draws_and_computes() {
    for open in [Mesa::desktop, Mesa::es] {
        let mesa = open();
        assert!(mesa.compile(Stage::Vertex, "#version 100\nvoid main() { float x = 1; }").is_err());

        let fragment = "#version 100\nuniform highp vec2 u[2]; void main() { gl_FragColor = vec4(u[1], u[0]); }";
        let pixel = mesa.shade(fragment, &[("u", Uniform::Floats(&[1.0, -2.0, 3.0, 4.5]))]);
        assert_eq!(pixel, Ok([3.0, 4.5, 1.0, -2.0]));

        let compute = "#version 310 es\nlayout(local_size_x = 1) in; buffer B { int n; }; void main() { n *= 3; }";
        let program = mesa.link(&[(Stage::Compute, compute)]).unwrap();
        assert_eq!(mesa.compute(program, &[&7i32.to_ne_bytes()], [1, 1, 1]), [21i32.to_ne_bytes()]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_judges_by_the_rules_of_webgl() {
    let vertex = |source: &str| vec![(Stage::Vertex, source.to_string())];
    let looping = "void main() { int i = 0; while (i < 2) i++; }";
    let verdicts = chromium::verdicts(&[
        (WebGl::One, vertex("void main() {}")),
        (WebGl::One, vertex(looping)),
        (WebGl::Two, vertex(&format!("#version 300 es\n{looping}"))),
    ]);
    assert_eq!(verdicts.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{verdicts:?}");
}
