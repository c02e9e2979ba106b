//! What the printer writes, on real drivers.

use glasswing_core::{Api, NoIncludes, Opt, Options, Source, Stage, Style, compile};
use glasswing_tests::chromium::{self, WebGl};
use glasswing_tests::generator::{self, Flavour, Inputs};
use glasswing_tests::{Mesa, Uniform};

const STYLES: [Style; 2] = [Style::Minified, Style::Readable];

/// Draws the side that it takes: red with `highp`, green with derivatives.
const TWO_MACROS: &str = "#version 100
#ifdef GL_OES_standard_derivatives
#extension GL_OES_standard_derivatives : enable
#endif
precision mediump float;
uniform float shade;
float slope() {
#ifdef GL_OES_standard_derivatives
    return abs(dFdx(gl_FragCoord.x)) * shade;
#else
    return 0.0;
#endif
}
void main() {
    vec4 color = vec4(0.0, slope(), shade, 1.0);
#ifdef GL_FRAGMENT_PRECISION_HIGH
    highp float wide = shade * 1e20;
    color.r = step(1e19, wide);
#endif
    gl_FragColor = color;
}";

fn print(source: &str, options: &Options) -> String {
    let output = compile(&[Source::new("test.frag", source)], options, &mut NoIncludes).unwrap();
    output.programs[0].stages[0].code.glsl().unwrap().into()
}

/// `text` as each kind of device sees it, with the pixel that it should draw. The drivers here have both features,
/// so a missing one is a macro under a name that nothing defines.
fn on_each_device(text: &str) -> Vec<(String, [f32; 4])> {
    let without = |text: &str, name: &str| text.replace(&format!("def {name}"), "def ABSENT");
    let narrow = without(text, "GL_FRAGMENT_PRECISION_HIGH");
    vec![
        (without(text, "GL_OES_standard_derivatives"), [1.0, 0.0, 0.5, 1.0]),
        (without(&narrow, "GL_OES_standard_derivatives"), [0.0, 0.0, 0.5, 1.0]),
        (narrow, [0.0, 0.5, 0.5, 1.0]),
        (text.into(), [1.0, 0.5, 0.5, 1.0]),
    ]
}

#[test]
#[ignore = "needs Mesa"]
fn one_text_draws_rightly_with_and_without_each_feature() {
    let mesa = Mesa::es();
    for style in STYLES {
        for (text, pixel) in on_each_device(&print(TWO_MACROS, &Options { style, ..Options::default() })) {
            assert_eq!(mesa.shade(&text, &[("shade", Uniform::Floats(&[0.5]))]), Ok(pixel), "{text}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn webgl_takes_each_side_and_refuses_only_the_one_that_fails() {
    let options = Options { api: Api::WebGl, ..Options::default() };
    let needy = print(&TWO_MACROS.replace("return 0.0;", "return undeclared;"), &options);
    let texts = [on_each_device(&print(TWO_MACROS, &options)), on_each_device(&needy)].concat();
    let programs: Vec<_> = texts.into_iter().map(|(text, _)| (WebGl::One, vec![(Stage::Fragment, text)])).collect();
    let verdicts = chromium::verdicts(&programs);
    let accepted: Vec<_> = verdicts.iter().map(Result::is_ok).collect();
    assert_eq!(accepted, [true, true, true, true, false, false, true, true], "{verdicts:#?}");
}

#[test]
#[ignore = "needs Mesa"]
fn random_programs_draw_the_same_in_both_styles() {
    let mesa = Mesa::desktop();
    for seed in generator::seeds(12) {
        let flavour = [Flavour::Desktop, Flavour::Es300, Flavour::Es100][seed as usize % 3];
        let (source, inputs) = (generator::program(seed, flavour), Inputs::new(seed));
        let uniforms = [("floats", Uniform::Floats(&inputs.floats)), ("ints", Uniform::Ints(&inputs.ints))];
        let expected = mesa.shade(&source, &uniforms).unwrap();
        for (opt, style) in [(Opt::Simple, Style::Minified), (Opt::Full, Style::Readable)] {
            let text = print(&source, &Options { opt, style, ..Options::default() });
            assert_eq!(mesa.shade(&text, &uniforms), Ok(expected), "seed {seed}:\n{text}");
        }
    }
}
