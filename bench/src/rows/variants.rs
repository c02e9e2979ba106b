//! The variants of the largest program in one compile, beside a compile for each; and the most that a compile may have.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glasswing_core::{Api, NoIncludes, Options, Source, Stage, Variant, compile};

use crate::Bench;
use crate::clock::{peak_memory, time, time_command};
use crate::corpus::{Program, shaders};
use crate::row::{Cost, Goal, Row};

const SWITCHES: usize = 6;

/// They give as many combinations as are allowed.
const MOST_SWITCHES: usize = 10;

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    Ok([beside_a_compile_for_each(bench)?].into_iter().chain(at_the_limit(bench)?).collect())
}

/// The command on the fragment shader that is nearest to 52 KB. Every switch changes its code.
fn at_the_limit(bench: &Bench) -> Result<[Row; 2]> {
    let fragments = shaders(&bench.programs, Api::Gl).filter(|shader| shader.stage == Stage::Fragment);
    let shader = fragments.min_by_key(|shader| shader.text.len().abs_diff(52_000)).context("no fragment shader")?;
    let (path, mut text, mut command) = (bench.scratch.join("variants.frag"), shader.text.clone(), bench.glasswing()?);
    command.args(["compile", "--output"]).arg(bench.scratch.join("variants")).arg(&path);
    for index in 0..MOST_SWITCHES {
        text += &format!("\n#ifdef SWITCH_{index}\nuniform bool has_{index};\n#endif\n");
        command.arg(format!("--variant=SWITCH_{index}"));
    }
    std::fs::write(path, text)?;
    let mut least = (Duration::MAX, Duration::MAX);
    for _ in 0..3 {
        let start = Instant::now();
        let cpu = time_command(1, &mut command)?;
        least = least.min((start.elapsed(), cpu));
    }
    let what = format!("{} variants of {} KB", 1 << MOST_SWITCHES, shader.text.len() / 1000);
    let (cores, memory) = (std::thread::available_parallelism()?, Cost::Bytes(peak_memory(&command)?));
    let (wall, cpu) = (Cost::Time(least.0), Cost::Time(least.1));
    Ok([
        Row::new(format!("{what}, wall time on {cores} cores"), wall, "its CPU time", cpu, Goal::None),
        Row::new(format!("{what}, memory"), memory, "the limit", Cost::Bytes(100_000_000), Goal::Within(1.0)),
    ])
}

fn beside_a_compile_for_each(bench: &Bench) -> Result<Row> {
    let size = |program: &Program| program.shaders.iter().map(|shader| shader.text.len()).sum::<usize>();
    let has_fragment =
        |it: &&Program| it.api == Api::Gl && it.shaders.iter().any(|shader| shader.stage == Stage::Fragment);
    let program = bench.programs.iter().filter(has_fragment).max_by_key(|it| size(it)).context("no fragment shader")?;
    let names: Vec<_> = (0..SWITCHES).map(|index| format!("SWITCH_{index}")).collect();
    // The worst case: every switch changes the fragment shader's tokens.
    let tail: String =
        names.iter().map(|name| format!("\n#ifdef {name}\nconst bool has_{name} = true;\n#endif\n")).collect();
    let mut sources = program.sources();
    for (source, _) in sources.iter_mut().zip(&program.shaders).filter(|(_, shader)| shader.stage == Stage::Fragment) {
        source.files.extend(Source::new("switches", &tail).files);
    }

    let variants = names.iter().map(|name| Variant { name: name.clone(), values: Vec::new() }).collect();
    let options = Options { variants, ..program.options() };
    compile(&sources, &options, &mut NoIncludes)?;
    let together = time(5, || compile(&sources, &options, &mut NoIncludes));
    let single = |combination: usize| {
        let on = names.iter().enumerate().filter(|(index, _)| combination >> index & 1 != 0);
        let defines = on.map(|(_, name)| (name.clone(), "1".into())).collect();
        compile(&sources, &Options { defines, ..program.options() }, &mut NoIncludes)
    };
    let apart = time(5, || (0..1 << SWITCHES).map(single).collect::<Vec<_>>());
    let what = format!("{} variants of {} KB", 1 << SWITCHES, size(program) / 1000);
    Ok(Row::new(what, Cost::Time(together), "a compile for each", Cost::Time(apart), Goal::Within(1.0)))
}
