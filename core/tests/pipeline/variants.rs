//! Variants: every combination, each output once, each error once.

use std::sync::Arc;

use glasswing_core::{Error, File, Include, Linkage, Options, Resolver, Source, Wanted, compile};

use crate::{compile_with, glsl, only_error, variant};

fn options() -> Options {
    Options { variants: vec![variant("FOG", &[]), variant("Q", &["1", "2", "3"])], ..Options::default() }
}

const FRAGMENT: &str = "#version 330
out vec4 color;
void main() {
#ifdef FOG
    color = vec4(Q);
#else
    color = vec4(7);
#endif
}";

#[test]
fn each_combination_is_what_its_defines_would_give() {
    let output = compile_with(FRAGMENT, &options(), &[]).unwrap();
    let order: Vec<_> = output.programs.iter().map(|program| &program.variant[..]).collect();
    assert_eq!(order, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]);
    for program in &output.programs {
        let defined = options().variants.into_iter().zip(&program.variant);
        let defines = defined.filter_map(|(it, &case)| Some((it.name.clone(), it.value(case)?.into()))).collect();
        assert_eq!(program.stages[0].code.glsl().unwrap(), glsl(FRAGMENT, &Options { defines, ..Options::default() }));
    }
}

#[test]
fn targets_count_within_each_combination() {
    let targets = vec!["330".parse().unwrap(), "460".parse().unwrap()];
    let output = compile_with(FRAGMENT, &Options { targets: targets.clone(), ..options() }, &[]).unwrap();
    let order: Vec<_> = output.programs.iter().map(|program| (program.variant[1], program.target.unwrap())).collect();
    assert_eq!(order[..4], [(0, targets[0]), (0, targets[1]), (1, targets[0]), (1, targets[1])]);
}

#[test]
fn a_stage_that_no_variant_changes_is_read_once_and_stored_once() {
    struct Counter(usize);
    impl Resolver for Counter {
        fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
            self.0 += 1;
            Ok(Arc::new(File::new(include.name, "void main() { gl_Position = vec4(1); }")))
        }
    }
    let sources = [Source::new("a.frag", FRAGMENT), Source::new("a.vert", "#version 330\n#include \"main\"")];
    let mut counter = Counter(0);
    let output = compile(&sources, &Options { linkage: Linkage::Program, ..options() }, &mut counter).unwrap();
    assert_eq!(counter.0, 1);
    let vertex = &output.programs[0].stages[0];
    assert_eq!(vertex.source, 1);
    assert!(output.programs.iter().all(|program| Arc::ptr_eq(&program.stages[0].code, &vertex.code)));
}

#[test]
fn an_error_is_told_once_with_its_combinations() {
    let notes = |condition| {
        only_error(compile_with(&format!("#if {condition}\n#error\n#endif\nint a;"), &options(), &[])).notes
    };
    assert!(notes("Q > 0").is_empty());
    assert_eq!(notes("defined FOG"), ["only in the variants where `FOG` is on"]);
    assert_eq!(notes("Q > 1 && !defined FOG"), ["only in the variants where `FOG` is off and `Q` is 2 or 3"]);
    assert_eq!(
        notes("Q == 1 + defined FOG"),
        ["in 2 of the 6 variants:\nwhere `FOG` is off, `Q` is 1\nwhere `FOG` is on, `Q` is 2"]
    );
}

#[test]
fn a_variant_counts_when_only_pasting_names_it() {
    let text = "#version 330\n#define CAT(a, b) a##b\nout vec4 color;\nvoid main() { color = vec4(CAT(LE, VEL)); }";
    let output =
        compile_with(text, &Options { variants: vec![variant("LEVEL", &["1", "2"])], ..Options::default() }, &[])
            .unwrap();
    assert_ne!(output.programs[0].stages[0].code, output.programs[1].stages[0].code);
}

#[test]
fn a_condition_keeps_what_trying_each_combination_would() {
    let wanted = |condition: &str| {
        let variants = vec![variant("FOG", &[]), variant("Q", &["1", "2", "3"]), variant("MODE", &["FAST", "FINE"])];
        let only = Wanted::Condition(condition.into());
        let options = Options { variants, only, allow: vec!["unused_option".into()], ..Options::default() };
        compile_with(FRAGMENT, &options, &[])
            .map(|output| Vec::from_iter(output.programs.into_iter().map(|it| it.variant)))
    };
    assert_eq!(wanted("MODE == FINE && (defined(FOG) ? 1 : 0)").unwrap_err().errors().count(), 1);
    assert_eq!(wanted("MODE == FINE && Q * 2 > 4 - FOG").unwrap(), [[0, 2, 1], [1, 1, 1], [1, 2, 1]]);
    for (condition, cause) in [
        ("FOGG", "`FOGG` is no variant"),
        ("MODE > 1", "`FAST` is no integer"),
        ("Q > 3", "no combination"),
        ("FOG || Q == 4", "none of its values"),
    ] {
        assert!(only_error(wanted(condition)).message.contains(cause), "{condition}");
    }
}

#[test]
fn the_limit_counts_the_combinations_that_are_kept() {
    let names = Vec::from_iter((0..40).map(|index| format!("S{index}")));
    let variants = Vec::from_iter(names.iter().map(|name| variant(name, &[])));
    let compile = |condition: String| {
        compile_with(
            FRAGMENT,
            &Options { variants: variants.clone(), only: Wanted::Condition(condition), ..Options::default() },
            &[],
        )
    };
    let chain = Vec::from_iter(names.array_windows().map(|[first, second]| format!("{first} >= {second}")));
    assert_eq!(compile(chain.join(" && ")).unwrap().programs.len(), 41);
    assert!(only_error(compile("S0".into())).message.contains("more than 1024"));
    assert!(only_error(compile("S39 > 1".into())).message.contains("list the wanted"));
}

/// The cases of the variant `V` in which `condition` holds.
fn cases_where(condition: &str, values: &[&str]) -> Result<Vec<usize>, Error> {
    let text = format!("#define IS(v) ((V) == (v))\nvoid main() {{\n#if {condition}\ndiscard;\n#endif\n}}");
    let options = Options { variants: vec![variant("V", values)], ..Options::default() };
    let programs = compile_with(&text, &options, &[])?.programs;
    Ok(Vec::from_iter(
        (0..programs.len()).filter(|&it| programs[it].stages[0].code.glsl().unwrap().contains("discard")),
    ))
}

#[test]
fn a_word_in_a_condition_equals_only_itself() {
    assert_eq!(cases_where("V == true", &[]).unwrap(), [1]);
    assert_eq!(cases_where("V == false", &["false", "true"]).unwrap(), [0]);
    assert_eq!(cases_where("V == OFF", &["OFF", "0", "4"]).unwrap(), [0]);
    assert_eq!(cases_where("V != 0", &["OFF", "0", "4"]).unwrap(), [0, 2]);
    assert_eq!(cases_where("IS(PBR) || defined(W) && W == PHONG", &["PHONG", "PBR"]).unwrap(), [1]);
    for (condition, word) in [("V == PHNOG", "PHNOG"), ("defined(V) && W == PHONG", "W")] {
        let error = only_error(cases_where(condition, &["PHONG", "PBR"]));
        assert_eq!(error.message, format!("`{word}` is no variant, and no value of one"));
    }
}

#[test]
fn a_test_of_what_is_never_a_macro_is_warned_of() {
    let options = Options { variants: vec![variant("MODE", &["PHONG", "PBR"])], ..Options::default() };
    for line in ["#ifdef PBR", "#if PBR", "#if GLASSWING_WEBGL"] {
        let text = format!("#if defined MODE\n#endif\n{line}\n#endif\nvoid main() {{}}");
        assert_eq!(crate::codes(&compile_with(&text, &options, &[]).unwrap().warnings), ["never_defined"], "{line}");
    }
}

#[test]
fn a_condition_sees_through_defines() {
    let options = Options {
        defines: vec![("LOW".into(), "1".into()), ("HIGH".into(), "2".into())],
        variants: vec![variant("Q", &["LOW", "HIGH"]), variant("FOG", &[])],
        only: Wanted::Condition("Q == HIGH || !FOG".into()),
        ..Options::default()
    };
    let programs = compile_with(FRAGMENT, &options, &[]).unwrap().programs;
    assert_eq!(Vec::from_iter(programs.into_iter().map(|it| it.variant)), [[0, 0], [1, 0], [1, 1]]);
}
