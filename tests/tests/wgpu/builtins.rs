//! Every overload of every built-in function is written as WGSL that wgpu takes, or is refused.

use glasswing_core::samples::builtin_samples;
use glasswing_core::{Api, Linkage, Options, Version};
use glasswing_tests::webgpu::Wgpu;

use crate::{compile_with, options};

#[test]
#[ignore = "needs lavapipe"]
fn each_function_is_valid_wgsl_or_is_refused() {
    let (wgpu, options) =
        (Wgpu::open(wgpu::Backends::VULKAN), Options { linkage: Linkage::Separate, ..options(Api::Vulkan) });
    // A sample calls each overload that it is asked for, and one that wgpu lacks would hide the others.
    let lacking = ["double", "dvec", "dmat", "8", "16", "64", "Rect", "Buffer", "1D", "MS", "image", "subpass"];
    let samples =
        builtin_samples(Api::Vulkan, Version::desktop(460), &|text| !lacking.iter().any(|it| text.contains(it)));
    let (mut written, mut faults) = (0, Vec::new());
    for sample in samples {
        let fault = match compile_with(&[(sample.stage, &sample.text)], &options) {
            Ok(output) => {
                written += 1;
                wgpu.module(output.programs[0].stages[0].code.wgsl().unwrap()).err()
            }
            Err(error) => error.errors().find(|it| it.code.name() != "not_in_wgpu").map(ToString::to_string),
        };
        faults.extend(fault.map(|log| format!("{}: {log}", sample.name)));
    }
    assert!(faults.is_empty(), "{} faults\n{}", faults.len(), faults.join("\n"));
    assert!(written > 140, "{written}");
}
