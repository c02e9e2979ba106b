//! `opt = none`: the text as written.

use glasswing_core::{Linkage, Opt, Options, Version};

use crate::{codes, compile_with, first_text, glsl, preprocess, variant};

fn as_written() -> Options {
    Options { opt: Opt::None, ..Options::default() }
}

#[test]
fn a_whole_shader_comes_back_unchanged() {
    let text = include_str!("../shaders/lit.frag");
    assert_eq!(glsl(text, &as_written()), text);
}

#[test]
fn the_version_defines_and_includes_are_put_in() {
    let (defines, variants) = (vec![("N".into(), "2".into())], vec![variant("Q", &["3"]), variant("UNUSED", &["4"])]);
    let options = Options { version: Some(Version::desktop(330)), defines, variants, ..as_written() };
    let text = "#extension GL_GOOGLE_include_directive : require\n// kept\n#include \"a\"\n#include \"a\"\nint b = Q;";
    let output = compile_with(text, &options, &[("a", "#pragma once\nint a = N;")]).unwrap();
    assert_eq!(first_text(&output), "#version 330\n#define N 2\n#define Q 3\n// kept\nint a = N;\nint b = Q;\n");
}

#[test]
fn the_version_goes_ahead_of_a_first_comment() {
    assert_eq!(glsl("// Licence\n#version 330\nint a;\n", &as_written()), "#version 330\n// Licence\nint a;\n");
}

#[test]
fn line_numbers_survive_where_the_shader_reads_them() {
    for version in ["150", "330"] {
        let options = Options { defines: vec![("N".into(), "2".into())], ..as_written() };
        let text = format!("#version {version}\nint a = __LINE__;\n#include \"b\"\nint c = __LINE__;");
        let output = compile_with(&text, &options, &[("b", "\nint b = __LINE__;")]).unwrap();
        assert_eq!(preprocess(first_text(&output)).unwrap(), "int a = 2; int b = 2; int c = 4;");
    }
}

#[test]
fn a_module_pins_its_blocks() {
    let text =
        "#version 330\nuniform A { float a; };\nlayout(row_major, packed) uniform B { float b; };\nvoid main() {}\n";
    let pinned = text.replace("uniform A", "layout(std140) uniform; uniform A").replace("packed", "std140");
    assert_eq!(glsl(text, &Options { linkage: Linkage::Module, ..as_written() }), pinned);
    assert_eq!(glsl(text, &as_written()), text);
}

#[test]
fn sides_that_include_different_files_are_all_there() {
    let text = "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\n#include \"a\"\n#else\n#include \"b\"\n#endif";
    let files = [("a", "highp float high() { return 1.0; }"), ("b", "lowp float low() { return 1.0; }")];
    let output = compile_with(text, &as_written(), &files).unwrap();
    let code = first_text(&output);
    assert!(code.contains("high()") && code.contains("low()") && !code.contains("#include"), "{code}");
}

#[test]
fn an_early_continuation_is_a_warning_only_where_it_is_kept() {
    let warnings = |options| codes(&compile_with("#version 330\nint \\\na;", &options, &[]).unwrap().warnings);
    assert_eq!(warnings(as_written()), ["early_continuation"]);
    assert!(warnings(Options::default()).is_empty());
}
