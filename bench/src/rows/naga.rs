//! The library beside naga, on the Vulkan shaders that naga takes.

use anyhow::{Result, ensure};
use glasswing_core::{Api, NoIncludes, Options, Stage, Target, check};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use super::{compile_each, sources, to_spirv};
use crate::Bench;
use crate::clock::time;
use crate::corpus::{self, Shader};
use crate::row::{Cost, Goal, Row};

const RUNS: usize = 15;

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let both_take = |it: &&Shader| spirv(it).is_some() && compile_each(&[it.source()], &to_spirv()) == 1;
    let shaders: Vec<_> = corpus::shaders(&bench.programs, Api::Vulkan).filter(both_take).collect();
    ensure!(!shaders.is_empty(), "naga takes none of the shaders");
    let (sources, count) = (sources(&shaders), shaders.len());
    let rate = |time| Cost::TimeFor(time, corpus::bytes(&shaders));

    let options = Options { api: Api::Vulkan, ..Options::default() };
    let ours = time(RUNS, || sources.chunks(1).filter(|it| check(it, &options, &mut NoIncludes).is_ok()).count());
    let theirs = time(RUNS, || shaders.iter().filter_map(|shader| validated(shader)).count());
    let checking =
        Row::new(format!("`check`, {count} shaders"), rate(ours), "naga", rate(theirs), Goal::TimesLess(4.0));

    let ours = time(RUNS, || compile_each(&sources, &to_spirv()));
    let theirs = time(RUNS, || shaders.iter().filter_map(|shader| spirv(shader)).count());
    let what = format!("Optimized SPIR-V, {count} shaders");
    Ok(vec![checking, Row::new(what, rate(ours), "naga, unoptimized", rate(theirs), Goal::TimesLess(2.0))])
}

pub fn measure_wgsl(bench: &Bench) -> Result<Vec<Row>> {
    let options = Options { targets: vec![Target::Wgpu], ..to_spirv() };
    let both_take = |it: &&Shader| wgsl(it).is_some() && compile_each(&[it.source()], &options) == 1;
    let shaders: Vec<_> = corpus::shaders(&bench.programs, Api::Vulkan).filter(both_take).collect();
    ensure!(!shaders.is_empty(), "naga takes none of the shaders");
    let (sources, rate) = (sources(&shaders), |time| Cost::TimeFor(time, corpus::bytes(&shaders)));
    let ours = time(RUNS, || compile_each(&sources, &options));
    let theirs = time(RUNS, || shaders.iter().filter_map(|shader| wgsl(shader)).count());
    let what = format!("Optimized WGSL, {} shaders", shaders.len());
    Ok(vec![Row::new(what, rate(ours), "naga, unoptimized", rate(theirs), Goal::TimesLess(3.0))])
}

fn wgsl(shader: &Shader) -> Option<String> {
    let (module, info) = validated(shader)?;
    naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty()).ok()
}

fn validated(shader: &Shader) -> Option<(Module, ModuleInfo)> {
    let stage = match shader.stage {
        Stage::Vertex => ShaderStage::Vertex,
        Stage::Fragment => ShaderStage::Fragment,
        Stage::Compute => ShaderStage::Compute,
        _ => return None,
    };
    let module = naga::front::glsl::Frontend::default().parse(&stage.into(), &shader.text).ok()?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok()?;
    Some((module, info))
}

fn spirv(shader: &Shader) -> Option<Vec<u32>> {
    let (module, info) = validated(shader)?;
    naga::back::spv::write_vec(&module, &info, &Default::default(), None).ok()
}
