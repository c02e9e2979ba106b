//! What cannot run on a CPU is an error that says why.

use glasswing_core::{Diagnostic, Linkage, NoIncludes, Options, Source, Variant, compile};

fn error(text: &str, function: &str, variants: &[&str]) -> Diagnostic {
    let variants = variants.iter().map(|&name| Variant { name: name.into(), values: Vec::new() }).collect();
    let options =
        Options { linkage: Linkage::Header, functions: vec![function.into()], variants, ..Options::default() };
    compile(&[Source::new("a.glsl", text)], &options, &mut NoIncludes).unwrap_err().diagnostics.remove(0)
}

#[test]
fn the_error_shows_the_chain_of_calls() {
    let text = "float edge(float x) { return fwidth(x); }\n\
                float width = edge(1.0 + gl_FragCoord.x);\n\
                float line(float x) { return 1.0 - edge(x); }\n\
                float grid(vec2 p) { return line(p.x) * line(p.y); }";
    let error = error(text, "grid", &[]);
    assert_eq!(error.message, "`grid` cannot run on the CPU, because it needs `fwidth`");
    assert_eq!(error.notes, ["the chain of calls is `grid` -> `line` -> `edge`"]);
    let places = error.location.iter().chain(error.labels.iter().map(|label| &label.location));
    assert_eq!(Vec::from_iter(places.map(ToString::to_string)), ["a.glsl:1:30", "a.glsl:4:29", "a.glsl:3:36"]);
}

#[test]
fn each_part_of_the_pipeline_is_named() {
    for (text, what) in [
        ("void f() { discard; }", "`discard`"),
        ("void f() { barrier(); }", "`barrier`"),
        ("in vec2 uv; vec2 f() { return uv; }", "the `in` variable `uv`"),
        ("out vec4 color; void f() { color.x = 1.0; }", "the `out` variable `color`"),
        ("shared int sum; int f() { return sum; }", "the `shared` variable `sum`"),
        ("float y = gl_FragCoord.y; float f() { return y; }", "the built-in variable `gl_FragCoord`"),
        ("float g(); float f() { return g(); }", "a function that is declared and never defined"),
        (
            "layout(binding = 0) buffer A { float a; }; layout(binding = 0) buffer B { uint b; }; uint f() { a = 1.0; return b; }",
            "two views of one binding, of which it writes one",
        ),
        (
            "struct M { sampler2D t; }; uniform M m; vec4 f() { return texture(m.t, vec2(0)); }",
            "a texture within a struct or block",
        ),
    ] {
        assert_eq!(error(text, "f", &[]).message, format!("`f` cannot run on the CPU, because it needs {what}"));
    }
}

#[test]
fn a_name_must_be_that_of_a_function() {
    let error = error("float height() { return 1.0; }", "heigth", &[]);
    assert_eq!(error.message, "the shader defines no function `heigth`");
    assert_eq!(error.help.unwrap(), "did you mean `height`?");
}

#[test]
fn a_function_must_be_the_same_in_every_variant() {
    let text = "float g() {\n#ifdef STEEP\nreturn 2.0;\n#endif\nreturn 1.0; }\nfloat f() { return g(); }";
    let error = error(text, "f", &["STEEP"]);
    assert!(error.message.starts_with("`f` differs between"), "{error}");
    assert_eq!(error.notes[1], "only in the variants where `STEEP` is on");
}

#[test]
fn nesting_that_would_crash_rustc_is_refused() {
    let text = format!("float f(float x) {{ {}x++; return x; }}", "if (x > 0.0) ".repeat(1000));
    assert!(error(&text, "f", &[]).message.ends_with("deeper nesting than rustc takes"));
}
