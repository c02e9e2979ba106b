//! The measurements. Each file gives a group of rows.

mod blocks;
mod drawing;
mod functions;
mod glslang;
#[cfg(feature = "glslopt")]
mod glslopt;
mod macros;
#[cfg(feature = "naga")]
mod naga;
mod reload;
mod scaling;
mod uniforms;
mod variants;
mod wasm;

use anyhow::Result;
use glasswing_core::{Api, NoIncludes, Options, Source, Target, compile};

use crate::Bench;
use crate::corpus::Shader;
use crate::row::Row;

type Measure = fn(&Bench) -> Result<Vec<Row>>;

/// Each group, under the name that `--only` takes.
pub const ALL: &[(&str, Measure)] = &[
    ("glslang", glslang::measure),
    ("glslc", glslang::measure_spirv),
    #[cfg(feature = "naga")]
    ("naga", naga::measure),
    #[cfg(feature = "naga")]
    ("wgsl", naga::measure_wgsl),
    ("wasm", wasm::measure),
    #[cfg(feature = "glslopt")]
    ("glslopt", glslopt::measure),
    #[cfg(feature = "glslopt")]
    ("mesa", glslopt::measure_driver),
    ("drawing", drawing::measure),
    ("macro", macros::measure),
    ("cold", macros::measure_cold),
    ("rebuild", macros::measure_rebuild),
    ("shaderc", macros::measure_shaderc),
    ("override", macros::measure_override),
    ("blocks", blocks::measure),
    ("uniforms", uniforms::measure),
    ("functions", functions::measure),
    ("reload", reload::measure),
    ("variants", variants::measure),
    ("scaling", scaling::measure),
];

fn to_spirv() -> Options {
    Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..Options::default() }
}

fn sources(shaders: &[&Shader]) -> Vec<Source> {
    shaders.iter().map(|shader| shader.source()).collect()
}

/// Compiles each source alone, and counts those that are accepted.
fn compile_each(sources: &[Source], options: &Options) -> usize {
    sources.chunks(1).filter(|source| compile(source, options, &mut NoIncludes).is_ok()).count()
}
