//! However the combinations are divided into batches, and these among threads, the result is that of one batch.

use std::sync::Arc;

use super::job::{Goal, Schedule};
use super::{Part, build};
use crate::source::{File, Include, Resolver, Source};
use crate::{Interface, Linkage, Options, Target, Variant};

const VERTEX: &str = "#version 330
in vec4 position;
#if defined A && defined C
in vec2 late; // Only some variants have this.
#endif
out vec2 uv;
out float shade;
uniform Camera { mat4 view; };
void main() { uv = position.xy; shade = position.z; gl_Position = view * position; }";

const FRAGMENT: &str = "#version 330
in vec2 uv;
in float shade;
out vec4 color;
uniform float sometimes, never;
#ifdef A
#include \"a.glsl\"
#endif
void main() {
    color = uv.xyxy;
#ifdef A
    color *= extra();
#elif defined B
    color.x += sometimes * shade;
#if Q == 3
    color.y = texture(image, uv).x;
#endif
#endif
}";

const FILES: [(&str, &str); 3] = [
    ("a.glsl", "#if Q == 2\n#include \"b.glsl\"\n#else\nfloat extra() { return float(Q); }\n#endif"),
    ("b.glsl", "#define DECLARE(name) uniform float name;\nDECLARE(gain)\n// IDLE\nfloat extra() { return gain; }"),
    ("head.glsl", "#if Q == 3 && defined B\nuniform sampler2D image; // A picture.\n#endif"),
];

/// Lists the files that it is asked for, each once.
struct Files(Vec<String>);

impl Resolver for Files {
    fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
        if !self.0.iter().any(|name| name == include.name) {
            self.0.push(include.name.into());
        }
        FILES.map(|(path, text)| Arc::new(File::new(path, text))).to_vec().resolve(include)
    }
}

fn options() -> Options {
    let variant = |name: &str, values: &[&str]| Variant {
        name: name.into(),
        values: values.iter().map(|&value| value.into()).collect(),
    };
    Options {
        linkage: Linkage::Module,
        variants: vec![variant("A", &[]), variant("B", &[]), variant("Q", &["1", "2", "3"]), variant("C", &[])],
        defines: vec![("IDLE".into(), "1".into()), ("NOWHERE".into(), "1".into())],
        warn: vec!["unused_uniform".into(), "unused_varying".into()],
        ..Options::default()
    }
}

/// The two stages, with `more` after the fragment shader.
fn sources(more: &str) -> [Source; 2] {
    let fragment = FRAGMENT.replacen('\n', "\n#include \"head.glsl\"\n", 1) + "\n" + more;
    [Source::new("a.vert", VERTEX), Source::new("a.frag", fragment)]
}

/// All that the compile gives, as text, which must be the same on each schedule.
#[track_caller]
fn outcome(parts: &[Part], goal: Goal) -> String {
    let run = |batch_tokens, threads| {
        let mut files = Files(Vec::new());
        let text = match build(parts, &mut files, goal, Schedule { batch_tokens, threads: Some(threads) }) {
            Ok(outputs) => String::from_iter(outputs.iter().map(|it| {
                let docs = ["late", "image"].map(|name| it.declarations.doc("", name));
                let warnings = Vec::from_iter(it.warnings.iter().map(ToString::to_string));
                format!("accepted {:#?}", (&it.programs, &it.reflection, docs, warnings))
            })),
            Err(error) => error.to_string(),
        };
        format!("{text}\n{:?}", files.0)
    };
    let whole = run(usize::MAX, 1);
    for (batch_tokens, threads) in [(1, 1), (20, 3), (100, 1), (100, 4), (400, 2)] {
        assert!(run(batch_tokens, threads) == whole, "{batch_tokens} tokens on {threads} threads differ from\n{whole}");
    }
    whole
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "there is no `{piece}` in\n{text}"));
}

#[test]
fn code_reflection_and_warnings() {
    for goal in [Goal::Code, Goal::Verdict] {
        let text = outcome(&[Part { sources: &sources(""), options: &options() }], goal);
        assert_has(&text, &["accepted", "`never`", "`NOWHERE`", "A picture.", "Only some variants have this."]);
        assert!(!text.contains("`sometimes`") && !text.contains("`IDLE`"), "{text}");
    }
}

#[test]
fn a_stage_that_no_variant_changes() {
    let [_, fragment] = sources("");
    let vertex = Source::new("a.vert", VERTEX.replace("defined A && defined C", "1"));
    for interface in [Interface::Public, Interface::Private] {
        let options = Options { interface, ..options() };
        let text = outcome(&[Part { sources: &[fragment.clone(), vertex.clone()], options: &options }], Goal::Code);
        assert_has(&text, &["accepted", "Only some variants have this."]);
    }
}

#[test]
fn targets_and_device_configurations() {
    let mut targets = vec![Target::WebGl1, Target::WebGl2];
    targets.extend(cfg!(feature = "wgsl").then_some(Target::Wgpu));
    let more = "#if defined C && GLASSWING_VERSION == 100\nuniform float old;\n#endif
#if Q == 2 && defined GL_ARB_gpu_shader5\nuniform float strong;\n#endif";
    let options = Options { targets, ..options() };
    assert_has(&outcome(&[Part { sources: &sources(more), options: &options }], Goal::Code), &["accepted", "\"old\""]);
}

#[test]
fn private_names_that_lowering_adds() {
    let fragment = "#version 120
uniform vec4 tint;
void main() {
#if !defined A
    gl_FragDepth = float(Q);
#elif Q == 2
    gl_FragData[1] = tint;
#else
    gl_FragColor = tint * float(Q);
#endif
}";
    let options = Options { interface: Interface::Private, targets: vec![Target::WebGl2], ..options() };
    let text = outcome(&[Part { sources: &[Source::new("a.frag", fragment)], options: &options }], Goal::Code);
    assert_has(&text, &["accepted", "out highp vec4 T[2];uniform highp vec4 C;"]);
}

#[test]
fn errors() {
    let cases: [(_, &[_]); 5] = [
        ("#if Q == 3 && defined A\nint a = nope;\n#endif", &["`nope`", "where `A` is on and `Q` is 3"]),
        ("#if Q == 3 && defined A\n#include \"none\"\n#endif", &["there is no such file"]),
        ("#if Q == 3 && defined A\nuniform int gain;\n#endif", &["`gain` is a `int` here", "the other declaration"]),
        (
            "#if Q == 2 && defined A\nuniform Both { vec4 a; };\n#elif Q == 3 && defined A\nuniform Both { vec4 b; };\n#endif",
            &["`b` takes the same bytes as `a`"],
        ),
        ("#if Q == 2 && defined A\n#include \"b.glsl\"\n#endif", &["included from here"]),
    ];
    for (more, pieces) in cases {
        assert_has(&outcome(&[Part { sources: &sources(more), options: &options() }], Goal::Code), pieces);
    }
}

#[test]
fn a_deep_tree_in_a_late_variant() {
    let more = format!("#if Q == 3 && defined A\nfloat deep(float x) {{ return x{}; }}\n#endif", " + x".repeat(1500));
    assert_has(&outcome(&[Part { sources: &sources(&more), options: &options() }], Goal::Code), &["accepted"]);
}

#[test]
fn parts_that_share_an_interface() {
    let (first, options) = (sources(""), options());
    let plain = Options { variants: Vec::new(), defines: Vec::new(), ..options.clone() };
    let run = |declaration: &str| {
        let other = [Source::new("b.vert", format!("#version 330\nin vec3 normal;\n{declaration}\nvoid main() {{}}"))];
        let parts = [Part { sources: &other, options: &plain }, Part { sources: &first, options: &options }];
        outcome(&parts, Goal::SharedCode)
    };
    assert_has(&run("in vec2 late;"), &["accepted"]);
    assert_has(&run("in vec3 late;"), &["`late` is a `vec2` here"]);
    assert_has(&run("uniform Camera { mat4 eye; };"), &["`view` takes the same bytes as `eye`"]);
}
