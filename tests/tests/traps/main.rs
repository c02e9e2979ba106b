//! The ways in which an optimizer changes what a shader computes, or makes it invalid. Each has a test.
//!
//! Where a driver shows the difference, the test draws before and after. Where it would hide it, with optimizations of
//! its own or for want of a device, the test reads the output.

mod effects;
mod interface;
mod invariance;
mod names;
mod numbers;
mod rewrites;
mod unset;
mod validity;
mod vendors;
mod versions;

use glasswing_core::{Api, Linkage, NoIncludes, Options, Output, Source, Style, check, compile};
use glasswing_tests::Mesa;
use glasswing_tests::Uniform::{Floats, Ints};

/// A fragment shader that writes `O`, among uniforms that the optimizer cannot know.
fn fragment(version: &str, globals: &str, body: &str) -> String {
    format!(
        "#version {version}\nprecision highp float; precision highp int;\n\
         uniform float x, y; uniform int i, j; uniform bool p; uniform vec4 v; uniform sampler2D t; out vec4 O;\n\
         {globals}\nvoid main() {{ {body} }}"
    )
}

/// Compiles paths and texts, and links them if there are several.
#[track_caller]
fn compile_all(files: &[(&str, &str)], options: Options) -> Output {
    let linkage = if files.len() > 1 { Linkage::Program } else { Linkage::Separate };
    let sources = Vec::from_iter(files.iter().map(|&(path, text)| Source::new(path, text)));
    compile(&sources, &Options { linkage, ..options }, &mut NoIncludes).unwrap()
}

/// The output for one file, which the front end must accept again.
#[track_caller]
fn output_with(path: &str, text: &str, options: Options) -> String {
    let again = Options { api: if options.targets.is_empty() { options.api } else { Api::Gl }, ..Options::default() };
    let code = compile_all(&[(path, text)], options).programs[0].stages[0].code.glsl().unwrap().to_owned();
    check(&[Source::new(path, &code)], &again, &mut NoIncludes).unwrap();
    code
}

/// The output with the author's names and no blank space, for a test to read.
#[track_caller]
fn optimized_for(api: Api, path: &str, text: &str) -> String {
    output_with(path, text, Options { api, ..Options::default() });
    output_with(path, text, Options { api, style: Style::Readable, ..Options::default() }).split_whitespace().collect()
}

#[track_caller]
fn optimized(path: &str, text: &str) -> String {
    optimized_for(Api::Gl, path, text)
}

#[track_caller]
fn optimized_body(globals: &str, body: &str) -> String {
    optimized("a.frag", &fragment("450", globals, body))
}

/// Asserts that `text` has each of `parts`, in this order.
#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("`{part}` of {parts:?} is not in its place in\n{text}")).1;
    }
}

/// Asserts that each fragment shader, given as its globals and the body of `main`, draws the same bits when optimized.
#[track_caller]
fn assert_same(cases: &[(&str, &str)]) {
    let mesa = Mesa::desktop();
    mesa.bind_texture(0, 2, &[[0.25, 0.5, 1.0, 2.0], [3.0, 5.0, 7.0, 11.0]]);
    let draw = |code: &str| {
        let program = mesa.link_fragment(code).unwrap_or_else(|log| panic!("{log}\n{code}"));
        [(2.0, 3.0, 1, 2, 1), (-5.0, 0.5, 0, 3, 0), (7.0, -1.0, 2, 0, 1)].map(|(x, y, i, j, p)| {
            let floats = [("x", Floats(&[x])), ("y", Floats(&[y])), ("v", Floats(&[x, 4.0, y, -3.0]))];
            let ints = [("i", Ints(&[i])), ("j", Ints(&[j])), ("p", Ints(&[p]))];
            mesa.draw(program, &[floats, ints].concat(), [1, 1])[0]
        })
    };
    for (globals, body) in cases {
        let source = fragment("450", globals, body);
        let expected = draw(&source);
        assert_ne!(expected, [[0.0; 4]; 3], "nothing is drawn by\n{source}");
        for style in [Style::Minified, Style::Readable] {
            let code = output_with("a.frag", &source, Options { style, ..Options::default() });
            assert_eq!(draw(&code), expected, "from\n{code}\nfor\n{source}");
        }
    }
}
