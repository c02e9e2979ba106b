//! Whole shaders of every stage. Their text and their optimized sizes are snapshots.

use std::fmt::Write;
use std::fs;

use glasswing_core::{Api, Opt, Options};

use crate::{print, readable, simple};

/// The name and text of each sample, and its options given those for OpenGL.
fn samples(options: &Options) -> Vec<(String, String, Options)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/print/shaders")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let sample = |path: &std::path::PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap().to_string();
        let api = if name.starts_with("vulkan") { Api::Vulkan } else { Api::Gl };
        (name, fs::read_to_string(path).unwrap(), Options { api, ..options.clone() })
    };
    paths.iter().map(sample).collect()
}

fn listing(options: &Options) -> String {
    let entry = |(name, text, options): (String, String, _)| format!("// {name}\n{}\n", print(&name, &text, &options));
    samples(options).into_iter().map(entry).collect()
}

#[test]
fn minified_text() {
    insta::assert_snapshot!(listing(&simple()));
}

#[test]
fn readable_text() {
    insta::assert_snapshot!(listing(&readable()));
}

#[test]
fn optimized_sizes() {
    let mut table = String::new();
    for (name, text, options) in samples(&Options { opt: Opt::Full, ..simple() }) {
        let once = print(&name, &text, &options);
        let twice = print(&name, &once, &options);
        assert!(twice.len() <= once.len(), "optimizing again made it larger:\n{once}\n{twice}");
        writeln!(table, "{name:24}{:6} ->{:6}", text.len(), once.len()).unwrap();
    }
    insta::assert_snapshot!(table);
}
