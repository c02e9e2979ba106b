//! The rules of the language, as small shaders with their diagnostics marked.

mod case;

use glasswing_core::{Api, Code, Level, Linkage, Stage};
use glasswing_tests::Mesa;
use glasswing_tests::chromium::{self, WebGl};

#[test]
fn each_case_gives_the_diagnostics_that_it_marks() {
    let wrong = case::all().into_iter().filter_map(|case| {
        let (expected, mut found) = (case.expected(), Vec::from_iter(case.compile().1.iter().map(case::mark)));
        found.iter_mut().filter(|it| expected.contains(&(it.0.clone(), None))).for_each(|it| it.1 = None);
        let is_same = found.len() == expected.len() && found.iter().all(|mark| expected.contains(mark));
        (!is_same).then(|| format!("{}\n  expected {expected:?}\n     found {found:?}\n", case.title))
    });
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_diagnostic_of_the_catalogue_has_a_case() {
    let marks: Vec<_> = case::all().iter().flat_map(case::Case::expected).collect();
    let unshown = Code::all().map(Code::name).filter(|name| marks.iter().all(|mark| mark.0 != *name));
    // No shader is known to cause that one. The compiler's own tests break a tree to get it.
    let unshown = unshown.filter(|&name| name != "internal_error");
    assert_eq!(Vec::from_iter(unshown), [""; 0]);
}

/// The cases for `api`, each with whether it marks no error.
fn for_driver(api: Api) -> impl Iterator<Item = (case::Case, bool)> {
    let is_error = |mark: &case::Mark| Code::all().any(|code| code.name() == mark.0 && code.level() == Level::Error);
    let cases = case::all().into_iter().filter(move |case| case.options.api == api && case.has_driver);
    cases.map(move |case| {
        let is_valid = !case.expected().iter().any(is_error);
        (case, is_valid)
    })
}

fn disagreement((case, is_valid): &(case::Case, bool), verdict: Result<(), String>) -> Option<String> {
    ((verdict.is_ok() == *is_valid) == case.has_driver_bug()).then(|| format!("{}: {verdict:?}\n", case.title))
}

#[test]
#[ignore = "needs Mesa"]
fn mesa_gives_the_same_verdicts_and_takes_the_output() {
    let mesa = Mesa::desktop();
    let judge = |case: &case::Case, units: Vec<(Stage, &str)>| match case.options.linkage {
        Linkage::Separate => mesa.compile(units[0].0, units[0].1),
        _ => mesa.link(&units).map(drop),
    };
    let mut wrong = String::new();
    for pair @ (case, _) in &Vec::from_iter(for_driver(Api::Gl)) {
        wrong.extend(disagreement(
            pair,
            judge(case, case.units.iter().map(|(stage, text)| (*stage, &**text)).collect()),
        ));
        if let Some(program) = case.compile().0 {
            let units = program.stages.iter().map(|it| (it.stage, it.code.glsl().unwrap())).collect();
            wrong.extend(judge(case, units).err().map(|log| format!("{}: the output is refused: {log}\n", case.title)));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_gives_the_same_verdicts() {
    let cases = Vec::from_iter(for_driver(Api::WebGl));
    let version = |case: &case::Case| if case.units[0].1.starts_with("#version 300") { WebGl::Two } else { WebGl::One };
    let verdicts =
        chromium::verdicts(&Vec::from_iter(cases.iter().map(|(case, _)| (version(case), case.units.clone()))));
    let wrong = String::from_iter(cases.iter().zip(verdicts).filter_map(|(case, verdict)| disagreement(case, verdict)));
    assert!(wrong.is_empty(), "{wrong}");
}
