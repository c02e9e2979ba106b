//! Several programs that are compiled together, and one source that is compiled as several versions.

use glasswing_core::{Error, Interface, Linkage, Opt, Options, Output, Part, Source, Target, compile_together};

use crate::{compile_with, only_error, resolver};

fn module() -> Options {
    Options { linkage: Linkage::Module, version: Some("450".parse().unwrap()), ..Options::default() }
}

/// Compiles two fragment shaders, which can include `shared` as `shared.glsl`.
fn together(programs: [(&str, Options); 2], shared: &str) -> Result<Vec<Output>, Error> {
    let sources = programs.each_ref().map(|(text, _)| [Source::new("a.frag", *text)]);
    let parts = [0, 1].map(|index| Part { sources: &sources[index], options: &programs[index].1 });
    compile_together(&parts, &mut resolver(&[("shared.glsl", shared)]))
}

const INCLUDER: &str = "#include \"shared.glsl\"\nout float color; void main() { color = f(); }";

#[test]
fn an_error_in_a_file_that_programs_share_is_said_once() {
    let error = only_error(together([(INCLUDER, module()), (INCLUDER, module())], "float f() { return y; }"));
    assert_eq!(error.location.unwrap().file.path, "shared.glsl");
}

#[test]
fn one_program_can_deny_a_warning_that_both_have() {
    let strict = Options { deny: vec!["missing_return".into()], ..module() };
    let shared = "float f() { if (gl_FrontFacing) return 1.0; }";
    assert_eq!(only_error(together([(INCLUDER, module()), (INCLUDER, strict)], shared)).code.name(), "missing_return");
}

#[test]
fn a_binding_from_another_program_cannot_land_on_one_that_is_taken() {
    let lit = "layout(binding = 0) uniform sampler2D albedo; uniform sampler2D shadow; void main() {}";
    let blur = "layout(binding = 0) uniform sampler2D shadow; void main() {}";
    let error = only_error(together([(lit, module()), (blur, module())], ""));
    assert!(error.message.contains("`albedo` and `shadow` both get the binding 0"), "{}", error.message);
}

#[test]
fn names_stay_public_beside_a_program_that_is_kept_as_written() {
    let text = "uniform float tint; out float color; void main() { color = tint; }";
    let private = Options { interface: Interface::Private, ..module() };
    for output in &together([(text, private.clone()), (text, Options { opt: Opt::None, ..private })], "").unwrap()[1..]
    {
        let declaration = format!("float {};", output.reflection.uniforms[0].output_name);
        assert!(crate::first_text(output).contains(&declaration), "{declaration}");
    }
}

#[test]
fn each_program_has_the_member_names_of_its_own_code() {
    let text = "uniform Paint { float gloss; float sample; }; out float color; void main() { color = sample; }";
    let old = Options { version: Some("330".parse().unwrap()), ..module() };
    let new = Options { targets: vec!["450".parse().unwrap()], ..old.clone() };
    let outputs = together([(text, old), (text, new)], "").unwrap();
    assert_eq!([1, 2].map(|index| &outputs[index].reflection.blocks[0].fields[1].output_name), ["sample", "sample_"]);
}

#[test]
fn a_portable_source_has_one_name_in_all_its_versions() {
    let targets = Vec::from(["140", "100"].map(|version| version.parse::<Target>().unwrap()));
    let options = Options { is_portable: true, targets, linkage: Linkage::Module, ..Options::default() };
    let output = compile_with("uniform mediump vec4 inverse; void main() { gl_FragColor = inverse; }", &options, &[]);
    let output = output.unwrap();
    let declaration = format!("vec4 {};", output.reflection.uniforms[0].output_name);
    assert!(output.programs.iter().all(|program| program.stages[0].code.glsl().unwrap().contains(&declaration)));
}
