//! Tokens, macros and conditionals.

use glasswing_core::{Api, Options, Version};

use crate::{compile_with, only_error, preprocess, preprocess_with};

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    for (text, tokens) in cases {
        assert_eq!(preprocess(text).unwrap().replace(' ', ""), tokens.replace(' ', ""), "{text}");
    }
}

#[test]
fn macros_expand_as_in_cpp() {
    assert_all(&[
        ("#define A B\n#define B 1\nA", "1"),
        ("#define A A + B\n#define B A\nA B", "A + A A + B"),
        ("#define F(x) x\nF + F(1) + F\n(2)", "F + 1 + 2"),
        ("#define F (x) x\nF", "(x) x"),
        ("#define F(x, y) y x\nF((1, 2), [3)", "[3 (1, 2)"),
        ("#define F() 1\n#define G(x) [x]\nF() G()", "1 []"),
        ("#define F(x) x * 2\nF(F(F(1)))", "1 * 2 * 2 * 2"),
        ("#define F(x) x\n#define G F\nG(1)", "1"),
        ("#define APPLY(f, x) f(x)\n#define NEG(x) -x\nAPPLY(NEG, 1)", "-1"),
        ("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"),
        ("#define A A\n#define F(x) x\nF(F(A))", "A"),
        ("#define PAIR 1, 2\n#define SUM(a, b) a + b\n#define CALL(x) SUM(x)\nCALL(PAIR)", "1 + 2"),
        ("#define F(x, unused) x\n#define G(a, b) a\nF(1, G(0))", "1"),
        ("#define F(x) x\nF(\n#if 0\n1\n#else\n2\n#endif\n)", "2"),
        ("#define A 1\nA\n#undef A\nA\n#define A 2\nA", "1 A 2"),
        ("#define A /* one\ntwo */ 1 // three\nA", "1"),
    ]);
}

#[test]
fn pasting_makes_one_token_from_unexpanded_arguments() {
    let cases = [
        ("CAT(a, 1)", "a1"),
        ("CAT(ONE, ONE)", "ONEONE"),
        ("CAT(ON, E)", "1"),
        ("LATE(ONE, ONE)", "11"),
        ("CAT(, a) CAT(b,) CAT(,)", "a b"),
        ("CAT(a b, c d)", "a bc d"),
        ("x CAT(<<, =) y", "x <<= y"),
        ("THREE(a, , c) THREE(, , c)", "ac c"),
    ];
    let head =
        "#define CAT(a, b) a ## b\n#define LATE(a, b) CAT(a, b)\n#define THREE(a, b, c) a##b##c\n#define ONE 1\n";
    for (text, tokens) in cases {
        assert_eq!(preprocess(&format!("{head}{text}")).unwrap(), tokens);
    }
    assert_eq!(only_error(preprocess(&format!("{head}CAT(/, /)"))).code.name(), "bad_paste");
}

#[test]
fn a_number_ends_where_glsl_ends_it() {
    assert_all(&[("#define x y\n#define E 0\n0xE+E 1.0.x 1e+E 2u.x", "0xE+0 1.0.y 1e+E 2u.y")]);
}

#[test]
fn a_backslash_joins_lines_before_anything_else() {
    assert_all(&[("#def\\\nine lo\\\r\nng 1\\\r2\nlong // a\\\nb\n+\\\n= /\\\n* c */", "12 +=")]);
    let error = only_error(compile_with("#version 420\nfloat a\\\nb = \\\n  nope;", &Options::default(), &[]));
    assert_eq!(error.location.unwrap().to_string(), "main.frag:4:3");
}

#[test]
fn conditions_are_integer_expressions() {
    let truths = [
        "1 + 2 * 3 == 7",
        "7 - 2 - 1 == 4 && 7 / 2 == 3 && -7 % 4 == -3",
        "(1 << 33) > 0 && -8 >> 1 == -4",
        "(6 & 3 | 8 ^ 1) == 11",
        "010 == 8 && 0x1f == 31 && 2u == 2",
        "~0 == -1 && !0 && +1",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "defined A && defined(A) && !defined B",
        "IS_A && TWICE(A) == 4",
        "UNKNOWN == 0",
    ];
    for condition in truths {
        let head = "#define A 2\n#define IS_A defined(A)\n#define TWICE(x) x * 2";
        assert_all(&[(&format!("{head}\n#if {condition}\nyes\n#else\nno\n#endif"), "yes")]);
    }
}

#[test]
fn lines_that_are_off_are_only_counted() {
    assert_all(&[
        ("#if 0\n#bogus $ \"\n#if 1 /\n#else junk\n#endif junk\n#elif 1\na\n#elif 1 / 0\nb\n#else\nc\n#endif", "a"),
        ("#if 0\n/*\n#endif\n*/ x # endif\n /**/ # else\na\n#endif", "a"),
        ("#ifndef A\n#ifdef A\na\n#else\nb\n#endif\n#endif\n#\n", "b"),
    ]);
}

#[test]
fn es_refuses_an_unknown_word_only_where_it_is_evaluated() {
    assert_all(&[("#version 100\n#if defined(A) && A > 1\na\n#else\nb\n#endif", "b")]);
    assert_eq!(only_error(preprocess("#version 100\n#if A\n#endif")).code.name(), "bad_condition");
}

#[test]
fn line_numbers_follow_the_version() {
    assert_all(&[
        ("\r\n/*\n*/ \\\n\r__LINE__ __FILE__", "5 0"),
        ("#version 150\n#line 10\n__LINE__", "11"),
        ("#version 330\n#line 10 3\n__LINE__ __FILE__\n#line 1\n__FILE__", "10 3 3"),
        ("#version 300 es\n#define N 4\n#line (N + 1) (N)\n\n__LINE__ __FILE__", "6 4"),
        ("#define HERE __LINE__\n\nHERE", "3"),
    ]);
}

#[test]
fn predefined_macros_follow_the_language() {
    let probe = "__VERSION__ GL_ES GL_core_profile GL_compatibility_profile VULKAN";
    let cases = [
        (Api::Gl, None, "110 GL_ES GL_core_profile GL_compatibility_profile VULKAN"),
        (Api::Gl, Some("150 compatibility"), "150 GL_ES 1 1 VULKAN"),
        (Api::WebGl, None, "100 1 GL_core_profile GL_compatibility_profile VULKAN"),
        (Api::Vulkan, None, "450 GL_ES 1 GL_compatibility_profile 100"),
    ];
    for (api, version, tokens) in cases {
        let options = Options { api, version: version.map(|it| it.parse().unwrap()), ..Options::default() };
        assert_eq!(preprocess_with(probe, &options, &[]).unwrap(), tokens);
    }
}

#[test]
fn the_source_s_version_goes_before_the_option() {
    let options = Options { version: Some(Version::es(300)), ..Options::default() };
    assert_eq!(preprocess_with("// first\n#version 410\n__VERSION__", &options, &[]).unwrap(), "410");
}

#[test]
fn options_define_macros() {
    let defines = [("N", "2"), ("EMPTY", ""), ("TWICE(x)", "x * N")].map(|(name, value)| (name.into(), value.into()));
    let options = Options { defines: defines.into(), ..Options::default() };
    assert_eq!(preprocess_with("EMPTY TWICE(3)", &options, &[]).unwrap(), "3 * 2");
    let error = only_error(preprocess_with("#define N 3", &options, &[]));
    assert_eq!(error.labels[0].location.to_string(), "<defines>:1:1");
}

#[test]
fn an_error_in_a_macro_is_at_its_use_and_shows_each_definition() {
    let text = "#version 330\n#define INNER nope\n#define OUTER(x) (x + INNER)\nfloat f = OUTER(1.0);";
    let error = only_error(compile_with(text, &Options::default(), &[]));
    assert_eq!(error.location.unwrap().text(), "OUTER(1.0)");
    let labels: Vec<_> = error.labels.iter().map(|label| (label.location.text(), &*label.message)).collect();
    assert_eq!(labels, [("nope", "expanded from the macro `INNER`"), ("INNER", "expanded from the macro `OUTER`")]);
}

#[test]
fn an_error_in_an_argument_is_at_the_argument() {
    let error = only_error(compile_with("#define F(x) (x + 1.0)\nfloat f = F(nope);", &Options::default(), &[]));
    assert_eq!(error.location.unwrap().to_string(), "main.frag:2:13");
}

#[test]
fn a_condition_that_warns_still_takes_its_branch() {
    let options = Options { targets: vec!["300 es".parse().unwrap()], ..Options::default() };
    let conditions = [
        ("#if defined(GL_ES)", "7"),
        ("#if !defined GL_ES", "5"),
        ("#if __VERSION__ == 330", "5"),
        ("#define VERSION __VERSION__\n#if VERSION < 330", "7"),
        ("#if 0\n#elif __VERSION__ > 300", "5"),
        ("#ifdef GL_ES", "7"),
    ];
    for (condition, taken) in conditions {
        let text = format!(
            "#version 330\nout vec4 c; void main() {{\n{condition}\nc = vec4(5);\n#else\nc = vec4(7);\n#endif\n}}"
        );
        let output = compile_with(&text, &options, &[]).unwrap();
        assert_eq!(output.warnings[0].code.name(), "source_macro");
        assert!(crate::first_text(&output).contains(&format!("c=vec4({taken})")), "{condition}");
    }
}
