//! Each limit: input just under it passes, and input just over it is refused.

use std::sync::Arc;

use glasswing_core::limits::*;
use glasswing_core::{Api, Error, File, Include, Linkage, Opt, Options, Resolver, Source, Style, Target, check};

use crate::{compile_with, only_error, preprocess, preprocess_with, variant};

#[track_caller]
fn assert_limit<T: std::fmt::Debug>(most: usize, code: &str, run: impl Fn(usize) -> Result<T, Error>) {
    run(most).unwrap();
    assert_eq!(only_error(run(most + 1).map(drop)).code.name(), code);
}

fn numbered(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn source_bytes() {
    assert_limit(SOURCE_BYTES, "too_large", |bytes| preprocess(&format!("//{}", "x".repeat(bytes - 2))));
}

#[test]
fn tokens() {
    let run = |tokens: usize| {
        check(
            &[Source::new("a.frag", format!("#version 460\nint a{}", ";".repeat(tokens - 2)))],
            &Options::default(),
            &mut Vec::new(),
        )
    };
    assert_limit(TOKENS, "too_large", run);
}

#[test]
fn expanded_tokens() {
    // A use costs one, and one for each token of the body: here 1 + 1023 + 1023.
    let head = format!("#define E\n#define MANY{}\n", " E".repeat(1023));
    assert_limit(EXPANDED_TOKENS / 2047, "too_large", |uses| preprocess(&(head.clone() + &"MANY ".repeat(uses))));
}

#[test]
fn macros_that_double_are_stopped() {
    let objects = numbered(60, |level| format!("#define M{level} M{0} M{0}\n", level + 1)) + "M0";
    let calls = format!("#define D(x) x x\n{}a{}", "D(".repeat(60), ")".repeat(60));
    let pastes = format!("#define P(x) x##x\n#define D(x) P(x)\n{}a{}", "D(".repeat(60), ")".repeat(60));
    for text in [objects, calls, pastes] {
        assert_eq!(only_error(preprocess(&text)).code.name(), "too_large");
    }
}

#[test]
fn macro_depth() {
    let nest = |open: &str, depth| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
    assert_limit(MACRO_DEPTH, "too_large", |depth| preprocess(&format!("#define F(x) x\n{}", nest("F(", depth))));
    assert_limit(MACRO_DEPTH, "too_large", |depth| preprocess(&format!("#if {}\n#endif", nest("(", depth))));
}

#[test]
fn macro_parameters() {
    let run = |count| preprocess(&format!("#define F(p{})", numbered(count - 1, |index| format!(", p{index}"))));
    assert_limit(MACRO_PARAMETERS, "too_large", run);
}

#[test]
fn include_depth() {
    struct Countdown;
    impl Resolver for Countdown {
        fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
            let left = include.name.parse::<usize>().unwrap() - 1;
            Ok(Arc::new(File::new(
                include.name,
                if left == 0 { "int a;".into() } else { format!("#include <{left}>") },
            )))
        }
    }
    let run =
        |depth| check(&[Source::new("a.frag", format!("#include <{depth}>"))], &Options::default(), &mut Countdown);
    assert_limit(INCLUDE_DEPTH, "too_large", run);
}

#[test]
fn includes() {
    assert_limit(INCLUDES, "too_large", |count| {
        preprocess_with(&"#include <a>\n".repeat(count), &Options::default(), &[("a", "")])
    });
}

fn declare(declarations: String) -> Result<Vec<glasswing_core::Diagnostic>, Error> {
    check(
        &[Source::new("a.frag", format!("#version 460\n{declarations}"))],
        &Options::default(),
        &mut glasswing_core::NoIncludes,
    )
}

#[test]
fn type_depth() {
    assert_limit(TYPE_DEPTH as usize, "too_large", |depth| declare(format!("float a{};", "[1]".repeat(depth))));
    let nested = |depth| numbered(depth, |at| format!("struct S{} {{ S{at} a; }};", at + 1));
    assert_limit(TYPE_DEPTH as usize, "too_large", |depth| declare(format!("#define S0 int\n{}", nested(depth))));
}

#[test]
fn type_members() {
    let members = |count| numbered(count, |at| format!("int m{at};"));
    assert_limit(TYPE_MEMBERS as usize, "too_large", |count| declare(format!("struct S {{ {} }};", members(count))));
}

#[test]
fn type_components() {
    assert_limit(TYPE_COMPONENTS as usize, "too_large", |count| declare(format!("float a[{count}];")));
}

#[test]
fn constant_components() {
    const ROW: usize = 4096;
    let first = format!("const mat4 m = mat4(1); const mat4 row[] = {{ {} }};", "m,".repeat(ROW / 16 - 1));
    let copies = |count| numbered(count, |at| format!("const mat4 c{at}[] = row;"));
    let most = (CONSTANT_COMPONENTS as usize - 16) / (ROW - 16) - 1;
    assert_limit(most, "too_large", |count| declare(format!("{first}{}", copies(count))));
}

#[test]
fn total_tokens() {
    let text = format!("#version 460\nint a = A{}", ";".repeat(TOKENS - 1000));
    let run = |count| {
        let values = (0..count).map(|value: usize| value.to_string()).collect();
        let options =
            Options { variants: vec![glasswing_core::Variant { name: "A".into(), values }], ..Options::default() };
        check(&[Source::new("a.frag", &text)], &options, &mut glasswing_core::NoIncludes)
    };
    assert_limit(TOTAL_TOKENS / TOKENS, "too_large", run);
}

#[test]
fn reflected_members() {
    let run = |count| {
        let text = format!(
            "#version 460\nstruct S {{ int a; }}; uniform B {{ {} }};",
            numbered(count, |at| format!("S m{at};"))
        );
        compile_with(&text, &Options::default(), &[])
    };
    assert_limit(REFLECTED_MEMBERS / 2, "interface_too_large", run);
}

#[test]
fn variants() {
    let run = |count| {
        compile_with("int a;", &Options { variants: vec![variant("A", &vec!["1"; count])], ..Options::default() }, &[])
    };
    assert_limit(VARIANTS, "bad_option", run);
}

#[test]
fn device_sides() {
    let names = [
        "frag_depth",
        "draw_buffers",
        "shader_texture_lod",
        "blend_func_extended",
        "draw_instanced",
        "shadow_samplers",
        "shader_framebuffer_fetch",
    ];
    let text = |count| numbered(count, |index| format!("#ifdef GL_EXT_{}\n#endif\n", names[index]));
    let run = |count| compile_with(&format!("#version 100\n{}void main() {{}}", text(count)), &Options::default(), &[]);
    assert_limit(DEVICE_SIDES.ilog2() as usize, "too_large", run);
}

#[test]
fn errors() {
    for line in ["#error\n", "float f = nope@;\n"] {
        let text =
            numbered(2 * ERRORS, |index| line.replace('@', &index.to_string()).replace("f =", &format!("f{index} =")));
        assert_eq!(compile_with(&text, &Options::default(), &[]).unwrap_err().errors().count(), ERRORS);
    }
}

#[test]
fn warnings() {
    let reads = numbered(2 * WARNINGS, |at| format!("float v{at}; v{at}++;"));
    let text = format!("#version 460\nfloat f() {{ {reads} if (v0 > 0.) return 1.; }}\nvoid g(out float x) {{}}");
    let run = |options: Options| check(&[Source::new("a.frag", &text)], &options, &mut glasswing_core::NoIncludes);

    let warnings = run(Options::default()).unwrap();
    assert_eq!(warnings.len(), WARNINGS + 1);
    assert!(warnings[WARNINGS].message.contains("left out"));
    // What is allowed takes no room, and what is denied is never left out.
    assert_eq!(run(Options { allow: vec!["unset_variable".into()], ..Options::default() }).unwrap().len(), 2);
    assert!(run(Options { deny: vec!["unset_output".into()], ..Options::default() }).is_err());
}

#[test]
fn a_long_line_is_cut_and_keeps_its_columns() {
    let filler = "/* é */".repeat(10_000);
    let error = only_error(declare(format!("int twice;{filler}int twice;{filler}")));
    let drawing = error.to_string();
    assert!(drawing.contains("a.frag:2:70015\n") && drawing.contains("first declared here"), "{drawing}");
    assert!(drawing.len() < 1000, "{drawing}");
}

#[test]
fn kept_directives() {
    assert_limit(KEPT_DIRECTIVES, "too_large", |count| declare("#pragma unroll\n".repeat(count)));
}

#[test]
fn overloads() {
    assert_limit(OVERLOADS, "too_large", |count| declare(numbered(count, |at| format!("void f(int[{at} + 1]);"))));
}

#[test]
fn interface_members() {
    const MEMBERS: usize = 1024;
    let members = numbered(MEMBERS, |at| format!("int m{at};"));
    let run =
        |count| declare(format!("struct S {{ {members} }}; {}", numbered(count, |at| format!("uniform S u{at};"))));
    assert_limit(INTERFACE_MEMBERS as usize / MEMBERS, "too_large", run);
}

/// Bodies for `main` that nest about `depth` levels.
fn deep_bodies(depth: usize) -> [String; 7] {
    let wrap = |open: &str, inner: &str, close: &str| [&open.repeat(depth), inner, &close.repeat(depth)].concat();
    [
        format!("color = x{};", numbered(depth, |term| format!(" + x * {term}.5"))),
        numbered(depth, |case| format!("if (x < {case}.5) color = x * {case}.25; else ")) + "color = x;",
        format!("color = {}x;", numbered(depth, |case| format!("x < {case}.5 ? {case}.25 : "))),
        format!("color = {};", wrap("(", "x", ")")),
        format!("color = {};", wrap("sin(", "x", ")")),
        wrap("{", "color = x;", "}"),
        format!("float t0 = x; {} color = t{depth};", numbered(depth, |at| format!("float t{} = sin(t{at});", at + 1))),
    ]
}

fn deep_shader(body: &str) -> String {
    format!("#version 450\n#include <io>\nvoid main() {{ {body} }}")
}

const INTERFACE: [(&str, &str); 1] = [("io", "layout(location = 0) in float x; layout(location = 0) out float color;")];

#[test]
fn no_step_overflows_the_stack_of_a_small_thread() {
    let base = Options { linkage: Linkage::Module, ..Options::default() };
    let mut all = vec![
        Options { opt: Opt::Simple, style: Style::Readable, ..base.clone() },
        Options { targets: vec![Target::WebGl2], ..base.clone() },
    ];
    if cfg!(feature = "spirv") {
        all.push(Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..base.clone() });
    }
    if cfg!(feature = "wgsl") {
        all.push(Options { api: Api::Vulkan, targets: vec![Target::Wgpu], ..base });
    }
    // The first depth is about the most that stays on the caller's stack.
    for body in [92, NESTING as usize - 8].into_iter().flat_map(deep_bodies) {
        for options in &all {
            let result = compile_with(&deep_shader(&body), options, &INTERFACE);
            // WGSL has lower limits, which its writer finds at the end.
            let error = result.err().map(|error| error.diagnostics[0].message.clone());
            assert!(error.as_ref().is_none_or(|it| it.starts_with("wgpu has no room")), "{}: {error:?}", &body[..40]);
        }
    }
}

#[test]
fn nesting_past_the_limit_is_one_error() {
    for body in &deep_bodies(NESTING as usize + 1)[..6] {
        assert_eq!(
            only_error(compile_with(&deep_shader(body), &Options::default(), &INTERFACE)).code.name(),
            "too_deep"
        );
    }
}

/// An error fails each statement around it. If recovery scanned the body again for each, these would take minutes.
#[test]
fn errors_deep_in_a_long_function_are_reported() {
    let (long, depth) = ("color += x;".repeat(50_000), NESTING as usize / 2 - 8);
    let bodies = [
        (["{".repeat(3 * depth), long.clone(), "}".repeat(3 * depth)].concat(), "too_deep"),
        (["{".repeat(depth), long.clone()].concat(), "syntax"),
        (["if (x > 0.) {".repeat(depth), long, "} else );".repeat(depth)].concat(), "syntax"),
    ];
    for (body, code) in bodies {
        let error = compile_with(&deep_shader(&body), &Options::default(), &INTERFACE).unwrap_err();
        assert_eq!(error.diagnostics[0].code.name(), code);
    }
}
