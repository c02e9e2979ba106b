//! The library beside glslopt, on the OpenGL shaders that glslopt takes: their own time, and Mesa's on their output.

use anyhow::{Result, ensure};
use glasswing_core::{Api, NoIncludes, Options, Stage, compile};
use glasswing_tests::Mesa;
use glow::HasContext;
use glslopt::{Context, ShaderType, Target};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, close, fork};

use super::{compile_each, sources};
use crate::Bench;
use crate::clock::time;
use crate::corpus::{self, Program, Shader};
use crate::row::{Cost, Goal, Row};

/// A context for desktop GLSL and one for ES.
struct Glslopt([Context; 2]);

impl Glslopt {
    fn new() -> Glslopt {
        Glslopt([Target::OpenGl, Target::OpenGles30].map(Context::new))
    }

    /// Whether it takes `shader`. It aborts on some, so a child process tries first.
    fn takes(&self, shader: &Shader) -> bool {
        // SAFETY: the child only runs glslopt, which shares no lock with another thread.
        match unsafe { fork() }.expect("a process can be started") {
            ForkResult::Child => {
                _ = close(2);
                unsafe { nix::libc::_exit(self.optimize(shader).is_none().into()) }
            }
            ForkResult::Parent { child } => waitpid(child, None) == Ok(WaitStatus::Exited(child, 0)),
        }
    }

    fn optimize(&self, shader: &Shader) -> Option<String> {
        let kind = match shader.stage {
            Stage::Vertex => ShaderType::Vertex,
            Stage::Fragment => ShaderType::Fragment,
            _ => return None,
        };
        let is_es = ["#version 100", "#version 300"].iter().any(|line| shader.text.contains(line));
        let output = self.0[usize::from(is_es)].optimize(kind, shader.text.clone());
        output.get_status().then(|| output.get_output().ok().map(String::from))?
    }
}

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let glslopt = Glslopt::new();
    let shaders: Vec<_> = corpus::shaders(&bench.programs, Api::Gl).filter(|it| glslopt.takes(it)).collect();
    ensure!(!shaders.is_empty(), "glslopt takes none of the shaders");
    let sources = sources(&shaders);
    let rate = |time| Cost::TimeFor(time, corpus::bytes(&shaders));
    let ours = time(5, || compile_each(&sources, &Options::default()));
    let theirs = time(2, || shaders.iter().filter_map(|shader| glslopt.optimize(shader)).count());
    let what = format!("Optimize and print, {} shaders", shaders.len());
    Ok(vec![Row::new(what, rate(ours), "glslopt", rate(theirs), Goal::TimesLess(10.0))])
}

type Stages = Vec<(Stage, String)>;

/// A program as Glasswing writes it, as it was, and as glslopt writes it.
fn three_ways(program: &Program, glslopt: &Glslopt) -> Option<[Stages; 3]> {
    let output = compile(&program.sources(), &program.options(), &mut NoIncludes).ok()?;
    let ours = output.programs[0].stages.iter().map(|it| Some((it.stage, it.code.glsl()?.into())));
    let input = program.shaders.iter().map(|it| (it.stage, it.text.clone()));
    let theirs = program.shaders.iter().map(|it| Some((it.stage, glslopt.takes(it).then(|| glslopt.optimize(it))??)));
    Some([ours.collect::<Option<_>>()?, input.collect(), theirs.collect::<Option<_>>()?])
}

pub fn measure_driver(bench: &Bench) -> Result<Vec<Row>> {
    // SAFETY: no other thread runs yet.
    unsafe { std::env::set_var("MESA_SHADER_CACHE_DISABLE", "true") };
    let glslopt = Glslopt::new();
    let programs = bench.programs.iter().filter(|it| it.api == Api::Gl).filter_map(|it| three_ways(it, &glslopt));
    let (mut programs, mesa) = (Vec::from_iter(programs), Mesa::desktop());
    let links = |stages: &Stages| {
        let program = mesa.link(&Vec::from_iter(stages.iter().map(|(stage, text)| (*stage, text.as_str()))));
        // SAFETY: the context is current, and the program is its own.
        program.map(|program| unsafe { mesa.gl.delete_program(program) }).is_ok()
    };
    programs.retain(|ways| ways.iter().all(links));
    ensure!(!programs.is_empty(), "Mesa links none of the programs all three ways");
    let [ours, input, theirs] = [0, 1, 2].map(|way| Cost::Time(time(3, || programs.iter().all(|it| links(&it[way])))));
    let what = format!("Mesa compiles and links the output, {} programs", programs.len());
    let peers = [("the input", input), ("glslopt's output", theirs)];
    Ok(peers.map(|(peer, theirs)| Row::new(&what, ours, peer, theirs, Goal::Within(1.0))).into())
}
