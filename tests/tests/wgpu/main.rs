//! The target `wgpu`, on wgpu's Vulkan and OpenGL back ends and in Chromium.

mod builtins;
mod coordinates;
mod pipelines;
mod random_blocks;
mod results;
mod runtime;

use glasswing_core::{Api, Error, Linkage, NoIncludes, Options, Output, Source, Stage, Target, compile};

fn options(api: Api) -> Options {
    Options { api, targets: vec![Target::Wgpu], linkage: Linkage::Program, ..Options::default() }
}

fn compile_with(stages: &[(Stage, &str)], options: &Options) -> Result<Output, Error> {
    let sources = Vec::from_iter(stages.iter().map(|&(stage, text)| Source::new(stage.key(), text).with_stage(stage)));
    compile(&sources, options, &mut NoIncludes)
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}
