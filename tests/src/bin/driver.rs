//! Runs generated programs for the random tests, in a process of its own, so that they outlive a driver's crash.
//!
//! The argument is `desktop`, `es`, `vulkan` or an implementation of WebGPU. Each line of the input is a program in
//! JSON: the key and text of each stage, the words of a module, or a job. Each line of the output is what its invocations gave, or the driver's log.
//! An invocation's number is the seed of its inputs.

use glasswing_core::Stage;
use glasswing_tests::generator::Inputs;
use glasswing_tests::{Lavapipe, Mesa, Pixel, Uniform};
use glow::HasContext;
use serde_json::json;

const RUNS: u32 = Inputs::RUNS;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("desktop") => serve_opengl(Mesa::desktop()),
        Some("es") => serve_opengl(Mesa::es()),
        Some("vulkan") => serve_vulkan(Lavapipe::new()),
        #[cfg(feature = "wgpu")]
        Some(name) => serve_webgpu(name),
        _ => panic!("the argument is the name of a driver"),
    }
}

fn serve(run: impl Fn(&str) -> Result<Vec<Pixel>, String>) {
    for line in std::io::stdin().lines() {
        // JSON has no infinity, so floats go as their bits.
        let bits = |pixels: Vec<Pixel>| json!(bytemuck::cast_slice::<_, u32>(&pixels));
        println!("{}", run(&line.unwrap()).map_or_else(|log| json!(log), bits));
    }
}

/// The results in the buffer of a compute shader.
fn results(lanes: &[u8]) -> Vec<Pixel> {
    lanes.as_chunks::<48>().0.iter().map(|lane| bytemuck::pod_read_unaligned(&lane[32..])).collect()
}

fn serve_vulkan(lavapipe: Lavapipe) {
    let (lanes, heap) = (Inputs::for_each_lane(Inputs::buffer), Inputs::for_each_lane(Inputs::heap));
    serve(|line| {
        let module: Vec<u32> = serde_json::from_str(line).unwrap();
        let push_constants = |addresses: &[u64]| addresses[1].to_ne_bytes().into();
        let buffers = lavapipe.compute_with_addresses(&module, &[&lanes, &heap], push_constants, [RUNS, 1, 1]);
        Ok(results(&buffers.map_err(|error| error.to_string())?[0]))
    });
}

#[cfg(feature = "wgpu")]
fn serve_webgpu(name: &str) {
    let run = glasswing_tests::webgpu::open(name);
    serve(|line| {
        let job: glasswing_tests::webgpu::Job = serde_json::from_str(line).unwrap();
        let buffers = run(&job)?;
        let pixels = buffers.iter().map(|bytes| bytemuck::pod_read_unaligned(bytes));
        Ok(if job.stages.len() == 1 { results(&buffers[0]) } else { pixels.collect() })
    });
}

fn serve_opengl(mesa: Mesa) {
    (0..2).for_each(|unit| mesa.bind_texture(unit, 4, &Inputs::texture()));
    let lanes = Inputs::for_each_lane(Inputs::buffer);
    serve(|line| {
        let stages: Vec<(String, String)> = serde_json::from_str(line).unwrap();
        let stages = Vec::from_iter(stages.iter().map(|(key, text)| (key.parse().unwrap(), text.as_str())));
        let program = match stages[..] {
            [(Stage::Fragment, text)] => mesa.link_fragment(text)?,
            _ => mesa.link(&stages)?,
        };
        let pixels = match stages[0].0 {
            Stage::Compute => results(&mesa.compute(program, &[&lanes], [RUNS, 1, 1])[0]),
            _ => (0..RUNS).map(|seed| draw(&mesa, program, Inputs::new(seed.into()))).collect(),
        };
        // SAFETY: the context is current, and the program is its own.
        unsafe { mesa.gl.delete_program(program) };
        Ok(pixels)
    });
}

fn draw(mesa: &Mesa, program: glow::Program, inputs: Inputs) -> Pixel {
    let block = mesa.bind(glow::UNIFORM_BUFFER, 0, &inputs.buffer());
    let uniforms = [("floats", Uniform::Floats(&inputs.floats)), ("ints", Uniform::Ints(&inputs.ints))];
    let pixel = mesa.draw(program, &uniforms, [1, 1])[0];
    // SAFETY: the context is current, and the buffer is its own.
    unsafe { mesa.gl.delete_buffer(block) };
    pixel
}
