//! Which warnings are given unasked, and which code they pass over.

use glasswing_core::{Linkage, Options};

use crate::{compile_with, variant};

/// The messages for a fragment shader that is a program of its own.
fn messages(text: &str, options: Options) -> Vec<String> {
    let outcome = compile_with(text, &Options { linkage: Linkage::Program, ..options }, &[]);
    let diagnostics = outcome.map_or_else(|error| error.diagnostics, |output| output.warnings);
    diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
}

fn asking(option: &str, warning: &str) -> Options {
    let mut options = Options::default();
    options.set(option, warning).unwrap();
    options
}

#[test]
fn what_does_no_harm_is_told_only_when_asked_for() {
    let text = "#version 330\nuniform float spare; void main() {}";
    assert_eq!(messages(text, Options::default()), [""; 0]);
    for option in ["warn", "deny"] {
        assert_eq!(messages(text, asking(option, "unused_uniform")), ["no stage uses `spare`"]);
    }
}

#[test]
fn the_minimums_of_the_oldest_devices_count_only_when_asked_for() {
    let with = |count| format!("uniform vec4 list[{count}]; void main() {{ gl_FragColor = list[1]; }}");
    assert_eq!(messages(&with(256), Options::default()), [""; 0]);
    let [message] = &messages(&with(257), Options::default())[..] else { panic!() };
    assert!(message.contains("needs 257 uniform vectors, and only 256"), "{message}");
    let [message] = &messages(&with(17), asking("warn", "past_minimum"))[..] else { panic!() };
    assert!(message.contains("needs 17 uniform vectors, and only 16"), "{message}");
}

#[test]
fn with_variants_a_uniform_is_unused_if_none_uses_it() {
    let text = "#version 330\nuniform float spare, fog; out float color;\n#if !FOG\nuniform float idle;\n#endif\n\
        void main() { color = 0.0;\n#if FOG\ncolor = fog;\n#endif\n}";
    let options = Options { variants: vec![variant("FOG", &["0", "1"])], ..asking("deny", "unused_uniform") };
    assert_eq!(messages(text, options), ["no stage uses `spare`", "no stage uses `idle`"]);
}

#[test]
fn a_function_warns_only_if_it_can_be_called() {
    let library = "#version 300 es\nprecision mediump float; in float at; out float color;
        float ends(float x) { if (x > 0.0) return 1.0; }
        float unset() { float x; return x; }
        float large() { float x = 100000.0; return x + sqrt(-1.0); }
        float slope() { if (at > 0.0) return dFdx(at); return 0.0; }
        float every() { return ends(at) + unset() + large() + slope(); }\n";
    let count = |call| messages(&format!("{library}void main() {{ color = {call}; }}"), Options::default()).len();
    assert_eq!(["at", "unset()", "every()"].map(count), [0, 1, 5]);
}

#[test]
fn an_unset_argument_counts_only_if_the_function_reads_it() {
    let with = |result| {
        format!("float f(float x) {{ return {result}; }} void main() {{ float a; gl_FragColor = vec4(f(a)); }}")
    };
    assert_eq!(["1.0", "x"].map(|result| messages(&with(result), Options::default()).len()), [0, 1]);
}
