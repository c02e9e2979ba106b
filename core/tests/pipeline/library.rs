//! Sources, options and errors, as a build script meets them.

use glasswing_core::{Level, Linkage, NoIncludes, Options, Source, Stage, check, compile};

use crate::{codes, compile_with, only_error, variant};

const EMPTY: &str = "#version 330\nvoid main() {}";

fn stage_of(source: Source) -> Stage {
    compile(&[source], &Options::default(), &mut NoIncludes).unwrap().programs[0].stages[0].stage
}

#[test]
fn the_stage_comes_from_the_user_the_pragma_or_the_name() {
    for name in ["a.frag", "a.FS", "a.fsh", "dir.vert/a.frag.glsl", "a_fragment.glsl"] {
        assert_eq!(stage_of(Source::new(name, EMPTY)), Stage::Fragment, "{name}");
    }
    let marked = Source::new("a.vert", format!("{EMPTY}\n#pragma shader_stage(fragment)"));
    assert_eq!(stage_of(marked.clone()), Stage::Fragment);
    assert_eq!(stage_of(Source::new("a.frag", EMPTY).with_stage(Stage::Vertex)), Stage::Vertex);
    for source in [Source::new("a.glsl", EMPTY), marked.with_stage(Stage::Vertex)] {
        assert_eq!(only_error(check(&[source], &Options::default(), &mut NoIncludes)).code.name(), "unknown_stage");
    }
}

#[test]
fn the_texts_of_a_source_are_joined_by_line() {
    let texts = [("licence", "// none"), ("head", "#version 330\n#define N 1"), ("a.frag", "int a = N + nope;")];
    let source = texts.map(|(path, text)| Source::new(path, text)).into_iter().reduce(Source::followed_by).unwrap();
    let error = only_error(check(&[source], &Options::default(), &mut NoIncludes));
    assert_eq!(error.location.unwrap().to_string(), "a.frag:1:13");
}

#[test]
fn the_units_of_a_stage_become_one_output_named_after_the_first() {
    let sources = [
        Source::new("a.frag", "#version 330\nout vec4 color; vec4 red(); void main() { color = red(); }"),
        Source::new("a.vert", "#version 330\nvoid main() { gl_Position = vec4(0); }"),
        Source::new("b.frag", "#version 330\nvec4 red() { return vec4(1, 0, 0, 1); }"),
    ];
    let stages = |linkage| {
        let output = compile(&sources, &Options { linkage, ..Options::default() }, &mut NoIncludes).unwrap();
        output.programs[0].stages.iter().map(|it| (it.stage, it.source)).collect::<Vec<_>>()
    };
    assert_eq!(stages(Linkage::Program), [(Stage::Vertex, 1), (Stage::Fragment, 0)]);
    assert_eq!(stages(Linkage::Separate), [(Stage::Fragment, 0), (Stage::Vertex, 1), (Stage::Fragment, 2)]);
}

#[test]
fn warnings_can_be_allowed_and_denied() {
    let run = |options| compile_with("#extension GL_XYZ_new : enable\nvoid main() {}", &options, &[]);
    let named = vec!["ignored_extension".to_owned()];
    assert_eq!(codes(&run(Options::default()).unwrap().warnings), ["ignored_extension"]);
    assert!(run(Options { allow: named.clone(), ..Options::default() }).unwrap().warnings.is_empty());
    assert_eq!(only_error(run(Options { deny: named, ..Options::default() })).level, Level::Error);
}

#[test]
fn wrong_options_are_errors_that_name_the_fault() {
    let cases = [
        (
            Options { allow: vec!["ignored_extensoin".into()], ..Options::default() },
            "did you mean `ignored_extension`?",
        ),
        (Options { deny: vec!["too_large".into()], ..Options::default() }, "is an error, not a warning"),
        (Options { variants: vec![variant("A", &[]); 2], ..Options::default() }, "`A` is given twice"),
        (Options { defines: vec![("A-B".into(), "1".into())], ..Options::default() }, "`A-B` is not a macro's name"),
    ];
    for (options, message) in cases {
        let error = only_error(compile_with(EMPTY, &options, &[]));
        assert!(error.code.name() == "bad_option" && error.message.contains(message), "{error}");
    }
    assert_eq!(only_error(check(&[], &Options::default(), &mut NoIncludes)).code.name(), "bad_option");
}

#[test]
fn an_error_is_an_error_that_draws_itself() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        compile_with("\n\t#defin A", &Options::default(), &[]).unwrap_err().into();
    let drawing = "\
error[unknown_directive]: unknown directive `#defin`
 --> main.frag:2:3
  |
2 |     #defin A
  |      ^^^^^
  |
  = help: did you mean `#define`?";
    assert_eq!(error.to_string(), drawing);
}

#[test]
fn options_survive_being_written_as_settings() {
    let given = [
        ("api", "vulkan"),
        ("linkage", "module"),
        ("version", "310 es"),
        ("portable", "true"),
        ("defines", "A=b=c"),
        ("opt", "simple"),
        ("minify", "false"),
        ("interface", "private"),
        ("target", "webgl2"),
        ("vulkan_version", "1.2"),
        ("variants", "LIGHTS=1\n4\n"),
        ("extensions", "GL_EXT_frag_depth=false"),
        ("limits", "gl_MaxDrawBuffers=2"),
        ("attribute_locations", "uv=3"),
        ("reserved_locations", "7"),
        ("allow", "unused_uniform"),
        ("warn", "unused_varying"),
        ("deny", "past_minimum"),
    ];
    let mut options = Options::default();
    given.iter().for_each(|(name, text)| options.set(name, text).unwrap());
    assert_eq!(options.settings(), given.map(|(name, text)| (name, text.to_owned())));
    assert!(options.set("minfy", "true").is_err());
}
