//! Reads a folder of `.jsonl` files, each line of which is a program:
//! `{"id": "...", "api": "gl", "stages": [{"stage": "vert", "source": "..."}]}`.

use std::error::Error;
use std::fs;

use glasswing_core::{Linkage, NoIncludes, Options, Output, Source, Stage, Target, compile};
use serde_json::Value;

/// Shaders that are linked together.
pub struct Program {
    /// Its name.
    pub id: String,
    /// `gl`, `webgl` or `vulkan`.
    pub api: String,
    /// The text of each unit.
    pub stages: Vec<(Stage, String)>,
}

impl Program {
    /// Its units, for the compiler.
    pub fn sources(&self) -> Vec<Source> {
        self.stages.iter().map(|(stage, text)| Source::new(&self.id, text).with_stage(*stage)).collect()
    }

    /// The program written for `target`, or the first reason why it cannot be.
    pub fn compile(&self, target: Target) -> Result<Output, String> {
        let options =
            Options { api: self.api.parse()?, linkage: Linkage::Module, targets: vec![target], ..Options::default() };
        compile(&self.sources(), &options, &mut NoIncludes)
            .map_err(|error| error.errors().map(|it| it.message.clone()).next().unwrap_or_default())
    }
}

/// Prints how often each reason occurs, the commonest first.
pub fn print_reasons(mut reasons: Vec<String>) {
    reasons.sort();
    let mut counts: Vec<_> = reasons.chunk_by(|a, b| a == b).map(|run| (run.len(), &run[0])).collect();
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    counts.into_iter().for_each(|(count, reason)| println!("{count:5}  {reason}"));
}

/// The programs of `folder`.
pub fn load(folder: &str) -> Result<Vec<Program>, Box<dyn Error>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut programs = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "jsonl")) {
        for line in fs::read_to_string(path)?.lines() {
            programs.push(read_program(&serde_json::from_str(line)?).ok_or("a line is not a program")?);
        }
    }
    Ok(programs)
}

fn read_program(case: &Value) -> Option<Program> {
    let stage = |it: &Value| Some((Stage::from_word(it["stage"].as_str()?)?, it["source"].as_str()?.into()));
    let stages = case["stages"].as_array()?.iter().map(stage).collect::<Option<_>>()?;
    Some(Program { id: case["id"].as_str()?.into(), api: case["api"].as_str()?.into(), stages })
}
