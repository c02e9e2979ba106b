//! Retargeted shaders compute what their sources do, on Mesa, and WebGL takes what is written for it.

mod code;
mod functions;
mod interface;
mod precision;
mod vulkan;

use glasswing_core::{Api, Linkage, NoIncludes, Opt, Options, Source, Stage, Target};
use glasswing_tests::{Mesa, Pixel, Uniform};

/// The code of each stage for `target`. The front end checks it again, under the target's own rules.
#[track_caller]
fn retarget(stages: &[(Stage, &str)], target: &str, options: &Options) -> Vec<String> {
    let sources = |texts: Vec<(Stage, &str)>| -> Vec<_> {
        texts.into_iter().map(|(stage, text)| Source::new(stage.key(), text).with_stage(stage)).collect()
    };
    let linkage = if stages.len() > 1 { Linkage::Program } else { Linkage::Separate };
    let target: Target = target.parse().unwrap();
    let options = Options { linkage, targets: vec![target], ..options.clone() };
    let output = glasswing_core::compile(&sources(stages.to_vec()), &options, &mut NoIncludes).unwrap();
    let code: Vec<_> = output.programs[0].stages.iter().map(|it| (it.stage, it.code.glsl().unwrap())).collect();
    let api = if matches!(target, Target::Glsl(_)) { Api::Gl } else { Api::WebGl };
    glasswing_core::check(&sources(code.clone()), &Options { api, linkage, ..Options::default() }, &mut NoIncludes)
        .unwrap();
    code.into_iter().map(|(_, text)| text.to_owned()).collect()
}

/// Without the optimizer, the transforms see everything; with it, they must leave it something that it keeps right.
fn each_level(api: Api) -> [Options; 2] {
    [Opt::None, Opt::Full].map(|opt| Options { api, opt, ..Options::default() })
}

/// Asserts that a fragment shader draws the same for each target as it does as written, with each set of uniforms.
#[track_caller]
fn assert_same(mesa: &Mesa, source: &str, targets: &[&str], inputs: &[&[(&str, Uniform)]]) {
    let draw = |code: &str| -> Vec<Pixel> {
        let program = mesa.link_fragment(code).unwrap_or_else(|log| panic!("{log}\n{code}"));
        inputs.iter().map(|uniforms| mesa.draw(program, uniforms, [1, 1])[0]).collect()
    };
    let expected = draw(source);
    assert!(expected.as_flattened().iter().any(|&value| value != 0.0), "nothing is drawn by\n{source}");
    for (target, options) in targets.iter().flat_map(|target| each_level(Api::Gl).map(|options| (target, options))) {
        let code = &retarget(&[(Stage::Fragment, source)], target, &options)[0];
        let found = draw(code);
        let is_close = |(a, b): (&f32, &f32)| (a - b).abs() <= 2e-5 * a.abs().clamp(1.0, 100.0);
        let is_same = expected.as_flattened().iter().zip(found.as_flattened()).all(is_close);
        assert!(is_same, "expected {expected:?}\nfound {found:?}\nfrom\n{code}\nfor\n{source}");
    }
}

/// Links what `target` gets for a vertex and a fragment shader.
#[track_caller]
fn link(mesa: &Mesa, [vertex, fragment]: [&str; 2], target: &str, options: &Options) -> glow::Program {
    let code = retarget(&[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], target, options);
    mesa.link(&[(Stage::Vertex, &code[0]), (Stage::Fragment, &code[1])])
        .unwrap_or_else(|log| panic!("{log}\n{code:#?}"))
}
