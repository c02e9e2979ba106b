//! Gives a generated program's WGSL its inputs.

use glasswing_core::Output;
use glasswing_tests::generator::Inputs;
use glasswing_tests::webgpu::{IMPLEMENTATIONS, Job};

use crate::route::Route;

pub fn implementations(route: Route) -> &'static [&'static str] {
    if matches!(route, Route::Chromium) { &IMPLEMENTATIONS[2..] } else { &IMPLEMENTATIONS[..2] }
}

pub fn job(output: &Output) -> serde_json::Value {
    let mut job = Job::new(output);
    job.groups = Inputs::RUNS;
    if job.stages.len() == 1 {
        job.add_run(&output.reflection, |_| Inputs::for_each_lane(Inputs::buffer));
    } else {
        for inputs in (0..Inputs::RUNS.into()).map(Inputs::new) {
            job.add_run(&output.reflection, |name| match name {
                "Inputs" => inputs.buffer(),
                "floats" => bytemuck::bytes_of(&inputs.floats).into(),
                "ints" => bytemuck::bytes_of(&inputs.ints).into(),
                _ => Vec::new(),
            });
        }
    }
    serde_json::json!(job)
}
