//! `#include`, in memory and on disk.

use std::fs;

use glasswing_core::{Dump, FileResolver, Options, dump};

use crate::{Files, compile_with, only_error, preprocess_with};

fn tokens(text: &str, files: Files) -> String {
    preprocess_with(text, &Options::default(), files).unwrap()
}

#[test]
fn a_file_is_read_each_time_unless_it_says_once() {
    let files = [("a", "a"), ("b", "#pragma once\nb // no last newline")];
    assert_eq!(tokens("#include \"a\"\n#include <b>\n#include <a>\n#include \"b\"\nc", &files), "a b a c");
}

#[test]
fn guarded_files_may_include_each_other() {
    let files = [("a", "#ifndef A\n#define A\n#include \"b\"\na\n#endif"), ("b", "#include \"a\"\nb")];
    assert_eq!(tokens("#include \"a\"", &files), "b a");
}

#[test]
fn a_cycle_is_named() {
    let files = [("a", "#include \"b\""), ("b", "\n#include \"a\"")];
    let error = only_error(preprocess_with("#include \"a\"", &Options::default(), &files));
    assert_eq!(error.code.name(), "include_cycle");
    assert_eq!(error.location.unwrap().to_string(), "b:2:10");
    assert_eq!(error.notes.last().unwrap(), "the cycle is `a` -> `b` -> `a`");
}

#[test]
fn an_error_shows_the_chain_of_includes() {
    let files = [("a", "\n\n#include \"b\""), ("b", "float f = nope;")];
    let error = only_error(compile_with("#version 330\n#include \"a\"", &Options::default(), &files));
    assert_eq!(error.location.unwrap().to_string(), "b:1:11");
    let chain = Vec::from_iter(error.labels.iter().map(|label| label.location.to_string()));
    assert_eq!(chain, ["a:3:10", "main.frag:2:10"]);
}

#[test]
fn a_conditional_ends_in_the_file_where_it_starts() {
    for (text, file) in [("#include \"a\"", "#if 0"), ("#if 1\n#include \"a\"\n#endif", "#endif")] {
        let error = only_error(preprocess_with(text, &Options::default(), &[("a", file)]));
        assert_eq!((error.code.name(), &*error.location.unwrap().file.path), ("unbalanced_conditional", "a"));
    }
}

#[test]
fn the_disk_is_searched_in_order_and_each_file_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let main = "#include \"x\"\n#include <x>\n#include \"sub dir\\тень\"\n#include \"sub dir/../sub dir/тень\"";
    let files =
        [("src/main.frag", main), ("src/x", "beside"), ("lib/x", "lib"), ("lib/sub dir/тень", "#pragma once\nonce")];
    for (name, text) in files {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    }
    let mut resolver = FileResolver::new([path("lib")]);
    let source = resolver.source(path("src/main.frag")).unwrap();
    let text = dump(&[source], &Options::default(), &mut resolver, Dump::Tokens).unwrap();
    assert_eq!(text, "#version 110\nbeside lib once\n");
    assert_eq!(resolver.files_read(), files.map(|file| path(file.0)));
}

#[test]
fn a_semicolon_that_is_missing_at_the_end_of_an_include_is_told_there() {
    let endings = ["const float A = 1.0", "struct S { float a; }", "uniform B { float b; }", "float f(float x)"];
    let sequels = ["", "uniform float u;", "Lamp make() { return Lamp(1.0); }", "layout(std140) uniform;"];
    for (ending, sequel) in endings.iter().flat_map(|ending| sequels.map(|sequel| (ending, sequel))) {
        let text = format!("#version 330\nstruct Lamp {{ float a; }};\n#include \"lib.glsl\"\n{sequel}");
        let error = only_error(compile_with(&text, &Options::default(), &[("lib.glsl", ending)]));
        let place = error.location.as_ref().unwrap();
        assert!(error.message.starts_with("expected `;` after") && place.file.path == "lib.glsl", "{error}");
    }
}

#[test]
fn the_paths_in_messages_go_straight_to_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    std::fs::create_dir(root.join("passes")).unwrap();
    std::fs::write(root.join("passes/a.frag"), "#version 330\n#include \"../lib.glsl\"").unwrap();
    for (library, named) in [("int a = nope;", "lib.glsl"), ("#include \"passes/../gone.glsl\"", "gone.glsl")] {
        std::fs::write(root.join("lib.glsl"), library).unwrap();
        let mut files = glasswing_core::FileResolver::default();
        let source = files.source(root.join("passes/../passes/a.frag")).unwrap();
        let error = only_error(glasswing_core::check(&[source], &Options::default(), &mut files));
        // The excerpts and the name of the include are the author's own text.
        let told =
            error.to_string().replace("../lib.glsl\"", "").replace("../gone.glsl\"", "").replace("`passes/..", "");
        assert!(told.contains(root.join(named).to_str().unwrap()) && !told.contains("/.."), "{error}");
    }
}
