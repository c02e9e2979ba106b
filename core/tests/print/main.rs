//! The printer, from GLSL to GLSL. Every output is checked again by the front end.
//!
//! Most tests use `opt = simple`, so that what they see is the printer's work and not the optimizer's.

mod declarations;
mod devices;
mod expressions;
mod names;
mod numbers;
mod precision;
mod samples;
mod statements;

use glasswing_core::{Api, Linkage, NoIncludes, Opt, Options, Source, Style, check, compile};

fn simple() -> Options {
    Options { opt: Opt::Simple, ..Options::default() }
}

fn readable() -> Options {
    Options { style: Style::Readable, ..simple() }
}

fn vulkan() -> Options {
    Options { api: Api::Vulkan, ..simple() }
}

/// The output for each of `files`, which are paths and texts in pipeline order. Several are linked.
#[track_caller]
fn print_all(files: &[(&str, &str)], options: &Options) -> Vec<String> {
    let linkage = if files.len() > 1 { Linkage::Program } else { Linkage::Separate };
    let options = Options { linkage, ..options.clone() };
    let sources: Vec<_> = files.iter().map(|&(path, text)| Source::new(path, text)).collect();
    let output = compile(&sources, &options, &mut NoIncludes).unwrap();
    let texts: Vec<String> = output.programs[0].stages.iter().map(|it| it.code.glsl().unwrap().into()).collect();
    let printed: Vec<_> = files.iter().zip(&texts).map(|(file, text)| Source::new(file.0, text)).collect();
    check(&printed, &options, &mut NoIncludes).unwrap();
    texts
}

#[track_caller]
fn print(path: &str, text: &str, options: &Options) -> String {
    print_all(&[(path, text)], options).remove(0)
}

/// A fragment shader that runs `body` among variables that the optimizer can neither know nor drop.
fn fragment(version: &str, body: &str) -> String {
    format!(
        "#version {version}\nprecision highp float; precision highp int;\n\
         uniform float x, y; uniform int i, j; uniform uint u; uniform bool p, q; uniform vec4 v; uniform mat2 m;\n\
         layout(location = 0) out vec4 O; layout(location = 1) out float F; layout(location = 2) out int I;\n\
         layout(location = 3) out uint U;\n\
         void main() {{ {body} }}"
    )
}

/// Checks the minified text of each body of `main`.
#[track_caller]
fn assert_bodies(version: &str, cases: &[(&str, &str)]) {
    let printed = |body| {
        let text = print("test.frag", &fragment(version, body), &simple());
        text.split_once("void main(){").unwrap().1.strip_suffix('}').unwrap().to_string()
    };
    let wrong: Vec<_> = cases.iter().map(|case| (printed(case.0), case.1)).filter(|(got, want)| got != want).collect();
    assert!(wrong.is_empty(), "printed, then expected: {wrong:#?}");
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[track_caller]
fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}
