//! The macros that are left to the device.

use glasswing_core::{Api, Options, Style};

use crate::{codes, compile_with, first_text, glsl, only_error, preprocess_with};

const DERIVATIVES: &str = "GL_OES_standard_derivatives";
const EDGE: &str = "#version 100
#extension GL_OES_standard_derivatives : enable
precision mediump float;
varying float x;
void main() {
#ifdef GL_OES_standard_derivatives
    gl_FragColor = vec4(fwidth(x));
#else
    gl_FragColor = vec4(sin(x));
#endif
}";

fn device(has: bool) -> Options {
    Options { extensions: vec![(DERIVATIVES.into(), has)], ..Options::default() }
}

#[test]
fn the_output_serves_a_device_with_the_feature_and_one_without() {
    let code = glsl(EDGE, &Options::default());
    for has in [true, false] {
        let seen = preprocess_with(&code, &device(has), &[]).unwrap();
        assert_eq!((seen.contains("fwidth"), seen.contains("sin")), (has, !has), "{code}");
    }
}

#[test]
fn the_options_a_requirement_or_the_target_settle_a_macro() {
    let retargeted = Options { targets: vec!["330".parse().unwrap()], ..Options::default() };
    let required = EDGE.replace("enable", "require");
    let cases = [
        (EDGE, device(true), "fwidth"),
        (EDGE, device(false), "sin"),
        (&required, Options::default(), "fwidth"),
        (EDGE, retargeted, "fwidth"),
    ];
    for (text, options, call) in cases {
        let code = glsl(text, &options);
        assert!(code.contains(call) && !code.contains("#if"), "{code}");
    }
}

#[test]
fn vulkan_has_every_supported_extension() {
    let text = "#version 450\n#if defined GL_EXT_multiview && !defined GL_XYZ_unknown\nvoid main() {}\n#endif";
    assert_eq!(
        glsl(text, &Options { api: Api::Vulkan, ..Options::default() }).trim_end(),
        "#version 450\nvoid main(){}"
    );
}

#[test]
fn the_verdict_is_that_of_the_device_that_has_the_feature() {
    let error = only_error(compile_with(&EDGE.replace("fwidth", "nope"), &Options::default(), &[]));
    assert_eq!(error.location.unwrap().text(), "nope");

    let output = compile_with(&EDGE.replace("sin", "fwidth"), &Options::default(), &[]).unwrap();
    assert_eq!(codes(&output.warnings), ["device_side_fails"]);
    let refusal = only_error(preprocess_with(first_text(&output), &device(false), &[]));
    assert_eq!(refusal.code.name(), "error_directive");
}

#[test]
fn nested_questions_give_each_device_its_own_code() {
    let names = ["GL_EXT_frag_depth", "GL_EXT_draw_buffers"];
    let [a, b] = names;
    let value = format!(
        "#if defined {a} && defined {b}\n11.5\n#elif defined {b}\n12.5\n#elif defined {a}\n13.5\n#else\n14.5\n#endif\n"
    );
    let text = format!("#version 100\nvoid main() {{ gl_FragColor = vec4(\n{value}); }}");
    let code = glsl(&text, &Options { style: Style::Readable, ..Options::default() });
    for (has, value) in
        [([true, true], "11.5"), ([false, true], "12.5"), ([true, false], "13.5"), ([false, false], "14.5")]
    {
        let extensions = names.map(String::from).into_iter().zip(has).collect();
        let seen = preprocess_with(&code, &Options { extensions, ..Options::default() }, &[]).unwrap();
        assert!(seen.contains(value) && seen.matches("gl_FragColor").count() == 1, "{code}");
    }
}

#[test]
fn an_unknown_extension_passes_through_if_the_options_list_it() {
    let text = "#version 330\n#extension GL_XYZ_new : require\n#if GL_XYZ_new\nvoid main() {}\n#endif";
    assert_eq!(only_error(compile_with(text, &Options::default(), &[])).code.name(), "unsupported_extension");
    let code = glsl(text, &Options { extensions: vec![("GL_XYZ_new".into(), true)], ..Options::default() });
    assert!(code.contains("#extension GL_XYZ_new") && code.contains("main"), "{code}");
}
