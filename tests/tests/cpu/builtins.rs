//! The built-in functions, beside a driver's and beside the compiler's own constants.

use std::collections::BTreeSet;
use std::fmt::Write;

use glasswing::RuntimeArray;
use glasswing_core::reflect::Number;
use glasswing_core::samples::builtin_samples;
use glasswing_core::{Api, Linkage, NoIncludes, Options, Source, Stage, compile};
use glasswing_tests::Mesa;
use glasswing_tests::scratch::Scratch;

glasswing::include_shader!(mod builtins, "shaders/builtins.comp", functions = [compute], opt = none);

/// Cases with random arguments, computed on the CPU.
fn cases(count: u32) -> Vec<builtins::Case> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut vector = || [(); 4].map(|()| random.f32() * 4.0 - 2.0);
    let mut cases = Vec::from_iter((0..count).map(|_| builtins::Case {
        a: vector(),
        b: vector(),
        c: vector(),
        ..Default::default()
    }));
    (0..count).for_each(|at| builtins::compute(at, &mut cases));
    cases
}

#[test]
fn a_folded_constant_has_the_bits_of_the_same_call_at_run_time() {
    let options = Options { linkage: Linkage::Header, ..Options::default() };
    for case in cases(100) {
        let [a, b, c] = [case.a, case.b, case.c].map(|[x, y, z, w]| format!("vec4({x:?}, {y:?}, {z:?}, {w:?})"));
        let constants = format!("const vec4 a = {a}, b = {b}, c = {c}, floats[] = FLOATS(a, b, c);");
        let text =
            format!("{}{constants} const uvec4 integers[] = INTEGERS(a, b, c);", include_str!("shaders/builtins.glsl"));
        let folded = compile(&[Source::new("a.glsl", text)], &options, &mut NoIncludes).unwrap().declarations.constants;
        let floats = case.floats.as_flattened().iter().map(|&x| Number::Float(x.into()));
        let integers = case.integers.as_flattened().iter().map(|&x| Number::Uint(x.into()));
        let folded = folded[3].initializer.iter().chain(&folded[4].initializer);
        for (index, (found, folded)) in floats.chain(integers).zip(folded).enumerate() {
            assert_eq!(found, *folded, "row {} of {constants}", index / 4);
        }
    }
}

glasswing::shader! {
    mod zeros,
    header = "
        #define ODD(x) float[](sin(x), tan(x), asin(x), atan(x), sinh(x), tanh(x), asinh(x), atanh(x), sqrt(x), ceil(x))
        const float FOLDED[] = ODD(-0.0);
        float[10] computed(float x) { return ODD(x); }
    ",
    functions = [computed],
}

#[test]
fn a_zero_keeps_its_sign() {
    let expected = [(-0f32).to_bits(); 10];
    assert_eq!([zeros::FOLDED, zeros::computed(-0.0)].map(|values| values.map(f32::to_bits)), [expected; 2]);
}

#[test]
#[ignore = "needs Mesa"]
fn mesa_gives_the_same_integers_and_nearly_the_same_floats() {
    let (mesa, cases) = (Mesa::desktop(), cases(2000));
    let inputs = cases.iter().map(|&builtins::Case { a, b, c, .. }| builtins::Case { a, b, c, ..Default::default() });
    let bytes = builtins::Cases::default().to_vec(&Vec::from_iter(inputs));
    let program = mesa.link(&[(Stage::Compute, builtins::COMPUTE)]).unwrap();
    let bytes = mesa.compute(program, &[&bytes], [2000, 1, 1]).remove(0);
    let mut errors = [0f32; builtins::FLOAT_COUNT as usize];
    for (ours, theirs) in cases.iter().zip(builtins::Cases::read_elements(&bytes)) {
        assert_eq!((ours.integers, ours.pairs), (theirs.integers, theirs.pairs), "{:?}", [ours.a, ours.b, ours.c]);
        for (index, (ours, theirs)) in ours.floats.as_flattened().iter().zip(theirs.floats.as_flattened()).enumerate() {
            assert!(ours.is_finite() && theirs.is_finite());
            errors[index / 4] = errors[index / 4].max((ours - theirs).abs() / ours.abs().max(1.0));
        }
    }
    // Vulkan allows the functions of angles 2^-11. The others inherit a few units in the last place from each step.
    let allowed = |row| if row < 3 { 1.0 / 2048.0 } else { 64.0 * f32::EPSILON };
    assert!(errors.iter().enumerate().all(|(row, &error)| error <= allowed(row)), "{errors:?}");
}

/// What needs a pipeline, by a part of its name.
const REFUSED: &[&str] = &[
    "dFd",
    "fwidth",
    "interpolateAt",
    "textureQueryLod",
    "arrier",
    "atomicCounter",
    "imageAtomic",
    "Emit",
    "End",
    "Invocation",
    "subpassLoad",
    "ftransform",
    "imageStore",
];

#[test]
fn every_overload_compiles_unless_it_needs_a_pipeline() {
    let extensions = ["explicit_arithmetic_types", "trinary_minmax", "samplerless", "texture_shadow_lod"];
    let is_wanted = |text: &str| !text.starts_with("GL_") || extensions.iter().any(|part| text.ends_with(part));
    let (scratch, mut code, mut seen) =
        (Scratch::new("overloads", "cpu"), String::from("fn main() {}\n"), BTreeSet::new());
    for (api, version) in [(Api::Vulkan, "460"), (Api::Gl, "460 compatibility")] {
        for sample in builtin_samples(api, version.parse().unwrap(), &is_wanted) {
            if !seen.insert(sample.name) {
                continue;
            }
            let name = format!("{}.{}", sample.name, sample.stage.file_extension());
            let text = format!("{}\n}}", sample.text.rsplit_once('\n').unwrap().0);
            let options =
                Options { api, linkage: Linkage::Header, functions: vec!["main".into()], ..Options::default() };
            if let Err(error) = compile(&[Source::new(&name, &text)], &options, &mut NoIncludes) {
                assert_eq!(error.diagnostics[0].code.name(), "not_on_cpu", "{error}");
                assert!(REFUSED.iter().any(|part| name.contains(part)), "{error}");
                continue;
            }
            scratch.write(&name, &text);
            let options = format!("header = {name:?}, api = {api}, opt = none, functions = [main]");
            writeln!(code, "glasswing::include_shader!(mod m{}, {options});", seen.len()).unwrap();
        }
    }
    scratch.write("main.rs", &code);
    scratch.cargo(&["check"]).unwrap_or_else(|errors| panic!("{errors}"));
}
