//! What holds for any input. The property tests and the fuzz targets share it.

use std::sync::Arc;

use glasswing_core::{Api, Diagnostic, Dump, File, Linkage, Opt, Options, Source, Stage, Style, Target};

/// An empty name stands for no target.
const TARGETS: [&str; 16] = [
    "", "", "", "", "100", "300 es", "310 es", "120", "330", "460", "webgl1", "webgl2", "spirv", "spirv", "spirv",
    "wgpu",
];

/// The stage and options that two bytes choose.
pub fn settings([first, second]: [u8; 2]) -> (Stage, Options) {
    let (first, second) = (usize::from(first), usize::from(second));
    let stages =
        [Stage::Fragment, Stage::Vertex, Stage::Compute, Stage::Geometry, Stage::TessControl, Stage::TessEvaluation];
    let target = TARGETS[second % 16].parse::<Target>().ok();
    let options = Options {
        api: [Api::Gl, Api::Vulkan, Api::WebGl][first / 6 % 3],
        linkage: [Linkage::Separate, Linkage::Module][first / 18 % 2],
        targets: target.into_iter().collect(),
        opt: [Opt::Full, Opt::Simple, Opt::None][second / 16 % 3],
        style: [Style::Minified, Style::Readable][second / 48 % 2],
        ..Options::default()
    };
    (stages[first % 6], options)
}

/// The text as a source, and as the file that `#include "self"` finds.
fn inputs(text: &str, stage: Stage) -> ([Source; 1], Vec<Arc<File>>) {
    let source = Source::new("self", text).with_stage(stage);
    let files = source.files.clone();
    ([source], files)
}

fn assert_drawable(diagnostics: &[Diagnostic]) {
    assert!(diagnostics.iter().all(|diagnostic| diagnostic.to_string().contains(diagnostic.code.name())));
}

/// Preprocessing does not panic, and leaves nothing that another run would change.
pub fn preprocessing_settles(text: &str, stage: Stage, options: &Options) {
    let tokens = |text: &str| {
        let (sources, mut files) = inputs(text, stage);
        glasswing_core::dump(&sources, options, &mut files, Dump::Tokens)
    };
    match tokens(text) {
        Ok(once) => assert_eq!(tokens(&once).unwrap_or_else(|error| panic!("{once}\n{error}")), once),
        Err(error) => assert_drawable(&error.diagnostics),
    }
}

/// Compiling does not panic. With the `validate` feature, it would on an invalid tree or invalid output.
pub fn output_is_accepted(text: &str, stage: Stage, options: &Options) {
    let (sources, mut files) = inputs(text, stage);
    match glasswing_core::compile(&sources, options, &mut files) {
        Ok(output) => assert_drawable(&output.warnings),
        Err(error) => assert_drawable(&error.diagnostics),
    }
}
