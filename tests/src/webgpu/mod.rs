//! Runs WGSL on wgpu's Vulkan and OpenGL back ends, and on Chromium's WebGPU.

mod browser;
mod job;
mod native;

pub use browser::Browser;
pub use job::{Job, Outcome};
pub use native::Wgpu;

/// The names that [`open`] takes.
pub const IMPLEMENTATIONS: [&str; 3] = ["wgpu-vulkan", "wgpu-opengl", "chromium"];

/// Starts one of the [`IMPLEMENTATIONS`]. The result runs a job on it, and gives each pixel as four `f32`s.
pub fn open(name: &str) -> Box<dyn Fn(&Job) -> Outcome> {
    if name == "chromium" {
        let browser = Browser::open();
        return Box::new(move |job| browser.run(job).map(|results| widen_pixels(job, results)));
    }
    let wgpu = Wgpu::open(if name == "wgpu-opengl" { wgpu::Backends::GL } else { wgpu::Backends::VULKAN });
    Box::new(move |job| wgpu.run(job).map(|results| widen_pixels(job, results)))
}

/// Targets have 16-bit floats, since wgpu's OpenGL back end draws to no wider ones on Mesa.
fn widen_pixels(job: &Job, results: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let widen = |channel: &[u8; 2]| half::f16::from_ne_bytes(*channel).to_f32().to_ne_bytes();
    let pixel = |bytes: &Vec<u8>| bytes.as_chunks().0.iter().flat_map(widen).collect();
    if job.stages.len() == 1 { results } else { results.iter().map(pixel).collect() }
}
