//! Every overload of every built-in function, through the evaluator and each writer.

use std::collections::BTreeSet;

use glasswing_core::samples::{Sample, builtin_names, builtin_samples};
use glasswing_core::{Api, Error, NoIncludes, Options, Output, Source, Target, Version, compile};
use glasswing_tests::references;

fn compile_to(sample: &Sample, api: Api, target: Option<Target>) -> Result<Output, Error> {
    let options = Options { api, targets: Vec::from_iter(target), ..Options::default() };
    compile(&[Source::new(sample.name, &*sample.text).with_stage(sample.stage)], &options, &mut NoIncludes)
}

#[track_caller]
fn assert_all(samples: &[Sample], judge: impl Fn(&Sample) -> Result<(), String>) {
    let faults =
        Vec::from_iter(samples.iter().filter_map(|sample| Some(format!("{}: {}", sample.name, judge(sample).err()?))));
    assert!(faults.is_empty(), "{} faults\n{}", faults.len(), faults.join("\n"));
}

fn first_error(error: Error) -> String {
    error.diagnostics[0].to_string()
}

#[test]
fn each_function_is_printed_in_some_language() {
    let mut missing = BTreeSet::from_iter(builtin_names());
    for (api, version) in
        [(Api::Vulkan, "460"), (Api::Gl, "460 compatibility"), (Api::Gl, "120"), (Api::Gl, "320 es"), (Api::Gl, "100")]
    {
        let is_wanted = |text: &str| match version {
            // ES lets no 64-bit image be both read and written, as a sample's are.
            "320 es" => !text.contains("64image"),
            // Only its lookups are its own. Some extensions would give it functions on types that it lacks.
            "100" => text.starts_with("GL_") || text.contains("sampler"),
            _ => true,
        };
        let samples = builtin_samples(api, version.parse().unwrap(), &is_wanted);
        samples.iter().for_each(|sample| _ = missing.remove(sample.name));
        assert_all(&samples, |sample| compile_to(sample, api, None).map(drop).map_err(first_error));
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn each_function_is_lowered_or_refused_for_what_the_target_lacks() {
    let samples = builtin_samples(Api::Gl, Version::desktop(460), &|text| !text.starts_with("GL_"));
    // A refusal is right only for what no polyfill can give, so these must come through.
    for (target, names) in [("100", ["trunc", "tanh", "modf"]), ("300es", ["bitCount", "fma", "packUnorm4x8"])] {
        let samples = builtin_samples(Api::Gl, Version::desktop(400), &|text| {
            !["GL_", "double", "dvec"].iter().any(|word| text.contains(word))
        });
        let wanted = Vec::from_iter(samples.into_iter().filter(|sample| names.contains(&sample.name)));
        assert_eq!(wanted.len(), names.len());
        assert_all(&wanted, |sample| compile_to(sample, Api::Gl, target.parse().ok()).map(drop).map_err(first_error));
    }
    for target in ["100", "120", "300es", "330"] {
        assert_all(&samples, |sample| match compile_to(sample, Api::Gl, target.parse().ok()) {
            Err(error) if error.diagnostics[0].code.name() != "target_lacks" => Err(first_error(error)),
            _ => Ok(()),
        });
    }
}

fn vulkan_samples() -> Vec<Sample> {
    // Vulkan has no rectangle textures, and counts only the bits of 32-bit numbers.
    let counts_bits = |text: &str| ["bitCount", "findLSB", "findMSB"].iter().any(|name| text.contains(name));
    let is_in_vulkan = |text: &str| !(text.contains("Rect") || counts_bits(text) && text.contains("64"));
    builtin_samples(Api::Vulkan, Version::desktop(460), &is_in_vulkan)
}

#[test]
fn each_function_of_vulkan_is_written_as_spirv() {
    let samples = vulkan_samples();
    assert!(samples.len() > 250, "{}", samples.len());
    assert_all(&samples, |sample| compile_to(sample, Api::Vulkan, Some(Target::Spirv)).map(drop).map_err(first_error));
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn each_function_of_vulkan_is_valid_spirv() {
    assert_all(&vulkan_samples(), |sample| {
        let output = compile_to(sample, Api::Vulkan, Some(Target::Spirv)).map_err(first_error)?;
        references::validate(output.programs[0].stages[0].code.spirv().unwrap())
    });
}
