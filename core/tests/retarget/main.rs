//! What each target refuses, asks for and leaves to the application.

use glasswing_core::{Api, Error, Linkage, NoIncludes, Options, Output, Source};

fn compile(name: &str, text: &str, targets: &[&str], options: Options) -> Result<Output, Error> {
    let targets = targets.iter().map(|target| target.parse().unwrap()).collect();
    glasswing_core::compile(&[Source::new(name, text)], &Options { targets, ..options }, &mut NoIncludes)
}

fn code(text: &str, target: &str, options: Options) -> String {
    let output = compile("a.frag", text, &[target], options).unwrap();
    output.programs[0].stages[0].code.glsl().unwrap().into()
}

fn fragment(declarations: &str, color: &str) -> String {
    format!(
        "#version 450\n{declarations}\nlayout(location = 0) out vec4 color;\nvoid main() {{ color = vec4({color}); }}"
    )
}

#[test]
fn a_refusal_names_the_construct_the_target_and_the_lowest_version() {
    let cases = [
        ("100", "uniform uint n;", "n", "n", "`uint`", "300 es"),
        ("120", "uniform int n;", "n ^ 5", "n ^ 5", "integer operator", "130"),
        ("webgl1", "flat in float x;", "x", "x", "`flat`", "300 es"),
        (
            "webgl1",
            "uniform sampler2D s;",
            "texelFetch(s, ivec2(0), 0)",
            "texelFetch(s, ivec2(0), 0)",
            "`texelFetch`",
            "300 es",
        ),
        ("100", "uniform mat2x3 m;", "m[0], 1", "m", "`mat2x3`", "300 es"),
        ("300 es", "buffer B { float x; };", "x", "B", "`buffer`", "310 es"),
        ("320 es", "uniform double d;", "d", "d", "`double`", "400"),
        ("330", "", "gl_SampleID", "gl_SampleID", "`gl_SampleID`", "400"),
        (
            "330",
            "uniform int i; uniform sampler2D s[200];",
            "texture(s[i], vec2(0))",
            "i",
            "indexing an array of samplers with a variable",
            "400",
        ),
    ];
    for (target, declarations, color, place, what, lowest) in cases {
        let error = compile("a.frag", &fragment(declarations, color), &[target], Options::default()).unwrap_err();
        let found = error.errors().next().unwrap();
        assert_eq!(found.location.as_ref().unwrap().text(), place, "{error}");
        let parts = [&format!("the target `{target}` cannot express this: "), what, &format!("`#version {lowest}`")];
        assert!(parts.iter().all(|part| found.message.contains(part)), "{error}");
    }
}

#[test]
fn fixed_function_state_needs_the_compatibility_profile() {
    let text = "void main() { gl_Position = gl_Vertex; }";
    let error = compile("a.vert", text, &["330"], Options::default()).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("`gl_Vertex` is no longer part of `#version 330`, and needs `#version 330 compatibility`"),
        "{error}"
    );
    compile("a.vert", text, &["330 compatibility"], Options::default()).unwrap();
}

#[test]
fn a_texture_with_two_samplers_is_refused() {
    let declarations = "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler a;
        layout(binding = 2) uniform sampler b; vec4 look(sampler s) { return texture(sampler2D(t, s), vec2(0)); }";
    let options = Options { api: Api::Vulkan, ..Options::default() };
    let error = compile("a.frag", &fragment(declarations, "look(a) + look(b)"), &["460"], options).unwrap_err();
    assert!(error.to_string().contains("a texture that is used with two samplers"), "{error}");
}

#[test]
fn dead_code_costs_no_refusal_and_no_extension() {
    let text = fragment("uniform uint unused; float slope(float x) { return dFdx(x) + unused; }", "1");
    assert!(!code(&text, "100", Options::default()).contains("#extension"));
}

#[test]
fn extensions_come_and_go_with_the_version() {
    let old = code(&fragment("in float x;", "fwidth(x)"), "100", Options::default());
    assert!(old.contains("#extension GL_OES_standard_derivatives"), "{old}");
    assert!(!code(&old, "300 es", Options::default()).contains("#extension"));
}

#[test]
fn a_rare_extension_is_used_only_if_the_device_is_said_to_have_it() {
    let text = fragment("uniform sampler3D s;", "texture(s, vec3(0))");
    let error = compile("a.frag", &text, &["100"], Options::default()).unwrap_err();
    assert!(error.to_string().contains("`GL_OES_texture_3D`"), "{error}");
    assert!(error.to_string().contains("if the device has that extension, say so in `extensions`"), "{error}");
    let options = Options { extensions: vec![("GL_OES_texture_3D".into(), true)], ..Options::default() };
    assert!(code(&text, "100", options).contains("texture3D("));
}

#[test]
fn a_feature_that_the_target_always_has_is_no_longer_asked_about() {
    let text = "#version 100\nvoid main() {\n#ifdef GL_OES_standard_derivatives\ngl_FragColor = vec4(7);\n\
                #else\ngl_FragColor = vec4(9);\n#endif\n}";
    let output = code(text, "330", Options::default());
    assert!(output.contains('7') && !output.contains('9') && !output.contains("#if"), "{output}");
}

#[test]
fn what_the_target_cannot_spell_is_in_the_tables_and_is_warned_of_outside_a_module() {
    let text =
        fragment("layout(binding = 3) uniform sampler2D map; uniform float gain = 2.5;", "texture(map, vec2(gain))");
    let output = compile("a.frag", &text, &["300 es"], Options::default()).unwrap();
    let warnings: Vec<_> = output.warnings.iter().map(|warning| &*warning.message).collect();
    let cannot = |what| format!("the target `300 es` cannot spell the {what}");
    assert_eq!(warnings, [cannot("initializer of `gain`"), cannot("binding of `map`")]);

    let output =
        compile("a.frag", &text, &["300 es"], Options { linkage: Linkage::Module, ..Options::default() }).unwrap();
    assert_eq!(output.warnings, []);
    assert_eq!(output.reflection.uniform("map").unwrap().unit, Some(3));
    assert_eq!(output.reflection.uniform("gain").unwrap().initializer, [glasswing_core::reflect::Number::Float(2.5)]);
}

#[test]
fn a_name_that_one_target_reserves_changes_for_all() {
    let text = "#version 100\nuniform lowp vec4 sample; void main() { gl_FragColor = sample; }";
    let output = compile("a.frag", text, &["100", "460"], Options::default()).unwrap();
    assert_eq!(output.reflection.uniform("sample").unwrap().output_name, "sample_");
    assert!(output.programs.iter().all(|program| program.stages[0].code.glsl().unwrap().contains("sample_")));
}
