//! The command beside `glslangValidator` and `glslc`. Each takes all the files in one process.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use glasswing_core::Api;
use glasswing_tests::references;

use super::{compile_each, to_spirv};
use crate::Bench;
use crate::clock::{peak_memory, run, time_children, time_command};
use crate::corpus::{self, Shader};
use crate::row::{Cost, Goal, Row};

const SMALL_FILES: usize = 30;

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let glslang = |shaders: &[&Shader]| with_files(Command::new("glslangValidator"), &[], shaders);
    let ours = |shaders: &[&Shader]| bench.glasswing().map(|command| with_files(command, &["check"], shaders));
    let mut shaders = accepted(corpus::shaders(&bench.programs, Api::Gl).collect(), &glslang)?;

    let reading = reading_time(&shaders)?;
    let rate = |runs, mut command| {
        time_command(runs, &mut command)
            .map(|time| Cost::TimeFor(time.saturating_sub(reading), corpus::bytes(&shaders)))
    };
    let theirs = rate(3, glslang(&shaders))?;
    let mut rows = Vec::new();
    // Threads that share a core each count its time, and glslang has one thread.
    for (threads, words) in [("1", "one thread"), ("0", "all cores")] {
        let mut command = ours(&shaders)?;
        command.env("RAYON_NUM_THREADS", threads);
        let what = format!("`check`, {} files, {words}", shaders.len());
        rows.push(Row::new(what, rate(15, command)?, "glslang", theirs, Goal::TimesLess(20.0)));
    }

    shaders.sort_by_key(|shader| shader.text.len());
    // glslang's start-up depends on the version and the stage, so this is a mean over small files of every kind.
    let small = &shaders[..shaders.len().div_ceil(2)];
    let small = Vec::from_iter(small.chunks(1).step_by(small.len().div_ceil(SMALL_FILES)));
    let (mut our_time, mut their_time) = (Duration::ZERO, Duration::ZERO);
    for file in &small {
        our_time += time_command(15, &mut ours(file)?)? / small.len() as u32;
        their_time += time_command(3, &mut glslang(file))? / small.len() as u32;
    }
    let what = "`check`, one small file, whole process";
    rows.push(Row::new(what, Cost::Time(our_time), "glslang", Cost::Time(their_time), Goal::TimesLess(30.0)));

    let largest = &shaders[shaders.len() - 1..];
    let memory = |command| peak_memory(&command).map(Cost::Bytes);
    let what = format!("Peak memory of `check`, {} KB", corpus::bytes(largest) / 1000);
    rows.push(Row::new(what, memory(ours(largest)?)?, "glslang", memory(glslang(largest))?, Goal::TimesLess(4.0)));
    Ok(rows)
}

pub fn measure_spirv(bench: &Bench) -> Result<Vec<Row>> {
    let folder = bench.scratch.join("spirv");
    fs::create_dir_all(&folder)?;
    let glslc = |shaders: &[&Shader]| {
        let mut command = with_files(references::command("glslc"), &["-O", "-c", "--target-env=vulkan1.3"], shaders);
        command.current_dir(&folder);
        command
    };
    let shaders =
        corpus::shaders(&bench.programs, Api::Vulkan).filter(|it| compile_each(&[it.source()], &to_spirv()) == 1);
    let shaders = accepted(shaders.collect(), &glslc)?;
    anyhow::ensure!(!shaders.is_empty(), "glslc takes none of the shaders");
    let mut ours = with_files(bench.glasswing()?, &["compile", "--target", "spirv"], &shaders);
    let reading = reading_time(&shaders)?;
    let rate = |time: Duration| Cost::TimeFor(time.saturating_sub(reading), corpus::bytes(&shaders));
    // Each run is a first build. To replace a file, some file systems first write it to the disk.
    let time = |runs, command: &mut Command| {
        time_children(runs, || {
            fs::remove_dir_all(&folder)?;
            fs::create_dir(&folder)?;
            run(command).map(drop)
        })
    };
    let (ours, theirs) = (time(9, ours.arg("-o").arg(&folder))?, time(1, &mut glslc(&shaders))?);
    let what = format!("Optimized SPIR-V, {} files", shaders.len());
    Ok(vec![Row::new(what, rate(ours), "`glslc -O`", rate(theirs), Goal::TimesLess(50.0))])
}

fn with_files(mut command: Command, arguments: &[&str], shaders: &[&Shader]) -> Command {
    command.args(arguments).args(shaders.iter().map(|shader| &shader.path));
    command
}

fn reading_time(shaders: &[&Shader]) -> Result<Duration> {
    time_command(15, &mut with_files(Command::new("cat"), &[], shaders))
}

/// The shaders of which a peer reports no error.
fn accepted<'a>(mut shaders: Vec<&'a Shader>, peer: &dyn Fn(&[&Shader]) -> Command) -> Result<Vec<&'a Shader>> {
    anyhow::ensure!(!shaders.is_empty(), "the folder has no shader for this API");
    let mut command = peer(&shaders);
    if command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?.status.success() {
        return Ok(shaders);
    }
    if shaders.len() == 1 {
        return Ok(Vec::new());
    }
    let rest = shaders.split_off(shaders.len() / 2);
    Ok([accepted(shaders, peer)?, accepted(rest, peer)?].concat())
}
