//! The variants of the largest program in one compile, beside a compile for each.

use anyhow::{Context, Result};
use glasswing_core::{Api, NoIncludes, Options, Source, Stage, Variant, compile};

use crate::Bench;
use crate::clock::time;
use crate::corpus::Program;
use crate::row::{Cost, Goal, Row};

const SWITCHES: usize = 6;

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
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
    Ok(vec![Row::new(what, Cost::Time(together), "a compile for each", Cost::Time(apart), Goal::Within(1.0))])
}
