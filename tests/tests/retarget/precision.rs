//! Desktop code computes nothing below `highp` in ES, where Mesa runs `mediump` at half precision.

use glasswing_core::{Api, Stage};
use glasswing_tests::Mesa;
use glasswing_tests::Uniform::Floats;

use crate::{each_level, link, retarget};

/// Asserts the red that a fragment shader draws in each ES target, with `u` set to 1/3.
#[track_caller]
fn assert_red(version: &str, body: &str, targets: &[&str], expected: f32) {
    let text = format!("#version {version}\nuniform float u; void main() {{ {body} }}");
    let mesa = Mesa::es();
    for (target, options) in targets.iter().flat_map(|target| each_level(Api::Gl).map(|options| (target, options))) {
        let code = &retarget(&[(Stage::Fragment, &text)], target, &options)[0];
        let red = mesa.shade(code, &[("u", Floats(&[1.0 / 3.0]))]).unwrap_or_else(|log| panic!("{log}\n{code}"))[0];
        assert_eq!(red, expected, "from\n{code}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn the_result_of_a_built_in_function_is_highp() {
    let targets = ["300 es", "310 es", "320 es"];
    let red = |value: &str| format!("uint bits = floatBitsToUint(u); gl_FragColor = vec4({value} == EXPECTED);");
    for (value, expected) in [
        ("bitCount(bits) * 10000", "180000"),
        ("findMSB(bits) * 10000", "290000"),
        ("unpackHalf2x16(bits >> 16).x * 1048576.", "1746944."),
        ("int(unpackUnorm4x8(bits).x * 100000.)", "67058"),
    ] {
        assert_red("450 compatibility", &red(value).replace("EXPECTED", expected), &targets, 1.0);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn a_built_in_output_is_no_scratch_space_of_lower_precision() {
    for output in ["gl_FragColor", "gl_FragData[0]"] {
        let body = format!("{output} = vec4(u * 3. * 1048576.); {output} *= 1. / 2097152.;");
        assert_red("120", &body, &["100", "webgl1"], 0.5);
    }
    assert_red(
        "120",
        "gl_FragColor = vec4(gl_FragCoord.x * 1048576. > 5e5 && gl_FragCoord.x * 1048576. < 6e5);",
        &["100"],
        1.0,
    );
}

#[test]
#[ignore = "needs Mesa"]
fn a_global_initializer_sees_the_inputs() {
    let vertex = "#version 330\nstruct Surface { float fog; }; in vec4 position; out Surface surface;\n\
                  void main() { surface.fog = .25; gl_Position = position; }";
    let fragment = "#version 330\nstruct Surface { float fog; }; in Surface surface; out vec4 color;\n\
                    float haze = surface.fog * 2., both[2] = float[](haze, gl_FragCoord.x), last = both[0] + both[1];\n\
                    void main() { color = vec4(haze, last, 0, 1); }";
    let mesa = Mesa::desktop();
    for (target, options) in ["100", "110", "120"].iter().flat_map(|target| each_level(Api::Gl).map(|it| (target, it)))
    {
        let program = link(&mesa, [vertex, fragment], target, &options);
        assert_eq!(mesa.draw(program, &[], [1, 1])[0], [0.5, 1.0, 0.0, 1.0], "for {target}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn a_limit_of_the_device_is_highp() {
    let body = "gl_FragColor = vec4(gl_MaxDrawBuffers * int(u > 0.) * 100000 >= 100000);";
    assert_red("330 compatibility", body, &["300 es", "310 es"], 1.0);
}
