//! Makes Rust of every function of the programs that needs no pipeline, and has clippy look at it.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use glasswing_core::{Diagnostic, Dump, Linkage, NoIncludes, Opt, Options, Source, compile, dump};
use glasswing_tests::programs::{Program, print_reasons};
use glasswing_tests::scratch::Scratch;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How many modules go in one crate.
const BATCH: usize = 100;

pub fn check_all(programs: &[Program]) -> Result<bool> {
    let (scratch, mut seen) = (Scratch::new("functions", "cpu"), HashSet::new());
    let (mut calls, mut count, mut refusals) = (Vec::new(), 0, Vec::new());
    for Program { id, api, stages } in programs {
        for (unit, (stage, text)) in stages.iter().enumerate().filter(|&(_, unit)| seen.insert(unit)) {
            let name = format!("{}.{unit}.{}", id.replace('/', "."), stage.file_extension());
            let options = Options { api: api.parse()?, linkage: Linkage::Header, opt: Opt::None, ..Options::default() };
            let (names, written) = accepted(Source::new(&name, text), options, &mut refusals)?;
            if written > 0 {
                scratch.write(&name, text);
                calls.push(format!("header = {name:?}, api = {api}, functions = [r#{}]", names.join(", r#")));
                count += written;
            }
        }
    }
    let refused = refusals.len();
    print_reasons(refusals);
    println!("{count} functions of {} distinct shaders become Rust, and {refused} are refused", seen.len());
    let mut failures = 0;
    for batch in calls.chunks(BATCH) {
        let mut code = String::new();
        for (index, call) in batch.iter().enumerate() {
            writeln!(code, "glasswing::include_shader!(pub mod m{index}, {call});")?;
        }
        failures += usize::from(!scratch.is_clean(&code));
    }
    println!("{} modules: {}", calls.len(), if failures == 0 { "no warning" } else { "failed" });
    Ok(failures == 0)
}

/// The names of the functions that are not refused, and how many those are with their overloads.
fn accepted(source: Source, mut options: Options, refusals: &mut Vec<String>) -> Result<(Vec<String>, usize)> {
    let sources = [source];
    options.functions = defined_names(&dump(&sources, &options, &mut NoIncludes, Dump::Tokens)?);
    loop {
        let error = match compile(&sources, &options, &mut NoIncludes) {
            Ok(output) => return Ok((options.functions, output.functions.iter().map(|it| it.entries.len()).sum())),
            Err(error) => error,
        };
        for Diagnostic { message, .. } in error.errors() {
            let (name, reason) =
                message.split_once("` cannot run on the CPU, because it needs ").ok_or(error.clone())?;
            options.functions.retain(|other| *other != name[1..]);
            let (kind, _) = reason.split_once(" variable `").unwrap_or((reason, ""));
            refusals.push(format!("{}: {kind}", if name == "`main" { "main" } else { "others" }));
        }
    }
}

/// The word ahead of the parentheses in each `name(...) {` at global scope.
fn defined_names(preprocessed: &str) -> Vec<String> {
    let text =
        String::from_iter(preprocessed.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, " "]));
    let (mut names, mut depth, mut name) = (BTreeSet::new(), 0, "");
    for (at, mark) in text.match_indices(['(', ')', '{', '}']) {
        let before = text[..at].trim_end();
        match (mark, depth) {
            ("(", 0) => name = before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or(""),
            ("{", 0) if before.ends_with(')') => _ = names.insert(name.to_owned()),
            _ => {}
        }
        depth += if "({".contains(mark) { 1 } else { -1 };
    }
    names.into_iter().collect()
}
