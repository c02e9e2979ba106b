//! The preprocessor and the library's entry points, from text to text.

mod devices;
mod includes;
mod invariants;
mod library;
mod limits;
mod listing;
mod macros;
mod programs;
mod properties;
mod saved_files;
mod variants;
mod warnings;

use std::sync::Arc;

use glasswing_core::{Diagnostic, Dump, Error, File, Options, Output, Source, Variant, compile, dump};

/// The files that a test can include, as names and texts.
type Files<'a> = &'a [(&'a str, &'a str)];

fn resolver(files: Files) -> Vec<Arc<File>> {
    files.iter().map(|&(path, text)| Arc::new(File::new(path, text))).collect()
}

fn compile_with(text: &str, options: &Options, files: Files) -> Result<Output, Error> {
    compile(&[Source::new("main.frag", text)], options, &mut resolver(files))
}

/// The code of a fragment shader that is accepted.
fn glsl(text: &str, options: &Options) -> String {
    first_text(&compile_with(text, options, &[]).unwrap()).into()
}

fn first_text(output: &Output) -> &str {
    output.programs[0].stages[0].code.glsl().unwrap()
}

fn preprocess_with(text: &str, options: &Options, files: Files) -> Result<String, Error> {
    let dumped = dump(&[Source::new("main.frag", text)], options, &mut resolver(files), Dump::Tokens)?;
    Ok(dumped
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" "))
}

/// The tokens of `text`, on one line.
fn preprocess(text: &str) -> Result<String, Error> {
    preprocess_with(text, &Options::default(), &[])
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|diagnostic| diagnostic.code.name()).collect()
}

/// The one error of a result.
#[track_caller]
fn only_error<T: std::fmt::Debug>(result: Result<T, Error>) -> Diagnostic {
    let error = result.expect_err("the shader should be rejected");
    assert_eq!(error.errors().count(), 1, "{error}");
    error.errors().next().unwrap().clone()
}

fn variant(name: &str, values: &[&str]) -> Variant {
    Variant { name: name.into(), values: values.iter().map(|&value| value.into()).collect() }
}
