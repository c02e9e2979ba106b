//! The library beside glslopt, on the OpenGL shaders that glslopt takes.

use anyhow::{Result, ensure};
use glasswing_core::{Api, Options, Stage};
use glslopt::{Context, ShaderType, Target};

use super::{compile_each, sources};
use crate::Bench;
use crate::clock::time;
use crate::corpus::{self, Shader};
use crate::row::{Cost, Goal, Row};

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let contexts = [Target::OpenGl, Target::OpenGles30].map(Context::new);
    let optimizes = |shader: &Shader| {
        let kind = match shader.stage {
            Stage::Vertex => ShaderType::Vertex,
            Stage::Fragment => ShaderType::Fragment,
            _ => return false,
        };
        let is_es = ["#version 100", "#version 300"].iter().any(|line| shader.text.contains(line));
        contexts[usize::from(is_es)].optimize(kind, shader.text.clone()).get_status()
    };
    let shaders: Vec<_> = corpus::shaders(&bench.programs, Api::Gl).filter(|shader| optimizes(shader)).collect();
    ensure!(!shaders.is_empty(), "glslopt takes none of the shaders");
    let sources = sources(&shaders);
    let rate = |time| Cost::TimeFor(time, corpus::bytes(&shaders));
    let ours = time(5, || compile_each(&sources, &Options::default()));
    let theirs = time(2, || shaders.iter().filter(|shader| optimizes(shader)).count());
    let what = format!("Optimize and print, {} shaders", shaders.len());
    Ok(vec![Row::new(what, rate(ours), "glslopt", rate(theirs), Goal::TimesLess(10.0))])
}
